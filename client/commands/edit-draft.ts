import { commands, languages, Selection, SnippetString, window } from 'vscode';
import { isTemplatePath } from '../../common/draft-files';
import { NotePlaceRequest, SnippetsRequest } from '../../common/protocol';
import { LANGUAGE } from '../recognise';
import type { Session } from '../session';
import { activeDraft, cursorOf, inform } from '../ui';

export async function treatAsDraft(): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document) throw new Error('Open the text that is to be treated as a description first.');
  await languages.setTextDocumentLanguage(document, LANGUAGE);
  if (isTemplatePath(document.uri.path))
    inform("This is the repository's template, so it is highlighted but not checked.");
}

export async function insertReleaseNote(session: Session): Promise<void> {
  const editor = activeDraft();
  const server = await session.server();
  const { version } = editor.document;
  const place = await server.sendRequest(NotePlaceRequest, cursorOf(editor));
  if (!place || editor.document.version !== version) return;
  const range = server.protocol2CodeConverter.asRange(place.range);
  await window.showTextDocument(editor.document, editor.viewColumn);
  if (place.snippet === undefined) editor.selection = new Selection(range.start, range.end);
  else
    await editor.insertSnippet(new SnippetString(place.snippet), range, {
      undoStopBefore: true,
      undoStopAfter: true,
      keepWhitespace: true,
    });
  editor.revealRange(editor.selection);
}

export async function insertSnippet(session: Session): Promise<void> {
  const editor = activeDraft();
  const snippets = (await (await session.server()).sendRequest(SnippetsRequest, cursorOf(editor))) ?? [];
  const items = snippets.map(({ name, description, body }) => ({ label: name, description, body }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Snippets that suit this repository and draft' });
  if (picked) await editor.insertSnippet(new SnippetString(picked.body));
}

/** Runs one of the server's commands, which applies its changes as one edit. */
export async function runFix(session: Session, command: string, whenIdle: string): Promise<void> {
  const { uri } = activeDraft().document;
  await session.server();
  if (!(await commands.executeCommand<boolean>(command, uri.toString()))) inform(whenIdle);
}
