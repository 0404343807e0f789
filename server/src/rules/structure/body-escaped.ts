import { withBody } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import { applyEdits, replace, type Edit } from '../../text/edits';
import { mask, scanInline } from '../../text/inline';
import type { Line } from '../../text/lines';
import { findCovering, matchesOf, matchSpan, textOf, type Span } from '../../text/span';
import { inBlock, offer, SOURCES, structureRule } from '../rule';

/** An empty line between sentences, or a line end before something that starts a line, straight after other text. */
const TYPED_BREAK =
  /(?<=[.!?])(?:(?:\\r)?\\n){2,9}(?=\w)|(?<=[^\s\\"'(])(?:(?:(?:\\r)?\\n){2,9}(?=[\p{Lu}\p{Lo}*[<])|(?:(?:\\r)?\\n){1,9}(?=[-*] |#{1,6} |\/[a-z]+ |\\?`\\?`))/u;
const ESCAPED_FENCE = /^ {0,3}(?:\\`){3}/;
const ESCAPES = /(?<!\\)(?:(?:\\r)?\\n|\\`)/g;

/** A line without its code spans and comments, in which an escape is meant. A block on one line only looks like a span. */
function outsideCode(text: string, line: Line): string {
  const content = textOf(text, line);
  const { codeSpans, comments } = scanInline(content);
  const spans = codeSpans.filter(({ start }) => !content.startsWith('```', start));
  return mask(mask(content, spans, 'x'), comments, 'x');
}

/** A break in a quotation, a table or a string is a sample of some program's output. */
const hasTypedBreaks = (content: string): boolean =>
  !/^\s*[>|]/.test(content) && TYPED_BREAK.test(content.replace(/"[^"]*"|(?<!\w)'[^'\s]*'/g, '""'));

function unescapes({ text, lines, prose, codeBlocks, comments }: Draft): Edit[] {
  if (!text.includes('\\')) return [];
  const isInside = (spans: readonly Span[], { start }: Line): boolean =>
    (findCovering(spans, start)?.start ?? start) < start;
  const own = lines
    .filter((line) => !isInside(codeBlocks, line) && !isInside(comments, line))
    .filter((line) => !findCovering(codeBlocks, line.end - 1) || line.end === text.trimEnd().length)
    // Code in HTML is masked, but is no block.
    .filter((line) => line.start === 0 || /[^`]/.test(textOf(prose, line)) || textOf(text, line).includes('`'))
    .map((line) => ({ line, content: outsideCode(text, line) }));
  const hasFences = own.filter(({ content }) => ESCAPED_FENCE.test(content)).length > 1;
  return own.flatMap(({ line, content }) => {
    const hasBreaks = hasTypedBreaks(content);
    return matchesOf(ESCAPES, content)
      .filter(([escape]) => hasBreaks || (hasFences && escape === '\\`'))
      .map((match) => replace(matchSpan(match, line.start), match[0] === '\\`' ? '`' : '\n'));
  });
}

const RIGHT = `/kind bug\n\n${inBlock('Fixed a leak.')}`;

export const bodyEscaped = structureRule({
  id: 'body-escaped',
  severity: 'warning',
  summary: 'Line ends are typed as `\\n`, or fences as escaped backticks.',
  why: "A script's or an agent's quoting went wrong, so GitHub shows the escapes as text. It is an error if that hides a note or a command. What only follows from it is not reported.",
  source: SOURCES.markdown,
  fix: 'Offered: write real line ends and backticks.',
  causesOthers: true,
  examples: [
    { wrong: RIGHT.replaceAll('\n', '\\n'), right: RIGHT },
    { wrong: RIGHT.replaceAll('`', '\\`'), right: RIGHT },
  ],
  *check(description) {
    const { draft, outcome, blockers } = description;
    const edits = unescapes(draft);
    const [first] = edits;
    if (!first) return;
    const meant = withBody(description, applyEdits(draft.text, edits));
    const isHiding =
      meant.blockers.length < blockers.length ||
      JSON.stringify([meant.outcome.notes, meant.outcome.labels]) !== JSON.stringify([outcome.notes, outcome.labels]);
    const what = edits.some(({ text }) => text === '\n') ? 'line ends are typed as `\\n`' : 'the backticks are escaped';
    yield {
      span: first,
      severity: isHiding ? 'error' : 'warning',
      message: `${isHiding ? 'A note or a command will not be read' : 'GitHub will show the escapes as text'}, because ${what}. Pass the description in a file, as with \`--body-file\`.`,
      fixes: [offer('Unescape the description', ...edits)],
    };
  },
});
