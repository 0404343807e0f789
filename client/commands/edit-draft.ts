import { Selection, SnippetString, window, type Range, type TextDocument, type TextEditor } from 'vscode';
import { FormViewRequest, NotePlaceRequest, SnippetsRequest, type DraftForm } from '../../common/protocol';
import { findTitleLine } from '../../common/title-line';
import { showChoices } from '../choices';
import { columnOf, rangeOf } from '../documents';
import { activeDraft, cursorOf } from '../focus';
import type { Session } from '../session';

/** Without this, the editor indents a snippet like the line that it starts on. */
const AS_WRITTEN = { undoStopBefore: true, undoStopAfter: true, keepWhitespace: true };
const MESSAGE_MS = 4000;

async function select(editor: TextEditor, { start, end }: Range): Promise<void> {
  await window.showTextDocument(editor.document, editor.viewColumn);
  editor.selection = new Selection(start, end);
  editor.revealRange(editor.selection);
}

async function insert(editor: TextEditor, snippet: string, range: Range): Promise<void> {
  await window.showTextDocument(editor.document, editor.viewColumn);
  await editor.insertSnippet(new SnippetString(snippet), range, AS_WRITTEN);
  await showChoices();
}

/** Shows a draft with the cursor at the first question that is left to answer. */
export async function resumeForm(session: Session, document: TextDocument): Promise<void> {
  const editor = await window.showTextDocument(document, { viewColumn: columnOf(document), preview: false });
  session.forms.press(editor, 'resume');
}

/** Shows a draft that was just started, with its title selected. */
export async function showForm(
  session: Session,
  document: TextDocument,
  { text, fromCommits }: DraftForm,
): Promise<void> {
  session.forms.fromCommits.set(document, fromCommits);
  const line = findTitleLine(text);
  // The editor may hold the unsaved text of an earlier draft of this name.
  if (!line || document.getText() !== text) return resumeForm(session, document);
  const selection = rangeOf(document, { start: line.start, end: line.start + line.title.length });
  await window.showTextDocument(document, { viewColumn: columnOf(document), preview: false, selection });
}

/** After the last question that is left, it starts again from the top. */
export async function nextUnanswered(session: Session): Promise<void> {
  const { document } = activeDraft();
  const editor = await window.showTextDocument(document, columnOf(document));
  session.forms.press(editor, 'unanswered');
  const view = await session.server.ask(FormViewRequest, { uri: document.uri.toString() });
  if (view?.stops.every(({ isLeftToAnswer }) => !isLeftToAnswer))
    window.setStatusBarMessage('$(check) Nothing is left to answer.', MESSAGE_MS);
}

export async function insertReleaseNote(session: Session): Promise<void> {
  const editor = activeDraft();
  const server = await session.server.client();
  const { version } = editor.document;
  const place = await server.sendRequest(NotePlaceRequest, cursorOf(editor));
  if (!place || editor.document.version !== version) return;
  const range = server.protocol2CodeConverter.asRange(place.range);
  await (place.snippet === undefined ? select(editor, range) : insert(editor, place.snippet, range));
}

export async function insertSnippet(session: Session): Promise<void> {
  const editor = activeDraft();
  const server = await session.server.client();
  const { version } = editor.document;
  const snippets = (await server.sendRequest(SnippetsRequest, cursorOf(editor))) ?? [];
  const items = snippets.map((snippet) => ({ ...snippet, label: snippet.name }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Snippets that suit this repository and draft' });
  if (!picked) return;
  if (editor.document.version !== version) throw new Error('The draft changed meanwhile. Pick the snippet again.');
  await insert(editor, picked.body, server.protocol2CodeConverter.asRange(picked.range));
}
