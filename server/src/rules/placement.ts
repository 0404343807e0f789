/** Where findings and new text go, for rules about something that is absent or must leave. */
import { sectionOf, type Draft } from '../draft/draft';
import type { NoteBlock } from '../draft/note-blocks';
import type { Role } from '../profile/roles';
import { insert, remove, replace, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { spanAt, trimmed, type Span } from '../text/span';

const LONGEST_MARGIN = 80;

/** The first line of visible text. */
export function openingLine({ prose, lines, text }: Draft): Span {
  const first = prose.search(/\S/);
  return first < 0 ? spanAt(0) : trimmed(text, { start: first, end: lineAt(lines, first).end });
}

/** The heading under which something belongs, else the opening line. */
export const anchorFor = (draft: Draft, role: Role): Span => sectionOf(draft, role)?.heading ?? openingLine(draft);

/** Adds a paragraph after the last text in a span, with a blank line on each side. */
export function appendParagraph({ text, derailedAt }: Draft, within: Span, paragraph: string): Edit {
  const { end } = trimmed(text, { start: 0, end: Math.min(within.end, derailedAt) });
  if (end === 0) return insert(0, `${paragraph}\n${text === '' ? '' : '\n'}`);
  const following = /^(?:[ \t]*\r?\n){0,2}/.exec(text.slice(end, end + 200))?.[0] ?? '';
  const wanted = text.slice(end).trim() === '' ? 1 : 2;
  const missing = Math.max(0, wanted - (following.split('\n').length - 1));
  return insert(end, `\n\n${paragraph}${'\n'.repeat(missing)}`);
}

/** Adds a paragraph to the end of a section, or of the description if it has no such section. */
export const appendToSection = (draft: Draft, role: Role, paragraph: string): Edit =>
  appendParagraph(draft, sectionOf(draft, role) ?? spanAt(0, draft.text.length), paragraph);

/** Adds a command line where Prow will read it: after the last command of `after`'s kind, else under the heading. */
export function addCommand(draft: Draft, command: string, after?: Span): Edit {
  const isInPlainView = after && after.start < draft.derailedAt && draft.prose[after.start] === '/';
  if (isInPlainView && lineAt(draft.lines, after.start).end >= after.end) {
    return insert(after.end, `\n${command}`);
  }
  const heading = sectionOf(draft, 'kind')?.heading;
  const isAlone = heading && draft.text.slice(heading.end, lineAt(draft.lines, heading.end).end).trim() === '';
  if (isAlone) return appendParagraph(draft, heading, command);
  // The first line says what these descriptions are, so it stays first.
  const keptFirst = draft.isMergeMessage
    ? spanAt(0, draft.text.length)
    : draft.cherryPick && lineAt(draft.lines, draft.cherryPick.start);
  return appendParagraph(draft, keptFirst ?? spanAt(0), command);
}

/** Replaces all that is between a block's fences. A block without a closing fence gets one. */
export const fillBlock = ({ opening, closing }: NoteBlock, note: string): Edit =>
  closing
    ? replace({ start: opening.end, end: closing.start }, `\n${note}\n`)
    : insert(opening.end, `\n${note}\n${opening.fence}`);

/** Removes a span, with its lines if nothing else is on them. */
export function removeWithLines({ text, lines }: Draft, span: Span): Edit {
  const [first, last] = [lineAt(lines, span.start), lineAt(lines, span.end)];
  const isBlank = (start: number, end: number): boolean =>
    end - start < LONGEST_MARGIN && text.slice(start, end).trim() === '';
  const isAlone = isBlank(first.start, span.start) && isBlank(span.end, last.end);
  return remove(isAlone ? { start: first.start, end: last.next } : span);
}
