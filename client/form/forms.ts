/** Connects the forms of the open drafts to the editor's keys and events. The keys are bound in package.json. */
import {
  commands,
  Disposable,
  Selection,
  TextEditorSelectionChangeKind,
  window,
  workspace,
  type TextDocument,
  type TextEditor,
} from 'vscode';
import { ANSWER_TAKEN, type Span, type Stop } from '../../common/form';
import { AnswerRequest } from '../../common/protocol';
import { showChoices } from '../choices';
import { columnOf, spanOf } from '../documents';
import type { LanguageServer } from '../language-server';
import { LANGUAGE } from '../recognise';
import { onDidChangeTab } from '../tabs';
import { showFailure } from '../ui';
import { Form, type Host, type Key } from './form';
import { Hints } from './hints';
import { selectionIn, stopAt, type Sheet } from './sheet';

const KEY_COMMAND = 'relnote.formKey';
const IN_FORM = 'relnote.inForm';
/** The arrow keys set it, after which Tab takes the row that they have reached. */
const ROW_PICKED = 'relnote.rowPicked';
const SOURCES: Partial<Record<TextEditorSelectionChangeKind, 'keyboard' | 'mouse'>> = {
  [TextEditorSelectionChangeKind.Keyboard]: 'keyboard',
  [TextEditorSelectionChangeKind.Mouse]: 'mouse',
};

const setContext = (key: string, value: boolean): Thenable<unknown> =>
  commands.executeCommand('setContext', key, value);

const selectionOf = (document: TextDocument, { start, end }: Span): Selection =>
  new Selection(document.positionAt(start), document.positionAt(end));

const activeEditorOf = (document: TextDocument): TextEditor | undefined =>
  window.activeTextEditor?.document === document ? window.activeTextEditor : undefined;

/** A list opens where there is nothing yet, and on a word that is there to be exchanged. */
function wantsList(sheet: Sheet): boolean {
  const stop = stopAt(sheet);
  if (!stop || sheet.after || stop.asks === 'title' || stop.asks === 'text') return false;
  return stop.asks === 'label' || stop.asks === 'category' || sheet.selection.start === sheet.selection.end;
}

export class Forms implements Disposable {
  private readonly forms = new Map<TextDocument, Form>();
  private readonly hints = new Hints();
  private readonly subscriptions: Disposable;
  private isInForm = false;

  constructor(private readonly server: LanguageServer) {
    this.subscriptions = Disposable.from(
      this.hints,
      // These must not wait for anything, or a key would lose its place among the changes.
      commands.registerCommand(KEY_COMMAND, (key?: Key) => key && this.press(key)),
      commands.registerCommand(ANSWER_TAKEN, (isRehearsal?: boolean) => {
        if (isRehearsal) return;
        if (this.isInForm) this.press('taken');
        else void commands.executeCommand('jumpToNextSnippetPlaceholder');
      }),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const edits = contentChanges.map(({ rangeOffset: start, rangeLength, text }) => {
          return { start, end: start + rangeLength, text };
        });
        this.forms.get(document)?.receive({ type: 'change', edits });
      }),
      window.onDidChangeTextEditorSelection(({ textEditor, selections: [first], kind }) => {
        // A second editor on the same draft has a cursor of its own.
        if (first && textEditor === window.activeTextEditor)
          this.selected(textEditor.document, first, kind && SOURCES[kind]);
      }),
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor) this.selected(editor.document, editor.selection, 'mouse');
        this.refresh();
      }),
      workspace.onDidCloseTextDocument((document) => this.end(document)),
      onDidChangeTab((uri, isOpen) => {
        const document = [...this.forms.keys()].find((it) => it.uri.toString() === uri.toString());
        if (document && !isOpen) this.end(document);
      }),
    );
    // VS Code holds back a command's first run until extensions have had the chance to start, and typing overtakes it.
    const rehearsal = [
      KEY_COMMAND,
      { command: ANSWER_TAKEN, args: true },
      { command: '_setContext', args: [ROW_PICKED, false] },
    ];
    void commands.executeCommand('runCommands', { commands: rehearsal });
  }

  has(document: TextDocument): boolean {
    return this.forms.has(document);
  }

  isAtWork(document: TextDocument): boolean {
    return this.forms.get(document)?.isCatchingUp === true;
  }

  /** Shows a draft with the cursor at `first`. The stops must be those of its present text. */
  async start(document: TextDocument, stops: Stop[], first = stops[0]): Promise<void> {
    const text = document.getText();
    const selection = first && selectionIn(text, first);
    if (selection) {
      this.forms.set(document, new Form({ text, stops, selection }, this.hostFor(document)));
      void setContext(IN_FORM, (this.isInForm = true));
    } else this.end(document);
    const viewColumn = columnOf(document);
    const options = { viewColumn, preview: false, selection: selection && selectionOf(document, selection) };
    await window.showTextDocument(document, options);
    this.refresh();
    const sheet = this.forms.get(document)?.sheet;
    if (sheet && wantsList(sheet)) await showChoices();
  }

  /** Settles when the keys that were pressed in a draft have had their effect. */
  async settled(document: TextDocument): Promise<void> {
    await this.forms.get(document)?.settled();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private end(document: TextDocument): void {
    if (this.forms.delete(document)) this.refresh();
  }

  private selected(document: TextDocument, selection: Selection, by?: 'keyboard' | 'mouse'): void {
    this.forms.get(document)?.receive({ type: 'selection', selection: spanOf(document, selection), by });
  }

  private press(key: Key): void {
    const document = window.activeTextEditor?.document;
    if (document) this.forms.get(document)?.receive({ type: 'key', key, listed: this.server.firstRowFor(document) });
  }

  private refresh(): void {
    const editor = window.activeTextEditor;
    const sheet = editor?.document.languageId === LANGUAGE ? this.forms.get(editor.document)?.sheet : undefined;
    const isInForm = sheet !== undefined && stopAt(sheet) !== undefined;
    if (isInForm !== this.isInForm) void setContext(IN_FORM, (this.isInForm = isInForm));
    if (editor) this.hints.draw(editor, sheet);
  }

  private hostFor(document: TextDocument): Host {
    return {
      answer: (question) => this.server.ask(AnswerRequest, { uri: document.uri.toString(), ...question }),
      edit: async (edits) =>
        (await activeEditorOf(document)?.edit((builder) => {
          for (const edit of edits) builder.replace(selectionOf(document, edit), edit.text);
        })) === true,
      async select(span) {
        const editor = activeEditorOf(document);
        if (!editor) return;
        editor.selection = selectionOf(document, span);
        editor.revealRange(editor.selection);
        // The editor answers in order, so the new selection has been reported by then.
        await commands.executeCommand('hideSuggestWidget');
      },
      show: (sheet, isByKey) => {
        this.refresh();
        void setContext(ROW_PICKED, false);
        if (!isByKey || !activeEditorOf(document)) return;
        void (wantsList(sheet) ? showChoices() : commands.executeCommand('hideSuggestWidget'));
      },
      fail: showFailure,
    };
  }
}
