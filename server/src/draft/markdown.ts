import MarkdownIt from 'markdown-it';
import { shortQuotes } from '../../../common/short-quotes';
import type { Line } from '../text/lines';
import { matchSpan, textOf, type Span } from '../text/span';
import { proseOf, scanInline } from '../text/inline';

export interface CodeBlock extends Span {
  fenced: boolean;
  /** False for a fence that runs on to the end of the text. */
  closed: boolean;
  /** What follows the opening fence. */
  info: string;
}

export interface Comment extends Span {
  closed: boolean;
}

/** How GitHub's Markdown divides a text. Each list is in text order. */
export interface Markup {
  codeBlocks: CodeBlock[];
  comments: Comment[];
  /** The text with code as backticks and comments as blanks. Offsets are unchanged. */
  prose: string;
}

// Link definitions and underlined headings hide nothing, so they can stay paragraphs. Only the blocks are needed.
const parser = new MarkdownIt('commonmark').disable(['reference', 'lheading', 'inline']).use(shortQuotes);

const lineCount = (text: string): number => (text === '' ? 0 : text.replace(/\n$/, '').split('\n').length);

/** In raw HTML a comment runs to its `-->` however far that is, or else hides the rest. */
function scanHtml(text: string, block: Span, comments: Comment[], code: Span[]): void {
  const html = textOf(text, block);
  const opener = /<!--|<(pre|code)>/g;
  for (let match = opener.exec(html); match; match = opener.exec(html)) {
    const { start } = matchSpan(match, block.start);
    if (match[1]) {
      const close = html.indexOf(`</${match[1]}>`, match.index);
      opener.lastIndex = close < 0 ? html.length : close;
      code.push({ start, end: block.start + opener.lastIndex });
    } else {
      const close = text.indexOf('-->', start + 2);
      const end = close < 0 ? text.length : close + 3;
      comments.push({ start, end, closed: close >= 0 });
      opener.lastIndex = end - block.start;
    }
  }
}

export function readMarkup(text: string, lines: readonly Line[]): Markup {
  const codeBlocks: CodeBlock[] = [];
  const comments: Comment[] = [];
  const code: Span[] = [];
  for (const token of parser.parse(text, {})) {
    if (!token.map) continue;
    const { type, map, info, content } = token;
    const start = Math.max(lines[map[0]]?.start ?? 0, comments.at(-1)?.end ?? 0);
    const span = { start, end: lines[map[1] - 1]?.end ?? text.length };
    if (span.start >= span.end) continue;
    if (type === 'fence' || type === 'code_block') {
      const fenced = type === 'fence';
      // With both its fences, a block takes two lines more than its content.
      const closed = !fenced || map[1] < lines.length - 1 || map[1] - map[0] === lineCount(content) + 2;
      codeBlocks.push({ start, end: span.end, fenced, closed, info: info.trim() });
      code.push(span);
    } else if (type === 'html_block') {
      scanHtml(text, span, comments, code);
    } else if (type === 'inline') {
      const inline = scanInline(textOf(text, span), start);
      for (const codeSpan of inline.codeSpans) code.push(codeSpan);
      for (const comment of inline.comments) comments.push({ start: comment.start, end: comment.end, closed: true });
    }
  }
  return { codeBlocks, comments, prose: proseOf(text, { codeSpans: code, comments }) };
}
