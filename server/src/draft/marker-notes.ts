/** Reads the notes that belong to one prefix or heading. */
import type { MarkedForm } from '../dialects/dialect';
import { isFencedSection, isNoneWord } from '../profile/note-form';
import { findCovering, indexBefore, spanAt, textOf } from '../text/span';
import { findCategoryHeading, withoutEmojiStyle, type NoteMarker } from './markers';
import { markAt, noMarks, type CategoryMarks } from './marks';
import { noteAt, type DraftNote, type Holder } from './note';
import { findNoteItems, type NoteItem } from './note-items';
import { bodyLines, linesBelow, paragraphOf, withGuidance } from './note-lines';
import type { NoteSource } from './note-source';

/** A bullet, and perhaps a box: `- ` or `- [x] `. */
const LIST_ITEM = /^[-*+](?:[ \t]+|$)(?:\[(?<tick>[ xX])\] +)?/;

/**
 * The categories that are left under their own heading, such as `### Changelog category`. The
 * template lists them all, and the author deletes the others or ticks one.
 */
export function listedCategories(source: NoteSource, form: MarkedForm): CategoryMarks | undefined {
  const { text } = source;
  const heading = findCategoryHeading(source, form);
  if (!heading) {
    return undefined;
  }

  const lines = paragraphOf(linesBelow(withGuidance(source), heading.line, text.length));
  const list: CategoryMarks['list'] = [];
  for (const line of lines) {
    const lead = LIST_ITEM.exec(textOf(text, line));
    const isUnticked = lead?.groups?.tick === ' ';
    const nameStart = line.start + (lead?.[0].length ?? 0);
    if (!isUnticked) {
      list.push(markAt(text, { start: nameStart, end: line.end }));
    }
  }

  const start = lines[0]?.start ?? heading.line.end;
  return { start, end: lines.at(-1)?.end ?? start, list };
}

/** A marker without the differences that no program minds. */
function comparable(marker: string): string {
  return withoutEmojiStyle(marker).toLowerCase();
}

/** A heading as `# title`, since its level, its underline and its colon are a matter of taste. */
function comparableHeading(heading: string): string {
  return comparable(heading).replace(/^#+/, '#').replace(/:$/, '');
}

function hasRightBullets(items: readonly NoteItem[], form: MarkedForm): boolean {
  if (form.bullet === undefined) {
    return form.syntax === 'section' || items.length === 0;
  }
  return items.every((item) => ['-', '*', '+'].includes(item.bullet));
}

/** Whether a marker and its notes are written as the project's form says. */
function isInForm(
  text: string,
  marker: NoteMarker,
  items: readonly NoteItem[],
  form: MarkedForm,
): boolean {
  const written = textOf(text, marker);
  const areNotesBelow = items.every((item) => item.start > marker.line.end);

  if (form.syntax === 'line') {
    if (comparable(written) !== comparable(form.marker)) {
      return false;
    }
    if (areNotesBelow) {
      return hasRightBullets(items, form);
    }
    // A blank must follow the prefix, unless that is like `RELNOTES=`.
    return text[marker.end] === ' ' || /[=：]$/.test(form.marker);
  }

  const [title = '', underline] = written.split(/[\r\n]/, 2);
  const heading = underline === undefined ? title : `# ${title}`;
  if (!comparableHeading(heading).startsWith(comparableHeading(form.marker))) {
    return false;
  }
  return hasRightBullets(items, form) && (areNotesBelow || form.bullet === undefined);
}

/** Where a note would be written: below a comment that asks for it, or else after the marker. */
function offsetOfEmptyNote(source: NoteSource, marker: NoteMarker, form: MarkedForm): number {
  const { text, comments } = source;
  const nextComment = comments[indexBefore(comments, marker.line.end) + 1];
  if (form.syntax !== 'section' || !nextComment) {
    return marker.end;
  }

  const isStraightBelow = text.slice(marker.line.end, nextComment.start).trim() === '';
  return isStraightBelow ? nextComment.end : marker.end;
}

/** The notes of one marker, up to the offset `limit`. A marker without any has one empty note. */
export function notesOfMarker(
  source: NoteSource,
  marker: NoteMarker,
  limit: number,
  form: MarkedForm,
): DraftNote[] {
  const { text } = source;
  const block = isFencedSection(form) ? findCovering(source.codeBlocks, marker.start) : undefined;

  // In a block that only says `NO RELEASE NOTE`, the marker is itself the note.
  if (isFencedSection(form) && isNoneWord(form, textOf(text, marker).trim())) {
    const { start, end } = block ?? marker;
    return [noteAt(text, marker, { start, end, opening: marker, isInForm: true }, form)];
  }

  const items = findNoteItems(text, bodyLines(source, marker, limit, form), form);
  const end = items.at(-1)?.end ?? offsetOfEmptyNote(source, marker, form);
  const holder: Holder = {
    start: block?.start ?? marker.start,
    end: block?.end ?? end,
    opening: marker,
    isInForm: isInForm(text, marker, items, form),
  };

  let listed: CategoryMarks | undefined;
  if (form.categoryHeading !== undefined) {
    listed = listedCategories(source, form) ?? noMarks(marker.start);
  }

  if (items.length === 0) {
    return [noteAt(text, spanAt(end), holder, form, listed)];
  }
  return items.map((item) => noteAt(text, item, holder, form, listed ?? item.marks));
}
