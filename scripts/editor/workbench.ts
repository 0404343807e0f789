import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { errors, type Page } from 'playwright-core';
import { launchOfflineBrowser } from './chromium';
import {
  isWorkspaceFile,
  startCodeServer,
  type CodeServerOptions,
  type StartupPaths,
} from './code-server';
import { isolatedEnvironment } from './environment';
import type { Settings } from './profile';

/** Generous, because a wait ends as soon as its condition holds, and CI machines are slow. */
export const WAIT_LIMIT_MS = 60_000;

const VIEWPORT = { width: 1280, height: 800 };
const FOLDERS_LIMIT_MS = 15_000;
const MOST_RELOADS = 3;

export interface WorkbenchOptions extends Omit<CodeServerOptions, 'password'> {
  readonly browserArgs?: readonly string[];
}

export interface Workbench {
  readonly page: Page;
  /** Opens a window on a folder (or none) and waits until it shows the file, whose path may be relative to the folder. */
  open: (folder: string | undefined, file?: string) => Promise<void>;
  /** Starts loading a window, without waiting for anything in it. */
  load: (folder: string | undefined, paths: StartupPaths) => Promise<void>;
  /** Closes the window and forgets all that was stored, so that the next is a new user's first. */
  reset: (settings?: Settings) => Promise<void>;
  stop: () => Promise<void>;
}

/** Now and then VS Code shows a workspace file that is new to it without its folders, until the window is reloaded. */
async function waitForFolders(page: Page, workspaceFile: string): Promise<void> {
  const { folders } = JSON.parse(readFileSync(workspaceFile, 'utf8')) as { folders: unknown[] };
  if (folders.length === 0) {
    return;
  }
  const row = page.locator('.explorer-folders-view .monaco-list-row').first();
  for (let reloads = 0; ; reloads++) {
    try {
      await row.waitFor({ timeout: FOLDERS_LIMIT_MS });
      return;
    } catch (error) {
      if (!(error instanceof errors.TimeoutError) || reloads === MOST_RELOADS) {
        throw error;
      }
      console.warn("VS Code did not load the workspace's folders, so the window is reloaded.");
      await page.reload();
    }
  }
}

/** Starts a clean VS Code, served by code-server and shown in a headless browser. */
export async function startWorkbench(options: WorkbenchOptions = {}): Promise<Workbench> {
  const server = await startCodeServer({
    ...options,
    env: { ...(await isolatedEnvironment()), ...options.env },
  });
  const browser = await launchOfflineBrowser(options.browserArgs).catch((error: unknown) => {
    server.stop();
    throw error;
  });
  const page = await browser.newPage({
    viewport: VIEWPORT,
    // Compressing the workbench's 16 MB takes the server seconds, and gains nothing on loopback.
    extraHTTPHeaders: { 'accept-encoding': 'identity' },
    // Animations are drawn in software here, and a click waits for them to end.
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(WAIT_LIMIT_MS);

  const load: Workbench['load'] = async (folder, paths) => {
    await page.goto(server.windowUrl(folder, paths));
  };
  return {
    page,
    load,
    async open(folder, file) {
      await load(folder, file === undefined ? {} : { openFile: resolve(folder ?? '', file) });
      if (folder !== undefined && isWorkspaceFile(folder)) {
        await waitForFolders(page, folder);
      }
      await page
        .locator(file === undefined ? '.part.statusbar' : '.editor-instance .monaco-editor.focused')
        .waitFor();
    },
    async reset(settings) {
      await page.goto('about:blank');
      const { origin } = new URL(server.windowUrl(undefined, {}));
      const session = await page.context().newCDPSession(page);
      await session.send('Storage.clearDataForOrigin', {
        origin,
        storageTypes: 'indexeddb,local_storage',
      });
      await session.detach();
      await page.setViewportSize(VIEWPORT);
      server.resetProfile(settings);
    },
    stop: () => browser.close().finally(server.stop),
  };
}
