/** Small things that the commands share. A command that cannot go on throws, and the error's message is shown. */
import { Position, Range, window, workspace, type QuickPickItem, type TextDocument, type TextEditor } from 'vscode';
import type { TextDocumentPositionParams } from 'vscode-languageclient';
import type { Reply } from '../common/github/types';
import { withoutLinks } from '../common/markdown-text';
import { DRAFT_SCHEMES, LANGUAGE } from './recognise';

const isDraft = ({ document }: TextEditor): boolean =>
  document.languageId === LANGUAGE && DRAFT_SCHEMES.includes(document.uri.scheme);

/** With the preview or a comparison in focus, the draft beside it is meant. */
export function findDraft(): TextEditor | undefined {
  const active = window.activeTextEditor;
  const isFile = active && DRAFT_SCHEMES.includes(active.document.uri.scheme);
  return (isFile ? [active] : window.visibleTextEditors).find(isDraft);
}

export function activeDraft(): TextEditor {
  const editor = findDraft();
  if (!editor)
    throw new Error('This needs a draft. Run "New PR Description", or "Treat as PR Description" on this file.');
  return editor;
}

export const cursorOf = ({ document, selection: { active } }: TextEditor): TextDocumentPositionParams => ({
  textDocument: { uri: document.uri.toString() },
  position: { line: active.line, character: active.character },
});

/** Does not wait for the message to be dismissed. */
export function inform(message: string): void {
  void window.showInformationMessage(withoutLinks(message));
}

/** A question that stays open, and leaves the editor behind it readable. */
export function choose<T extends QuickPickItem>(
  title: string,
  placeHolder: string,
  items: T[],
): Thenable<T | undefined> {
  return window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true });
}

export function valueOf<T>(reply: Reply<T>, activity: string): T {
  if (reply.ok) return reply.value;
  const { message, kind, signedIn } = reply.failure;
  const mayHelp = !signedIn && ['not-found', 'rate-limited', 'unauthorized'].includes(kind);
  throw new Error(`Could not ${activity}. ${message}${mayHelp ? ' "Relnote: Sign In to GitHub" may help.' : ''}`);
}

export async function revealLine(document: TextDocument, line: number): Promise<void> {
  const position = document.validatePosition(new Position(line, 0));
  const viewColumn = window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
  await window.showTextDocument(document, { viewColumn, selection: new Range(position, position) });
}

export const openFolders = (): string[] =>
  (workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath);
