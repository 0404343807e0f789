import { readFileSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ageOf } from '../../client/drafts/age';
import { DraftStore } from '../../client/drafts/store';
import { described, draft } from '../support/drafts';
import { folderWith, write } from '../support/repositories';

const DRAFT = '2c70e12b7a0646f9/fix-leak.pr.md';
const HOME_FILE = '2c70e12b7a0646f9/home.json';

describe('kept drafts', () => {
  it('survive a restart, and are never overwritten', async () => {
    const folder = folderWith();
    const path = new DraftStore(folder).pathFor('key', '../con');
    await new DraftStore(folder).create(path, 'Mine', { folder: '/project' });
    const restarted = new DraftStore(folder);
    await restarted.create(restarted.pathFor('key', '../con'), 'The template', { folder: '/other' });
    expect([restarted.holds(path), await restarted.read(path), (await restarted.home(path)).folder]).toEqual([
      true,
      'Mine',
      '/project',
    ]);
  });

  it('keep the place and the format of version 1', async () => {
    const home = { folder: '/project', template: 'docs/a.md', branch: 'fix/leak' };
    const folder = folderWith({ [DRAFT]: 'Mine', [HOME_FILE]: JSON.stringify({ version: 1, ...home }) });
    utimesSync(join(folder, HOME_FILE), 5, 5);
    const store = new DraftStore(folder);
    const path = store.pathFor('key', 'fix/leak');
    expect([await store.read(path), await store.list()]).toMatchObject(['Mine', [{ path, home, since: 5000 }]]);
    await store.setHome(path, home);
    expect(JSON.parse(readFileSync(join(folder, HOME_FILE), 'utf8'))).toEqual({ version: 1, ...home, since: 5000 });
  });

  it('of release 0.2.0 open whole, and all of their text is the description', async () => {
    const text = draft({ description: 'Title: not one' });
    const home = {
      folder: '/project',
      isFolderChosen: true,
      base: 'develop',
      branch: 'fix/leak',
      unconfirmedBodies: ['A'],
    };
    const saved = `${JSON.stringify({ version: 1, ...home, since: 7000 }, null, 2)}\n`;
    const folder = folderWith({ [DRAFT]: text, [HOME_FILE]: saved });
    const store = new DraftStore(folder);
    const path = store.pathFor('key', 'fix/leak');
    expect([await store.read(path), await store.list()]).toMatchObject([text, [{ path, home, since: 7000 }]]);
    expect([described(text).draft.text, described(text).title]).toEqual([text, undefined]);
    await store.setHome(path, home);
    expect(readFileSync(join(folder, HOME_FILE), 'utf8')).toBe(saved);
  });

  it.each(['{', '', 'null'])('are listed with their text even if home.json is %j', async (content) => {
    const store = new DraftStore(folderWith({ [DRAFT]: 'Mine', [HOME_FILE]: content }));
    const [kept] = await store.list();
    expect([await store.read(kept?.path ?? ''), kept?.home]).toEqual(['Mine', {}]);
  });

  it('name a home.json that is damaged, but not one that is sound or gone', async () => {
    const faultsWith = async (files: Record<string, string>) => {
      const [folder, faults] = [folderWith(files), [] as string[]];
      await new DraftStore(folder).home(join(folder, DRAFT), (fault) => faults.push(fault));
      return faults;
    };
    expect(await faultsWith({ [HOME_FILE]: '{' })).toEqual([expect.stringMatching(/home\.json cannot be read.*JSON/)]);
    expect([await faultsWith({ [HOME_FILE]: '{}' }), await faultsWith({})]).toEqual([[], []]);
  });

  it('read a home.json that was saved with a byte order mark and CRLF', async () => {
    const store = new DraftStore(folderWith({ [DRAFT]: '', [HOME_FILE]: '\ufeff{\r\n"branch": "größe"}\r\n' }));
    expect(await store.list()).toMatchObject([{ home: { branch: 'größe' } }]);
  });

  it('are listed by their last edit, without stray files', async () => {
    const store = new DraftStore(join(folderWith(), 'drafts'));
    expect(await store.list()).toEqual([]);
    const [old, recent] = [store.pathFor('a', 'old'), store.pathFor('b', 'recent')];
    for (const path of [old, recent]) await store.create(path, '', {});
    utimesSync(old, 5, 5);
    write(dirname(dirname(old)), { '.DS_Store': '', 'notes/a.pr.md': '' });
    expect((await store.list()).map(({ path }) => path)).toEqual([recent, old]);
  });

  it('are copied byte for byte with their age, and never over another', async () => {
    const bytes = Buffer.from('R\xe9sum\xe9\r\n', 'latin1');
    const store = new DraftStore(folderWith());
    const [path, target] = [store.pathFor('a', 'a'), store.pathFor('b', 'b')];
    await store.create(path, bytes, { branch: 'a' }, 1000);
    utimesSync(path, 5, 5);
    const draft = { path, home: { branch: 'a' }, since: 1000, editedAt: 5000 };
    await store.copy(draft, target);
    expect(readFileSync(target)).toEqual(bytes);
    expect(await store.list()).toContainEqual({ ...draft, path: target });
    await expect(store.copy(draft, target)).rejects.toThrow('exists already');
  });
});

describe("a branch's own draft", () => {
  const store = new DraftStore('/drafts');
  const name = (branch: string, since?: number, until?: number) => ({ key: `/git\n${branch}`, branch, since, until });
  const kept = (branch: string, since: number) => {
    return { path: store.pathFor(name(branch).key, branch), home: {}, since, editedAt: since };
  };
  const renamed = [name('new', 20_000), name('old', 10_000, 20_000)];

  it('is the one under its name, unless that is older than the branch', () => {
    const draft = kept('a', 5000);
    const found = [undefined, 5000, 6000].map((since) => store.ownDraft([draft], [name('a', since)]));
    expect(found).toEqual([draft, draft, undefined]);
  });

  it('is the one that it had under a former name', () => {
    expect(store.ownDraft([kept('new', 5000), kept('old', 15_000)], renamed)).toEqual(kept('old', 15_000));
    expect(store.ownDraft([kept('old', 15_000), kept('new', 25_000)], renamed)).toEqual(kept('new', 25_000));
  });

  it('is not that of another branch which has or had the former name', () => {
    expect(store.ownDraft([kept('old', 25_000)], renamed)).toBeUndefined();
    expect(store.ownDraft([kept('old', 5000)], renamed)).toBeUndefined();
  });

  it('is found after that other branch has set it aside', () => {
    const aside = { ...kept('old', 15_000), path: store.asidePath(name('old'), kept('old', 15_000)) };
    expect(store.ownDraft([kept('old', 25_000), aside], renamed)).toBe(aside);
  });
});

it.each([
  [-5, 'just now'],
  [0.5, 'just now'],
  [1, '1 minute ago'],
  [150, '2 hours ago'],
  [1440 * 45, '1 month ago'],
])('calls %d minutes %j', (minutes, age) => expect(ageOf(0, minutes * 60_000)).toBe(age));
