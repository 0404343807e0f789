import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { createTemporaryFolder, removeFolder } from '../../../scripts/editor/profile';
import { startWorkbench, type Workbench } from '../../../scripts/editor/workbench';
import { EditorPage } from './editor-page';
import { packageFixtureExtension } from './fixture-extension';

describe('the page object, on an installed extension in Restricted Mode', () => {
  let file: string;
  let workbench: Workbench;
  let editor: EditorPage;

  beforeAll(async () => {
    const folder = createTemporaryFolder('with blanks é');
    file = join(folder, 'notes.txt');
    writeFileSync(file, 'first second third\nmend teh word\nfruit: \n');
    vi.stubEnv('GH_TOKEN', 'inherited');
    const vsix = await packageFixtureExtension();
    workbench = await startWorkbench({ vsix, workspaceTrust: true, env: { GH_REPO: 'given/repo' } });
    editor = new EditorPage(workbench.page);
    await workbench.open(folder, 'notes.txt');
    return async () => {
      await workbench.stop();
      removeFolder(folder);
      vi.unstubAllEnvs();
    };
  });

  it('reads the hover of the word pointed at', async () => {
    expect(await editor.hover('third', 'The word is')).toContain('The word is third');
    expect(await editor.hover('second', 'The word is')).toContain('The word is second');
  });

  it('applies a quick fix that is not the first', async () => {
    await editor.waitForSquiggle('error');
    await editor.goTo(2, 7);
    await editor.applyQuickFix('Change to the');
    await editor.waitForSquiggle('error', 'detached');
    await editor.save();
    expect(readFileSync(file, 'utf8')).toContain('mend the word');
  });

  it('accepts a completion that is not the first', async () => {
    await editor.goTo(3, 8);
    await editor.acceptCompletion('cherry');
    await editor.save();
    expect(readFileSync(file, 'utf8')).toContain('fruit: cherry');
  });

  it('switches the theme', async () => {
    await editor.switchTheme('Light Modern');
    expect(await editor.editor.getAttribute('class')).not.toContain('vs-dark');
    await editor.switchTheme('Dark Modern');
    expect(await editor.editor.getAttribute('class')).toContain('vs-dark');
  });

  it('runs a command and reads its webview, which shows no trust and no inherited token', async () => {
    await editor.runCommand('Fixture: Report');
    expect(await editor.webview().locator('p').innerText()).toBe('trusted=false token=unset repo=given/repo');
  });
});
