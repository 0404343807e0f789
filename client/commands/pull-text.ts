import { Range, workspace, WorkspaceEdit, type TextDocument } from 'vscode';

/** The editor evens out line ends, which is no edit of the author's. */
export const isSameText = (a: string, b: string): boolean => a.replace(/\r\n?/g, '\n') === b.replace(/\r\n?/g, '\n');

/** Replaces the draft with GitHub's text, as an edit that can be undone. Answers whether it could. */
export async function takeText(document: TextDocument, text: string): Promise<boolean> {
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, new Range(0, 0, document.lineCount, 0), text);
  return (await workspace.applyEdit(edit)) && document.save();
}
