import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { isolatedEnvironment, type Environment } from './environment';
import { ROOT } from './paths';
import { createProfile, createTemporaryFolder, removeFolder } from './profile';

const HARNESS = join(ROOT, 'test', 'editor', 'harness');

/** Bundles Mocha test files with their entry point into a folder, and returns the path of that entry point. */
export async function bundleSuite(testFiles: readonly string[], folder: string): Promise<string> {
  removeFolder(folder);
  const outfile = join(folder, 'suite.js');
  // One bundle, so that test files share the state of the modules they import, as they would unbundled.
  const imports = testFiles.map((file) => `await import(${JSON.stringify(file)});`).join('\n');
  await build({
    stdin: {
      contents: `import { runMocha } from './mocha-entry'; export const run = () => runMocha(async () => { ${imports} });`,
      resolveDir: HARNESS,
    },
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    sourcemap: 'inline',
  });
  return outfile;
}

export interface SuiteRun {
  /** From `bundleSuite`. */
  readonly bundle: string;
  readonly extensionFolder: string;
  /** The executable of desktop VS Code. Without it, the suite runs in code-server. */
  readonly desktop?: string;
  /** Runs only the tests whose full title matches this regular expression. */
  readonly filter?: string;
  readonly env?: Environment;
}

/** Runs a suite in an editor on an empty folder. Rejects unless it ran to its end and passed. */
export async function runSuite({
  bundle,
  extensionFolder,
  desktop,
  filter,
  env,
}: SuiteRun): Promise<void> {
  const workspace = createTemporaryFolder('workspace');
  const profile = createProfile();
  const proof = join(profile.folder, 'passed');
  try {
    await runTests({
      vscodeExecutablePath: desktop ?? join(__dirname, 'stand-in.ts'),
      extensionDevelopmentPath: extensionFolder,
      extensionTestsPath: bundle,
      launchArgs: [workspace, ...profile.args],
      extensionTestsEnv: {
        ...(await isolatedEnvironment()),
        // The stand-in's first line looks for tsx on PATH.
        ...(desktop
          ? {}
          : { PATH: [join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter) }),
        // A terminal inside VS Code sets this, which would start the desktop editor as plain Node.
        ELECTRON_RUN_AS_NODE: undefined,
        RELNOTE_TEST_WORKSPACE: workspace,
        RELNOTE_TEST_PROOF: proof,
        RELNOTE_TEST_FILTER: filter,
        ...env,
      },
    });
    // A workbench in a browser reports success when its extension host dies.
    if (!existsSync(proof)) {
      throw new Error('The extension host ended before the suite did.');
    }
  } finally {
    removeFolder(workspace);
    removeFolder(profile.folder);
  }
}
