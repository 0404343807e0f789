/** The bots are Go programs, whose idea of white space differs from JavaScript's. */
import type { Span } from '../text/span';

export const FENCE = '```';

/** `\s` in a Go pattern. */
export const SPACE = '[ \\t\\n\\f\\r]';

/** A line ends at LF only. */
export const SLASH_AT_LINE_START = '(?<![^\\n])/';

const isSpace = (character: string): boolean => character !== '' && ' \t\n\f\r'.includes(character);

export function skipSpace(text: string, offset: number): number {
  let at = offset;
  while (isSpace(text.charAt(at))) at++;
  return at;
}

const isTrimmed = (character: string): boolean =>
  character === '\u0085' || (character !== '\ufeff' && /\s/.test(character));

/** What `strings.TrimSpace` keeps of a span. */
export function trimSpan(text: string, span: Span): Span {
  let { start, end } = span;
  while (start < end && isTrimmed(text.charAt(start))) start++;
  while (end > start && isTrimmed(text.charAt(end - 1))) end--;
  return { start, end };
}

export function trim(text: string): string {
  const { start, end } = trimSpan(text, { start: 0, end: text.length });
  return text.slice(start, end);
}

/** A line ends at LF only. */
export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** The shortest text of at least one character between `start` and `closer`. */
export function shortestUntil(text: string, start: number, closer: string): Span | undefined {
  const end = text.indexOf(closer, start + 1);
  return end < 0 ? undefined : { start, end };
}
