/** Messages, questions and other small things that the extension's parts share. */
import { ProgressLocation, window, workspace, type InputBoxOptions, type QuickPickItem } from 'vscode';
import { isHelpedBySigningIn, type Reply } from '../common/github/types';
import { withoutLinks } from '../common/markdown-text';

/** A command that cannot go on throws, and this shows why. */
export function showFailure(error: unknown): void {
  void window.showErrorMessage(withoutLinks(`Relnote: ${error instanceof Error ? error.message : String(error)}`));
}

/** Shows what is being waited for, from the first moment. */
export const withProgress = <T>(title: string, work: () => Promise<T>): Thenable<T> =>
  window.withProgress({ location: ProgressLocation.Notification, title: withoutLinks(title) }, work);

/** Does not wait for the message to be dismissed. */
export function inform(message: string): void {
  void window.showInformationMessage(withoutLinks(message));
}

/** A question that stays open, and leaves the editor behind it readable. */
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
  const validateInput = (typed: string): string | undefined => (isValid(typed.trim()) ? undefined : advice);
  return (await window.showInputBox({ ...box, validateInput }))?.trim();
}

export function valueOf<T>(reply: Reply<T>, activity: string): T {
  if (reply.ok) return reply.value;
  const hint = isHelpedBySigningIn(reply.failure) ? ' "Relnote: Sign In to GitHub" may help.' : '';
  throw new Error(`Could not ${activity}. ${reply.failure.message}${hint}`);
}

export const openFolders = (): string[] =>
  (workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath);

/** Does `work` once `restart` has not been called for that long. */
export function afterPause(milliseconds: number, work: () => void): { restart: () => void; dispose: () => void } {
  let timer: NodeJS.Timeout | undefined;
  const restart = (): void => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
  return { restart, dispose: () => clearTimeout(timer) };
}
