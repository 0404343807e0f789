/** Words and lists for messages, and the comparison of words. */
import { distance } from 'fastest-levenshtein';

const LONGEST_QUOTE = 72;

/** Someone's text as a short code span on one line, for use in a message. */
export function quote(text: string): string {
  // A huge text is cut first. The spare length allows for runs of blanks and for surrogate pairs.
  const start = text.slice(0, 4 * LONGEST_QUOTE);
  const line = start.replace(/\s+/g, ' ').replaceAll('`', "'");
  const characters = Array.from(line);
  if (characters.length <= LONGEST_QUOTE) {
    return `\`${line}\``;
  }

  const shortened = characters.slice(0, LONGEST_QUOTE).join('');
  return `\`${shortened}…\``;
}

/** The items as a list in words: "a, b and c". */
export function listOf(items: readonly string[], conjunction = 'and'): string {
  const last = items.at(-1) ?? '';
  if (items.length < 2) {
    return last;
  }
  const others = items.slice(0, -1).join(', ');
  return `${others} ${conjunction} ${last}`;
}

const MOST_QUOTED = 4;

/** Quoted items as a list, cut short when there are many. */
export function quotedList(items: readonly string[]): string {
  const shown = items.slice(0, MOST_QUOTED).map(quote);
  if (items.length > MOST_QUOTED) {
    shown.push(`${items.length - MOST_QUOTED} more`);
  }
  return listOf(shown);
}

/**
 * The text's words in lower case, so that case and punctuation do not matter when texts are
 * compared.
 */
export function plainWords(text: string): string {
  const lowerCase = text.toLowerCase();
  return lowerCase.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
}

/** The text on one line, with single blanks. */
export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function capitalise(text: string): string {
  const [first = ''] = text;
  return first.toUpperCase() + text.slice(first.length);
}

/** A number and its noun: "1 note" or "2 notes". */
export function countOf(count: number, noun: string): string {
  const ending = count === 1 ? '' : 's';
  return `${count} ${noun}${ending}`;
}

function sortedLetters(word: string): string {
  return word.split('').sort().join('');
}

/** Whether two words differ at most in the order of their letters. */
export function hasSameLetters(a: string, b: string): boolean {
  return sortedLetters(a) === sortedLetters(b);
}

/** The edit distance of two words, except that two swapped letters are one slip of the fingers. */
function slipCount(typed: string, meant: string): number {
  const edits = distance(typed, meant);
  return edits === 2 && hasSameLetters(typed, meant) ? 1 : edits;
}

/** A word of this many letters can be recognised despite two slips. */
const LONG_WORD = 7;

/** The candidate that `typed` is most likely a misspelling of, if any is close enough. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let allowedSlips = typed.length < LONG_WORD ? 1 : 2;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > allowedSlips) {
      continue;
    }
    const slips = slipCount(typed, candidate);
    if (slips <= allowedSlips) {
      best = candidate;
      // A later candidate must be closer still.
      allowedSlips = slips - 1;
    }
  }
  return best;
}
