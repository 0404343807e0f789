import { beforeAll, expect, it } from 'vitest';
import { block, draft } from '../../support/drafts';
import { KUBERNETES_REMOTES, repositoryWith } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const REPOSITORY = 'kubernetes/kubernetes';
const TOKEN = 'token-of-the-author';
const ROUGH = draft({ note: block('add the --max-gadgets flag') });
const issues = 'Fixes #1\nFixes #2\nFixes #3';

const window = useWindow(() => ({ env: { GH_TOKEN: TOKEN } }));
let folder = '';

/** WCAG's contrast of an element's text with all that lies behind it. */
const CONTRAST = `(element) => {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  const luminance = (colour) => {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...context.getImageData(0, 0, 1, 1).data].map((value) => (value / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const style = getComputedStyle(element);
  luminance(style.getPropertyValue('--vscode-editor-background'));
  const ratio = luminance(style.backgroundColor) / luminance(style.color);
  return Math.max(ratio, 1 / ratio);
}`;

beforeAll(() => {
  const files = {
    'blocked.pr.md': draft({ commands: '/sig node', issues, note: '~~~release-note\nFixed `--max-gadgets`.\n~~~' }),
    'rough.pr.md': ROUGH,
  };
  folder = repositoryWith(files, KUBERNETES_REMOTES);
  const { github } = window;
  github.addUser('example-author', TOKEN);
  github.addIssue(REPOSITORY, { number: 1 });
  github.addIssue(REPOSITORY, { number: 2, state: 'closed' });
  github.addLabels(REPOSITORY, ['kind/bug', 'kind/feature', 'sig/node']);
});

it('names its draft, marks issues that cannot close, and is readable in every kind of theme', async () => {
  const { editor, page } = window;
  await window.show(folder, 'blocked.pr.md');
  await editor.runCommand('View: Close Primary Side Bar');
  // The item moves while other extensions add theirs.
  const codeInTooltip = async () => {
    await window.statusBar('Blocked by 2 problems').hover();
    return page.locator('.workbench-hover code').allInnerTexts();
  };
  await expect.poll(codeInTooltip, { interval: 1000 }).toContain('/kind bug');
  await editor.screenshot('status-tooltip');

  await page.keyboard.press('Control+K');
  await page.keyboard.press('v');
  const preview = editor.webview();
  await preview.locator('#source', { hasText: 'blocked.pr.md' }).waitFor();
  await expect
    .poll(() => preview.locator('dd').last().innerText())
    .toBe(`${REPOSITORY}#1\n${REPOSITORY}#2 already closed\n${REPOSITORY}#3 does not exist`);
  const themes = {
    'Light High Contrast': 'high-contrast-light',
    'Dark High Contrast': 'high-contrast',
    'Light Modern': 'light',
    'Dark Modern': 'dark',
  } as const;
  for (const theme of Object.keys(themes) as (keyof typeof themes)[]) {
    await editor.switchTheme(theme);
    const body = preview.locator(`body[data-vscode-theme-kind="vscode-${themes[theme]}"]`);
    await body.waitFor();
    expect(await body.evaluate(`(${CONTRAST})(document.querySelector('.go code'))`)).toBeGreaterThan(4.5);
    await editor.screenshot(`outcome-${theme}`);
  }
});

it("applies a blocker's fix from its button, after a reload too", async () => {
  const { editor, page } = window;
  await window.reload();
  const preview = editor.webview();
  await preview.locator('#source', { hasText: 'blocked.pr.md' }).waitFor();
  await preview.getByRole('button', { name: 'Correct the fences' }).press('Enter');
  await preview.getByRole('heading', { name: 'Blocked by 1 problem' }).waitFor();
  await preview.getByRole('button', { name: 'Choose a fix…' }).press('Enter');
  await page.locator('.action-widget').first().waitFor();
  await editor.applyQuickFix('/kind bug');
  await preview.getByRole('heading', { name: 'Nothing here blocks the merge' }).waitFor();
  await editor.save();
  expect(contentOf(folder, 'blocked.pr.md')).toContain(block('Fixed `--max-gadgets`.'));

  // With the draft behind the preview, only the preview's own memory says which it showed.
  await editor.runCommand('View: Join All Editor Groups');
  await page.locator('.tab', { hasText: 'Outcome of' }).click();
  await window.tab('Outcome of').waitFor();
  await window.reload();
  await preview.locator('#source', { hasText: 'blocked.pr.md' }).waitFor();
  await editor.runCommand('View: Close All Editors');
});

it('shows a polish as a difference, which Escape drops and Enter applies', async () => {
  const { editor, page } = window;
  await window.show(folder, 'rough.pr.md');
  const ask = async () => {
    await editor.runCommand('Relnote: Polish Release Note with Preview');
    await page.locator('.monaco-diff-editor .char-insert').first().waitFor({ state: 'attached' });
    await window.question('Polish the release note?').waitFor();
  };
  await ask();
  await editor.screenshot('polish-preview');
  await page.keyboard.press('Escape');
  await window.tab('rough.pr.md').waitFor();
  expect(await page.locator('.tab.dirty').count()).toBe(0);

  await ask();
  await page.keyboard.press('Enter');
  await page.locator('.tab.dirty').waitFor();
  await editor.save();
  expect(contentOf(folder, 'rough.pr.md')).toBe(draft({ note: block('Added the `--max-gadgets` flag.') }));
  expect(await page.locator('.tab').count()).toBe(1);
});
