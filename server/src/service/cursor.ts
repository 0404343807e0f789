/** Finds the description at a position in a document, which may be a log of many. */
import { descriptionAt, type Description } from '../analysis/analysis';
import { offsetInExcerpt, spanInDocument } from '../text/excerpt';
import { offsetOf, rangeOf, type Position, type TextRange } from '../text/lines';
import { touches, type Span } from '../text/span';
import type { Checked, CheckedDraft } from './checked';

/** A place in a description. */
export interface DescriptionCursor {
  checked: CheckedDraft;
  description: Description;
  /** Counts from the start of the description, and not from that of the document. */
  offset: number;
  /** Turns a span of the description into a range of the document. */
  range: (span: Span) => TextRange;
}

/** Turns a span of a description into a range of its document. */
export function rangeIn(checked: Checked, description: Description, span: Span): TextRange {
  return rangeOf(checked.lines, spanInDocument(description.excerpt, span));
}

function cursorIn(
  checked: CheckedDraft,
  description: Description,
  offset: number,
): DescriptionCursor {
  return { checked, description, offset, range: (span) => rangeIn(checked, description, span) };
}

/** Gives nothing outside a description, as on the title line of gh's buffer. */
export function cursorAt(checked: Checked, position: Position): DescriptionCursor | undefined {
  if (checked.kind !== 'draft') {
    return undefined;
  }
  const offset = offsetOf(checked.lines, position);
  const description = descriptionAt(checked.analysis, offset);
  if (!description) {
    return undefined;
  }
  return cursorIn(checked, description, offsetInExcerpt(description.excerpt, offset));
}

/** Works like `cursorAt`, but outside any description it gives the start of the first. */
export function nearestCursor(checked: Checked, position: Position): DescriptionCursor | undefined {
  if (checked.kind !== 'draft') {
    return undefined;
  }
  const cursor = cursorAt(checked, position);
  if (cursor) {
    return cursor;
  }
  const [first] = checked.analysis.descriptions;
  return first && cursorIn(checked, first, 0);
}

/**
 * Gives a cursor only within a title. Its offset is negative, since a title stands above its
 * description.
 */
export function cursorInTitle(checked: Checked, position: Position): DescriptionCursor | undefined {
  const cursor = nearestCursor(checked, position);
  if (!cursor) {
    return undefined;
  }
  const { title, excerpt } = cursor.description;
  const offset = offsetOf(checked.lines, position) - excerpt.start;
  if (!title?.span || !touches(title.span, offset)) {
    return undefined;
  }
  return { ...cursor, offset };
}
