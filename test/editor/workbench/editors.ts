/** The editors that the test files share, because starting one takes longer than most tests do. */
import { test } from 'vitest';
import { VSIX } from '../../../scripts/editor/paths';
import { createTemporaryFolder, removeFolder } from '../../../scripts/editor/profile';
import { startWorkbench, type Workbench, type WorkbenchOptions } from '../../../scripts/editor/workbench';
import { startGitHub, type FakeGitHub } from '../../support/github/server';

/** A test's window closes before optimised code would repay its compilation. */
const SHORT_LIVED_PAGES = '--js-flags=--no-turbofan --no-maglev --min-semi-space-size=64 --max-semi-space-size=64';

class Editors {
  readonly temp = createTemporaryFolder('temp');
  private readonly started = new Map<string, Workbench>();

  constructor(readonly github: FakeGitHub) {}

  /** One editor serves every file that asks for the same start. */
  async startedWith(options: WorkbenchOptions) {
    const key = JSON.stringify(options);
    const env = { GITHUB_API_URL: this.github.url, TMPDIR: this.temp, ...options.env };
    const workbench =
      this.started.get(key) ??
      (await startWorkbench({ ...options, env, vsix: VSIX, browserArgs: [SHORT_LIVED_PAGES] }));
    this.started.set(key, workbench);
    return workbench;
  }

  async stop() {
    for (const workbench of this.started.values()) await workbench.stop();
    await this.github.close();
    removeFolder(this.temp);
  }
}

// eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern
export const withEditors = test.extend('editors', { scope: 'worker' }, async ({}, { onCleanup }) => {
  const editors = new Editors(await startGitHub());
  onCleanup(() => editors.stop());
  return editors;
});
