import { indexBefore, matchesOf, type Span } from './span';

/** A line without its line end. `next` is where the following line starts. */
export interface Line extends Span {
  next: number;
}

/** Splits at LF, CRLF and a lone CR, as Markdown and editors do. There is always at least one line. */
export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  let start = 0;
  for (const { 0: lineEnd, index: end } of matchesOf(/\r\n?|\n/g, text)) {
    lines.push({ start, end, next: end + lineEnd.length });
    start = end + lineEnd.length;
  }
  lines.push({ start, end: text.length, next: text.length });
  return lines;
}

export const lineAt = (lines: readonly Line[], offset: number): Line =>
  lines[indexBefore(lines, offset)] ?? { start: 0, end: 0, next: 0 };

/** The lines that a span touches. */
export const linesOf = (lines: readonly Line[], span: Span): Line[] =>
  lines.slice(indexBefore(lines, span.start), indexBefore(lines, span.end) + 1);

/** The part of a span that lies on each of its lines. */
export const linesWithin = (lines: readonly Line[], span: Span): Span[] =>
  linesOf(lines, span).map(({ start, end }) => ({ start: Math.max(start, span.start), end: Math.min(end, span.end) }));

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** A position beyond its line, or beyond the text, is taken to be at the end. */
export function offsetOf(lines: readonly Line[], { line, character }: Position): number {
  const found = lines[line];
  return found ? Math.min(found.start + character, found.end) : (lines.at(-1)?.end ?? 0);
}

export function positionOf(lines: readonly Line[], offset: number): Position {
  const line = indexBefore(lines, offset);
  const { start = 0, end = 0 } = lines[line] ?? {};
  return { line, character: Math.min(offset, end) - start };
}

export const rangeOf = (lines: readonly Line[], { start, end }: Span): Range => ({
  start: positionOf(lines, start),
  end: positionOf(lines, end),
});
