/** The bots are Go programs, whose idea of white space differs from JavaScript's. */
import type { Span } from '../text/span';

export const FENCE = '```';

/** `\s` in a Go pattern. */
export const SPACE = '[ \\t\\n\\f\\r]';

/** `^/` in a Go pattern, where only LF ends a line. */
export const SLASH_AT_LINE_START = '(?<![^\\n])/';

/** Whether a character matches `\s` in a Go pattern. */
export const isSpace = (character: string): boolean =>
  character !== '' && ' \t\n\f\r'.includes(character);

/** The first offset from `offset` on that holds no white space. */
export function skipSpace(text: string, offset: number): number {
  let at = offset;
  while (isSpace(text.charAt(at))) {
    at++;
  }
  return at;
}

const NEXT_LINE = '\u0085';
const BYTE_ORDER_MARK = '\ufeff';

/** Go trims what JavaScript does, apart from these two characters. */
const isTrimmed = (character: string): boolean =>
  character === NEXT_LINE || (character !== BYTE_ORDER_MARK && /\s/.test(character));

/** What `strings.TrimSpace` keeps of a span. */
export function trimSpan(text: string, span: Span): Span {
  let { start, end } = span;
  while (start < end && isTrimmed(text.charAt(start))) {
    start++;
  }
  while (end > start && isTrimmed(text.charAt(end - 1))) {
    end--;
  }
  return { start, end };
}

/** Go's `strings.TrimSpace`. */
export function trim(text: string): string {
  const { start, end } = trimSpan(text, { start: 0, end: text.length });
  return text.slice(start, end);
}

/** The offset of the next LF, or the end of the text. A lone CR ends no line. */
export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** The shortest text of at least one character between `start` and `closer`. */
export function shortestUntil(text: string, start: number, closer: string): Span | undefined {
  const end = text.indexOf(closer, start + 1);
  return end < 0 ? undefined : { start, end };
}
