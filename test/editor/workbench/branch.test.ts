import { beforeAll, expect, it } from 'vitest';
import { block, draft } from '../../support/drafts';
import { forked, run } from '../../support/forks';
import { OWNERS_FILES } from '../../support/owners';
import { commit, git, write } from '../../support/repositories';
import { useWindow } from './window';

const window = useWindow(() => ({
  settings: { 'workbench.trustedDomains.promptInTrustedWorkspace': false, 'relnote.github.enabled': false },
}));
let folder = '';
let fork = '';

beforeAll(() => {
  const note = block('ACTION REQUIRED: Removed the `size` field. Set `capacity` before upgrading.');
  ({ clone: folder, fork } = forked({
    repository: 'kubernetes/kubernetes',
    files: OWNERS_FILES,
    branches: ['release-1.36'],
  }));
  run(folder, 'switch -c fix upstream/release-1.36');
  commit(folder, 'Rename size', { 'staging/src/k8s.io/api/core/types.go': '', 'pkg/gadget/cache/lru.go': '' });
  run(folder, 'push origin fix');
  write(folder, { 'a.pr.md': draft({ commands: '/kind bug\n', issues: 'N/A', note }) });
});

it('warns that an urgent note will be buried by a label that only OWNERS gives', async () => {
  await window.open(folder, 'a.pr.md');
  await window.page.getByText('changelog: API Change').waitFor();
  await window.editor.runCommand('Relnote: Show Outcome Preview');
  await window.editor.webview().getByText('staging/src/k8s.io/api/OWNERS').waitFor();
  expect(await window.editor.hover('ACTION REQUIRED', 'action-buried')).toContain('Urgent Upgrade Notes');
  await window.editor.screenshot('buried-by-owners');
  await window.page.keyboard.press('Escape');
});

it('offers the nearest approver after /assign', async () => {
  const { editor, page } = window;
  await editor.goTo(4);
  await page.keyboard.type('/assign ');
  await page.locator('.suggest-widget').getByText('@cache-approver').waitFor();
  await editor.screenshot('assign-completion');
  await page.keyboard.type('cac');
  await page.locator('.suggest-widget .highlight').getByText('cac').first().waitFor();
  await page.keyboard.press('ArrowDown');
  await page.locator('.suggest-widget .focused').getByText('cache-approver').waitFor();
  await page.keyboard.press('Tab');
  await editor.webview().locator('dd', { hasText: '@cache-approver' }).waitFor();
});

it('aims the pull request at the branch that the work was cut from, says why, and lets that be changed', async () => {
  const { editor, question } = window;
  const url = await window.openedBy(() => editor.runCommand('Relnote: Create Pull Request'));
  expect(url.pathname).toBe('/kubernetes/kubernetes/compare/release-1.36...ann:fix');
  await editor.runCommand('Relnote: Show Status');
  await question('Because the branch tracks it.').waitFor();
  await question('On GitHub it is ann:fix, because it was pushed to "origin".').waitFor();
  await editor.screenshot('branch-status');
  await window.page.keyboard.type('Base branch');
  await window.page.keyboard.press('Enter');
  await question('Work it out from git').waitFor();
  await editor.screenshot('change-base');
  await window.page.keyboard.type('main');
  await window.page.keyboard.press('Enter');
  await editor.runCommand('Relnote: Show Status');
  await question('Because you chose it.').waitFor();
  await window.page.keyboard.press('Escape');
  // Against main, the release line's own commit comes along, and its closing keyword with it.
  await window.statusBar('Blocked by 1 problem').waitFor();
  const { pathname } = await window.openedBy(async () => {
    await editor.runCommand('Relnote: Create Pull Request');
    await question('Create the pull request anyway').click();
  });
  expect(pathname).toBe('/kubernetes/kubernetes/compare/main...ann:fix');
});

it('says that a branch is not pushed, and pushes it before it opens the page', async () => {
  const { editor, question, page } = window;
  run(folder, 'switch -c later --no-track upstream/main');
  commit(folder, 'Free gadgets', { 'later.pr.md': draft({ issues: 'N/A' }) });
  await window.show(folder, 'later.pr.md');
  await editor.runCommand('Relnote: Show Status');
  await question('It has not been pushed. It would be ann:later').waitFor();
  await page.keyboard.press('Escape');
  const { pathname } = await window.openedBy(async () => {
    await editor.runCommand('Relnote: Create Pull Request');
    await question('This branch has not been pushed').waitFor();
    await editor.screenshot('offer-to-push');
    await page.keyboard.press('Enter');
  });
  expect(pathname).toBe('/kubernetes/kubernetes/compare/ann:later');
  expect(git(fork, 'rev-parse', 'later')).toBe(git(folder, 'rev-parse', 'HEAD'));
});

it('never forces a push, and says why git refused', async () => {
  const pushed = git(fork, 'rev-parse', 'later');
  git(folder, 'commit', '--quiet', '--amend', '--message', 'Free all gadgets');
  await window.editor.runCommand('Relnote: Create Pull Request');
  await window.question('This branch has commits that are not pushed').waitFor();
  await window.page.keyboard.press('Enter');
  await window.notice(/The branch was not pushed.*rejected/).waitFor();
  expect(git(fork, 'rev-parse', 'later')).toBe(pushed);
});
