/** Opens the list of completions where VS Code would not: at a form's stops, and during a search for issues. */
import { commands, TextDocumentChangeReason, window, workspace, type Disposable } from 'vscode';
import { findDraft } from './focus';

const WORDS_AFTER_HASH = /#\p{L}[\p{L}\p{N}_-]*(?: [\p{L}\p{N}_-]+){0,5}$/u;
/** The cursor is reported just after the change. The pause before a search is the server's. */
const CURSOR_DELAY_MS = 40;

/** As if typing had brought them up, so that no row is chosen and no message shows where there is none. */
export const showChoices = (): Thenable<unknown> =>
  commands.executeCommand('editor.action.triggerSuggest', { auto: true });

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
