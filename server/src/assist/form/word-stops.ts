/** The stops at which the author writes words or names an issue. */
import type { Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import { answersOf, isDescribedEarly } from '../../rules/structure/authorship';
import type { Answer } from '../../template/model';
import { ISSUE_KEYWORD } from '../../template/slots';
import { findOverlapping, textOf, type Span } from '../../text/span';
import {
  NO_MARGIN,
  placeInLine,
  placeOfText,
  placeOnOwnLine,
  type Stop,
  type StopPlace,
} from './stop';

/** The `-` or `1.` with which a list starts. */
const FIRST_BULLET = /^(?:[-*+]|\d{1,2}\.)(?=\s|$)/;

/** Typing replaces a sample list but for its first bullet, so that the answer is a list too. */
function placeOfSample(draft: Draft, span: Span): StopPlace {
  const bullet = FIRST_BULLET.exec(textOf(draft.text, span))?.[0];
  if (bullet === undefined) {
    return placeOfText(draft, span);
  }
  const { start, room } = placeInLine(draft, span.start + bullet.length);
  return { ...placeOfText(draft, { start, end: Math.max(start, span.end) }), room };
}

function placeOf(draft: Draft, { question, state, span, isInLine }: Answer): StopPlace {
  if (state === 'sample' && !isInLine) {
    return placeOfSample(draft, span);
  }
  if (state !== 'empty') {
    return placeOfText(draft, span);
  }
  if (isInLine) {
    return placeInLine(draft, span.start);
  }
  if (question.place === 'code-block') {
    return placeOnOwnLine(draft, span.start, NO_MARGIN);
  }
  return placeOnOwnLine(draft, span.start);
}

/**
 * What comes before an issue's number: `Fixes #`, `Fixes ` before a bracket, a last `Fixes:`, `#`.
 */
const BEFORE_NUMBER = String.raw`${ISSUE_KEYWORD}(?::? {0,3}#|:? (?=[<[{])|:?$)|#`;
/** One word such as `12` or `xxx`, or a sample in brackets such as `<issue number>`. */
const NUMBER_OR_SAMPLE = String.raw` ?(?:[<[({].*|\S*)`;
const ONE_ISSUE = new RegExp(`^(?<lead>${BEFORE_NUMBER})(?<number>${NUMBER_OR_SAMPLE})$`, 'i');
const NOT_APPLICABLE = /^n\/?a$/i;

/** Narrows the stop of `Fixes #xxx` to the number, which is no answer until it names an issue. */
function narrowToNumber(draft: Draft, stop: Stop): Stop {
  const whole = { start: stop.start, end: stop.end };
  const { lead, number = '' } = ONE_ISSUE.exec(textOf(draft.text, whole))?.groups ?? {};
  if (lead === undefined) {
    return { ...stop, whole };
  }

  const start = whole.start + lead.length;
  const isBareKeyword = !lead.endsWith('#') && number === '';
  if (isBareKeyword) {
    return { ...stop, ...placeInLine(draft, start), state: 'empty', whole };
  }

  const namesIssue =
    stop.state === 'answered' && findOverlapping(draft.references, whole) !== undefined;
  if (namesIssue || NOT_APPLICABLE.test(number)) {
    return { ...stop, start, whole };
  }
  return { ...stop, start, state: number === '' ? 'empty' : 'sample', whole };
}

/** The description may stand above the template, and an issue may be named anywhere. */
function isAnsweredElsewhere(draft: Draft, { question, state }: Answer): boolean {
  if (state !== 'empty') {
    return false;
  }
  if (question.kind === 'issue') {
    return draft.references.length > 0;
  }
  if (question.role !== 'description') {
    return false;
  }
  return draft.cherryPick !== undefined || isDescribedEarly(draft);
}

function stopAtAnswer(draft: Draft, answer: Answer): Stop {
  const { question, state } = answer;
  // An instruction must be removed even where no answer is needed.
  const showsInstruction =
    state === 'sample' && question.kind === 'text' && answer.leftovers.length > 0;
  const isOptional =
    !showsInstruction && (question.isOptional || isAnsweredElsewhere(draft, answer));

  const stop: Stop = { asks: 'text', state, isOptional, question, ...placeOf(draft, answer) };
  if (question.kind === 'issue') {
    return narrowToNumber(draft, { ...stop, asks: 'issue' });
  }
  return stop;
}

export function wordStops(description: Description): Stop[] {
  return answersOf(description).map((answer) => stopAtAnswer(description.draft, answer));
}
