/** Small things that the commands share. */
import {
  Position,
  ProgressLocation,
  Range,
  window,
  workspace,
  WorkspaceEdit,
  type QuickPickItem,
  type TextDocument,
} from 'vscode';
import type { Edit } from '../common/form';
import type { Reply } from '../common/github/types';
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

export function valueOf<T>(reply: Reply<T>, activity: string): T {
  if (reply.ok) return reply.value;
  const { message, kind, signedIn } = reply.failure;
  const mayHelp = !signedIn && ['not-found', 'rate-limited', 'unauthorized'].includes(kind);
  throw new Error(`Could not ${activity}. ${message}${mayHelp ? ' "Relnote: Sign In to GitHub" may help.' : ''}`);
}

export async function revealLine(document: TextDocument, line: number, character = 0): Promise<void> {
  const position = document.validatePosition(new Position(line, character));
  const viewColumn = window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
  await window.showTextDocument(document, { viewColumn, selection: new Range(position, position) });
}

/** Edits a draft as one step that can be undone. Answers whether it could. */
export function editDocument(document: TextDocument, edits: readonly Edit[]): Thenable<boolean> {
  const change = new WorkspaceEdit();
  for (const { start, end, text } of edits)
    change.replace(document.uri, new Range(document.positionAt(start), document.positionAt(end)), text);
  return workspace.applyEdit(change);
}

export const openFolders = (): string[] =>
  (workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath);
