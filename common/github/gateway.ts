/** The one way to GitHub. It brings in Octokit and zod, so it is loaded when first needed. */
import { isAddress, isRepository } from './addresses';
import { Cache } from './cache';
import { Call } from './call';
import { failed, identifyCaller, within } from './caller';
import { Connection, timedOut } from './connection';
import { directFetch, type Fetch } from './exchange';
import { findIssues, readIssue } from './issues';
import {
  canEdit,
  findPull,
  readClosedPulls,
  readPull,
  readPullFiles,
  readPullsOfCommit,
  readRecentPulls,
  updatePull,
} from './pulls';
import { readBlobText, readDefaultBranch, readLabels, readTemplate } from './repositories';
import { userShape } from './shapes';
import { proxyFor } from './site';
import type { GatewayOptions, GitHub, IssueAddress, Priority, Reply } from './types';

/** Milliseconds for the token, and for the whole call. */
interface Patience {
  token: number;
  total: number;
}

/** A request outlives a call that gave up on it, so a slow reply is in the cache for the next hover. */
const WHILE_TYPING: Patience = { token: 1500, total: 2500 };
/** Longer than the token and two requests can take, so an update is never cut short. */
const PATIENT: Patience = { token: 5000, total: 30_000 };

function patienceOf(priority: Priority): Patience {
  return priority === 'user' ? WHILE_TYPING : PATIENT;
}

/** What a call is about: an issue, a repository, or neither. */
type CallSubject = IssueAddress | string | undefined;

function isPossible(subject: CallSubject): boolean {
  if (subject === undefined) {
    return true;
  }
  return typeof subject === 'string' ? isRepository(subject) : isAddress(subject);
}

async function readLogin(call: Call): Promise<Reply<string>> {
  const reply = await call.fetch('/user', userShape);
  if (!reply.ok) {
    return reply;
  }
  return { ok: true, value: reply.value.login };
}

function fetchFor({ site, isHostProxied }: GatewayOptions): Fetch {
  const proxy = isHostProxied ? undefined : proxyFor(site.apiUrl, process.env);
  if (proxy === undefined) {
    return directFetch;
  }
  return async (url, init) => {
    const { fetchThrough } = await import('./proxy-fetch');
    const fetch = fetchThrough(proxy);
    return fetch(url, init);
  };
}

/** Runs one operation for the present caller, within its time, and only if its subject is a valid name. */
type RunOperation = <T>(
  subject: CallSubject,
  priority: Priority,
  operation: (call: Call) => Promise<Reply<T>>,
  patience?: Patience,
) => Promise<Reply<T>>;

function createRunner(options: GatewayOptions): RunOperation {
  const connection = new Connection(options.site.apiUrl, fetchFor(options), options.signal);
  const cache = new Cache(connection);

  return async (subject, priority, operation, patience = PATIENT) => {
    const start = performance.now();
    const deadline = start + patience.total;
    const hangUpAt = start + PATIENT.total;
    const caller = await identifyCaller(options.token, patience.token, {
      priority,
      deadline,
      hangUpAt,
    });
    if (!isPossible(subject)) {
      return failed(
        caller,
        'not-sent',
        'This is not a repository name or number that GitHub could have.',
      );
    }

    const work = operation(new Call(caller, connection, cache));
    return within(deadline - performance.now(), work, () => timedOut(caller));
  };
}

export function createGateway(options: GatewayOptions): GitHub {
  const run = createRunner(options);
  return {
    issue: (address, priority) =>
      run(address, priority, (call) => readIssue(call, address), patienceOf(priority)),
    labels: (repository, priority) =>
      run(repository, priority, (call) => readLabels(call, repository)),
    findIssues: (repository, query) =>
      run(repository, 'background', (call) => findIssues(call, repository, query), WHILE_TYPING),
    closedPulls: (repository, page) =>
      run(repository, 'user', (call) => readClosedPulls(call, repository, page)),
    pullsOfCommit: (repository, commit) =>
      run(repository, 'user', (call) => readPullsOfCommit(call, repository, commit)),
    pull: (address) => run(address, 'user', (call) => readPull(call, address)),
    pullFiles: (address) => run(address, 'user', (call) => readPullFiles(call, address)),
    blobText: (repository, blob) =>
      run(repository, 'user', (call) => readBlobText(call, repository, blob)),
    findPull: (repository, head) =>
      run(repository, 'user', (call) => findPull(call, repository, head)),
    recentPulls: (repository, priority) =>
      run(repository, priority, (call) => readRecentPulls(call, repository), patienceOf(priority)),
    defaultBranch: (repository, priority) =>
      run(
        repository,
        priority,
        (call) => readDefaultBranch(call, repository),
        patienceOf(priority),
      ),
    template: (repository, priority) =>
      run(repository, priority, (call) => readTemplate(call, repository), patienceOf(priority)),
    user: () => run(undefined, 'user', readLogin),
    canEdit: (pull) => run(pull, 'user', (call) => canEdit(call, pull)),
    updatePull: (address, expected, wanted) =>
      run(address, 'user', (call) => updatePull(call, address, expected, wanted)),
  };
}
