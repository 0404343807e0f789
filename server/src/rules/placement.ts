/** Where findings and new text go, for rules about something that is absent or must leave. */
import type { Description } from '../analysis/analysis';
import type { NoteForm, Role } from '../dialects/dialect';
import { sectionOf, type Draft } from '../draft/draft';
import type { DraftNote } from '../draft/note';
import { hasTypedFence, isFencedSection, writeEntry, writeNote, type NoteToWrite } from '../profile/note-form';
import type { Blocker } from '../profile/program';
import { insert, remove, replace, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { spanAt, trimmed, type Span } from '../text/span';
import type { Problem } from './rule';

const LONGEST_MARGIN = 80;

export const toLineEnd = ({ lines }: Draft, { start, end }: Span): Span => ({ start, end: lineAt(lines, end).end });

/** The first line of visible text. */
export function openingLine({ prose, lines, text }: Draft): Span {
  const first = prose.search(/\S/);
  return first < 0 ? spanAt(0) : trimmed(text, { start: first, end: lineAt(lines, first).end });
}

/** The heading under which something belongs, else the opening line. */
export const anchorFor = (draft: Draft, role: Role): Span => sectionOf(draft, role)?.heading ?? openingLine(draft);

/** The blockers on a topic, in the programs' own words. Those with no place stand at the role's heading, else at the top. */
export const blockersOn = ({ blockers, draft }: Description, topic: Blocker['topic'], role?: Role): Problem[] =>
  blockers
    .filter((it) => it.topic === topic)
    .map(({ span, message }) => ({ span: span ?? (role ? anchorFor(draft, role) : openingLine(draft)), message }));

/** Adds a paragraph after the last text in a span, with a blank line on each side. */
export function appendParagraph({ text, unclosedAt }: Draft, within: Span, paragraph: string): Edit {
  const { end } = trimmed(text, { start: 0, end: Math.min(within.end, unclosedAt) });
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
  const isInPlainView = after && after.start < draft.unclosedAt && draft.prose[after.start] === '/';
  if (isInPlainView && lineAt(draft.lines, after.start).end >= after.end) return insert(after.end, `\n${command}`);
  const heading = sectionOf(draft, 'kind')?.heading;
  const isAlone = heading && draft.text.slice(heading.end, lineAt(draft.lines, heading.end).end).trim() === '';
  if (isAlone) return appendParagraph(draft, heading, command);
  // The first line says what these descriptions are, so it stays first.
  const keptFirst = draft.isMergeMessage
    ? spanAt(0, draft.text.length)
    : draft.cherryPick && lineAt(draft.lines, draft.cherryPick.start);
  return appendParagraph(draft, keptFirst ?? spanAt(0), command);
}

/** Writes a note in place of one, in the holder that is there. A block without a closing fence gets one. */
export function rewriteNote(draft: Draft, form: NoteForm, old: DraftNote, note: NoteToWrite): Edit {
  const { holder, marks } = old;
  const { block } = holder;
  const entry = writeEntry(form, note);
  if (block && !(hasTypedFence(form) && note.categories)) {
    const { opening, closing } = block;
    if (!closing) return insert(opening.end, `\n${entry}\n${opening.fence}`);
    return old.text === '' ? replace({ start: opening.end, end: closing.start }, `\n${entry}\n`) : replace(old, entry);
  }
  if (block ?? isFencedSection(form)) return replace(holder, writeNote(form, note));
  if (form.categoriesIn === 'list' && note.categories && marks.start <= holder.start) {
    const between = draft.text.slice(marks.end, old.text === '' ? holder.end : old.start);
    const written = marks.list.length === 0 ? '\n' : '';
    return replace(
      { start: marks.start, end: holder.end },
      `${written}- ${note.categories.join(' ')}${between}${old.text === '' ? '\n' : ''}${note.text}`,
    );
  }
  if (old.text === '' && old.start === old.end)
    return form.syntax === 'line' ? afterPrefix(draft, holder.opening, entry) : appendParagraph(draft, holder, entry);
  const hasHeading = form.categoriesIn === 'subheading' && marks.list.length > 0;
  const start = form.syntax === 'line' ? old.start : hasHeading ? marks.start : lineAt(draft.lines, old.start).start;
  return replace({ start: Math.max(start, holder.opening.end), end: old.end }, entry);
}

/** The template's comment on the prefix's line stays, after the note. */
function afterPrefix({ text, lines }: Draft, prefix: Span, entry: string): Edit {
  const rest = { start: prefix.end, end: lineAt(lines, prefix.end).end };
  return text.slice(rest.start, rest.end).trim() === '' ? replace(rest, ` ${entry}`) : insert(rest.start, ` ${entry}`);
}

/** Writes a note in place of the first one, or adds it where it belongs. */
export function putNote(draft: Draft, form: NoteForm, note: NoteToWrite): Edit {
  const [first] = draft.notes;
  return first ? rewriteNote(draft, form, first, note) : appendToSection(draft, 'release-note', writeNote(form, note));
}

/** Removes a span, with its lines if nothing else is on them. */
export function removeWithLines({ text, lines }: Draft, span: Span): Edit {
  const [first, last] = [lineAt(lines, span.start), lineAt(lines, span.end)];
  const isBlank = (start: number, end: number): boolean =>
    end - start < LONGEST_MARGIN && text.slice(start, end).trim() === '';
  const isAlone = isBlank(first.start, span.start) && isBlank(span.end, last.end);
  return remove(isAlone ? { start: first.start, end: last.next } : span);
}
