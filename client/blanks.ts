/** The places in a draft that wait for an answer. */
import {
  commands,
  TextEditorSelectionChangeKind,
  window,
  type Disposable,
  type Range,
  type TextDocument,
  type TextEditor,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { BlanksRequest } from '../common/protocol';
import { cursorOf, findDraft } from './focus';
import type { LanguageServer } from './language-server';

export interface Blank {
  range: Range;
  hasChoices: boolean;
}

/** Nothing if the text or the cursor changed while the server answered. */
export async function blanksIn(client: LanguageClient, editor: TextEditor): Promise<Blank[] | undefined> {
  const { selection } = editor;
  const { version } = editor.document;
  const blanks = await client.sendRequest(BlanksRequest, cursorOf(editor));
  if (editor.document.version !== version || !editor.selection.isEqual(selection)) return undefined;
  return blanks?.map(({ range, hasChoices }) => ({ range: client.protocol2CodeConverter.asRange(range), hasChoices }));
}

/** As if typing had brought them up, so that no message shows where there are none. */
export const showChoices = (): Thenable<unknown> =>
  commands.executeCommand('editor.action.triggerSuggest', { auto: true });

/**
 * Opens the list of answers when a snippet or a command puts the cursor on a blank. A snippet's own choices would not
 * do: they write the first one into the text before the author has picked any. A form opens its own lists.
 */
export function offerChoicesAtBlanks(
  server: LanguageServer,
  isFormAtWork: (document: TextDocument) => boolean,
): Disposable {
  return window.onDidChangeTextEditorSelection(async ({ textEditor: editor, kind }) => {
    const isByHand = kind === TextEditorSelectionChangeKind.Keyboard || kind === TextEditorSelectionChangeKind.Mouse;
    if (isByHand || isFormAtWork(editor.document) || editor !== window.activeTextEditor || editor !== findDraft())
      return;
    const blanks = await blanksIn(await server.client(), editor);
    const isHere = blanks?.some(({ range, hasChoices }) => hasChoices && range.isEqual(editor.selection));
    if (isHere && editor === window.activeTextEditor) await showChoices();
  });
}
