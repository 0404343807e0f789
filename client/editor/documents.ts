/** Places in a document, and changes to it. */
import {
  Position,
  Range,
  window,
  workspace,
  WorkspaceEdit,
  type TextDocument,
  type TextEditor,
  type ViewColumn,
} from 'vscode';
import type { Edit, Span } from '../../common/edits';

export const spanOf = (document: TextDocument, { start, end }: Range): Span => ({
  start: document.offsetAt(start),
  end: document.offsetAt(end),
});

export const rangeOf = (document: TextDocument, { start, end }: Span): Range =>
  new Range(document.positionAt(start), document.positionAt(end));

/** The column in which a document is visible, if there is one. */
export function columnOf(document: TextDocument): ViewColumn | undefined {
  const editor = window.visibleTextEditors.find((visible) => visible.document === document);
  return editor?.viewColumn;
}

/** Focuses a document where it is visible already, in a tab that the next file does not replace. */
export function showInOwnTab(document: TextDocument, selection?: Range): Thenable<TextEditor> {
  return window.showTextDocument(document, {
    viewColumn: columnOf(document),
    preview: false,
    selection,
  });
}

export function firstLinesOf(document: TextDocument, count: number): string {
  return document.getText(new Range(0, 0, count, 0));
}

export async function revealLine(
  document: TextDocument,
  line: number,
  character = 0,
): Promise<void> {
  const position = document.validatePosition(new Position(line, character));
  await window.showTextDocument(document, {
    viewColumn: columnOf(document),
    selection: new Range(position, position),
  });
}

/** Edits a document as one step that can be undone. Answers whether it could. */
export function editDocument(document: TextDocument, edits: readonly Edit[]): Thenable<boolean> {
  const change = new WorkspaceEdit();
  for (const edit of edits) {
    change.replace(document.uri, rangeOf(document, edit), edit.text);
  }
  return workspace.applyEdit(change);
}

/** Edits a changelog only if it still has the text that the edit was worked out for. */
export async function editChangelog(
  document: TextDocument,
  before: string,
  edit: Edit,
): Promise<void> {
  const changesNothing = edit.start === edit.end && edit.text === '';
  if (changesNothing) {
    return;
  }

  const isApplied = document.getText() === before && (await editDocument(document, [edit]));
  if (!isApplied) {
    throw new Error('The changelog was edited meanwhile, so nothing was changed. Try again.');
  }
}
