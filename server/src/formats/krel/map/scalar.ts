/** Where the characters of a YAML scalar's value stand in its source, in any of the five styles. */
import type { Scalar } from 'yaml';
import { lineAt, splitLines } from '../../../text/lines';
import { matchesOf, matchSpan, spanAt, textOf, trimmed, type Span } from '../../../text/span';
import { isBlockScalar, type MapEntry } from './read';

/** Matches a character that is not white space. */
const VISIBLE = /[^ \t\r\n]/g;
/** Between single quotes, `''` is one character. */
const VISIBLE_IN_SINGLE_QUOTES = /''|[^ \t\r\n]/g;
/** Between double quotes, an escape such as `\"`, `\xe9` or `\u00e9` is one character. */
const VISIBLE_IN_DOUBLE_QUOTES = /\\(?:x..|u....|U.{8}|[^])|[^ \t\r\n]/g;
/** Matches an escape that stands for white space, such as `\n` or `\x20`. */
const ESCAPED_SPACE = /^\\(?:[ \t\r\nnrt]|(?:x|u00|U0{6})(?:20|0[9ad]))$/i;
/** Matches an escape such as `\U0001F600`, whose character takes two places in a string. */
const ESCAPED_SURROGATE_PAIR = /^\\U(?!0000)/;

/** Where a scalar's content stands, without its quotes or the line with its `|` or `>`. */
function contentOf(source: string, entry: MapEntry): Span {
  const { start, end } = entry.value;
  if (isBlockScalar(entry)) {
    const header = lineAt(splitLines(textOf(source, entry.value)), 0);
    return { start: start + header.next, end };
  }
  if (entry.style === 'QUOTE_SINGLE' || entry.style === 'QUOTE_DOUBLE') {
    return { start: start + 1, end: end - 1 };
  }
  return entry.value;
}

function visiblePattern(style: Scalar.Type | undefined): RegExp {
  if (style === 'QUOTE_SINGLE') {
    return VISIBLE_IN_SINGLE_QUOTES;
  }
  if (style === 'QUOTE_DOUBLE') {
    return VISIBLE_IN_DOUBLE_QUOTES;
  }
  return VISIBLE;
}

/** Where each character of a scalar's value that is not white space is written in the source. */
function visibleSpans(source: string, entry: MapEntry): Span[] {
  const content = contentOf(source, entry);
  const spans: Span[] = [];
  for (const match of matchesOf(visiblePattern(entry.style), textOf(source, content))) {
    if (ESCAPED_SPACE.test(match[0])) {
      continue;
    }
    const span = matchSpan(match, content.start);
    spans.push(span);
    if (ESCAPED_SURROGATE_PAIR.test(match[0])) {
      spans.push(span);
    }
  }
  return spans;
}

function isVisibleAt(text: string, offset: number): boolean {
  return !' \t\r\n'.includes(text.charAt(offset));
}

/** For each offset in a text, how many characters before it are not white space. */
function visibleCounts(text: string): number[] {
  const counts = [0];
  let count = 0;
  for (let offset = 0; offset < text.length; offset++) {
    if (isVisibleAt(text, offset)) {
      count++;
    }
    counts.push(count);
  }
  return counts;
}

/**
 * Makes a function that turns a span of a scalar's value into a span of the file. YAML's folding
 * and indentation change only white space, so all other characters pair up in order. If they do
 * not, the function gives the whole scalar.
 */
export function locator(source: string, entry: MapEntry, value: string): (span: Span) => Span {
  const spans = visibleSpans(source, entry);
  const counts = visibleCounts(value);
  if (spans.length === 0 || spans.length !== counts.at(-1)) {
    return () => trimmed(source, entry.value);
  }

  /** In the file, the end of the last visible character before an offset of the value. */
  function afterPrevious(offset: number): number {
    const count = counts[offset] ?? 0;
    return spans[count - 1]?.end ?? spans[count]?.start ?? 0;
  }

  /** In the file, the start of the first visible character from an offset of the value on. */
  function beforeNext(offset: number): number {
    const count = counts[offset] ?? 0;
    return spans[count]?.start ?? afterPrevious(offset);
  }

  // A span that starts or ends with white space takes in all the white space that the file has
  // there.
  return (span) => {
    const end = isVisibleAt(value, span.end - 1) ? afterPrevious(span.end) : beforeNext(span.end);
    if (span.start === span.end) {
      return spanAt(end);
    }
    const start = isVisibleAt(value, span.start)
      ? beforeNext(span.start)
      : afterPrevious(span.start);
    return { start, end };
  };
}

/** Text as it must be written inside a scalar of this style. */
export function escaped(text: string, style?: Scalar.Type): string {
  if (style === 'QUOTE_DOUBLE') {
    return JSON.stringify(text).slice(1, -1);
  }
  if (style === 'QUOTE_SINGLE') {
    return text.replaceAll("'", "''");
  }
  return text;
}

/** Matches `|- # a comment`. */
const BLOCK_HEADER_WITH_COMMENT = /[|>][-+\d]*(?<comment>[ \t]+#.*)/y;
const TRAILING_COMMENT = /(?<comment>[ \t]*#.*)/y;

function commentAt(source: string, offset: number, pattern: RegExp): Span | undefined {
  pattern.lastIndex = offset;
  const comment = pattern.exec(source)?.groups?.comment;
  if (comment === undefined) {
    return undefined;
  }
  return spanAt(pattern.lastIndex - comment.length, comment.length);
}

/**
 * The comment after a scalar, or on the first line of a block scalar, with the blanks before it.
 */
export function commentOf(source: string, entry: MapEntry): Span | undefined {
  if (isBlockScalar(entry)) {
    return commentAt(source, entry.value.start, BLOCK_HEADER_WITH_COMMENT);
  }
  return commentAt(source, entry.value.end, TRAILING_COMMENT);
}
