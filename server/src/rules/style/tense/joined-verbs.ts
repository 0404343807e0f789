import { isChangeVerb, isMaintainerVerb, takesClause } from '../english/verb-lists';
import { verbOf } from '../english/verbs';
import {
  addressesReader,
  isAdverb,
  isAuxiliary,
  isConjunction,
  isSubordinator,
  startsObject,
} from '../english/word-classes';
import type { Token } from '../reading/tokens';
import { asVerb, candidateAt, type Verdict } from './candidates';
import type { PlacedVerb } from './opening-verb';

/** The later verbs that share the opening verb's subject: "Add X and *remove* Y". */
export interface JoinedVerbs {
  sure: PlacedVerb[];
  /** Words that may be such verbs, but may be nouns or belong to an inner clause. */
  doubtful: PlacedVerb[];
}

/** What has begun since the opening verb: nothing, a clause with its own tense, or one with an infinitive. */
type Inner = 'none' | 'finite' | 'infinitive';

/** Whether a verb returns to the outer clause. A changelog's own verbs mostly do. */
function asOuterVerb(verb: PlacedVerb, opener: PlacedVerb, inner: Inner, isAfterComma: boolean): Verdict {
  if (inner === 'none' || isMaintainerVerb(verb.stem)) return 'sure';
  const fitsInner = inner === 'infinitive' || verb.form === 'third' || opener.form === 'past';
  const isRepeated = verb.stem === opener.stem;
  if (isChangeVerb(verb.stem)) return isAfterComma || isRepeated || !fitsInner ? 'sure' : 'doubtful';
  return isAfterComma || isRepeated || !fitsInner ? 'doubtful' : undefined;
}

/** After "to", an unknown word with an object may be a verb. One that ends its phrase is a value: "to beta and…". */
function mayBeInfinitive(tokens: readonly Token[], at: number): boolean {
  const [word, next] = [tokens[at]?.text ?? '', tokens[at + 1]];
  if (!/^[a-z]+(?:-[a-z]+)?$/.test(word) || startsObject(word) || word === 'default') return false;
  const verb = verbOf(word);
  return verb ? verb.form === 'base' : !(next?.kind === 'mark' || isConjunction(next?.lower));
}

/** The kind of clause that starts at `at`, if a later verb of the opener's form could belong to it. */
function clauseAt(tokens: readonly Token[], at: number, { form }: PlacedVerb): Inner {
  const word = tokens[at]?.lower ?? '';
  if (form === 'gerund' && verbOf(word)?.form === 'gerund') return 'infinitive';
  if (word === 'to') return form !== 'third' && mayBeInfinitive(tokens, at + 1) ? 'infinitive' : 'none';
  if (word === ':' || word === ';' || (isAuxiliary(word) && !/^(?:is|are|wa|we|ha)/.test(word))) return 'infinitive';
  return isSubordinator(word) || isAuxiliary(word) ? 'finite' : 'none';
}

export function joinedVerbs(tokens: readonly Token[], opener: PlacedVerb): JoinedVerbs {
  const joined: JoinedVerbs = { sure: [], doubtful: [] };
  const lastAdvice = tokens.findLastIndex(({ lower }) => addressesReader(lower));
  let inner: Inner = takesClause(opener.stem) ? 'infinitive' : 'none';
  let depth = 0;
  for (let joint = opener.at + 1; joint < tokens.length; joint++) {
    const word = tokens[joint]?.lower ?? '';
    depth = Math.max(0, depth + Number(word === '(') - Number(word === ')'));
    if (depth > 0) continue;
    const clause = clauseAt(tokens, joint, opener);
    if (clause !== 'none' && inner !== 'infinitive') inner = clause;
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
    const isOuter = asOuterVerb(verb, opener, inner, isAfterComma);
    if (isVerb && isOuter) joined[isVerb === 'sure' ? isOuter : 'doubtful'].push(verb);
  }
  return joined;
}
