/** Finds words after a block's tag that classify the note as some other project would. */
import { lineAt } from '../text/lines';
import { spanAt, type Span } from '../text/span';
import type { NoteSource } from './note-source';

const LONGEST_HEADER = 40;

/** A word or two that fill the rest of the fence's line, such as ` bugfix user`. */
const BARE_WORDS = /^[^\w`]*(?:[\w-]+(?:[^\w`.-]+|$)){1,2}$/;

/** One punctuation mark, but not a backtick. */
const JOINER = '[^\\w\\s`]';
const USUAL_CATEGORIES = [
  'bug(?: ?fix)?',
  'feature',
  'enhancement',
  'deprecation',
  'breaking(?:[ -]change)?',
].join('|');
/** Attributes in braces, such as ` {.text}`. */
const ATTRIBUTES = String.raw` *\{[^{}]*\}`;
/** A well-known category may follow a blank, as in ` feature`. */
const KNOWN_WORD = `(?::? +|${JOINER})(?:${USUAL_CATEGORIES})`;
/** Any other word must be joined to the tag, as in `:new-resource` or `(docs)`. */
const JOINED_WORD = String.raw`${JOINER}(?!none\b)(?:[a-z][a-z-]*|Bug(?:fix)?|Feature)[)\]}]?`;
/** The line ends, or a note starts: ` Fixed a leak` or ` compute: fixed a leak`. */
const BEFORE_NOTE = String.raw`(?=\s*$|:? +(?:[^a-z ]|[\w-]+: ))`;
const LONE_WORD = new RegExp(`^(?:${ATTRIBUTES}|${KNOWN_WORD}|${JOINED_WORD})${BEFORE_NOTE}`);

/** A sentence may be wrapped after its first words: " Fixed a", and then "leak in the cache." */
function startsSentence(header: string, below: string): boolean {
  return /^:? +[A-Z][a-z]/.test(header) && /^[a-z]+[ .]/.test(below);
}

/** Bare words with the note on the lines below them classify that note. */
function isAboveNote(header: string, below: string): boolean {
  if (header.length > LONGEST_HEADER || below === '') {
    return false;
  }
  return BARE_WORDS.test(header) && !startsSentence(header, below);
}

/** The words that classify a note, such as `:bug` in `release-note:bug`, if there are any. */
export function findStrayHeader(
  source: NoteSource,
  opening: Span,
  content: Span,
): Span | undefined {
  const { text, lines } = source;
  const lineEnd = lineAt(lines, opening.end).end;
  const header = text.slice(opening.end, Math.min(lineEnd, opening.end + LONGEST_HEADER + 1));
  const below = text.slice(lineEnd, content.end).trimStart();
  if (isAboveNote(header, below)) {
    return spanAt(opening.end, header.length);
  }

  const loneWord = LONE_WORD.exec(header);
  return loneWord ? spanAt(opening.end, loneWord[0].length) : undefined;
}
