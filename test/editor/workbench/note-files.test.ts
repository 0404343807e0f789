import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import {
  branchOf,
  changeset,
  CHANGESETS,
  CHANGIE,
  DESCRIPTION,
  manifest,
  TOWNCRIER,
  UNRELEASED,
} from '../../support/note-repositories';
import { commit, write } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const window = useWindow(() => ({ settings: { 'workbench.colorTheme': 'Default Dark Modern' } }));
const ADD = 'Relnote: Add Release Note';
const lens = (text: string | RegExp) => window.page.locator('.codelens-decoration').getByText(text).first();

it('adds a changeset for the package that the branch changed, and the description counts it unsaved', async () => {
  const { editor, page } = window;
  const folder = branchOf(CHANGESETS, 'fix: close idle gadgets', { 'packages/pool/a.js': '1' });
  write(folder, { 'a.pr.md': DESCRIPTION });
  await window.open(folder, 'a.pr.md');
  await window.statusBar('Blocked by 1 problem').waitFor();
  await editor.applyQuickFix('Add Release Note');
  await window.tab('idle-gadgets.md').waitFor();
  await lens('changelog: @example/pool: Patch Changes').waitFor();
  await page.keyboard.type('Pools close their idle gadgets.');
  await editor.screenshot('changeset-added');
  await editor.openFile(join(folder, 'a.pr.md'));
  await window.statusBar('Nothing here blocks the merge').waitFor();
  await editor.runCommand('Relnote: Show Outcome Preview');
  await editor.webview().getByText('Pools close their idle gadgets.').waitFor();
  await editor.screenshot('changeset-in-preview');
  await editor.runCommand('View: Close Editors in Other Groups');

  await editor.runCommand(ADD);
  await window.tab('idle-gadgets.md').waitFor();
  await editor.save();
  expect(readdirSync(join(folder, '.changeset'))).toEqual(['README.md', 'config.json', 'idle-gadgets.md']);
  expect(contentOf(folder, '.changeset/idle-gadgets.md')).toBe(
    changeset('"@example/pool": patch', 'Pools close their idle gadgets.'),
  );
});

it('mends a changeset with quick fixes and completion, while it stays Markdown', async () => {
  const { editor, page } = window;
  const path = '.changeset/calm-owls.md';
  const note = 'Pools close their idle gadgets after --max-idle seconds (#310).';
  const folder = branchOf(CHANGESETS, 'Close idle gadgets', { [path]: changeset('"@example/pol": pach', note) });
  window.github.addIssue('example/pools', { number: 310, title: 'Gadgets leak' });
  await window.show(folder, path);
  await editor.waitForSquiggle('error');
  await window.statusBar('Markdown').first().waitFor();
  expect(await editor.hover('pach', 'note-file-value')).toContain('Did you mean `patch`?');
  await editor.goTo(2, 4);
  await editor.applyQuickFix('Change to "@example/pool"');
  await editor.goTo(2, 19);
  await editor.applyQuickFix('Change to "patch"');
  await editor.waitForSquiggle('error', 'detached');

  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await page.keyboard.type('"cac');
  await page.locator('.suggest-widget .focused').getByText('@example/cache').waitFor();
  await page.keyboard.press('Tab');
  await page.locator('.suggest-widget').getByText('minor').waitFor();
  await editor.screenshot('changeset-completion');
  await page.keyboard.type('mi');
  await page.locator('.suggest-widget .focused').getByText('minor').waitFor();
  await page.keyboard.press('Tab');
  await editor.runCommand('Relnote: Polish Release Note');
  await editor.waitForSquiggle('info', 'detached');
  await editor.hover('#310', 'Gadgets leak');
  expect(await editor.hover('idle gadgets', 'Minor Changes')).toContain('Patch Changes');
  await editor.screenshot('changeset-entry');
  await editor.save();
  const polished = note.replace('--max-idle', '`--max-idle`');
  expect(contentOf(folder, path)).toBe(changeset('"@example/pool": patch\n"@example/cache": minor', polished));
});

it('asks only what the branch does not tell of a towncrier note', async () => {
  const { editor, page } = window;
  const folder = branchOf(TOWNCRIER, 'Close idle gadgets');
  await window.open(folder, 'src/pool.txt');
  await editor.runCommand(ADD);
  await window.question('Bugfixes').waitFor();
  await editor.screenshot('towncrier-type');
  await page.keyboard.type('bugf');
  await page.keyboard.press('Enter');
  await window.question('Which issue?').waitFor();
  await editor.screenshot('towncrier-issue');
  await page.keyboard.type('#310');
  await page.keyboard.press('Enter');
  await window.tab('310.bugfix.rst').waitFor();
  await lens('changelog: Bugfixes').waitFor();
  await page.keyboard.type('Pools honour the --max-idle flag.');
  await editor.waitForSquiggle('info');
  await editor.runCommand('Relnote: Polish Release Note');
  await editor.waitForSquiggle('info', 'detached');
  await editor.save();
  expect(contentOf(folder, 'news/310.bugfix.rst')).toBe('Pools honour the ``--max-idle`` flag.\n');
});

it('renames a towncrier note that would be dropped', async () => {
  const { editor } = window;
  const folder = branchOf(TOWNCRIER, 'Close idle gadgets', { 'news/311.fix.rst': 'Idle gadgets are closed.\n' });
  await window.show(folder, 'news/311.fix.rst');
  await editor.waitForSquiggle('error');
  await editor.applyQuickFix('Rename the file to 311.bugfix.rst');
  await window.tab('311.bugfix.rst').waitFor();
  await lens('changelog: Bugfixes').click();
  await window.page.locator('.monaco-hover:visible').getByText('Idle gadgets are closed. (#311)').waitFor();
  await editor.screenshot('towncrier-entry');
  await editor.waitForSquiggle('error', 'detached');
  expect(existsSync(join(folder, 'news/311.fix.rst'))).toBe(false);
});

it('leaves the cursor where a YAML note needs no quotes', async () => {
  const { editor, page } = window;
  const folder = commit(branchOf(CHANGIE, 'fix: close gadgets\n\nFixes #310'), 'fix: close them sooner');
  await window.open(folder, 'src/pool.txt');
  await editor.runCommand(ADD);
  await window.tab('Fixed-').waitFor();
  await editor.waitForSquiggle('error');
  await page.keyboard.type('pool: gadgets close, as #7 asked');
  await lens('changelog: Fixed').waitFor();
  await editor.save();
  const name = readdirSync(join(folder, '.changes/unreleased')).at(-1) ?? '';
  expect(contentOf(folder, '.changes/unreleased', name)).toMatch(
    /^kind: Fixed\nbody: \|-\n {2}pool: gadgets close, as #7 asked\ntime: \S+\ncustom:\n {2}Issue: "310"\n$/,
  );
});

it('adds a line under Unreleased, and moves one out of a released section', async () => {
  const { editor, page } = window;
  const late = `${UNRELEASED['CHANGELOG.md'] ?? ''}- Pools can be resized.\n`;
  const folder = branchOf(UNRELEASED, 'fix: close idle gadgets', { 'CHANGELOG.md': late });
  await window.show(folder, 'CHANGELOG.md');
  await editor.waitForSquiggle('warning');
  await editor.goTo(14, 5);
  await editor.applyQuickFix('Move it under "Unreleased"');
  await editor.waitForSquiggle('warning', 'detached');
  await editor.runCommand(ADD);
  await window.statusBar('Ln 12, Col 3').waitFor();
  await editor.waitForSquiggle('error');
  await page.keyboard.type('Idle gadgets are closed.');
  await editor.waitForSquiggle('error', 'detached');
  await editor.screenshot('unreleased-line');
  await editor.save();
  const [unreleased, released] = contentOf(folder, 'CHANGELOG.md').split('## 1.0.0');
  expect(unreleased).toContain('### Added\n\n- Pools can be resized.\n');
  expect(unreleased).toContain('- Idle gadgets are closed.\n');
  expect(released).toMatch(/- Pools exist\. \(#1\)\n$/);
});

it('goes to the description in a project that keeps its note there', async () => {
  const template = '## What\n\n## Release note\n\n```release-note\n\n```\n';
  const folder = branchOf(
    { '.github/pull_request_template.md': template, '.relnote.yaml': 'dialect: prow' },
    'Close gadgets',
  );
  await window.open(folder, 'src/pool.txt');
  await window.editor.runCommand(ADD);
  await window.statusBar('Ln 10, Col 1').waitFor();
  await window.page.keyboard.type('Closed idle gadgets.');
  await lens(/^release-note$/).waitFor();
});

it("shows a mistyped package in the changeset, and in the description's verdict", async () => {
  const { editor, page } = window;
  const path = '.changeset/idle-gadgets.md';
  const changes = {
    'packages/gadget-pool/package.json': manifest('@example/gadget-pool'),
    '.changeset/cache-expiry.md': changeset('"@example/cache": patch', 'Entries expire after `maxAge` again.'),
    [path]: changeset('"@example/gadget-pol": minor', 'Idle gadgets close.'),
  };
  const folder = branchOf(CHANGESETS, 'feat: close idle gadgets', changes);
  write(folder, { 'idle-gadgets.pr.md': DESCRIPTION });
  await window.open(folder, 'idle-gadgets.pr.md');
  await window.statusBar('Blocked by 1 problem').waitFor();
  await editor.runCommand('Relnote: Show Outcome Preview');
  await editor.webview().getByText('is not a package of this workspace').waitFor();
  await editor.runCommand('View: Close Primary Side Bar');
  await editor.runCommand('View: Focus First Editor Group');
  await editor.openFile(join(folder, path));
  await editor.waitForSquiggle('error');
  await editor.goTo(2, 21);
  await editor.focusQuickFix('Change to "@example/gadget-pool"');
  await editor.screenshot('note-files');
  await page.keyboard.press('Enter');
  await editor.webview().getByText('Nothing here blocks the merge').waitFor();
});
