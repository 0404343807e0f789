import { describe, expect } from 'vitest';
import { openApiViolations } from '../../support/github/openapi';
import type { LoggedRequest } from '../../support/github/server';
import {
  bodies,
  connect,
  ISSUE,
  ISSUE_PATH,
  MINUTE,
  PULL,
  PULL_PATH,
  REPOSITORY,
  statuses,
  test,
  valueOf,
} from './fixture';

describe("GitHub's OpenAPI description", () => {
  test('allows every request and every reply', async ({ github, signedIn, signedOut, advance }) => {
    const labels = Array.from({ length: 101 }, (_, index) => `area/${index}`);
    github.addLabels(REPOSITORY, labels);
    const old = github.addIssue(REPOSITORY, {
      number: 3,
      title: 'Ancient',
      state: 'not-planned',
      author: null,
      body: null,
    });
    const foreign = github.addPull(REPOSITORY, { number: 4, state: 'merged', author: null, labels: ['kind/bug'] });
    github.edit(PULL, { state: 'draft', labels: ['kind/bug'] });

    for (const address of [ISSUE, PULL, old, foreign, { ...ISSUE, number: 99 }]) await signedIn.issue(address, 'user');
    await signedIn.labels(REPOSITORY, 'user');
    await signedIn.findIssues(REPOSITORY, 'ancient');
    await signedIn.findPull(REPOSITORY, 'example-author:topic');
    await signedIn.closedPulls(REPOSITORY, 1);
    await signedIn.canEdit(await valueOf(signedIn.pull(foreign)));
    await signedIn.updatePull(foreign, ...bodies('An example description.', 'Not allowed'));
    await signedIn.updatePull(PULL, ...bodies('Before', 'x'.repeat(70_000)));
    await connect(github, () => Promise.resolve('expired')).issue(ISSUE, 'user');
    github.deleteIssue(old);
    await signedOut.issue(old, 'user');
    advance(MINUTE);
    github.renameRepository(REPOSITORY, 'example/renamed');
    await signedIn.updatePull(PULL, ...bodies('Before', 'After'));
    await signedIn.issue({ ...ISSUE, repository: 'example/renamed' }, 'user');
    advance(MINUTE);
    await signedIn.issue({ ...ISSUE, repository: 'example/renamed' }, 'user');

    expect(new Set(statuses(github))).toEqual(new Set([200, 301, 304, 307, 401, 403, 404, 410, 422]));
    expect(openApiViolations(github.requests)).toEqual([]);
  });

  const departures: [string, Partial<LoggedRequest>, string][] = [
    ['an unknown path', { path: '/repos/a/b/tickets/1' }, 'not a described operation'],
    ['an unknown method', { method: 'PUT' }, 'not a described operation'],
    ['a word for a number', { path: '/repos/a/b/issues/one' }, 'issue_number must be integer'],
    ['an unknown parameter', { query: { colour: 'red' } }, 'additional properties'],
    ['an unknown value', { path: '/repos/a/b/issues', query: { sort: 'size' } }, 'sort must be equal to one of'],
    ['a missing parameter', { path: '/search/issues' }, "required property 'q'"],
    ['a wrong request body', { method: 'PATCH', path: PULL_PATH, body: { body: 1 } }, 'request/body must be string'],
    ['an incomplete reply', { answer: { status: 200, body: { number: 1 } } }, 'reply must have required property'],
    ['an unknown status', { answer: { status: 418 } }, 'status 418 is not described'],
  ];
  test.for(departures)('refuses %s', ([, change, complaint]) => {
    const request = { method: 'GET', path: ISSUE_PATH, query: {}, headers: {}, body: undefined, ...change };
    expect(openApiViolations([request]).join('\n')).toContain(complaint);
  });
});
