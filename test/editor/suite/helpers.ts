import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual, inspect } from 'node:util';
import * as vscode from 'vscode';
import { write } from '../../support/repositories';

export const WORKSPACE = process.env.RELNOTE_TEST_WORKSPACE ?? '';

export async function open(name: string, text: string, folder = WORKSPACE) {
  write(folder, { [name]: text });
  return vscode.window.showTextDocument(vscode.Uri.file(join(folder, name)));
}

/** Waits until `read` gives the expected value. */
export async function eventually<T>(read: () => T | Thenable<T>, expected: T) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    const found = await read();
    if (isDeepStrictEqual(found, expected)) return;
    if (Date.now() > deadline) throw new Error(`expected ${inspect(expected)}, but it stayed ${inspect(found)}`);
    await delay(50);
  }
}

const ruleOf = ({ code }: vscode.Diagnostic) => (typeof code === 'object' ? code.value : code);

export const rulesOn = ({ uri }: vscode.TextDocument) => vscode.languages.getDiagnostics(uri).map(ruleOf).sort();

export const run = <T = unknown>(command: string, ...args: unknown[]) =>
  vscode.commands.executeCommand<T>(command, ...args);

export const configure = (name: string, value: unknown) =>
  vscode.workspace.getConfiguration().update(name, value, vscode.ConfigurationTarget.Global);

export async function closeAll() {
  while (vscode.window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) {
    await run('workbench.action.revertAndCloseActiveEditor');
  }
}
