/**
 * Keeps a fast typist's keys in order. The editor writes a typed letter at once, while Tab needs the server's answer,
 * so the letters after a Tab may land at the old stop. But keys and changes arrive here in the order of their typing.
 * So they are played again in that order on a copy of the text, and the editor is then made to show that copy.
 */
import type { Edit, KeyPress, Sheet, Span } from '../../common/form';
import { applyEdits, caretAt, editsBetween, growthOf, isSameSpan, shifted } from '../text-edits';

export type Key = Pick<KeyPress, 'key' | 'listed' | 'isDismissed'>;

/** The editor and the server, as a replay needs them. */
export interface Host {
  press(key: Key, sheet: Sheet): Promise<Sheet>;
  /**
   * Does nothing, and answers false, if the text has changed since the last change that was reported.
   * With `joinsTyping`, Undo takes it back together with the letters that it moves.
   */
  edit(edits: Edit[], joinsTyping: boolean): Promise<boolean>;
  /** Settles once the new selection has been reported. */
  select(selection: Span): Promise<void>;
}

/** What the editor reports. */
export type EditorEvent =
  | { type: 'key'; key: Key }
  | { type: 'change'; edits: Edit[]; isUndoOrRedo: boolean }
  | { type: 'selection'; selection: Span; by?: 'keyboard' | 'mouse' };

/** What the typist did. Typing and moves count from the selection, wherever that was. */
type Input =
  | { type: 'key'; key: Key }
  | { type: 'typing'; before: number; after: number; text: string }
  | { type: 'move'; by: number }
  | { type: 'click'; shown: Sheet };

/** An edit is refused once for each key that overtakes it. Refusals without one mean that the text is read-only. */
const MOST_IDLE_TRIES = 3;

/** Typing and moves cannot reach out of the stop, where the typist has not seen what there is. */
function afterInput(sheet: Sheet, input: Exclude<Input, { type: 'key' }>): Sheet {
  const { text, selection, stop = { start: 0, end: text.length } } = sheet;
  const withinStop = (offset: number): number =>
    Math.min(Math.max(offset, Math.min(stop.start, selection.start)), Math.max(stop.end, selection.end));
  if (input.type === 'click')
    return { text, selection: shifted(input.shown.selection, editsBetween(input.shown.text, text)) };
  if (input.type === 'move') return { ...sheet, selection: caretAt(withinStop(selection.end + input.by)) };

  // On a selection, Backspace and Delete remove only that.
  const deletesSelection = selection.start < selection.end && input.text === '';
  const start = deletesSelection ? selection.start : withinStop(selection.start - input.before);
  const end = deletesSelection ? selection.end : withinStop(selection.end + input.after);
  const edit = { start, end, text: input.text };
  const grown = { start: stop.start, end: stop.end + growthOf(edit) };
  const { opensList } = sheet;
  return { text: applyEdits(text, [edit]), selection: caretAt(start + edit.text.length), stop: grown, opensList };
}

/** Lasts from one of the form's keys until the editor shows the result of all that was typed meanwhile. */
export class Replay {
  private readonly steps: { input: Input; result?: Sheet }[] = [];
  /** The editor's text and selection as last reported. */
  private shown: Sheet;
  /** How many letters have been typed that the editor may still have in the wrong place. */
  private strayLetters = 0;
  /** Events wait here while an edit is under way, since only its result tells whether the first change is that edit. */
  private held?: EditorEvent[];
  /** Whether something other than typing has changed the text, so that the editor's state stands. */
  private isOverruled = false;

  constructor(
    private readonly start: Sheet,
    private readonly host: Host,
  ) {
    this.shown = start;
  }

  receive(event: EditorEvent): void {
    if (this.held) this.held.push(event);
    else if (event.type === 'change') this.changed(event.edits, event.isUndoOrRedo);
    else if (event.type === 'selection') this.selected(event.selection, event.by);
    else this.steps.push({ input: event });
  }

  /** `onEnd` is called before any further event can arrive, with the sheet if the editor shows it. */
  async run(onEnd: (sheet?: Sheet) => void): Promise<void> {
    let reached: Sheet | undefined;
    try {
      for (let idleTries = 0; idleTries <= MOST_IDLE_TRIES && !reached && !this.isOverruled; idleTries++) {
        const step = this.steps.find(({ result }) => !result);
        const sheet = this.steps.findLast(({ result }) => result)?.result ?? this.start;
        if (step) {
          step.result = await this.play(sheet, step.input);
          idleTries = 0;
        } else if (sheet.text !== this.shown.text) await this.write(sheet.text);
        else if (!isSameSpan(sheet.selection, this.shown.selection)) await this.host.select(sheet.selection);
        else reached = sheet;
      }
    } finally {
      onEnd(reached);
    }
  }

  private async play(sheet: Sheet, input: Input): Promise<Sheet> {
    return input.type === 'key' ? this.host.press(input.key, sheet) : afterInput(sheet, input);
  }

  private changed(edits: Edit[], isUndoOrRedo: boolean): void {
    const { text, selection } = this.shown;
    const [edit, another] = edits;
    if (!edit) return;
    const isAtCursor = !another && edit.start <= selection.start && selection.end <= edit.end;
    const cursor = isAtCursor ? caretAt(edit.start + edit.text.length) : shifted(selection, edits);
    this.shown = { text: applyEdits(text, edits), selection: cursor };

    if (!isAtCursor) this.isOverruled = true;
    else if (isUndoOrRedo) this.undone(edit);
    else {
      const before = selection.start - edit.start;
      const after = edit.end - selection.end;
      this.steps.push({ input: { type: 'typing', before, after, text: edit.text } });
      this.strayLetters += edit.text.length;
    }
  }

  /** If Undo has taken back only some of the stray letters, the others must still be moved. */
  private undone({ start, end, text }: Edit): void {
    let letters = end - start;
    if (text !== '' || letters > this.strayLetters) this.isOverruled = true;
    this.strayLetters -= letters;
    while (letters > 0 && this.steps.length > 0) {
      const input = this.steps.pop()?.input;
      if (input?.type === 'typing') letters -= input.text.length;
    }
  }

  private selected(selection: Span, by?: 'keyboard' | 'mouse'): void {
    const old = this.shown.selection;
    if (isSameSpan(old, selection)) return;
    this.shown = { text: this.shown.text, selection };
    if (by === 'keyboard') this.steps.push({ input: { type: 'move', by: selection.end - old.end } });
    if (by === 'mouse') this.steps.push({ input: { type: 'click', shown: this.shown } });
  }

  private async write(text: string): Promise<void> {
    const held: EditorEvent[] = [];
    this.held = held;
    let isOwnChangeDue = await this.host.edit(editsBetween(this.shown.text, text), this.strayLetters > 0);
    this.held = undefined;
    for (const event of held) {
      if (isOwnChangeDue && event.type === 'change') {
        const { text, selection } = this.shown;
        this.shown = { text: applyEdits(text, event.edits), selection: shifted(selection, event.edits) };
        this.strayLetters = 0;
        isOwnChangeDue = false;
      } else this.receive(event);
    }
  }
}
