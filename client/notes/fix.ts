import { commands, window, type TextEditor } from 'vscode';
import { applyEdits, type Edit } from '../../common/edits';
import { PolishRequest, SERVER_COMMANDS } from '../../common/protocol';
import { activeDraft, cursorOf } from '../drafts/focus';
import { editDocument, spanOf } from '../editor/documents';
import { choose, inform } from '../editor/ui';
import { isReleaseDocument } from '../review/finder';
import type { Session } from '../session';

const NOTHING_TO_POLISH = 'The release note has nothing to polish.';

/**
 * The active editor if it has a release's file or a note file, and otherwise the draft's editor.
 */
function editorToFix({ notes }: Session): TextEditor {
  const active = window.activeTextEditor;
  if (active && (isReleaseDocument(active.document) || notes.has(active.document))) {
    return active;
  }
  return activeDraft();
}

/** Runs a command of the server's, and answers whether it changed anything. */
async function runServerCommand(
  session: Session,
  command: string,
  ...args: unknown[]
): Promise<boolean> {
  // The server's commands are registered only once it has started.
  await session.server.client();
  return commands.executeCommand<boolean>(command, ...args);
}

export async function fixAll(session: Session): Promise<void> {
  const { uri } = editorToFix(session).document;
  const hasChanged = await runServerCommand(session, SERVER_COMMANDS.fixAll, uri.toString());
  if (!hasChanged) {
    inform('There is nothing that is safe to fix unseen.');
  }
}

/** In a log, only the message at the cursor is polished. */
export async function polish(session: Session): Promise<void> {
  const { textDocument, position } = cursorOf(editorToFix(session));
  const hasChanged = await runServerCommand(
    session,
    SERVER_COMMANDS.polish,
    textDocument.uri,
    position,
  );
  if (!hasChanged) {
    inform(NOTHING_TO_POLISH);
  }
}

/** Shows the text before and after the edit, and answers whether the user wants it. */
async function confirmPolish(session: Session, editor: TextEditor, edit: Edit): Promise<boolean> {
  const { document, viewColumn } = editor;
  const text = document.getText();
  await session.comparisons.show(
    document.uri,
    'As written ↔ polished',
    text,
    applyEdits(text, [edit]),
  );

  const keys = 'Enter applies the change shown, Escape leaves the note';
  const picked = await choose('Polish the release note?', keys, [{ label: '$(check) Apply' }]);

  await session.comparisons.close(document.uri);
  await window.showTextDocument(document, viewColumn);
  return picked !== undefined;
}

export async function previewPolish(session: Session): Promise<void> {
  const editor = editorToFix(session);
  const { document } = editor;
  const { version } = document;
  const server = await session.server.client();
  const polished = await server.sendRequest(PolishRequest, cursorOf(editor));
  if (!polished) {
    inform(NOTHING_TO_POLISH);
    return;
  }

  const range = server.protocol2CodeConverter.asRange(polished.range);
  const edit = { ...spanOf(document, range), text: polished.newText };
  if (!(await confirmPolish(session, editor, edit))) {
    return;
  }
  if (document.version !== version) {
    throw new Error('The draft changed while you were asked. Run the command again.');
  }
  await editDocument(document, [edit]);
}
