import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, vi } from 'vitest';
import { createGateway } from '../../../common/github/gateway';
import type { FakeGitHub } from '../../support/github/server';
import { bodies, connect, failureOf, ISSUE, ISSUE_PATH, PULL, PULL_PATH, REPOSITORY, test, valueOf } from './fixture';

const never = (): Promise<never> => new Promise(() => undefined);

// The sockets are real, but time passes only when a test says so. A call that outwaits its limit therefore never ends.
beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const pass = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000);

async function arrival(github: FakeGitHub, count: number) {
  while (github.requests.length < count) await nextTurn();
}

/** Holds back the next reply for a path, until the function that it returns is called. */
function hold(github: FakeGitHub, path: string) {
  let release = (): void => undefined;
  github.fault(path, { until: new Promise<void>((resolve) => (release = resolve)) }, { times: 1 });
  return release;
}

describe('waiting', () => {
  test.for(['hang', 'stall'] as const)('ends when the server does %s', async (fault, { github, signedIn }) => {
    github.fault('*', fault);
    const whileTyping = [signedIn.issue(ISSUE, 'user'), signedIn.findIssues(REPOSITORY, '')];
    const others = [
      signedIn.issue(ISSUE, 'background'),
      signedIn.labels(REPOSITORY, 'background'),
      signedIn.pull(PULL),
    ];
    await arrival(github, 4);
    await pass(3);
    for (const call of whileTyping) expect((await failureOf(call)).kind).toBe('offline');
    await pass(7);
    for (const call of others) expect((await failureOf(call)).kind).toBe('offline');
  });

  test('for a token that never comes ends in a signed-out hover', async ({ github }) => {
    const hover = connect(github, never).issue(ISSUE, 'user');
    await pass(2);
    expect(await valueOf(hover)).toMatchObject(ISSUE);
  });

  test('for both the token and the server still ends within 3 s', async ({ github }) => {
    github.fault('*', 'hang');
    const hover = connect(github, never).issue(ISSUE, 'user');
    await pass(3);
    expect((await failureOf(hover)).kind).toBe('offline');
  });

  test('for the repository does not turn a 404 into a timeout', async ({ github, signedIn }) => {
    github.fault(`/repos/${REPOSITORY}`, 'hang');
    const hover = signedIn.issue({ ...ISSUE, number: 99 }, 'user');
    await arrival(github, 2);
    await pass(3);
    const failure = await failureOf(hover);
    expect([failure.kind, failure.absent]).toEqual(['not-found', undefined]);
  });

  test('too long for one hover still serves the next', async ({ github, signedIn }) => {
    const release = hold(github, ISSUE_PATH);
    const first = signedIn.issue(ISSUE, 'user');
    await arrival(github, 1);
    await pass(3.5);
    await failureOf(first);
    release();
    await valueOf(signedIn.issue(ISSUE, 'user'));
    expect(github.requests).toHaveLength(1);
  });

  test('in vain for an update says that its outcome is unknown', async ({ github, signedIn }) => {
    github.fault(PULL_PATH, 'hang', { method: 'PATCH' });
    const update = signedIn.updatePull(PULL, ...bodies('Before', 'After'));
    await arrival(github, 2);
    await pass(10);
    expect((await failureOf(update)).message).toMatch(/in time.*may or may not/);
  });
});

test("the host's signal ends the request under way and lets no more out", async ({ github }) => {
  const closing = new AbortController();
  const site = { apiUrl: github.url, host: 'github.com' };
  const gateway = createGateway({ site, token: () => Promise.resolve(undefined), signal: closing.signal });
  github.fault(PULL_PATH, 'hang');
  const pull = gateway.pull(PULL);
  await arrival(github, 1);
  closing.abort();
  for (const call of [pull, gateway.issue(ISSUE, 'user')]) expect((await failureOf(call)).message).toMatch(/in time/);
  expect(github.requests).toHaveLength(1);
});

describe('after a deadline', () => {
  /** Watches the real `fetch`, so that a request counts from the moment that it is begun. */
  const watchFetch = () => vi.spyOn(globalThis, 'fetch');
  afterEach(() => void vi.restoreAllMocks());

  test('the page under way is given up, and no other is asked for', async ({ github, signedIn }) => {
    github.addLabels(
      REPOSITORY,
      Array.from({ length: 900 }, (_, index) => `area/${index}`),
    );
    const fetch = watchFetch();
    const releases = Array.from({ length: 5 }, () => hold(github, '*'));
    const labels = signedIn.labels(REPOSITORY, 'user');
    for (const [page, release] of releases.entries()) {
      await arrival(github, page + 1);
      await pass(7);
      release();
    }
    expect((await failureOf(labels)).kind).toBe('offline');
    expect(fetch.mock.calls.map(([, options]) => options?.signal?.aborted)).toEqual(Array(5).fill(true));
    expect(vi.getTimerCount()).toBe(0);
  });

  test("a hover's late 404 leads to no question about the repository", async ({ github, signedIn }) => {
    const absent = { ...ISSUE, number: 99 };
    const fetch = watchFetch();
    const release = hold(github, `/repos/${REPOSITORY}/issues/99`);
    const hover = signedIn.issue(absent, 'user');
    await arrival(github, 1);
    await pass(3);
    await failureOf(hover);
    release();
    const [, request] = fetch.mock.calls[0] ?? [];
    while (!request?.signal?.aborted) await nextTurn();
    expect(fetch).toHaveBeenCalledTimes(1);
  });

  test.for([
    ['is not followed', false, 1],
    ['is followed for another call that still waits', true, 2],
  ] as const)('a redirect %s', async ([, isShared, requests], { github, signedIn }) => {
    const moved = { ...ISSUE, number: 7 };
    const realFetch = globalThis.fetch;
    const fetch = watchFetch().mockImplementationOnce(async (...args) => {
      const response = await realFetch(...args);
      await pass(3);
      return response;
    });
    github.fault(`/repos/${REPOSITORY}/issues/7`, { status: 301, headers: { location: ISSUE_PATH } });
    const hover = signedIn.issue(moved, 'user');
    const check = isShared ? valueOf(signedIn.issue(moved, 'background')) : undefined;
    await Promise.all([failureOf(hover), check]);
    const [, request] = fetch.mock.calls[0] ?? [];
    while (!request?.signal?.aborted) await nextTurn();
    expect(fetch).toHaveBeenCalledTimes(requests);
  });
});
