/** The way from a form's last stop to the branch's note file, and back. */
import { commands, Disposable, window, type TextDocument } from 'vscode';
import { showInOwnTab } from '../editor/documents';
import { showFailure } from '../editor/ui';
import { HINT_STYLE, SUBMIT_KEY } from './hints';

/**
 * Enter opens the note while this is set. Only a key of the form sets it, so that Enter in prose is
 * never taken.
 */
const IS_AT_STOP = 'relnote.isAtNoteFileStop';
/** While this is set, the submit key saves the note and goes back to the draft. */
const IS_IN_NOTE = 'relnote.isInNoteFromForm';

const setContext = (key: string, value: boolean): void =>
  void commands.executeCommand('setContext', key, value);

export class NoteNavigation implements Disposable {
  private readonly hint = window.createTextEditorDecorationType({
    after: {
      ...HINT_STYLE,
      contentText: `${SUBMIT_KEY} saves it, and goes back to the description`,
    },
  });
  private readonly subscriptions: Disposable;
  private visit?: { draft: TextDocument; note: TextDocument };
  private isAtStop = false;

  constructor() {
    this.subscriptions = Disposable.from(
      this.hint,
      commands.registerCommand('relnote.formToNote', () => this.goToNote().catch(showFailure)),
      commands.registerCommand('relnote.noteToForm', () => this.goBackToDraft().catch(showFailure)),
      window.onDidChangeTextEditorSelection(() => this.cursorMoved()),
      window.onDidChangeActiveTextEditor(() => this.cursorMoved()),
    );
  }

  /**
   * Is called when the form's keys have taken the cursor to the stop that stands for the note file.
   */
  arriveAtStop(): void {
    this.isAtStop = true;
    setContext(IS_AT_STOP, true);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private cursorMoved(): void {
    if (this.isAtStop) {
      this.isAtStop = false;
      setContext(IS_AT_STOP, false);
    }
    if (!this.visit) {
      return;
    }
    const editor = window.activeTextEditor;
    const isInNote = editor?.document === this.visit.note;
    setContext(IS_IN_NOTE, isInNote);
    if (!isInNote) {
      return;
    }
    const { end } = editor.document.lineAt(editor.selection.active).range;
    editor.setDecorations(this.hint, [editor.selection.with(end, end)]);
  }

  private async goToNote(): Promise<void> {
    const draft = window.activeTextEditor?.document;
    await commands.executeCommand('relnote.addReleaseNote');
    const note = window.activeTextEditor?.document;
    // The author may have dismissed one of the command's questions.
    if (!draft || !note || note === draft) {
      return;
    }
    this.visit = { draft, note };
    this.cursorMoved();
  }

  private async goBackToDraft(): Promise<void> {
    if (!this.visit) {
      return;
    }
    const { draft, note } = this.visit;
    const isSaved = await note.save();
    if (!isSaved) {
      throw new Error(`${note.fileName} could not be saved.`);
    }
    this.visit = undefined;
    setContext(IS_IN_NOTE, false);
    window.activeTextEditor?.setDecorations(this.hint, []);
    await showInOwnTab(draft);
  }
}
