import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import { credit, drafts, map, mapName, note } from '../../support/releases';
import { commit, git, repositoryWith, write } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const REPOSITORY = 'kubernetes/kubernetes';
const OTHER_FIELDS = '  kinds: [bug] # checked with the author\npr_body: ""\n';
const NOTES = [
  note(101, 'add the --gadget-limit flag to kubectl drain so that pods with many gadgets are evicted last', {
    sigs: ['cli', 'node'],
  }),
  note(102, 'Make the gadget cache smaller'),
  note(103, 'Added a metric for idle gadgets.'),
  note(104, 'Fixed a leak in the gadget cache', { kinds: ['bug'], is_mapped: true }),
  note(105, 'Fixed a race between gadgets.', { kinds: ['bug'] }),
];

const window = useWindow();
let release = '';

const view = () => window.page.locator('.part.sidebar');
const viewIcon = () => window.page.locator('.part.activitybar').getByRole('tab', { name: /^Release Notes/ });
const shows = (text: string | RegExp) => window.editor.webview().getByText(text).first().waitFor();
const atNote = (pull: number) =>
  window.editor
    .webview()
    .locator('h1', { hasText: `#${pull}` })
    .waitFor();
const press = (key: string) => window.page.keyboard.press(key);
const mapOf = (pull: number) => contentOf(release, mapName(pull));

beforeAll(async () => {
  const root = repositoryWith({}, { origin: 'https://github.com/kubernetes/sig-release.git' });
  release = write(join(root, 'releases', 'release-1.99', 'release-notes'), {
    ...drafts(...NOTES),
    ...map(104, 'Fixed a leak in the gadget cache', OTHER_FIELDS),
    'sessions/maps-1.json': '{ "prs": [{ "nr": 105, "hash": "0" }] }',
  });
  const merged = { state: 'merged' as const, labels: ['kind/feature', 'sig/cli', 'sig/node'] };
  window.github.addPull(REPOSITORY, {
    ...merged,
    number: 101,
    title: 'Limit gadgets while draining',
    body: 'Pods with many gadgets are slow to move.',
  });
  window.github.addPull(REPOSITORY, {
    ...merged,
    number: 104,
    title: 'Close the cache',
    body: '```release-note\nfix gadget leak\n```',
  });
  await window.open(root);
});

it('reviews three notes by keyboard, undoes one, and syncs', async () => {
  const { editor, page } = window;
  await viewIcon().waitFor();
  await editor.runCommand('Relnote: Review Release Notes');
  await view().getByText('3 of 5 left, 1 with problems.').waitFor();
  // The note with a problem comes first, though its section is the last.
  await atNote(104);
  await shows('As the author wrote it');
  await shows('fix gadget leak');
  await editor.screenshot('review-problem');
  await press('a');
  await atNote(101);
  await shows('Limit gadgets while draining');
  await view().hover();
  await page.locator('.workbench-hover').waitFor({ state: 'hidden' });
  await editor.screenshot('review-note');
  await press('a');
  await atNote(102);
  expect(mapOf(101)).toMatch(
    /^pr: 101\nreleasenote:\n {2}text: \|-\n {4}Added the `--gadget-limit` flag to `kubectl drain` .*last\.\n$/,
  );

  await press('u');
  await atNote(101);
  expect(existsSync(join(release, mapName(101)))).toBe(false);
  await press('a');
  await atNote(102);

  await press('e');
  await press('ControlOrMeta+a');
  await page.keyboard.type('Halved the size of <gadget> caches: see `--gadgets`');
  await press('Control+Enter');
  await shows('The note must end with');
  await editor.screenshot('review-editing');
  await page.keyboard.type('.');
  await press('Control+Enter');
  await atNote(103);
  await press('g');
  await shows('Changed the urgency of #103.');
  expect(contentOf(release, DRAFT_MARKDOWN)).toMatch(/^## Urgent Upgrade Notes[^-]*- Added a metric/);
  await press('u');
  await shows('Took back the last step on #103.');
  await press('s');
  await shows('Only skipped notes are left');
  expect(mapOf(104)).toBe(map(104, '|-\n    Fixed a leak in the gadget cache.', OTHER_FIELDS)[mapName(104)]);
  await view().getByText('1 of 5 left.').waitFor();
  await shows('The drafts are in sync.');
  await editor.screenshot('review-end');
  expect(contentOf(release, DRAFT_MARKDOWN)).toContain(
    `- Halved the size of <gadget> caches: see \`--gadgets\`.${credit(102)}\n`,
  );
  expect(contentOf(release, DRAFT_JSON)).toContain('"text": "Fixed a leak in the gadget cache."');

  // Nothing is committed here, so git cannot tell whether this map or the drafts have the newer word.
  write(release, map(104, 'Fixed two leaks in the gadget cache.', OTHER_FIELDS));
  await view().getByText('1 with problems.').waitFor();
  await press('y');
  await window.notice('Kept 1 note whose drafts may be newer').getByRole('button', { name: 'Choose…' }).click();
  await page.locator('.quick-input-list').getByText('Apply the map').waitFor();
  await editor.screenshot('review-kept');
  await editor.pick('Apply the map');
  await expect.poll(() => contentOf(release, DRAFT_MARKDOWN), { timeout: 15_000 }).toContain('- Fixed two leaks');
});

it('previews the changelog, and keeps the progress across a restart', async () => {
  await window.editor.runCommand('View: Close All Editors');
  await window.reload();
  await viewIcon().waitFor();
  await window.editor.runCommand('Release Notes: Focus on Release Notes View');
  await view().getByText('1 of 5 left.').waitFor();
  await view()
    .getByRole('treeitem', { name: /^#103 .*, skipped$/ })
    .waitFor();
  await view().hover();
  await view().getByRole('button', { name: 'Preview Changelog' }).click();
  await shows('Halved the size of <gadget> caches');
  await window.editor.screenshot('review-changelog');

  await window.editor.runCommand('View: Close All Editors');
  await window.editor.switchTheme('Light Modern');
  await view()
    .getByRole('treeitem', { name: /^#101 / })
    .click();
  await atNote(101);
  await press('n');
  await atNote(102);
  await window.editor.screenshot('review-light');
});

it('checks a map as it is typed, and explains it', async () => {
  const { editor } = window;
  write(release, map(101, '`kubectl drain` got a limit.'));
  await window.show(release, mapName(101));
  await editor.waitForSquiggle('error');
  await editor.goTo(3, 10);
  await editor.applyQuickFix('Write the text as a block');
  await editor.waitForSquiggle('error', 'detached');
  expect(await editor.hover('101', 'Limit gadgets while draining')).not.toContain('merging');
  expect(await editor.hover('got a limit', 'published under')).toContain('(#101, @example-author) [SIG CLI and Node]');
  await editor.screenshot('review-map-hover');
  await editor.save();
});

it('has no view elsewhere, until a changelog is drafted there', async () => {
  const root = commit(repositoryWith({}, { origin: 'https://github.com/kubernetes/kubernetes.git' }), 'Start', {
    'a.pr.md': 'Fixes #1, #2\n',
  });
  git(root, 'tag', 'v1');
  commit(root, 'Add a gadget (#7)');
  window.github.addPull(REPOSITORY, {
    number: 7,
    state: 'merged',
    body: '```release-note\nAdd a fine gadget\n```',
    labels: ['kind/feature'],
  });
  await window.open(root, join(root, 'a.pr.md'));
  await window.editor.waitForSquiggle('warning');
  expect(await viewIcon().count()).toBe(0);

  await window.editor.runCommand('Relnote: Draft Changelog…');
  await window.question('The commits to gather').waitFor();
  await window.page.keyboard.type('v1..HEAD');
  await press('Enter');
  await view().getByText('#7 Add a fine gadget').waitFor();
  expect(contentOf(root, 'releases', 'next', 'release-notes', DRAFT_MARKDOWN)).toContain(
    '### Feature\n\n- Add a fine gadget ([#7]',
  );
});
