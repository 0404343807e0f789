import { describe, expect } from 'vitest';
import { problem } from '../../support/github/routes';
import { failureOf, ISSUE, ISSUE_PATH, MINUTE, REPOSITORY, statuses, test, valueOf } from './fixture';

describe('the cache', () => {
  test('answers for a minute, then revalidates by ETag', async ({ github, signedIn, advance }) => {
    const first = await valueOf(signedIn.issue(ISSUE, 'user'));
    advance(MINUTE - 1);
    await signedIn.issue({ ...ISSUE, repository: REPOSITORY.toUpperCase() }, 'background');
    expect(statuses(github)).toEqual([200]);
    advance(1);
    expect(await valueOf(signedIn.issue(ISSUE, 'user'))).toEqual(first);
    await signedIn.issue(ISSUE, 'user');
    expect(statuses(github)).toEqual([200, 304]);
  });

  test('answers for five minutes when signed out, then sees a change', async ({ github, signedOut, advance }) => {
    await signedOut.issue(ISSUE, 'user');
    github.edit(ISSUE, { state: 'closed' });
    advance(5 * MINUTE - 1);
    expect((await valueOf(signedOut.issue(ISSUE, 'user'))).state).toBe('open');
    advance(1);
    expect((await valueOf(signedOut.issue(ISSUE, 'user'))).state).toBe('closed');
  });

  test('merges concurrent requests for one issue', async ({ github, signedIn }) => {
    const priorities = ['background', 'user', 'user', 'background'] as const;
    const issues = await Promise.all(priorities.map((priority) => valueOf(signedIn.issue(ISSUE, priority))));
    expect(issues.map(({ number }) => number)).toEqual([1, 1, 1, 1]);
    expect(github.requests).toHaveLength(1);
  });

  test('keeps an outage for ten seconds, and the ETag through it', async ({ github, signedIn, advance }) => {
    await signedIn.issue(ISSUE, 'user');
    advance(MINUTE);
    github.fault(ISSUE_PATH, problem(503, 'Unavailable'), { times: 1 });
    await failureOf(signedIn.issue(ISSUE, 'user'));
    advance(9999);
    await failureOf(signedIn.issue(ISSUE, 'user'));
    advance(1);
    await valueOf(signedIn.issue(ISSUE, 'user'));
    expect(statuses(github)).toEqual([200, 503, 304]);
  });

  test('keeps for a minute that an issue is gone', async ({ github, signedIn, advance }) => {
    github.deleteIssue(ISSUE);
    await signedIn.issue(ISSUE, 'user');
    advance(MINUTE - 1);
    expect((await failureOf(signedIn.issue(ISSUE, 'user'))).kind).toBe('deleted');
    expect(statuses(github)).toEqual([410]);
  });

  test('drops its oldest entries rather than grow', async ({ github, signedIn }) => {
    const body = 'x'.repeat(65_000);
    for (let number = 1; number <= 130; number += 1) {
      await signedIn.issue(github.addIssue(REPOSITORY, { number, body }), 'user');
    }
    await signedIn.issue({ ...ISSUE, number: 130 }, 'user');
    await signedIn.issue(ISSUE, 'user');
    expect(github.requests.slice(130).map(({ path }) => path)).toEqual([ISSUE_PATH]);
  });
});
