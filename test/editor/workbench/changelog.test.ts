import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { commit, git, repositoryWith } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const REPOSITORY = 'example/gadgets';
const RELEASED = `## 1.0.0 - 2025-03-01

### Added

- Added gadget pools. (#1)

### Fixed

- Fixed a crash at start. (#2)
`;
const CONFIG = `note: { syntax: fence, marker: release-note, none: NONE, required: true }
style: { tense: past, capital: true, period: true }
`;

const window = useWindow();
const press = (key: string) => window.page.keyboard.press(key);
const shows = (text: string) => window.editor.webview().getByText(text).first().waitFor();
const at = (pull: number) =>
  window.editor
    .webview()
    .locator('h1', { hasText: `#${pull}` })
    .waitFor();

function merge(root: string, number: number, title: string, note: string, label: string) {
  commit(root, `${title} (#${number})`);
  const body = `Some gadgets need this.\n\n\`\`\`release-note\n${note}\n\`\`\``;
  window.github.addPull(REPOSITORY, { number, state: 'merged', title, body, labels: [label] });
}

const input = () => window.page.locator('.quick-input-widget input');

/** Without a tag, it takes the one that is proposed, and returns that. */
async function draft(tag?: string) {
  await window.editor.runCommand('Relnote: Draft Changelog…');
  await window.question('The commits to gather').waitFor();
  expect(await input().inputValue()).toBe('v1.0.0..HEAD');
  await press('Enter');
  await window.question('The tag of the new release').waitFor();
  const proposed = await input().inputValue();
  if (tag !== undefined) await input().fill(tag);
  await press('Enter');
  return proposed;
}

function projectWith(files: Record<string, string>) {
  const root = commit(repositoryWith({}, { origin: `https://github.com/${REPOSITORY}.git` }), 'Start', files);
  git(root, 'tag', 'v1.0.0');
  return root;
}

/** A page gets the focus back a moment after a question has closed. */
const hasFocus = () =>
  window.editor
    .webview()
    .locator('main')
    .evaluate((main: { ownerDocument: { hasFocus(): boolean } }) => main.ownerDocument.hasFocus());

/** Whether the text, the buttons and the list can all be seen without scrolling. */
const fitsWindow = () =>
  window.editor
    .webview()
    .locator('#list')
    .evaluate(
      (list: {
        getBoundingClientRect(): { bottom: number };
        ownerDocument: { defaultView: { innerHeight: number } };
      }) => list.getBoundingClientRect().bottom <= list.ownerDocument.defaultView.innerHeight,
    );

it("drafts, reviews and updates a small project's changelog by keyboard", async () => {
  const files = { 'CHANGELOG.md': `# Changelog\n\n${RELEASED}`, '.relnote.yaml': CONFIG };
  const root = projectWith(files);
  merge(root, 3, 'Limit pools', 'add a --limit flag for pools', 'enhancement');
  merge(root, 4, 'Close idle gadgets', 'Closed idle gadgets.', 'enhancement');
  merge(root, 5, 'Tidy up', 'Renamed an inner class.', 'enhancement');
  merge(root, 6, 'Fix a race between gadgets', '', 'bug');
  const saved = () => contentOf(root, 'CHANGELOG.md');
  await window.open(root, join(root, 'CHANGELOG.md'));
  await window.page.setViewportSize({ width: 1366, height: 768 });

  await draft('v1.1.0');
  await at(6);
  await shows('has no note');
  await shows('Some gadgets need this.');
  await window.editor.screenshot('changelog-missing');
  await press('a');
  await at(3);
  await shows('Polished');
  await window.page.mouse.move(600, 700);
  await window.page.locator('.workbench-hover').waitFor({ state: 'hidden' });
  await window.editor.screenshot('changelog-entry');
  expect(await fitsWindow()).toBe(true);
  await press('a');
  await at(4);
  await shows('with nothing to polish');
  expect(await window.editor.webview().locator('div.text:visible').count()).toBe(1);
  await press('m');
  await window.question('Move the entry').waitFor();
  await press('Enter');
  await at(5);
  await expect.poll(hasFocus).toBe(true);
  await press('d');
  await shows('Dropped.');
  await press('u');
  await shows('Took back the last step.');
  await at(5);
  await press('d');
  await at(6);
  await press('e');
  await press('ControlOrMeta+a');
  await window.page.keyboard.type('Fixed a race.');
  await press('Control+Enter');
  await at(4);
  await press('a');
  await shows('That was the last entry');
  await press('s');
  await shows('Saved.');
  const entries =
    '### Added\n\n- Added a `--limit` flag for pools. (#3)\n\n### Fixed\n\n- Fixed a race. (#6)\n- Closed idle gadgets. (#4)\n';
  expect(saved()).toMatch(/^# Changelog\n\n## 1\.1\.0 - \d{4}-\d\d-\d\d\n<!-- relnote: gathered up to \w+ -->\n\n###/);
  expect(saved().slice(saved().indexOf('###'))).toBe(`${entries}\n${RELEASED}`);

  merge(root, 7, 'Plug a leak', 'Fixed a leak.', 'bug');
  expect(await draft()).toBe('v1.1.0');
  await at(7);
  expect(await window.editor.webview().locator('#list li:has(.badge)').allInnerTexts()).toEqual([
    expect.stringContaining('Fixed a leak.'),
  ]);
  await window.editor.screenshot('changelog-new');
  await press('s');
  await shows('Saved.');
  expect(saved().slice(saved().indexOf('###'))).toBe(`${entries}- Fixed a leak. (#7)\n\n${RELEASED}`);
  expect(existsSync(join(root, 'releases'))).toBe(false);
  await window.editor.runCommand('View: Focus First Editor Group');
  await window.editor.hover('#7', 'Plug a leak');
  await window.editor.screenshot('changelog-hover');
});

it('cuts what contributors wrote, says so, and offers the change that has no entry', async () => {
  const withUnreleased = (entries: string) => ({
    'CHANGELOG.md': `# Changelog\n\n## Unreleased\n\n${entries}${RELEASED}`,
  });
  const root = projectWith(withUnreleased(''));
  const added = Array.from({ length: 30 }, (_, index) => `- Added gadget ${index}. (#${index + 100})\n`).join('');
  commit(root, 'Add gadgets (#100)', withUnreleased(`### Added\n\n${added}\n`));
  merge(root, 21, 'Fix the upload job', '', 'bug');
  commit(root, 'Update the changelog');
  await window.open(root, join(root, 'CHANGELOG.md'));
  await window.page.setViewportSize({ width: 1366, height: 768 });

  expect(await draft()).toBe('v1.1.0');
  await at(21);
  await shows('Moved 30 entries from "Unreleased" to 1.1.0 in CHANGELOG.md. 1 merged change has no entry.');
  await window.editor.screenshot('changelog-cut');
  expect(await fitsWindow()).toBe(true);
  await press('d');
  await at(100);
  await press('u');
  await at(21);
  await press('a');
  await at(100);
  await press('s');
  await shows('Saved.');
  expect(contentOf(root, 'CHANGELOG.md').replace(/ - \d{4}-\d\d-\d\d/, '')).toBe(
    `# Changelog\n\n## Unreleased\n\n## 1.1.0\n\n### Added\n\n${added}\n### Fixed\n\n- Fix the upload job. (#21)\n\n${RELEASED}`,
  );
});

it('can be cancelled, retried after a failure, and joined by a second command', async () => {
  const { github, page } = window;
  const root = projectWith({ 'CHANGELOG.md': RELEASED });
  merge(root, 31, 'Add a dial', '', 'enhancement');
  await window.open(root, join(root, 'CHANGELOG.md'));
  const gathering = () => window.notice('Gathering the notes');

  github.fault('*', { status: 429, headers: { 'retry-after': '3' } }, { times: 1 });
  await draft();
  await gathering().getByRole('button', { name: 'Cancel' }).click();
  await gathering().waitFor({ state: 'hidden' });

  github.fault('*', { status: 502 });
  await draft();
  await window.question('GitHub did not send the descriptions').waitFor({ timeout: 30_000 });
  await window.question('Sign In').waitFor();
  await window.editor.screenshot('changelog-failure');
  expect(await page.locator('.tab.dirty').count()).toBe(0);

  github.clearFaults();
  github.fault('*', { status: 429, headers: { 'retry-after': '4' } }, { times: 1 });
  await press('Enter');
  await gathering().waitFor();
  await window.editor.runCommand('Relnote: Draft Changelog…');
  await at(31);
  expect(await window.question('The commits to gather').isVisible()).toBe(false);
  await press('s');
  await shows('Saved.');
  expect(contentOf(root, 'CHANGELOG.md').match(/#31/g)).toHaveLength(1);
});
