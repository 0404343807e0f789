import { matchesOf, matchSpan, textOf, type Span } from './span';

export interface InlineMarkup {
  codeSpans: Span[];
  comments: Span[];
}

/** For each backtick run, the next run of the same length. Pairing them up front keeps the scan linear. */
function closingRuns(text: string): Map<number, number> {
  const closers = new Map<number, number>();
  const latest = new Map<number, number>();
  for (const run of matchesOf(/`+/g, text)) {
    const opener = latest.get(run[0].length);
    if (opener !== undefined) closers.set(opener, matchSpan(run).end);
    latest.set(run[0].length, run.index);
  }
  return closers;
}

/** The code spans and closed comments of one paragraph, which starts at `offset`. */
export function scanInline(text: string, offset = 0): InlineMarkup {
  const codeSpans: Span[] = [];
  const comments: Span[] = [];
  const opener = /\\[\\`<]|`+|<!--/g;
  const lastCommentEnd = text.lastIndexOf('-->');
  const closers = closingRuns(text);
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const start = match.index;
    const isComment = match[0] === '<!--' && lastCommentEnd >= start + 2;
    const end = isComment ? text.indexOf('-->', start + 2) + 3 : closers.get(start);
    if (end === undefined) continue;
    (isComment ? comments : codeSpans).push({ start: offset + start, end: offset + end });
    opener.lastIndex = end;
  }
  return { codeSpans, comments };
}

/** Overwrites sorted spans with `filler`, keeping every offset and line end. */
export function mask(text: string, spans: readonly Span[], filler: string): string {
  let result = '';
  let done = 0;
  for (const span of spans) {
    if (span.start < done) continue;
    result +=
      text.slice(done, span.start) + textOf(text, span).replace(/[^\r\n]+/g, (line) => filler.repeat(line.length));
    done = span.end;
  }
  return result + text.slice(done);
}

/** The text with code as backticks and comments as blanks, so that a pattern matches only what reads as prose. */
export const proseOf = (text: string, { codeSpans, comments }: InlineMarkup): string =>
  mask(mask(text, codeSpans, '`'), comments, ' ');
