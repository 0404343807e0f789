import { roleByWording } from '../profile/roles';
import { mask, scanInline } from '../text/inline';
import { lineAt, linesOf } from '../text/lines';
import { findCovering, matchesOf, matchSpan, spanAt, textOf, trimmed, type Span } from '../text/span';
import { plainWords } from '../text/words';
import { taggedOpenings, untaggedOpening, type NoteOpening, type NoteSource } from './note-openings';
import { readHeading } from './sections';

/** A block that the author meant as a release note, from its opening fence to its closing one. */
export interface NoteBlock extends Span {
  opening: NoteOpening;
  /** Absent if the block has no closing fence of its own. */
  closing?: Span;
  /** Fences within the note. */
  innerFences: Span[];
  /** The note without the white space around it. */
  content: Span;
  text: string;
  /** Words on the fence's line that classify the note in some other project's way, as in `release-note:bug`. */
  strayHeader?: Span;
}

interface Fence extends Span {
  startsLine: boolean;
  /** The rest of its line, trimmed. */
  info: string;
}

const LONGEST_INFO = 40;
const BLANK_LINE_AT_END = /\n\r?\n$/;

/** A note cannot reach past the next template heading, `docs` block or end of the comment that holds it. */
function reachOf(source: NoteSource, opening: NoteOpening, nextOpening: number): Span {
  const { text } = source;
  const comment = opening.place === 'comment' ? findCovering(source.comments, opening.start) : undefined;
  const reach = { start: opening.end, end: Math.min(nextOpening, comment ? comment.end - 3 : Infinity) };
  const stop = linesOf(source.lines, reach).find((line) => {
    if (line.start <= opening.start) return false;
    const heading = /^[ \t]*[#*_]/.test(textOf(text, line)) ? readHeading(text, line) : undefined;
    return heading ? roleByWording(plainWords(heading.title)) !== undefined : text.startsWith('```docs', line.start);
  });
  return { start: reach.start, end: Math.max(reach.start, Math.min(reach.end, stop?.start ?? Infinity)) };
}

function fencesIn({ text, lines }: NoteSource, reach: Span, opening: NoteOpening): Fence[] {
  const pattern =
    opening.fence === '``' ? /`{2,}/g : opening.fence.startsWith('`') ? /`{3,}/g : /`{3,}|~{3,}|['´‘’]{3}/g;
  return matchesOf(pattern, textOf(text, reach)).map((match) => {
    const span = matchSpan(match, reach.start);
    const line = lineAt(lines, span.start);
    const startsLine = span.start - line.start < LONGEST_INFO && /^[\s>]*$/.test(text.slice(line.start, span.start));
    const info = text.slice(span.end, Math.min(line.end, reach.end, span.end + LONGEST_INFO)).trim();
    return { startsLine, info, ...span };
  });
}

/** Which of the fences closes the note. Those before it are inner ones. -1 if none does. */
function closingIndex(text: string, opening: NoteOpening, fences: readonly Fence[]): number {
  const [first, second] = fences;
  if (!first) return -1;
  if (opening.fence.length > 3 || opening.fence.startsWith('~')) {
    const matching = fences.findIndex((fence) => text.startsWith(opening.fence, fence.start) && fence.info === '');
    if (matching >= 0) return matching;
  }
  const opensCode = first.startsLine && /^[a-z][\w+-]*$/.test(first.info) && second !== undefined;
  if (fences.length % 2 === 0) return opensCode ? -1 : 0;
  if (!second) return 0;
  const isInline = !first.startsLine && !second.startsLine;
  const isAnnounced = text.slice(opening.end, first.start).trimEnd().endsWith(':');
  const endsTwice = /^\r?\n$/.test(text.slice(second.end, fences[2]?.start)) && fences.length === 3;
  const between = text.slice(first.end, second.start);
  const isSetApart =
    BLANK_LINE_AT_END.test(text.slice(Math.max(0, first.start - 4), first.start)) &&
    /^\r?\n\S/.test(between) &&
    !BLANK_LINE_AT_END.test(between) &&
    /^\r?\n\r?\n/.test(text.slice(second.end, second.end + 4));
  if (!(opensCode || isInline || isAnnounced || endsTwice || isSetApart)) return 0;
  // Inner fences come in pairs, and a pair starts with a language or inside a line.
  const closing = fences.findIndex((fence, at) => at > 0 && at % 2 === 0 && fence.startsLine && fence.info === '');
  return closing < 0 ? fences.length - 1 : closing;
}

/** Without a closing fence, the note is taken to be the first paragraph. */
function firstParagraph(text: string, reach: Span): Span {
  const content = trimmed(text, reach);
  const gap = textOf(text, content).search(/[\r\n][ \t]*\r?\n\r?\n|\n[ \t]*\r?\n|\n(?:```|\/[a-z]+ )/);
  if (text.startsWith('```', content.start)) return spanAt(reach.start);
  return gap < 0 ? content : trimmed(text, spanAt(content.start, gap));
}

/** A word or two that fill the fence's line. */
const BARE_WORDS = /^[^\w`]*(?:[\w-]+(?:[^\w`.-]+|$)){1,2}$/;
const USUAL_CATEGORY = '(?:bug(?: ?fix)?|feature|enhancement|deprecation|breaking(?:[ -]change)?)';
/** Attributes, a usual category, or a word that is joined to the tag; and then the line's end or the start of a note. */
const LONE_WORD = new RegExp(
  String.raw`^(?: *\{[^{}]*\}|(?::? +|[^\w\s\x60])${USUAL_CATEGORY}|[^\w\s\x60](?!none\b)(?:[a-z][a-z-]*|Bug(?:fix)?|Feature)[)\]}]?)(?=\s*$|:? +(?:[^a-z ]|[\w-]+: ))`,
);

/** Bare words with the note below them classify it, unless they start a sentence that goes on there. */
function strayHeaderOf({ text, lines }: NoteSource, opening: NoteOpening, content: Span): Span | undefined {
  const { end } = lineAt(lines, opening.end);
  const header = text.slice(opening.end, Math.min(end, opening.end + LONGEST_INFO + 1));
  const below = text.slice(end, content.end).trimStart();
  const startsSentence = /^:? +[A-Z][a-z]/.test(header) && /^[a-z]+[ .]/.test(below);
  const isBare = header.length <= LONGEST_INFO && below !== '' && !startsSentence && BARE_WORDS.test(header);
  const length = isBare ? header.length : LONE_WORD.exec(header)?.[0].length;
  return length === undefined ? undefined : spanAt(opening.end, length);
}

/** Straight after a code span, the run of backticks starts with the span's own. */
function withoutSpanEnd(text: string, opening: NoteOpening, fence: Fence): Fence {
  const before = text.slice(opening.end, fence.start);
  const unpaired = /`+/.exec(mask(before, scanInline(before).codeSpans, ' '))?.[0].length ?? 0;
  const hasBoth = !fence.startsLine && fence.end - fence.start >= unpaired + Math.min(opening.fence.length, 3);
  return hasBoth && text[fence.start] === '`' ? { ...fence, start: fence.start + unpaired } : fence;
}

function readBlock(source: NoteSource, opening: NoteOpening, nextOpening: number): NoteBlock {
  const { text } = source;
  const reach = opening.place === 'mention' ? spanAt(opening.end) : reachOf(source, opening, nextOpening);
  const fences = fencesIn(source, reach, opening);
  const index = closingIndex(text, opening, fences);
  const closing = fences[index] && withoutSpanEnd(text, opening, fences[index]);
  const inside = closing && {
    start: opening.end,
    end: closing.startsLine ? lineAt(source.lines, closing.start).start : closing.start,
  };
  const content = inside ? trimmed(text, inside) : firstParagraph(text, reach);
  return {
    start: opening.start,
    end: (closing ?? content).end,
    opening,
    closing,
    innerFences: fences.slice(0, Math.max(index, 0)),
    content,
    text: textOf(text, content),
    strayHeader: strayHeaderOf(source, opening, content),
  };
}

/** Every block that a reader or a bot could take for the release note, in text order. */
export function findNoteBlocks(source: NoteSource): NoteBlock[] {
  const openings = taggedOpenings(source);
  const untagged = openings.every(({ place }) => place === 'mention') ? untaggedOpening(source) : undefined;
  if (untagged && !findCovering(openings, untagged.start)) openings.push(untagged);
  openings.sort((a, b) => a.start - b.start);
  return openings.map((opening, index) => readBlock(source, opening, openings[index + 1]?.start ?? source.text.length));
}
