/** What can be written where an issue is named, and what Tab makes of the words that are typed there. */
import type { Description } from '../analysis/analysis';
import { CLOSING_KEYWORD } from '../draft/references';
import { ISSUE_KEYWORD, NO_ISSUE_SENTENCE } from '../template/slots';
import { replace, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { findCovering, findOverlapping, textOf, touches, type Span } from '../text/span';
import type { Stop } from './form/stop';
import { stopsIn } from './form/stops';
import type { Suggestion } from './suggestion';

/** From the `#` to the cursor. */
export interface IssueQuery extends Span {
  /** A number, or words of a title. */
  query: string;
  /** If one is written before the `#`. */
  repository?: string;
  /** Whether its line only names the issue, so that picking one is a whole answer. */
  isAnswer: boolean;
  /** What such an answer still lacks before the `#`. */
  keyword?: string;
}

const LONGEST_QUERY = 200;
const WORD = String.raw`[\p{L}\p{N}_-]`;
const QUERY = new RegExp(String.raw`(?:^|[\s(,])([\w-]+/[\w.-]+)?#(\p{L}${WORD}*(?: ${WORD}*){1,5}|${WORD}*)$`, 'u');
const ANSWER_LEAD = new RegExp(String.raw`^(?:[-*] |[\w ]+: )?(?:${CLOSING_KEYWORD}|refs?|related to):? \S*$`, 'i');

const issueStopAt = (description: Description, offset: number): Stop | undefined =>
  stopsIn(description).find(({ asks, reach }) => asks === 'issue' && touches(reach, offset));

/** The `#` and the number or words being typed after it, where an issue can be named. */
export function issueQueryAt(description: Description, offset: number): IssueQuery | undefined {
  const { draft } = description;
  const line = lineAt(draft.lines, offset);
  const typed = draft.prose.slice(Math.max(line.start, offset - LONGEST_QUERY), offset);
  const [, repository, query] = QUERY.exec(typed) ?? [];
  if (query === undefined) return undefined;
  const start = offset - query.length - 1;
  if (start === line.start && /^\p{L}/u.test(query) && issueStopAt(description, start))
    return { start, end: offset, query, isAnswer: true, keyword: 'Fixes ' };
  // At the start of a line, `#` alone or with several words is a heading.
  if (start === line.start && (query === '' || query.includes(' '))) return undefined;
  const isAnswer =
    ANSWER_LEAD.test(typed.slice(0, -query.length - 1)) || issueStopAt(description, start)?.start === start + 1;
  return { start, end: offset, query, repository, isAnswer };
}

/** The ways to answer a question on issues, while it holds no more than the word being typed. */
export function issueAnswers(description: Description, typed: Span): Suggestion[] {
  const { text } = description.draft;
  const stop = issueStopAt(description, typed.start);
  const word = textOf(text, typed);
  if (!stop || textOf(text, stop.whole ?? stop) !== word) return [];
  const number = /^\d+$/.test(word) ? word : '';
  const next = number === '' ? 'suggest' : 'stop';
  const links: Suggestion[] = [
    { label: `Fixes #${number}`, kind: 'word', detail: 'Closes the issue on merge.', next },
    { label: `Related to #${number}`, kind: 'word', detail: 'Links the issue, and leaves it open.', next },
  ];
  if (number !== '') return links;
  const all: Suggestion[] = [{ label: 'N/A', kind: 'word', detail: 'There is no issue.', next: 'stop' }, ...links];
  return all.filter(({ label }) => label.toLowerCase().startsWith(word.toLowerCase()));
}

/** A keyword and a `#`, either of which may be left out. */
const LEAD = String.raw`(?:(${ISSUE_KEYWORD}:?)(?: +|(?=[#\d])|$))?(#*) ?`;
/** The author may type the lead again after the template's. */
const ANSWER = new RegExp(`^${LEAD}${LEAD}(.*)$`, 'is');
const NUMBERS = /^[1-9]\d{0,8}(?:(?:,? and |, ?| )#?[1-9]\d{0,8})*$/;
const NO_ISSUE = /^(?:n|n\/?a?|no(?:ne| issues?)?)\.?$/i;

/** `N/A` answers a heading or a label such as `Issue:`. A line that stands alone must say what there is none of. */
export function noIssue(description: Description, answer: Span): Edit {
  const { draft } = description;
  const before = draft.text.slice(lineAt(draft.lines, answer.start).start, answer.start);
  const section = findCovering(draft.sections, answer.start);
  const isAsked = /\p{L}{2}/u.test(before) || section?.role === 'issues';
  const hasFullStop = draft.text[answer.end] === '.';
  return replace(answer, isAsked ? 'N/A' : NO_ISSUE_SENTENCE.slice(0, hasFullStop ? -1 : undefined));
}

/** The whole answer that the `#` of a query belongs to, with its keyword. */
export const answerAround = (description: Description, query: Span): Span | undefined =>
  issueStopAt(description, query.start)?.whole;

export interface IssueAnswer {
  edit: Edit;
  /** Whether the number is still to be typed. */
  isBegun?: boolean;
}

/** `answer` lies on one line, and has any keyword. `listed` is the first row of a list that was shown for its words. */
export function answerIssue(
  description: Description,
  answer: Span,
  isAsTyped: boolean,
  listed?: string,
): IssueAnswer | undefined {
  const { draft } = description;
  const [, givenKeyword, givenMark = '', ownKeyword, ownMark = '', rest = ''] =
    ANSWER.exec(textOf(draft.text, answer)) ?? [];
  const keyword = ownKeyword ?? givenKeyword;
  const hasMark = givenMark + ownMark !== '';
  // After a label, a bare `#` is the template's way to link an issue without closing it.
  const isAfterLabel = /\p{L}{2}/u.test(draft.text.slice(lineAt(draft.lines, answer.start).start, answer.start));
  const lead = keyword === undefined && hasMark && isAfterLabel ? '' : `${keyword ?? 'Fixes'} `;
  const write = (text: string): IssueAnswer => ({ edit: replace(answer, text) });

  if (rest === '') return undefined;
  const numbers = NUMBERS.test(rest) ? (rest.match(/\d+/g) ?? []) : [];
  if (numbers.length > 0) return write(numbers.map((number) => `${lead}#${number}`).join(', '));
  if (NO_ISSUE.test(rest)) return { edit: noIssue(description, answer) };

  const restStart = answer.end - rest.length;
  const named = draft.references.find(({ start }) => restStart <= start && start < answer.end);
  // The template's `Fixes #` is in the way of `owner/name#1`, an address, or a sentence that names an issue.
  if (named && givenMark !== '' && !/^\d/.test(rest))
    return write(named.start === restStart || ownKeyword ? lead + rest : rest);
  if (findOverlapping(draft.references, answer) || isAsTyped) return undefined;

  const found = /#\d+$/.exec(listed ?? '')?.[0];
  if (found !== undefined && (hasMark || keyword !== undefined)) return write(lead + found);
  if (ownMark !== '') return write(`${lead}#${rest}`);
  const [begun] = keyword === undefined && !hasMark ? issueAnswers(description, answer) : [];
  return begun && { ...write(begun.label), isBegun: true };
}
