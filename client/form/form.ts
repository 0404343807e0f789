/**
 * Keeps a form in step with a typist who does not wait for it. The editor writes a typed letter at once, while Tab
 * reaches the extension a moment later, so the letter after a Tab may land at the old stop. But keys and changes
 * arrive here in the order of their typing. So the form applies them in that order to a sheet of its own, and then
 * makes the editor show that sheet.
 */
import type { Answer, Edit, Question, Span, Stop } from '../../common/form';
import { applyEdits, caretAt, editsBetween, isSameSpan, shifted } from './edits';
import { History } from './history';
import { answered, atNext, atPrevious, edited, stopAt, type Sheet } from './sheet';

/** `taken` follows a row that the editor has written from its list. */
export type Key = 'next' | 'previous' | 'taken' | 'dismiss' | 'undo' | 'redo';

/** The editor and the server, as a form needs them. */
export interface Host {
  answer(question: Question): Promise<Answer | null>;
  /** Does nothing, and answers false, if the text has changed since the last change that the form was told of. */
  edit(edits: Edit[]): Promise<boolean>;
  /** Settles once the form has been told of the new selection. */
  select(selection: Span): Promise<void>;
  /** The editor shows the sheet. `isByKey` if one of the form's keys led there. */
  show(sheet: Sheet, isByKey: boolean): void;
  fail(error: unknown): void;
}

/** What the editor reports. */
export type Event =
  | { type: 'key'; key: Key; listed?: string }
  | { type: 'change'; edits: Edit[] }
  | { type: 'selection'; selection: Span; by?: 'keyboard' | 'mouse' };

/** What the typist did, counted from the selection, wherever that was. */
type Input =
  | Extract<Event, { type: 'key' }>
  | { type: 'typing'; before: number; after: number; text: string }
  | { type: 'move'; by: number };

/** An edit is refused once for each key that overtakes it. Refusals without one mean that the text is read-only. */
const MOST_IDLE_TRIES = 3;

export class Form {
  private readonly history = new History();
  /** The editor's text and selection as last reported. */
  private shown: Pick<Sheet, 'text' | 'selection'>;
  private inputs: Input[] = [];
  /** Set while the editor is behind the sheet. */
  private catchingUp?: Promise<void>;
  /** Events wait here while an edit is under way, since only its result tells whether the first change is that edit. */
  private held?: Event[];
  /** Whether something other than typing came between, so that the editor's state stands. */
  private isOverruled = false;

  constructor(
    public sheet: Sheet,
    private readonly host: Host,
  ) {
    this.shown = sheet;
  }

  get isCatchingUp(): boolean {
    return this.catchingUp !== undefined;
  }

  /** Settles when every key so far has had its effect. */
  async settled(): Promise<void> {
    await this.catchingUp;
  }

  receive(event: Event): void {
    if (this.held) this.held.push(event);
    else if (event.type === 'change') this.changed(event.edits);
    else if (event.type === 'selection') this.selected(event.selection, event.by);
    else {
      this.inputs.push(event);
      this.catchingUp ??= this.catchUp();
    }
  }

  private changed(edits: Edit[]): void {
    const { text, selection } = this.shown;
    const [edit, another] = edits;
    if (!edit) return;
    const typed = !another && edit.start <= selection.start && selection.end <= edit.end ? edit : undefined;
    this.shown = {
      text: applyEdits(text, edits),
      selection: typed ? caretAt(edit.start + edit.text.length) : shifted(selection, edits),
    };
    if (!this.catchingUp) {
      this.history.record(this.sheet, typed);
      this.sheet = edited(this.sheet, edits, this.shown.selection);
      this.host.show(this.sheet, false);
    } else if (typed) {
      const [before, after] = [selection.start - edit.start, edit.end - selection.end];
      this.inputs.push({ type: 'typing', before, after, text: edit.text });
    } else this.isOverruled = true;
  }

  private selected(selection: Span, by?: 'keyboard' | 'mouse'): void {
    const old = this.shown.selection;
    if (isSameSpan(old, selection)) return;
    this.shown = { text: this.shown.text, selection };
    if (!this.catchingUp) {
      this.sheet = { ...this.sheet, selection, after: undefined };
      this.host.show(this.sheet, false);
    } else if (by === 'keyboard') this.inputs.push({ type: 'move', by: selection.end - old.end });
    else if (by === 'mouse') this.isOverruled = true;
  }

  private async catchUp(): Promise<void> {
    // So that the caller has noted this run before it can end.
    await Promise.resolve();
    try {
      for (let idleTries = 0; idleTries <= MOST_IDLE_TRIES && !this.isOverruled; idleTries++) {
        for (let input = this.inputs.shift(); input; input = this.inputs.shift()) {
          this.sheet = await this.sheetAfter(input);
          idleTries = 0;
        }
        if (this.sheet.text !== this.shown.text) await this.writeText();
        else if (!isSameSpan(this.sheet.selection, this.shown.selection)) await this.host.select(this.sheet.selection);
        else break;
      }
    } catch (error) {
      this.host.fail(error);
    }
    const { sheet, shown } = this;
    const isInStep = sheet.text === shown.text && isSameSpan(sheet.selection, shown.selection);
    if (!isInStep) this.sheet = edited(sheet, editsBetween(sheet.text, shown.text), shown.selection);
    [this.inputs, this.catchingUp, this.isOverruled] = [[], undefined, false];
    this.host.show(this.sheet, isInStep);
  }

  private async writeText(): Promise<void> {
    if (this.isOverruled) return;
    const held: Event[] = (this.held = []);
    let isOwnChangeDue = false;
    try {
      isOwnChangeDue = await this.host.edit(editsBetween(this.shown.text, this.sheet.text));
    } finally {
      this.held = undefined;
      for (const event of held) {
        if (isOwnChangeDue && event.type === 'change') {
          const { text, selection } = this.shown;
          this.shown = { text: applyEdits(text, event.edits), selection: shifted(selection, event.edits) };
          isOwnChangeDue = false;
        } else this.receive(event);
      }
    }
  }

  private async sheetAfter(input: Input): Promise<Sheet> {
    const { sheet, history } = this;
    const stop = stopAt(sheet);
    if (input.type !== 'key') return this.replayed(input, stop);
    const { key, listed } = input;
    if (key === 'undo' || key === 'redo') return history[key](sheet);
    if (key === 'dismiss') return { ...sheet, after: sheet.after ?? 'dismissed' };
    if (key === 'taken') return atNext(sheet);
    history.record(sheet);
    if (key === 'previous') return atPrevious(sheet);
    if (!stop || sheet.after === 'finished') return atNext(sheet);
    const answer = await this.host.answer({ text: sheet.text, stop, isDismissed: sheet.after === 'dismissed', listed });
    return answered(sheet, stop, answer ?? {});
  }

  /** It cannot reach out of the stop, where the typist has not seen what there is. */
  private replayed(input: Exclude<Input, { type: 'key' }>, stop: Stop | undefined): Sheet {
    const { sheet } = this;
    const { start, end } = sheet.selection;
    const bounds = stop ?? { start: 0, end: sheet.text.length };
    const within = (offset: number): number => Math.min(Math.max(offset, bounds.start), bounds.end);
    if (input.type === 'move') return edited(sheet, [], caretAt(within(end + input.by)));
    // On a selection, Backspace and Delete remove only that.
    const [before, after] = start < end && input.text === '' ? [0, 0] : [input.before, input.after];
    const edit = { start: within(start - before), end: within(end + after), text: input.text };
    this.history.record(sheet, edit);
    return edited(sheet, [edit], caretAt(edit.start + edit.text.length));
  }
}
