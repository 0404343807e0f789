import IRREGULAR_VERBS from 'english-verbs-irregular/dist/verbs.json';
import { isLikelyVerb, isPlainVerb, isUnlikelyVerb } from './verb-lists';

export interface Verb {
  stem: string;
  form: 'base' | 'third' | 'gerund' | 'past';
  /** How far the word alone shows that it is a verb. */
  odds: 'sure' | 'likely' | 'unlikely';
}

const FORMS: Readonly<Record<string, string[][]>> = IRREGULAR_VERBS;
/** What the package lacks. */
const OTHER_PASTS = { unset: 'unset', output: 'output', cleanup: 'cleaned up', rollback: 'rolled back' };
const DOUBLES_LAST_LETTER = /^(?:[^aeiou]+[aeiou][bdgmnpt]|(?:de|in|pre|re|trans)fer|debug|dedup|embed)$/;
const PREFIX = /^(?:(?:re|un|de|pre|auto)-|re|un)/;
const PASTS = new Map([
  ...Object.entries(FORMS).map(([stem, forms]) => [stem, forms[0]?.[0]] as const),
  ...Object.entries(OTHER_PASTS),
]);

const listedOdds = (stem: string): Verb['odds'] | undefined =>
  isPlainVerb(stem) ? 'sure' : isLikelyVerb(stem) ? 'likely' : isUnlikelyVerb(stem) ? 'unlikely' : undefined;

function oddsOf(stem: string): Verb['odds'] | undefined {
  const rootOdds = listedOdds(stem.replace(PREFIX, ''));
  // A prefix makes a noun less likely: "list" is often one, "relist" seldom.
  const odds = listedOdds(stem) ?? (rootOdds === 'unlikely' ? 'likely' : rootOdds);
  return odds ?? (/^(?!kustomize|\w*size$)[a-z]{2,}(?:ize|ify)$/.test(stem) ? 'sure' : undefined);
}

export function pastOf(stem: string): string {
  const listed = PASTS.get(stem);
  if (listed) return listed;
  if (DOUBLES_LAST_LETTER.test(stem)) return `${stem}${stem.slice(-1)}ed`;
  const root = stem.replace(PREFIX, '');
  if (root !== stem && listedOdds(root)) return stem.slice(0, -root.length) + pastOf(root);
  return stem.replace(/e$/, '').replace(/(?<=[^aeiou])y$/, 'i') + 'ed';
}

const thirdPersonOf = (stem: string): string =>
  stem.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?<=[sxzo]|[cs]h)$/, 'e') + 's';

/** The stems that could remain once `-ed` or `-ing` is cut off. */
const stemsBehind = (cut: string): string[] => [cut, `${cut}e`, cut.slice(0, -1), cut.replace(/i$/, 'y')];

const IRREGULAR_STEMS = new Map(Object.entries(FORMS).map(([stem, forms]) => [forms[0]?.[0], stem]));

function guessesFor(word: string): [Verb['form'], string[]] {
  if (word.endsWith('ing')) return ['gerund', stemsBehind(word.slice(0, -3))];
  if (word.endsWith('ed')) return ['past', stemsBehind(word.slice(0, -2)).filter((stem) => pastOf(stem) === word)];
  if (!word.endsWith('s')) return ['past', [IRREGULAR_STEMS.get(word) ?? '']];
  const stems = [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`];
  return ['third', stems.filter((stem) => thirdPersonOf(stem) === word)];
}

/** The verb that a lower-case word is a form of, if it can be one. */
export function verbOf(word = ''): Verb | undefined {
  if (!/^[a-z][a-z-]{2,23}$/.test(word)) return undefined;
  const ownOdds = oddsOf(word);
  if (ownOdds) return { stem: word, form: 'base', odds: ownOdds };
  const [form, stems] = guessesFor(word);
  for (const stem of stems) {
    const odds = oddsOf(stem);
    if (odds) return { stem, form, odds };
  }
  return undefined;
}
