import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { compareVersions, isPrerelease, splitTag } from '../../../server/src/formats/changelog/versions';
import { checkFile, planDraft } from '../../../server/src/service';
import { changelogIn, changelogOf, serviceAt, written } from '../../support/changelogs';
import { addCommits, projectWith, SITE } from '../../support/histories';
import { commit, folderWith, git, repositoryWith, write } from '../../support/repositories';

const OLD = '## 1.0.0 - 2025-03-01\n\n### Added\n\n- Add pools (#1)\n';
const START = 'tag:v1.0.0 Add pools (#1)';

async function startOf(root: string, release?: string) {
  const said: string[] = [];
  await changelogOf(root, { release, onStart: (message) => said.push(message) });
  return said.join('\n');
}

describe('versions', () => {
  it.each([
    ['1.0.0-1 1.0.0-alpha 1.0.0-alpha.1 1.0.0-alpha.beta 1.0.0-beta.2 1.0.0-beta.11 1.0.0-x-y.1 1.0.0 1.0.1 1.10.0'],
    ['1.0.dev1 1.0a1.dev1 1.0a1 1.0b2 1.0rc9 1.0rc10 1.0 1.0.post1.dev1 1.0.post1 1.0.post2 1.0.1'],
    ['1.0.0+lib.3.9 1.0.0+lib.3.10 1.0.1-rc.1+lib.2 1.0.1+lib.1'],
  ])('are read from tags and ordered as in %s', (list) => {
    const versions = list.split(' ');
    expect(versions.map((version) => splitTag(`pools-v${version}`)?.version)).toEqual(versions);
    expect(versions.toReversed().sort(compareVersions)).toEqual(versions);
  });

  it('are final with a post-release or build metadata', () => {
    expect(['1.0.post1', '1.0.0+lib-a', '1.0rc1', '1.0.0-rc.1'].map(isPrerelease)).toEqual([false, false, true, true]);
  });
});

describe('the range', () => {
  it('is said, with its reason', async () => {
    expect(await startOf(projectWith([START, 'Add a tap (#2)'], { 'CHANGELOG.md': OLD }))).toBe(
      '1 change from v1.0.0 to HEAD, because v1.0.0 is the last release in CHANGELOG.md.',
    );
    expect(await startOf(projectWith(['Add a tap', 'Add a dial']))).toBe(
      '2 changes from the first commit to HEAD, because no tag names an earlier release.',
    );
  });

  it.each([
    [['tag:1.0 A', 'tag:1.0.post1 B'], '1.0.post1'],
    [['tag:v1.0.0+lib.3 A'], 'v1.0.0+lib.3'],
    [['tag:1.0.0 A', 'tag:v1.1.0 B'], 'v1.1.0'],
    [['tag:v1.0.0 A', 'tag:v1.1.0-rc.1 B'], 'v1.0.0'],
    [['tag:v1.0.0 A', 'tag:tools-v2.0.0 B'], 'v1.0.0'],
  ])('after %j starts at %s', async (steps, tag) => {
    expect(await startOf(projectWith([...steps, 'Add a tap']))).toContain(`from ${tag} to`);
  });

  it('does not start at a moving tag', async () => {
    const root = projectWith(['tag:v1.2.0 A', 'tag:v1.2.1 Fix a tap']);
    git(root, 'tag', 'v1.2', 'main');
    expect(await startOf(root, 'v1.2.1')).toContain('from v1.2.0 to v1.2.1');
  });

  it('starts at a tag on a release branch, and not at one of a newer line', async () => {
    const root = projectWith(['tag:v1.0.0 A', 'Add pools']);
    git(root, 'switch', '--quiet', '--create', 'release-1.1');
    git(commit(root, 'Prepare 1.1.0'), 'tag', 'v1.1.0');
    git(root, 'switch', '--quiet', 'main');
    commit(root, 'Add taps');
    expect(await startOf(root)).toContain('1 change from v1.1.0');
    git(root, 'tag', 'v2.0.0');
    git(root, 'switch', '--quiet', 'release-1.1');
    expect(await startOf(commit(root, 'Fix a pool'))).toContain('1 change from v1.1.0');
  });

  it("of a package starts at its own tag, and never at its neighbour's", async () => {
    const files = (name: string) => ({
      [`apps/${name}/package.json`]: `{ "name": "@kettle/${name}" }`,
      [`apps/${name}/CHANGELOG.md`]: OLD,
    });
    const root = commit(repositoryWith({ ...files('lid'), ...files('spout'), ...files('base') }), 'Start');
    for (const tag of ['@kettle/lid@1.0.0', 'spout-v1.0.0']) git(root, 'tag', tag);
    expect(await startOf(join(root, 'apps/lid'))).toContain('from @kettle/lid@1.0.0');
    expect(await startOf(join(root, 'apps/spout'), 'v1.1.0')).toContain('from spout-v1.0.0');
    await expect(startOf(join(root, 'apps/base'))).rejects.toThrow('which has no tag');
    await expect(startOf(root)).rejects.toThrow('the tags are of several packages');
  });

  it('is asked for where a tag has no section', async () => {
    const root = projectWith([START, 'tag:v1.1.0 Add a tap (#2)', 'Add a dial (#3)'], { 'CHANGELOG.md': OLD });
    await expect(written(root, 'v1.2.0')).rejects.toThrow('is 1.0.0, but v1.1.0 is tagged since');
    const plan = await planDraft(serviceAt(root), { folder: root, today: '2025-06-03' });
    expect(plan).toMatchObject({ range: 'v1.1.0..HEAD', doubt: expect.stringContaining('tagged since') as string });
    expect((await changelogOf(root, { source: 'v1.1.0..' })).text).toContain('dial');
  });

  it('is asked for where the new number is lower than the last', async () => {
    const root = projectWith([START, 'Add a tap (#2)'], { 'CHANGELOG.md': OLD });
    await expect(written(root, 'v0.9.0')).rejects.toThrow('0.9.0 is a lower number than 1.0.0');
    const { notices } = await changelogOf(root, { write: true, release: 'v0.9.0', source: 'v1.0.0..' });
    expect([notices.at(-1)?.isFailure, changelogIn(root)]).toEqual([true, OLD]);
  });

  it('is refused in a shallow clone only if it is cut short', async () => {
    const whole = pathToFileURL(projectWith(['Start', START, 'Add a tap', 'Add a dial'])).href;
    const cloneOf = (depth: number) => {
      const root = folderWith();
      git(root, 'clone', '--quiet', `--depth=${depth}`, whole, '.');
      return root;
    };
    await expect(changelogOf(cloneOf(2))).rejects.toThrow('git fetch --unshallow');
    expect(await startOf(cloneOf(3))).toContain('2 changes from v1.0.0');
  });
});

describe('the next version', () => {
  it.each([
    ['v1.2.3', ['fix: a leak'], 'v1.2.4'],
    ['v1.2.3', ['fix: a leak', 'feat: a tap'], 'v1.3.0'],
    ['1.2.3', ['fix!: a leak', 'feat: a tap'], '2.0.0'],
    ['v0.2.3', ['fix: a leak\n\nBREAKING CHANGE: Drain pools first.'], 'v0.3.0'],
    ['v1.2.3', ['fix: a leak', 'feat: a tap', 'Revert "feat: a tap"'], 'v1.2.4'],
    ['pools-1.2', ['fix: a leak'], 'pools-1.2.1'],
  ])('after %s and %j is %s', async (tag, steps, next) => {
    expect(await startOf(projectWith([`tag:${tag} Start`, ...steps]), 'next')).toContain(
      `The next release is ${next},`,
    );
  });

  it.each([
    [['tag:v1.0.0 Start'], 'nothing to release'],
    [['tag:25.1.0 Start', 'fix: a leak'], 'numbered by its year'],
  ])('is not guessed after %j', async (steps, reason) => {
    await expect(changelogOf(projectWith(steps), { release: 'next' })).rejects.toThrow(reason);
  });

  it('renames a draft that has no tag yet, with its link', async () => {
    const link = (version: string, from: string) => `[${version}]: ${SITE}/compare/v${from}...v${version}\n`;
    const old = `${OLD.replace('1.0.0', '[1.0.0]')}\n`;
    const root = projectWith([START, 'feat: a tap (#2)'], { 'CHANGELOG.md': old + link('1.0.0', '0.9.0') });
    await written(root, 'next');
    addCommits(root, ['feat!: drain pools (#3)']);
    const { said } = await changelogOf(root, { write: true, release: 'next' });
    expect(said).toBe('Renamed 1.1.0 to 2.0.0 in CHANGELOG.md. Added 1 entry to 2.0.0 in CHANGELOG.md.');
    const section =
      '## [2.0.0] - 2025-06-03\n\n### Breaking changes\n\n- drain pools (#3)\n\n### Added\n\n- a tap (#2)\n\n';
    expect(await written(root, 'v2.0.0')).toBe(section + old + link('2.0.0', '1.0.0') + link('1.0.0', '0.9.0'));
  });

  it("keeps a draft's nickname when it is renamed", async () => {
    const root = projectWith([START, 'feat: a tap (#2)'], { 'CHANGELOG.md': OLD });
    await written(root, 'v1.1.0');
    write(root, { 'CHANGELOG.md': changelogIn(root).replace('1.1.0', '1.1.0 "Otter"') });
    expect(await written(root, 'v2.0.0')).toMatch(/^## 2\.0\.0 "Otter" - 2025-06-03\n/);
  });
});

describe('a drafted release that has been tagged', () => {
  async function tagged() {
    const files = { 'CHANGELOG.md': OLD, '.relnote.yaml': 'style: { tense: past }' };
    const root = projectWith([START, 'Add a tap (#2)'], files);
    await written(root, 'v1.1.0');
    return addCommits(root, ['Update the changelog', 'tag:v1.1.0 Add a dial (#3)', 'Add a bell (#4)']);
  }

  it('is named with what it lacks, until it is brought up to date', async () => {
    const root = await tagged();
    expect((await changelogOf(root)).said).toContain('#3 went into v1.1.0 after its section was drafted');
    expect((await written(root, 'v1.1.0')).match(/#\d/g)).toEqual(['#2', '#3', '#1']);
    expect((await changelogOf(root)).said).toBe('');
  });

  it('gets no style rules, whether its tag is packed or not', async () => {
    const root = await tagged();
    const findings = async () =>
      (await checkFile(serviceAt(root), join(root, 'CHANGELOG.md'), changelogIn(root))).findings;
    expect(await findings()).toEqual([]);
    git(root, 'pack-refs', '--all');
    expect(await findings()).toEqual([]);
    git(root, 'tag', '--delete', 'v1.1.0');
    expect(await findings()).toHaveLength(1);
  });
});
