/** Makes, compares and searches spans of a text. */
import type { Span } from '../../../common/edits';

export type { Span };

export function spanAt(start: number, length = 0): Span {
  return { start, end: start + length };
}

export function textOf(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}

export function shift(span: Span, by: number): Span {
  return { start: span.start + by, end: span.end + by };
}

/** The smallest span that holds all the given ones. */
export function extentOf(spans: readonly Span[]): Span {
  let start = Infinity;
  let end = -Infinity;
  for (const span of spans) {
    start = Math.min(start, span.start);
    end = Math.max(end, span.end);
  }
  return { start, end };
}

/** Whether the character at `offset` is in the span. */
export function covers(span: Span, offset: number): boolean {
  return span.start <= offset && offset < span.end;
}

/** Whether a cursor at `offset` is in the span or at either of its ends. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Whether two spans share a character, or one ends where the other starts. */
export function overlaps(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** The span of a match in a text that itself starts at `offset`. */
export function matchSpan(match: RegExpExecArray, offset = 0): Span {
  return spanAt(offset + match.index, match[0].length);
}

/**
 * All matches of a pattern. `matchAll` copies the pattern on each call, which took a seventh of a
 * keystroke in a long draft.
 */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  if (!pattern.global) {
    throw new TypeError(`${String(pattern)} needs the flag g.`);
  }
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    // An empty match would be found again and again, so the search steps over one character.
    if (match[0] === '') {
      const isSurrogatePair = (text.codePointAt(match.index) ?? 0) > 0xffff;
      pattern.lastIndex += isSurrogatePair ? 2 : 1;
    }
  }
  return matches;
}

/** The span without the white space at its ends. */
export function trimmed(text: string, span: Span): Span {
  const content = textOf(text, span).trimStart();
  if (content === '') {
    return spanAt(span.start);
  }
  const start = span.end - content.length;
  return spanAt(start, content.trimEnd().length);
}

/**
 * The index of the last span that starts at or before `offset`, or -1. The spans must be sorted.
 */
export function indexBefore(spans: readonly Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.start ?? Infinity) <= offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low - 1;
}

/** The span that covers `offset`, among sorted spans that do not overlap. */
export function findCovering<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  const span = spans[indexBefore(spans, offset)];
  return span && covers(span, offset) ? span : undefined;
}

/** The last span that overlaps or touches `span`, among sorted spans that do not overlap. */
export function findOverlapping<T extends Span>(spans: readonly T[], span: Span): T | undefined {
  const last = spans[indexBefore(spans, span.end)];
  return last && overlaps(last, span) ? last : undefined;
}
