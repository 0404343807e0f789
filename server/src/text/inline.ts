/** Finds and hides the code spans and comments in a paragraph of Markdown. */
import { matchesOf, matchSpan, textOf, type Span } from './span';

export interface InlineMarkup {
  codeSpans: Span[];
  comments: Span[];
}

const COMMENT_START = '<!--';
const COMMENT_END = '-->';

/**
 * By the offset of each run of backticks, the end of the next run of the same length, which would
 * close it. Pairing them up front keeps the scan linear.
 */
function codeSpanEnds(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  const lastStartByLength = new Map<number, number>();
  for (const run of matchesOf(/`+/g, text)) {
    const { length } = run[0];
    const openingRun = lastStartByLength.get(length);
    if (openingRun !== undefined) {
      ends.set(openingRun, matchSpan(run).end);
    }
    lastStartByLength.set(length, run.index);
  }
  return ends;
}

/** The code spans and closed comments of one paragraph, which starts at `offset`. */
export function scanInline(text: string, offset = 0): InlineMarkup {
  const codeSpans: Span[] = [];
  const comments: Span[] = [];
  const ends = codeSpanEnds(text);
  // Knowing where the last comment ends saves a search from each one that is never closed.
  const lastCommentEnd = text.lastIndexOf(COMMENT_END);

  // An escape such as \` is matched only so that it opens nothing.
  const opener = /\\[\\`<]|`+|<!--/g;
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const start = match.index;
    // The two marks of a comment may share their dashes, as in `<!-->`.
    const dashes = start + '<!'.length;
    const isComment = match[0] === COMMENT_START && lastCommentEnd >= dashes;
    const end = isComment
      ? text.indexOf(COMMENT_END, dashes) + COMMENT_END.length
      : ends.get(start);
    if (end === undefined) {
      continue;
    }

    const span = { start: offset + start, end: offset + end };
    if (isComment) {
      comments.push(span);
    } else {
      codeSpans.push(span);
    }
    opener.lastIndex = end;
  }
  return { codeSpans, comments };
}

/** Overwrites sorted spans with `filler`, keeping every offset and line end. */
export function mask(text: string, spans: readonly Span[], filler: string): string {
  let result = '';
  let copiedUpTo = 0;
  for (const span of spans) {
    if (span.start < copiedUpTo) {
      continue;
    }
    const filled = textOf(text, span).replace(/[^\r\n]+/g, (line) => filler.repeat(line.length));
    result += text.slice(copiedUpTo, span.start) + filled;
    copiedUpTo = span.end;
  }
  return result + text.slice(copiedUpTo);
}

/**
 * The text with code as backticks and comments as blanks, so that a pattern matches only what reads
 * as prose.
 */
export function proseOf(text: string, markup: InlineMarkup): string {
  const withoutCode = mask(text, markup.codeSpans, '`');
  return mask(withoutCode, markup.comments, ' ');
}
