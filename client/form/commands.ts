/** The commands that open a form, move through it, and insert into it. */
import {
  Selection,
  SnippetString,
  window,
  type Range,
  type TextDocument,
  type TextEditor,
} from 'vscode';
import {
  FormViewRequest,
  NotePlaceRequest,
  SnippetsRequest,
  type DraftForm,
} from '../../common/protocol';
import { findTitleLine } from '../../common/title-line';
import { activeDraft, cursorOf } from '../drafts/focus';
import { columnOf, rangeOf, showInOwnTab } from '../editor/documents';
import type { Session } from '../session';
import { showCompletions } from './completions';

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
  await showCompletions();
}

/** Shows a draft with the cursor at the first question that is left to answer. */
export async function resumeForm(session: Session, document: TextDocument): Promise<void> {
  const editor = await showInOwnTab(document);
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
  if (!line || document.getText() !== text) {
    return resumeForm(session, document);
  }
  const selection = rangeOf(document, { start: line.start, end: line.start + line.title.length });
  await showInOwnTab(document, selection);
}

/**
 * Moves to the next question that is left to answer. After the last, it starts again from the top.
 */
export async function nextUnanswered(session: Session): Promise<void> {
  const { document } = activeDraft();
  const editor = await window.showTextDocument(document, columnOf(document));
  session.forms.press(editor, 'unanswered');

  const view = await session.server.ask(FormViewRequest, { uri: document.uri.toString() });
  if (view?.stops.every(({ isLeftToAnswer }) => !isLeftToAnswer)) {
    window.setStatusBarMessage('$(check) Nothing is left to answer.', MESSAGE_MS);
  }
}

/** Selects the draft's release note, or inserts a place for one if it has none. */
export async function insertReleaseNote(session: Session): Promise<void> {
  const editor = activeDraft();
  const server = await session.server.client();
  const { version } = editor.document;
  const place = await server.sendRequest(NotePlaceRequest, cursorOf(editor));
  if (!place || editor.document.version !== version) {
    return;
  }
  const range = server.protocol2CodeConverter.asRange(place.range);
  if (place.snippet === undefined) {
    await select(editor, range);
  } else {
    await insert(editor, place.snippet, range);
  }
}

export async function insertSnippet(session: Session): Promise<void> {
  const editor = activeDraft();
  const server = await session.server.client();
  const { version } = editor.document;
  const snippets = (await server.sendRequest(SnippetsRequest, cursorOf(editor))) ?? [];

  const items = snippets.map((snippet) => ({ ...snippet, label: snippet.name }));
  const picked = await window.showQuickPick(items, {
    placeHolder: 'Snippets that suit this repository and draft',
  });
  if (!picked) {
    return;
  }
  if (editor.document.version !== version) {
    throw new Error('The draft changed meanwhile. Pick the snippet again.');
  }

  const range = server.protocol2CodeConverter.asRange(picked.range);
  await insert(editor, picked.body, range);
}
