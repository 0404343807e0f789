import { describe, expect } from 'vitest';
import type { IssueAddress } from '../../../common/github/types';
import { problem, type Answer } from '../../support/github/routes';
import {
  AUTHOR,
  connect,
  failureOf,
  ISSUE,
  ISSUE_PATH,
  MINUTE,
  PULL,
  REPOSITORY,
  statuses,
  test,
  TOKEN,
  valueOf,
} from './fixture';

/** Ten minutes after the clock of `advance` starts. */
const RESET = String(Date.parse('2025-01-01T00:10:00Z') / 1000);
const SPENT = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': RESET };

const limited = (status: number, headers: Record<string, string>): Answer => ({ ...problem(status, 'No'), headers });
const numbered = (number: number): IssueAddress => ({ repository: REPOSITORY, number });

describe('a rate limit', () => {
  const waits: [string, Answer, number][] = [
    ['403 with retry-after', limited(403, { 'retry-after': '5' }), 5000],
    ['429 with retry-after and a reset', limited(429, { 'retry-after': '90', ...SPENT }), 90_000],
    ['429 with a date', limited(429, { 'retry-after': 'Wed, 01 Jan 2025 00:03:00 GMT' }), 3 * MINUTE],
    ['403 with nothing remaining', limited(403, SPENT), 10 * MINUTE],
    ['429 with nothing remaining', limited(429, SPENT), 10 * MINUTE],
    ['429 with requests remaining', limited(429, { ...SPENT, 'x-ratelimit-remaining': '9' }), MINUTE],
    ['403 with a reset in the past', limited(403, { ...SPENT, 'x-ratelimit-reset': '1' }), MINUTE],
    ['403 that only says so', problem(403, 'You have exceeded a secondary rate limit'), MINUTE],
    ['429 as a page', { status: 429, body: '<p>Slow down</p>', headers: { 'retry-after': 'soon' } }, MINUTE],
  ];
  test.for(waits)(
    'from a %s stops all requests for its wait',
    async ([, answer, wait], { github, signedIn, advance }) => {
      github.fault(ISSUE_PATH, answer, { times: 1 });
      const failure = await failureOf(signedIn.issue(ISSUE, 'user'));
      expect(failure).toMatchObject({ kind: 'rate-limited', retryAt: Date.now() + wait });
      advance(wait - 1);
      expect((await failureOf(signedIn.pull(PULL))).kind).toBe('rate-limited');
      expect(github.requests).toHaveLength(1);
      advance(1);
      await valueOf(signedIn.issue(ISSUE, 'user'));
    },
  );

  test('is not assumed for a 403 about permissions', async ({ github, signedIn }) => {
    github.fault(ISSUE_PATH, limited(403, { 'x-ratelimit-remaining': '4000' }));
    expect((await failureOf(signedIn.issue(ISSUE, 'user'))).kind).toBe('forbidden');
    await valueOf(signedIn.pull(PULL));
  });

  test('is foreseen when a success used the last request', async ({ github, signedOut, advance }) => {
    github.quota().remaining = 1;
    await valueOf(signedOut.issue(ISSUE, 'user'));
    advance(2 * MINUTE);
    expect((await failureOf(signedOut.issue(PULL, 'user'))).message).toContain('58 minutes');
    await valueOf(signedOut.issue(ISSUE, 'user'));
    expect(statuses(github)).toEqual([200]);
  });

  test('on search leaves other requests alone', async ({ github, signedIn }) => {
    github.quota('search', AUTHOR).remaining = 0;
    expect((await valueOf(signedIn.findIssues(REPOSITORY, 'first'))).failure?.kind).toBe('rate-limited');
    expect((await valueOf(signedIn.findIssues(REPOSITORY, 'second'))).failure?.kind).toBe('rate-limited');
    await valueOf(signedIn.issue(ISSUE, 'user'));
    expect(statuses(github)).toEqual([200, 403, 200]);
  });

  test('ends on signing in', async ({ github }) => {
    const tokens = [undefined, TOKEN];
    const gateway = connect(github, () => Promise.resolve(tokens.shift()));
    github.quota().remaining = 0;
    expect(await failureOf(gateway.issue(ISSUE, 'user'))).toMatchObject({ kind: 'rate-limited', signedIn: false });
    await valueOf(gateway.issue(ISSUE, 'user'));
  });
});

describe('the signed-out budget', () => {
  test('keeps the second half of each hour for hovers', async ({ github, signedOut, advance }) => {
    github.quota().remaining = 31;
    await valueOf(signedOut.issue(ISSUE, 'background'));
    const refused = [
      signedOut.issue(PULL, 'background'),
      signedOut.labels(REPOSITORY, 'background'),
      signedOut.findIssues(REPOSITORY, ''),
    ];
    const hover = signedOut.issue(PULL, 'user');
    for (const call of refused) expect((await failureOf(call)).kind).toBe('not-sent');
    await valueOf(hover);
    expect(github.requests).toHaveLength(2);
    advance(60 * MINUTE);
    await valueOf(signedOut.labels(REPOSITORY, 'background'));
  });

  test('holds in a burst, before GitHub has reported any count', async ({ github, signedOut }) => {
    await Promise.all(Array.from({ length: 80 }, (_, index) => signedOut.issue(numbered(index + 1), 'background')));
    expect(github.quota().remaining).toBe(30);
  });

  test('gives a check the older answer rather than none', async ({ github, signedOut, advance }) => {
    github.quota().remaining = 20;
    await signedOut.issue(ISSUE, 'user');
    advance(20 * MINUTE);
    await valueOf(signedOut.issue(ISSUE, 'background'));
    expect(github.requests).toHaveLength(1);
  });

  test('does not apply with a token', async ({ github, signedIn }) => {
    github.quota('core', AUTHOR).remaining = 5;
    await signedIn.issue(ISSUE, 'user');
    expect(await valueOf(signedIn.issue(PULL, 'background'))).toMatchObject(PULL);
  });
});
