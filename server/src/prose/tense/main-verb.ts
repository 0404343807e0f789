/**
 * Looks for the main verb of a sentence. If there is one further on, the sentence's first word is a
 * noun.
 */
import { wordList } from '../../text/lazy';
import { isAlwaysFinite, isChangeVerb } from '../english/verb-lists';
import { verbOf, type Verb } from '../english/verbs';
import {
  isAdverb,
  isAuxiliary,
  isConjunction,
  isFunctionWord,
  isRelative,
  isSubordinator,
  looksPlural,
  startsObject,
} from '../english/word-classes';
import { textAt, wordAt, type Token } from '../parse/tokens';

/** No subject in a release note has more tokens. */
const LONGEST_SUBJECT = 30;
/** A past form with more tokens before it is mostly a participle. */
const LONGEST_SUBJECT_OF_PAST = 3;

const followsSupportAsNoun = wordList('to for in');
const followsFinishedAction = wordList('. when if because');
const reportsChange = wordList('change increase decrease move reduce');
const followsReportedChange = wordList('in for from to');
const separatesClauses = wordList(': ; -');

/**
 * Whether an auxiliary, "now" or "no longer" is at `at`. They are the surest signs that a subject
 * has just ended.
 */
export function startsPredicate(tokens: readonly Token[], at: number): boolean {
  if (wordAt(tokens, at - 1) === 'to') {
    return false;
  }
  const word = wordAt(tokens, at);
  const isNoLonger = word === 'no' && wordAt(tokens, at + 1) === 'longer';
  return isAuxiliary(word) || word === 'now' || isNoLonger;
}

/**
 * Whether a past form is a main verb and no participle: "Retries *failed* when…", "Lock contention
 * *decreased* in…".
 */
function isPastMainVerb(tokens: readonly Token[], at: number, verb: Verb): boolean {
  const after = wordAt(tokens, at + 1);
  const isLast = at === tokens.length - 1;
  if (isLast || followsFinishedAction(after)) {
    return true;
  }

  const isAboutChange = isChangeVerb(verb.stem) || reportsChange(verb.stem);
  return isAboutChange && at <= LONGEST_SUBJECT_OF_PAST && followsReportedChange(after);
}

/** Whether the word at `at` seems to be a verb whose subject stands before it. */
function looksLikeMainVerb(tokens: readonly Token[], at: number): boolean {
  const before = wordAt(tokens, at - 1);
  const word = wordAt(tokens, at);
  const after = wordAt(tokens, at + 1);
  const mayFollowSubject = before !== ',' && (!isFunctionWord(before) || isAdverb(before));
  if (!mayFollowSubject) {
    return false;
  }
  if (isAlwaysFinite(word)) {
    return true;
  }
  if (word === 'support' && followsSupportAsNoun(after)) {
    return false;
  }

  const verb = verbOf(word);
  if (!verb || verb.form === 'gerund') {
    return false;
  }
  if (startsObject(after)) {
    return true;
  }
  if (verb.form === 'past') {
    return isPastMainVerb(tokens, at, verb);
  }
  if (verb.form === 'third') {
    return verb.odds === 'sure';
  }
  // A bare stem needs a plural subject. A name with a capital, such as Windows, is no plural.
  return looksPlural(before) && textAt(tokens, at - 1) === before;
}

/**
 * The index of the last word of the verbs that directly follow a relative pronoun: "that are not
 * *used*".
 */
function endOfRelativeVerbs(tokens: readonly Token[], at: number): number | undefined {
  if (!isRelative(wordAt(tokens, at))) {
    return undefined;
  }
  let next = at + 1;
  while (isAuxiliary(wordAt(tokens, next)) || isAdverb(wordAt(tokens, next))) {
    next++;
  }
  if (verbOf(wordAt(tokens, next))) {
    next++;
  }
  return next > at + 1 ? next - 1 : undefined;
}

/**
 * Whether another clause starts at `at`. The comma in "pods, nodes and gadgets" only separates the
 * items of a list.
 */
function startsOtherClause(tokens: readonly Token[], at: number): boolean {
  const word = wordAt(tokens, at);
  if (word !== ',') {
    return isSubordinator(word) || separatesClauses(word);
  }
  const afterItem = wordAt(tokens, at + 2);
  return afterItem !== ',' && !isConjunction(afterItem);
}

/**
 * The index of the main verb, supposing that the word at `from` starts a subject: "Update requests
 * *fail* when…".
 */
export function mainVerbAfter(sentence: readonly Token[], from: number): number | undefined {
  const tokens = sentence.slice(from, from + LONGEST_SUBJECT);
  let openBrackets = 0;
  for (let at = 1; at < tokens.length; at++) {
    const word = wordAt(tokens, at);
    if (word === '(') {
      openBrackets++;
    }
    if (word === ')') {
      openBrackets--;
    }
    if (openBrackets > 0) {
      continue;
    }

    // The verbs of a relative clause are part of the subject.
    const relativeEnd = endOfRelativeVerbs(tokens, at);
    if (relativeEnd !== undefined) {
      at = relativeEnd;
      continue;
    }
    if (startsOtherClause(tokens, at)) {
      return undefined;
    }
    if (isConjunction(wordAt(tokens, at - 1))) {
      continue;
    }
    if (startsPredicate(tokens, at) || (at > 1 && looksLikeMainVerb(tokens, at))) {
      return from + at;
    }
  }
  return undefined;
}

/** Whether anything after `from` could be the sentence's verb, in whatever clause. */
export function hasVerbAfter(tokens: readonly Token[], from: number): boolean {
  for (let at = from + 1; at < tokens.length; at++) {
    if (startsPredicate(tokens, at) || looksLikeMainVerb(tokens, at)) {
      return true;
    }
  }
  return false;
}
