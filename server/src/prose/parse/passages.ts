/** Divides the prose of a note into paragraphs and list items. */
import { splitLines } from '../../text/lines';
import { textOf } from '../../text/span';
import { verbOf } from '../english/verbs';
import { isFunctionWord } from '../english/word-classes';
import { dataLines } from './data-lines';
import type { MaskedNote } from './masking';
import { tokensIn, wordAt, type Token } from './tokens';

/** A paragraph, a list item, or a line that stands by itself. */
export interface NotePassage {
  tokens: Token[];
  /** The passage is an item of a list. */
  isItem: boolean;
  /** The passage is an item of a numbered list. */
  isStep: boolean;
  /** The passage is an item of a list that a line such as "These are gone:" introduces. */
  isIntroduced: boolean;
}

/** `- `, `* ` or `1. `. */
const LIST_MARKER = /^[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+/;
const CODE_INDENT = /^(?: {4}|\t)/;
/** `[FEATURE]` or "Action required". */
const OPENING_TAG = /^(?:\[[A-Z]+\]$|\W*action required)/i;

const STARTS_OF_NON_PROSE = [
  // A heading
  String.raw`#{1,6}\s`,
  // A block quote, a table's row or JSON
  '[>|{}]',
  // A shell's prompt
  String.raw`\$ `,
  // A fence
  '~~~',
  // A horizontal rule
  String.raw`[-=*_]{3,}\s*$`,
  // A line that the caller reserves, such as a bot's command
  String.raw`\uE003+\s*$`,
];
const NOT_PROSE = new RegExp(String.raw`^\s*(?:${STARTS_OF_NON_PROSE.join('|')})`);

/**
 * Whether a line starts a new passage. Unless it plainly does, the line break is taken for a hard
 * wrap.
 */
function startsPassage(above: NotePassage, line: readonly Token[]): boolean {
  const previous = above.tokens.at(-1);
  const [first] = line;
  if (!previous || !first || /^[.!?:]$/.test(previous.lower)) {
    return true;
  }

  const endsMidSentence =
    previous.lower === ',' || /^action$/i.test(previous.text) || isFunctionWord(previous.lower);
  if (endsMidSentence) {
    return false;
  }
  const hasPrefix = OPENING_TAG.test(first.text) || wordAt(line, 1) === ':';
  if (hasPrefix) {
    return true;
  }

  // "Added" and "The" start a sentence, but "Gadget" may be a name in the middle of one.
  if (!/^[A-Z][a-z]*$/.test(first.text)) {
    return false;
  }
  const verb = verbOf(first.lower);
  return verb ? verb.odds !== 'unlikely' : isFunctionWord(first.lower);
}

/**
 * Whether a line ends in a colon that introduces a list or a sample. What follows "ACTION
 * REQUIRED:" is the note itself.
 */
function introducesMore(line: readonly Token[]): boolean {
  const isLoneMarker = line.length === 2 && line[0]?.kind === 'fixed';
  return line.at(-1)?.lower === ':' && !isLoneMarker;
}

/** The prose of a note. Samples of code or output are left out. */
export function passagesOf(note: MaskedNote): NotePassage[] {
  const lines = splitLines(note.masked);
  const data = dataLines(note.masked, lines);
  const passages: NotePassage[] = [];
  let current: NotePassage | undefined;
  let isIntroduced = false;

  for (const line of lines) {
    const text = textOf(note.masked, line);
    const marker = LIST_MARKER.exec(text)?.[0] ?? '';
    const isItem = marker !== '';
    const tokens = tokensIn(note, { start: line.start + marker.length, end: line.end });

    const isIndentedCode = !current && passages.length > 0 && CODE_INDENT.test(text);
    const isIntroducedCode = isIntroduced && !/^[A-Z]/.test(text);
    const isSample = !isItem && !current?.isItem && (isIndentedCode || isIntroducedCode);
    if (tokens.length === 0 || data.has(line) || isSample || NOT_PROSE.test(text)) {
      current = undefined;
      continue;
    }

    if (!current || isItem || startsPassage(current, tokens)) {
      isIntroduced &&= isItem;
      current = { tokens: [], isItem, isStep: /\d/.test(marker), isIntroduced };
      passages.push(current);
    }
    for (const token of tokens) {
      current.tokens.push(token);
    }
    isIntroduced ||= introducesMore(tokens);
  }
  return passages;
}
