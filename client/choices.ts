/** Opens the list of completions where VS Code would not: at a draft's blanks, and during a search for issues. */
import {
  commands,
  TextDocumentChangeReason,
  TextEditorSelectionChangeKind,
  window,
  workspace,
  type Disposable,
  type Range,
  type TextDocument,
  type TextEditor,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { BlanksRequest } from '../common/protocol';
import { cursorOf, findDraft } from './focus';
import type { LanguageServer } from './language-server';

const WORDS_AFTER_HASH = /#\p{L}[\p{L}\p{N}_-]*(?: [\p{L}\p{N}_-]+){0,5}$/u;
/** The cursor is reported just after the change. The pause before a search is the server's. */
const CURSOR_DELAY_MS = 40;

/** A place in a draft that waits for an answer. */
interface Blank {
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

/**
 * A list of issues holds only for the words that it was made for, so the next letter closes it, and Tab can never take
 * a row that is out of date. This asks for the next list.
 */
export function keepSearchingIssues(): Disposable {
  let timer: NodeJS.Timeout | undefined;
  return workspace.onDidChangeTextDocument(({ document, contentChanges: [change], reason }) => {
    const editor = window.activeTextEditor;
    if (!change || editor?.document !== document || editor !== findDraft()) return;
    clearTimeout(timer);
    if (reason === TextDocumentChangeReason.Undo || change.text.length > 1) return;
    timer = setTimeout(() => {
      const { line, character } = editor.selection.active;
      if (editor !== window.activeTextEditor) return;
      if (WORDS_AFTER_HASH.test(document.lineAt(line).text.slice(0, character).slice(-200))) void showChoices();
    }, CURSOR_DELAY_MS);
  });
}
