/** Reads one issue, and finds issues by the start of their number or by words of their title. */
import { isAddress, issuePath, repositoryPath, withQuery } from './addresses';
import type { Call } from './call';
import { failed, within } from './caller';
import { readRepository } from './repositories';
import { issueListShape, issueShape, searchShape } from './shapes';
import type { Issue, IssueAddress, IssueMatches, Reply } from './types';

/** Left before the deadline, so that a plain `not-found` is reported rather than a timeout. */
const DEADLINE_MARGIN = 100;
/** These keep a search within GitHub's limit of 256 characters. */
const MOST_WORDS = 6;
const WORD = /[\p{L}\p{M}\p{N}_]{1,32}/gu;
const SHORTEST_SEARCH = 3;
const PAGE_SIZE = 100;
const LAST_UPDATED = { sort: 'updated', per_page: String(PAGE_SIZE) };

/** GitHub says "not found" for a private repository too, so an issue is called absent only if its repository can be read. */
export async function readIssue(call: Call, address: IssueAddress): Promise<Reply<Issue>> {
  const reply = await call.read(issuePath(address), issueShape);
  if (reply.ok || reply.failure.kind !== 'not-found' || !call.caller.isSignedIn) {
    return reply;
  }

  const patience = call.caller.deadline - performance.now() - DEADLINE_MARGIN;
  const repository = await within(
    patience,
    readRepository(call, address.repository),
    () => undefined,
  );
  if (!repository?.ok) {
    return reply;
  }

  const message = 'The repository has no issue or pull request with this number.';
  return failed(call.caller, 'not-found', message, { absent: true });
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** Whether each typed word starts a word of the issue's title. */
function hasWords(issue: Issue, typed: readonly string[]): boolean {
  const words = wordsOf(issue.title);
  return typed.every((start) => words.some((word) => word.startsWith(start)));
}

/** The recent issues whose number starts with the digits, or else the one issue that has that number. */
async function findByNumber(
  call: Call,
  repository: string,
  digits: string,
  recent: readonly Issue[],
): Promise<IssueMatches> {
  const issues = recent.filter((issue) => {
    const number = String(issue.number);
    // The list has pull requests too; one is offered only for its exact number.
    return issue.isPull ? number === digits : number.startsWith(digits);
  });
  if (issues.length > 0) {
    return { issues };
  }

  const address = { repository, number: Number(digits) };
  if (!isAddress(address)) {
    return { issues: [] };
  }
  const reply = await call.read(issuePath(address), issueShape);
  if (reply.ok) {
    return { issues: [reply.value] };
  }

  const isAbsent = reply.failure.kind === 'not-found' || reply.failure.kind === 'deleted';
  return { issues: [], failure: isAbsent ? undefined : reply.failure };
}

function searchPath(repository: string, words: readonly string[]): string {
  // A word has no colon, quote or dash, and in quotes it is no operator either.
  const quoted = words.map((word) => `"${word}"`);
  const terms = [`repo:${repository}`, 'is:issue', 'in:title', ...quoted];
  return withQuery('/search/issues', { q: terms.join(' '), ...LAST_UPDATED });
}

/**
 * GitHub finds only whole words, and allows ten searches a minute without a token. So it is asked for the first word,
 * whose answer serves while the others are typed. Only if that is more than a page is it asked for the words that are
 * surely whole, and then for all.
 */
async function search(call: Call, repository: string, words: string[]): Promise<IssueMatches> {
  const wholeWords = Math.max(1, words.length - 1);
  const issues: Issue[] = [];
  for (const count of new Set([1, wholeWords, words.length])) {
    const asked = words.slice(0, count);
    if (asked.join('').length < SHORTEST_SEARCH) {
      continue;
    }

    const reply = await call.read(searchPath(repository, asked), searchShape);
    if (!reply.ok) {
      return { issues, failure: reply.failure };
    }
    const { items } = reply.value;
    issues.push(...items.filter((issue) => hasWords(issue, words)));
    if (items.length < PAGE_SIZE) {
      break;
    }
  }
  return { issues };
}

/** The recent and the older issues that have the words in their title, the open ones first. */
async function findByWords(
  call: Call,
  repository: string,
  typed: string,
  recent: readonly Issue[],
): Promise<IssueMatches> {
  const words = wordsOf(typed).slice(0, MOST_WORDS);
  const recentMatches = recent.filter((issue) => !issue.isPull && hasWords(issue, words));
  const searched = await search(call, repository, words);

  const byNumber = new Map<number, Issue>();
  for (const issue of [...recentMatches, ...searched.issues]) {
    byNumber.set(issue.number, issue);
  }
  const found = [...byNumber.values()];
  const open = found.filter((issue) => issue.state === 'open');
  const others = found.filter((issue) => issue.state !== 'open');
  return { issues: [...open, ...others], failure: searched.failure };
}

/** The issues to offer for what has been typed after a `#`. */
export async function findIssues(
  call: Call,
  repository: string,
  query: string,
): Promise<Reply<IssueMatches>> {
  const path = withQuery(`${repositoryPath(repository)}/issues`, {
    state: 'open',
    ...LAST_UPDATED,
  });
  const recent = await call.read(path, issueListShape);
  if (!recent.ok) {
    return recent;
  }

  const typed = query.trim();
  const find = /^\d+$/.test(typed) ? findByNumber : findByWords;
  return { ok: true, value: await find(call, repository, typed, recent.value) };
}
