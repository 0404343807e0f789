import { isChangeVerb, isMaintainerVerb, isOperationVerb, namesGoal, takesClause } from '../english/verb-lists';
import { verbOf, type Verb } from '../english/verbs';
import {
  addressesReader,
  isAdverb,
  isArticle,
  isAuxiliary,
  isConjunction,
  isFunctionWord,
  isPreposition,
  isRelative,
  isSubordinator,
  looksPlural,
  namesOperation,
  startsObject,
} from '../english/word-classes';
import type { Token } from '../parse/tokens';
import { mainVerbAfter } from './main-verb';
import { openingVerb, verbAt, type PlacedVerb } from './opening-verb';

/** What has begun since the opening verb: nothing, a clause with a marked tense, or one whose verb is a bare stem. */
type Inner = 'none' | 'tensed' | 'bare';

/** After "to", an unknown word with an object may be a verb. One that ends its phrase is a value: "to beta and…". */
function mayBeInfinitive(tokens: readonly Token[], at: number): boolean {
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
function innerAfter(inner: Inner, tokens: readonly Token[], at: number, opener: Verb): Inner {
  if (inner === 'bare' || (inner === 'tensed' && isPluralVerb(tokens, at))) return 'bare';
  const clause = clauseAt(tokens, at, opener);
  return clause === 'none' ? inner : clause;
}

/** `undefined` is a sure no. */
type Verdict = 'sure' | 'doubtful' | undefined;

/** The word at `at`, if it could be a verb. Before an article, even an unlisted word could. */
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
  // After an item of one word, this may be the next: "list, inspect, and remove commands".
  const item = joint - (tokens[joint - 1]?.lower === ',' ? 2 : 1);
  const mayBeItem = tokens[item - 1]?.lower === ',' && tokens[item]?.kind === 'word' && next?.kind === 'word';
  if (mayBeItem && next.lower !== 'of' && verb.odds === 'sure' && !isConjunction(next.lower)) return 'doubtful';
  // In "for create and delete requests" the pair names two things.
  const partner = verbOf(tokens[joint - 1]?.lower);
  if (partner?.form === verb.form && !isChangeVerb(verb.stem) && partner.odds !== 'unlikely') return undefined;
  // A last word is mostly a noun, but headlines drop the object: "Promote X to GA and lock".
  if (!next || next.lower === '.')
    return tokens[joint - 2]?.lower === 'to' && verb.odds !== 'unlikely' ? 'doubtful' : undefined;
  if (next.kind === 'mark' || isConjunction(next.lower)) return undefined;
  if (verb.odds === 'sure') {
    if (next.lower === 'of') return undefined;
    // With no object it may be a noun in a list: "backup, restore into a new instance, and recovery".
    const mayBeNoun = isPreposition(next.lower) || (isOperationVerb(verb.stem) && next.kind === 'word');
    return mayBeNoun || verb.stem === 'do' ? 'doubtful' : 'sure';
  }
  if (isPreposition(next.lower) || mainVerbAfter(tokens, verb.at) !== undefined) return undefined;
  if (verb.stem === 'fix' || next.kind === 'code' || /^(?:up$|back$|--)/.test(next.lower)) return 'sure';
  if (isChangeVerb(verb.stem) && !partner && !namesOperation(next.lower.replace(/s$/, ''))) return 'sure';
  return verb.odds === 'likely' ? 'doubtful' : undefined;
}

/** The later verbs that share the opening verb's subject: "Add X and *remove* Y". */
export interface JoinedVerbs {
  sure: PlacedVerb[];
  /** Words that may be such verbs, but may be nouns or belong to an inner clause. */
  doubtful: PlacedVerb[];
}

/** Whether a verb returns to the outer clause. A changelog's own verbs mostly do. */
function asOuterVerb(verb: PlacedVerb, opener: PlacedVerb, inner: Inner, isAfterComma: boolean): Verdict {
  // No program promotes or deprecates, so these fit no inner clause.
  if (inner === 'none' || /^(?:promote|graduate|deprecate)$/.test(verb.stem)) return 'sure';
  const fitsInner = inner === 'bare' || verb.form === 'third' || opener.form === 'past';
  const isRepeated = verb.stem === opener.stem;
  if (inner === 'bare' && namesGoal(verb.stem) && !isAfterComma && !isRepeated) return undefined;
  if (isChangeVerb(verb.stem))
    return !fitsInner || (isAfterComma && isRepeated) || (isRepeated && verb.form === 'base') ? 'sure' : 'doubtful';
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
    const isInSeries = hasInnerSeries;
    hasInnerSeries ||= isMark && inner === 'bare' && !isConjunction(tokens[joint + 1]?.lower);
    if (!verb || !agrees || verb.form === 'past') continue;
    // "Deprecate X, use Y instead" ends in advice.
    if (isMark && lastAdvice > joint && !isMaintainerVerb(verb.stem)) continue;
    if (tokens[joint - 2]?.lower === 'to' && !isMark && mayBeInfinitive(tokens, joint - 1)) continue;
    const isVerb = joint === opener.at + 1 ? 'sure' : asVerb(tokens, verb, joint);
    const isAfterComma = isMark || tokens[joint - 1]?.lower === ',';
    // A comma before "and" closes the inner clause, unless that holds a series of its own.
    const closesInner = word === 'and' && isAfterComma && !isInSeries && verb.form === 'base';
    const mayBeGoal = inner === 'bare' && /^(?:improve|reduce|avoid|prevent)$/.test(verb.stem);
    const isOuter = closesInner ? (mayBeGoal ? 'doubtful' : 'sure') : asOuterVerb(verb, opener, inner, isAfterComma);
    hasInnerSeries ||= isMark && inner !== 'none';
    // "Remove the flag and restart the node" is a pair of steps.
    const mayBeStep = verb.form === 'base' && /^(?:re(?:start|create|install)|run|delete|drain)$/.test(verb.stem);
    if (isVerb && isOuter && mayBeStep) joined.doubtful.push(verb);
    else if (isVerb && isOuter) joined[isVerb === 'sure' ? isOuter : 'doubtful'].push(verb);
  }
  return joined;
}
