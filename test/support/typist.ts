/** Keys for a form, and an editor that is as slow to report and to obey as a test wants. */
import { Replay, type EditorEvent, type ReplayHost } from '../../client/form/replay';
import { applyEdits, type Edit, type Span } from '../../common/edits';
import { caretAt, shifted } from '../../client/editor/text-edits';
import type { FormKey } from '../../common/form';
import { findTitleLine } from '../../common/title-line';
import type { Context } from '../../server/src/analysis/context';
import { commitMessagesOf } from '../../server/src/assist/form/commit-text';
import { fillTemplate } from '../../server/src/assist/form/fill-template';
import { pressKey } from '../../server/src/assist/form/keys';
import { newDraft } from '../../server/src/assist/form/new-draft';
import { difference } from '../../server/src/text/edits';

/** How keys are written in tests. Any other character is typed. */
export const CHORDS: Record<string, string | undefined> = {
  '⇥': 'Tab',
  '⇤': 'Shift+Tab',
  '⎋': 'Escape',
  '↶': 'ControlOrMeta+Z',
  '⌫': 'Backspace',
  '↓': 'ArrowDown',
  '⏎': 'Enter',
};

/** Repeatable numbers below a limit. */
export function seeded(seed: number) {
  let state = seed * 7919 + 1;
  return (limit: number) => Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * limit);
}

/** The context of a branch that has these commits. */
export const withCommits = (context: Context, ...messages: string[]): Context => ({
  ...context,
  branch: { commits: messages.map((message) => ({ id: '', message })) },
});

export function draftFor(context: Context, title = 'Free gadgets') {
  return newDraft(title, fillTemplate(context, commitMessagesOf(context.branch?.commits)), context);
}

const turn = () => new Promise((resolve) => setImmediate(resolve));

export class Typist {
  text: string;
  selection: Span;
  /** How many messages arrive after each key. Without it, all do. */
  pace?: () => number;
  /** The text and the selection as the extension has last heard of them. */
  private known: { text: string; selection: Span; version: number };
  private version = 0;
  private dismissedAt = -1;
  private replay?: Replay;
  /** What Undo brings back. As in VS Code, a step is a word, or an edit. */
  private readonly undoSteps: { text: string; selection: Span }[] = [];
  private isStepOpen = false;
  /** Messages on their way to the extension, and to the editor. Each way keeps its order. */
  private readonly reports: (() => void)[] = [];
  private readonly orders: (() => void)[] = [];

  /** In `marked`, `‸` is the cursor and `«»` a selection. Without either, the title is selected. */
  constructor(
    private readonly context: Context,
    marked = draftFor(context),
  ) {
    this.text = marked.replace(/[‸«»]/g, '');
    const { start = 0, title = '' } = findTitleLine(this.text) ?? {};
    const from = marked.search(/[‸«]/);
    const to = Math.max(from, marked.indexOf('»') - 1);
    this.selection = from < 0 ? { start, end: start + title.length } : { start: from, end: to };
    this.known = { text: this.text, selection: this.selection, version: 0 };
  }

  get marked() {
    const { start, end } = this.selection;
    const selected = start === end ? '‸' : `«${this.text.slice(start, end)}»`;
    return this.text.slice(0, start) + selected + this.text.slice(end);
  }

  /** The lines that the selection is on. */
  get line() {
    return /^.*(?:‸|«[^»]*»).*/m.exec(this.marked)?.[0];
  }

  /** Presses the keys, and then waits for the editor. */
  async type(keys: string, pace?: () => number) {
    this.pace = pace;
    await this.hurry(keys);
    return this.wait();
  }

  async hurry(keys: string) {
    for (const character of keys) {
      this.press(character);
      await this.deliver(this.pace?.() ?? Infinity);
    }
    return this;
  }

  async wait() {
    await this.deliver(Infinity);
    return this;
  }

  async pressFormKey(key: FormKey) {
    this.report({ type: 'key', key: { key } });
    return this.wait();
  }

  /** Clicks at the end of these words, as the editor shows them now. */
  async click(words: string) {
    const place = () => this.text.indexOf(words) + words.length;
    // Nobody clicks where the cursor is, and the editor would not report it.
    if (this.selection.end === place() || !this.text.includes(words)) await this.wait();
    if (!this.text.includes(words)) throw new Error(`${words} is not in ${this.text}`);
    this.select(caretAt(place()), 'mouse');
    await this.deliver(this.pace?.() ?? Infinity);
    return this;
  }

  /** The window comes back with the text and the cursor, and nothing else. */
  async reloaded() {
    await this.wait();
    return Object.assign(new Typist(this.context, this.marked), { pace: this.pace });
  }

  private press(character: string) {
    const { start, end } = this.selection;
    if (character === '⇥' || character === '⇤')
      this.report({ type: 'key', key: { key: character === '⇥' ? 'next' : 'previous' } });
    else if (character === '⎋') this.reports.push(() => (this.dismissedAt = this.known.version));
    else if (character === '↶') this.undo();
    else if (character === '⌫') this.write({ start: start < end ? start : start - 1, end, text: '' });
    else this.write({ start, end, text: character });
  }

  private write(edit: Edit) {
    if (!this.isStepOpen || /^\s?$/.test(edit.text)) this.startStep();
    this.change([edit]);
    this.select(caretAt(edit.start + edit.text.length), 'keyboard');
    this.isStepOpen = true;
  }

  private startStep() {
    this.undoSteps.push({ text: this.text, selection: this.selection });
  }

  private undo() {
    const step = this.undoSteps.pop();
    if (!step) return;
    // The editor reports the letters before the cursor as removed, also where the same letters stand earlier.
    const { end } = this.selection;
    const removal = { start: end - (this.text.length - step.text.length), end, text: '' };
    const isRemoval = removal.start <= end && applyEdits(this.text, [removal]) === step.text;
    this.change([isRemoval ? removal : difference(this.text, step.text)], true);
    this.select(step.selection);
  }

  private async deliver(count: number) {
    for (let left = count; left > 0 && this.reports.length + this.orders.length > 0; left--) {
      (this.reports.shift() ?? this.orders.shift())?.();
      await turn();
    }
  }

  private report(event: EditorEvent) {
    const now = { text: this.text, selection: this.selection, version: this.version };
    this.reports.push(() => {
      this.known = now;
      if (event.type === 'key') event.key.isDismissed = this.dismissedAt === now.version;
      if (this.replay || event.type !== 'key') return this.replay?.receive(event);
      this.replay = new Replay(now, this.host);
      this.replay.receive(event);
      void this.replay.run(() => (this.replay = undefined));
    });
  }

  private ask<T>(work: () => T) {
    return new Promise<T>((resolve) =>
      this.orders.push(() => {
        const result = work();
        this.reports.push(() => resolve(result));
      }),
    );
  }

  private readonly host: ReplayHost = {
    press: (key, { text, selection }) =>
      this.ask(() => pressKey({ ...key, text, selection, indent: '  ' }, this.context)),
    edit: (edits, joinsTyping) => {
      const { version } = this.known;
      return this.ask(() => {
        if (version !== this.version) return false;
        const { end } = this.selection;
        const around = edits.find((it) => it.start <= end && end <= it.end);
        const caret = shifted(caretAt(around?.start ?? end), edits).end + (around?.text.length ?? 0);
        if (!joinsTyping || !this.isStepOpen) this.startStep();
        this.change(edits);
        this.select(caretAt(caret));
        return true;
      });
    },
    select: ({ start, end }) =>
      this.ask(() => this.select({ start: Math.min(start, this.text.length), end: Math.min(end, this.text.length) })),
  };

  private change(edits: Edit[], isUndoOrRedo = false) {
    this.text = applyEdits(this.text, edits);
    this.version++;
    this.report({ type: 'change', edits, isUndoOrRedo });
  }

  private select(selection: Span, by?: 'keyboard' | 'mouse') {
    this.selection = selection;
    this.isStepOpen = false;
    this.report({ type: 'selection', selection, by });
  }
}
