import { Range, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import type { TextChange } from '../../common/review-entries';

/** Makes a change as one step for the editor's Undo, and only on the text that it was worked out for. */
export async function changeDocument(
  document: TextDocument,
  before: string,
  { start, end, text }: TextChange,
): Promise<void> {
  if (start === end && text === '') return;
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, new Range(document.positionAt(start), document.positionAt(end)), text);
  if (document.getText() !== before || !(await workspace.applyEdit(edit)))
    throw new Error('The changelog was edited meanwhile, so nothing was changed. Try again.');
}
