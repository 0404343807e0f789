/** Finds weak signs that an opening verb is a noun after all. A fix is then only offered. */
import { wordList } from '../../text/lazy';
import { verbOf } from '../english/verbs';
import {
  isAdverb,
  isFault,
  isFunctionWord,
  isParticle,
  looksPlural,
  startsObject,
} from '../english/word-classes';
import type { Lexicon } from '../parse/lexicon';
import { textAt, wordAt, type Token } from '../parse/tokens';
import type { VerbToken } from './opening-verb';

/** The most words that follow the first in a compound noun such as "upgrade time limit". */
const LONGEST_COMPOUND = 4;
const LOWER_CASE_WORD = /^[a-z]+$/;

const seldomStartsCompound = wordList('fix drop bump skip');
const describesTrend = wordList(
  'drops increases decreases changes starts stops moves falls rises doubles',
);

/**
 * Whether a word in `s` has a noun before it and, after it, something that no plural would: "pools
 * *slows* restarts".
 */
function mayBeThirdPerson(tokens: readonly Token[], at: number): boolean {
  const word = textAt(tokens, at);
  if (!LOWER_CASE_WORD.test(word) || !looksPlural(word)) {
    return false;
  }
  const before = wordAt(tokens, at - 1);
  if (isFunctionWord(before) && before !== 'it') {
    return false;
  }

  const after = tokens[at + 1];
  if (!after || after.kind === 'mark') {
    return false;
  }
  if (startsObject(after.lower) || isAdverb(after.lower)) {
    return true;
  }
  const mayFollowPlural =
    isFunctionWord(after.lower) || after.lower === 'support' || /(?:ed|ing)$/.test(after.lower);
  return !mayFollowPlural;
}

/** The words after `at` that could form one compound noun with it. */
function compoundAfter(tokens: readonly Token[], at: number): string[] {
  const words: string[] = [];
  for (const token of tokens.slice(at + 1, at + 1 + LONGEST_COMPOUND)) {
    if (token.kind === 'mark' || isFunctionWord(token.lower)) {
      break;
    }
    words.push(token.text);
  }
  return words;
}

function isKnownNoun(word: string, lexicon: Lexicon): boolean {
  // "Crashes" loses two letters in the singular, and "races" one.
  const namesFault = isFault(word.replace(/e?s$/, '')) || isFault(word.slice(0, -1));
  return namesFault || lexicon.kinds.has(word) || lexicon.plain.has(word);
}

/**
 * Whether an opening verb could be a noun, with a verb behind it: "Support wanes", "Upgrade time
 * drops by half".
 */
export function mayBeNoun(tokens: readonly Token[], verb: VerbToken, lexicon: Lexicon): boolean {
  if (verb.form === 'gerund') {
    return tokens.some((_, at) => at > verb.at + 1 && mayBeThirdPerson(tokens, at));
  }
  if (verb.odds === 'sure') {
    return false;
  }

  const [next = '', ...later] = compoundAfter(tokens, verb.at);
  if (!LOWER_CASE_WORD.test(next)) {
    return false;
  }
  // "Support added for gadgets", "Fix backported to 1.30"
  if (next.endsWith('ed') && later.length === 0) {
    return true;
  }
  if (seldomStartsCompound(verb.stem)) {
    return false;
  }

  if (verb.form === 'third') {
    if (looksPlural(next) || isKnownNoun(next, lexicon)) {
      return false;
    }
    // "Updates stall", "Updates roll out"
    return later.length === 0 || (verbOf(next)?.form === 'base' && isParticle(later[0]));
  }
  // "Support wanes"
  if (looksPlural(next) && !isKnownNoun(next, lexicon)) {
    return true;
  }
  // "Upgrade time drops"
  return later.some(
    (word, index) => describesTrend(word) || mayBeThirdPerson(tokens, verb.at + 2 + index),
  );
}
