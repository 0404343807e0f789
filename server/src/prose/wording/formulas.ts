/**
 * Recognises the words with which a note announces a change as a state, such as "is now Beta" or
 * "has been removed".
 */
import { wordList } from '../../text/lazy';
import { textAt, type Token } from '../parse/tokens';
import { namesProjectPart, type SentenceSubject } from './subject';

/** How the words after a subject turn into a verb before it. */
export interface Formula {
  /** The past form that is to open the sentence. */
  verb: string;
  /** How many tokens after the subject give way. */
  tokenCount: number;
  /** What stands in place of those tokens. */
  replacement: string;
  isSure: boolean;
}

/** How many tokens the patterns can see. */
const REACH = 10;

const IS = '(?:is|are)';
const HAS_BEEN = '(?:was|were|has (?:now )?been|have (?:now )?been)';
/** A stage of maturity, or a version. */
const STAGE = String.raw`(?:alpha|beta|ga|stable|general availability|\S*v\d\S*)`;

const AUXILIARIES = `(?:(?:${IS}|${HAS_BEEN}|has|have) )?(?:now )?(?:being )?`;
const PROMOTE = '(?<root>promot|graduat|mov)(?:ed|es?|ing)';
const TO_STAGE = `(?: from ${STAGE})? to (?<stage>${STAGE})(?: |$)`;
/** "has graduated" before "to GA". */
const PROMOTED = new RegExp(`^${AUXILIARIES}${PROMOTE}(?=${TO_STAGE})`);

const LATER_STAGE = '(?<stage>beta|ga|stable|generally available)';
/** "is now Beta". */
const REACHED_STAGE = new RegExp(`^${IS} now (?:in )?${LATER_STAGE}(?= [.,;(]| and | in | via |$)`);

const SWITCH = '(?<verb>(?:enabled|disabled)(?= by default)|locked(?= to ))';
/** "is now enabled" before "by default". */
const SWITCHED = new RegExp(`^(?:${IS} now|${HAS_BEEN}) ${SWITCH}`);

const EDIT = '(?<verb>removed|added|renamed|introduced|updated|upgraded)';
const AFTER_EDIT = '(?= [.,;]| (?:and|to|from|in|for) |$)';
/** "has been removed" or "is added". */
const EDITED = new RegExp(`^(?:(?<completed>${HAS_BEEN})|${IS}(?: now)?) ${EDIT}${AFTER_EDIT}`);

/** "was removed in 1.20" tells of an earlier release. */
const HISTORY = /^(?:was|were) (?:\S+ ){1,5}in /;

const hasStages = wordList('feature gate api');
/**
 * "The label is added to each node" may be what a program does, but no program adds one of these.
 */
const isMadeByDevelopers = wordList('gate flag feature');
/** With one of these words, "is removed" tells what happens at run time. */
const setsCondition = wordList(
  'when whenever if unless once after before during while until automatically every each upon on',
);

/**
 * The first tokens as the patterns read them: in lower case, with one blank between tokens and none
 * within one.
 */
export function patternText(tokens: readonly Token[]): string {
  const words = tokens
    .slice(0, REACH)
    .map((token) => token.lower || token.text.replaceAll(' ', '_'));
  return words.join(' ');
}

/** How many tokens a part of a `patternText` stands for. */
export function tokenCountOf(matched: string): number {
  return matched.trim().split(' ').length;
}

/** Whether the subject is something of the project's own, and not of its users. */
function isProjectPart(subject: SentenceSubject): boolean {
  return subject.hasCode || namesProjectPart(subject.head);
}

function hasWord(subject: SentenceSubject, word: string): boolean {
  return subject.words.some((token) => token.lower === word);
}

/** "A new field". */
function isNewPart(subject: SentenceSubject): boolean {
  return hasWord(subject, 'new') && namesProjectPart(subject.head);
}

/** "X has graduated to GA" becomes "Graduated X to GA". */
function promoted(subject: SentenceSubject, text: string): Formula | undefined {
  const match = PROMOTED.exec(text);
  if (!match) {
    return undefined;
  }
  const { root, stage = '' } = match.groups ?? {};

  // Unless it ends at the last stage, a move may be in either direction, or of a Pod to a version.
  const isMove = root === 'mov';
  if (isMove && !/^(?:ga|stable|general)/.test(stage)) {
    return undefined;
  }
  return {
    verb: root === 'promot' ? 'promoted' : 'graduated',
    tokenCount: tokenCountOf(match[0]),
    replacement: '',
    isSure: !isMove || isProjectPart(subject),
  };
}

/** "X is now Beta" becomes "Promoted X to Beta". */
function reachedStage(
  subject: SentenceSubject,
  text: string,
  rest: readonly Token[],
): Formula | undefined {
  const match = REACHED_STAGE.exec(text);
  if (!match) {
    return undefined;
  }
  const stage = match.groups?.stage;
  // "The sort order is now stable" is about no stage.
  if (stage === 'stable' && !hasStages(subject.head)) {
    return undefined;
  }

  const tokenCount = tokenCountOf(match[0]);
  const written = stage === 'generally available' ? 'GA' : textAt(rest, tokenCount - 1);
  return {
    verb: 'promoted',
    tokenCount,
    replacement: ` to ${written}`,
    isSure: isProjectPart(subject),
  };
}

/** The formula that only moves the matched `verb` to the front. */
function movingVerb(match: RegExpExecArray): Formula {
  return {
    verb: match.groups?.verb ?? '',
    tokenCount: tokenCountOf(match[0]),
    replacement: '',
    isSure: true,
  };
}

/** "X is now enabled by default" becomes "Enabled X by default". */
function switched(text: string): Formula | undefined {
  const match = SWITCHED.exec(text);
  return match ? movingVerb(match) : undefined;
}

/** "X has been removed" becomes "Removed X". */
function edited(subject: SentenceSubject, text: string): Formula | undefined {
  const match = EDITED.exec(text);
  if (!match) {
    return undefined;
  }
  const isCompleted = match.groups?.completed !== undefined;
  const happenedOnce =
    isCompleted ||
    isMadeByDevelopers(subject.head) ||
    isNewPart(subject) ||
    hasWord(subject, 'deprecated');
  return happenedOnce ? movingVerb(match) : undefined;
}

/** The formula for a sentence, given its subject and the tokens after that. */
export function formulaFor(subject: SentenceSubject, rest: readonly Token[]): Formula | undefined {
  const text = patternText(rest);
  if (HISTORY.test(text)) {
    return undefined;
  }
  const promotion = promoted(subject, text) ?? reachedStage(subject, text, rest);
  if (promotion) {
    return promotion;
  }

  const describesRunTime = !isNewPart(subject) && rest.some((token) => setsCondition(token.lower));
  if (!isProjectPart(subject) || describesRunTime) {
    return undefined;
  }
  return switched(text) ?? edited(subject, text);
}
