/** The start of an issue's description as plain text, without what its template left behind. */
import MarkdownIt, { type Env, type Token } from 'markdown-it';
import { singleLine } from '../markdown-text';
import { shortQuotes } from '../short-quotes';

export interface Passage {
  /** The heading or question that the text comes under. */
  heading: string | undefined;
  text: string;
}

const LONGEST_EXCERPT = 320;
const LONGEST_HEADING = 80;
const MOST_PASSAGES = 3;
/** Far more of a block than could be shown. The cut keeps a huge one cheap. */
const LONGEST_BLOCK = 4000;

/** A bot command, or an issue form's unanswered field. */
const NOISE = /^\/[a-z][a-z-]*(?: |$)|^No response$/;

const CHECK_BOX = /^\[[ xX]\] ?/;
/** An HTML comment at the start of a block. One that is never closed hides all the rest. */
const LEADING_COMMENT = /^ *<!--[^]*?(?:-->|$)/;
const HALF_SURROGATE_AT_END = /[\ud800-\udbff]$/;

const markdown = new MarkdownIt({ html: true }).use(shortQuotes);

interface ProseLine {
  text: string;
  isHeading: boolean;
  /** Whether something other than text lies between it and the line before. */
  standsApart: boolean;
}

export function bodyExcerpt(body: string): Passage[] {
  const shown: Passage[] = [];
  let room = LONGEST_EXCERPT;
  for (const { heading, text } of passages(body)) {
    shown.push({
      heading: heading && shorten(heading, LONGEST_HEADING),
      text: shorten(text, room),
    });
    room -= text.length;
    if (room < LONGEST_HEADING) {
      break;
    }
  }
  return shown;
}

/** A passage is made only when text arrives, so a heading with nothing under it is dropped. */
function passages(body: string): Passage[] {
  const found: Passage[] = [];
  let heading: string | undefined;
  let current: Passage | undefined;
  for (const { text, isHeading, standsApart } of proseLines(body)) {
    if (isHeading) {
      heading = text.replace(/:$/, '');
      current = undefined;
      continue;
    }
    if (standsApart) {
      current = undefined;
    }
    if (text === '' || NOISE.test(text)) {
      continue;
    }

    if (current) {
      current.text += ` ${text}`;
    } else if (found.length < MOST_PASSAGES) {
      current = { heading, text };
      found.push(current);
      heading = undefined;
    } else {
      break;
    }
  }
  return found;
}

/** The lines of a description's text. Code blocks are left out, since logs are unreadable as running text. */
function* proseLines(body: string): Generator<ProseLine> {
  const env: Env = {};
  const blocks: Token[] = [];
  markdown.block.parse(body.replace(/\r\n?/g, '\n'), markdown, env, blocks);

  let previousEnd = 0;
  for (const [index, block] of blocks.entries()) {
    if (block.type !== 'inline' && block.type !== 'html_block') {
      continue;
    }
    const isInHeading = blocks[index - 1]?.type === 'heading_open';
    const isInItem = blocks[index - 2]?.type === 'list_item_open';
    // A table's cells have no lines of their own.
    const start = block.map?.[0] ?? previousEnd;

    for (const [lineIndex, tokens] of inlineLines(shownContent(block), env).entries()) {
      const isFirst = lineIndex === 0;
      const text = singleLine(tokens.map(plainText).join(''));
      yield {
        text: isInItem && isFirst ? asListItem(text) : text,
        isHeading: isInHeading || (!isInItem && isAllBold(tokens)),
        standsApart: isFirst && start > previousEnd,
      };
    }
    previousEnd = block.map?.[1] ?? previousEnd;
  }
}

function asListItem(text: string): string {
  const item = text.replace(CHECK_BOX, '');
  return item === '' ? '' : `• ${item}`;
}

/** A comment may be of any length, so it is taken off before the block is cut short. */
function shownContent({ type, content }: Token): string {
  const shown = type === 'html_block' ? content.replace(LEADING_COMMENT, '') : content;
  return shown.slice(0, LONGEST_BLOCK);
}

function inlineLines(content: string, env: Env): Token[][] {
  const lines: Token[][] = [[]];
  for (const token of markdown.parseInline(content, env)[0]?.children ?? []) {
    if (token.type === 'softbreak' || token.type === 'hardbreak') {
      lines.push([]);
    } else {
      lines.at(-1)?.push(token);
    }
  }
  return lines;
}

/** Older templates ask their questions as `**What happened**:`. */
function isAllBold(tokens: Token[]): boolean {
  const isFiller = (token: Token): boolean =>
    token.type === 'text' && (token.content === '' || token.content === ':');
  const types = tokens.filter((token) => !isFiller(token)).map((token) => token.type);
  return types[0] === 'strong_open' && types.indexOf('strong_close') === types.length - 1;
}

/** A token's text without its markup. This is for looks only, since the card escapes whatever is left. */
function plainText({ type, content }: Token): string {
  if (type === 'html_inline') {
    return ' ';
  }
  return type === 'text' || type === 'code_inline' ? content : '';
}

/** Cuts a text at a blank, unless that would lose more than half of it. */
function shorten(text: string, length: number): string {
  if (text.length <= length) {
    return text;
  }
  const lastBlank = text.lastIndexOf(' ', length);
  const cut = text.slice(0, lastBlank > length / 2 ? lastBlank : length);
  // A cut inside a word may have split a surrogate pair.
  return `${cut.replace(HALF_SURROGATE_AT_END, '')}…`;
}
