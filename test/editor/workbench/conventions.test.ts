import { expect, it } from 'vitest';
import { repositoryWith } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const window = useWindow();
const INTRO = 'Frees gadgets when their owner goes away.\n\n';
const CONFIG = "note:\n  syntax: line\n  marker: 'Ships:'\n  categories: [Added, Fixed]\n  checkedBy: the notes job\n";

it.each([
  {
    name: 'go-changelog',
    repository: 'GoogleCloudPlatform/magic-modules',
    wrong: '```release-note:bugfix\ncompute: fixed a leak in `google_compute_gadget`\n```\n',
    marked: 'bugfix',
    says: 'The go-changelog check will fail',
    fix: 'Write bug',
    right: '```release-note:bug\ncompute: fixed a leak in `google_compute_gadget`\n```\n',
    lens: 'changelog: bug',
  },
  {
    name: 'Gardener',
    repository: 'gardener/gardener',
    wrong: '```bugfix operators\nIdle gadgets no longer leak.\n```\n',
    marked: 'operators',
    says: "Gardener's release-notes check will fail",
    fix: 'Write bugfix operator',
    right: '```bugfix operator\nIdle gadgets no longer leak.\n```\n',
    lens: 'changelog: Bug Fixes',
  },
  {
    name: 'Electron',
    repository: 'electron/electron',
    wrong: '**Notes:** Fixed a leak in idle windows.\n',
    marked: 'Notes',
    says: "Electron's release-notes check will fail",
    fix: 'Start it with',
    right: 'Notes: Fixed a leak in idle windows.\n',
    lens: 'release note',
  },
  {
    name: 'a team',
    repository: 'example/gadgets',
    config: CONFIG,
    wrong: 'Ships: [Fix] Idle gadgets no longer leak.\n',
    marked: 'Fix',
    says: 'The notes job will fail',
    fix: 'Write Fixed',
    right: 'Ships: [Fixed] Idle gadgets no longer leak.\n',
    lens: 'changelog: Fixed',
  },
])("mends a note in $name's own terms", async ({ name, repository, config, wrong, marked, says, fix, right, lens }) => {
  const { editor, page } = window;
  const files = { 'a.pr.md': INTRO + wrong, ...(config && { '.relnote.yaml': config }) };
  const folder = repositoryWith(files, { origin: `git@github.com:${repository}.git` });
  await window.show(folder, 'a.pr.md');
  await editor.waitForSquiggle('error');
  await editor.runCommand('Relnote: Show Outcome Preview');
  await editor.webview().getByText(says).waitFor();
  await window.statusBar('Blocked by 1 problem').waitFor();
  await editor.screenshot(`convention-${name.replace(' ', '-')}-wrong`);

  await editor.goTo(3, wrong.indexOf(marked) + 2);
  await editor.applyQuickFix(fix);
  await editor.webview().getByText('Nothing here blocks the merge').waitFor();
  await page.locator('.codelens-decoration').getByText(lens, { exact: true }).waitFor();
  await editor.save();
  await editor.screenshot(`convention-${name.replace(' ', '-')}-right`);
  expect(contentOf(folder, 'a.pr.md')).toBe(INTRO + right);
  await editor.runCommand('View: Close All Editors');
});
