import { describe, expect } from 'vitest';
import { problem } from '../../support/github/routes';
import type { FakeGitHub, Fault } from '../../support/github/server';
import { bodies, AUTHOR, failureOf, PULL, PULL_PATH, REPOSITORY, statuses, test, valueOf } from './fixture';

const methods = (github: FakeGitHub): string[] => github.requests.map(({ method }) => method);

describe('a pull request', () => {
  test('is fetched anew each time, with its branches and raw line ends', async ({ github, signedOut }) => {
    await signedOut.pull(PULL);
    const fields = { title: 'Pick', body: 'a\r\nb', labels: ['kind/bug'], baseBranch: 'release-1.30' };
    github.edit(PULL, { ...fields, state: 'merged' });
    const pull = await valueOf(signedOut.pull(PULL));
    expect(pull).toEqual({
      ...PULL,
      ...fields,
      state: 'merged',
      head: `${AUTHOR}:topic`,
      author: AUTHOR,
      defaultBranch: 'main',
    });
  });

  test('is found by its branch', async ({ github, signedOut }) => {
    github.addPull(REPOSITORY, { number: 8, head: 'example-fork:fix/a+b&c' });
    expect(await valueOf(signedOut.findPull(REPOSITORY, 'example-fork:fix/a+b&c'))).toBe(8);
    expect(await valueOf(signedOut.findPull(REPOSITORY, 'example-fork:other'))).toBeNull();
    expect((await failureOf(signedOut.findPull(REPOSITORY, 'no-owner'))).kind).toBe('not-sent');
  });

  test('from another branch is not taken for the one asked for', async ({ github, signedOut }) => {
    github.fault('*', { status: 200, body: [{ number: 5, head: { label: 'example-other:main' } }] });
    expect(await valueOf(signedOut.findPull(REPOSITORY, 'example-fork:main'))).toBeNull();
  });

  test.for([
    { author: AUTHOR, writers: [], allowed: true },
    { author: 'example-other', writers: [AUTHOR], allowed: true },
    { author: 'example-other', writers: [], allowed: false },
  ])('by $author with writers $writers is editable: $allowed', async (row, { github, signedIn }) => {
    github.addRepository(REPOSITORY, { writers: row.writers });
    github.edit(PULL, { author: row.author });
    expect(await valueOf(signedIn.canEdit(await valueOf(signedIn.pull(PULL))))).toBe(row.allowed);
  });

  test("is editable by an app's token that may push", async ({ github, signedIn }) => {
    github.addRepository(REPOSITORY, { writers: [AUTHOR] });
    github.fault('/user', problem(403, 'Resource not accessible by integration'));
    expect(await valueOf(signedIn.canEdit(await valueOf(signedIn.pull(PULL))))).toBe(true);
  });

  test('needs a token to be edited', async ({ github, signedOut }) => {
    const pull = await valueOf(signedOut.pull(PULL));
    expect((await failureOf(signedOut.canEdit(pull))).kind).toBe('unauthorized');
    expect((await failureOf(signedOut.updatePull(PULL, ...bodies('Before', 'After')))).kind).toBe('unauthorized');
    expect(github.requests).toHaveLength(1);
  });
});

describe('an update', () => {
  test('writes only the body, which the next hover shows', async ({ github, signedIn }) => {
    await signedIn.issue(PULL, 'user');
    expect((await valueOf(signedIn.updatePull(PULL, ...bodies('Before', 'Après')))).body).toBe('Après');
    expect(github.requests.at(-1)?.body).toEqual({ body: 'Après' });
    expect((await valueOf(signedIn.issue(PULL, 'user'))).body).toBe('Après');
  });

  test("writes a title alone, and not over someone else's", async ({ github, signedIn }) => {
    const pull = await valueOf(signedIn.pull(PULL));
    await signedIn.updatePull(PULL, pull, { ...pull, title: 'Ours' });
    expect([github.requests.at(-1)?.body, github.get(PULL).title]).toEqual([{ title: 'Ours' }, 'Ours']);
    expect((await failureOf(signedIn.updatePull(PULL, pull, { ...pull, title: 'Late' }))).kind).toBe('conflict');
  });

  test('takes a null description for an empty one', async ({ github, signedIn }) => {
    github.edit(PULL, { body: null });
    await signedIn.updatePull(PULL, ...bodies('', 'After'));
    expect(github.get(PULL).body).toBe('After');
  });

  test("does not overwrite someone else's edit", async ({ github, signedIn }) => {
    const { body } = await valueOf(signedIn.pull(PULL));
    github.edit(PULL, { body: 'Theirs' });
    expect((await failureOf(signedIn.updatePull(PULL, ...bodies(body, 'Ours')))).kind).toBe('conflict');
    expect(methods(github)).toEqual(['GET', 'GET']);
  });

  test('is not sent when the fetch before it fails', async ({ github, signedIn }) => {
    github.fault(PULL_PATH, 'cut-off');
    expect((await failureOf(signedIn.updatePull(PULL, ...bodies('Before', 'After')))).message).not.toContain(
      'may or may not',
    );
    expect(methods(github)).toEqual(['GET']);
  });

  test("passes on GitHub's reason for a 422", async ({ signedIn }) => {
    const failure = await failureOf(signedIn.updatePull(PULL, ...bodies('Before', 'x'.repeat(65_537))));
    expect(failure.kind).toBe('rejected');
    expect(failure.message).toMatch(/too long \(maximum is 65536 characters\)\.$/);
  });

  test('stays a write through a 307', async ({ github, signedIn }) => {
    github.renameRepository(REPOSITORY, 'example/renamed');
    await signedIn.updatePull(PULL, ...bodies('Before', 'After'));
    expect(statuses(github)).toEqual([301, 200, 307, 200]);
    expect(github.get(PULL).body).toBe('After');
  });

  test.for([301, 302, 303])('is not turned into a GET by a %i', async (status, { github, signedIn }) => {
    github.fault(PULL_PATH, { status, headers: { location: PULL_PATH } }, { method: 'PATCH' });
    expect((await failureOf(signedIn.updatePull(PULL, ...bodies('Before', 'After')))).kind).toBe('moved');
    expect(methods(github)).toEqual(['GET', 'PATCH']);
  });

  const mishaps: Fault[] = ['reset', 'cut-off', problem(502, 'Bad Gateway')];
  test.for(mishaps)('has an unknown outcome after %j, and can be repeated', async (fault, { github, signedIn }) => {
    github.fault(PULL_PATH, fault, { method: 'PATCH', times: 1 });
    expect((await failureOf(signedIn.updatePull(PULL, ...bodies('Before', 'After')))).message).toContain(
      'may or may not',
    );
    expect((await valueOf(signedIn.updatePull(PULL, ...bodies('Before', 'After')))).body).toBe('After');
  });
});
