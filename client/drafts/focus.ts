/** Which draft the user means. */
import { Disposable, TabInputTextDiff, Uri, window, workspace, type TextEditor } from 'vscode';
import type { TextDocumentPositionParams } from 'vscode-languageclient';
import { DRAFT_SCHEMES, LANGUAGE } from './recognise';

let lastFocused: string | undefined;

function showsDraft({ document }: TextEditor): boolean {
  return document.languageId === LANGUAGE && DRAFT_SCHEMES.includes(document.uri.scheme);
}

function visibleDrafts(): TextEditor[] {
  return window.visibleTextEditors.filter(showsDraft);
}

/** The visible editor of a draft. If there are several, the active one wins. */
function editorOf(uri: string | undefined): TextEditor | undefined {
  const editors = visibleDrafts().filter(({ document }) => document.uri.toString() === uri);
  return editors.find((editor) => editor === window.activeTextEditor) ?? editors[0];
}

/**
 * Finds the editor of the draft that the user means. `clicked` is a command's first argument, by
 * which a title bar or a lens names its own document.
 */
export function findDraft(clicked?: unknown): TextEditor | undefined {
  if (clicked instanceof Uri || typeof clicked === 'string') {
    const named = editorOf(clicked.toString());
    if (named) {
      return named;
    }
  }

  const activeUri = window.activeTextEditor?.document.uri;
  if (activeUri && DRAFT_SCHEMES.includes(activeUri.scheme)) {
    return editorOf(activeUri.toString());
  }

  // The read-only side of a comparison means the draft on its other side.
  const tab = window.tabGroups.activeTabGroup.activeTab?.input;
  if (tab instanceof TabInputTextDiff) {
    return editorOf(tab.modified.toString());
  }

  // The preview and other views mean the draft that was last in focus.
  return editorOf(lastFocused) ?? visibleDrafts()[0];
}

/** Like `findDraft`, for a command that cannot go on without a draft. */
export function activeDraft(clicked?: unknown): TextEditor {
  const editor = findDraft(clicked);
  if (!editor) {
    throw new Error(
      'This needs a draft. Run "New PR Description", or "Treat as PR Description" on this file.',
    );
  }
  return editor;
}

export function rememberFocus(uri: string): void {
  lastFocused = uri;
}

function rememberActiveDraft(): void {
  const editor = editorOf(window.activeTextEditor?.document.uri.toString());
  if (editor) {
    rememberFocus(editor.document.uri.toString());
  }
}

/** Keeps track of which draft was last in focus. */
export function followFocus(): Disposable {
  rememberActiveDraft();
  return Disposable.from(
    window.onDidChangeActiveTextEditor(rememberActiveDraft),
    workspace.onDidOpenTextDocument(rememberActiveDraft),
  );
}

export type Cursor = Pick<TextEditor, 'document' | 'selection'>;

/** The cursor's document and position, as a request to the server names them. */
export function cursorOf(cursor: Cursor): TextDocumentPositionParams {
  const { line, character } = cursor.selection.active;
  return { textDocument: { uri: cursor.document.uri.toString() }, position: { line, character } };
}
