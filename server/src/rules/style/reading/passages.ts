import { commandFacts } from '../../../profile/commands';
import { splitLines } from '../../../text/lines';
import { textOf } from '../../../text/span';
import { isFunctionWord } from '../english/word-classes';
import { verbOf } from '../english/verbs';
import { tokensIn, type Source, type Token } from './tokens';

/** A paragraph, a list item, or a line that stands by itself. */
export interface Passage {
  tokens: Token[];
  isItem: boolean;
  /** It continues a sentence that ended with a colon. */
  isAnnounced: boolean;
}

const LIST_MARKER = /^[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+/;
/** Headings, quotations, tables, shell prompts and data. */
const NOT_PROSE = /^\s*(?:#{1,6}\s|[>|{}]|\$ |~~~|[-=*_]{3,}\s*$)/;

const isCommand = (line: string): boolean => commandFacts(/^\/([\w-]+)(?:\s|$)/.exec(line)?.[1] ?? '') !== undefined;

/** A line break is taken for a hard wrap unless the next line plainly starts anew. */
function startsAnew(previous: Token | undefined, [first, second]: readonly Token[]): boolean {
  if (!previous || !first || /^[.!?:]$/.test(previous.lower)) return true;
  if (previous.lower === ',' || /^action$/i.test(previous.text) || isFunctionWord(previous.lower)) return false;
  if (/^(?:\[[A-Z]+\]$|\W*action required)/i.test(first.text) || second?.lower === ':') return true;
  const verb = verbOf(first.lower);
  return /^[A-Z][a-z]*$/.test(first.text) && (verb ? verb.odds !== 'unlikely' : isFunctionWord(first.lower));
}

/** The prose of a note. Samples of code or output are left out. */
export function passagesOf(source: Source): Passage[] {
  const passages: Passage[] = [];
  let open: Passage | undefined;
  let isAnnounced = false;
  for (const line of splitLines(source.shielded)) {
    // No other text holds as many lines as a run of empty ones, so those skip the tokenizer.
    if (line.start === line.end) {
      open = undefined;
      continue;
    }
    const text = textOf(source.shielded, line);
    const marker = LIST_MARKER.exec(text)?.[0] ?? '';
    const tokens = tokensIn(source, { start: line.start + marker.length, end: line.end });
    const isIndented = !open && passages.length > 0 && /^(?: {4}|\t)/.test(text);
    const isSample = !marker && !open?.isItem && (isIndented || (isAnnounced && !/^[A-Z]/.test(text)));
    if (tokens.length === 0 || isSample || NOT_PROSE.test(text) || isCommand(text)) {
      open = undefined;
      continue;
    }
    if (!open || marker || startsAnew(open.tokens.at(-1), tokens)) {
      isAnnounced &&= marker !== '';
      open = { tokens: [], isItem: marker !== '', isAnnounced };
      passages.push(open);
    }
    for (const token of tokens) open.tokens.push(token);
    // What follows "ACTION REQUIRED:" on a line of its own is the note, not a sample.
    isAnnounced ||= tokens.at(-1)?.lower === ':' && !(tokens.length === 2 && tokens[0]?.kind === 'fixed');
  }
  return passages;
}
