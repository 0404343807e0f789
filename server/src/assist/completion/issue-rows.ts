/** The list that follows a `#`. After words on an issue's own line, Tab writes its first row. */
import type { Issue, IssueMatches } from '../../../../common/github/types';
import { singleLine } from '../../../../common/markdown-text';
import type { Description } from '../../analysis/analysis';
import { replace, type Edit } from '../../text/edits';
import { textOf } from '../../text/span';
import { noIssue } from '../form/finish-issue';
import { answerAround, isSearch, type IssueQuery } from './issues';

export interface IssueRow {
  label: string;
  detail: string;
  /** What the editor matches the typed text against. No further letter or digit fits it. */
  filter: string;
  edit: Edit;
}

function clockTime(time: number): string {
  return new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' }).format(time);
}

/** Why GitHub's issues are missing from the list, if the author should be told. */
function whyMissing({ failure }: IssueMatches, typed: IssueQuery): string | undefined {
  if (failure?.retryAt !== undefined) {
    return `GitHub's limit is reached until ${clockTime(failure.retryAt)}`;
  }
  // On its own line the author is waiting for issues. In a sentence, `#word` may mean anything.
  return typed.isAnswer ? failure?.message : undefined;
}

function rowForIssue(typed: IssueQuery, issue: Issue): IssueRow {
  const type = issue.isPull ? 'pull request' : 'issue';
  return {
    label: `#${issue.number} ${singleLine(issue.title)}`.trim(),
    detail: `${issue.state} ${type}`,
    filter: `#${typed.query}`,
    edit: replace(typed, `${typed.keyword ?? ''}#${issue.number}`),
  };
}

/** A row that leaves the typed text as it is. */
function rowWithoutChange(typed: IssueQuery, label: string, detail: string): IssueRow {
  const text = `#${typed.query}`;
  return { label, detail, filter: text, edit: replace(typed, text) };
}

/** The row `N/A`, if the cursor is after the bare `Fixes #` of a question on issues. */
function rowForNoIssue(description: Description, typed: IssueQuery): IssueRow | undefined {
  if (typed.query !== '' || typed.repository !== undefined) {
    return undefined;
  }
  const answer = answerAround(description, typed);
  if (answer?.end !== typed.end) {
    return undefined;
  }
  return {
    label: 'N/A',
    detail: 'There is no issue.',
    filter: textOf(description.draft.text, answer),
    edit: noIssue(description, answer),
  };
}

/** The row above the other issues, so that Tab does not write one that the author did not mean. */
function leadingRow(
  description: Description,
  typed: IssueQuery,
  hasIssues: boolean,
): IssueRow | undefined {
  const none = rowForNoIssue(description, typed);
  if (none) {
    return none;
  }
  if (isSearch(typed) || !hasIssues) {
    return undefined;
  }
  return rowWithoutChange(typed, `#${typed.query}`, 'as typed');
}

/** The rows for a query: the issue with that very number first, and any failure last. */
export function issueRows(
  description: Description,
  typed: IssueQuery,
  matches: IssueMatches,
): IssueRow[] {
  const exact = matches.issues.find((issue) => String(issue.number) === typed.query);
  const others = matches.issues.filter((issue) => issue !== exact);
  const rows = others.map((issue) => rowForIssue(typed, issue));

  const first = exact
    ? rowForIssue(typed, exact)
    : leadingRow(description, typed, others.length > 0);
  if (first) {
    rows.unshift(first);
  }

  const notice = whyMissing(matches, typed);
  if (notice !== undefined) {
    rows.push(rowWithoutChange(typed, notice, ''));
  }
  return rows;
}
