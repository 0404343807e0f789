/** Turns a title, which is plain text, into the Markdown of a note. */
import { singleLine } from '../../../common/markdown-text';
import { applyEdits, insert, replace, type Edit } from '../text/edits';
import { mask, scanInline } from '../text/inline';
import { matchesOf, matchSpan } from '../text/span';

const URL = /\bhttps?:\/\/[^\s<>`]+/g;

/** What Markdown or GitHub would not show as it is typed. */
const SYNTAX_FORMS = [
  /(?<![\p{L}\p{N}])(?<mention>@\w[\w/@-]*)/u,
  // An escape, code, emphasis, HTML, a strikethrough or mathematics
  /[\\`*<~$]/u,
  // An entity: &amp;
  /&(?=#?\w{1,32};)/u,
  // The end of a link's text
  /\](?=[([])/u,
  // Within a word, as in `snake_case`, an underscore is plain.
  /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
  // The start of a block quote or a heading. "#12" is a reference.
  /^(?:>|#(?!\d))/u,
  // The start of a list or a horizontal rule
  /^(?:\+(?= |$)|-(?= |[- ]*$))/u,
  // The start of a check box or a link's definition
  /^\[(?=[ xX]\]|[^\]]*\]:)/u,
  // The mark after the number of a numbered list
  /(?<=^\d{1,9})[.)](?= |$)/u,
];
const SYNTAX = new RegExp(SYNTAX_FORMS.map((form) => form.source).join('|'), 'gu');

/**
 * Most titles have none of these characters, and skipping the full search saves a tenth of a run
 * over 5,000 titles.
 */
const MAY_HAVE_SYNTAX = /[@\\`*<~$&\]_]|^[>+#[\d-]/;

/** The title with letters in place of its code spans and URLs, which need no escapes. */
function maskCodeAndUrls(title: string): string {
  // In a title, neither a comment nor a backslash keeps a backtick from opening a code span.
  const { codeSpans } = scanInline(title.replace(/[<\\]/g, ' '));
  const withoutCode = mask(title, codeSpans, 'a');
  const urls = matchesOf(URL, withoutCode).map((match) => matchSpan(match));
  return mask(withoutCode, urls, 'a');
}

function escapeSyntax(match: RegExpExecArray): Edit {
  const mention = match.groups?.mention;
  if (mention === undefined) {
    return insert(match.index, '\\');
  }
  // GitHub finds a mention after it has rendered the text, so no backslash stops one. A code span
  // does.
  return replace(matchSpan(match), `\`${mention}\``);
}

/**
 * Markdown that shows a title as it was typed and mentions nobody. Code spans stay, since GitHub
 * shows them in titles.
 */
export function titleAsMarkdown(title: string): string {
  const text = singleLine(title);
  if (!MAY_HAVE_SYNTAX.test(text)) {
    return text;
  }
  const syntax = matchesOf(SYNTAX, maskCodeAndUrls(text));
  return applyEdits(text, syntax.map(escapeSyntax));
}
