/**
 * Tells whether a sentence opens with a verb, as "Update the cache" does, or with a noun, as
 * "Update requests fail" does.
 */
import { wordList } from '../../text/lazy';
import {
  isAlwaysFinite,
  isChangeVerb,
  opensRecord,
  takesClause,
  takesPreposition,
} from '../english/verb-lists';
import { verbOf, type Verb } from '../english/verbs';
import {
  isAdverb,
  isConjunction,
  isFunctionWord,
  isParticle,
  isPreposition,
  looksPlural,
  looksUninflected,
  namesOperation,
  startsObject,
} from '../english/word-classes';
import { textAt, wordAt, type Token } from '../parse/tokens';
import { hasVerbAfter, mainVerbAfter, startsPredicate } from './main-verb';

/** A verb, and where it stands in its sentence. */
export interface VerbToken extends Verb {
  token: Token;
  at: number;
}

const startsCondition = wordList('when if instead');
/** These verbs address the reader when "that" follows them. */
const asksToThink = wordList('assume consider observe');
/** These forms are plural nouns too, as in "Update defaults". */
const isPluralNounToo = wordList('defaults supports uses needs fails returns');
const followsPhrasalVerb = wordList('to from for');
const linksSentences = wordList('also additionally');
/**
 * "Only sent events" or "Previously used flags" would describe how things were, and no longer the
 * change.
 */
const describesNoun = wordList('only previously currently newly');
/** After "fix:", these verbs say what the fix does. */
const describesFix = wordList('avoid prevent ensure allow make use');

/** The verb at `at`. A word with a capital inside it is a name. */
export function verbAt(tokens: readonly Token[], at: number): VerbToken | undefined {
  const token = tokens[at];
  if (!token || !/^.[a-z-]+$/.test(token.text)) {
    return undefined;
  }
  const verb = verbOf(token.lower);
  return verb && { token, at, ...verb };
}

/** "Adding a flag" is a headline, but "Adding a node takes less time" is a sentence. */
function isHeadlineGerund(tokens: readonly Token[], { stem, at }: VerbToken): boolean {
  return isChangeVerb(stem) && tokens[at + 1]?.kind !== 'fixed' && !hasVerbAfter(tokens, at);
}

/** Whether an article or the like follows the verb: "Fix *the* cache", "Speed up *all* lists". */
function hasPlainObject(tokens: readonly Token[], { at }: VerbToken): boolean {
  const objectAt = isParticle(wordAt(tokens, at + 1)) ? at + 2 : at + 1;
  return startsObject(wordAt(tokens, objectAt));
}

/**
 * Whether the word is or starts a plural subject, whose verb may be in no list: "*Updates* roll
 * out", "*Retry loops* spin".
 */
function startsPluralSubject(
  tokens: readonly Token[],
  { stem, form, odds, at }: VerbToken,
): boolean {
  const second = textAt(tokens, at + 1);
  const third = textAt(tokens, at + 2);
  if (form === 'third' && odds !== 'sure') {
    // "Limits lower than…"
    if (third === 'than') {
      return true;
    }
    const nextVerb = verbOf(second);
    return nextVerb?.form === 'base' && (nextVerb.odds === 'sure' || !isChangeVerb(stem));
  }

  if (form !== 'base' || !looksPlural(second) || !looksUninflected(third)) {
    return false;
  }
  if (namesOperation(second.slice(0, -1))) {
    return true;
  }
  return odds !== 'sure' && !isChangeVerb(stem) && second === second.toLowerCase();
}

/**
 * Whether the word at `at` is a verb that needs a subject: "Support *ends* in June", "Support
 * *dropped* for…".
 */
function needsSubject(tokens: readonly Token[], at: number): boolean {
  const word = textAt(tokens, at);
  if (isAlwaysFinite(word)) {
    return word.endsWith('s') && !isPluralNounToo(word);
  }
  const verb = verbOf(word);
  if (verb?.form === 'third') {
    return verb.odds === 'sure';
  }
  return verb?.form === 'past' && isPreposition(wordAt(tokens, at + 1));
}

/** Whether the very next words show that the word is no verb that records a change. */
function isRuledOutByNextWord(tokens: readonly Token[], verb: VerbToken): boolean {
  const next = wordAt(tokens, verb.at + 1);
  // "Support is…", "Use of…"
  if (startsPredicate(tokens, verb.at + 1) || next === 'of') {
    return true;
  }
  if (startsPluralSubject(tokens, verb)) {
    return true;
  }
  // With no object, "warned when…" would read as how things used to be.
  if (startsCondition(next)) {
    return true;
  }
  if (next === 'that' && asksToThink(verb.stem)) {
    return true;
  }
  return verb.odds !== 'sure' && needsSubject(tokens, verb.at + 1);
}

/**
 * Whether a word that is hardly ever a noun names a method here: "Validate calls are now cached".
 */
function namesMethod(tokens: readonly Token[], { stem, at }: VerbToken): boolean {
  const mainVerb = mainVerbAfter(tokens, at);
  if (mainVerb === undefined || takesClause(stem)) {
    return false;
  }
  return mainVerb <= at + 2 && startsPredicate(tokens, mainVerb);
}

/** Whether the verb and the preposition after it belong together: "Update to v2". */
function isPhrasalVerb(tokens: readonly Token[], { stem, form, at }: VerbToken): boolean {
  if (!takesPreposition(stem) || !followsPhrasalVerb(wordAt(tokens, at + 1))) {
    return false;
  }
  // "Update to the API that renames…" is a noun with its description.
  const hasDescription = tokens.slice(at + 3, at + 6).some((token) => token.lower === 'that');
  return !hasDescription && (form === 'base' || stem === 'switch');
}

/** Whether a verb has a short object and then a condition: "Log gadget names if…". */
function hasCondition(tokens: readonly Token[], { at }: VerbToken): boolean {
  const ahead = tokens.slice(at + 1, at + 5);
  const condition = ahead.findIndex((token) => startsCondition(token.lower));
  if (condition <= 0) {
    return false;
  }
  // An inflected word may be the main verb, as in "Log rotation stops if…".
  return !ahead.slice(0, condition).some((token) => /(?:s|ed)$/.test(token.lower));
}

/** Whether a word that is a noun too, such as "fix" or "log", is a verb here. */
function isNounUsedAsVerb(tokens: readonly Token[], verb: VerbToken): boolean {
  const next = wordAt(tokens, verb.at + 1);
  const mainVerb = mainVerbAfter(tokens, verb.at);
  const hasOtherVerb = mainVerb !== undefined;
  if (isPreposition(next)) {
    return !hasOtherVerb && isPhrasalVerb(tokens, verb);
  }
  // "Check and remove…"
  if (isConjunction(next)) {
    return !hasOtherVerb && verbAt(tokens, verb.at + 2)?.odds === 'sure';
  }
  if (isFunctionWord(next) && next !== 'this' && !isAdverb(next)) {
    return false;
  }

  if (hasOtherVerb) {
    // "Fix X is slow" names a fault, but "Fix versions are now listed" does not.
    const saysNow = wordAt(tokens, mainVerb) === 'now' || wordAt(tokens, mainVerb + 1) === 'now';
    return verb.stem === 'fix' && !saysNow;
  }
  if (verb.odds === 'likely') {
    return true;
  }

  // A word that is mostly a noun needs a sign that it is not.
  const hasCodeObject = /^(?:`|--)/.test(textAt(tokens, verb.at + 1));
  return verb.form === 'base' && (hasCodeObject || hasCondition(tokens, verb));
}

function actsAsVerb(tokens: readonly Token[], verb: VerbToken): boolean {
  const next = tokens[verb.at + 1];
  if (!next) {
    return false;
  }
  const standsAlone = next.kind === 'mark' && next.lower !== '(';
  if (standsAlone && verb.odds !== 'sure') {
    return false;
  }

  if (verb.form === 'past') {
    return true;
  }
  if (verb.form === 'gerund') {
    return isHeadlineGerund(tokens, verb);
  }
  if (hasPlainObject(tokens, verb)) {
    return true;
  }
  if (isRuledOutByNextWord(tokens, verb)) {
    return false;
  }
  if (verb.odds === 'sure') {
    return !namesMethod(tokens, verb);
  }
  return isNounUsedAsVerb(tokens, verb);
}

/**
 * The word at `start` as a verb, or the word after an opening adverb: "Also, fix…", "Correctly
 * handle…".
 */
function verbAfterAdverb(tokens: readonly Token[], start: number): VerbToken | undefined {
  const first = wordAt(tokens, start);
  if (linksSentences(first)) {
    const hasComma = wordAt(tokens, start + 1) === ',';
    return verbAt(tokens, hasComma ? start + 2 : start + 1);
  }
  if (isAdverb(first) && first.endsWith('ly') && !describesNoun(first)) {
    const verb = verbAt(tokens, start + 1);
    return verb?.form === 'base' ? verb : undefined;
  }
  return verbAt(tokens, start);
}

/** The verb that opens the words from `start`, unless the word is a noun there. */
export function openingVerb(tokens: readonly Token[], start: number): VerbToken | undefined {
  const verb = verbAfterAdverb(tokens, start);
  return verb && actsAsVerb(tokens, verb) ? verb : undefined;
}

/**
 * After "fix:", the words may say what was broken, and not what was done: "fix: attach disk
 * failure".
 */
export function mayNameFault(
  tokens: readonly Token[],
  { stem, form, odds, at }: VerbToken,
): boolean {
  const followsFixPrefix = at > 0 && /^(?:bug)?fix(?:\(|$)/.test(wordAt(tokens, 0));
  if (!followsFixPrefix || form !== 'base') {
    return false;
  }

  const saysWhatWasDone =
    isChangeVerb(stem) || (odds === 'sure' && opensRecord(stem)) || describesFix(stem);
  return !saysWhatWasDone && !startsObject(wordAt(tokens, at + 1));
}
