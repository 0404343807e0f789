/**
 * Finds the later verbs that share the opening verb's subject, and must change tense with it: "Add
 * X and *remove* Y".
 */
import { wordList } from '../../text/lazy';
import {
  isChangeVerb,
  isMaintainerVerb,
  isOperationVerb,
  namesGoal,
  takesClause,
} from '../english/verb-lists';
import { verbOf } from '../english/verbs';
import {
  addressesReader,
  isAdverb,
  isArticle,
  isConjunction,
  isPreposition,
  isSubordinator,
  looksUninflected,
  namesOperation,
  startsObject,
} from '../english/word-classes';
import { isInLowerCase, wordAt, type Token } from '../parse/tokens';
import { innerClauseAfter, mayBeInfinitive, type InnerClause } from './inner-clause';
import { mainVerbAfter } from './main-verb';
import { openingVerb, verbAt, type VerbToken } from './opening-verb';

export interface JoinedVerbs {
  sure: VerbToken[];
  /** Words that may be joined verbs, but may be nouns or belong to an inner clause. */
  doubtful: VerbToken[];
}

type Certainty = 'sure' | 'doubtful' | 'no';

/** A conjunction, comma or semicolon that may join another verb to the opening one. */
interface Connector {
  at: number;
  /** The clause that the connector stands in. */
  inner: InnerClause;
  /** The inner clause has a series of its own before the connector: "…to list, sort, and…". */
  isInInnerSeries: boolean;
  /** Words such as "you" or "instead" come later in the sentence. */
  isBeforeAdvice: boolean;
}

const isSeparator = wordList(', ;');
const isColonOrDash = wordList(': – — -');
/** No program promotes or deprecates, so these verbs fit no inner clause. */
const fitsNoInnerClause = wordList('promote graduate deprecate');
/** Even after ", and" these verbs may go on with a purpose: "…to save memory, and reduce load". */
const mayContinuePurpose = wordList('improve reduce avoid prevent');
/** "Remove the flag and restart the node" is a pair of steps for the reader. */
const mayBeReadersStep = wordList('restart recreate reinstall run delete drain');

/** The index of the word after a connector, or after its adverb: "and also *remove*". */
function indexAfterConnector(tokens: readonly Token[], at: number): number {
  return isAdverb(wordAt(tokens, at + 1)) ? at + 2 : at + 1;
}

/** The word at `at`, if it could be a verb. Before an article, even an unlisted word could. */
function possibleVerbAt(tokens: readonly Token[], at: number): VerbToken | undefined {
  const token = tokens[at];
  if (!token || !isInLowerCase(token)) {
    return undefined;
  }
  const word = token.lower;
  const next = wordAt(tokens, at + 1);
  if (word === 'does') {
    return { token, at, stem: 'do', form: 'third', odds: 'sure' };
  }
  if (word === 'do' || (word === 'have' && startsObject(next))) {
    return { token, at, stem: word, form: 'base', odds: 'sure' };
  }

  const listed = verbAt(tokens, at);
  if (listed) {
    return listed;
  }
  if (isArticle(next) && looksUninflected(word)) {
    return { token, at, stem: word, form: 'base', odds: 'unlikely' };
  }
  return undefined;
}

/**
 * Whether a verb's form lets it be joined to the opener. A past form needs no change, so it is
 * passed over.
 */
function hasMatchingForm(verb: VerbToken, opener: VerbToken): boolean {
  if (verb.form === 'past') {
    return false;
  }
  // "Added X and remove Y" is a slip of the author's.
  if (opener.form === 'past') {
    return verb.form !== 'gerund';
  }
  return verb.form === opener.form;
}

/**
 * After an item of one word, a verb may be the next item: "list, inspect, and *remove* commands".
 */
function mayBeListItem(tokens: readonly Token[], verb: VerbToken, connectorAt: number): boolean {
  const itemAt = wordAt(tokens, connectorAt - 1) === ',' ? connectorAt - 2 : connectorAt - 1;
  const followsShortItem = tokens[itemAt]?.kind === 'word' && wordAt(tokens, itemAt - 1) === ',';
  const next = tokens[verb.at + 1];
  const mayDescribeNext =
    next?.kind === 'word' && next.lower !== 'of' && !isConjunction(next.lower);
  return verb.odds === 'sure' && followsShortItem && mayDescribeNext;
}

/** In "for create and *delete* requests", the pair of verbs names two things. */
function isSecondOfPair(tokens: readonly Token[], verb: VerbToken, connectorAt: number): boolean {
  const partner = verbOf(wordAt(tokens, connectorAt - 1));
  return partner?.form === verb.form && partner.odds !== 'unlikely' && !isChangeVerb(verb.stem);
}

/** Whether a word that is seldom a noun is a verb before `next`. */
function certaintyOfPlainVerb(verb: VerbToken, next: Token): Certainty {
  if (next.lower === 'of') {
    return 'no';
  }
  // With no object it may be a noun in a list: "backup, restore into a new instance, and recovery".
  const mayBeNoun =
    isPreposition(next.lower) || (isOperationVerb(verb.stem) && next.kind === 'word');
  return mayBeNoun || verb.stem === 'do' ? 'doubtful' : 'sure';
}

/** Whether a word is a verb at all, by the words around it. */
function certaintyOfVerb(
  tokens: readonly Token[],
  verb: VerbToken,
  connectorAt: number,
): Certainty {
  const next = tokens[verb.at + 1];
  if (startsObject(next?.lower)) {
    const isUnlisted = verb.odds === 'unlikely' && !verbOf(verb.stem);
    return isUnlisted ? 'doubtful' : 'sure';
  }
  if (mayBeListItem(tokens, verb, connectorAt)) {
    return 'doubtful';
  }
  if (isSecondOfPair(tokens, verb, connectorAt)) {
    return 'no';
  }

  // A last word is mostly a noun, but headlines drop the object: "Promote X to GA and lock".
  if (!next || next.lower === '.') {
    const followsTarget = wordAt(tokens, connectorAt - 2) === 'to';
    return followsTarget && verb.odds !== 'unlikely' ? 'doubtful' : 'no';
  }
  if (next.kind === 'mark' || isConjunction(next.lower)) {
    return 'no';
  }
  if (verb.odds === 'sure') {
    return certaintyOfPlainVerb(verb, next);
  }
  return certaintyOfNounLikeVerb(tokens, verb, connectorAt);
}

/** Whether a word that is a noun too, such as "update", is a verb before the next word. */
function certaintyOfNounLikeVerb(
  tokens: readonly Token[],
  verb: VerbToken,
  connectorAt: number,
): Certainty {
  const next = wordAt(tokens, verb.at + 1);
  if (isPreposition(next) || mainVerbAfter(tokens, verb.at) !== undefined) {
    return 'no';
  }

  const hasCodeObject = tokens[verb.at + 1]?.kind === 'code' || next.startsWith('--');
  if (verb.stem === 'fix' || hasCodeObject || next === 'up' || next === 'back') {
    return 'sure';
  }

  // "…for patch and update requests"
  const followsVerb = verbOf(wordAt(tokens, connectorAt - 1)) !== undefined;
  const mayDescribeNext = followsVerb || namesOperation(next.replace(/s$/, ''));
  if (isChangeVerb(verb.stem) && !mayDescribeNext) {
    return 'sure';
  }
  return verb.odds === 'likely' ? 'doubtful' : 'no';
}

/**
 * Whether a verb belongs to the opening verb's clause, and not to an inner one. A changelog's own
 * verbs mostly do.
 */
function certaintyOfOuterClause(
  tokens: readonly Token[],
  opener: VerbToken,
  verb: VerbToken,
  connector: Connector,
): Certainty {
  const { inner } = connector;
  if (inner === 'none' || fitsNoInnerClause(verb.stem)) {
    return 'sure';
  }

  // A comma before "and" closes the inner clause, unless that holds a series of its own.
  const word = wordAt(tokens, connector.at);
  const isAfterComma = isSeparator(word) || wordAt(tokens, connector.at - 1) === ',';
  if (word === 'and' && isAfterComma && !connector.isInInnerSeries && verb.form === 'base') {
    return inner === 'bare' && mayContinuePurpose(verb.stem) ? 'doubtful' : 'sure';
  }

  const fitsInner = inner === 'bare' || verb.form === 'third' || opener.form === 'past';
  const repeatsOpener = verb.stem === opener.stem;
  // "Add a cache to save time and improve latency"
  if (inner === 'bare' && namesGoal(verb.stem) && !isAfterComma && !repeatsOpener) {
    return 'no';
  }
  if (isChangeVerb(verb.stem)) {
    const isParallel = repeatsOpener && (isAfterComma || verb.form === 'base');
    return !fitsInner || isParallel ? 'sure' : 'doubtful';
  }
  return !fitsInner || isAfterComma || repeatsOpener ? 'doubtful' : 'no';
}

/** Whether the verb after a connector shares the opening verb's subject. */
function certaintyOfJoin(
  tokens: readonly Token[],
  opener: VerbToken,
  verb: VerbToken,
  connector: Connector,
): Certainty {
  const { at } = connector;
  if (isSeparator(wordAt(tokens, at))) {
    // "Deprecate X, use Y instead" ends in advice.
    if (connector.isBeforeAdvice && !isMaintainerVerb(verb.stem)) {
      return 'no';
    }
  } else if (wordAt(tokens, at - 2) === 'to' && mayBeInfinitive(tokens, at - 1)) {
    // "…to list and remove gadgets" is a pair of infinitives.
    return 'no';
  }

  // In "Check and remove X" the two verbs share their object.
  const followsOpener = at === opener.at + 1;
  const isVerb = followsOpener ? 'sure' : certaintyOfVerb(tokens, verb, at);
  const isOuter = certaintyOfOuterClause(tokens, opener, verb, connector);
  if (isVerb === 'no' || isOuter === 'no') {
    return 'no';
  }
  if (verb.form === 'base' && mayBeReadersStep(verb.stem)) {
    return 'doubtful';
  }
  return isVerb === 'sure' ? isOuter : 'doubtful';
}

/**
 * The indexes after `from` that are in no aside. Brackets hold a clause of their own, unless they
 * open with "and".
 */
function indexesOutsideAsides(tokens: readonly Token[], from: number): number[] {
  const indexes: number[] = [];
  let openAsides = 0;
  for (let at = from + 1; at < tokens.length; at++) {
    const word = wordAt(tokens, at);
    if (word === '(' && wordAt(tokens, at + 1) !== 'and') {
      openAsides++;
    }
    if (word === ')' && openAsides > 0) {
      openAsides--;
    }
    if (openAsides === 0) {
      indexes.push(at);
    }
  }
  return indexes;
}

/**
 * The verb with which a sentence starts again after a colon or a dash at `at`: "Tidy the cache:
 * *fix* its size".
 */
function verbAfterColon(tokens: readonly Token[], at: number): VerbToken | undefined {
  if (!isColonOrDash(wordAt(tokens, at))) {
    return undefined;
  }
  const verb = openingVerb(tokens, at + 1);
  return verb?.form === 'base' && isMaintainerVerb(verb.stem) ? verb : undefined;
}

/** The verbs that are joined to the opener and are not in the past tense. */
export function joinedVerbs(tokens: readonly Token[], opener: VerbToken): JoinedVerbs {
  const joined: JoinedVerbs = { sure: [], doubtful: [] };
  const lastAdvice = tokens.findLastIndex((token) => addressesReader(token.lower));
  let inner: InnerClause = takesClause(opener.stem) ? 'bare' : 'none';
  let isInInnerSeries = false;

  for (const at of indexesOutsideAsides(tokens, opener.at)) {
    inner = innerClauseAfter(inner, tokens, at, opener);
    const isBeforeAdvice = at <= lastAdvice;
    const restart = verbAfterColon(tokens, at);
    if (restart && !isBeforeAdvice) {
      joined.sure.push(restart);
    }

    const word = wordAt(tokens, at);
    if (!isSeparator(word) && !isConjunction(word)) {
      continue;
    }
    const next = possibleVerbAt(tokens, indexAfterConnector(tokens, at));
    const verb = next && hasMatchingForm(next, opener) ? next : undefined;
    if (verb) {
      const certainty = certaintyOfJoin(tokens, opener, verb, {
        at,
        inner,
        isInInnerSeries,
        isBeforeAdvice,
      });
      if (certainty !== 'no') {
        joined[certainty].push(verb);
      }
    }

    if (isSeparator(word) && inner !== 'none') {
      const isBeforeBareItem = inner === 'bare' && !isConjunction(wordAt(tokens, at + 1));
      const isBeforeVerb = verb !== undefined && (!isBeforeAdvice || isMaintainerVerb(verb.stem));
      isInInnerSeries ||= isBeforeBareItem || isBeforeVerb;
    }
  }
  return joined;
}

/**
 * The past forms that are joined to the opener. Each may be a participle or belong to an inner
 * clause, so few are sure.
 */
export function joinedPastForms(tokens: readonly Token[], opener: VerbToken): JoinedVerbs {
  const joined: JoinedVerbs = { sure: [], doubtful: [] };
  let isInInnerClause = false;
  for (let at = opener.at + 1; at < tokens.length; at++) {
    const word = wordAt(tokens, at);
    isInInnerClause ||= isSubordinator(word) || word === '(';
    if (word !== ',' && !isConjunction(word)) {
      continue;
    }

    const verb = verbAt(tokens, indexAfterConnector(tokens, at));
    if (verb?.form !== 'past') {
      continue;
    }
    if (!isInInnerClause && startsObject(wordAt(tokens, verb.at + 1))) {
      joined.sure.push(verb);
    } else {
      joined.doubtful.push(verb);
    }
  }
  return joined;
}
