/** The list that follows a `#`. After words on an issue's own line, Tab writes its first row. */
import type { Issue, IssueMatches } from '../../../common/github/types';
import { singleLine } from '../../../common/markdown-text';
import type { Description } from '../analysis/analysis';
import { replace, type Edit } from '../text/edits';
import { textOf } from '../text/span';
import { answerAround, noIssue, type IssueQuery } from './issue-completion';

export interface IssueRow {
  label: string;
  detail: string;
  /** What the editor matches the typed text against. No further letter or digit fits it. */
  filter: string;
  edit: Edit;
}

const clockTime = (time: number): string => new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' }).format(time);

/** On its own line the author is waiting for issues. In a sentence, `#word` may mean something else. */
function whyMissing({ failure }: IssueMatches, { isAnswer }: IssueQuery): string | undefined {
  if (failure?.retryAt !== undefined) return `GitHub's limit is reached until ${clockTime(failure.retryAt)}`;
  return isAnswer ? failure?.message : undefined;
}

export function issueRows(description: Description, typed: IssueQuery, matches: IssueMatches): IssueRow[] {
  const { query, isAnswer, keyword = '' } = typed;
  const { issues } = matches;
  const row = (label: string, detail: string, text: string, filter = `#${query}`): IssueRow => {
    return { label, detail, filter, edit: replace(typed, text) };
  };
  const rowOf = ({ number, title, state, isPull }: Issue): IssueRow => {
    const detail = `${state} ${isPull ? 'pull request' : 'issue'}`;
    return row(`#${number} ${singleLine(title)}`.trim(), detail, `${keyword}#${number}`);
  };
  const exact = issues.find(({ number }) => String(number) === query);
  const others = issues.filter((issue) => issue !== exact).map(rowOf);
  const missing = whyMissing(matches, typed);
  const notice = missing === undefined ? [] : [row(missing, '', `#${query}`)];
  if (exact) return [rowOf(exact), ...others, ...notice];
  const answer = query === '' && typed.repository === undefined ? answerAround(description, typed) : undefined;
  if (answer?.end === typed.end) {
    const edit = noIssue(description, answer);
    const filter = textOf(description.draft.text, answer);
    return [{ ...row('N/A', 'There is no issue.', '', filter), edit }, ...others, ...notice];
  }
  // Only words on an issue's own line ask for the best match. Anything else stays until a row is picked.
  const isSearch = isAnswer && /^\p{L}/u.test(query);
  if (isSearch || others.length === 0) return [...others, ...notice];
  return [row(`#${query}`, 'as typed', `#${query}`), ...others, ...notice];
}
