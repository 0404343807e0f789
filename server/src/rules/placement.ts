/** Where findings and new text go, for rules about something that is absent or must leave. */
import type { Description } from '../analysis/analysis';
import type { NoteForm, Role } from '../dialects/dialect';
import { sectionOf, type Draft } from '../draft/draft';
import type { DraftNote } from '../draft/note';
import {
  hasTypedFence,
  isFencedSection,
  writeEntry,
  writeNote,
  type NoteToWrite,
} from '../profile/note-form';
import type { Blocker } from '../profile/program';
import { insert, remove, replace, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { spanAt, trimmed, type Span } from '../text/span';
import type { Problem } from './rule';

/** A longer stretch is not checked for being blank, which keeps a very long line quick. */
const LONGEST_MARGIN = 80;
/** Up to two line ends, with any spaces before them. */
const LINE_ENDS = /^(?:[ \t]*\r?\n){0,2}/;

/** A span, lengthened to the end of its last line. */
export function toLineEnd({ lines }: Draft, { start, end }: Span): Span {
  return { start, end: lineAt(lines, end).end };
}

/** Whether only white space follows an offset on its line. */
function endsLine({ text, lines }: Draft, offset: number): boolean {
  return text.slice(offset, lineAt(lines, offset).end).trim() === '';
}

/** The first line of visible text. */
export function openingLine({ prose, lines, text }: Draft): Span {
  const start = prose.search(/\S/);
  if (start < 0) {
    return spanAt(0);
  }
  return trimmed(text, { start, end: lineAt(lines, start).end });
}

/** Where to report that something is missing: at its section's heading, else at the first line. */
export function anchorFor(draft: Draft, role: Role): Span {
  return sectionOf(draft, role)?.heading ?? openingLine(draft);
}

/** The blockers on a topic as problems. One without a span is shown at the role's heading. */
export function blockersOn(
  { blockers, draft }: Description,
  topic: Blocker['topic'],
  role?: Role,
): Problem[] {
  const usualSpan = (): Span => (role ? anchorFor(draft, role) : openingLine(draft));
  return blockers
    .filter((blocker) => blocker.topic === topic)
    .map(({ span, message }) => ({ span: span ?? usualSpan(), message }));
}

/** Adds a paragraph after the last text in a span, with a blank line on each side. */
export function appendParagraph(
  { text, unclosedAt }: Draft,
  within: Span,
  paragraph: string,
): Edit {
  if (text === '') {
    return insert(0, `${paragraph}\n`);
  }
  // The paragraph must not land in an unclosed comment or code block.
  const { end } = trimmed(text, { start: 0, end: Math.min(within.end, unclosedAt) });
  if (end === 0) {
    return insert(0, `${paragraph}\n\n`);
  }

  const isLast = text.slice(end).trim() === '';
  const wantedLineEnds = isLast ? 1 : 2;
  const following = LINE_ENDS.exec(text.slice(end, end + 200))?.[0] ?? '';
  const presentLineEnds = following.split('\n').length - 1;
  const missingLineEnds = '\n'.repeat(Math.max(0, wantedLineEnds - presentLineEnds));
  return insert(end, `\n\n${paragraph}${missingLineEnds}`);
}

/** Adds a paragraph to the end of a section, or of the description if it has no such section. */
export function appendToSection(draft: Draft, role: Role, paragraph: string): Edit {
  const section = sectionOf(draft, role) ?? spanAt(0, draft.text.length);
  return appendParagraph(draft, section, paragraph);
}

/** Whether a command is in plain view and on one line, so that another can follow it. */
function canBeFollowed(draft: Draft, command: Span): boolean {
  const isInView = command.start < draft.unclosedAt && draft.prose[command.start] === '/';
  return isInView && command.end <= lineAt(draft.lines, command.start).end;
}

/** Adds a command where Prow reads it: below `after`, else in the kind's section, else on top. */
export function addCommand(draft: Draft, command: string, after?: Span): Edit {
  if (after && canBeFollowed(draft, after)) {
    return insert(after.end, `\n${command}`);
  }

  const heading = sectionOf(draft, 'kind')?.heading;
  if (heading && endsLine(draft, heading.end)) {
    return appendParagraph(draft, heading, command);
  }

  // A merge message and a cherry-pick are known by their first line, so that stays first.
  if (draft.isMergeMessage) {
    return appendParagraph(draft, spanAt(0, draft.text.length), command);
  }
  if (draft.cherryPick) {
    return appendParagraph(draft, lineAt(draft.lines, draft.cherryPick.start), command);
  }
  return appendParagraph(draft, spanAt(0), command);
}

/** Writes an entry between a block's fences. A block without a closing fence gets one. */
function rewriteInBlock(
  { opening, closing }: NonNullable<DraftNote['holder']['block']>,
  old: DraftNote,
  entry: string,
): Edit {
  if (!closing) {
    return insert(opening.end, `\n${entry}\n${opening.fence}`);
  }
  if (old.text === '') {
    return replace({ start: opening.end, end: closing.start }, `\n${entry}\n`);
  }
  return replace(old, entry);
}

/** Writes a note together with its category, which stands in a list above it, as at ClickHouse. */
function rewriteWithCategoryList(
  draft: Draft,
  old: DraftNote,
  categories: readonly string[],
  text: string,
): Edit {
  const { holder, marks } = old;
  const listLine = `- ${categories.join(' ')}`;
  const lineEndBeforeList = marks.list.length === 0 ? '\n' : '';

  // The heading and the comments between the list and the note are kept.
  let between = draft.text.slice(marks.end, old.start);
  if (old.text === '') {
    between = `${draft.text.slice(marks.end, holder.end)}\n`;
  }
  return replace(
    { start: marks.start, end: holder.end },
    lineEndBeforeList + listLine + between + text,
  );
}

/** Writes an entry after a prefix. A comment of the template's on that line stays, after it. */
function writeAfterPrefix(draft: Draft, prefix: Span, entry: string): Edit {
  if (endsLine(draft, prefix.end)) {
    return replace(toLineEnd(draft, spanAt(prefix.end)), ` ${entry}`);
  }
  return insert(prefix.end, ` ${entry}`);
}

/** Where a note's entry starts, with its bullet or its category's subheading. */
function startOfEntry(draft: Draft, form: NoteForm, note: DraftNote): number {
  if (form.syntax === 'line') {
    return note.start;
  }
  if (form.categoriesIn === 'subheading' && note.marks.list.length > 0) {
    return note.marks.start;
  }
  return lineAt(draft.lines, note.start).start;
}

/** Writes a note in place of an old one, in the block, line or section that holds that. */
export function rewriteNote(draft: Draft, form: NoteForm, old: DraftNote, note: NoteToWrite): Edit {
  const { holder, marks } = old;
  const entry = writeEntry(form, note);

  const changesFence = hasTypedFence(form) && note.categories !== undefined;
  if (holder.block && !changesFence) {
    return rewriteInBlock(holder.block, old, entry);
  }
  if (holder.block || isFencedSection(form)) {
    return replace(holder, writeNote(form, note));
  }
  if (form.categoriesIn === 'list' && note.categories && marks.start <= holder.start) {
    return rewriteWithCategoryList(draft, old, note.categories, note.text);
  }

  const isEmpty = old.text === '' && old.start === old.end;
  if (isEmpty && form.syntax === 'line') {
    return writeAfterPrefix(draft, holder.opening, entry);
  }
  if (isEmpty) {
    return appendParagraph(draft, holder, entry);
  }

  const start = Math.max(startOfEntry(draft, form, old), holder.opening.end);
  return replace({ start, end: old.end }, entry);
}

/** Writes a note in place of the first one, or adds it where it belongs. */
export function putNote(draft: Draft, form: NoteForm, note: NoteToWrite): Edit {
  const [first] = draft.notes;
  if (first) {
    return rewriteNote(draft, form, first, note);
  }
  return appendToSection(draft, 'release-note', writeNote(form, note));
}

/** Removes a span, with its lines if nothing else is on them. */
export function removeWithLines({ text, lines }: Draft, span: Span): Edit {
  const first = lineAt(lines, span.start);
  const last = lineAt(lines, span.end);
  const isBlank = (start: number, end: number): boolean =>
    end - start < LONGEST_MARGIN && text.slice(start, end).trim() === '';
  const isAlone = isBlank(first.start, span.start) && isBlank(span.end, last.end);
  return remove(isAlone ? { start: first.start, end: last.next } : span);
}
