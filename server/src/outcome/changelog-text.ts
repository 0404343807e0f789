/** How Kubernetes' changelog generator finds a note in a description, and tidies its text. */
import { matchesOf, matchSpan, type Span } from '../text/span';
import { endOfLine, FENCE, isSpace, shortestUntil, skipSpace, SPACE, trim } from './go-text';

/** The generator skips a pull request whose description has these words anywhere. */
export const OPT_OUT = '/release-note-none';

const NOTE_FENCE = /```release-notes?/gi;
const NONE_WORD = /(?:'")?(?:none|n\/a|na)(?:'")?/iy;
const DEVELOPER_NOTE_START = /```dev-release-notes?\r\n(?<character>.)/su;
const BRACKETED_ACTION_MARKER = new RegExp(`\\[action required\\]${SPACE}`, 'gi');
const ACTION_MARKER = new RegExp(`action required:${SPACE}`, 'gi');

/** The offset after a word for "none" and the space that follows it, if one starts at `offset`. */
function skipNoneWord(body: string, offset: number): number {
  NONE_WORD.lastIndex = offset;
  return NONE_WORD.test(body) ? skipSpace(body, NONE_WORD.lastIndex) : offset;
}

/** Finds a block that is empty or says "none". With one, the generator skips the pull request. */
export function findVoidBlock(body: string): Span | undefined {
  for (const opening of matchesOf(NOTE_FENCE, body)) {
    const contentStart = skipSpace(body, matchSpan(opening).end);
    const fence = skipNoneWord(body, contentStart);
    if (body.startsWith(FENCE, fence)) {
      return { start: opening.index, end: fence + FENCE.length };
    }
  }
  return undefined;
}

function findBetween(body: string, opening: RegExp, closing: string): Span | undefined {
  const match = opening.exec(body);
  if (!match) {
    return undefined;
  }
  return shortestUntil(body, matchSpan(match).end, closing);
}

/** The generator's pattern for a `dev-release-note` block has no end, so it takes one character. */
function findDeveloperNote(body: string): Span | undefined {
  const match = DEVELOPER_NOTE_START.exec(body);
  if (!match) {
    return undefined;
  }
  const { character = '' } = match.groups ?? {};
  const { end } = matchSpan(match);
  return { start: end - character.length, end };
}

/** Where the generator finds the note: by the first of its four patterns that matches anywhere. */
export function findChangelogSource(body: string): Span | undefined {
  return (
    findBetween(body, /```release-notes?\r\n/, '\r\n```') ??
    findDeveloperNote(body) ??
    findBetween(body, /```\r\n/, '\r\n```') ??
    findBetween(body, /```release-notes?\n/, '\n```')
  );
}

/** Turns each `* ` bullet into `- `. The space after the star may be a line end, which is lost. */
function dashBullets(text: string): string {
  let result = '';
  let copiedUpTo = 0;
  let lineStart = 0;
  while (lineStart < text.length) {
    const first = skipSpace(text, lineStart);
    const isBullet = text[first] === '*' && isSpace(text.charAt(first + 1));
    if (isBullet) {
      result += `${text.slice(copiedUpTo, first)}- `;
      copiedUpTo = first + 2;
    }
    lineStart = endOfLine(text, first) + 1;
  }
  return result + text.slice(copiedUpTo);
}

/** A note that starts as a list item loses that bullet, and the item loses its indentation. */
function flattenFirstItem(text: string): string {
  if (!text.startsWith('- ')) {
    return text;
  }
  const nextItem = text.indexOf('\n- ');
  const end = nextItem < 0 ? text.length : nextItem;
  return text.slice(2, end).replaceAll('\n  ', '\n') + text.slice(end);
}

/** A note's text as the generator publishes it. */
export function tidyChangelogText(source: string): string {
  const unmarked = source
    .replaceAll('\r', '')
    .replace(BRACKETED_ACTION_MARKER, '')
    .replace(ACTION_MARKER, '');
  return trim(flattenFirstItem(dashBullets(unmarked)));
}
