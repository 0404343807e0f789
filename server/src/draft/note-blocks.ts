/** Finds the fenced blocks that may hold notes, and where each of them ends. */
import type { NoteForm } from '../dialects/dialect';
import { FENCE } from '../profile/note-form';
import { roleByWording } from '../profile/roles';
import { lineAt, linesOf } from '../text/lines';
import { findCovering, spanAt, textOf, trimmed, type Span } from '../text/span';
import { plainWords } from '../text/words';
import { findClosingFence } from './closing-fence';
import { taggedOpenings, untaggedOpening, type NoteOpening } from './note-openings';
import type { NoteSource } from './note-source';
import { readHeading } from './sections';
import { findStrayHeader } from './stray-header';

/** A block that the author meant as a release note, from its opening fence to its closing one. */
export interface NoteBlock extends Span {
  opening: NoteOpening;
  /** The closing fence, unless the block has none of its own. */
  closing?: Span;
  /** The fences within the note. */
  innerFences: Span[];
  /** The note without the white space around it. */
  content: Span;
  text: string;
  /** Words that classify the note in some other project's way, as in `release-note:bug`. */
  strayHeader?: Span;
}

const MARKED_LINE = /^[ \t]*[#*_]/;

/** A template's heading or a `docs` block starts the next part, even if the note is still open. */
function startsNextPart(text: string, line: Span): boolean {
  if (text.startsWith('```docs', line.start)) {
    return true;
  }
  if (!MARKED_LINE.test(textOf(text, line))) {
    return false;
  }

  const heading = readHeading(text, line);
  return heading !== undefined && roleByWording(plainWords(heading.title)) !== undefined;
}

/** The stretch after an opening fence within which its note must end. */
function reachOf(source: NoteSource, opening: NoteOpening, nextOpening: number): Span {
  const start = opening.end;
  if (opening.place === 'mention') {
    return spanAt(start);
  }

  let end = nextOpening;
  const comment = findCovering(source.comments, opening.start);
  if (comment && opening.place === 'comment') {
    end = Math.min(end, comment.end - '-->'.length);
  }

  const nextPart = linesOf(source.lines, { start, end }).find(
    (line) => line.start > opening.start && startsNextPart(source.text, line),
  );
  if (nextPart) {
    end = Math.min(end, nextPart.start);
  }

  return { start, end: Math.max(start, end) };
}

const PARAGRAPH_END = new RegExp(
  [
    // A blank line, after a line end of any kind.
    String.raw`[\r\n][ \t]*\r?\n\r?\n`,
    String.raw`\n[ \t]*\r?\n`,
    // A fence, or a command such as `/kind bug`.
    `\\n(?:${FENCE}|/[a-z]+ )`,
  ].join('|'),
);

/** Without a closing fence, the note is taken to be the first paragraph. */
function firstParagraph(text: string, reach: Span): Span {
  const content = trimmed(text, reach);
  if (text.startsWith(FENCE, content.start)) {
    return spanAt(reach.start);
  }

  const length = textOf(text, content).search(PARAGRAPH_END);
  return length < 0 ? content : trimmed(text, spanAt(content.start, length));
}

function readBlock(source: NoteSource, opening: NoteOpening, nextOpening: number): NoteBlock {
  const { text, lines } = source;
  const reach = reachOf(source, opening, nextOpening);
  const { closing, innerFences } = findClosingFence(source, opening, reach);

  let content: Span;
  if (closing) {
    // The `>` before a quoted closing fence is no part of the note.
    const end = closing.startsLine ? lineAt(lines, closing.start).start : closing.start;
    content = trimmed(text, { start: opening.end, end });
  } else {
    content = firstParagraph(text, reach);
  }

  return {
    start: opening.start,
    end: (closing ?? content).end,
    opening,
    closing,
    innerFences,
    content,
    text: textOf(text, content),
    strayHeader: findStrayHeader(source, opening, content),
  };
}

/** The tagged fences, and an untagged one under the note's heading if no block has a tag. */
function findOpenings(source: NoteSource, form: NoteForm): NoteOpening[] {
  const tagged = taggedOpenings(source, form);
  if (tagged.some((opening) => opening.place !== 'mention')) {
    return tagged;
  }

  const untagged = untaggedOpening(source, form);
  if (!untagged || findCovering(tagged, untagged.start)) {
    return tagged;
  }
  return [...tagged, untagged].sort((a, b) => a.start - b.start);
}

/** Every block that a reader or a bot could take for the release note, in text order. */
export function findNoteBlocks(source: NoteSource, form: NoteForm): NoteBlock[] {
  const openings = findOpenings(source, form);
  return openings.map((opening, index) => {
    const nextOpening = openings[index + 1]?.start ?? source.text.length;
    return readBlock(source, opening, nextOpening);
  });
}
