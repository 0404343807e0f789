import { describe, expect, it, onTestFinished } from 'vitest';
import { breakingFooterIn } from '../../../server/src/assist/release/breaking';
import { mergeOf } from '../../../server/src/notes/merges';
import { isLongLived, saysNothing } from '../../../server/src/notes/subjects';
import { changelogIn, changelogOf, ledgerOf, written } from '../../support/changelogs';
import { startGitHub } from '../../support/github/server';
import type { PullFields } from '../../support/github/store';
import { addCommits, PROJECT, projectWith } from '../../support/histories';
import { commit, git, write } from '../../support/repositories';

const START = 'tag:v1.0.0 Add pools (#1)';
const OLD = '## 1.0.0\n\n### Added\n\n- Add pools (#1)\n';
const NOTES = 'note: { syntax: fence, marker: release-note, none: NONE, required: true }';
const block = (text: string) => `\`\`\`release-note\n${text}\n\`\`\`\n`;
const projectOf = (steps: string[], files = {}) => projectWith([START, ...steps], { 'CHANGELOG.md': OLD, ...files });
const entriesOf = (text: string) => text.match(/^- .*/gm) ?? [];

async function gitHubWith(...pulls: (Partial<PullFields> & { number: number })[]) {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  github.addRepository(PROJECT);
  for (const pull of pulls) github.addPull(PROJECT, { state: 'merged', ...pull });
  return github.url;
}

function merge(root: string, message: string, ...subjects: string[]) {
  git(root, 'switch', '--quiet', '--force-create', 'side');
  for (const subject of subjects) git(root, 'commit', '--quiet', '--allow-empty', '--message', subject);
  git(root, 'switch', '--quiet', 'main');
  git(root, 'merge', '--quiet', '--no-ff', '--message', message, 'side');
  return root;
}

it('gives each commit a state and a reason', async () => {
  const root = projectOf(['feat: a bell (#2)', 'Revert "feat: a bell (#2)" (#3)', 'wip', 'ci: cache (#4)']);
  merge(root, 'Merge pull request #5 from someone/tap\n\nAdd a tap', 'Begin');
  merge(root, 'Release 1.1.0 (#7)', 'fix: a drip (#6)', 'Bump version to 1.1.0');
  expect(await ledgerOf(root)).toEqual([
    'left out a merge whose commits count one by one: Release 1.1.0 (#7)',
    'left out made for the release itself: Bump version to 1.1.0',
    'listed under "Fixed": fix: a drip (#6)',
    'listed under "Added": Merge pull request #5 from someone/tap',
    'part of #5: Begin',
    'left out of the kind "ci": ci: cache (#4)',
    'waiting its subject says nothing: wip',
    'left out cancelled out by a revert: Revert "feat: a bell (#2)" (#3)',
    'left out cancelled out by a revert: feat: a bell (#2)',
  ]);
});

it.each([
  ["Merge branch 'limit' into 'main'\n\nAdd a limit\n\nSee merge request example/gadgets!7", undefined],
  ["Merge pull request 'Add a limit' (#7) from limit into main", 7],
  ['Merged in limit (pull request #7)\n\nAdd a limit', 7],
  ['Merged PR 7: Add a limit', undefined],
  ['Auto merge of #7 - someone:limit, r=other\n\nAdd a limit', 7],
])('reads the title and the number of %j', (message, pull) => {
  expect(mergeOf({ id: '', message })).toMatchObject({ title: 'Add a limit', pull });
});

it('tells lasting branches from topics, and empty subjects from short ones', () => {
  const branches = ['develop', '1.2.x', 'release/v2', 'support-timers', 'release-notes', 'next-page'];
  expect(branches.filter(isLongLived)).toEqual(['develop', '1.2.x', 'release/v2']);
  const subjects = ['Merge commit from fork', 'WIP', 'fixup! Add a tap', '...', 'Fix typo', 'Wipe the cache'];
  expect(subjects.filter(saysNothing)).toEqual(subjects.slice(0, 4));
});

it.each([
  ['Bring things over (#9)', ['Add a tap (#2)', 'Add a dial (#3)'], ['#2', '#3']],
  ['Merge from develop (#9)', ['Add a tap (#2)'], ['#2']],
  ['Add a tap (#9)', ['Begin (#2)', 'Finish'], ['#9']],
  ['Merge pull request #9 from someone/main\n\nAdd a tap', ['Begin (#2)', 'Finish (#3)'], ['#9']],
])('lists the merge %j of %j as %j', async (message, subjects, numbers) => {
  expect((await changelogOf(merge(projectOf([]), message, ...subjects))).text.match(/#\d+/g)).toEqual(numbers);
});

describe('one number on two commits', () => {
  it('is two changes, also across runs and releases', async () => {
    const root = projectOf(['Add a tap (#1)']);
    await written(root);
    addCommits(root, ['Add a dial (#1)']);
    expect(entriesOf(await written(root))).toEqual(['- Add a tap (#1)', '- Add a dial (#1)', '- Add pools (#1)']);
  });

  it('is a pull request and its follow-up', async () => {
    const url = await gitHubWith({ number: 2, title: 'Add a fine tap' });
    const { text } = await changelogOf(projectOf(['Add a tap (#2)', 'Add its handle (#2)']), {}, url);
    expect(entriesOf(text)).toEqual(['- Add a fine tap (#2)', '- Add its handle (#2)']);
  });

  it('is one change if the title is the same too, unless the first was reverted', async () => {
    const twice = ['Add a tap (#2)', 'Add a tap (#2)'];
    expect(entriesOf((await changelogOf(projectOf(twice))).text)).toEqual(['- Add a tap (#2)']);
    const again = twice.toSpliced(1, 0, 'Revert "Add a tap (#2)"');
    expect(entriesOf((await changelogOf(projectOf(again))).text)).toEqual(['- Add a tap (#2)']);
  });
});

describe('a revert', () => {
  it('of a released change does not cancel a new one with the same title', async () => {
    const root = projectWith(['Tune pools', START, 'Tune pools'], { 'CHANGELOG.md': OLD });
    addCommits(root, [`Revert "Tune pools"\n\nThis reverts commit ${git(root, 'rev-parse', 'main~2')}.`]);
    expect(entriesOf((await changelogOf(root)).text)).toHaveLength(2);
  });

  it('of several changes cancels them all', async () => {
    const root = projectOf(['Add a tap', 'Add a dial', 'Add a bell']);
    const lines = ['main~2', 'main~'].map((name) => `This reverts commit ${git(root, 'rev-parse', name)}.`);
    addCommits(root, [`Revert the new parts\n\n${lines.join('\n')}`]);
    expect(entriesOf((await changelogOf(root)).text)).toEqual(['- Add a bell']);
  });
});

describe('a commit that an offline run cannot match', () => {
  it('is waited for, and listed once GitHub is asked', async () => {
    const root = projectOf(['Begin', 'Finish', `Add a dial (#3)\n\n${block('Added a dial.')}`], {
      '.relnote.yaml': NOTES,
    });
    await written(root);
    expect(changelogIn(root)).toMatch(/waiting for \w{8} \w{8} -->/);
    const commits = git(root, 'rev-parse', 'main~', 'main~2').split('\n');
    const url = await gitHubWith({ number: 2, body: block('Added a tap.'), commits });
    expect(entriesOf(await written(root, undefined, url)).slice(0, 2)).toEqual([
      '- Added a dial. (#3)',
      '- Added a tap. (#2)',
    ]);
    expect(changelogIn(root)).not.toContain('waiting');
  });

  it("is waited for without blame if it is a robot's, which may carry a note", async () => {
    const root = projectOf(['bot: Fix a leak (#2)', `Add a dial (#3)\n\n${block('Added a dial.')}`], {
      '.relnote.yaml': NOTES,
    });
    expect((await changelogOf(root, { write: true })).severities).toEqual([]);
    const url = await gitHubWith({ number: 2, author: 'example-robot', body: block('Fixed a leak.') });
    expect(await written(root, undefined, url)).toContain('- Fixed a leak. (#2)');
  });

  it('joins the commit beside it that has the number of its pull request', async () => {
    const root = projectOf(['Begin', 'Add a tap (#2)']);
    const url = await gitHubWith({ number: 2, title: 'Add a tap', commits: [git(root, 'rev-parse', 'main~')] });
    expect(await ledgerOf(root, {}, url)).toEqual(['listed under "Added": Add a tap (#2)', 'part of #2: Begin']);
  });

  it('is still found by the number that an older comment gives', async () => {
    const root = projectOf(['Begin'], { '.relnote.yaml': NOTES });
    const comment = `<!-- relnote: gathered up to ${git(root, 'rev-parse', 'main')}, waiting for #2 -->`;
    write(root, { 'CHANGELOG.md': `## Unreleased\n${comment}\n\n${OLD}` });
    const url = await gitHubWith({ number: 2, body: block('Added a tap.') });
    expect(await written(root, undefined, url)).toBe(`## Unreleased\n\n### Added\n\n- Added a tap. (#2)\n\n${OLD}`);
  });
});

describe('a breaking change', () => {
  it.each([
    [
      'Why.\n\nBREAKING CHANGE: Move pools.ini\nto pools.toml.\n\nSigned-off-by: A <a@example.com>',
      'Move pools.ini to pools.toml.',
    ],
    ['BREAKING-CHANGE:\r\n- One\r\n- Two\r\n\r\n## Tests\r\nRan them.', '- One\n- Two'],
    ['* feat: a\n\nBREAKING CHANGE: Drain first.\n\n* fix lint', 'Drain first.'],
    ['<!-- End with\nBREAKING CHANGE: what to do\n-->', undefined],
    ['> BREAKING CHANGE: theirs', undefined],
    ['```\nBREAKING CHANGE: a sample\n```', undefined],
    ['<details>\n<summary>Release notes</summary>\n\nBREAKING CHANGE: theirs\n\n</details>', undefined],
    ['BREAKING CHANGE: None', undefined],
    ['BREAKING CHANGE: <!-- if any -->', undefined],
  ])('has in %j the footer %j', (message, footer) => expect(breakingFooterIn(message)).toBe(footer));

  it('is listed whatever its type, with the words of its footer', async () => {
    const steps = [
      'build(release)!: drop 32 bits (#2)',
      'api!: drop boil (#3)',
      'ci: one file (#4)\n\nBREAKING CHANGE: Rename it.',
    ];
    const url = await gitHubWith(...steps.map((step, index) => ({ number: index + 2, title: step.split(' (#')[0] })));
    expect((await changelogOf(projectOf(steps), {}, url)).text).toBe(
      '## Unreleased\n\n### Breaking changes\n\n- release: drop 32 bits (#2)\n- api: drop boil (#3)\n- one file. Rename it. (#4)\n',
    );
  });

  it('is listed though it says that it needs no note', async () => {
    const root = projectOf([`feat!: drop boil (#2)\n\n${block('NONE')}`], { '.relnote.yaml': NOTES });
    expect(entriesOf((await changelogOf(root)).text)).toEqual(['- drop boil (#2)']);
  });
});

it('names a config that it does not follow', async () => {
  const root = commit(projectOf([]), 'Add a tap', { '.github/release-drafter.yml': '' });
  expect((await changelogOf(root)).said).toContain('the config of Release Drafter, is not followed');
});
