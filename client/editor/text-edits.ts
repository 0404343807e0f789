/** Edits to a text, and what they do to the places in it. */
import { diffLines } from 'diff';
import type { Edit, Span } from '../../common/edits';

export const caretAt = (offset: number): Span => ({ start: offset, end: offset });

export const isSameSpan = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;

/** How much longer an edit makes the text. A deletion gives a negative number. */
export const growthOf = ({ start, end, text }: Edit): number => text.length - (end - start);

function totalGrowthOf(edits: readonly Edit[]): number {
  let growth = 0;
  for (const edit of edits) {
    growth += growthOf(edit);
  }
  return growth;
}

/**
 * Where a selection is after edits above it. The editor does not report that, since its line and
 * column may stay.
 */
export function shifted({ start, end }: Span, edits: readonly Edit[]): Span {
  const growth = totalGrowthOf(edits.filter((edit) => edit.end < start));
  return { start: start + growth, end: end + growth };
}

/**
 * The edits of whole lines that turn one text into another. Adjacent changed lines make one edit.
 */
function lineEdits(before: string, after: string): Edit[] {
  const edits: Edit[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffLines(before, after)) {
    const start = offset;
    if (!added) {
      offset += value.length;
    }
    if (!added && !removed) {
      continue;
    }

    const edit = { start, end: offset, text: added ? value : '' };
    const previous = edits.at(-1);
    if (previous?.end === start) {
      edits[edits.length - 1] = {
        start: previous.start,
        end: edit.end,
        text: previous.text + edit.text,
      };
    } else {
      edits.push(edit);
    }
  }
  return edits;
}

/** Splits a text where the editor can have a position: never inside a CRLF or a surrogate pair. */
function charactersOf(text: string): string[] {
  return text.match(/\r\n|./gsu) ?? [];
}

/** Shrinks an edit by the characters at its start and its end that it would leave as they are. */
function narrowed(edit: Edit, before: string): Edit {
  const removed = charactersOf(before.slice(edit.start, edit.end));
  const added = charactersOf(edit.text);
  const mostShared = Math.min(removed.length, added.length);

  let leading = 0;
  while (leading < mostShared && removed[leading] === added[leading]) {
    leading++;
  }
  let trailing = 0;
  while (leading + trailing < mostShared && removed.at(-1 - trailing) === added.at(-1 - trailing)) {
    trailing++;
  }

  const prefix = removed.slice(0, leading).join('');
  const suffix = removed.slice(removed.length - trailing).join('');
  return {
    start: edit.start + prefix.length,
    end: edit.end - suffix.length,
    text: edit.text.slice(prefix.length, edit.text.length - suffix.length),
  };
}

/** Edits that touch as little as they can, so that folds and marks between them stay. */
export function editsBetween(before: string, after: string): Edit[] {
  return lineEdits(before, after).map((edit) => narrowed(edit, before));
}

function conflicts(a: Edit, b: Edit): boolean {
  const overlaps = a.start < b.end && b.start < a.end;
  return overlaps || a.start === b.start;
}

/**
 * The edits that bring the changes from `before` to `after` into a text that started as `before`.
 * Where the author has changed the same lines, theirs stay, and `isWhole` is false.
 */
export function rebasedEdits(
  text: string,
  before: string,
  after: string,
): { edits: Edit[]; isWhole: boolean } {
  const authorEdits = lineEdits(before, text);
  const changes = lineEdits(before, after);

  const edits: Edit[] = [];
  for (const change of changes) {
    if (authorEdits.some((edit) => conflicts(edit, change))) {
      continue;
    }
    const growth = totalGrowthOf(authorEdits.filter((edit) => edit.end <= change.start));
    edits.push({ start: change.start + growth, end: change.end + growth, text: change.text });
  }
  return { edits, isWhole: edits.length === changes.length };
}
