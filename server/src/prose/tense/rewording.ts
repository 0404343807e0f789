import { replace, type Edit } from '../../text/edits';
import { oncePer } from '../../text/lazy';
import { capitalise } from '../../text/words';
import { isBehaviourVerb, isChangeVerb, opensRecord } from '../english/verb-lists';
import { pastOf, verbOf } from '../english/verbs';
import {
  isAdverb,
  isConjunction,
  isFault,
  isFunctionWord,
  isSubordinator,
  startsObject,
} from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import type { Token } from '../parse/tokens';
import { joinedVerbs, type JoinedVerbs } from './joined-verbs';
import { hasVerbAfter, mainVerbAfter, startsPredicate } from './main-verb';
import { mayHideEntry, openersOf, type Opener } from './openers';
import { verbAt, type PlacedVerb } from './opening-verb';

/** The edits that put a sentence in the house tense, in text order. */
export interface Rewording {
  sure: Edit[];
  /** If there are any, the author must say whether they belong too. */
  doubtful: Edit[];
  /** The new wording may be read as how things used to be. */
  mayMislead?: boolean;
}

/** A word in place of the one that starts a sentence. Where the house style does not say, it keeps that one's case. */
export function asOpening({ style }: ParsedNote, word: string, replaced: Token): string {
  const isCapital = style.capital ?? /^[A-Z]/.test(replaced.text);
  return isCapital ? capitalise(word) : word;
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

const inCaseOf = (token: Token, word: string): Edit =>
  replace(token, token.text === token.lower ? word : capitalise(word));

const pastEdits = (verbs: readonly PlacedVerb[]): Edit[] =>
  verbs
    .filter(({ token, stem }) => pastOf(stem) !== token.lower)
    .map(({ token, stem }) => inCaseOf(token, stem === 'support' ? 'added support for' : pastOf(stem)));

const stemEdits = (verbs: readonly PlacedVerb[]): Edit[] => verbs.map(({ token, stem }) => inCaseOf(token, stem));

function inPast(tokens: readonly Token[], opener: PlacedVerb, open: (word: string) => Edit): Rewording {
  const { sure, doubtful } = joinedVerbs(tokens, opener);
  const past = openingInPast(tokens, opener);
  if (opener.form === 'past' || past === opener.token.lower) {
    // The author has chosen the tense here, so only a plain slip is mended.
    return { sure: pastEdits(sure.filter(({ stem }) => isChangeVerb(stem))), doubtful: [] };
  }
  const mayMislead = [opener, ...sure].some(({ stem }) => isBehaviourVerb(stem));
  return { sure: [open(past), ...pastEdits(sure)], doubtful: pastEdits(doubtful), mayMislead };
}

/** A past form after "and" may be a participle or belong to an inner clause, so few are sure. */
function joinedPasts(tokens: readonly Token[], opener: PlacedVerb): JoinedVerbs {
  const joined: JoinedVerbs = { sure: [], doubtful: [] };
  let isInner = false;
  for (let at = opener.at + 1; at < tokens.length; at++) {
    const word = tokens[at]?.lower ?? '';
    isInner ||= isSubordinator(word) || word === '(';
    if (word !== ',' && !isConjunction(word)) continue;
    const verb = verbAt(tokens, at + (isAdverb(tokens[at + 1]?.lower) ? 2 : 1));
    if (verb?.form !== 'past') continue;
    const isSure = !isInner && startsObject(tokens[verb.at + 1]?.lower);
    joined[isSure ? 'sure' : 'doubtful'].push(verb);
  }
  return joined;
}

function inImperative(tokens: readonly Token[], opener: PlacedVerb, open: (word: string) => Edit): Rewording {
  if (opener.form === 'base') return { sure: [], doubtful: [] };
  const { sure, doubtful } = opener.form === 'past' ? joinedPasts(tokens, opener) : joinedVerbs(tokens, opener);
  return { sure: [open(opener.stem), ...stemEdits(sure)], doubtful: stemEdits(doubtful) };
}

/** `first` is the token that the verb comes to stand in for, if the verb starts the sentence. */
export function inHouseTense(note: ParsedNote, { tokens }: Sentence, verb: PlacedVerb, first?: Token): Rewording {
  const open = (word: string): Edit => replace(verb.token, first ? asOpening(note, word, first) : word);
  return (note.style.tense === 'imperative' ? inImperative : inPast)(tokens, verb, open);
}

/** As an imperative, a record could read as an order, and "Deprecated flags warn" is no record at all. */
const survivesAsImperative = ({ sentence, verb }: Opener): boolean =>
  !sentence.isAfterWarning &&
  !joinsUnknownPast(sentence) &&
  opensRecord(verb.stem) &&
  (sentence.place !== 'later' || verb.stem === 'fix') &&
  (verb.form !== 'past' ||
    startsObject(sentence.tokens[verb.at + 1]?.lower) ||
    !hasVerbAfter(sentence.tokens, verb.at));

/** A joined past form whose stem is not known would stay as it is. */
const joinsUnknownPast = ({ tokens }: Sentence): boolean =>
  tokens.some(({ text }, at) => /^[a-z]+ed$/.test(text) && isConjunction(tokens[at - 1]?.lower) && !verbOf(text));

export interface TenseChange extends Rewording {
  isAuto: boolean;
}

/** The sentences in another tense than the house's. So that no note is left half converted, all are automatic or none. */
export const tenseChanges = oncePer((note: ParsedNote): ReadonlyMap<Sentence, TenseChange> => {
  const { tense } = note.style;
  if (tense === undefined) return new Map();
  const changes = openersOf(note).flatMap((opener) => {
    const { sentence, verb, purpose } = opener;
    if (purpose === 'other') return [];
    const first = verb.at === sentence.body ? verb.token : undefined;
    const { sure, doubtful, mayMislead } = inHouseTense(note, sentence, verb, first);
    const keepsSense = tense === 'past' ? !mayMislead : survivesAsImperative(opener);
    const isSure = purpose === 'change' && doubtful.length === 0 && keepsSense;
    return sure.length > 0 ? [{ sentence, sure, doubtful, isSure }] : [];
  });
  const isAuto =
    changes.every(({ isSure }) => isSure) &&
    !(tense === 'past' && changes.length > 0 && note.sentences.some(mayHideEntry));
  return new Map(changes.map(({ sentence, sure, doubtful }) => [sentence, { sure, doubtful, isAuto }]));
});
