/** The way from a form's last stop to the branch's note file, and back. */
import { commands, Disposable, window, type TextDocument } from 'vscode';
import { columnOf } from '../documents';
import { showFailure } from '../ui';
import { HINT_STYLE, SUBMIT_KEY } from './hints';

/** Enter opens the note while this is set. Only a key of the form sets it, so that Enter in prose is never taken. */
const IS_AT_STOP = 'relnote.isAtNoteFileStop';
const IS_ON_TRIP = 'relnote.isInNoteFromForm';

const setContext = (key: string, value: boolean): void => void commands.executeCommand('setContext', key, value);

export class NoteTrip implements Disposable {
  private readonly hint = window.createTextEditorDecorationType({
    after: { ...HINT_STYLE, contentText: `${SUBMIT_KEY} saves it, and goes back to the description` },
  });
  private readonly subscriptions: Disposable;
  private trip?: { draft: TextDocument; note: TextDocument };
  private isAtStop = false;

  constructor() {
    this.subscriptions = Disposable.from(
      this.hint,
      commands.registerCommand('relnote.formToNote', () => this.goThere().catch(showFailure)),
      commands.registerCommand('relnote.noteToForm', () => this.goBack().catch(showFailure)),
      window.onDidChangeTextEditorSelection(() => this.cursorMoved()),
      window.onDidChangeActiveTextEditor(() => this.cursorMoved()),
    );
  }

  arrive(): void {
    setContext(IS_AT_STOP, (this.isAtStop = true));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private cursorMoved(): void {
    if (this.isAtStop) setContext(IS_AT_STOP, (this.isAtStop = false));
    if (!this.trip) return;
    const editor = window.activeTextEditor;
    const isInNote = editor?.document === this.trip.note;
    setContext(IS_ON_TRIP, isInNote);
    if (!isInNote) return;
    const { end } = editor.document.lineAt(editor.selection.active).range;
    editor.setDecorations(this.hint, [editor.selection.with(end, end)]);
  }

  private async goThere(): Promise<void> {
    const draft = window.activeTextEditor?.document;
    await commands.executeCommand('relnote.addReleaseNote');
    const note = window.activeTextEditor?.document;
    // The author may have dismissed one of the command's questions.
    if (!draft || !note || note === draft) return;
    this.trip = { draft, note };
    this.cursorMoved();
  }

  private async goBack(): Promise<void> {
    if (!this.trip) return;
    const { draft, note } = this.trip;
    if (!(await note.save())) throw new Error(`${note.fileName} could not be saved.`);
    this.trip = undefined;
    setContext(IS_ON_TRIP, false);
    window.activeTextEditor?.setDecorations(this.hint, []);
    await window.showTextDocument(draft, { viewColumn: columnOf(draft), preview: false });
  }
}
