/**
 * Keeps a fast typist's keys in order. The editor writes a typed letter at once, while Tab needs
 * the server's answer, so the letters after a Tab may land at the old stop. But keys and changes
 * arrive here in the order of their typing. So they are played again in that order on a copy of the
 * text, and the editor is then made to show that copy.
 */
import { applyEdits, type Edit, type Span } from '../../common/edits';
import type { KeyPress, FormText } from '../../common/form';
import { caretAt, editsBetween, growthOf, isSameSpan, shifted } from '../editor/text-edits';

export type ReplayKey = Pick<KeyPress, 'key' | 'listed' | 'isDismissed'>;

/** The editor and the server, as a replay needs them. */
export interface ReplayHost {
  press(key: ReplayKey, sheet: FormText): Promise<FormText>;
  /**
   * Does nothing, and answers false, if the text has changed since the last change that was
   * reported. With `joinsTyping`, Undo takes it back together with the letters that it moves.
   */
  edit(edits: Edit[], joinsTyping: boolean): Promise<boolean>;
  /** Settles once the new selection has been reported. */
  select(selection: Span): Promise<void>;
}

/** What the editor reports. */
export type EditorEvent =
  | { type: 'key'; key: ReplayKey }
  | { type: 'change'; edits: Edit[]; isUndoOrRedo: boolean }
  | { type: 'selection'; selection: Span; by?: 'keyboard' | 'mouse' };

/** Replaces the selection with `text`, together with `before` and `after` characters around it. */
interface Typing {
  type: 'typing';
  before: number;
  after: number;
  text: string;
}

/** What the typist did. Typing and moves count from the selection, wherever that was. */
type TypistInput =
  | { type: 'key'; key: ReplayKey }
  | Typing
  | { type: 'move'; by: number }
  | { type: 'click'; shown: FormText };

/** One input, and the copy of the text after it once it has been played. */
interface ReplayStep {
  input: TypistInput;
  result?: FormText;
}

/**
 * An edit is refused once for each key that overtakes it. Refusals without one mean that the text
 * is read-only.
 */
const MOST_IDLE_TRIES = 3;

function stopOf(sheet: FormText): Span {
  return sheet.stop ?? { start: 0, end: sheet.text.length };
}

/**
 * Typing and moves cannot reach out of the stop, since the typist has not seen what is beyond it.
 */
function clampToStop(sheet: FormText, offset: number): number {
  const stop = stopOf(sheet);
  const lowest = Math.min(stop.start, sheet.selection.start);
  const highest = Math.max(stop.end, sheet.selection.end);
  return Math.min(Math.max(offset, lowest), highest);
}

/**
 * A click was aimed at the text that the editor showed, so its place is carried over to the copy.
 */
function afterClick({ text }: FormText, shown: FormText): FormText {
  const edits = editsBetween(shown.text, text);
  return { text, selection: shifted(shown.selection, edits) };
}

function afterMove(sheet: FormText, distance: number): FormText {
  const offset = clampToStop(sheet, sheet.selection.end + distance);
  return { ...sheet, selection: caretAt(offset) };
}

function spanReplacedBy(typing: Typing, sheet: FormText): Span {
  const { start, end } = sheet.selection;
  // On a selection, Backspace and Delete remove only that.
  if (start < end && typing.text === '') {
    return { start, end };
  }
  return {
    start: clampToStop(sheet, start - typing.before),
    end: clampToStop(sheet, end + typing.after),
  };
}

function afterTyping(sheet: FormText, typing: Typing): FormText {
  const edit = { ...spanReplacedBy(typing, sheet), text: typing.text };
  const stop = stopOf(sheet);
  return {
    text: applyEdits(sheet.text, [edit]),
    selection: caretAt(edit.start + edit.text.length),
    stop: { start: stop.start, end: stop.end + growthOf(edit) },
    opensList: sheet.opensList,
  };
}

/**
 * Lasts from one of the form's keys until the editor shows the result of all that was typed
 * meanwhile.
 */
export class Replay {
  private readonly steps: ReplayStep[] = [];
  /** The editor's text and selection as last reported. */
  private shown: FormText;
  /** How many letters have been typed that the editor may still have in the wrong place. */
  private strayLetters = 0;
  /**
   * Events wait here while an edit is under way, since only its result tells whether the first
   * change is that edit.
   */
  private held?: EditorEvent[];
  /**
   * Whether something other than typing has changed the text, so that the editor's state stands.
   */
  private isAbandoned = false;

  constructor(
    private readonly start: FormText,
    private readonly host: ReplayHost,
  ) {
    this.shown = start;
  }

  receive(event: EditorEvent): void {
    if (this.held) {
      this.held.push(event);
    } else if (event.type === 'change') {
      this.changed(event.edits, event.isUndoOrRedo);
    } else if (event.type === 'selection') {
      this.selected(event.selection, event.by);
    } else {
      this.steps.push({ input: event });
    }
  }

  /**
   * Plays every input, then makes the editor show the copy's text, and then its selection. More
   * input can arrive during each wait, so it always starts again from the first of the three.
   * `onEnd` is called before any further event can arrive, with the sheet if the editor shows it.
   */
  async run(onEnd: (sheet?: FormText) => void): Promise<void> {
    let reached: FormText | undefined;
    let idleTries = 0;
    try {
      while (!reached && !this.isAbandoned && idleTries <= MOST_IDLE_TRIES) {
        const unplayed = this.steps.find((step) => !step.result);
        const sheet = this.latestSheet();
        if (unplayed) {
          unplayed.result = await this.play(sheet, unplayed.input);
          idleTries = 0;
        } else if (sheet.text !== this.shown.text) {
          await this.write(sheet.text);
        } else if (!isSameSpan(sheet.selection, this.shown.selection)) {
          await this.host.select(sheet.selection);
        } else {
          reached = sheet;
        }
        idleTries++;
      }
    } finally {
      onEnd(reached);
    }
  }

  /** The copy of the text after the last input that has been played. */
  private latestSheet(): FormText {
    return this.steps.findLast((step) => step.result)?.result ?? this.start;
  }

  private async play(sheet: FormText, input: TypistInput): Promise<FormText> {
    switch (input.type) {
      case 'key':
        return this.host.press(input.key, sheet);
      case 'typing':
        return afterTyping(sheet, input);
      case 'move':
        return afterMove(sheet, input.by);
      case 'click':
        return afterClick(sheet, input.shown);
    }
  }

  /** A single edit at the cursor is typing, and is played again. Any other ends the replay. */
  private changed(edits: Edit[], isUndoOrRedo: boolean): void {
    const { text, selection } = this.shown;
    const [edit] = edits;
    if (!edit) {
      return;
    }

    const isAtCursor =
      edits.length === 1 && edit.start <= selection.start && selection.end <= edit.end;
    const cursor = isAtCursor ? caretAt(edit.start + edit.text.length) : shifted(selection, edits);
    this.shown = { text: applyEdits(text, edits), selection: cursor };

    if (!isAtCursor) {
      this.isAbandoned = true;
    } else if (isUndoOrRedo) {
      this.undone(edit);
    } else {
      const before = selection.start - edit.start;
      const after = edit.end - selection.end;
      this.steps.push({ input: { type: 'typing', before, after, text: edit.text } });
      this.strayLetters += edit.text.length;
    }
  }

  /**
   * Drops the inputs that Undo took back. If it left some stray letters, those must still be moved.
   */
  private undone({ start, end, text }: Edit): void {
    let letters = end - start;
    if (text !== '' || letters > this.strayLetters) {
      this.isAbandoned = true;
    }
    this.strayLetters -= letters;

    while (letters > 0 && this.steps.length > 0) {
      const input = this.steps.pop()?.input;
      if (input?.type === 'typing') {
        letters -= input.text.length;
      }
    }
  }

  private selected(selection: Span, by?: 'keyboard' | 'mouse'): void {
    const old = this.shown.selection;
    if (isSameSpan(old, selection)) {
      return;
    }
    this.shown = { text: this.shown.text, selection };
    if (by === 'keyboard') {
      this.steps.push({ input: { type: 'move', by: selection.end - old.end } });
    }
    if (by === 'mouse') {
      this.steps.push({ input: { type: 'click', shown: this.shown } });
    }
  }

  /** Makes the editor show a text, and then handles the events that came while it was at work. */
  private async write(text: string): Promise<void> {
    const held: EditorEvent[] = [];
    this.held = held;
    const joinsTyping = this.strayLetters > 0;
    const isApplied = await this.host.edit(editsBetween(this.shown.text, text), joinsTyping);
    this.held = undefined;

    // The editor refuses an edit that typing has overtaken, so an applied one is the first change.
    const ownChange = isApplied ? held.find((event) => event.type === 'change') : undefined;
    for (const event of held) {
      if (event === ownChange) {
        this.written(event.edits);
      } else {
        this.receive(event);
      }
    }
  }

  private written(edits: Edit[]): void {
    const { text, selection } = this.shown;
    this.shown = { text: applyEdits(text, edits), selection: shifted(selection, edits) };
    this.strayLetters = 0;
  }
}
