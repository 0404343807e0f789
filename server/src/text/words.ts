import { distance } from 'fastest-levenshtein';

const LONGEST_QUOTE = 72;

/** Someone's text as a short code span on one line, for use in a message. */
export function quote(text: string): string {
  const flat = text
    .slice(0, 4 * LONGEST_QUOTE)
    .replace(/\s+/g, ' ')
    .replaceAll('`', "'");
  const characters = Array.from(flat);
  return `\`${characters.length > LONGEST_QUOTE ? `${characters.slice(0, LONGEST_QUOTE).join('')}…` : flat}\``;
}

/** "a, b and c". */
export const listOf = (items: readonly string[], conjunction = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1) ?? ''}`;

const MOST_QUOTED = 4;

/** Quoted items as a list, cut short when there are many. */
export function quotedList(items: readonly string[]): string {
  const shown = items.slice(0, MOST_QUOTED).map(quote);
  return listOf(items.length > MOST_QUOTED ? [...shown, `${items.length - MOST_QUOTED} more`] : shown);
}

/** Lower-case words only, so that case and punctuation do not matter. */
export const plainWords = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** The text on one line, with single blanks. */
export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function capitalise(text: string): string {
  const [first = ''] = text;
  return first.toUpperCase() + text.slice(first.length);
}

export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

const sortedLetters = (word: string): string => word.split('').sort().join('');

/** Edit distance, except that two swapped letters are one slip of the fingers. */
function slips(typed: string, meant: string): number {
  const edits = distance(typed, meant);
  return edits === 2 && sortedLetters(typed) === sortedLetters(meant) ? 1 : edits;
}

/** The candidate that `typed` is most likely a misspelling of, if any is close enough. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let allowed = typed.length < 7 ? 1 : 2;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > allowed) continue;
    const found = slips(typed, candidate);
    if (found <= allowed) [best, allowed] = [candidate, found - 1];
  }
  return best;
}
