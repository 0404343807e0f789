/** The one reading of Markdown's structure, for descriptions, templates and changelogs alike. */
import MarkdownIt, { type Token } from 'markdown-it';
import { shortQuotes } from '../../../common/short-quotes';
import { proseOf, scanInline } from '../text/inline';
import type { Line } from '../text/lines';
import { matchSpan, textOf, type Span } from '../text/span';

export type BlockType =
  'heading' | 'paragraph' | 'list' | 'item' | 'quote' | 'rule' | 'code' | 'html';

/** A block runs from the start of its first line to the end of its last line that is not blank. */
export interface MarkdownBlock extends Span {
  type: BlockType;
  /** A heading's `##` or the sign of its underline; an item's bullet or the `.` of its number. */
  mark: string;
  /** A heading's level is 1 to 6, and that of any other block is 0. */
  level: number;
  /** The text of a heading or a paragraph, without its marks and its margin. */
  content: string;
  /** The items of a list, or the blocks in an item or a quote. */
  children: MarkdownBlock[];
}

export interface CodeBlock extends Span {
  fenced: boolean;
  /** This is false for a fence that runs on to the end of the text. */
  closed: boolean;
  /** What follows the opening fence. */
  info: string;
}

export interface Comment extends Span {
  closed: boolean;
}

/** How GitHub's Markdown divides a text. Each list is in text order. */
export interface Outline {
  /** The blocks at the top level. A table and a link definition are paragraphs. */
  blocks: MarkdownBlock[];
  codeBlocks: CodeBlock[];
  comments: Comment[];
  /** The text with code as backticks and comments as blanks. Offsets are unchanged. */
  prose: string;
}

// Only the blocks are needed. Link definitions hide nothing, so they can stay paragraphs.
const parser = new MarkdownIt('commonmark').disable(['reference', 'inline']).use(shortQuotes);

const BLOCK_TYPES: Partial<Record<string, BlockType>> = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  bullet_list_open: 'list',
  ordered_list_open: 'list',
  list_item_open: 'item',
  blockquote_open: 'quote',
  hr: 'rule',
  fence: 'code',
  code_block: 'code',
  html_block: 'html',
};

/** The parser counts the blank lines after a list item as part of it. */
function spanOfLines(text: string, lines: readonly Line[], [first, next]: [number, number]): Span {
  const start = lines[first]?.start ?? 0;
  for (let index = next - 1; index >= first; index--) {
    const line = lines[index];
    if (line && textOf(text, line).trim() !== '') {
      return { start, end: line.end };
    }
  }
  return { start, end: start };
}

function blocksOf(tokens: readonly Token[], text: string, lines: readonly Line[]): MarkdownBlock[] {
  const topLevel: MarkdownBlock[] = [];
  const open: MarkdownBlock[] = [];
  for (const token of tokens) {
    const parent = open.at(-1);
    const type = BLOCK_TYPES[token.type];
    if (token.nesting < 0) {
      open.pop();
    }
    if (token.type === 'inline' && parent) {
      parent.content = token.content;
    }
    if (!type || !token.map) {
      continue;
    }

    const { start, end } = spanOfLines(text, lines, token.map);
    const level = type === 'heading' ? Number(token.tag.slice(1)) : 0;
    const block: MarkdownBlock = {
      start,
      end,
      type,
      mark: token.markup,
      level,
      content: '',
      children: [],
    };
    (parent?.children ?? topLevel).push(block);
    if (token.nesting > 0) {
      open.push(block);
    }
  }
  return topLevel;
}

/** The parts of a text that are not read as prose. */
interface NonProse {
  codeBlocks: CodeBlock[];
  comments: Comment[];
  /** Code blocks and code spans. */
  code: Span[];
}

/**
 * Adds the comments and the code of an HTML block to `found`. In raw HTML a comment runs to its
 * `-->` however far that is, or else hides the rest of the text.
 */
function scanHtml(text: string, block: Span, found: NonProse): void {
  const html = textOf(text, block);
  const opener = /<!--|<(?<codeTag>pre|code)>/g;
  for (let match = opener.exec(html); match; match = opener.exec(html)) {
    const { start } = matchSpan(match, block.start);
    const codeTag = match.groups?.codeTag;
    if (codeTag) {
      const close = html.indexOf(`</${codeTag}>`, match.index);
      opener.lastIndex = close < 0 ? html.length : close;
      found.code.push({ start, end: block.start + opener.lastIndex });
    } else {
      // The two marks may share their dashes, as in `<!-->`.
      const close = text.indexOf('-->', start + '<!'.length);
      const end = close < 0 ? text.length : close + '-->'.length;
      found.comments.push({ start, end, closed: close >= 0 });
      opener.lastIndex = end - block.start;
    }
  }
}

/** Adds the comments and the code spans of a paragraph to `found`. */
function scanParagraph(text: string, paragraph: Span, found: NonProse): void {
  const inline = scanInline(textOf(text, paragraph), paragraph.start);
  for (const codeSpan of inline.codeSpans) {
    found.code.push(codeSpan);
  }
  for (const { start, end } of inline.comments) {
    found.comments.push({ start, end, closed: true });
  }
}

function countLines(text: string): number {
  if (text === '') {
    return 0;
  }
  return text.replace(/\n$/, '').split('\n').length;
}

/** With both its fences, a block takes two lines more than its content. */
function isFenceClosed(
  content: string,
  [first, next]: [number, number],
  lineCount: number,
): boolean {
  const endsBeforeText = next < lineCount - 1;
  return endsBeforeText || next - first === countLines(content) + 2;
}

function findNonProse(tokens: readonly Token[], text: string, lines: readonly Line[]): NonProse {
  const found: NonProse = { codeBlocks: [], comments: [], code: [] };
  for (const { type, map, info, content } of tokens) {
    if (!map) {
      continue;
    }
    // A comment that began in an earlier block may reach into this one.
    const start = Math.max(lines[map[0]]?.start ?? 0, found.comments.at(-1)?.end ?? 0);
    const end = lines[map[1] - 1]?.end ?? text.length;
    if (start >= end) {
      continue;
    }

    if (type === 'html_block') {
      scanHtml(text, { start, end }, found);
    } else if (type === 'inline') {
      scanParagraph(text, { start, end }, found);
    } else if (type === 'fence' || type === 'code_block') {
      const fenced = type === 'fence';
      const closed = !fenced || isFenceClosed(content, map, lines.length);
      found.codeBlocks.push({ start, end, fenced, closed, info: info.trim() });
      found.code.push({ start, end });
    }
  }
  return found;
}

export function readOutline(text: string, lines: readonly Line[]): Outline {
  const tokens = parser.parse(text, {});
  const { codeBlocks, comments, code } = findNonProse(tokens, text, lines);
  const prose = proseOf(text, { codeSpans: code, comments });
  return { blocks: blocksOf(tokens, text, lines), codeBlocks, comments, prose };
}
