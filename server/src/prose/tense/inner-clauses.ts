import { verbOf, type Verb } from '../english/verbs';
import {
  isArticle,
  isAuxiliary,
  isConjunction,
  isFunctionWord,
  isRelative,
  isSubordinator,
  looksPlural,
  startsObject,
} from '../english/word-classes';
import type { Token } from '../reading/tokens';

/** What has begun since the opening verb: nothing, a clause with a marked tense, or one whose verb is a bare stem. */
export type Inner = 'none' | 'tensed' | 'bare';

/** After "to", an unknown word with an object may be a verb. One that ends its phrase is a value: "to beta and…". */
export function mayBeInfinitive(tokens: readonly Token[], at: number): boolean {
  const [word, next] = [tokens[at]?.text ?? '', tokens[at + 1]];
  if (!/^[a-z]+(?:-[a-z]+)?$/.test(word) || startsObject(word) || word === 'default') return false;
  const verb = verbOf(word);
  return verb ? verb.form === 'base' : !(next?.kind === 'mark' || isConjunction(next?.lower));
}

/** What follows one of these may list abilities: "a driver: back up, restore and verify". */
const OPENS_LIST = /^(?:[:;-]|--|including|such|e\.g\.)$|[–—]/;

/** The kind of clause that starts at `at`, if a later verb of the opener's form could belong to it. */
function clauseAt(tokens: readonly Token[], at: number, { form }: Verb): Inner {
  const word = tokens[at]?.lower ?? '';
  if (form === 'gerund' && verbOf(word)?.form === 'gerund') return 'bare';
  if (word === 'to') return form !== 'third' && mayBeInfinitive(tokens, at + 1) ? 'bare' : 'none';
  if (OPENS_LIST.test(word) || (isAuxiliary(word) && !/^(?:is|are|wa|we|ha)/.test(word))) return 'bare';
  return isSubordinator(word) || isAuxiliary(word) ? 'tensed' : 'none';
}

/** A bare stem with a subject: "that *restart*", "when nodes *reference* a…". */
function isPluralVerb(tokens: readonly Token[], at: number): boolean {
  const [before, word = '', after] = [tokens[at - 1]?.lower, tokens[at]?.lower, tokens[at + 1]?.lower];
  if (!(looksPlural(before) || isRelative(before)) || isFunctionWord(word)) return false;
  return verbOf(word)?.form === 'base' || (/^[a-z]+$/.test(word) && !/(?:s|ed|ing)$/.test(word) && isArticle(after));
}

/** The inner clause once the token at `at` has been read. */
export function innerAfter(inner: Inner, tokens: readonly Token[], at: number, opener: Verb): Inner {
  if (inner === 'bare' || (inner === 'tensed' && isPluralVerb(tokens, at))) return 'bare';
  const clause = clauseAt(tokens, at, opener);
  return clause === 'none' ? inner : clause;
}
