/** Where the characters of a YAML scalar's value stand in its source, in any of the five styles. */
import type { Scalar } from 'yaml';
import { lineAt, splitLines } from '../../../text/lines';
import { matchesOf, matchSpan, spanAt, textOf, trimmed, type Span } from '../../../text/span';
import type { Entry } from './read';

const VISIBLE = /[^ \t\r\n]/g;
const SINGLE_QUOTED = /''|[^ \t\r\n]/g;
const DOUBLE_QUOTED = /\\(?:x..|u....|U.{8}|[^])|[^ \t\r\n]/g;
const ESCAPED_SPACE = /^\\(?:[ \t\r\nnrt]|(?:x|u00|U0{6})(?:20|0[9ad]))$/i;

const isBlock = (style?: Scalar.Type): boolean => style === 'BLOCK_LITERAL' || style === 'BLOCK_FOLDED';

/** Folding and indentation change only white space, so all other characters pair up in order. */
function visibleUnits(source: string, { value, style }: Entry): Span[] {
  const written = textOf(source, value);
  const isQuoted = style === 'QUOTE_SINGLE' || style === 'QUOTE_DOUBLE';
  const skipped = isBlock(style) ? lineAt(splitLines(written), 0).next : Number(isQuoted);
  const patterns: Partial<Record<string, RegExp>> = { QUOTE_SINGLE: SINGLE_QUOTED, QUOTE_DOUBLE: DOUBLE_QUOTED };
  const pattern = patterns[style ?? ''] ?? VISIBLE;
  return matchesOf(pattern, written.slice(skipped, isQuoted ? -1 : undefined)).flatMap((match) => {
    const span = matchSpan(match, value.start + skipped);
    if (ESCAPED_SPACE.test(match[0])) return [];
    return /^\\U(?!0000)/.test(match[0]) ? [span, span] : span;
  });
}

/** Turns a span of the value into one of the file. Where the two cannot be paired, it gives the whole scalar. */
export function locator(source: string, entry: Entry, value: string): (span: Span) => Span {
  const units = visibleUnits(source, entry);
  const before = new Uint32Array(value.length + 1);
  const isVisible = (index: number): boolean => !' \t\r\n'.includes(value.charAt(index));
  for (let index = 0; index < value.length; index++)
    before[index + 1] = (before[index] ?? 0) + Number(isVisible(index));
  if (before[value.length] !== units.length || units.length === 0) return () => trimmed(source, entry.value);

  const endOfLast = (offset: number): number | undefined => units[(before[offset] ?? 0) - 1]?.end;
  const startOfNext = (offset: number): number | undefined => units[before[offset] ?? 0]?.start;
  const backward = (offset: number): number => endOfLast(offset) ?? startOfNext(offset) ?? 0;
  const forward = (offset: number): number => startOfNext(offset) ?? backward(offset);
  return ({ start, end }) => {
    const last = isVisible(end - 1) ? backward(end) : forward(end);
    return start === end ? spanAt(last) : { start: isVisible(start) ? forward(start) : backward(start), end: last };
  };
}

/** Text as it must be written inside a scalar of this style. */
export function escaped(text: string, style?: Scalar.Type): string {
  if (style === 'QUOTE_DOUBLE') return JSON.stringify(text).slice(1, -1);
  return style === 'QUOTE_SINGLE' ? text.replaceAll("'", "''") : text;
}

/** The comment on the line where a scalar ends, or on the first line of a block scalar, with the blanks before it. */
export function commentOf(source: string, { value, style }: Entry): Span | undefined {
  const pattern = isBlock(style) ? /[|>][-+\d]*([ \t]+#.*)/y : /([ \t]*#.*)/y;
  pattern.lastIndex = isBlock(style) ? value.start : value.end;
  const comment = pattern.exec(source)?.[1];
  return comment === undefined ? undefined : spanAt(pattern.lastIndex - comment.length, comment.length);
}
