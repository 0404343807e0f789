import { commands, window, type TextEditor } from 'vscode';
import { PolishRequest, SERVER_COMMANDS } from '../../common/protocol';
import { editDocument, spanOf } from '../documents';
import { activeDraft, cursorOf } from '../focus';
import { isReleaseDocument } from '../review/finder';
import type { Session } from '../session';
import { applyEdits } from '../text-edits';
import { choose, inform } from '../ui';

const NOTHING_TO_POLISH = 'The release note has nothing to polish.';

/** A release's map or a note file, or else the draft that is meant. */
function editorToFix({ notes }: Session): TextEditor {
  const active = window.activeTextEditor;
  return active && (isReleaseDocument(active.document) || notes.has(active.document)) ? active : activeDraft();
}

export async function fixAll(session: Session): Promise<void> {
  const { uri } = editorToFix(session).document;
  await session.server.client();
  if (!(await commands.executeCommand<boolean>(SERVER_COMMANDS.fixAll, uri.toString())))
    inform('There is nothing that is safe to fix unseen.');
}

/** In a log, only the message at the cursor is polished. */
export async function polish(session: Session): Promise<void> {
  const { textDocument, position } = cursorOf(editorToFix(session));
  await session.server.client();
  if (!(await commands.executeCommand<boolean>(SERVER_COMMANDS.polish, textDocument.uri, position)))
    inform(NOTHING_TO_POLISH);
}

export async function previewPolish(session: Session): Promise<void> {
  const editor = editorToFix(session);
  const { document, viewColumn } = editor;
  const { uri, version } = document;
  const server = await session.server.client();
  const found = await server.sendRequest(PolishRequest, cursorOf(editor));
  if (!found) {
    inform(NOTHING_TO_POLISH);
    return;
  }
  const edits = [{ ...spanOf(document, server.protocol2CodeConverter.asRange(found.range)), text: found.newText }];
  const text = document.getText();
  await session.comparisons.show(uri, 'As written ↔ polished', text, applyEdits(text, edits));
  const keys = 'Enter applies the change shown, Escape leaves the note';
  const picked = await choose('Polish the release note?', keys, [{ label: '$(check) Apply' }]);
  await session.comparisons.close(uri);
  await window.showTextDocument(document, viewColumn);
  if (!picked) return;
  if (document.version !== version) throw new Error('The draft changed while you were asked. Run the command again.');
  await editDocument(document, edits);
}
