import { isAlwaysFinite, isChangeVerb } from '../english/verb-lists';
import { verbOf } from '../english/verbs';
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
import type { Token } from '../parse/tokens';

/** No subject in a release note is longer. */
const LONGEST_SUBJECT = 30;

/** An auxiliary, "now" or "no longer": the surest signs that a subject has just ended. */
export function startsPredicate(tokens: readonly Token[], at: number): boolean {
  const word = tokens[at]?.lower;
  if (tokens[at - 1]?.lower === 'to') return false;
  return isAuxiliary(word) || word === 'now' || (word === 'no' && tokens[at + 1]?.lower === 'longer');
}

function looksFinite(tokens: readonly Token[], at: number): boolean {
  const [before, word, after] = [tokens[at - 1]?.lower, tokens[at]?.lower, tokens[at + 1]?.lower];
  if (before === ',' || (isFunctionWord(before) && !isAdverb(before))) return false;
  if (isAlwaysFinite(word)) return true;
  if (word === 'support' && /^(?:to|for|in)$/.test(after ?? '')) return false;
  const verb = verbOf(word);
  if (!verb || verb.form === 'gerund') return false;
  if (startsObject(after)) return true;
  if (verb.form === 'past') {
    // "Lock contention decreased in…". Further on, such a word is mostly a participle.
    const tellsOfChange = isChangeVerb(verb.stem) || /^(?:change|increase|decrease|move|reduce)$/.test(verb.stem);
    return (
      /^(?:\.|when|if|because)$/.test(after ?? '.') ||
      (tellsOfChange && at < 4 && /^(?:in|for|from|to)$/.test(after ?? ''))
    );
  }
  if (verb.form === 'third') return verb.odds === 'sure';
  // The text keeps its case, so that a name such as Windows is not taken for a plural.
  return looksPlural(before) && tokens[at - 1]?.text === before;
}

/** Where the verb of a relative clause ends, if it directly follows the pronoun at `at`. */
function relativeVerbEnd(tokens: readonly Token[], at: number): number | undefined {
  let end = at;
  while (isAuxiliary(tokens[end + 1]?.lower) || isAdverb(tokens[end + 1]?.lower)) end++;
  return verbOf(tokens[end + 1]?.lower) ? end + 1 : end > at ? end : undefined;
}

/** Where the verb is, if the word at `from` starts a subject: "Update requests *fail* when…". */
export function mainVerbAfter(sentence: readonly Token[], from: number): number | undefined {
  const tokens = sentence.slice(from, from + LONGEST_SUBJECT);
  let depth = 0;
  for (let at = 1; at < tokens.length; at++) {
    const word = tokens[at]?.lower ?? '';
    depth += Number(word === '(') - Number(word === ')');
    if (depth > 0) continue;
    const skipTo = isRelative(word) ? relativeVerbEnd(tokens, at) : undefined;
    const joinsClause = word === ',' && !isConjunction(tokens[at + 2]?.lower) && tokens[at + 2]?.lower !== ',';
    if (skipTo !== undefined) at = skipTo;
    else if (isSubordinator(word) || /^[:;-]$/.test(word) || joinsClause) return undefined;
    else if (isConjunction(tokens[at - 1]?.lower)) continue;
    else if (startsPredicate(tokens, at) || (at > 1 && looksFinite(tokens, at))) return from + at;
  }
  return undefined;
}

/** Whether anything after `from` could be the sentence's verb, in whatever clause. */
export const hasVerbAfter = (tokens: readonly Token[], from: number): boolean =>
  tokens.some((_, at) => at > from && (startsPredicate(tokens, at) || looksFinite(tokens, at)));
