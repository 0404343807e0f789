#!/usr/bin/env tsx
// Answers to the command line that @vscode/test-electron gives desktop VS Code, and runs the suite in code-server.
import { parseArgs } from 'node:util';
import type { Page } from 'playwright-core';
import { startWorkbench } from './workbench';

const SUITE_LIMIT_MS = 15 * 60_000;

/** A workbench that runs a suite in a browser prints and exits by calling these two functions of its window. */
async function listenToSuite(page: Page, finish: (exitCode: number) => void): Promise<void> {
  const giveUp = (reason: string): void => {
    console.error(reason);
    finish(1);
  };
  await page.exposeFunction('codeAutomationLog', (_level: string, values: unknown[]) =>
    console.log(...values),
  );
  await page.exposeFunction('codeAutomationExit', finish);
  page.on('crash', () => giveUp('The browser crashed.'));
  setTimeout(giveUp, SUITE_LIMIT_MS, 'The suite did not finish in time.');
}

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({ strict: false });
  const { extensionDevelopmentPath, extensionTestsPath } = values;
  if (typeof extensionDevelopmentPath !== 'string' || typeof extensionTestsPath !== 'string') {
    throw new Error('Expected --extensionDevelopmentPath=FOLDER and --extensionTestsPath=FILE.');
  }
  // The caller has chosen every variable, so none is filtered out.
  const workbench = await startWorkbench({ env: process.env });
  try {
    return await new Promise<number>((finish, fail) => {
      listenToSuite(workbench.page, finish)
        .then(() =>
          workbench.load(positionals[0], { extensionDevelopmentPath, extensionTestsPath }),
        )
        .catch(fail);
    });
  } finally {
    await workbench.stop();
  }
}

void main().then((exitCode) => process.exit(exitCode));
