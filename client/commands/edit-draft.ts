import { commands, languages, Selection, SnippetString, window } from 'vscode';
import { isTemplatePath } from '../../common/draft-files';
import { NotePlaceRequest, SnippetsRequest } from '../../common/protocol';
import { LANGUAGE } from '../recognise';
import type { Session } from '../session';
import { activeDraft, cursorOf, inform } from '../ui';

/** Without this, the editor indents a snippet like the line that it starts on. */
const AS_WRITTEN = { undoStopBefore: true, undoStopAfter: true, keepWhitespace: true };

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
  else await editor.insertSnippet(new SnippetString(place.snippet), range, AS_WRITTEN);
  editor.revealRange(editor.selection);
}

export async function insertSnippet(session: Session): Promise<void> {
  const editor = activeDraft();
  const snippets = (await (await session.server()).sendRequest(SnippetsRequest, cursorOf(editor))) ?? [];
  const items = snippets.map(({ name, description, body }) => ({ label: name, description, body }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Snippets that suit this repository and draft' });
  if (!picked) return;
  // A fence or a command works only on a line of its own.
  const { text, range } = editor.document.lineAt(editor.selection.active);
  const needsLine = picked.body.includes('\n') && text !== '';
  await editor.insertSnippet(
    new SnippetString((needsLine ? '\n\n' : '') + picked.body),
    needsLine ? range.end : undefined,
    AS_WRITTEN,
  );
}

/** Runs one of the server's commands, which applies its changes as one edit. */
export async function runFix(session: Session, command: string, whenIdle: string): Promise<void> {
  const { uri } = activeDraft().document;
  await session.server();
  if (!(await commands.executeCommand<boolean>(command, uri.toString()))) inform(whenIdle);
}
