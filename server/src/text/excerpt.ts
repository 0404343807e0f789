/**
 * Cuts a part out of a document, such as an indented commit message, and maps offsets and edits
 * between the two.
 */
import type { Edit } from './edits';
import { splitLines } from './lines';
import { indexBefore, textOf, type Span } from './span';

/** A line of an excerpt with its line end. Its span counts from the start of the excerpt. */
interface ExcerptLine extends Span {
  /** Where the line's text starts in the document, after any margin. */
  documentStart: number;
  hasMargin: boolean;
}

/**
 * A part of a document, without the margin that its lines have there. Its span is where it stands
 * in the document.
 */
export interface Excerpt extends Span {
  text: string;
  margin: string;
  /** The list is empty if there is no margin, since all offsets then differ by `start`. */
  rows: readonly ExcerptLine[];
}

export function excerptOf(document: string, span: Span, margin = ''): Excerpt {
  const { start, end } = span;
  const source = textOf(document, span);
  if (margin === '') {
    return { start, end, text: source, margin, rows: [] };
  }

  const rows: ExcerptLine[] = [];
  let text = '';
  for (const line of splitLines(source)) {
    const hasMargin = source.startsWith(margin, line.start);
    const contentStart = hasMargin ? line.start + margin.length : line.start;
    const rowStart = text.length;
    text += source.slice(contentStart, line.next);
    rows.push({
      start: rowStart,
      end: text.length,
      documentStart: start + contentStart,
      hasMargin,
    });
  }
  return { start, end, text, margin, rows };
}

function rowAt(excerpt: Excerpt, offset: number): ExcerptLine | undefined {
  return excerpt.rows[indexBefore(excerpt.rows, offset)];
}

export function offsetInDocument(excerpt: Excerpt, offset: number): number {
  const row = rowAt(excerpt, offset);
  if (!row) {
    return excerpt.start + offset;
  }
  return row.documentStart + offset - row.start;
}

export function spanInDocument(excerpt: Excerpt, span: Span): Span {
  return { start: offsetInDocument(excerpt, span.start), end: offsetInDocument(excerpt, span.end) };
}

/**
 * Where an offset of the document is in the excerpt. An offset within a margin stands for the start
 * of its line.
 */
export function offsetInExcerpt(excerpt: Excerpt, offset: number): number {
  const row = excerpt.rows.findLast(({ documentStart, hasMargin }) => {
    const marginLength = hasMargin ? excerpt.margin.length : 0;
    return documentStart - marginLength <= offset;
  });
  if (!row) {
    return offset - excerpt.start;
  }
  return row.start + Math.max(0, offset - row.documentStart);
}

/** The same edit in the document, where each new line needs the margin. */
export function editInDocument(excerpt: Excerpt, edit: Edit): Edit {
  const { margin } = excerpt;
  const { start, end } = spanInDocument(excerpt, edit);
  if (margin === '') {
    return { start, end, text: edit.text };
  }

  // What follows the edit's last line end gets a margin only if it had one.
  const endsInRowWithMargin = rowAt(excerpt, edit.end)?.hasMargin === true;
  const lineEnds = endsInRowWithMargin ? /\n/g : /\n(?!$)/g;
  const text = edit.text.replace(lineEnds, `\n${margin}`);

  // An empty line may lack the margin, and needs it once it has text.
  const startsInBareRow = rowAt(excerpt, edit.start)?.hasMargin === false;
  if (startsInBareRow && /^[^\r\n]/.test(edit.text)) {
    return { start, end, text: margin + text };
  }
  return { start, end, text };
}
