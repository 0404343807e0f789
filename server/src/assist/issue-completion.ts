/** What can be written where an issue is named. */
import type { Description } from '../analysis/analysis';
import { sectionOf } from '../draft/draft';
import { CLOSING_KEYWORD } from '../draft/references';
import { lineAt } from '../text/lines';
import { textOf, touches, trimmed, type Span } from '../text/span';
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
