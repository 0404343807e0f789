import { isChangeVerb, isMaintainerVerb, takesClause } from '../english/verb-lists';
import { verbOf } from '../english/verbs';
import {
  addressesReader,
  isAdverb,
  isArticle,
  isAuxiliary,
  isConjunction,
  isFunctionWord,
  isPreposition,
  isSubordinator,
  startsObject,
} from '../english/word-classes';
import type { Token } from '../reading/tokens';
import { mainVerbAfter } from './main-verb';
import { verbAt, type PlacedVerb } from './opening-verb';

/** The later verbs that share the opening verb's subject: "Add X and *remove* Y". */
export interface JoinedVerbs {
  sure: PlacedVerb[];
  /** Words that may be such verbs, but may be nouns or belong to an inner clause. */
  doubtful: PlacedVerb[];
}

type Verdict = keyof JoinedVerbs | undefined;

function candidateAt(tokens: readonly Token[], at: number): PlacedVerb | undefined {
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
function asVerb(tokens: readonly Token[], verb: PlacedVerb, joint: number): Verdict {
  const next = tokens[verb.at + 1];
  if (startsObject(next?.lower)) return verb.odds === 'unlikely' && !verbOf(verb.stem) ? 'doubtful' : 'sure';
  // In "for create and delete requests" the pair names two things.
  const partner = verbOf(tokens[joint - 1]?.lower);
  if (partner?.form === verb.form && !isChangeVerb(verb.stem) && partner.odds !== 'unlikely') return undefined;
  if (!next || next.kind === 'mark' || isConjunction(next.lower)) return undefined;
  if (verb.odds === 'sure') return 'sure';
  if (isPreposition(next.lower) || mainVerbAfter(tokens, verb.at) !== undefined) return undefined;
  if (verb.stem === 'fix' || next.kind === 'code' || /^(?:up$|back$|--)/.test(next.lower)) return 'sure';
  return verb.odds === 'likely' ? 'doubtful' : undefined;
}

/** After an inner clause, only a verb of the changelog's own kind is taken to return to the outer one. */
function asOuterVerb(verb: PlacedVerb, opener: PlacedVerb, isAfterComma: boolean): Verdict {
  if (verb.stem === opener.stem || isMaintainerVerb(verb.stem)) return isChangeVerb(verb.stem) ? 'sure' : 'doubtful';
  if (isChangeVerb(verb.stem)) return isAfterComma ? 'sure' : 'doubtful';
  return isAfterComma ? 'doubtful' : undefined;
}

/** Whether a clause starts here to which a later verb of that form could belong. */
function opensInnerClause(tokens: readonly Token[], at: number, { form }: PlacedVerb): boolean {
  const word = tokens[at]?.lower;
  if (isSubordinator(word) || isAuxiliary(word)) return true;
  if (form === 'gerund') return verbOf(word)?.form === 'gerund';
  const next = tokens[at + 1]?.lower ?? '';
  const isInfinitive = /^[a-z]+$/.test(next) && !startsObject(next) && !/^(?:alpha|beta|stable|true|false)$/.test(next);
  return form !== 'third' && word === 'to' && isInfinitive;
}

export function joinedVerbs(tokens: readonly Token[], opener: PlacedVerb): JoinedVerbs {
  const joined: JoinedVerbs = { sure: [], doubtful: [] };
  const lastAdvice = tokens.findLastIndex(({ lower }) => addressesReader(lower));
  let isInner = takesClause(opener.stem);
  let depth = 0;
  for (let joint = opener.at + 1; joint < tokens.length; joint++) {
    const word = tokens[joint]?.lower ?? '';
    depth = Math.max(0, depth + Number(word === '(') - Number(word === ')'));
    if (depth > 0) continue;
    isInner ||= word === ':' || opensInnerClause(tokens, joint, opener);
    const isMark = word === ',' || word === ';';
    if (!isMark && !isConjunction(word)) continue;
    const verb = candidateAt(tokens, joint + (isAdverb(tokens[joint + 1]?.lower) ? 2 : 1));
    const agrees = verb?.form === opener.form || (opener.form === 'past' && verb?.form !== 'gerund');
    if (!verb || !agrees || verb.form === 'past') continue;
    // "Deprecate X, use Y instead" ends in advice.
    if (isMark && lastAdvice > joint && !isMaintainerVerb(verb.stem)) continue;
    if (isInner && tokens[joint - 2]?.lower === 'to' && verbOf(tokens[joint - 1]?.lower)) continue;
    const isVerb = joint === opener.at + 1 ? 'sure' : asVerb(tokens, verb, joint);
    const isAfterComma = isMark || tokens[joint - 1]?.lower === ',';
    const isOuter = isInner || word === ';' ? asOuterVerb(verb, opener, isAfterComma) : 'sure';
    if (isVerb && isOuter) joined[isVerb === 'sure' ? isOuter : 'doubtful'].push(verb);
  }
  return joined;
}
