/**
 * Opens the list of completions where VS Code would not: at a form's stops, and during a search for
 * issues.
 */
import {
  commands,
  TextDocumentChangeReason,
  window,
  workspace,
  type Disposable,
  type TextEditor,
} from 'vscode';
import { findDraft } from '../drafts/focus';

/** Matches a "#" and up to six words at the end of a text, as in "Fixes #leak in pool". */
const ISSUE_SEARCH = /#\p{L}[\p{L}\p{N}_-]*(?: [\p{L}\p{N}_-]+){0,5}$/u;
const LONGEST_SEARCH = 200;
/**
 * The editor reports the cursor just after a change. The server adds its own pause before it
 * searches.
 */
const CURSOR_DELAY_MS = 40;

/**
 * Opens the completions as typing does, so that no row is chosen and an empty list shows no
 * message.
 */
export function showCompletions(): Thenable<unknown> {
  return commands.executeCommand('editor.action.triggerSuggest', { auto: true });
}

function isSearchingIssues(editor: TextEditor): boolean {
  const { line, character } = editor.selection.active;
  const beforeCursor = editor.document.lineAt(line).text.slice(0, character);
  return ISSUE_SEARCH.test(beforeCursor.slice(-LONGEST_SEARCH));
}

/**
 * Asks for a new list of issues after each letter of a search. A list holds only for the words that
 * it was made for, so the next letter closes it, and Tab can never take a row that is out of date.
 */
export function keepSearchingIssues(): Disposable {
  let timer: NodeJS.Timeout | undefined;
  return workspace.onDidChangeTextDocument((event) => {
    const [change] = event.contentChanges;
    const editor = window.activeTextEditor;
    if (!change || editor?.document !== event.document || editor !== findDraft()) {
      return;
    }

    clearTimeout(timer);
    const isKeystroke = event.reason !== TextDocumentChangeReason.Undo && change.text.length <= 1;
    if (!isKeystroke) {
      return;
    }
    timer = setTimeout(() => {
      if (editor === window.activeTextEditor && isSearchingIssues(editor)) {
        void showCompletions();
      }
    }, CURSOR_DELAY_MS);
  });
}
