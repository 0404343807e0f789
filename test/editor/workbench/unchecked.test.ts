import { beforeAll, expect, it } from 'vitest';
import { commit, git, repositoryWith } from '../../support/repositories';
import { useWindow } from './window';

const window = useWindow(() => ({
  settings: { 'workbench.trustedDomains.promptInTrustedWorkspace': false, 'relnote.github.enabled': false },
}));
let folder = '';

const workflow = (step: string) => `on: pull_request\njobs:\n  one:\n    steps:\n      - ${step}\n`;

beforeAll(() => {
  const files = {
    '.github/workflows/news.yml': workflow('run: git diff --name-only origin/main | grep HISTORY.txt'),
    '.github/workflows/title.yml': workflow('uses: amannn/action-semantic-pull-request@v6'),
  };
  folder = commit(repositoryWith(files, { origin: 'https://github.com/example/pools.git' }), 'Start');
  git(folder, 'switch', '--quiet', '--create', 'cap');
  commit(folder, 'Cap the pools', {
    'right.pr.md': 'PR Title: fix: cap the pools\n\nCaps the pools.\n',
    'untitled.pr.md': 'PR title: \n\nCaps the pools.\n',
  });
  git(folder, 'update-ref', 'refs/remotes/origin/cap', 'HEAD');
});

it('says in the status bar and the preview what was not checked, and opens that file', async () => {
  const { editor, page } = window;
  await window.open(folder, 'right.pr.md');
  await window.statusBar('No blocker found; not checked: news.yml').hover();
  await page.locator('.monaco-hover').getByText('This workflow looks at the changelog.').waitFor();
  await editor.screenshot('unchecked-status-bar');
  await editor.runCommand('Relnote: Show Outcome Preview');
  const link = editor.webview().getByRole('button', { name: '.github/workflows/news.yml' });
  await link.waitFor();
  await editor.screenshot('unchecked-preview');
  await link.press('Enter');
  await window.tab('news.yml').waitFor();
  await editor.runCommand('View: Close All Editors');
});

it("sends a title line's title, however its prefix is capitalised", async () => {
  await window.show(folder, 'right.pr.md');
  const url = await window.openedBy(() => window.editor.runCommand('Relnote: Create Pull Request'));
  expect(Object.fromEntries(url.searchParams)).toMatchObject({
    title: 'fix: cap the pools',
    body: 'Caps the pools.\n',
  });
});

it('checks the title that is sent in place of an emptied one', async () => {
  await window.show(folder, 'untitled.pr.md');
  await window.editor.runCommand('Relnote: Create Pull Request');
  await window.question('will refuse the title because it does not start with a type').waitFor();
  await window.page.keyboard.press('Escape');
});
