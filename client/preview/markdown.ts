/** Renders Markdown much as GitHub does, but so that nothing in it can run, load or pose as the page. */
import MarkdownIt, { type StateCore, type Token } from 'markdown-it';
import { shortQuotes } from '../../common/short-quotes';

export interface LinkBase {
  host: string;
  repository?: string;
}

/** Tags that descriptions commonly use, and that can do nothing without attributes. */
const HARMLESS_TAG = /^<(\/?)(details|summary|br|b|i|em|strong|sub|sup|kbd|code|pre|p|del|ins)(?:\s[^<>]*)?\/?>$/i;
const MENTION =
  /(?<![\w/&@-])(?:(?:([\w-]{1,39}\/[\w.-]{1,100})?#|GH-)([1-9]\d{0,8})\b|@[a-z\d][\w-]{0,38}(?:\/[\w-]{1,100})?)/gi;

const markdown = new MarkdownIt({ html: true, linkify: true }).use(shortQuotes);
markdown.linkify.set({ fuzzyLink: false });
markdown.validateLink = (url) => /^(?:https?:\/\/|mailto:)/i.test(url);

export const escapeHtml = (text: string): string => markdown.utils.escapeHtml(text);

/** A message's code spans become code. */
export const messageHtml = (message: string): string => escapeHtml(message).replace(/`([^`]+)`/g, '<code>$1</code>');

export const quiet = (text: string): string => `<span class="quiet">${escapeHtml(text)}</span>`;

/** Comments vanish, harmless tags lose their attributes, and every other tag is shown as text. */
function safeHtml(html: string): string {
  return html.replace(/<!--[^]*?(?:-->|$)|<[^<>]*>|[^<]+|</g, (piece) => {
    if (piece.startsWith('<!--')) return '';
    const [, slash = '', name] = HARMLESS_TAG.exec(piece) ?? [];
    return name === undefined ? escapeHtml(markdown.utils.unescapeAll(piece)) : `<${slash}${name.toLowerCase()}>`;
  });
}

function withMentions(text: string, { host, repository: base }: LinkBase): string {
  let html = '';
  let done = 0;
  for (const match of text.matchAll(MENTION)) {
    const [written, repository = base, number] = match;
    const href = number && repository && escapeHtml(`https://${host}/${repository}/issues/${number}`);
    html += escapeHtml(text.slice(done, match.index));
    html += href ? `<a href="${href}">${escapeHtml(written)}</a>` : `<strong>${escapeHtml(written)}</strong>`;
    done = match.index + written.length;
  }
  return html + escapeHtml(text.slice(done));
}

/** Marks the text outside links, where references become links, and turns `[ ]` at an item's start into a box. */
function annotate({ tokens }: StateCore): void {
  for (const [index, { children }] of tokens.entries()) {
    const [first] = children ?? [];
    if (first?.type === 'text' && tokens[index - 2]?.type === 'list_item_open') {
      first.content = first.content.replace(/^\[([ xX])\] /, (_, tick) => (tick === ' ' ? '☐ ' : '☑ '));
    }
    let depth = 0;
    for (const child of children ?? []) {
      if (child.type.startsWith('link_')) depth += child.nesting;
      else if (child.type === 'text' && depth === 0) child.type = 'prose';
    }
  }
}

markdown.core.ruler.push('annotate', annotate);
const contentOf = (tokens: Token[], index: number): string => tokens[index]?.content ?? '';
const { rules } = markdown.renderer;
rules.html_block = rules.html_inline = (tokens, index) => safeHtml(contentOf(tokens, index));
rules.prose = (tokens, index, _options, env) => withMentions(contentOf(tokens, index), env?.base as LinkBase);
// Loading an image would tell its host that the draft was opened.
rules.image = (tokens, index) =>
  `<span class="image">image: ${escapeHtml(contentOf(tokens, index) || 'untitled')}</span>`;

/** `breaks` keeps single line ends, as GitHub does in a description but not in a file such as the changelog. */
export function renderMarkdown(text: string, base: LinkBase, breaks: boolean): string {
  return markdown.set({ breaks }).render(text, { base });
}
