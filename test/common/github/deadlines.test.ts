import { describe } from 'vitest';
import { connect, failureOf, ISSUE, ISSUE_PATH, PULL, PULL_PATH, REPOSITORY, test, valueOf } from './fixture';

const never = (): Promise<never> => new Promise(() => undefined);

async function timed<T>(work: Promise<T>): Promise<{ result: T; seconds: number }> {
  const start = performance.now();
  const result = await work;
  return { result, seconds: (performance.now() - start) / 1000 };
}

// These wait for the real deadlines, so they wait side by side.
describe.concurrent('waiting', () => {
  test.for(['hang', 'stall'] as const)('ends when the server does %s', async (fault, { github, signedIn, expect }) => {
    github.fault('*', fault);
    const [hover, completion, ...others] = await Promise.all(
      [
        signedIn.issue(ISSUE, 'user'),
        signedIn.findIssues(REPOSITORY, ''),
        signedIn.issue(ISSUE, 'background'),
        signedIn.labels(REPOSITORY, 'background'),
        signedIn.pull(PULL),
      ].map((call) => timed(failureOf(call))),
    );
    expect(hover?.seconds).toBeLessThan(3);
    expect(completion?.seconds).toBeLessThan(3);
    expect([hover, completion, ...others].map((call) => call?.result.kind)).toEqual(Array(5).fill('offline'));
    expect(Math.max(...others.map(({ seconds }) => seconds))).toBeLessThan(10);
  });

  test('for a token that never comes ends in a signed-out hover', async ({ github, expect }) => {
    const { result, seconds } = await timed(valueOf(connect(github, never).issue(ISSUE, 'user')));
    expect(result).toMatchObject(ISSUE);
    expect(seconds).toBeLessThan(3);
  });

  test('for both the token and the server still ends within 3 s', async ({ github, expect }) => {
    github.fault('*', 'hang');
    expect((await timed(failureOf(connect(github, never).issue(ISSUE, 'user')))).seconds).toBeLessThan(3);
  });

  test('for the repository does not turn a 404 into a timeout', async ({ github, signedIn, expect }) => {
    github.fault(`/repos/${REPOSITORY}`, 'hang');
    const failure = await failureOf(signedIn.issue({ ...ISSUE, number: 99 }, 'user'));
    expect(failure.kind).toBe('not-found');
    expect(failure.absent).toBeUndefined();
  });

  test('too long for one hover still serves the next', async ({ github, signedIn, expect }) => {
    github.fault(ISSUE_PATH, { delay: 3500 });
    await failureOf(signedIn.issue(ISSUE, 'user'));
    await valueOf(signedIn.issue(ISSUE, 'user'));
    expect(github.requests).toHaveLength(1);
  });

  test('in vain for an update says that its outcome is unknown', async ({ github, signedIn, expect }) => {
    github.fault(PULL_PATH, 'hang', { method: 'PATCH' });
    const failure = await failureOf(signedIn.updatePullBody(PULL, 'Before', 'After'));
    expect(failure.message).toMatch(/in time.*may or may not/);
  });
});
