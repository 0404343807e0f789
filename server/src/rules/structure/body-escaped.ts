import { withBody, type Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import { applyEdits, replace, type Edit } from '../../text/edits';
import { mask, scanInline } from '../../text/inline';
import type { Line } from '../../text/lines';
import { findCovering, matchesOf, matchSpan, textOf, type Span } from '../../text/span';
import { inBlock, offer, SOURCES, structureRule } from '../rule';

/** The characters `\n` or `\r\n`, typed out. */
const TYPED_NEWLINE = String.raw`(?:(?:\\r)?\\n)`;
/** An empty line between sentences: `It leaked.\n\nnow it does not`. */
const AFTER_SENTENCE = String.raw`(?<=[.!?])${TYPED_NEWLINE}{2,9}(?=\w)`;
/** An empty line before a capital, a letter without case, or markup: `\n\nThe pool`. */
const BEFORE_PARAGRAPH = String.raw`${TYPED_NEWLINE}{2,9}(?=[\p{Lu}\p{Lo}*[<])`;
/** A line end before a bullet, a heading, a command or a fence: `\n- one`. */
const BEFORE_BLOCK = String.raw`${TYPED_NEWLINE}{1,9}(?=[-*] |#{1,6} |\/[a-z]+ |\\?\x60\\?\x60)`;
/** After a space, a quote or a parenthesis, `\n` is what a sentence speaks of. */
const AFTER_TEXT = String.raw`(?<=[^\s\\"'(])`;
/** A typed line end in a place where a real one was surely meant. */
const TYPED_BREAK = new RegExp(
  `${AFTER_SENTENCE}|${AFTER_TEXT}(?:${BEFORE_PARAGRAPH}|${BEFORE_BLOCK})`,
  'u',
);

const ESCAPED_BACKTICK = '\\`';
const ESCAPED_FENCE = /^ {0,3}(?:\\`){3}/;
/** A typed line end or an escaped backtick, unless its backslash is escaped itself. */
const ESCAPES = /(?<!\\)(?:(?:\\r)?\\n|\\`)/g;
const QUOTE_OR_TABLE = /^\s*[>|]/;
/** `"any text"` or `'word'`. */
const STRING_LITERAL = /"[^"]*"|(?<!\w)'[^'\s]*'/g;

/** A line with `x` in place of its code spans and comments, where an escape is meant. */
function withoutCode(text: string, line: Line): string {
  const content = textOf(text, line);
  const { codeSpans, comments } = scanInline(content);
  // A fenced block whose line ends are typed is on one line, where it only looks like a span.
  const realSpans = codeSpans.filter(({ start }) => !content.startsWith('```', start));
  return mask(mask(content, realSpans, 'x'), comments, 'x');
}

/** A `\n` in a quotation, a table or a string is a sample of some program's output. */
function hasTypedBreaks(content: string): boolean {
  if (QUOTE_OR_TABLE.test(content)) {
    return false;
  }
  return TYPED_BREAK.test(content.replace(STRING_LITERAL, '""'));
}

/** Whether one of the spans starts above a line and reaches into it. */
function continuesInto(spans: readonly Span[], line: Line): boolean {
  const span = findCovering(spans, line.start);
  return span !== undefined && span.start < line.start;
}

/** Whether a line is outside code blocks and comments, so that an escape in it may be a mistake. */
function isProseLine({ text, prose, codeBlocks, comments }: Draft, line: Line): boolean {
  if (continuesInto(codeBlocks, line) || continuesInto(comments, line)) {
    return false;
  }

  // A fence on the last line opens no real block: the rest of it is on that line, behind `\n`.
  const opensBlock = findCovering(codeBlocks, line.end - 1) !== undefined;
  if (opensBlock && line.end !== text.trimEnd().length) {
    return false;
  }

  // Code in HTML is not listed among the blocks, but `prose` has backticks in its place.
  const isHtmlCode =
    line.start > 0 && /^`*$/.test(textOf(prose, line)) && !textOf(text, line).includes('`');
  return !isHtmlCode;
}

/** The edits that write real line ends and backticks in place of the mistaken escapes. */
function unescapingEdits(draft: Draft): Edit[] {
  if (!draft.text.includes('\\')) {
    return [];
  }
  const lines = draft.lines
    .filter((line) => isProseLine(draft, line))
    .map((line) => ({ start: line.start, content: withoutCode(draft.text, line) }));
  const hasEscapedFences = lines.filter(({ content }) => ESCAPED_FENCE.test(content)).length > 1;

  const edits: Edit[] = [];
  for (const { start, content } of lines) {
    const hasBreaks = hasTypedBreaks(content);
    for (const match of matchesOf(ESCAPES, content)) {
      const isBacktick = match[0] === ESCAPED_BACKTICK;
      if (hasBreaks || (hasEscapedFences && isBacktick)) {
        edits.push(replace(matchSpan(match, start), isBacktick ? '`' : '\n'));
      }
    }
  }
  return edits;
}

/** Whether the bots would read the description differently once it is unescaped. */
function hidesNoteOrCommand(description: Description, edits: readonly Edit[]): boolean {
  const unescaped = withBody(description, applyEdits(description.draft.text, edits));
  if (unescaped.blockers.length < description.blockers.length) {
    return true;
  }
  const notesAndLabels = ({ outcome }: Description): string =>
    JSON.stringify([outcome.notes, outcome.labels]);
  return notesAndLabels(unescaped) !== notesAndLabels(description);
}

const RIGHT = `/kind bug\n\n${inBlock('Fixed a leak.')}`;

export const bodyEscaped = structureRule({
  id: 'body-escaped',
  severity: 'warning',
  summary: 'Line ends are typed as `\\n`, or fences as escaped backticks.',
  why: "A script's or an agent's quoting went wrong, so GitHub shows the escapes as text. It is an error if that hides a note or a command. Other problems that the escapes cause are not reported.",
  source: SOURCES.markdown,
  fix: 'Offered: write real line ends and backticks.',
  causesOthers: true,
  examples: [
    { wrong: RIGHT.replaceAll('\n', '\\n'), right: RIGHT },
    { wrong: RIGHT.replaceAll('`', '\\`'), right: RIGHT },
  ],
  *check(description) {
    const edits = unescapingEdits(description.draft);
    const [first] = edits;
    if (!first) {
      return;
    }

    const isHiding = hidesNoteOrCommand(description, edits);
    const effect = isHiding
      ? 'A note or a command will not be read'
      : 'GitHub will show the escapes as text';
    const hasLineEnds = edits.some(({ text }) => text === '\n');
    const cause = hasLineEnds ? 'line ends are typed as `\\n`' : 'the backticks are escaped';
    yield {
      span: first,
      severity: isHiding ? 'error' : 'warning',
      message: `${effect}, because ${cause}. Pass the description in a file, as with \`--body-file\`.`,
      fixes: [offer('Unescape the description', ...edits)],
    };
  },
});
