/**
 * The ways in which a map's text is not what its author meant, or not what sig-release's CI takes.
 */
import { trim } from '../../../outcome/go-text';
import type { Profile } from '../../../profile/profile';
import { replace, type Edit } from '../../../text/edits';
import { lineAt, splitLines } from '../../../text/lines';
import { matchesOf, matchSpan, spanAt, textOf, type Span } from '../../../text/span';
import type { MapEntry, MapFile, NoteMap } from './read';
import { commentOf, locator } from './scalar';

/** Whether a text lacks its final `.`, `!` or `?`, in a project whose notes end with one. */
export function lacksStop(text: string, profile: Profile): boolean {
  if (profile.style.period === false) {
    return false;
  }
  const lastCharacter = trim(text).slice(-1);
  return !/[.!?]/.test(lastCharacter);
}

/** Matches the start of an indented line of code, a fence, or a row of a table. */
const CODE_OR_TABLE = /^(?: {4}|\t| *(?:```|~~~|\|))/;
/** Matches the end of `"Done."` or `(see below.)`. */
const STOP_BEFORE_CLOSING_MARK = /[.!?]['"”’)*_]{1,3}$/;
/** Matches a letter, a digit or a closing mark, which a period can follow. */
const WORD_END = /[\p{Script=Latin}\d`)\]%"”]/u;

/** Whether a period can simply be added: not after a link, a code block, or a mark such as `:`. */
export function takesPeriod(text: string): boolean {
  const content = text.trimEnd();
  const lastLine = content.slice(content.lastIndexOf('\n') + 1);
  const lastWord = lastLine.slice(lastLine.lastIndexOf(' ') + 1);
  if (CODE_OR_TABLE.test(lastLine) || /^https?:/.test(lastWord)) {
    return false;
  }
  if (STOP_BEFORE_CLOSING_MARK.test(lastWord.slice(-4))) {
    return false;
  }
  return WORD_END.test(lastWord.slice(-1));
}

/** The end of a plain text that YAML takes for a comment, as in `text: Reverted #5.` */
export function cutOff(file: MapFile, map: NoteMap): Span | undefined {
  const entry = map.entries.get('text');
  if (entry?.style !== 'PLAIN') {
    return undefined;
  }
  const comment = commentOf(file.text, entry);
  if (!comment) {
    return undefined;
  }

  // A comment after a whole sentence is meant as one, unless it starts like `#5`.
  const text = map.changes.text ?? '';
  const followsSentence = text === '' || /[.!?]$/.test(text);
  const startsWithNumber = /^\s*#\d/.test(textOf(file.text, comment));
  if (followsSentence && !startsWithNumber) {
    return undefined;
  }
  return comment;
}

/** Matches the apostrophe in `don't` or `don''t`. */
const APOSTROPHE = /(?<=\w)''?(?=\w)/g;
/** Matches a character after which a quote opens, and does not close. */
const BEFORE_OPENING_QUOTE = /[\s([`=]/;

/** Whether one pair of quotes encloses a whole text. That is not so in `"a" replaces "b"`. */
export function isEnclosed(value: string): boolean {
  const text = value.trim();
  const quote = text.charAt(0);
  if (text.length < 3 || !`'"`.includes(quote) || !text.endsWith(quote)) {
    return false;
  }

  const inner = text.slice(1, -1).replace(APOSTROPHE, '');
  const nextQuote = inner.indexOf(quote);
  return nextQuote <= 0 || BEFORE_OPENING_QUOTE.test(inner.charAt(nextQuote - 1));
}

const LONGEST_INDENT = 80;
/** Matches `- `, `* ` or `1. `. */
export const BULLET = /(?:[-*+]|\d{1,2}[.)]) /;
const BLANK_BEFORE_BULLET = new RegExp(String.raw`(?<=\S) (?=${BULLET.source})`, 'g');

/** A list item that starts a line in the file, but not in the text that YAML reads. */
interface FoldedItem {
  /** The blank in the text that was a line end. */
  blank: Span;
  /** The first character of its bullet in the file. */
  bullet: Span;
  column: number;
}

function foldedItems(source: string, entry: MapEntry, text: string): FoldedItem[] {
  const blanks = matchesOf(BLANK_BEFORE_BULLET, text).map((match) => matchSpan(match));
  if (blanks.length === 0) {
    return [];
  }

  const locate = locator(source, entry, text);
  const lines = splitLines(source);
  const items: FoldedItem[] = [];
  for (const blank of blanks) {
    const bullet = locate(spanAt(blank.end, 1));
    const lineStart = lineAt(lines, bullet.start).start;
    const column = bullet.start - lineStart;
    const startsLine =
      column < LONGEST_INDENT && source.slice(lineStart, bullet.start).trim() === '';
    if (startsLine && bullet.start > entry.value.start) {
      items.push({ blank, bullet, column });
    }
  }
  return items;
}

/**
 * Finds a list whose line ends YAML has folded into blanks. It gives the place of the first bullet
 * in the file, and the edits of the text that bring the line ends back.
 */
export function foldedList(file: MapFile, map: NoteMap): { span: Span; edits: Edit[] } | undefined {
  const entry = map.entries.get('text');
  if (!entry || entry.style === 'BLOCK_LITERAL') {
    return undefined;
  }
  const text = map.changes.text ?? '';
  const items = foldedItems(file.text, entry, text);
  const [first] = items;
  if (!first) {
    return undefined;
  }

  // A wrapped sentence may start a line with a dash, so one item must follow a colon or another
  // item.
  const lineStart = text.lastIndexOf('\n', first.blank.start) + 1;
  const before = text.slice(lineStart, first.blank.start);
  const isList = items.length > 1 || before.endsWith(':') || before.search(BULLET) === 0;
  if (!isList) {
    return undefined;
  }

  const edits = items.map(({ blank, column }) => {
    const indent = ' '.repeat(Math.max(0, column - first.column));
    return replace(blank, `\n${indent}`);
  });
  return { span: first.bullet, edits };
}
