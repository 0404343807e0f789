import { describe, expect } from 'vitest';
import { problem } from '../../support/github/routes';
import { failureOf, MINUTE, REPOSITORY, statuses, test, valueOf } from './fixture';

const names = (count: number): string[] => Array.from({ length: count }, (_, index) => `area/${index}`);

describe('labels', () => {
  test('come from every page, and each page is revalidated', async ({ github, signedIn, advance }) => {
    github.addLabels(REPOSITORY, names(250));
    const expected = names(250).map((name) => ({ name, description: '' }));
    expect(await valueOf(signedIn.labels(REPOSITORY, 'background'))).toEqual(expected);
    advance(10 * MINUTE - 1);
    await signedIn.labels(REPOSITORY, 'background');
    expect(statuses(github)).toEqual([200, 200, 200]);
    advance(1);
    expect(await valueOf(signedIn.labels(REPOSITORY, 'background'))).toEqual(expected);
    expect(statuses(github).slice(3)).toEqual([304, 304, 304]);
  });

  test('include a page that was added after an unchanged one', async ({ github, signedIn, advance }) => {
    github.addLabels(REPOSITORY, names(100));
    await signedIn.labels(REPOSITORY, 'user');
    const added = { name: 'kind/new', description: 'Just made.' };
    github.addLabels(REPOSITORY, [added]);
    advance(10 * MINUTE);
    expect((await valueOf(signedIn.labels(REPOSITORY, 'user'))).at(-1)).toEqual(added);
  });

  test('are not given in part when the second page fails', async ({ github, signedIn }) => {
    github.addLabels(REPOSITORY, names(150));
    github.fault('/repositories/1/labels', problem(500, 'Server Error'));
    expect((await failureOf(signedIn.labels(REPOSITORY, 'user'))).kind).toBe('bad-reply');
  });

  test('end even if the pages go round in a circle', async ({ github, signedIn }) => {
    github.fault('*', { status: 200, body: [], headers: { link: '<?page=2>; rel="next"' } });
    expect((await failureOf(signedIn.labels(REPOSITORY, 'user'))).message).toContain('did not end');
  });
});
