// Usage: test-editor.ts [suite|workbench|harness] [FILTER]. The filter is a regular expression for the titles of tests.
// With no part named it runs the two that test the product.
// RELNOTE_CODE_SERVER_VERSION picks another release of code-server.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { provideChromium } from './editor/chromium';
import { provideCodeServer } from './editor/code-server';
import { hasDisplay } from './editor/desktop';
import { ROOT, TEST_OUTPUT } from './editor/paths';
import { UnavailableError } from './editor/programs';
import { bundleSuite, runSuite } from './editor/suite';

type Part = (filter: string | undefined) => Promise<void>;

const TESTS = join(ROOT, 'test', 'editor');

function provideHeadlessEditor(): void {
  provideCodeServer();
  provideChromium();
}

async function provideDesktopEditor(): Promise<string | undefined> {
  if (!hasDisplay()) {
    return undefined;
  }
  try {
    return await downloadAndUnzipVSCode();
  } catch (error) {
    console.error(
      `Desktop VS Code could not be downloaded (${String(error)}). Trying code-server.`,
    );
    return undefined;
  }
}

const runExtensionHostTests: Part = async (filter) => {
  const desktop = await provideDesktopEditor();
  if (desktop === undefined) {
    provideHeadlessEditor();
  }
  const folder = join(TESTS, 'suite');
  const files = readdirSync(folder)
    .filter((name) => name.endsWith('.test.ts'))
    .sort()
    .map((name) => join(folder, name));
  await runSuite({
    bundle: await bundleSuite(files, join(TEST_OUTPUT, 'suite')),
    extensionFolder: ROOT,
    desktop,
    filter,
  });
};

async function runVitest(folder: string, filter: string | undefined): Promise<void> {
  provideHeadlessEditor();
  const { startVitest } = await import('vitest/node');
  const vitest = await startVitest('test', [join(TESTS, folder)], {
    config: join(TESTS, 'harness', 'vitest.config.mts'),
    watch: false,
    testNamePattern: filter,
  });
  await vitest.close();
  if (process.exitCode) {
    throw new Error('A test failed.');
  }
  // Vitest itself is content when a filter skips every test.
  if (!vitest.state.getTestModules().some((file) => file.state() === 'passed')) {
    throw new Error('No test ran.');
  }
}

const PARTS: Readonly<Record<string, Part>> = {
  suite: runExtensionHostTests,
  workbench: (filter) => runVitest('workbench', filter),
  harness: (filter) => runVitest('harness', filter),
};

/** Returns whether the outcome is acceptable. */
async function runPart(name: string, part: Part, filter: string | undefined): Promise<boolean> {
  try {
    await part(filter);
    return true;
  } catch (error) {
    const skipped = error instanceof UnavailableError && process.env.CI !== 'true';
    const rule = '!'.repeat(80);
    const reason = error instanceof Error ? error.message : String(error);
    console.error(
      `\n${rule}\nEDITOR TESTS ${skipped ? 'SKIPPED' : 'FAILED'} (${name}): ${reason}\n${rule}\n`,
    );
    return skipped;
  }
}

async function main([chosen, filter]: readonly (string | undefined)[]): Promise<number> {
  const parts = Object.entries(PARTS).filter(([name]) =>
    chosen === undefined ? name !== 'harness' : name === chosen,
  );
  if (parts.length === 0) {
    console.error(`Usage: test-editor.ts [${Object.keys(PARTS).join('|')}] [FILTER]`);
    return 2;
  }
  let exitCode = 0;
  for (const [name, part] of parts) {
    if (!(await runPart(name, part, filter))) {
      exitCode = 1;
    }
  }
  return exitCode;
}

void main(process.argv.slice(2)).then((exitCode) => (process.exitCode = exitCode));
