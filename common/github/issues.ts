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

export async function readIssue(call: Call, address: IssueAddress): Promise<Reply<Issue>> {
  const reply = await call.read(issuePath(address), issueShape);
  if (reply.ok || reply.failure.kind !== 'not-found' || !call.caller.isSignedIn) return reply;
  const isReadable = readRepository(call, address.repository).then(({ ok }) => ok);
  const patience = call.caller.deadline - performance.now() - DEADLINE_MARGIN;
  if (!(await within(patience, isReadable, () => false))) return reply;
  const message = 'The repository has no issue or pull request with this number.';
  return failed(call.caller, 'not-found', message, { absent: true });
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** Each typed word starts a word of the title. */
function hasWords({ title }: Issue, typed: readonly string[]): boolean {
  const words = wordsOf(title);
  return typed.every((start) => words.some((word) => word.startsWith(start)));
}

async function findByNumber(call: Call, address: IssueAddress): Promise<IssueMatches> {
  if (!isAddress(address)) return { issues: [] };
  const reply = await call.read(issuePath(address), issueShape);
  if (reply.ok) return { issues: [reply.value] };
  return { issues: [], failure: ['not-found', 'deleted'].includes(reply.failure.kind) ? undefined : reply.failure };
}

/**
 * GitHub finds only whole words, and allows ten searches a minute without a token. So it is asked for the first word,
 * whose answer serves while the others are typed. Only if that is more than a page is it asked for the words that are
 * surely whole, and then for all.
 */
async function search(call: Call, repository: string, words: string[]): Promise<IssueMatches> {
  const issues: Issue[] = [];
  for (const count of new Set([1, Math.max(1, words.length - 1), words.length])) {
    const some = words.slice(0, count);
    if (some.join('').length < SHORTEST_SEARCH) continue;
    // A word has no colon, quote or dash, and in quotes it is no operator either.
    const terms = [`repo:${repository}`, 'is:issue', 'in:title', ...some.map((word) => `"${word}"`)];
    const reply = await call.read(withQuery('/search/issues', { q: terms.join(' '), ...LAST_UPDATED }), searchShape);
    if (!reply.ok) return { issues, failure: reply.failure };
    issues.push(...reply.value.items.filter((issue) => hasWords(issue, words)));
    if (reply.value.items.length < PAGE_SIZE) break;
  }
  return { issues };
}

/** The open ones come first. */
export async function findIssues(call: Call, repository: string, query: string): Promise<Reply<IssueMatches>> {
  const path = withQuery(`${repositoryPath(repository)}/issues`, { state: 'open', ...LAST_UPDATED });
  const recent = await call.read(path, issueListShape);
  if (!recent.ok) return recent;

  const typed = query.trim();
  if (/^\d+$/.test(typed)) {
    // The list has pull requests too; one is offered only for its exact number.
    const issues = recent.value.filter(({ number, isPull }) =>
      isPull ? `${number}` === typed : `${number}`.startsWith(typed),
    );
    const value = issues.length > 0 ? { issues } : await findByNumber(call, { repository, number: Number(typed) });
    return { ok: true, value };
  }
  const words = wordsOf(typed).slice(0, MOST_WORDS);
  const { issues: older, failure } = await search(call, repository, words);
  const found = [...recent.value.filter((issue) => !issue.isPull && hasWords(issue, words)), ...older];
  const issues = [...new Map(found.map((issue) => [issue.number, issue])).values()];
  issues.sort((a, b) => Number(b.state === 'open') - Number(a.state === 'open'));
  return { ok: true, value: { issues, failure } };
}
