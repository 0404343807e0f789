import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import { draftChangelog, planDraft, takeStep } from '../../../server/src/service';
import { changelogIn, changelogOf, serviceAt, written } from '../../support/changelogs';
import { addCommits, PROJECT, projectWith } from '../../support/histories';
import { startGitHub } from '../../support/github/server';
import type { PullFields } from '../../support/github/store';
import { drafts, mapName, note } from '../../support/releases';
import { commit, git, write } from '../../support/repositories';

const START = 'tag:v1.0.0 Start';
const OLD = { 'CHANGELOG.md': '## 1.0.0\n\n- Add pools (#1, @example-author)\n' };
const NOTES = { '.relnote.yaml': 'note: { syntax: fence, marker: release-note, none: NONE, required: true }' };
const block = (text: string, tag = 'release-note') => `\`\`\`${tag}\n${text}\n\`\`\`\n`;
const linesOf = (text: string) =>
  text
    .split('\n')
    .filter((line) => /^(?:###|-)/.test(line))
    .map((line) => line.replace(/ \(\[#.*/, ''));

async function gitHubWith(pulls: Record<number, Partial<PullFields>>) {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  for (const [number, pull] of Object.entries(pulls))
    github.addPull(PROJECT, { number: Number(number), state: 'merged', ...pull });
  return github;
}

it('finds a rebased pull request, and asks only about the commits that name none', async () => {
  const root = projectWith([START, 'Begin', 'Finish', 'Add a dial (#3)', 'Fix by hand'], OLD);
  const commits = git(root, 'rev-parse', 'main~2', 'main~3').split('\n');
  const github = await gitHubWith({
    2: { title: 'Add a gauge', commits },
    3: { title: 'Add a dial' },
    4: { state: 'closed', commits },
  });
  const { text } = await changelogOf(root, {}, github.url);
  expect(linesOf(text)).toEqual([
    '- Add a gauge (#2, @example-author)',
    '- Add a dial (#3, @example-author)',
    '- Fix by hand',
  ]);
  expect(github.requests.filter(({ path }) => path.includes('/commits/'))).toHaveLength(3);
});

it('looks into a long-lived branch, and not into a topic', async () => {
  const root = projectWith([START], OLD);
  for (const [branch, subject] of [
    ['develop', 'Merge pull request #8 from example/develop\n\nNext'],
    ['topic', 'Merge pull request #9 from example/topic\n\nAdd a topic'],
  ] as const) {
    git(root, 'checkout', '--quiet', '-b', branch);
    commit(root, `Add to ${branch} (#${branch.length})`, OLD);
    git(root, 'checkout', '--quiet', 'main');
    git(root, 'merge', '--quiet', '--no-ff', '--message', subject, branch);
  }
  expect(linesOf((await changelogOf(root)).text)).toEqual(['- Add to develop (#7)', '- Add a topic (#9)']);
});

it("gives a backport its original's note, number and author", async () => {
  const root = projectWith([START, 'bot: [release-1.0] Fix a leak (#6)'], { ...OLD, ...NOTES });
  const github = await gitHubWith({
    5: { body: block('Fixed a leak.') },
    6: { author: 'example-robot', body: 'This is an automated cherry-pick of #5' },
  });
  expect(linesOf((await changelogOf(root, {}, github.url)).text)).toEqual(['- Fixed a leak. (#5, @example-author)']);
});

it('drops a change with its revert, and blames neither a bot nor a revert', async () => {
  const steps = [
    `Add a dial (#2)\n\n${block('Added a dial.')}`,
    'Revert "Add a dial (#2)" (#3)',
    'Revert "Old" (#4)',
    'bot: Bump a from 1 to 2 (#5)',
  ];
  const { text, said, severities } = await changelogOf(projectWith([START, ...steps], { ...OLD, ...NOTES }));
  expect([text, severities]).toEqual(['', ['info']]);
  expect(said).toContain('2 changes cancelled out by a revert and 1 change with no note.');
});

it('drops nothing for a change that does more than revert, or for a later one with the same title', async () => {
  const root = projectWith([START, 'Revert "Tune pools" (#2)', 'Tune pools (#3)', 'Add a dial (#4)'], OLD);
  addCommits(root, [`Add a better dial (#5)\n\nThis reverts commit ${git(root, 'rev-parse', 'main')}.`]);
  const { text, said } = await changelogOf(root);
  expect(text.match(/#\d/g)).toEqual(['#2', '#3', '#4', '#5']);
  expect(said).toContain('#4 is still listed, though #5 reverts it.');
});

it('lists a backport under its original number alone, and nothing that a patch has released', async () => {
  const steps = [START, 'tag:v1.0.1 Patch', 'Fix a leak (#2)', '[1.1] Fix a race (backport of #3) (#4)'];
  const root = projectWith(steps, { 'CHANGELOG.md': '## 1.0.1\n\n- Fix a leak (#2)\n' });
  const { text, said } = await changelogOf(root);
  expect([linesOf(text), said]).toEqual([['- Fix a race (#3)'], 'left out: 1 change already released.']);
});

it('takes the title where the template only invites a note', async () => {
  const template = '## Problem\n\n## Changelog\n\n<!-- Optional. Suggest an entry. -->\n';
  const steps = ['tag:v1.0.0 Add pools (#1)', 'Add a dial (#2)', 'Add a tap (#3)', 'Tidy up (#4)'];
  const root = projectWith(steps, { ...OLD, '.github/pull_request_template.md': template });
  const github = await gitHubWith({
    2: { title: 'Add a dial', body: template },
    3: { body: `${template}Pools have taps.` },
    4: { body: `${template}None` },
  });
  expect(linesOf((await changelogOf(root, {}, github.url)).text)).toEqual([
    '- Add a dial (#2, @example-author)',
    '- Pools have taps. (#3, @example-author)',
  ]);
  expect((await changelogOf(root)).said).toContain('lack notes, for which titles stand in');
  write(root, { '.relnote.yaml': 'changelog: { titles: false }' });
  expect((await changelogOf(root, {}, github.url)).text).not.toContain('dial');
});

it('does not sort by labels that it does not know, and says what is missing', async () => {
  const config =
    'changelog:\r  categories:\r    - { title: Bug fixes, labels: [bug] }\r    - { title: Rest, labels: ["*"] }';
  const { text, said } = await changelogOf(projectWith([START, 'fix: a leak (#2)'], { '.github/release.yml': config }));
  expect(linesOf(text)).toEqual(['### Bug fixes', '- A leak']);
  expect(said).toContain('lack the labels that release.yml goes by');
  expect((await changelogOf(projectWith([START, 'Fix a leak (#2)'], OLD))).said).toContain('lack some authors');
});

it('reads a go-changelog file with any line ends, and reports one with no block', async () => {
  const root = commit(projectWith([START]), 'Two files', {
    '.changelog/2.txt': block('Closed a tap', 'release-note:bug').replaceAll('\n', '\r'),
    '.changelog/3.txt': 'release-note:bug\nClosed a dial\n',
  });
  const { text, said } = await changelogOf(root);
  expect(linesOf(text)).toEqual(['### Fixed', '- Closed a tap']);
  expect(said).toContain('lost: #3 has a file with no release-note block, .changelog/3.txt.');
});

it('follows release.yml', async () => {
  const config =
    'changelog:\n  exclude: { labels: [skip] }\n  categories:\n    - { title: Shiny, labels: [shiny] }\n    - { title: The rest, labels: ["*"] }';
  const root = projectWith([START, 'A (#2)', 'B (#3)', 'C (#4)'], { '.github/release.yml': config });
  const github = await gitHubWith({
    2: { title: 'Fix a' },
    3: { title: 'B', labels: ['shiny'] },
    4: { labels: ['skip'] },
  });
  expect(linesOf((await changelogOf(root, {}, github.url)).text)).toEqual([
    '### Shiny',
    '- B',
    '### The rest',
    '- Fix a',
  ]);
});

it("takes go-changelog's files as notes, and links only those that have a number", async () => {
  const fragment =
    block('pool: Closed idle gadgets', 'release-note:bug') + block('pool: Added a limit', 'release-note:enhancement');
  const root = commit(projectWith([START, 'No file (#2)']), 'Two things (#3)', {
    '.changelog/3.txt': fragment,
    '.changelog/_42.txt': block('pool: Closed a hole', 'release-note:security'),
  });
  const { text } = await changelogOf(root);
  expect(linesOf(text).slice(0, 4)).toEqual([
    '### Changed',
    '- pool: Added a limit',
    '### Fixed',
    '- pool: Closed idle gadgets',
  ]);
  expect(text.split('### Security')[1]).toBe('\n\n- pool: Closed a hole\n');
});

it('tries a note that it could not read again', async () => {
  const root = projectWith([START, 'Add a dial (#2)'], { ...OLD, ...NOTES });
  expect((await changelogOf(root, { write: true })).severities).toEqual(['error']);
  const github = await gitHubWith({ 2: { body: block('Added dials:\n- round\n- square') } });
  expect(await written(root, undefined, github.url)).toContain(
    '## Unreleased\n\n- Added dials:\n  - round\n  - square (#2, @example-author)\n',
  );
  expect(changelogIn(root)).not.toContain('waiting');
});

it('outlasts a server error and a short rate limit, and else writes nothing', async () => {
  const root = projectWith([START, 'Add a dial (#2)'], OLD);
  const github = await gitHubWith({ 2: { title: 'Add a fine dial' } });
  github.fault('*', { status: 502 });
  await expect(written(root, undefined, github.url)).rejects.toThrow('HTTP 502');
  expect(changelogIn(root)).toBe(OLD['CHANGELOG.md']);
  github.clearFaults();
  github.fault('*', { status: 502 }, { times: 1 });
  github.fault('*', { status: 429, headers: { 'retry-after': '1' } }, { times: 1 });
  const progress: string[] = [];
  await changelogOf(root, { write: true, onProgress: (message) => progress.push(message) }, github.url);
  expect(changelogIn(root)).toContain('Add a fine dial');
  expect(progress.filter((message) => message.startsWith('GitHub'))).toEqual([
    'GitHub failed to answer. Trying again in 1 s',
    expect.stringMatching(/^GitHub's rate limit is reached\. Trying again in [23] s$/),
  ]);
});

it("adds to krel's drafts, keeps the team's edits, and changes a note's kind", async () => {
  const merged = (pull: number) => `Change (#${pull})\n\n/kind feature\n${block(`Added gadget ${pull}.`)}`;
  const root = projectWith([START, merged(20)], {}, 'kubernetes/kubernetes');
  const draft = () =>
    draftChangelog(serviceAt(root), { folder: root, range: 'v1.0.0..HEAD', isOnline: false, today: '' });
  const { folder = '' } = await draft();
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  write(folder, { [DRAFT_MARKDOWN]: read(DRAFT_MARKDOWN).replace('Added gadget 20', 'Built a gadget') });
  addCommits(root, [merged(100), merged(30)]);
  expect((await draft()).summary).toBe('Added 2 notes.');
  expect(read(DRAFT_JSON)).toBe((await changelogOf(root, { format: 'json' })).text);
  expect(linesOf(read(DRAFT_MARKDOWN))).toEqual([
    '### Feature',
    '- Added gadget 100.',
    '- Added gadget 30.',
    '- Built a gadget.',
  ]);

  write(folder, drafts(note(1, 'Added a gadget.')));
  await takeStep(serviceAt(root), { folder, trusted: false, step: { id: '1', action: 'move', group: 'bug' } });
  expect(read(mapName(1))).toBe('pr: 1\nreleasenote:\n  kinds: [bug]\n  text: |-\n    Added a gadget.\n');
  expect(linesOf(read(DRAFT_MARKDOWN))).toEqual(['### Bug or Regression', '- Added a gadget.']);
});

it("does not add sig-release's own pull requests to Kubernetes' draft", async () => {
  const root = projectWith(
    [START, `Update the schedule (#2)\n\n${block('Moved a date.')}`],
    {},
    'kubernetes/sig-release',
  );
  const into = write(join(root, 'releases', 'release-1.99', 'release-notes'), drafts(note(1, 'Added a gadget.')));
  const query = { folder: root, range: 'v1.0.0..HEAD', today: '' };
  const refusal = 'Gather them in a checkout of kubernetes/kubernetes';
  await expect(planDraft(serviceAt(root), query)).rejects.toThrow(refusal);
  await expect(draftChangelog(serviceAt(root), { ...query, into, isOnline: false })).rejects.toThrow(refusal);
  await expect(changelogOf(root)).rejects.toThrow(refusal);
});

it("writes none of krel's drafts once it is cancelled", async () => {
  const root = projectWith([START, `Change (#2)\n\n${block('Added a gadget.')}`], {}, 'kubernetes/kubernetes');
  const query = { folder: root, range: 'v1.0.0..HEAD', today: '', isOnline: false };
  await expect(draftChangelog(serviceAt(root), query, { isCancelled: () => true })).rejects.toThrow('cancelled');
  expect(git(root, 'status', '--porcelain')).toBe('');
});
