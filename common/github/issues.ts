import { issuePath } from './addresses';
import type { Call } from './cache';
import { failed, isSignedIn, within } from './caller';
import { readRepository } from './repositories';
import { issueShape } from './shapes';
import type { Issue, IssueAddress, Reply } from './types';

/** Left before the deadline, so that a plain `not-found` is reported rather than a timeout. */
const DEADLINE_MARGIN = 100;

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

export function lookUp({ caller, connection, cache }: Call, address: IssueAddress): Promise<Reply<Issue>> {
  return cache.read(caller, { url: connection.url(issuePath(address)), shape: issueShape });
}
