import { describe, expect } from 'vitest';
import type { GitHub } from '../../../common/github/types';
import type { FakeGitHub } from '../../support/github/server';
import { REPOSITORY, test, valueOf } from './fixture';

async function numbersFor(gateway: GitHub, query: string): Promise<number[]> {
  return (await valueOf(gateway.findIssues(REPOSITORY, query))).issues.map(({ number }) => number);
}

const searches = ({ requests }: FakeGitHub) => requests.flatMap(({ query }) => query.q ?? []);

describe('finding issues', () => {
  test('answers from one list of recent open issues while it can', async ({ github, signedOut }) => {
    github.addIssue(REPOSITORY, { number: 123, title: 'Kubelet leaks memory' });
    github.addIssue(REPOSITORY, { number: 45, title: 'Kubelet cannot restart' });
    expect(await numbersFor(signedOut, '')).toEqual([45, 123, 1]);
    expect(await numbersFor(signedOut, '1')).toEqual([123, 1]);
    expect(await numbersFor(signedOut, '2')).toEqual([2]);
    expect(await numbersFor(signedOut, 'KU')).toEqual([45, 123]);
    expect(await numbersFor(signedOut, 'zz')).toEqual([]);
    expect(await numbersFor(signedOut, '9'.repeat(30))).toEqual([]);
    expect(github.requests.map(({ query }) => query)).toEqual([{ state: 'open', sort: 'updated', per_page: '100' }]);
  });

  test('asks for a number that the list lacks', async ({ github, signedIn }) => {
    github.addIssue(REPOSITORY, { number: 77, state: 'closed' });
    expect(await numbersFor(signedIn, '77')).toEqual([77]);
    expect(await numbersFor(signedIn, '78')).toEqual([]);
  });

  test('searches for words that the list lacks', async ({ github, signedIn }) => {
    github.addIssue(REPOSITORY, { number: 77, state: 'closed', title: 'Größe of volumes is wrong' });
    expect(await numbersFor(signedIn, 'volumes größe')).toEqual([77]);
  });

  test('matches the starts of words, and adds older issues to the recent ones', async ({ github, signedOut }) => {
    github.addIssue(REPOSITORY, { number: 77, state: 'closed', title: 'Eviction ignores priority' });
    github.addIssue(REPOSITORY, { number: 78, title: 'Soft eviction is late' });
    github.addIssue(REPOSITORY, { number: 79, title: 'Every victim of an action is deviction' });
    expect(await numbersFor(signedOut, 'eviction')).toEqual([78, 77]);
    expect(await numbersFor(signedOut, 'EVICTION prio')).toEqual([77]);
    expect(await numbersFor(signedOut, 'evict so')).toEqual([78]);
  });

  test('searches once for the first word, while further words are typed', async ({ github, signedOut }) => {
    github.addIssue(REPOSITORY, { number: 77, state: 'closed', title: 'Eviction ignores priority' });
    const query = 'eviction ignores priority';
    for (let end = 'eviction'.length; end <= query.length; end++)
      expect(await numbersFor(signedOut, query.slice(0, end))).toEqual([77]);
    expect(searches(github)).toHaveLength(1);
  });

  test('searches three times at most, and lets no typed text become an operator', async ({ github, signedIn }) => {
    for (let number = 100; number < 200; number++)
      github.addIssue(REPOSITORY, { number, title: 'xyz or repo other secret is' });
    await signedIn.findIssues(REPOSITORY, 'xyz" OR repo:other/secret -is&');
    const lead = `repo:${REPOSITORY} is:issue in:title "xyz"`;
    const whole = `${lead} "or" "repo" "other" "secret"`;
    expect(searches(github)).toEqual([lead, whole, `${whole} "is"`]);
  });

  test('gives the recent matches, and the time, once the limit is reached', async ({ github, signedOut }) => {
    github.addIssue(REPOSITORY, { number: 78, title: 'Soft eviction is late' });
    for (let count = 0; count < 10; count++) await signedOut.findIssues(REPOSITORY, `word${count}`);
    const { issues, failure } = await valueOf(signedOut.findIssues(REPOSITORY, 'eviction'));
    expect([issues.length, failure?.kind]).toEqual([1, 'rate-limited']);
    expect(failure?.retryAt).toBeGreaterThan(Date.now());
  });

  test('keeps a search within 256 characters of words', async ({ github, signedIn }) => {
    await signedIn.findIssues(REPOSITORY, 'w'.repeat(5000));
    expect(github.requests[1]?.query.q?.split('in:title')[1]?.length).toBeLessThan(256);
  });
});
