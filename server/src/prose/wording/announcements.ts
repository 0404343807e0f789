/** A note that announces a change as a state, "X has been removed", recast to start with what was done. */
import { replace, type Edit } from '../../text/edits';
import { oncePer, wordList } from '../../text/lazy';
import { verbOf } from '../english/verbs';
import {
  ACTION_MARKER,
  isAdverb,
  isAuxiliary,
  isConjunction,
  isFunctionWord,
  isSubordinator,
  startsObject,
} from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import type { Token } from '../parse/tokens';
import { leavesEntryBehind } from '../tense/openers';
import { asOpening } from '../tense/rewording';
import { namesPart, putBefore, subjectOf, type Subject } from './subject';

export interface Recasting {
  edits: Edit[];
  isSure: boolean;
}

/** What becomes of the words after the subject. */
interface Predicate {
  verb: string;
  /** How many tokens give way, and the words that stand in for them. */
  length: number;
  text: string;
  isSure: boolean;
}

const LONGEST_PREDICATE = 10;
const BE = '(?:is|are)';
const DONE = '(?:was|were|ha(?:s|ve) (?:now )?been)';
const STAGE = String.raw`(?:alpha|beta|ga|stable|general availability|\S*v\d\S*)`;
const PROMOTED = new RegExp(
  String.raw`^(?:(?:${BE}|${DONE}|has|have) )?(?:now )?(?:being )?(promot|graduat|mov)(?:ed|es?|ing)(?= (?:from ${STAGE} )?to (${STAGE})(?: |$))`,
);
const MATURE = new RegExp(
  String.raw`^${BE} now (?:in )?(beta|ga|stable|generally available)(?= [.,;(]| and | in | via |$)`,
);
const SWITCHED = new RegExp(`^(?:${BE} now|${DONE}) ((?:en|dis)abled(?= by default)|locked(?= to ))`);
const EDITED = new RegExp(
  `^(?:(${DONE})|${BE}(?: now)?) (removed|added|renamed|introduced|updated|upgraded)(?= [.,;]| (?:and|to|from|in|for) |$)`,
);

const wordsOf = (tokens: readonly Token[]): string =>
  tokens.map(({ lower, text }) => lower || text.replaceAll(' ', '_')).join(' ');
const lengthOf = (match: RegExpExecArray): number => match[0].split(' ').length;

/** With one of these, "is removed" tells what happens at run time. */
const setsCondition = wordList(
  'when whenever if unless once after before during while until automatically every each upon on',
);

function stateAfter(subject: Subject, rest: readonly Token[]): Predicate | undefined {
  const ahead = wordsOf(rest.slice(0, LONGEST_PREDICATE));
  const isNamed = subject.hasCode || namesPart(subject.head);
  // "Was removed in 1.20" is history.
  if (/^(?:was|were) (?:\S+ ){1,5}in /.test(ahead)) return undefined;
  const promoted = PROMOTED.exec(ahead);
  if (promoted) {
    const [, root = '', stage = ''] = promoted;
    // A move may be in either direction, or of a Pod to a version.
    if (root === 'mov' && !/^(?:ga|stable|general)/.test(stage)) return undefined;
    return {
      verb: root === 'promot' ? 'promoted' : 'graduated',
      length: lengthOf(promoted),
      text: '',
      isSure: root !== 'mov' || isNamed,
    };
  }
  const mature = MATURE.exec(ahead);
  if (mature) {
    const stage = mature[1] === 'generally available' ? 'GA' : (rest[lengthOf(mature) - 1]?.text ?? '');
    // "The sort order is now stable" is about no stage.
    if (mature[1] === 'stable' && !/^(?:feature|gate|api)$/.test(subject.head)) return undefined;
    return { verb: 'promoted', length: lengthOf(mature), text: ` to ${stage}`, isSure: isNamed };
  }
  const isNew = subject.words.some(({ lower }) => lower === 'new') && namesPart(subject.head);
  if (!isNamed || (!isNew && rest.some(({ lower }) => setsCondition(lower)))) return undefined;
  const switched = SWITCHED.exec(ahead);
  if (switched) return { verb: switched[1] ?? '', length: lengthOf(switched), text: '', isSure: true };
  const edited = EDITED.exec(ahead);
  if (!edited) return undefined;
  // "The label is added to each node" may be what a program does, but no program adds a flag.
  const isOnce =
    edited[1] !== undefined ||
    /^(?:gate|flag|feature)$/.test(subject.head) ||
    isNew ||
    subject.words.some(({ lower }) => lower === 'deprecated');
  return isOnce ? { verb: edited[2] ?? '', length: lengthOf(edited), text: '', isSure: true } : undefined;
}

/** Whether a verb that shares the old subject may follow the conjunction or comma at `at`. */
function joinsVerb(tail: readonly Token[], at: number): boolean {
  const word = tail[at]?.lower ?? '';
  if (word !== ',' && !isConjunction(word)) return false;
  const skipped = Number(isAdverb(tail[at + 1]?.lower));
  const [next = '', after] = tail.slice(at + 1 + skipped, at + 3 + skipped).map(({ lower }) => lower);
  if (isAuxiliary(next) || /^(?:no|now|not|it|they|on|off)$/.test(next) || skipped > 0) return true;
  // Without a comma, a clause of its own would read as a second object.
  const opensClause = word === 'and' && tail[at - 1]?.lower !== ',' && startsObject(next);
  if (opensClause) return tail.slice(at, at + LONGEST_PREDICATE).some(({ lower }) => isAuxiliary(lower));
  const verb = verbOf(next);
  return verb
    ? verb.form !== 'gerund'
    : next.endsWith('ed') || (next !== '' && !isFunctionWord(next) && (next.endsWith('s') || startsObject(after)));
}

const BY_DEFAULT = /^(?:, )?and (?:(?:is|are) )?(?:now )?(?=(?:(?:en|dis)abled|on|off) by default)/;
const SECOND_VERB = /^(?:, )?and (?=(?:is|are|has|have|can|cannot|will|may|should|must) )/;

/** The words at the head of `ahead` that join a second predicate to the old subject, and what joins it instead. */
function jointIn(
  ahead: string,
  { isPlural }: Subject,
  verb: string,
): [string, string] | undefined {
  const byDefault = /^(?:promoted|graduated)$/.test(verb) ? BY_DEFAULT.exec(ahead)?.[0] : undefined;
  if (byDefault !== undefined) return [byDefault, ','];
  const joint = SECOND_VERB.exec(ahead)?.[0];
  if (joint === undefined) return undefined;
  return [joint, isPlural ? '; they' : '; it'];
}

/** The edits that let the rest of the sentence follow the new verb. Nothing, if it cannot. */
function tailEdits(
  tokens: readonly Token[],
  from: number,
  subject: Subject,
  { verb }: Predicate,
): Edit[] | undefined {
  const edits: Edit[] = [];
  const tail = tokens.slice(from - 1);
  let isOwnClause = true;
  for (let at = 1; at < tail.length && tail[at]?.lower !== ';'; at++) {
    isOwnClause &&= !isSubordinator(tail[at]?.lower) && tail[at]?.lower !== '(';
    const ahead = isOwnClause ? wordsOf(tail.slice(at, at + LONGEST_PREDICATE)) : '';
    const [joint, instead] = jointIn(ahead, subject, verb) ?? [];
    const length = joint === undefined ? 0 : joint.split(' ').length - 1;
    const [before, last] = [tail[at - 1], tail[at + length - 1]];
    if (instead === undefined || !before || !last) {
      if (joinsVerb(tail, at)) return undefined;
      continue;
    }
    if (!tail.slice(at, at + length).every(({ afterBlank, lower }) => afterBlank || lower === ',')) return undefined;
    edits.push(replace({ start: before.end, end: last.end }, instead));
    // From here on the verbs have a subject of their own.
    if (instead !== ',') break;
    at += length;
  }
  return edits;
}

const ACTION = new RegExp(ACTION_MARKER, 'i');

const asksForAction = oncePer(
  ({ text, sentences }: ParsedNote): boolean => ACTION.test(text) || sentences.some((it) => it.isAfterWarning),
);

export function recast(note: ParsedNote, sentence: Sentence): Recasting | undefined {
  const { tokens, place, passage } = sentence;
  // Further on, such a sentence gives the background or the effect of the change.
  if (place !== 'first' && !(place === 'passage' && passage.isItem && !passage.isAnnounced)) return undefined;
  // Whoever must act looks for the name of what they use, so that stays the subject.
  if (asksForAction(note)) return undefined;
  const subject = subjectOf(note, sentence);
  if (!subject) return undefined;
  const rest = tokens.slice(subject.end);
  const predicate = stateAfter(subject, rest);
  if (!predicate) return undefined;
  const { verb, length, text } = predicate;
  const [before, last] = [tokens[subject.end - 1], rest[length - 1]];
  const tail = tailEdits(tokens, subject.end + length, subject, predicate);
  // A comment or a line end among the words would be lost with them.
  if (!before || !last || !tail || !rest.slice(0, length).every(({ afterBlank }) => afterBlank)) return undefined;
  const opening = putBefore(note, subject, asOpening(note, verb, subject.first));
  const edits = [opening.edit, replace({ start: before.end, end: last.end }, text), ...tail];
  return { edits, isSure: predicate.isSure && opening.isSure && !leavesEntryBehind(note) };
}
