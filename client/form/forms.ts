/**
 * Makes every draft a form, by handing its keys to the server. The keys are bound in package.json.
 */
import {
  commands,
  Disposable,
  Selection,
  TextEditorSelectionChangeKind,
  window,
  workspace,
  type TextDocument,
  type TextDocumentContentChangeEvent,
  type TextEditor,
} from 'vscode';
import type { Edit, Span } from '../../common/edits';
import type { FormKey, FormText } from '../../common/form';
import { FormKeyRequest } from '../../common/protocol';
import { editDocument, spanOf } from '../editor/documents';
import { showFailure } from '../editor/ui';
import type { LanguageServer } from '../lsp/language-server';
import { showCompletions } from './completions';
import type { NoteNavigation } from './note-navigation';
import { Replay, type ReplayHost } from './replay';

const KEY_COMMAND = 'relnote.formKey';
const SELECTION_SOURCES: Partial<Record<TextEditorSelectionChangeKind, 'keyboard' | 'mouse'>> = {
  [TextEditorSelectionChangeKind.Keyboard]: 'keyboard',
  [TextEditorSelectionChangeKind.Mouse]: 'mouse',
};

const selectionOf = (document: TextDocument, { start, end }: Span): Selection =>
  new Selection(document.positionAt(start), document.positionAt(end));

function indentOf(editor: TextEditor): string {
  const { insertSpaces, tabSize } = editor.options;
  return insertSpaces === false ? '\t' : ' '.repeat(Number(tabSize));
}

function editOf({ rangeOffset, rangeLength, text }: TextDocumentContentChangeEvent): Edit {
  return { start: rangeOffset, end: rangeOffset + rangeLength, text };
}

const isVisible = (editor: TextEditor): boolean => window.visibleTextEditors.includes(editor);

/** With `joinsTyping`, Undo takes the edits back together with what was typed before them. */
async function editIn(editor: TextEditor, edits: Edit[], joinsTyping: boolean): Promise<boolean> {
  const { document } = editor;
  if (!isVisible(editor)) {
    return editDocument(document, edits);
  }
  const undoStops = { undoStopBefore: !joinsTyping, undoStopAfter: true };
  return editor.edit((builder) => {
    for (const edit of edits) {
      builder.replace(selectionOf(document, edit), edit.text);
    }
  }, undoStops);
}

async function selectIn(editor: TextEditor, span: Span): Promise<void> {
  if (!isVisible(editor)) {
    return;
  }
  editor.selection = selectionOf(editor.document, span);
  editor.revealRange(editor.selection);
  // The editor answers in order, so the new selection has been reported once this command is done.
  await commands.executeCommand('hideSuggestWidget');
}

interface RunningReplay {
  editor: TextEditor;
  replay: Replay;
  done: Promise<void>;
}

/** Starts a replay at a form's key, and passes the editor's events to it for as long as it runs. */
export class Forms implements Disposable {
  /** What the commits gave each draft that was started in this window. */
  readonly fromCommits = new WeakMap<TextDocument, string>();
  private readonly running = new Map<TextDocument, RunningReplay>();
  /** The version of each draft in which Escape has closed a list. */
  private readonly dismissedAt = new WeakMap<TextDocument, number>();
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: LanguageServer,
    private readonly noteNavigation: NoteNavigation,
  ) {
    this.subscriptions = Disposable.from(
      commands.registerCommand(KEY_COMMAND, (key?: FormKey | 'dismiss') => this.keyPressed(key)),
      workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
        const edits = contentChanges.map(editOf);
        const isUndoOrRedo = reason !== undefined;
        this.running.get(document)?.replay.receive({ type: 'change', edits, isUndoOrRedo });
      }),
      window.onDidChangeTextEditorSelection(({ textEditor, kind }) =>
        this.selectionChanged(textEditor, kind),
      ),
    );
    // VS Code holds back a command's first run until extensions have had the chance to start, and
    // typing overtakes it. So the command is run once now, without a key.
    void commands.executeCommand('runCommands', { commands: [KEY_COMMAND] });
  }

  press(editor: TextEditor, key: FormKey): void {
    const { document } = editor;
    const running = this.running.get(document);
    const isDismissed = this.dismissedAt.get(document) === document.version;
    // During a replay, letters may be in the wrong place, and any completions are for that place.
    const listed = running ? undefined : this.server.firstCompletionFor(document);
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

  /** This must not wait for anything, or the key would lose its place among the changes. */
  private keyPressed(key: FormKey | 'dismiss' | undefined): void {
    const editor = window.activeTextEditor;
    if (!editor || !key) {
      return;
    }
    if (key === 'dismiss') {
      this.dismissedAt.set(editor.document, editor.document.version);
    } else {
      this.press(editor, key);
    }
  }

  private selectionChanged(
    editor: TextEditor,
    kind: TextEditorSelectionChangeKind | undefined,
  ): void {
    const running = this.running.get(editor.document);
    // A second editor on the same draft has a cursor of its own.
    if (running?.editor !== editor) {
      return;
    }
    const selection = spanOf(editor.document, editor.selection);
    running.replay.receive({ type: 'selection', selection, by: kind && SELECTION_SOURCES[kind] });
  }

  private ended(editor: TextEditor, sheet?: FormText): void {
    this.running.delete(editor.document);
    if (!sheet || editor !== window.activeTextEditor) {
      return;
    }
    if (sheet.leadsToNoteFile) {
      this.noteNavigation.arriveAtStop();
    }
    if (sheet.opensList) {
      void showCompletions();
    } else {
      void commands.executeCommand('hideSuggestWidget');
    }
  }

  private hostFor(editor: TextEditor): ReplayHost {
    const { document } = editor;
    return {
      press: async (key, { text, selection }) => {
        const result = await this.server.ask(FormKeyRequest, {
          uri: document.uri.toString(),
          indent: indentOf(editor),
          fromCommits: this.fromCommits.get(document),
          ...key,
          text,
          selection,
        });
        return result ?? { text, selection };
      },
      edit: (edits, joinsTyping) => editIn(editor, edits, joinsTyping),
      select: (span) => selectIn(editor, span),
    };
  }
}
