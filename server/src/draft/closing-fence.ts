/** Decides which of the fences after a note's opening one closes the note. */
import { mask, scanInline } from '../text/inline';
import { lineAt } from '../text/lines';
import { matchesOf, matchSpan, textOf, type Span } from '../text/span';
import { LANGUAGE_NAME, type NoteOpening } from './note-openings';
import type { NoteSource } from './note-source';

/** A run of backticks or tildes that may close a note, or open or close code inside it. */
interface LaterFence extends Span {
  startsLine: boolean;
  /** The rest of the fence's line, trimmed. */
  info: string;
}

/** The first two fences after the opening one, which may enclose code inside the note. */
interface FencePair {
  first: LaterFence;
  second: LaterFence;
}

/** No more of a line is read on either side of a fence, which keeps the time linear. */
const LONGEST_INFO = 40;
const MARGIN = /^[\s>]*$/;
const BLANK_LINE_AT_END = /\n\r?\n$/;
const BLANK_LINE_AT_START = /^\r?\n\r?\n/;
const TEXT_ON_NEXT_LINE = /^\r?\n\S/;
/** Two CRLF line ends make a blank line. */
const LONGEST_BLANK_LINE = 4;

/** An author who opens a block with the wrong characters is likely to close it with them too. */
function closingPattern(opening: NoteOpening): RegExp {
  if (opening.fence === '``') {
    return /`{2,}/g;
  }
  if (opening.fence.startsWith('`')) {
    return /`{3,}/g;
  }
  return /`{3,}|~{3,}|['´‘’]{3}/g;
}

function fencesIn(source: NoteSource, reach: Span, opening: NoteOpening): LaterFence[] {
  const { text, lines } = source;
  return matchesOf(closingPattern(opening), textOf(text, reach)).map((match) => {
    const { start, end } = matchSpan(match, reach.start);
    const line = lineAt(lines, start);
    const startsLine =
      start - line.start < LONGEST_INFO && MARGIN.test(text.slice(line.start, start));
    const info = text.slice(end, Math.min(line.end, reach.end, end + LONGEST_INFO)).trim();
    return { start, end, startsLine, info };
  });
}

/** A block that opens with `~~~` or four backticks ends at the same again, whatever it holds. */
function indexOfSameFence(
  text: string,
  opening: NoteOpening,
  fences: readonly LaterFence[],
): number {
  const isDistinct = opening.fence.length > 3 || opening.fence.startsWith('~');
  if (!isDistinct) {
    return -1;
  }
  return fences.findIndex(
    (fence) => text.startsWith(opening.fence, fence.start) && fence.info === '',
  );
}

/** A fence with a language, such as "```yaml", opens code and closes nothing. */
function namesLanguage(fence: LaterFence): boolean {
  return fence.startsLine && LANGUAGE_NAME.test(fence.info);
}

/** Fences may stand for single backticks, as in "Added the ```--quiet``` flag." */
function isInsideLine({ first, second }: FencePair): boolean {
  return !first.startsLine && !second.startsLine;
}

/** Code may be announced by a colon, as in "Run this:" above the first fence. */
function isAnnounced(text: string, opening: NoteOpening, { first }: FencePair): boolean {
  return text.slice(opening.end, first.start).trimEnd().endsWith(':');
}

/** When the last two of three fences are on adjacent lines, one ends the code and one the note. */
function endsTwice(text: string, fences: readonly LaterFence[]): boolean {
  const [, second, third] = fences;
  if (!second || !third || fences.length > 3) {
    return false;
  }
  return /^\r?\n$/.test(text.slice(second.end, third.start));
}

/** Two fences with blank lines around them, and none just inside them, enclose code. */
function isSetApart(text: string, { first, second }: FencePair): boolean {
  const before = text.slice(Math.max(0, first.start - LONGEST_BLANK_LINE), first.start);
  const between = text.slice(first.end, second.start);
  const after = text.slice(second.end, second.end + LONGEST_BLANK_LINE);

  const isTightInside = TEXT_ON_NEXT_LINE.test(between) && !BLANK_LINE_AT_END.test(between);
  return isTightInside && BLANK_LINE_AT_END.test(before) && BLANK_LINE_AT_START.test(after);
}

/** Inner fences come in pairs, so the note ends at the first bare fence after a whole pair. */
function indexAfterInnerCode(fences: readonly LaterFence[]): number {
  const closing = fences.findIndex((fence, index) => {
    const followsPair = index > 0 && index % 2 === 0;
    return followsPair && fence.startsLine && fence.info === '';
  });
  return closing < 0 ? fences.length - 1 : closing;
}

/** The index of the fence that closes the note, or -1 if none does. */
function closingIndex(text: string, opening: NoteOpening, fences: readonly LaterFence[]): number {
  const [first, second] = fences;
  if (!first) {
    return -1;
  }
  if (!second) {
    return 0;
  }

  const sameFence = indexOfSameFence(text, opening, fences);
  if (sameFence >= 0) {
    return sameFence;
  }

  // If all the fences pair up as code blocks, none is left to close the note.
  if (fences.length % 2 === 0) {
    return namesLanguage(first) ? -1 : 0;
  }

  const pair = { first, second };
  const hasInnerCode =
    namesLanguage(first) ||
    isInsideLine(pair) ||
    isAnnounced(text, opening, pair) ||
    endsTwice(text, fences) ||
    isSetApart(text, pair);
  return hasInnerCode ? indexAfterInnerCode(fences) : 0;
}

/** In "Added `--quiet````", the first of the four backticks ends the code span, not the block. */
function withoutCodeSpanEnd(text: string, opening: NoteOpening, fence: LaterFence): LaterFence {
  if (fence.startsLine || text[fence.start] !== '`') {
    return fence;
  }

  const note = text.slice(opening.end, fence.start);
  const outsideCode = mask(note, scanInline(note).codeSpans, ' ');
  const unpaired = /`+/.exec(outsideCode)?.[0].length ?? 0;
  const shortestFence = Math.min(opening.fence.length, 3);
  const holdsBoth = fence.end - fence.start >= unpaired + shortestFence;
  return holdsBoth ? { ...fence, start: fence.start + unpaired } : fence;
}

/** The fence that closes a note within `reach`, if there is one, and the fences before that. */
export function findClosingFence(
  source: NoteSource,
  opening: NoteOpening,
  reach: Span,
): { closing?: LaterFence; innerFences: Span[] } {
  const fences = fencesIn(source, reach, opening);
  const index = closingIndex(source.text, opening, fences);
  const closing = fences[index];
  if (!closing) {
    return { innerFences: [] };
  }

  return {
    closing: withoutCodeSpanEnd(source.text, opening, closing),
    innerFences: fences.slice(0, index),
  };
}
