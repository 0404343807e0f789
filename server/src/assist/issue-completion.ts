/** What can be written where an issue is named, and what Tab makes of the words that are typed there. */
import type { Answer } from '../../../common/form';
import type { Description } from '../analysis/analysis';
import { sectionOf, type Draft } from '../draft/draft';
import { CLOSING_KEYWORD } from '../draft/references';
import { replace, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { spanAt, textOf, touches, trimmed, type Span } from '../text/span';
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

/** The `#` and the number or words being typed after it, where an issue can be named. */
export function issueQueryAt({ draft }: Description, offset: number): IssueQuery | undefined {
  const line = lineAt(draft.lines, offset);
  const typed = draft.prose.slice(Math.max(line.start, offset - LONGEST_QUERY), offset);
  const [, repository, query] = QUERY.exec(typed) ?? [];
  if (query === undefined) return undefined;
  const start = offset - query.length - 1;
  const section = sectionOf(draft, 'issues');
  if (start === line.start && /^\p{Ll}/u.test(query) && section && touches(section.body, start))
    return { start, end: offset, query, isAnswer: true, keyword: 'Fixes ' };
  // At the start of a line, `#` alone or with several words is a heading.
  if (start === line.start && (query === '' || query.includes(' '))) return undefined;
  return { start, end: offset, query, repository, isAnswer: ANSWER_LEAD.test(typed.slice(0, -query.length - 1)) };
}

/** The ways to answer the section on issues, while it holds no more than the word being typed. */
export function issueAnswers({ draft }: Description, typed: Span): Suggestion[] {
  const body = sectionOf(draft, 'issues')?.body;
  const word = textOf(draft.text, typed);
  if (!body || !touches(body, typed.start) || textOf(draft.text, trimmed(draft.authored, body)) !== word) return [];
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

const KEYWORD = String.raw`(?:${CLOSING_KEYWORD}|refs?|related to):? {0,3}`;
const LEAD = new RegExp(String.raw`\b${KEYWORD}#?$`, 'i');
/** A keyword and `#`, either of which may be left out, and what follows. */
const ANSWER = new RegExp(String.raw`^(${KEYWORD}(?=[#\d]|(?<= )))?(#*) ?(.*)$`, 'is');
const NUMBERS = /^[1-9]\d{0,8}(?:(?:,? and |, ?| )#?[1-9]\d{0,8})*$/;
const NO_ISSUE = /^(?:n\/?a?|no(?:ne| issues?)?)\.?$/i;

/** `N/A` answers a section or a label such as `Issue:`. Elsewhere it would answer nothing, so the slot only goes. */
function noIssue({ draft }: Description, slot: Span): Edit {
  const body = sectionOf(draft, 'issues')?.body;
  const isAsked =
    (body !== undefined && touches(body, slot.start)) || lineAt(draft.lines, slot.start).start < slot.start;
  return replace(slot, isAsked ? 'N/A' : '');
}

/** The keyword, with any `#`, that stands before an offset. */
function leadBefore({ text, lines }: Draft, offset: number): Span {
  const { length } = LEAD.exec(text.slice(lineAt(lines, offset).start, offset))?.[0] ?? '';
  return spanAt(offset - length, length);
}

/** `typed` lies on one line. `listed` is the first row of a list that has been shown for its words. */
export function answerIssue(description: Description, typed: Span, isDismissed: boolean, listed?: string): Answer {
  const { draft } = description;
  const lead = leadBefore(draft, typed.start);
  const whole = { start: lead.start, end: typed.end };
  const given = textOf(draft.text, lead);
  const [, own, hash = '', rest = ''] = ANSWER.exec(textOf(draft.text, typed)) ?? [];
  const keyword = `${(own ?? (given || 'Fixes')).replace(/[ #]+$/, '')} `;
  const write = (line: string): Answer => ({
    edit: line.startsWith(given) ? replace(typed, line.slice(given.length)) : replace(whole, line),
  });

  const numbers = NUMBERS.test(rest) && rest.match(/\d+/g);
  if (numbers) return write(numbers.map((number) => `${keyword}#${number}`).join(', '));
  if (NO_ISSUE.test(rest) || (rest === '' && !isDismissed)) return { edit: noIssue(description, whole) };
  const named = draft.references.find(({ start }) => touches(typed, start));
  if (named && given !== '' && !/^\d/.test(rest)) {
    const lacksKeyword = own === undefined && named.start === typed.end - rest.length;
    return write(lacksKeyword ? keyword + rest : textOf(draft.text, typed));
  }
  if (named) return {};
  const isSearch = given !== '' || hash !== '';
  const found = /#\d+$/.exec(listed ?? '')?.[0];
  if (isSearch && !isDismissed && found !== undefined) return write(keyword + found);
  if (given !== '' && hash !== '') return write(`${keyword}#${rest}`);
  if (isDismissed) return {};
  const [begun] = given === '' && own === undefined ? issueAnswers(description, typed) : [];
  return begun ? { edit: replace(typed, begun.label), isBegun: true } : {};
}
