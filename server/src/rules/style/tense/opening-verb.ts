import { isChangeVerb, takesClause, takesPreposition } from '../english/verb-lists';
import { verbOf, type Verb } from '../english/verbs';
import { isAdverb, isConjunction, isFunctionWord, isPreposition, startsObject } from '../english/word-classes';
import type { Token } from '../reading/tokens';
import { hasVerbAfter, mainVerbAfter, startsPredicate } from './main-verb';

export interface PlacedVerb extends Verb {
  token: Token;
  at: number;
}

/** With a capital inside it or a hyphen after it, a word is a name. */
export function verbAt(tokens: readonly Token[], at: number): PlacedVerb | undefined {
  const token = tokens[at];
  const verb = token && /^.[a-z-]+$/.test(token.text) ? verbOf(token.lower) : undefined;
  return verb && token && { ...verb, token, at };
}

/** "Adding a flag" is a headline, but "Adding a node takes less time" is a sentence. */
const isHeadlineGerund = (tokens: readonly Token[], { stem, at }: PlacedVerb): boolean =>
  isChangeVerb(stem) && tokens[at + 1]?.kind !== 'fixed' && !hasVerbAfter(tokens, at);

function actsAsVerb(tokens: readonly Token[], verb: PlacedVerb): boolean {
  const { stem, form, odds, at } = verb;
  const next = tokens[at + 1];
  if (!next || (next.kind === 'mark' && next.lower !== '(' && odds !== 'sure')) return false;
  if (form === 'past') return true;
  if (form === 'gerund') return isHeadlineGerund(tokens, verb);
  if (startsObject(next.lower)) return true;
  if (startsPredicate(tokens, at + 1) || next.lower === 'of') return false;
  const mainVerb = mainVerbAfter(tokens, at);
  if (odds === 'sure') {
    // "Validate calls are now cached" is about a method.
    return mainVerb === undefined || takesClause(stem) || mainVerb > at + 2 || !startsPredicate(tokens, mainVerb);
  }
  if (isPreposition(next.lower)) {
    const isPhrasal = takesPreposition(stem) && /^(?:to|from|for)$/.test(next.lower);
    return isPhrasal && (form === 'base' || stem === 'switch') && mainVerb === undefined;
  }
  if (isConjunction(next.lower)) return verbAt(tokens, at + 2)?.odds === 'sure' && mainVerb === undefined;
  if (isFunctionWord(next.lower) && next.lower !== 'this' && !isAdverb(next.lower)) return false;
  if (stem === 'fix') return true;
  if (mainVerb !== undefined) return false;
  return odds === 'likely' || (form === 'base' && (next.kind === 'code' || next.lower.startsWith('--')));
}

/** The verb that a sentence opens with at `body`, unless the word is a noun there. */
export function openingVerb(tokens: readonly Token[], body: number): PlacedVerb | undefined {
  const first = tokens[body]?.lower ?? '';
  // "Only sent events" or "Previously used flags" would describe how things were, and no longer the change.
  const isManner = isAdverb(first) && /ly$|^also$/.test(first) && !/^(?:on|previous|current|new)ly$/.test(first);
  const verb = verbAt(tokens, isManner ? body + 1 : body);
  if (isManner && first !== 'also' && verb?.form !== 'base') return undefined;
  return verb && actsAsVerb(tokens, verb) ? verb : undefined;
}
