import { replace, type Edit } from '../../../text/edits';
import { capitalise } from '../../../text/words';
import { isChangeVerb } from '../english/verb-lists';
import { pastOf } from '../english/verbs';
import { isFault, isFunctionWord } from '../english/word-classes';
import type { Token } from '../reading/tokens';
import { joinedVerbs } from './joined-verbs';
import { mainVerbAfter, startsPredicate } from './main-verb';
import type { PlacedVerb } from './opening-verb';

/** The edits that put a sentence in the past, in text order. */
export interface Rewording {
  sure: Edit[];
  /** If there are any, the author must say whether they belong too. */
  doubtful: Edit[];
}

/** "Fix pods are stuck" has a clause for its object, which "Fixed" cannot take. */
function fixesClause(tokens: readonly Token[], at: number): boolean {
  const verb = mainVerbAfter(tokens, at);
  if (verb === undefined || !startsPredicate(tokens, verb)) return false;
  if (tokens.some(({ lower }) => /^(?:issue|bug|problem)$/.test(lower))) return false;
  return !tokens.slice(at + 1, verb).some(({ lower }, index) => isFault(lower) || (index > 0 && isFunctionWord(lower)));
}

function openingInPast(tokens: readonly Token[], { stem, at }: PlacedVerb): string {
  // "Supported X" would say that the support has ended.
  if (stem === 'support') return 'added support for';
  return stem === 'fix' && fixesClause(tokens, at) ? 'fixed an issue where' : pastOf(stem);
}

const editsFor = (verbs: readonly PlacedVerb[]): Edit[] =>
  verbs
    .filter(({ token, stem }) => pastOf(stem) !== token.lower)
    .map(({ token, stem }) => {
      const past = stem === 'support' ? 'added support for' : pastOf(stem);
      return replace(token, token.text === token.lower ? past : capitalise(past));
    });

/** `startsSentence` gives the opening verb a capital. */
export function inPast(tokens: readonly Token[], opener: PlacedVerb, startsSentence: boolean): Rewording {
  const { sure, doubtful } = joinedVerbs(tokens, opener);
  const past = openingInPast(tokens, opener);
  if (opener.form === 'past' || past === opener.token.lower) {
    // The author has chosen the tense here, so only a plain slip is mended.
    return { sure: editsFor(sure.filter(({ stem }) => isChangeVerb(stem))), doubtful: [] };
  }
  const opening = replace(opener.token, startsSentence ? capitalise(past) : past);
  return { sure: [opening, ...editsFor(sure)], doubtful: editsFor(doubtful) };
}
