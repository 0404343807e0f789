/** The stops at which the author writes words or names an issue. */
import type { Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import { answersOf, isDescribedEarly } from '../../rules/structure/authorship';
import type { Answer } from '../../template/answers';
import { ISSUE_KEYWORD } from '../../template/slots';
import { findOverlapping, textOf, type Span } from '../../text/span';
import { placeInLine, placeOfText, placeOnOwnLine, TIGHT, type Place, type Stop } from './stop';

const FIRST_BULLET = /^(?:[-*+]|\d{1,2}\.)(?=\s|$)/;

/** Typing replaces a sample list but for its first bullet, so that the answer is a list too. */
function placeOfSample(draft: Draft, span: Span): Place {
  const bullet = FIRST_BULLET.exec(textOf(draft.text, span))?.[0];
  if (bullet === undefined) return placeOfText(draft, span);
  const { start, room } = placeInLine(draft, span.start + bullet.length);
  return { ...placeOfText(draft, { start, end: Math.max(start, span.end) }), room };
}

function placeOf(draft: Draft, { question, state, span, isInLine }: Answer): Place {
  if (state === 'answered' || (state === 'sample' && isInLine)) return placeOfText(draft, span);
  if (state === 'sample') return placeOfSample(draft, span);
  if (isInLine) return placeInLine(draft, span.start);
  return placeOnOwnLine(draft, span.start, question.place === 'code-block' ? TIGHT : undefined);
}

/** `Fixes #`, `Closes ` or `#`, and one word or sample after it. */
const ONE_ISSUE = new RegExp(
  String.raw`^(?<lead>${ISSUE_KEYWORD}(?::? {0,3}#|:? (?=[<[{])|:?$)|#)(?<number> ?(?:[<[({].*|\S*))$`,
  'i',
);

/** In `Fixes #xxx` only the number is typed. It is no answer until it names an issue. */
function atNumber(draft: Draft, stop: Stop): Stop {
  const whole = { start: stop.start, end: stop.end };
  const { lead, number } = ONE_ISSUE.exec(textOf(draft.text, whole))?.groups ?? {};
  if (lead === undefined) return { ...stop, whole };
  const start = whole.start + lead.length;
  if (!lead.endsWith('#') && number === '') return { ...stop, ...placeInLine(draft, start), state: 'empty', whole };

  const namesIssue = stop.state === 'answered' && findOverlapping(draft.references, whole) !== undefined;
  if (namesIssue || /^n\/?a$/i.test(number ?? '')) return { ...stop, start, whole };
  return { ...stop, start, state: number === '' ? 'empty' : 'sample', whole };
}

/** The description may stand above the template, and an issue may be named anywhere. */
function isAnsweredElsewhere(draft: Draft, { question, state }: Answer): boolean {
  if (state !== 'empty') return false;
  if (question.kind === 'issue') return draft.references.length > 0;
  return question.role === 'description' && (draft.cherryPick !== undefined || isDescribedEarly(draft));
}

export function wordStops(description: Description): Stop[] {
  const { draft } = description;
  return answersOf(description).map((answer) => {
    const { question, state } = answer;
    // An instruction must go even where no answer is needed.
    const showsInstruction = state === 'sample' && question.kind === 'text' && answer.leftovers.length > 0;
    const isOptional = !showsInstruction && (question.isOptional || isAnsweredElsewhere(draft, answer));
    const stop: Stop = { asks: 'text', state, isOptional, question, ...placeOf(draft, answer) };
    return question.kind === 'issue' ? atNumber(draft, { ...stop, asks: 'issue' }) : stop;
  });
}
