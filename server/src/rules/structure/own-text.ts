import type { Draft } from '../../draft/draft';
import { mask } from '../../draft/inline';

/** So many words are a description, not a label or a sign-off. */
const ENOUGH_WORDS = 5;

/** The author's own text: no template, commands, trailers or note. Other code counts. */
export function ownText(draft: Draft): string {
  const commands = draft.commands.filter(({ lead }) => lead === '');
  const text = mask(mask(draft.authored, commands, ' '), draft.noteBlocks, ' ');
  return text.replace(/^[\w-]{1,30}-by: .*/gim, (trailer) => ' '.repeat(trailer.length));
}

/** Whether the change is described above the template, or under its question about the kind. */
export function isDescribedEarly(draft: Draft, text: string): boolean {
  const start = draft.isMergeMessage ? (draft.lines[2]?.start ?? 0) : 0;
  const early = text.slice(start, draft.sections.find(({ role }) => role !== 'kind')?.start);
  return (early.replace(/^>.*/gm, '').match(/\p{L}{2,}/gu)?.length ?? 0) >= ENOUGH_WORDS;
}
