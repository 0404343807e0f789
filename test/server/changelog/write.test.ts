import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { ReviewStep } from '../../../common/review';
import { applyEdits } from '../../../server/src/text/edits';
import { checkFile, takeStep } from '../../../server/src/service';
import { changelogIn, changelogOf, serviceAt, written } from '../../support/changelogs';
import { addCommits, projectWith } from '../../support/histories';
import { commit, git, repositoryWith, write } from '../../support/repositories';

const OLD = '## 1.0.0 - 2025-03-01\n\n### Added\n\n- Add pools (#1)\n\n### Fixed\n\n- Fix a crash (#2)\n';
const NEWS = ['tag:v1.0.0 Start', 'Add a limit (#11)', 'Add a gauge (#12)'];
const NEW = '## 1.1.0 - 2025-06-03\n\n### Added\n\n- Add a limit (#11)\n- Add a gauge (#12)\n\n';
const projectOf = (text: string, files = {}) => projectWith(NEWS, { 'CHANGELOG.md': text, ...files });

it('keeps CRLF, a byte-order mark and a missing last line end', async () => {
  const asWindows = (text: string) => `\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`;
  expect(await written(projectOf(asWindows(OLD)), 'v1.1.0')).toBe(asWindows(NEW + OLD));
});

describe('in a repository of several packages', () => {
  function packages(folder: string, files = {}) {
    const root = repositoryWith({ [`${folder}/CHANGELOG.md`]: OLD, [`${folder}/package.json`]: '{}', ...files });
    git(commit(root, 'Start'), 'tag', 'v1.0.0');
    commit(root, 'Add a limit (#11)', { [`${folder}/src/limit.js`]: '' });
    commit(root, 'Add a dial (#13)', { 'packages/dials/dial.js': '' });
    git(root, 'switch', '-c', 'gauge');
    commit(root, 'Start on it', { [`${folder}/gauge.js`]: '' });
    git(root, 'switch', '-');
    git(root, 'merge', '--no-ff', '-m', 'Merge pull request #12 from ann/gauge\n\nAdd a gauge', 'gauge');
    return root;
  }

  it("writes a package's changelog, with only its own changes", async () => {
    const root = packages('packages/pools', { 'CHANGELOG.md': OLD });
    const { said } = await changelogOf(join(root, 'packages/pools/src'), { write: true, release: 'v1.1.0' });
    expect(changelogIn(join(root, 'packages/pools')).replace(/<!--.*\n/, '')).toBe(NEW + OLD);
    expect([said, changelogIn(root)]).toEqual([expect.stringContaining('1 change outside packages/pools.'), OLD]);
  });

  it.each([
    ['docs', '{ file: docs/CHANGELOG.md }'],
    ['packages/pools', '{ file: packages/pools/CHANGELOG.md, paths: [] }'],
    ['packages/pools', '{ file: packages/pools/CHANGELOG.md, paths: [packages] }'],
  ])('lists everything for %s, given %s', async (folder, setting) => {
    const root = packages(folder, { '.relnote.yaml': `changelog: ${setting}` });
    expect((await changelogOf(root)).text.match(/#\d+/g)).toEqual(['#11', '#13', '#12']);
  });
});

it('adds only what is new, and keeps every edit', async () => {
  const root = projectOf(OLD);
  await written(root, 'v1.1.0');
  const edited = changelogIn(root).replace(
    '- Add a limit (#11)\n- Add a gauge (#12)',
    'Our best yet.\n\n- Gauges, at last',
  );
  addCommits(write(root, { 'CHANGELOG.md': edited }), ['Update the changelog']);
  await written(root, 'v1.1.0');
  expect(changelogIn(root)).toBe(edited);
  addCommits(root, ['Fix a leak (#13)', 'Add a dial (#14)']);
  expect(await written(root, 'v1.1.0')).toBe(
    `## 1.1.0 - 2025-06-03\n\n### Added\n\nOur best yet.\n\n- Gauges, at last\n- Add a dial (#14)\n\n### Fixed\n\n- Fix a leak (#13)\n\n${OLD}`,
  );
});

it('goes below the preamble and an empty "Unreleased"', async () => {
  const top = '# Changes\n\n```md\n## 9.9.9\n```\n\n## [Unreleased]\n\n';
  expect(await written(projectOf(top + OLD), 'v1.1.0')).toBe(top + NEW + OLD);
});

it('makes a release of what it drafted as "Unreleased"', async () => {
  const root = projectOf(OLD);
  expect(await written(root)).toBe(NEW.replace(/1.*/, 'Unreleased') + OLD);
  expect(await written(root, 'v1.1.0')).toBe(NEW + OLD);
});

it('lists nothing twice when a commit follows the tag', async () => {
  const root = projectOf(OLD);
  await written(root);
  addCommits(root, ['tag:v1.1.0 v1.1.0', 'Add too late (#13)']);
  expect(await written(root, 'v1.1.0')).toBe(NEW.replace('06-03', '03-01') + OLD);
});

it('does not make a release of a draft that goes beyond its tag', async () => {
  const root = addCommits(projectOf(OLD), ['tag:v1.1.0 v1.1.0', 'Add too late (#13)']);
  await changelogOf(root, { write: true, source: 'v1.1.0..HEAD' });
  expect(await written(root, 'v1.1.0')).toBe(
    `## Unreleased\n\n### Added\n\n- Add too late (#13)\n\n${NEW.replace('06-03', '03-01')}${OLD}`,
  );
});

it('leaves the file alone if a draft has entries from both sides of the tag', async () => {
  const root = addCommits(projectOf(OLD), ['Add too late (#13)']);
  const drafted = await written(root);
  git(root, 'tag', 'v1.1.0', 'main~');
  expect((await changelogOf(root, { write: true, release: 'v1.1.0' })).said).toContain('goes beyond v1.1.0');
  expect(await written(root, 'v1.1.0')).toBe(drafted);
});

const BY_RELNOTE = { '.relnote.yaml': 'changelog: { entriesBy: relnote }' };

it('does not take a mention for an entry', async () => {
  const top = '## Unreleased\n\n- Since #12, gauges need a limit (#11)\n\n';
  expect(await written(projectOf(top + OLD, BY_RELNOTE), 'v1.1.0')).toContain('- Add a gauge (#12)');
});

it('fills a section that names the release to come', async () => {
  const top = '## 1.1.0 (Unreleased)\n\n### Added\n\n- Pools have limits (#11)\n';
  expect(await written(projectOf(`${top}\n${OLD}`, BY_RELNOTE))).toBe(`${top}- Add a gauge (#12)\n\n${OLD}`);
});

it('is not misled by an entry that starts with a code block', async () => {
  const entry = '- ```sh\n  gadgets up\n  ```\n\n';
  const root = projectOf(`## Unreleased\n\n${entry}${OLD}`, BY_RELNOTE);
  expect(await written(root, 'v1.1.0')).toBe(NEW.replace('### Added', `${entry}$&`) + OLD);
});

it('keeps an entry whose change was reverted since, and says so', async () => {
  const root = projectOf(OLD);
  await written(root, 'v1.1.0');
  addCommits(root, ['Revert "Add a limit (#11)" (#13)']);
  const { said } = await changelogOf(root, { write: true, release: 'v1.1.0' });
  expect(said).toContain('#11 is still listed, though #13 reverts it.');
  expect(changelogIn(root)).toContain('\n- Add a limit (#11)\n');
});

it("ends at the release's tag, on its day", async () => {
  const root = addCommits(projectOf(OLD), ['tag:v1.1.0 v1.1.0', 'Add too late (#13)']);
  expect(await written(root, '1.1.0')).toBe(NEW.replace('06-03', '03-01') + OLD);
});

it.each([
  ['**1.0.0**\n\n- Add pools\n', 'none of its headings names a version'],
  ['## 0.9.0\n\n- Start\n\n## 1.0.0\n\n- Add pools\n', 'its oldest release comes first'],
  ['# Changes\n\n<!--\n\n## 1.0.0\n', 'never closed'],
])('leaves %j alone, says why, and prints the section', async (old, reason) => {
  const root = projectOf(old);
  const { text, notices } = await changelogOf(root, { write: true, release: 'v1.1.0' });
  expect([changelogIn(root), text]).toEqual([old, expect.stringContaining('Add a limit')]);
  expect(notices.at(-1)).toEqual({ message: expect.stringContaining(reason) as string, isFailure: true });
});

it('starts no second changelog, and writes none outside the repository', async () => {
  const root = projectWith(NEWS, { 'CHANGES.rst': '1.0.0\n=====\n' });
  expect((await changelogOf(root, { write: true })).said).toContain('CHANGES.rst is left as it is');
  expect(readdirSync(root)).not.toContain('CHANGELOG.md');
  write(root, { '.relnote.yaml': 'changelog: { file: ../CHANGELOG.md }' });
  await expect(changelogOf(root, { write: true })).rejects.toThrow('outside the repository');
});

it('does not take missing tags for a first release', async () => {
  await expect(changelogOf(projectWith(['Add a limit'], { 'CHANGELOG.md': OLD }))).rejects.toThrow('git fetch --tags');
});

const DRAFT =
  '## 1.1.0\n<!-- relnote: gathered up to abcdef1, waiting for #9 -->\n\n### Added\n\n- add a limit (#11)\n\n';

it('has style rules for the drafted section alone', async () => {
  const root = projectOf(OLD, { '.relnote.yaml': 'style: { tense: past, capital: true }' });
  const check = (text: string) => checkFile(serviceAt(root), join(root, 'CHANGELOG.md'), text);
  expect((await check(DRAFT + OLD)).fixedText('style')).toBe(DRAFT.replace('add a', 'Added a') + OLD);
  expect((await check(NEW + DRAFT + OLD)).findings).toEqual([]);
});

const missing = {
  id: 'race',
  names: ['#9'],
  pull: 9,
  title: 'Fix a race',
  reason: '',
  offer: { group: 'Fixed', opening: '', words: 'Fix a race', tail: ' (#9)' },
};
const id = '1 11 add a limit';

it.each<[ReviewStep, string]>([
  [{ id, action: 'accept', text: 'Limits:\n- soft' }, DRAFT.replace('add a limit', 'Limits:\n  - soft')],
  [{ id, action: 'move', group: 'Fixed' }, DRAFT.replace('Added', 'Fixed')],
  [{ id, action: 'drop' }, DRAFT.replace(/###.*/s, '')],
  [{ id: 'race', action: 'drop' }, DRAFT.replace(', waiting for #9', '')],
  [
    { id: 'race', action: 'accept', text: 'No race' },
    `${DRAFT.replace(', waiting for #9', '')}### Fixed\n\n- No race (#9)\n\n`,
  ],
])('takes the step %j of a review', async (step, expected) => {
  const root = projectOf(OLD);
  const target = { path: join(root, 'CHANGELOG.md'), text: DRAFT + OLD, version: '1.1.0', missing: [missing] };
  const { edit } = await takeStep(serviceAt(root), { ...target, step });
  expect(applyEdits(DRAFT + OLD, edit ? [edit] : [])).toBe(expected + OLD);
});
