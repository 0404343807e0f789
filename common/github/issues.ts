import { isAddress, issuePath, repositoryPath } from './addresses';
import type { Call } from './cache';
import { failed, isSignedIn, within } from './caller';
import { readRepository } from './repositories';
import { issueListShape, issueShape, searchShape } from './shapes';
import type { Issue, IssueAddress, Reply } from './types';

/** Left before the deadline, so that a plain `not-found` is reported rather than a timeout. */
const DEADLINE_MARGIN = 100;
/** These keep a search within GitHub's limit of 256 characters. */
const MOST_WORDS = 6;
const WORD = /[\p{L}\p{M}\p{N}_]{1,32}/gu;
const SHORTEST_SEARCH = 3;

export async function readIssue(call: Call, address: IssueAddress): Promise<Reply<Issue>> {
  const reply = await lookUp(call, address);
  if (reply.ok || reply.failure.kind !== 'not-found' || !isSignedIn(call.caller)) return reply;
  const isReadable = readRepository(call, address.repository).then(({ ok }) => ok);
  if (!(await within(call.caller.deadline - performance.now() - DEADLINE_MARGIN, isReadable, () => false)))
    return reply;
  return failed(call.caller, 'not-found', 'The repository has no issue or pull request with this number.', {
    absent: true,
  });
}

/** Runs on each keystroke, so it asks GitHub only for what the list of recent issues cannot answer. */
export async function findIssues(call: Call, repository: string, query: string): Promise<Reply<Issue[]>> {
  const { caller, connection, cache } = call;
  const url = connection.url(`${repositoryPath(repository)}/issues`, {
    state: 'open',
    sort: 'updated',
    per_page: '100',
  });
  const recent = await cache.read(caller, { url, shape: issueListShape });
  if (!recent.ok) return recent;

  const typed = query.trim().toLowerCase();
  const isNumber = /^\d+$/.test(typed);
  const words = (typed.match(WORD) ?? []).slice(0, MOST_WORDS);
  const matches = ({ number, title }: Issue): boolean =>
    isNumber ? String(number).startsWith(typed) : words.every((word) => title.toLowerCase().includes(word));
  // The list has pull requests too; one is offered only for its exact number.
  const known = recent.value.filter((issue) => (issue.isPull ? String(issue.number) === typed : matches(issue)));
  if (known.length > 0) return { ok: true, value: known };
  return isNumber ? findByNumber(call, { repository, number: Number(typed) }) : search(call, repository, words);
}

function lookUp({ caller, connection, cache }: Call, address: IssueAddress): Promise<Reply<Issue>> {
  return cache.read(caller, { url: connection.url(issuePath(address)), shape: issueShape });
}

async function findByNumber(call: Call, address: IssueAddress): Promise<Reply<Issue[]>> {
  if (!isAddress(address)) return { ok: true, value: [] };
  const reply = await lookUp(call, address);
  if (reply.ok) return { ok: true, value: [reply.value] };
  return ['not-found', 'deleted'].includes(reply.failure.kind) ? { ok: true, value: [] } : reply;
}

async function search(
  { caller, connection, cache }: Call,
  repository: string,
  words: string[],
): Promise<Reply<Issue[]>> {
  if (words.join('').length < SHORTEST_SEARCH) return { ok: true, value: [] };
  // A word has no colon, quote or dash, and in quotes it is no operator either.
  const terms = [`repo:${repository}`, 'is:issue', 'in:title', ...words.map((word) => `"${word}"`)];
  const url = connection.url('/search/issues', { q: terms.join(' '), sort: 'updated', per_page: '20' });
  const reply = await cache.read(caller, { url, shape: searchShape });
  return reply.ok ? { ok: true, value: reply.value.items } : reply;
}
