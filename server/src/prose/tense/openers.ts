/**
 * Decides what the verb that opens each sentence is there for. Only one that records a change may
 * change its tense.
 */
import { memoizeLatest, wordList } from '../../text/lazy';
import {
  isAdviceVerb,
  isChangeVerb,
  isMaintainerVerb,
  isSharedVerb,
  isStateVerb,
  opensRecord,
} from '../english/verb-lists';
import { verbOf } from '../english/verbs';
import { isArticle, isFunctionWord, startsObject } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import { firstWordOf, type Sentence } from '../parse/sentences';
import { withoutBackticks, wordAt } from '../parse/tokens';
import { adviceIn } from './advice';
import { hasVerbAfter } from './main-verb';
import { mayBeNoun } from './noun-doubt';
import { mayNameFault, openingVerb, verbAt, type VerbToken } from './opening-verb';
import { prefixKind } from './prefix-kind';

/**
 * A verb records a `change` only if something shows that. `other` is advice, or tells how something
 * behaves.
 */
type VerbPurpose = 'change' | 'unclear' | 'other';

/** A sentence that opens with a verb. */
export interface Opener {
  sentence: Sentence;
  verb: VerbToken;
  purpose: VerbPurpose;
}

/** After a change, a sentence with one of these verbs tells the reader how to go on. */
const pointsReader = wordList(
  'see refer note read visit contact follow consider use set pass specify try migrate switch run',
);
/** After an unknown name and a colon, these verbs still tell what changed. */
const recordsChangeAfterName = wordList('support allow avoid implement expose reduce revert');
/**
 * After a component's name, these verbs of advice tell what changed: "kubeadm: use a shorter
 * timeout".
 */
const recordsChangeInComponent = wordList('use avoid ensure apply stop switch');
const takesAway = wordList('remove drop rename');
/** A change with one of these verbs is seldom followed by what the reader must do about it. */
const needsNoSteps = wordList('fix improve bump refactor');
const opensStep = wordList('use switch migrate');
const marksStep = wordList('users must should');
const opensConsequence = wordList('then failing failure');

/** How many tokens after a verb are searched for a sign of the project's own work. */
const OWN_WORK_REACH = 9;
/** What readers upgrade themselves. */
const READERS_SOFTWARE = /\b(?:cluster|node|client|driver|plugin)s\b/;
/** "CoreDNS to v1.2.3". */
const DEPENDENCY_TO_VERSION = /^(?!to ).* to (?:version )?v?\d+\.\d+\.\d+/;
/** "`pkg/gadgets` to…", "…to structured logging". */
const SOURCE_CODE = /^(?:the )?(?:pkg|cmd|staging)\/|\b(?:contextual|structured) logging\b/;

/**
 * Whether a verb says how the change is, as in "Requires a restart" and "Applies to new clusters".
 */
export function describesState(sentence: Sentence, verb: VerbToken): boolean {
  if (verb.stem !== 'apply') {
    return isStateVerb(verb.stem);
  }
  const next = wordAt(sentence.tokens, verb.at + 1);
  return isFunctionWord(next) && !startsObject(next);
}

/**
 * Whether the second sentence gives the steps, so that the first is the change: "Remove X. Use Y."
 */
function stepsFollow(note: ParsedNote): boolean {
  const second = note.sentences[1];
  if (!second) {
    return false;
  }
  return opensStep(firstWordOf(second)) || second.tokens.some((token) => marksStep(token.lower));
}

/**
 * Whether the second sentence makes the first an order: "Remove the flag. Otherwise the program
 * will not start."
 */
function consequenceFollows(note: ParsedNote): boolean {
  const tokens = note.sentences[1]?.tokens ?? [];
  return opensConsequence(wordAt(tokens, 0)) || tokens.some((token) => token.lower === 'otherwise');
}

/**
 * What follows a verb of advice may show that the project did the work: "Upgrade X to v1.2.3",
 * "Stop logging Y".
 */
function isOwnWork({ tokens }: Sentence, { stem, at }: VerbToken): boolean {
  const ahead = tokens.slice(at + 1, at + 1 + OWN_WORK_REACH);
  const object = ahead.map(withoutBackticks).join(' ');
  if (stem === 'upgrade') {
    return DEPENDENCY_TO_VERSION.test(object) && !READERS_SOFTWARE.test(object);
  }
  if (stem === 'migrate') {
    return SOURCE_CODE.test(object);
  }
  if (stem !== 'start' && stem !== 'stop') {
    return false;
  }

  const next = verbOf(wordAt(tokens, at + 1));
  return next?.form === 'gerund' && opensRecord(next.stem) && !isSharedVerb(next.stem);
}

/**
 * After a name that is not known, a verb may tell what the named thing does: "Sweeper: skip idle
 * gadgets".
 */
function mayDescribePrefix(note: ParsedNote, sentence: Sentence, { stem }: VerbToken): boolean {
  if (isSharedVerb(stem) || recordsChangeAfterName(stem) || sentence.isAfterWarning) {
    return false;
  }
  const prefix = sentence.tokens.slice(0, sentence.bodyStart);
  const hasName = prefix.some((token) => token.kind === 'word' && /[a-z]/.test(token.text));
  return hasName && prefixKind(sentence, note.lexicon) === undefined;
}

function purposeInFirstSentence(
  note: ParsedNote,
  sentence: Sentence,
  verb: VerbToken,
): VerbPurpose {
  if (mayDescribePrefix(note, sentence, verb)) {
    return 'unclear';
  }
  const { stem } = verb;
  const prefix = prefixKind(sentence, note.lexicon);

  // "Adds" and "Adding" cannot be orders.
  if (verb.form !== 'base') {
    const isChange = opensRecord(stem) || verb.odds === 'sure' || prefix !== undefined;
    return isChange ? 'change' : 'unclear';
  }
  if (sentence.isAfterWarning) {
    return takesAway(stem) && stepsFollow(note) ? 'change' : 'other';
  }
  if (consequenceFollows(note)) {
    return 'unclear';
  }

  // A component's name does not make "kubeadm: delete the old files" a change.
  const changesComponent =
    prefix === 'component' && (!isAdviceVerb(stem) || recordsChangeInComponent(stem));
  const isChange = opensRecord(stem) || changesComponent || isOwnWork(sentence, verb);
  return isChange ? 'change' : 'unclear';
}

/**
 * A later sentence is one more change only if the note began with a change in the same form.
 * `first` is that opener.
 */
function purposeInLaterSentence(
  sentence: Sentence,
  { stem, form }: VerbToken,
  first: Opener | undefined,
): VerbPurpose {
  if (form === 'base' && sentence.isAfterWarning) {
    return 'other';
  }
  const isListed =
    sentence.position === 'passage' && (sentence.passage.isItem || sentence.bodyStart > 0);

  const continuesSeries =
    first !== undefined && first.purpose !== 'other' && first.verb.form === form;
  if (!continuesSeries) {
    // "Added a flag. Removes stale pools." may tell what the flag does. "Added a flag. Remove…" is
    // an order.
    const isOrder = form === 'base' && !(isListed && first);
    return isChangeVerb(stem) && !isOrder ? 'unclear' : 'other';
  }

  const isParallel = isListed || stem === first.verb.stem;
  if (form !== 'base') {
    return isChangeVerb(stem) || isParallel ? 'change' : 'unclear';
  }
  if (!opensRecord(stem)) {
    return pointsReader(stem) && !isParallel ? 'other' : 'unclear';
  }
  // What is added, renamed or deprecated is often followed by what to do about it.
  const mayBeStep = isSharedVerb(stem) && !needsNoSteps(first.verb.stem) && !isParallel;
  return mayBeStep ? 'unclear' : 'change';
}

/** The purpose that the verb and its place in the note suggest, whatever the words after it say. */
function purposeByContext(
  note: ParsedNote,
  sentence: Sentence,
  verb: VerbToken,
  first: Opener | undefined,
): VerbPurpose {
  const { stem } = verb;
  const isFirst = sentence.position === 'first';
  const isImperative = verb.form === 'base';

  if (isMaintainerVerb(stem)) {
    // Readers can be told to fix something too.
    const isAmongSteps = !isFirst && (sentence.isAfterWarning || sentence.passage.isStep);
    return stem === 'fix' && isImperative && isAmongSteps ? 'unclear' : 'change';
  }
  if (prefixKind(sentence, note.lexicon) === 'setting') {
    return isChangeVerb(stem) || stem === 'support' ? 'unclear' : 'other';
  }
  if (sentence.passage.isStep && isImperative) {
    return first?.purpose === 'change' || stem === 'add' ? 'unclear' : 'other';
  }
  if (isFirst) {
    return purposeInFirstSentence(note, sentence, verb);
  }
  return purposeInLaterSentence(sentence, verb, first);
}

function purposeOf(
  note: ParsedNote,
  sentence: Sentence,
  verb: VerbToken,
  first: Opener | undefined,
): VerbPurpose {
  if (verb.form === 'past') {
    const belongsToWarning = sentence.isAfterWarning && sentence.position !== 'first';
    return belongsToWarning ? 'other' : 'change';
  }
  if (sentence.passage.isIntroduced || mayNameFault(sentence.tokens, verb)) {
    return 'other';
  }
  if (verb.form === 'third' && describesState(sentence, verb)) {
    return 'other';
  }
  const advice = verb.form === 'base' ? adviceIn(sentence, verb) : undefined;
  if (advice === 'plain') {
    return 'other';
  }

  const purpose = purposeByContext(note, sentence, verb, first);
  const isInDoubt = advice === 'possible' || mayBeNoun(sentence.tokens, verb, note.lexicon);
  return purpose === 'change' && isInDoubt ? 'unclear' : purpose;
}

/** The sentences that open with a verb. */
export const openersOf = memoizeLatest((note: ParsedNote): Opener[] => {
  const openers: Opener[] = [];
  let first: Opener | undefined;
  for (const sentence of note.sentences) {
    const verb = openingVerb(sentence.tokens, sentence.bodyStart);
    if (!verb) {
      continue;
    }
    const opener = { sentence, verb, purpose: purposeOf(note, sentence, verb, first) };
    if (sentence.position === 'first') {
      first = opener;
    }
    openers.push(opener);
  }
  return openers;
});

/**
 * Whether a sentence stands where a further change could: after the first, and under no warning or
 * introduction.
 */
function mayBeFurtherChange(sentence: Sentence): boolean {
  return (
    sentence.position !== 'first' && !sentence.isAfterWarning && !sentence.passage.isIntroduced
  );
}

/**
 * Whether a later sentence may record a change with a verb that is not understood: "Frobnicate the
 * cache."
 */
export function mayOpenWithUnknownVerb(sentence: Sentence): boolean {
  const { tokens, bodyStart } = sentence;
  if (!mayBeFurtherChange(sentence) || openingVerb(tokens, bodyStart)) {
    return false;
  }

  const word = firstWordOf(sentence);
  if (word === "don't" || word === 'do') {
    return true;
  }
  if (pointsReader(word) || isFunctionWord(word)) {
    return false;
  }
  if (!/^[a-z]+$/.test(word) || /(?:ed|ing)$/.test(word)) {
    return false;
  }

  const verb = verbAt(tokens, bodyStart);
  if (isArticle(wordAt(tokens, bodyStart + 1))) {
    return !verb && !word.endsWith('s');
  }
  return verb?.form === 'base' && !hasVerbAfter(tokens, bodyStart);
}

/**
 * Whether rewording the first sentence would leave the note half converted, with a later change in
 * its old tense.
 */
export const wouldMixTenses = memoizeLatest((note: ParsedNote): boolean =>
  openersOf(note).some(({ sentence, verb, purpose }) => {
    const keepsOldTense = purpose !== 'change' && verb.form !== 'past';
    if (!keepsOldTense || !mayBeFurtherChange(sentence)) {
      return false;
    }
    return opensRecord(verb.stem) && adviceIn(sentence, verb) !== 'plain';
  }),
);
