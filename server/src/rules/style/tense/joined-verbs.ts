import { isChangeVerb, isMaintainerVerb, takesClause } from '../english/verb-lists';
import { addressesReader, isAdverb, isConjunction } from '../english/word-classes';
import type { Token } from '../reading/tokens';
import { asVerb, candidateAt, type Verdict } from './candidates';
import { innerAfter, mayBeInfinitive, type Inner } from './inner-clauses';
import { openingVerb, type PlacedVerb } from './opening-verb';

/** The later verbs that share the opening verb's subject: "Add X and *remove* Y". */
export interface JoinedVerbs {
  sure: PlacedVerb[];
  /** Words that may be such verbs, but may be nouns or belong to an inner clause. */
  doubtful: PlacedVerb[];
}

/** Whether a verb returns to the outer clause. A changelog's own verbs mostly do. */
function asOuterVerb(verb: PlacedVerb, opener: PlacedVerb, inner: Inner, isAfterComma: boolean): Verdict {
  if (inner === 'none' || isMaintainerVerb(verb.stem)) return 'sure';
  const fitsInner = inner === 'bare' || verb.form === 'third' || opener.form === 'past';
  const isRepeated = verb.stem === opener.stem;
  if (isChangeVerb(verb.stem)) return isAfterComma || isRepeated || !fitsInner ? 'sure' : 'doubtful';
  return isAfterComma || isRepeated || !fitsInner ? 'doubtful' : undefined;
}

export function joinedVerbs(tokens: readonly Token[], opener: PlacedVerb): JoinedVerbs {
  const joined: JoinedVerbs = { sure: [], doubtful: [] };
  const lastAdvice = tokens.findLastIndex(({ lower }) => addressesReader(lower));
  let inner: Inner = takesClause(opener.stem) ? 'bare' : 'none';
  let hasInnerSeries = false;
  let depth = 0;
  for (let joint = opener.at + 1; joint < tokens.length; joint++) {
    const word = tokens[joint]?.lower ?? '';
    // Brackets hold a clause of their own, unless they open with "and".
    const opensAside = word === '(' && tokens[joint + 1]?.lower !== 'and';
    depth = Math.max(0, depth + Number(opensAside) - Number(word === ')'));
    if (depth > 0) continue;
    inner = innerAfter(inner, tokens, joint, opener);
    // "Fix a regression: restore the cache" starts again after its colon or dash.
    const restart = /^[:–—-]$/.test(word) ? openingVerb(tokens, joint + 1) : undefined;
    if (restart?.form === 'base' && isMaintainerVerb(restart.stem) && lastAdvice < joint) joined.sure.push(restart);
    const isMark = word === ',' || word === ';';
    if (!isMark && !isConjunction(word)) continue;
    const verb = candidateAt(tokens, joint + (isAdverb(tokens[joint + 1]?.lower) ? 2 : 1));
    const agrees = verb?.form === opener.form || (opener.form === 'past' && verb?.form !== 'gerund');
    if (!verb || !agrees || verb.form === 'past') continue;
    // "Deprecate X, use Y instead" ends in advice.
    if (isMark && lastAdvice > joint && !isMaintainerVerb(verb.stem)) continue;
    if (tokens[joint - 2]?.lower === 'to' && !isMark && mayBeInfinitive(tokens, joint - 1)) continue;
    const isVerb = joint === opener.at + 1 ? 'sure' : asVerb(tokens, verb, joint);
    const isAfterComma = isMark || tokens[joint - 1]?.lower === ',';
    // A comma before "and" closes the inner clause, unless that holds a series of its own.
    const closesInner = word === 'and' && isAfterComma && !hasInnerSeries && verb.form === 'base';
    const isOuter = closesInner ? 'sure' : asOuterVerb(verb, opener, inner, isAfterComma);
    hasInnerSeries ||= isMark && inner !== 'none';
    if (isVerb && isOuter) joined[isVerb === 'sure' ? isOuter : 'doubtful'].push(verb);
  }
  return joined;
}
