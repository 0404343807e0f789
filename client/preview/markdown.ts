/**
 * Renders Markdown much as GitHub does, but so that nothing in it can run, load or pose as the
 * page.
 */
import MarkdownIt, { type StateCore, type Token } from 'markdown-it';
import { shortQuotes } from '../../common/short-quotes';

export interface LinkBase {
  host: string;
  repository?: string;
}

/** Tags that descriptions commonly use, and that can do nothing without attributes. */
const HARMLESS_TAGS = 'details|summary|br|b|i|em|strong|sub|sup|kbd|code|pre|p|del|ins';
/** Matches one whole tag of those, such as `<details open>`, `</b>` or `<br/>`. */
const HARMLESS_TAG = new RegExp(
  String.raw`^<(?<slash>/?)(?<name>${HARMLESS_TAGS})(?:\s[^<>]*)?/?>$`,
  'i',
);
/** Splits HTML into comments, tags, runs of text, and any `<` that starts none of them. */
const HTML_PIECE = /<!--[^]*?(?:-->|$)|<[^<>]*>|[^<]+|</g;

const REPOSITORY = String.raw`(?<repository>[\w-]{1,39}/[\w.-]{1,100})`;
/** Matches "#12", "owner/name#12" and "GH-12". */
const ISSUE = String.raw`(?:${REPOSITORY}?#|GH-)(?<number>[1-9]\d{0,8})\b`;
/** Matches "@user" and "@organisation/team". */
const USER_OR_TEAM = String.raw`@[a-z\d][\w-]{0,38}(?:/[\w-]{1,100})?`;
/** Rules out the middle of a word, a path, an e-mail address, and an entity such as "&#39;". */
const AT_WORD_START = String.raw`(?<![\w/&@-])`;
const MENTION = new RegExp(`${AT_WORD_START}(?:${ISSUE}|${USER_OR_TEAM})`, 'gi');

/** Matches the "[ ] " or "[x] " that starts a task. */
const TASK_BOX = /^\[[ xX]\] /;

const markdown = new MarkdownIt({ html: true, linkify: true }).use(shortQuotes);
markdown.linkify.set({ fuzzyLink: false });
markdown.validateLink = (url) => /^(?:https?:\/\/|mailto:)/i.test(url);

export const escapeHtml = (text: string): string => markdown.utils.escapeHtml(text);

/** Escapes a message, and turns its spans in backticks into code. */
export const messageHtml = (message: string): string =>
  escapeHtml(message).replace(/`([^`]+)`/g, '<code>$1</code>');

/** Escapes a text, and shows it in a muted colour. */
export const quiet = (text: string): string => `<span class="quiet">${escapeHtml(text)}</span>`;

function safePiece(piece: string): string {
  if (piece.startsWith('<!--')) {
    return '';
  }
  const { slash = '', name } = HARMLESS_TAG.exec(piece)?.groups ?? {};
  if (name !== undefined) {
    return `<${slash}${name.toLowerCase()}>`;
  }
  return escapeHtml(markdown.utils.unescapeAll(piece));
}

/** Comments vanish, harmless tags lose their attributes, and every other tag is shown as text. */
function safeHtml(html: string): string {
  return html.replace(HTML_PIECE, safePiece);
}

/** An issue becomes a link if its repository is known. Any other mention is shown in bold. */
function mentionHtml(match: RegExpMatchArray, base: LinkBase): string {
  const written = escapeHtml(match[0]);
  const { repository = base.repository, number } = match.groups ?? {};
  if (!number || !repository) {
    return `<strong>${written}</strong>`;
  }
  const href = escapeHtml(`https://${base.host}/${repository}/issues/${number}`);
  return `<a href="${href}">${written}</a>`;
}

function withMentions(text: string, base: LinkBase): string {
  let html = '';
  let offset = 0;
  for (const match of text.matchAll(MENTION)) {
    html += escapeHtml(text.slice(offset, match.index)) + mentionHtml(match, base);
    offset = match.index + match[0].length;
  }
  return html + escapeHtml(text.slice(offset));
}

/** Turns the "[ ]" or "[x]" at the start of a list item into a box. */
function drawTaskBoxes({ tokens }: StateCore): void {
  for (const [index, token] of tokens.entries()) {
    // An item's text follows two tokens, which open the item and its paragraph.
    const startsItem = tokens[index - 2]?.type === 'list_item_open';
    const first = token.children?.[0];
    if (startsItem && first?.type === 'text') {
      first.content = first.content.replace(TASK_BOX, (box) => (box === '[ ] ' ? '☐ ' : '☑ '));
    }
  }
}

/** Gives the text outside links the type `prose`, since only there do mentions become links. */
function markProse({ tokens }: StateCore): void {
  for (const token of tokens) {
    let linkDepth = 0;
    for (const child of token.children ?? []) {
      if (child.type.startsWith('link_')) {
        linkDepth += child.nesting;
      } else if (child.type === 'text' && linkDepth === 0) {
        child.type = 'prose';
      }
    }
  }
}

markdown.core.ruler.push('task_boxes', drawTaskBoxes);
markdown.core.ruler.push('prose', markProse);
const contentOf = (tokens: Token[], index: number): string => tokens[index]?.content ?? '';
const { rules } = markdown.renderer;
rules.html_block = (tokens, index) => safeHtml(contentOf(tokens, index));
rules.html_inline = rules.html_block;
rules.prose = (tokens, index, _options, env) =>
  withMentions(contentOf(tokens, index), env?.base as LinkBase);
// Loading an image would tell its host that the draft was opened.
rules.image = (tokens, index) =>
  `<span class="image">image: ${escapeHtml(contentOf(tokens, index) || 'untitled')}</span>`;

/**
 * `breaks` keeps single line ends, as GitHub does in a description but not in a file such as the
 * changelog.
 */
export function renderMarkdown(text: string, base: LinkBase, breaks: boolean): string {
  return markdown.set({ breaks }).render(text, { base });
}
