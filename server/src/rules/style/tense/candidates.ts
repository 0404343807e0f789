import { isChangeVerb } from '../english/verb-lists';
import { verbOf } from '../english/verbs';
import {
  isArticle,
  isConjunction,
  isFunctionWord,
  isPreposition,
  namesOperation,
  startsObject,
} from '../english/word-classes';
import type { Token } from '../reading/tokens';
import { mainVerbAfter } from './main-verb';
import { verbAt, type PlacedVerb } from './opening-verb';

/** `undefined` is a sure no. */
export type Verdict = 'sure' | 'doubtful' | undefined;

/** The word at `at`, if it could be a verb. Before an article, even an unlisted word could. */
export function candidateAt(tokens: readonly Token[], at: number): PlacedVerb | undefined {
  const token = tokens[at];
  if (!token || token.text !== token.lower) return undefined;
  const [word, next] = [token.lower, tokens[at + 1]?.lower];
  if (/^do(?:es)?$/.test(word) || (word === 'have' && startsObject(next))) {
    return { token, at, stem: word.replace(/es$/, ''), form: word === 'does' ? 'third' : 'base', odds: 'sure' };
  }
  const isUnlisted = isArticle(next) && /^[a-z]+$/.test(word) && !/(?:ed|ing|s)$/.test(word) && !isFunctionWord(word);
  return verbAt(tokens, at) ?? (isUnlisted ? { token, at, stem: word, form: 'base', odds: 'unlikely' } : undefined);
}

/** Whether the word is a verb at all, by the words around it. */
export function asVerb(tokens: readonly Token[], verb: PlacedVerb, joint: number): Verdict {
  const next = tokens[verb.at + 1];
  if (startsObject(next?.lower)) return verb.odds === 'unlikely' && !verbOf(verb.stem) ? 'doubtful' : 'sure';
  // In "for create and delete requests" the pair names two things.
  const partner = verbOf(tokens[joint - 1]?.lower);
  if (partner?.form === verb.form && !isChangeVerb(verb.stem) && partner.odds !== 'unlikely') return undefined;
  // A last word is mostly a noun, but headlines drop the object: "Promote X to GA and lock".
  if (!next || next.lower === '.')
    return tokens[joint - 2]?.lower === 'to' && verb.odds !== 'unlikely' ? 'doubtful' : undefined;
  if (next.kind === 'mark' || isConjunction(next.lower)) return undefined;
  if (verb.odds === 'sure') return verb.stem === 'do' ? 'doubtful' : 'sure';
  if (isPreposition(next.lower) || mainVerbAfter(tokens, verb.at) !== undefined) return undefined;
  if (verb.stem === 'fix' || next.kind === 'code' || /^(?:up$|back$|--)/.test(next.lower)) return 'sure';
  if (isChangeVerb(verb.stem) && !partner && !namesOperation(next.lower.replace(/s$/, ''))) return 'sure';
  return verb.odds === 'likely' ? 'doubtful' : undefined;
}
