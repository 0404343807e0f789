/** Splits a text into lines, and converts between offsets and an editor's positions. */
import { indexBefore, matchesOf, type Span } from './span';

/** A line without its line end. `next` is where the following line starts. */
export interface Line extends Span {
  next: number;
}

/**
 * Splits at LF, CRLF and a lone CR, as Markdown and editors do. There is always at least one line.
 */
export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  let start = 0;
  for (const lineEnd of matchesOf(/\r\n?|\n/g, text)) {
    const next = lineEnd.index + lineEnd[0].length;
    lines.push({ start, end: lineEnd.index, next });
    start = next;
  }
  lines.push({ start, end: text.length, next: text.length });
  return lines;
}

export function lineAt(lines: readonly Line[], offset: number): Line {
  return lines[indexBefore(lines, offset)] ?? { start: 0, end: 0, next: 0 };
}

/** The lines that a span touches. */
export function linesOf(lines: readonly Line[], span: Span): Line[] {
  const first = indexBefore(lines, span.start);
  const last = indexBefore(lines, span.end);
  return lines.slice(first, last + 1);
}

/** The part of a span that lies on each of its lines. */
export function linesWithin(lines: readonly Line[], span: Span): Span[] {
  return linesOf(lines, span).map((line) => ({
    start: Math.max(line.start, span.start),
    end: Math.min(line.end, span.end),
  }));
}

/** A place in a text as editors give it. Both numbers count from 0. */
export interface Position {
  line: number;
  character: number;
}

export interface TextRange {
  start: Position;
  end: Position;
}

/** A position beyond its line, or beyond the text, is taken to be at the end. */
export function offsetOf(lines: readonly Line[], position: Position): number {
  const line = lines[position.line];
  if (!line) {
    return lines.at(-1)?.end ?? 0;
  }
  return Math.min(line.start + position.character, line.end);
}

/** An offset within a CRLF is taken to be at the end of its line. */
export function positionOf(lines: readonly Line[], offset: number): Position {
  const line = indexBefore(lines, offset);
  const { start = 0, end = 0 } = lines[line] ?? {};
  return { line, character: Math.min(offset, end) - start };
}

export function rangeOf(lines: readonly Line[], span: Span): TextRange {
  return { start: positionOf(lines, span.start), end: positionOf(lines, span.end) };
}
