import { describe, expect } from 'vitest';
import type { GitHub } from '../../../common/github/types';
import { REPOSITORY, test, valueOf } from './fixture';

async function numbersFor(gateway: GitHub, query: string): Promise<number[]> {
  return (await valueOf(gateway.findIssues(REPOSITORY, query))).map(({ number }) => number);
}

describe('finding issues', () => {
  test('answers from one list of recent open issues while it can', async ({ github, signedOut }) => {
    github.addIssue(REPOSITORY, { number: 123, title: 'Kubelet leaks memory' });
    github.addIssue(REPOSITORY, { number: 45, title: 'Kubelet cannot restart' });
    expect(await numbersFor(signedOut, '')).toEqual([45, 123, 1]);
    expect(await numbersFor(signedOut, '1')).toEqual([123, 1]);
    expect(await numbersFor(signedOut, '2')).toEqual([2]);
    expect(await numbersFor(signedOut, 'RESTART kube')).toEqual([45]);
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

  test('lets no typed text become a qualifier or an operator', async ({ github, signedIn }) => {
    await signedIn.findIssues(REPOSITORY, 'x" OR repo:other/secret -is&');
    const words = '"x" "or" "repo" "other" "secret" "is"';
    expect(github.requests[1]?.query.q).toBe(`repo:${REPOSITORY} is:issue in:title ${words}`);
  });

  test('keeps a search within 256 characters of words', async ({ github, signedIn }) => {
    await signedIn.findIssues(REPOSITORY, 'w'.repeat(5000));
    expect(github.requests[1]?.query.q?.split('in:title')[1]?.length).toBeLessThan(256);
  });
});
