import { createHash } from 'node:crypto';
import { existsSync, readdirSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { draft } from '../../support/drafts';
import { commit, git, KUBERNETES_REMOTES, repositoryWith, write } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const REPOSITORY = 'kubernetes/kubernetes';
const THREE_DAYS_AGO = Date.now() / 1000 - 3.5 * 86_400;

const window = useWindow();
const { question, tab } = window;
let folder = '';
let storage = '';

async function activePath() {
  await window.editor.runCommand('File: Copy Path of Active File');
  await expect.poll(() => window.page.evaluate<string>('navigator.clipboard.readText()')).toMatch(/\.pr\.md$/);
  return window.page.evaluate<string>('navigator.clipboard.readText()');
}

/** Writes a draft as version 0.1.0 did, and gives its path. */
function keepAsReleased(key: string, name: string, text: string, home: object) {
  const place = join(storage, createHash('sha256').update(key).digest('hex').slice(0, 16));
  const files = { [name]: text, 'home.json': `${JSON.stringify({ version: 1, ...home }, null, 2)}\n` };
  write(place, files);
  for (const file of Object.keys(files)) utimesSync(join(place, file), THREE_DAYS_AGO, THREE_DAYS_AGO);
  return join(place, name);
}

const shows = (text: string) => window.editor.editor.getByText(text).first().waitFor();

beforeAll(() => {
  folder = commit(repositoryWith({ 'a.txt': '' }, KUBERNETES_REMOTES), 'Start');
  git(folder, 'switch', '--quiet', '--create', 'first');
});

it('keeps the draft of a renamed branch, with its unsaved changes', async () => {
  const { editor, page } = window;
  await window.open(folder, 'a.txt');
  await editor.runCommand('Relnote: New PR Description');
  await tab('first.pr.md').waitFor();
  const before = await activePath();
  storage = dirname(dirname(before));
  await expect.poll(() => contentOf(before)).toContain('/kind');
  await editor.editor.getByText('Special notes').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' Unsaved');
  await shows('Unsaved');
  await page.locator('.tab.dirty').waitFor();
  git(folder, 'branch', '--move', 'second');
  await editor.runCommand('Relnote: New PR Description');
  await tab('second.pr.md').waitFor();
  await shows('Unsaved');
  await page.locator('.tab', { hasText: 'first.pr.md' }).waitFor({ state: 'detached' });
  expect(existsSync(before)).toBe(false);
});

it('says that a draft is older than its branch, and starts a fresh one without losing it', async () => {
  const { editor, page } = window;
  const text = draft({ description: 'Written-long-ago' });
  keepAsReleased(`${join(folder, '.git')}\nfix/leak`, 'fix-leak.pr.md', text, { folder, branch: 'fix/leak' });
  git(folder, 'switch', '--quiet', '--create', 'fix/leak');
  await editor.runCommand('Relnote: New PR Description');
  await question('older than this branch').waitFor();
  await editor.screenshot('older-draft');
  await page.keyboard.press('Enter');
  await tab('fix-leak.pr.md').waitFor();
  await shows('What type of PR');
  expect(await editor.editor.innerText()).not.toContain('Written-long-ago');

  await editor.runCommand('Relnote: Open Draft…');
  await question('edited 3 days ago').waitFor();
  await page.keyboard.type('3 days\n');
  await shows('Written-long-ago');
});

it('goes on with an older draft if told to, and does not ask again', async () => {
  const { editor } = window;
  keepAsReleased(`${join(folder, '.git')}\nagain`, 'again.pr.md', 'Taken-up-again', { folder, branch: 'again' });
  git(folder, 'switch', '--quiet', '--create', 'again');
  await editor.runCommand('Relnote: New PR Description');
  await editor.pick('Go on with the older draft');
  await shows('Taken-up-again');
  await editor.runCommand('View: Close Editor');
  await editor.runCommand('Relnote: New PR Description');
  await tab('again.pr.md').waitFor();
});

it('says that a draft has lost its repository to a damaged file, and takes a new one', async () => {
  const { editor } = window;
  const path = keepAsReleased('damaged', 'damaged.pr.md', 'Still-here', {});
  write(dirname(path), { 'home.json': '{ "version": 1, "fol' });
  await editor.runCommand('Relnote: Open Draft…');
  await editor.pick('damaged');
  await shows('Still-here');
  const button = window.notice('home.json cannot be read').getByRole('button', { name: 'Change Repository' });
  await button.waitFor();
  await editor.screenshot('damaged-home');
  await button.click();
  await editor.pick(REPOSITORY);
  await expect.poll(() => contentOf(dirname(path), 'home.json')).toContain(JSON.stringify(folder));
});

it("lists a released version's pull request draft, opens it whole, and deletes it only after asking", async () => {
  const { editor, page } = window;
  const facts = { state: 'open', author: 'example-author', baseBranch: 'master', defaultBranch: 'master' };
  const body = draft({ commands: '' });
  const pull = {
    repository: REPOSITORY,
    number: 21,
    title: 'Free gadgets',
    body,
    labels: ['kind/bug', 'sig/node'],
    ...facts,
  };
  const text = draft({ commands: '', description: 'Größe-edited' });
  const path = keepAsReleased(`github.com/${REPOSITORY}#21`, 'kubernetes-21.pr.md', text, { folder, pull });
  const row = page.locator('.quick-input-list .monaco-list-row', { hasText: '#21 Free gadgets' });
  await editor.runCommand('Relnote: Open Draft…');
  expect(await row.innerText()).toContain(`${REPOSITORY} · edited 3 days ago`);
  await editor.screenshot('open-draft');
  await page.keyboard.type('#21\n');
  await shows('Größe-edited');
  await window.statusBar('Nothing here blocks the merge').waitFor();

  await editor.runCommand('Relnote: Open Draft…');
  const answer = async (name: string) => {
    await page.locator('.monaco-dialog-box').getByRole('button', { name }).click();
    await question('Delete a draft…').waitFor();
  };
  await row.hover();
  await row.getByRole('button', { name: 'Delete Draft' }).click();
  await answer('Cancel');
  expect(contentOf(path)).toBe(text);
  await page.keyboard.type('Delete a\n');
  await page.getByPlaceholder('Delete which draft?').waitFor();
  await page.keyboard.type('#21\n');
  await answer('Delete');
  expect([existsSync(dirname(path)), await row.count()]).toEqual([false, 0]);
  await page.locator('.tab', { hasText: 'kubernetes-21' }).waitFor({ state: 'detached' });
});

it("keeps an unsaved draft's repository across a reload, and not for the next of its name", async () => {
  const { editor, page, statusBar } = window;
  await page.keyboard.press('Escape');
  await editor.runCommand('File: Save All');
  await window.open(undefined);
  await editor.runCommand('Relnote: New PR Description');
  await statusBar('Ln 1, Col 11').waitFor();
  await statusBar('No repository').click();
  await editor.pick('A repository by name…');
  await page.getByPlaceholder('owner/name').fill('example/gadgets');
  await page.keyboard.press('Enter');
  await statusBar('example/gadgets').waitFor();
  // Only a buffer that VS Code has backed up comes back.
  const backups = join(storage, '..', '..', '..', 'Backups');
  const isBackedUp = () =>
    existsSync(backups) && readdirSync(backups, { recursive: true }).some((name) => /untitled./.test(String(name)));
  await expect.poll(isBackedUp).toBe(true);
  await window.reload();
  await statusBar('example/gadgets').waitFor();
  await editor.runCommand('View: Revert and Close Editor');
  await editor.runCommand('Relnote: New PR Description');
  await statusBar('No repository').waitFor();
});
