import type { Draft } from '../../draft/draft';
import { linesOf } from '../../text/lines';
import { findCovering, type Span } from '../../text/span';
import { plainWords } from '../../text/words';

/** So many words are a description, not a label or a sign-off. */
const ENOUGH_WORDS = 5;
const COMMAND_OR_TRAILER = /^(?:\/[a-z]+(?: |$)|[\w-]{1,30}-by: )/i;

/** The lines of the author's own text in a span: no template, commands, trailers or note. Other code counts. */
export function* authorLines({ authored, lines, noteBlocks }: Draft, span: Span): Generator<string> {
  for (const line of linesOf(lines, span)) {
    const content = authored.slice(Math.max(line.start, span.start), Math.min(line.end, span.end)).trim();
    if (content !== '' && !COMMAND_OR_TRAILER.test(content) && !findCovering(noteBlocks, line.start)) yield content;
  }
}

/** Whether the change is described above the template, or under its question about the kind. */
export function isDescribedEarly(draft: Draft): boolean {
  const start = draft.isMergeMessage ? (draft.lines[2]?.start ?? 0) : 0;
  const end = draft.sections.find(({ role }) => role !== 'kind')?.start ?? draft.text.length;
  let words = 0;
  for (const line of authorLines(draft, { start, end })) {
    // An old template's quoted menu of kinds is not the author's.
    if (!line.startsWith('>')) words += plainWords(line).split(' ').length;
    if (words >= ENOUGH_WORDS) return true;
  }
  return false;
}
