/** The one way to GitHub. It brings in Octokit and zod, so it is bundled apart and loaded when first needed. */
import { isAddress, isRepository } from './addresses';
import { Cache } from './cache';
import type { Call } from './call';
import { failed, identifyCaller } from './caller';
import { Connection, timedOut } from './connection';
import { within } from './deadline';
import { findIssues, readIssue } from './issues';
import { canEdit, findPull, readPull, updatePullBody } from './pulls';
import { readLabels } from './repositories';
import type { GatewayOptions, GitHub, IssueAddress, Priority, Reply } from './types';

/** Milliseconds for the token, and for the whole call. */
interface Patience {
  token: number;
  total: number;
}

/** A request outlives a call that gave up on it, so a slow reply is in the cache for the next hover. */
const WHILE_TYPING: Patience = { token: 1500, total: 2500 };
/** Longer than the token and two requests can take, so an update is never sent after its call has ended. */
const PATIENT: Patience = { token: 5000, total: 30_000 };

export function createGateway({ site, token }: GatewayOptions): GitHub {
  const connection = new Connection(site.apiUrl);
  const cache = new Cache(connection);

  async function run<T>(
    target: IssueAddress | string,
    priority: Priority,
    operation: (call: Call) => Promise<Reply<T>>,
    patience = PATIENT,
  ): Promise<Reply<T>> {
    const deadline = performance.now() + patience.total;
    const caller = await identifyCaller(token, priority, patience.token);
    if (typeof target === 'string' ? !isRepository(target) : !isAddress(target)) {
      return failed(caller, 'not-sent', 'This is not a repository name or number that GitHub could have.');
    }
    const work = operation({ caller, connection, cache, deadline });
    return within(deadline - performance.now(), work, () => timedOut(caller));
  }

  return {
    issue: (address, priority) =>
      run(address, priority, (call) => readIssue(call, address), priority === 'user' ? WHILE_TYPING : PATIENT),
    labels: (repository, priority) => run(repository, priority, (call) => readLabels(call, repository)),
    findIssues: (repository, query) =>
      run(repository, 'background', (call) => findIssues(call, repository, query), WHILE_TYPING),
    pull: (address) => run(address, 'user', (call) => readPull(call, address)),
    findPull: (repository, head) => run(repository, 'user', (call) => findPull(call, repository, head)),
    canEdit: (pull) => run(pull, 'user', (call) => canEdit(call, pull)),
    updatePullBody: (address, expectedBody, body) =>
      run(address, 'user', (call) => updatePullBody(call, address, expectedBody, body)),
  };
}
