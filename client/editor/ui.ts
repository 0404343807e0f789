/** Messages, questions and other small things that the extension's parts share. */
import {
  ProgressLocation,
  window,
  workspace,
  type InputBoxOptions,
  type QuickPickItem,
} from 'vscode';
import { isHelpedBySigningIn, type Reply } from '../../common/github/types';
import { withoutLinks } from '../../common/markdown-text';

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A command that cannot go on throws, and this shows why. */
export function showFailure(error: unknown): void {
  void window.showErrorMessage(withoutLinks(`Relnote: ${messageOf(error)}`));
}

/**
 * Shows in the status bar what is being waited for. As a notification it would count towards
 * VS Code's limit of three in 800 ms, and could hide the message with the result.
 */
export function withProgress<T>(title: string, work: () => Promise<T>): Thenable<T> {
  return window.withProgress(
    { location: ProgressLocation.Window, title: withoutLinks(title) },
    work,
  );
}

/** Shows a message, and does not wait for it to be dismissed. */
export function inform(message: string): void {
  void window.showInformationMessage(withoutLinks(message));
}

/** A row of a quick pick that does something when it is picked. */
export interface ActionItem extends QuickPickItem {
  run?: () => Thenable<unknown>;
}

/**
 * Asks a question that stays open when it loses the focus, so that the editor behind it can be
 * read.
 */
export function choose<T extends QuickPickItem>(
  title: string,
  placeHolder: string,
  items: readonly T[],
): Thenable<T | undefined> {
  return window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true });
}

/** Asks for one line, and trims it. `advice` is shown for as long as the line is not valid. */
export async function askFor(
  box: InputBoxOptions,
  isValid: (line: string) => boolean,
  advice: string,
): Promise<string | undefined> {
  const validateInput = (typed: string): string | undefined =>
    isValid(typed.trim()) ? undefined : advice;
  const typed = await window.showInputBox({ ...box, validateInput });
  return typed?.trim();
}

/** Unwraps a reply from GitHub. A failure is thrown as "Could not `activity`", with its cause. */
export function valueOf<T>(reply: Reply<T>, activity: string): T {
  if (reply.ok) {
    return reply.value;
  }
  const hint = isHelpedBySigningIn(reply.failure) ? ' "Relnote: Sign In to GitHub" may help.' : '';
  throw new Error(`Could not ${activity}. ${reply.failure.message}${hint}`);
}

/** The paths of the window's folders that are on disk. */
export function openFolders(): string[] {
  const folders = workspace.workspaceFolders ?? [];
  return folders.filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath);
}

/** Debounces `work`: it is done once `restart` has not been called for the given time. */
export function afterPause(
  milliseconds: number,
  work: () => void,
): { restart: () => void; dispose: () => void } {
  let timer: NodeJS.Timeout | undefined;
  const restart = (): void => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
  return { restart, dispose: () => clearTimeout(timer) };
}
