/** A stretch of text, in UTF-16 offsets. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export const spanAt = (start: number, length = 0): Span => ({ start, end: start + length });

export const textOf = (text: string, span: Span): string => text.slice(span.start, span.end);

export const shift = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by });

/** From the first start to the last end. */
export const extentOf = (spans: readonly Span[]): Span => ({
  start: spans.reduce((least, { start }) => Math.min(least, start), Infinity),
  end: spans.reduce((most, { end }) => Math.max(most, end), -Infinity),
});

export const covers = (span: Span, offset: number): boolean => span.start <= offset && offset < span.end;

/** Like `covers`, but a cursor just after the span counts too. */
export const touches = (span: Span, offset: number): boolean => span.start <= offset && offset <= span.end;

export const overlaps = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end;

export const matchSpan = (match: RegExpExecArray, offset = 0): Span => spanAt(offset + match.index, match[0].length);

/** As `matchAll`, which copies the pattern on each call: that was a seventh of a keystroke in a long draft. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  if (!pattern.global) throw new TypeError(`${String(pattern)} needs the flag g.`);
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (match[0] === '') pattern.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
}

/** The span without the white space at its ends. */
export function trimmed(text: string, span: Span): Span {
  const content = textOf(text, span).trimStart();
  return content === '' ? spanAt(span.start) : spanAt(span.end - content.length, content.trimEnd().length);
}

/** The index of the last span that starts at or before `offset`, or -1. The spans must be sorted. */
export function indexBefore(spans: readonly Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.start ?? Infinity) <= offset) low = middle + 1;
    else high = middle;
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
