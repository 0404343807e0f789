/**
 * Follows the clauses inside a sentence, since a verb after "and" may belong to one of them and not
 * to the opening verb.
 */
import { wordList } from '../../text/lazy';
import { verbOf, type Verb } from '../english/verbs';
import {
  isArticle,
  isAuxiliary,
  isConjunction,
  isFunctionWord,
  isRelative,
  isSubordinator,
  looksPlural,
  looksUninflected,
  startsObject,
} from '../english/word-classes';
import { textAt, wordAt, type Token } from '../parse/tokens';

/**
 * The clause that has begun since the opening verb. The verb of a `tensed` one is inflected: "…when
 * it fails". That of a `bare` one looks like an imperative: "…to limit gadgets".
 */
export type InnerClause = 'none' | 'tensed' | 'bare';

/**
 * What follows one of these, or a dash, may list abilities: "a driver: back up, restore and
 * verify".
 */
const opensList = wordList(': ; - -- including such e.g.');
const DASH = /[–—]/;
/** Unlike "can" or "does", these auxiliaries are never followed by a bare stem. */
const isFormOfBeOrHave = wordList(
  `is are was were has have had isn't aren't wasn't weren't hasn't haven't`,
);

/**
 * After "to", an unknown word with an object may be a verb. One that ends its phrase is a value:
 * "to beta and…".
 */
export function mayBeInfinitive(tokens: readonly Token[], at: number): boolean {
  const word = textAt(tokens, at);
  if (!/^[a-z]+(?:-[a-z]+)?$/.test(word) || startsObject(word) || word === 'default') {
    return false;
  }
  const verb = verbOf(word);
  if (verb) {
    return verb.form === 'base';
  }

  const endsPhrase = tokens[at + 1]?.kind === 'mark' || isConjunction(wordAt(tokens, at + 1));
  return !endsPhrase;
}

/**
 * The kind of clause that starts at `at`, if a later verb in the form of the opening verb could
 * belong to it.
 */
function clauseStartingAt(tokens: readonly Token[], at: number, opener: Verb): InnerClause {
  const word = wordAt(tokens, at);
  if (opener.form === 'gerund' && verbOf(word)?.form === 'gerund') {
    return 'bare';
  }
  if (word === 'to') {
    return opener.form !== 'third' && mayBeInfinitive(tokens, at + 1) ? 'bare' : 'none';
  }
  if (opensList(word) || DASH.test(word)) {
    return 'bare';
  }
  if (isAuxiliary(word)) {
    return isFormOfBeOrHave(word) ? 'tensed' : 'bare';
  }
  return isSubordinator(word) ? 'tensed' : 'none';
}

/** Whether a word is a bare stem with a subject: "that *restart*", "when nodes *reference* a…". */
function isPluralVerb(tokens: readonly Token[], at: number): boolean {
  const before = wordAt(tokens, at - 1);
  const word = wordAt(tokens, at);
  const followsSubject = looksPlural(before) || isRelative(before);
  if (!followsSubject || isFunctionWord(word)) {
    return false;
  }
  if (verbOf(word)?.form === 'base') {
    return true;
  }
  return looksUninflected(word) && isArticle(wordAt(tokens, at + 1));
}

/**
 * The inner clause once the token at `at` has been read. A `bare` one lasts to the end of the
 * sentence.
 */
export function innerClauseAfter(
  inner: InnerClause,
  tokens: readonly Token[],
  at: number,
  opener: Verb,
): InnerClause {
  if (inner === 'bare') {
    return 'bare';
  }
  if (inner === 'tensed' && isPluralVerb(tokens, at)) {
    return 'bare';
  }
  const clause = clauseStartingAt(tokens, at, opener);
  return clause === 'none' ? inner : clause;
}
