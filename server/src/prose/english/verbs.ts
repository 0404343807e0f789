/** Recognises the forms of English verbs, and makes their past tense. */
import IRREGULAR_VERBS from 'english-verbs-irregular/dist/verbs.json';
import { isLikelyVerb, isPlainVerb, isUnlikelyVerb } from './verb-lists';

export interface Verb {
  /** The form that a dictionary lists: "add". */
  stem: string;
  /** "Add", "adds", "adding" or "added". */
  form: 'base' | 'third' | 'gerund' | 'past';
  /**
   * How likely the word alone is to be a verb: "remove" is `sure`, "fix" is `likely`, and "cache"
   * is `unlikely`.
   */
  odds: 'sure' | 'likely' | 'unlikely';
}

/**
 * For each stem, the package lists pairs of a past tense and a participle. The usual pair is first.
 */
const IRREGULAR_FORMS: Readonly<Record<string, string[][]>> = IRREGULAR_VERBS;
const IRREGULAR_PASTS = Object.entries(IRREGULAR_FORMS).map(([stem, pairs]) => ({
  stem,
  past: pairs[0]?.[0],
}));
const STEM_BY_PAST = new Map(IRREGULAR_PASTS.map(({ stem, past }) => [past, stem]));
const PAST_BY_STEM = new Map([
  ...IRREGULAR_PASTS.map(({ stem, past }) => [stem, past] as const),
  // The package lacks these.
  ['unset', 'unset'],
  ['output', 'output'],
  ['cleanup', 'cleaned up'],
  ['rollback', 'rolled back'],
]);

/** One syllable with a short vowel doubles its last letter: "drop", "dropped". */
const SHORT_SYLLABLE = /^[^aeiou]+[aeiou][bdgmnpt]$/;
/** These longer verbs do so too. */
const STRESSED_AT_END = /^(?:(?:de|in|pre|re|trans)fer|debug|dedup|embed)$/;
/** The start of "re-enable" or "unpin". */
const PREFIX = /^(?:(?:re|un|de|pre|auto)-|re|un)/;
/**
 * A verb that is known by its ending, such as "parallelize" or "simplify". "Kustomize" and
 * "batchsize" are nouns.
 */
const COINED_VERB = /^(?!kustomize|\w*size$)[a-z]{2,}(?:ize|ify)$/;
const CONSONANT_AND_Y = /[^aeiou]y$/;
const POSSIBLE_VERB = /^[a-z][a-z-]{2,23}$/;

function listedOdds(stem: string): Verb['odds'] | undefined {
  if (isPlainVerb(stem)) {
    return 'sure';
  }
  if (isLikelyVerb(stem)) {
    return 'likely';
  }
  if (isUnlikelyVerb(stem)) {
    return 'unlikely';
  }
  return undefined;
}

/** The odds that a stem is a verb, or undefined if it is not known as one. */
function oddsOf(stem: string): Verb['odds'] | undefined {
  const ownOdds = listedOdds(stem);
  if (ownOdds) {
    return ownOdds;
  }

  const rootOdds = listedOdds(stem.replace(PREFIX, ''));
  // A prefix makes a noun less likely: "list" is often one, "relist" seldom.
  if (rootOdds === 'unlikely') {
    return 'likely';
  }
  if (rootOdds) {
    return rootOdds;
  }

  return COINED_VERB.test(stem) ? 'sure' : undefined;
}

export function pastOf(stem: string): string {
  const irregular = PAST_BY_STEM.get(stem);
  if (irregular) {
    return irregular;
  }
  if (SHORT_SYLLABLE.test(stem) || STRESSED_AT_END.test(stem)) {
    return `${stem}${stem.slice(-1)}ed`;
  }

  // "Unpin" is inflected as "pin" is.
  const root = stem.replace(PREFIX, '');
  if (root !== stem && listedOdds(root)) {
    const prefix = stem.slice(0, -root.length);
    return prefix + pastOf(root);
  }

  const withoutE = stem.replace(/e$/, '');
  if (CONSONANT_AND_Y.test(withoutE)) {
    return `${withoutE.slice(0, -1)}ied`;
  }
  return `${withoutE}ed`;
}

function thirdPersonOf(stem: string): string {
  if (CONSONANT_AND_Y.test(stem)) {
    return `${stem.slice(0, -1)}ies`;
  }
  if (/(?:[sxzo]|[cs]h)$/.test(stem)) {
    return `${stem}es`;
  }
  return `${stem}s`;
}

/**
 * The stems that a word could have, given without its `-ed` or `-ing`: "add", "remov", "dropp" or
 * "retri".
 */
function possibleStems(cut: string): string[] {
  return [cut, `${cut}e`, cut.slice(0, -1), cut.replace(/i$/, 'y')];
}

/** The form that a word's ending suggests, and the stems that would give the word in that form. */
function guessInflection(word: string): { form: Verb['form']; stems: string[] } {
  if (word.endsWith('ing')) {
    return { form: 'gerund', stems: possibleStems(word.slice(0, -3)) };
  }
  if (word.endsWith('ed')) {
    const stems = possibleStems(word.slice(0, -2));
    return { form: 'past', stems: stems.filter((stem) => pastOf(stem) === word) };
  }
  if (word.endsWith('s')) {
    // "Adds", "fixes" or "retries"
    const stems = [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`];
    return { form: 'third', stems: stems.filter((stem) => thirdPersonOf(stem) === word) };
  }
  const irregularStem = STEM_BY_PAST.get(word);
  return { form: 'past', stems: irregularStem ? [irregularStem] : [] };
}

/** The verb that a lower-case word is a form of, if it can be one. */
export function verbOf(word = ''): Verb | undefined {
  if (!POSSIBLE_VERB.test(word)) {
    return undefined;
  }
  const ownOdds = oddsOf(word);
  if (ownOdds) {
    return { stem: word, form: 'base', odds: ownOdds };
  }

  const { form, stems } = guessInflection(word);
  for (const stem of stems) {
    const odds = oddsOf(stem);
    if (odds) {
      return { stem, form, odds };
    }
  }
  return undefined;
}
