import { Selection, SnippetString, window, type Range, type TextDocument, type TextEditor } from 'vscode';
import { NotePlaceRequest, SnippetsRequest, StopsRequest, type DraftForm } from '../../common/protocol';
import { blanksIn, showChoices } from '../choices';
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
}

/** Shows a draft with the cursor on the first thing that is left to answer. Its text stays as it is. */
export async function resumeForm(session: Session, document: TextDocument): Promise<void> {
  const { uri, version } = document;
  const text = document.getText();
  const stops = (await session.server.ask(StopsRequest, { uri: uri.toString(), text })) ?? [];
  const first = stops.find(({ asks }) => asks !== 'title');
  await session.forms.start(document, first && document.version === version ? stops : [], first);
}

/** Shows a draft that was just started, with its title selected. */
export function showForm(session: Session, document: TextDocument, { text, stops }: DraftForm): Promise<void> {
  // The editor may hold the unsaved text of an earlier draft of this name.
  return document.getText() === text ? session.forms.start(document, stops) : resumeForm(session, document);
}

/** Only moves the cursor. After the last blank it starts again from the top. */
export async function nextUnanswered(session: Session): Promise<void> {
  const editor = activeDraft();
  const blanks = await blanksIn(await session.server.client(), editor);
  if (!blanks) return;
  const next = blanks.find(({ range }) => range.start.isAfter(editor.selection.start)) ?? blanks[0];
  if (!next) window.setStatusBarMessage('$(check) Nothing is left to answer.', MESSAGE_MS);
  else if (!next.range.isEqual(editor.selection)) await select(editor, next.range);
  else if (next.hasChoices) await showChoices();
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
