import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { VSIX } from '../../../scripts/editor/paths';
import { startWorkbench, type Workbench, type WorkbenchOptions } from '../../../scripts/editor/workbench';
import { startGitHub, type FakeGitHub } from '../../support/github/server';
import { removeFolders } from '../../support/repositories';
import { EditorPage } from '../harness/editor-page';

export const contentOf = (...path: string[]) => readFileSync(join(...path), 'utf8');

/** For one test file: VS Code with the packaged extension installed, and a GitHub on loopback. */
export function useWindow(options: (github: FakeGitHub) => WorkbenchOptions = () => ({})) {
  const window = {} as Workbench & { editor: EditorPage; github: FakeGitHub };
  beforeAll(async () => {
    const github = await startGitHub();
    const { env, ...rest } = options(github);
    const workbench = await startWorkbench({ vsix: VSIX, ...rest, env: { GITHUB_API_URL: github.url, ...env } });
    Object.assign(window, workbench, { github, editor: new EditorPage(workbench.page) });
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail')
      await window.editor.screenshot(`failed-${task.name.replace(/\W+/g, '-').slice(0, 40)}`);
  });
  afterAll(async () => {
    await window.stop();
    await window.github.close();
    removeFolders();
  });
  return window;
}
