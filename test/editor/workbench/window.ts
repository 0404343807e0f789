import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Locator } from 'playwright-core';
import { afterAll, afterEach, expect } from 'vitest';
import type { Workbench, WorkbenchOptions } from '../../../scripts/editor/workbench';
import type { FakeGitHub } from '../../support/github/server';
import { removeFolders } from '../../support/repositories';
import { EditorPage } from '../harness/editor-page';
import { withEditors } from './editors';

export const contentOf = (...path: string[]) => readFileSync(join(...path), 'utf8');

type Finder = (text: string | RegExp) => Locator;

interface TestWindow extends Workbench, Record<'statusBar' | 'notice' | 'tab' | 'question', Finder> {
  editor: EditorPage;
  github: FakeGitHub;
  /** The editor's temporary folder. */
  temp: string;
  /**
   * Shows a file in the window that is open, or else opens one on the folder. A window takes seconds to load,
   * so `open` is only for a test that depends on the window's folder or on its start.
   */
  show: (folder: string, file: string) => Promise<void>;
  reload: () => Promise<void>;
  /** The address that the editor hands to the browser. */
  openedBy: (act: () => Promise<void>) => Promise<URL>;
}

/** For one test file: VS Code as a new user has it, with the packaged extension, and an empty GitHub on loopback. */
export function useWindow(options: (github: FakeGitHub) => WorkbenchOptions = () => ({})) {
  const window = {
    statusBar: (text) => window.page.locator('.part.statusbar').getByText(text),
    notice: (text) => window.page.locator('.notification-toast').filter({ hasText: text }).first(),
    tab: (name) => window.page.locator('.editor-group-container.active .tab.active', { hasText: name }),
    question: (text) => window.page.locator('.quick-input-widget').getByText(text).first(),
    show: (folder, file) =>
      window.page.url() === 'about:blank' ? window.open(folder, file) : window.editor.openFile(resolve(folder, file)),
    async openedBy(act) {
      await window.page.evaluate('window.opened = []; window.open = (url) => void window.opened.push(url)');
      await act();
      const confirmation = window.page.getByRole('button', { name: 'Open', exact: true });
      const opened = async () => {
        if (await confirmation.isVisible()) await confirmation.click();
        return window.page.evaluate<string[]>('window.opened');
      };
      await expect.poll(opened).toHaveLength(1);
      return new URL((await opened())[0] ?? '');
    },
    async reload() {
      const loaded = window.page.waitForEvent('load');
      // Without the file that the window was opened on, which would be opened again.
      await window.page.evaluate(`history.replaceState(null, '', location.href.replace(/&payload=[^&]*/, ''))`);
      await window.editor.runCommand('Developer: Reload Window');
      await loaded;
      await window.page.locator('.part.statusbar').waitFor();
    },
  } as TestWindow;
  withEditors.beforeAll(async ({ editors }) => {
    const { github, temp } = editors;
    const { settings, ...startup } = options(github);
    const workbench = await editors.startedWith(startup);
    await workbench.reset(settings);
    github.reset();
    Object.assign(window, workbench, { github, temp, editor: new EditorPage(workbench.page) });
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail')
      await window.editor.screenshot(`failed-${task.name.replace(/\W+/g, '-').slice(0, 40)}`);
  });
  afterAll(async () => {
    await window.reset();
    removeFolders();
  });
  return window;
}
