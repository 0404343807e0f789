import { distance } from 'fastest-levenshtein';
import { replace } from '../../text/edits';
import { groupBy } from '../../text/group';
import { oncePer } from '../../text/lazy';
import { spanAt } from '../../text/span';
import { nearest, quote } from '../../text/words';
import { verbOf } from '../english/verbs';
import { offer, type Problem } from '../problem';
import type { Lexicon } from '../parse/lexicon';
import type { ParsedNote } from '../parse/parsed-note';

/** A shorter name is one slip away from some English word. */
const NAME = /^[A-Za-z][A-Za-z-]{6,59}$/;

/** The project's names and their longer parts, by their lower-case form. */
const namesOf = oncePer(({ code, plain }: Lexicon) => {
  const all = [...code, ...plain].flatMap((name) => [...name.split('-'), name]).filter((name) => NAME.test(name));
  return new Map(all.map((name) => [name.toLowerCase(), name]));
});

/** People seldom slip in the first two letters. */
const startOf = (word: string): string => word.slice(0, 2);
const namesByStart = oncePer((lexicon: Lexicon) => groupBy([...namesOf(lexicon).keys()], startOf));

/** One slip inside the word. A different ending makes another word, as "container" is beside "containerd". */
function isSlip(typed: string, meant: string): boolean {
  if (typed.startsWith(meant) || meant.startsWith(typed)) return false;
  const isSwap = typed.length === meant.length && typed.split('').sort().join() === meant.split('').sort().join();
  return isSwap || (distance(typed, meant) === 1 && typed.at(-1) === meant.at(-1));
}

function meantBy(word: string, lexicon: Lexicon): string | undefined {
  const spellings = namesOf(lexicon);
  const typed = word.toLowerCase();
  if (!NAME.test(word) || spellings.has(typed) || lexicon.spellings.has(typed)) return undefined;
  const alike = namesByStart(lexicon).get(startOf(typed)) ?? [];
  const candidates = alike.filter((name) => Math.abs(name.length - typed.length) < 2);
  const meant = nearest(typed, candidates);
  if (meant === undefined || !isSlip(typed, meant) || verbOf(typed)) return undefined;
  // A hyphen more or less is how a flag or a resource spells the name.
  if (typed.replaceAll('-', '') === meant.replaceAll('-', '')) return undefined;
  const name = spellings.get(meant) ?? meant;
  return word === typed && /^[A-Z][a-z]+$/.test(name) ? meant : name;
}

export function* spellingProblems({ sentences, lexicon }: ParsedNote): Iterable<Problem> {
  for (const { tokens } of sentences) {
    for (const { kind, text, start } of tokens) {
      const word = kind === 'code' ? text.slice(1, -1) : text;
      const meant = kind === 'word' || kind === 'code' ? meantBy(word, lexicon) : undefined;
      if (meant === undefined) continue;
      const span = spanAt(start + Number(kind === 'code'), word.length);
      const message = `${quote(word)} is close to the project's ${quote(meant)}. Check the spelling.`;
      yield { span, message, fixes: [offer(`Write ${quote(meant)}`, replace(span, meant))] };
    }
  }
}
