/** A title is plain text, and a note is Markdown. */
import { singleLine } from '../../../common/markdown-text';
import { applyEdits, insert, replace } from '../text/edits';
import { mask, scanInline } from '../text/inline';
import { matchesOf, matchSpan } from '../text/span';

const URL = /\bhttps?:\/\/[^\s<>`]+/g;
const SYNTAX = new RegExp(
  [
    // GitHub finds a mention after it has rendered the text, so no backslash stops one. A code span does.
    /(?<![\p{L}\p{N}])(@\w[\w/@-]*)/u,
    /[\\`*<~$]|&(?=#?\w{1,32};)|\](?=[([])/u,
    // Within a word, as in `snake_case`, an underscore is plain.
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    // What would start a list, a rule, a quote, a heading, a check box or a link's definition.
    /^(?:>|\+(?= |$)|-(?= |[- ]*$)|#(?!\d)|\[(?=[ xX]\]|[^\]]*\]:))|(?<=^\d{1,9})[.)](?= |$)/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** Most titles have none of these, and skipping the full search saves a tenth of a run over 5,000. */
const MAY_HAVE_SYNTAX = /[@\\`*<~$&\]_]|^[>+#[\d-]/;

/** Markdown that shows a title as it was typed and mentions nobody. Code spans stay, since GitHub shows them in titles. */
export function titleAsMarkdown(title: string): string {
  const text = singleLine(title);
  if (!MAY_HAVE_SYNTAX.test(text)) return text;
  const outsideCode = mask(text, scanInline(text.replaceAll('<', ' ').replaceAll('\\', ' ')).codeSpans, 'a');
  const links = matchesOf(URL, outsideCode).map((match) => matchSpan(match));
  const edits = matchesOf(SYNTAX, mask(outsideCode, links, 'a')).map((match) =>
    match[1] === undefined ? insert(match.index, '\\') : replace(matchSpan(match), `\`${match[1]}\``),
  );
  return applyEdits(text, edits);
}
