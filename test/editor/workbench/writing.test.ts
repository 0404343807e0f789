import { beforeAll, expect, it } from 'vitest';
import { ROOT } from '../../../scripts/editor/paths';
import { block, draft } from '../../support/drafts';
import { KUBERNETES_REMOTES, repositoryWith, write } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const window = useWindow();
let folder = '';

beforeAll(() => {
  const files = {
    'first.pr.md': draft({ commands: '/kind bug\n/sig storgae', issues: 'Fixes #4210', note: '' }),
    'widget-pools.pr.md': contentOf(ROOT, 'examples', 'widget-pools.pr.md').replaceAll('kubernetes/kubernetes#', '#'),
    'empty.pr.md': '',
  };
  folder = repositoryWith(files, KUBERNETES_REMOTES);
  window.github.addIssue('kubernetes/kubernetes', {
    number: 4210,
    title: 'One tenant can fill a widget pool',
    body: '<!-- Describe the problem. -->\n### What happened?\n\nA batch job took all 64 slots, and the other tenants waited for an hour.',
    labels: ['kind/feature', 'sig/scheduling', 'triage/accepted'],
    createdAt: '2026-03-04T10:00:00Z',
  });
  window.github.addIssue('kubernetes/kubernetes', { number: 4211, title: 'Pools have no size limit' });
  window.github.addLabels('kubernetes/kubernetes', [
    'kind/bug',
    'kind/feature',
    'sig/storage',
    'sig/scheduling',
    'sig/node',
  ]);
});

it('marks a mistake, mends it, inserts a note and previews an issue', async () => {
  const { editor, page } = window;
  await window.show(folder, 'first.pr.md');
  await editor.waitForSquiggle('warning');
  await editor.goTo(4, 8);
  await editor.applyQuickFix('Change to sig/storage');
  await editor.waitForSquiggle('warning', 'detached');

  await editor.goTo(16);
  await page.keyboard.type('release');
  await editor.acceptCompletion('release-note');
  await editor.acceptCompletion('Fixed');
  await page.keyboard.type('a leak in the gadget cache.');
  await editor.waitForSquiggle('error', 'detached');
  await page.getByText('release-note · changelog: Bug or Regression').waitFor();
  await editor.save();
  expect(contentOf(folder, 'first.pr.md')).toBe(draft({ commands: '/kind bug\n/sig storage', issues: 'Fixes #4210' }));

  const card = await editor.hover('#4210', 'One tenant');
  expect(card).toMatch(/kubernetes\/kubernetes#4210 · Open issue · opened by example-author on Mar 4, 2026/);
  expect(card).toMatch(/A batch job took all 64 slots[^]*closes it/);
  expect(card).not.toContain('Describe the problem');
});

it("leads from a finding to its rule's entry", async () => {
  const { editor, page } = window;
  await window.show(folder, 'widget-pools.pr.md');
  await editor.waitForSquiggle('warning');
  await editor.hover('scheduilng', 'label-unknown');
  await page.locator('.monaco-hover a.code-link').click();
  await page.locator('.tab.active', { hasText: 'rules.md' }).waitFor();
  const line = contentOf(ROOT, 'docs', 'rules.md').split('\n').indexOf('### label-unknown') + 1;
  await page.locator('.part.statusbar').getByText(`Ln ${line},`).waitFor();
  await editor.runCommand('View: Close Editor');
});

it('previews the outcome in both themes, as the draft changes, and by keyboard', async () => {
  const { editor, page } = window;
  await window.show(folder, 'widget-pools.pr.md');
  await editor.runCommand('View: Close Primary Side Bar');
  await page.locator('.part.statusbar').getByText('Blocked by 1 problem').click();
  const preview = editor.webview();
  const blocker = preview.getByRole('button', { name: /no kind will be set/ });
  await blocker.waitFor();
  for (const theme of ['Light Modern', 'Dark Modern'] as const) {
    await editor.switchTheme(theme);
    const name = theme.replace(' Modern', '').toLowerCase();
    await editor.screenshot(`preview-${name}`);
    await editor.hover('#4210', 'One tenant');
    await editor.screenshot(`hover-${name}`);
    await page.mouse.move(0, 0);
  }

  await editor.goTo(8);
  await blocker.press('Enter');
  await page.locator('.part.statusbar').getByText('Ln 1, Col 1').waitFor();
  await editor.runCommand('Relnote: Fix All');
  await preview.getByRole('heading', { name: 'Nothing here blocks the merge' }).waitFor();
  // A click is lost if the lens is drawn again under it.
  await page.getByText('release-note · changelog: Feature').waitFor();
  await page.getByText('Polish release note').click();
  await preview.locator('#changelog code', { hasText: '--max-pool-size' }).waitFor();
  expect(await preview.locator('#changelog').innerText()).toMatch(
    /Feature\s+Added the --max-pool-size flag to kube-scheduler\./,
  );
  await page.getByText('release-note · changelog: Feature').waitFor();
  await page.getByText('Polish release note').waitFor({ state: 'detached' });
  await editor.screenshot('preview-clear');
  await editor.runCommand('File: Revert File');
  await editor.runCommand('View: Close All Editors');
});

it('completes commands, labels and issues while typing, and leaves Enter alone', async () => {
  const { editor, page } = window;
  await window.show(folder, 'empty.pr.md');
  await page.locator('.part.statusbar').getByText('Blocked by 2 problems').waitFor();
  await page.keyboard.type('/ki');
  await editor.acceptCompletion('/kind');
  await page.locator('.suggest-widget.visible').getByText('Corrects behaviour that was wrong.').first().waitFor();
  await editor.screenshot('completion');
  await editor.acceptCompletion('feature');
  await page.keyboard.type('\nFixes #limit');
  await editor.acceptCompletion('Pools have no size limit');
  await page.keyboard.type('\nSee #42');
  await page.locator('.suggest-widget.visible').getByText('One tenant').first().waitFor();
  await page.keyboard.type('\n');
  await editor.save();
  expect(contentOf(folder, 'empty.pr.md')).toBe('/kind feature\nFixes #4211\nSee #42\n');
  expect(await editor.hover('feature', 'Prow will set')).toContain('Adds something that users can do.');
});

it('offers a reading of a doubtful sentence as the sentence that it would become', async () => {
  const { editor } = window;
  const text = draft({ note: block('Add a way to limit gadgets and remove the `max_size` cache.') });
  write(folder, { 'doubtful.pr.md': text });
  await window.show(folder, 'doubtful.pr.md');
  await editor.waitForSquiggle('info');
  await editor.goTo(text.split('\n').indexOf('```release-note') + 2, 2);
  await editor.applyQuickFix('Added a way to limit gadgets and removed the `max_size` cache.');
  await editor.waitForSquiggle('info', 'detached');
  await editor.save();
  expect(contentOf(folder, 'doubtful.pr.md')).toBe(text.replace('Add a', 'Added a').replace('remove', 'removed'));
});
