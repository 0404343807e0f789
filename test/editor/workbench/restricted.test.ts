import { appendFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { draft } from '../../support/drafts';
import { commit, KUBERNETES_REMOTES, repositoryWith, standInGit } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const git = standInGit('exit 1');
const window = useWindow(() => ({
  workspaceTrust: true,
  settings: { 'git.enabled': false },
  env: { PATH: git.folder + delimiter + (process.env.PATH ?? '') },
}));

it('checks and fixes in Restricted Mode, and runs git only once the folder is trusted', async () => {
  const { editor, page } = window;
  const folder = commit(
    repositoryWith({ 'a.pr.md': draft({ commands: ' /kind bug' }), OWNERS: '' }, KUBERNETES_REMOTES),
    'Start',
  );
  appendFileSync(join(folder, '.git', 'config'), '[include]\n\tpath = more\n');
  await window.open(folder, 'a.pr.md');
  await page.locator('.part.statusbar').getByText('Restricted Mode').waitFor();
  await editor.waitForSquiggle('error');
  await editor.runCommand('Relnote: Fix All');
  await editor.waitForSquiggle('error', 'detached');
  await editor.save();
  await editor.runCommand('Relnote: Show Status');
  await page.locator('.quick-input-widget').getByText('Restricted Mode: git is not run.').waitFor();
  await editor.screenshot('status');
  await page.keyboard.press('Escape');
  await editor.runCommand('Relnote: New PR Description');
  await page.locator('.tab.active', { hasText: 'main.pr.md' }).waitFor();
  expect(contentOf(git.calls)).toBe('');

  await editor.runCommand('Workspaces: Manage Workspace Trust');
  await page
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await expect.poll(() => contentOf(git.calls)).toContain('config --list');
});
