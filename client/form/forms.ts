/** Makes every draft a form, by handing its keys to the server. The keys are bound in package.json. */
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
import type { FormKey, Sheet, Span } from '../../common/form';
import { FormKeyRequest } from '../../common/protocol';
import { showChoices } from '../choices';
import { editDocument, spanOf } from '../documents';
import type { LanguageServer } from '../language-server';
import { showFailure } from '../ui';
import type { NoteTrip } from './note-trip';
import { Replay, type Host } from './replay';

const KEY_COMMAND = 'relnote.formKey';
const SOURCES: Partial<Record<TextEditorSelectionChangeKind, 'keyboard' | 'mouse'>> = {
  [TextEditorSelectionChangeKind.Keyboard]: 'keyboard',
  [TextEditorSelectionChangeKind.Mouse]: 'mouse',
};

const selectionOf = (document: TextDocument, { start, end }: Span): Selection =>
  new Selection(document.positionAt(start), document.positionAt(end));

function indentOf({ options: { insertSpaces, tabSize } }: TextEditor): string {
  return insertSpaces === false ? '\t' : ' '.repeat(Number(tabSize));
}

export class Forms implements Disposable {
  /** What the commits gave each draft that was started in this window. */
  readonly fromCommits = new WeakMap<TextDocument, string>();
  private readonly running = new Map<TextDocument, { editor: TextEditor; replay: Replay; done: Promise<void> }>();
  /** The version of each draft in which Escape has closed a list. */
  private readonly dismissedAt = new WeakMap<TextDocument, number>();
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: LanguageServer,
    private readonly noteTrip: NoteTrip,
  ) {
    this.subscriptions = Disposable.from(
      // It must not wait for anything, or the key would lose its place among the changes.
      commands.registerCommand(KEY_COMMAND, (key?: FormKey | 'dismiss') => {
        const editor = window.activeTextEditor;
        if (editor && key === 'dismiss') this.dismissedAt.set(editor.document, editor.document.version);
        else if (editor && key && key !== 'dismiss') this.press(editor, key);
      }),
      workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
        const edits = contentChanges.map(({ rangeOffset: start, rangeLength, text }) => {
          return { start, end: start + rangeLength, text };
        });
        this.running.get(document)?.replay.receive({ type: 'change', edits, isUndoOrRedo: reason !== undefined });
      }),
      window.onDidChangeTextEditorSelection(({ textEditor: editor, kind }) => {
        const running = this.running.get(editor.document);
        const selection = spanOf(editor.document, editor.selection);
        // A second editor on the same draft has a cursor of its own.
        if (running?.editor === editor)
          running.replay.receive({ type: 'selection', selection, by: kind && SOURCES[kind] });
      }),
    );
    // VS Code holds back a command's first run until extensions have had the chance to start, and typing overtakes it.
    void commands.executeCommand('runCommands', { commands: [KEY_COMMAND] });
  }

  press(editor: TextEditor, key: FormKey): void {
    const { document } = editor;
    const running = this.running.get(document);
    const isDismissed = this.dismissedAt.get(document) === document.version;
    // While letters are in the wrong place, any list is for those.
    const listed = running ? undefined : this.server.firstRowFor(document);
    const event = { type: 'key', key: { key, isDismissed, listed } } as const;
    if (running) {
      running.replay.receive(event);
      return;
    }
    const start = { text: document.getText(), selection: spanOf(document, editor.selection) };
    const replay = new Replay(start, this.hostFor(editor));
    replay.receive(event);
    const done = replay.run((sheet) => this.ended(editor, sheet)).catch(showFailure);
    this.running.set(document, { editor, replay, done });
  }

  /** Settles when the keys that were pressed in a draft have had their effect. */
  async settled(document: TextDocument): Promise<void> {
    await this.running.get(document)?.done;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private ended(editor: TextEditor, sheet?: Sheet): void {
    this.running.delete(editor.document);
    if (!sheet || editor !== window.activeTextEditor) return;
    if (sheet.leadsToNoteFile) this.noteTrip.arrive();
    void (sheet.opensList ? showChoices() : commands.executeCommand('hideSuggestWidget'));
  }

  private hostFor(editor: TextEditor): Host {
    const { document } = editor;
    const isInView = (): boolean => window.visibleTextEditors.includes(editor);
    return {
      press: async (key, { text, selection }) => {
        const known = {
          uri: document.uri.toString(),
          indent: indentOf(editor),
          fromCommits: this.fromCommits.get(document),
        };
        return (await this.server.ask(FormKeyRequest, { ...known, ...key, text, selection })) ?? { text, selection };
      },
      async edit(edits, joinsTyping) {
        if (!isInView()) return editDocument(document, edits);
        const undo = { undoStopBefore: !joinsTyping, undoStopAfter: true };
        return editor.edit((builder) => {
          for (const edit of edits) builder.replace(selectionOf(document, edit), edit.text);
        }, undo);
      },
      async select(span) {
        if (!isInView()) return;
        editor.selection = selectionOf(document, span);
        editor.revealRange(editor.selection);
        // The editor answers in order, so the new selection has been reported by then.
        await commands.executeCommand('hideSuggestWidget');
      },
    };
  }
}
