/** Which notes say something, and how to settle one that does not, in each project's own terms. */
import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { meaningOfText, type Meaning } from '../../draft/meaning';
import type { DraftNote, Holder } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import { holderName, isFencedSection, noneInWords, noneOf, shortName } from '../../profile/note-form';
import { isPlaceholderIn } from '../../profile/profile';
import { oncePer } from '../../text/lazy';
import { lineAt } from '../../text/lines';
import { findOverlapping, textOf } from '../../text/span';
import { removeWithLines, rewriteNote, toLineEnd } from '../placement';
import { offer, type Fix } from '../rule';

export { meaningOfText };

export const meaningOf = ({ saysNone, text }: DraftNote): Meaning => (saysNone ? 'none' : meaningOfText(text));

/** Whether the note is a placeholder, or the template's own sample. */
export const isPlaceholder = ({ profile }: Description, note: DraftNote): boolean =>
  !note.saysNone && (meaningOf(note) === 'placeholder' || isPlaceholderIn(profile, note.text));

/** A block that has both its fences, and none inside. A note of another syntax is always whole. */
export const isWhole = ({ holder: { block } }: DraftNote): boolean =>
  !block || (block.closing !== undefined && block.innerFences.length === 0);

export const holdersOf = ({ notes }: Draft): Holder[] => [...new Set(notes.map(({ holder }) => holder))];

/** The first note of each block. */
export const fencedNotes = oncePer(
  ({ draft: { notes } }: Description): readonly { note: DraftNote; block: NoteBlock }[] =>
    notes.flatMap((note, index) => {
      const { block } = note.holder;
      return block && block !== notes[index - 1]?.holder.block ? { note, block } : [];
    }),
);

/** The notes that are whole and hold words meant for the changelog. */
export const realNotes = oncePer((description: Description): DraftNote[] =>
  description.draft.notes.filter((note) => {
    if (!isWhole(note) || meaningOf(note) !== 'note' || isPlaceholder(description, note)) return false;
    const { block } = note.holder;
    // An untagged block may be a sample. On the fence's own line, a backtick that a fix adds would undo the fence.
    if (block) return block.opening.isTagged && lineAt(description.draft.lines, note.content.start).start > block.start;
    // Likewise, what follows a prefix or a heading may be about something else, and is no note until it is read as one.
    return description.programResults.some(({ found }) => findOverlapping(found, note.content));
  }),
);

/** How to do without a note, to follow "or". Nothing if there is no way. */
export function howToOmitNote(form: NoteForm): string | undefined {
  const words = noneInWords(form);
  if (words !== undefined) return `write ${words}`;
  if (form.noneLabel !== undefined) return `ask for the label \`${form.noneLabel}\``;
  return form.required ? undefined : `delete the ${holderName(form)}`;
}

/** The end of a sentence that asks for a note. */
export function orNone(form: NoteForm): string {
  const way = howToOmitNote(form);
  return way === undefined ? '.' : `, or ${way} if users cannot notice the change.`;
}

/** "NONE", or the category that stands for it. */
export const noneTitle = (form: NoteForm): string => {
  const { text = '', categories: [category = ''] = [] } = noneOf(form) ?? {};
  return text === '' ? shortName(category) : text;
};

/** Whether another note is written in the same block, line or section. */
export const hasSibling = ({ notes }: Draft, note: DraftNote): boolean =>
  notes.some((it) => it !== note && it.holder === note.holder && meaningOf(it) === 'note');

/** Replaces a note with the project's way to say that there is none, unless that would go over another. */
export function noneFixes(draft: Draft, form: NoteForm, note: DraftNote): Fix[] {
  const none = noneOf(form);
  // A fenced section is replaced whole, with any sentence in it that is not read as a note.
  const hasSentence = isFencedSection(form) && note.text === '' && / [a-z]/.test(textOf(draft.text, note.holder));
  if (hasSentence || hasSibling(draft, note)) return [];
  if (none) return [offer(`Write ${noneTitle(form)}`, rewriteNote(draft, form, note, none))];
  if (form.required && form.noneLabel === undefined) return [];
  const holder = form.syntax === 'line' ? toLineEnd(draft, note.holder) : note.holder;
  return [offer(`Delete the ${holderName(form)}`, removeWithLines(draft, holder))];
}
