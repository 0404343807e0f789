import type { Locator } from 'playwright-core';
import { beforeAll, expect, it } from 'vitest';
import { block } from '../../support/drafts';
import { KUBERNETES_REMOTES, repositoryWith } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const window = useWindow();
const { statusBar } = window;
let folder = '';

const message = (title: string, note: string) =>
  `Automatic merge from submit-queue (batch tested with PRs 1, 2).\n${title}\n**Release note** :\n${note}\n`;
const log = (first: string, last: string) =>
  message('Free gadgets', block(first)) +
  message('Count gadgets', '```release-note\nAdded a count of gadgets.') +
  message('Sort gadgets', block(last));
const language = (name: string) => window.page.locator('[id="status.editor.mode"]', { hasText: name });

/** A lens that is drawn anew while the button is down loses the click. */
async function clickUntil(lens: Locator, result: Locator) {
  const isDone = async () =>
    (await result.isVisible()) ||
    lens.click({ timeout: 3000 }).then(
      () => false,
      () => false,
    );
  await expect.poll(isDone, { interval: 2000 }).toBe(true);
}

beforeAll(() => {
  const files = {
    'merges.txt': log('fix a leak', 'add an order'),
    'notes.rst': `Frees gadgets.\n\n/kind bug\n${block('NONE')}\n`,
  };
  folder = repositoryWith(files, KUBERNETES_REMOTES);
});

it('opens a .txt log as a log, in which each lens and command acts on its own message', async () => {
  const { editor, page } = window;
  await window.show(folder, 'merges.txt');
  await language('PR Description').waitFor();
  await editor.runCommand('View: Close Primary Side Bar');
  const polish = page.getByRole('button', { name: 'Polish release note', exact: true });
  await polish.nth(1).waitFor();
  await clickUntil(polish.nth(1), page.locator('.tab.dirty'));
  await expect.poll(() => polish.count()).toBe(1);
  await editor.save();
  expect(contentOf(folder, 'merges.txt')).toBe(log('fix a leak', 'Added an order.'));

  await page.keyboard.press('Control+Home');
  await clickUntil(page.getByText('release-note · changelog').last(), page.locator('.tab', { hasText: 'Outcome' }));
  await statusBar('Message 3: Nothing here blocks the merge').waitFor();
  await editor.webview().getByText('merges.txt · message 3 of 3').waitFor();
  await editor.webview().locator('#changelog', { hasText: 'Added an order.' }).waitFor();
  for (const theme of ['Light High Contrast', 'Dark High Contrast', 'Light Modern', 'Dark Modern'] as const) {
    await editor.switchTheme(theme);
    await editor.screenshot(`log-${theme}`);
  }

  await editor.runCommand('Relnote: Polish Release Note');
  await window.notice('nothing to polish').waitFor();
  await page.keyboard.press('Control+Home');
  await editor.webview().getByText('message 1 of 3').waitFor();
  await editor.runCommand('Relnote: Polish Release Note');
  await polish.waitFor({ state: 'detached' });
  await editor.save();
  expect(contentOf(folder, 'merges.txt')).toBe(log('Fixed a leak.', 'Added an order.'));
  await editor.runCommand('View: Close All Editors');
});

it('remembers "Treat as PR Description" for a file, and its undoing', async () => {
  const { editor } = window;
  const reopen = async (name: string) => {
    await editor.runCommand('View: Close All Editors');
    await window.reload();
    await window.show(folder, name);
  };
  await window.show(folder, 'notes.rst');
  await editor.runCommand('Relnote: Treat as PR Description');
  await statusBar('Nothing here blocks the merge').waitFor();
  await reopen('notes.rst');
  await statusBar('Nothing here blocks the merge').waitFor();
  await editor.runCommand('Relnote: Stop Treating as PR Description');
  await language('reStructuredText').waitFor();
  await statusBar('Nothing here blocks the merge').waitFor({ state: 'hidden' });

  await reopen('notes.rst');
  // Once a command has answered, the extension has looked at the file.
  await editor.runCommand('Relnote: Open Draft…');
  await window.notice('No draft is kept').waitFor();
  expect(await language('reStructuredText').isVisible()).toBe(true);
});
