/** Keys for a form, and an editor that is as slow to report and to obey as a test wants. */
import { applyEdits, caretAt, shifted } from '../../client/form/edits';
import { Form, type Event, type Key } from '../../client/form/form';
import { selectionIn } from '../../client/form/sheet';
import type { Span } from '../../common/form';
import type { Context } from '../../server/src/analysis/context';
import { answerTo } from '../../server/src/assist/answer';
import { fillTemplate } from '../../server/src/assist/fill-template';
import { newForm, stopsIn } from '../../server/src/assist/form';

/** How keys are written in tests. Any other character is typed. */
export const KEYS: Record<string, { key: Key; chord: string } | undefined> = {
  '⇥': { key: 'next', chord: 'Tab' },
  '⇤': { key: 'previous', chord: 'Shift+Tab' },
  '⎋': { key: 'dismiss', chord: 'Escape' },
  '↶': { key: 'undo', chord: 'ControlOrMeta+Z' },
  '↷': { key: 'redo', chord: 'ControlOrMeta+Shift+Z' },
};

/** Repeatable numbers below a limit. */
export function seeded(seed: number) {
  let state = seed * 7919 + 1;
  return (limit: number) => Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * limit);
}

const turn = () => new Promise((resolve) => setImmediate(resolve));

export class Typist {
  text: string;
  selection: Span;
  readonly form: Form;
  private version = 0;
  private reportedVersion = 0;
  /** Messages on their way to the extension, and to the editor. Each way keeps its order. */
  private readonly reports: (() => void)[] = [];
  private readonly orders: (() => void)[] = [];

  /** `saved` is what becomes of a new draft's text before the typing starts. */
  constructor(context: Context, saved = (text: string) => text) {
    const text = saved(newForm({ title: 'Free gadgets', text: fillTemplate(context, []) }, context).text);
    const stops = stopsIn(text, context);
    this.text = text;
    this.selection = stops[0] ? selectionIn(text, stops[0]) : caretAt(0);
    const ask = <T>(work: () => T) =>
      new Promise<T>((resolve) =>
        this.orders.push(() => {
          const result = work();
          this.reports.push(() => resolve(result));
        }),
      );
    this.form = new Form(
      { text, stops, selection: this.selection },
      {
        answer: (question) => ask(() => answerTo(question, context)),
        edit: (edits) => {
          const known = this.reportedVersion;
          return ask(() => {
            if (known !== this.version) return false;
            const { end } = this.selection;
            const around = edits.find((it) => it.start <= end && end <= it.end);
            const caret = around
              ? shifted(caretAt(around.start), edits).end + around.text.length
              : shifted(caretAt(end), edits).end;
            this.change(edits);
            this.select(caretAt(caret));
            return true;
          });
        },
        select: (selection) =>
          ask(() =>
            this.select({
              start: Math.min(selection.start, this.text.length),
              end: Math.min(selection.end, this.text.length),
            }),
          ),
        show: () => undefined,
        fail(error) {
          throw error;
        },
      },
    );
  }

  /** The text, with `‸` after the selection. */
  get marked() {
    return `${this.text.slice(0, this.selection.end)}‸${this.text.slice(this.selection.end)}`;
  }

  /** `pace` gives how many messages arrive after each key. Without it, all do. */
  async type(keys: string, pace?: () => number) {
    for (const character of keys) {
      this.press(character);
      await this.deliver(pace?.() ?? Infinity);
    }
    await this.deliver(Infinity);
    return this;
  }

  private press(character: string) {
    const key = KEYS[character]?.key;
    const { start, end } = this.selection;
    const edit =
      character === '⌫' ? { start: start < end ? start : start - 1, end, text: '' } : { start, end, text: character };
    if (key) this.report({ type: 'key', key });
    else {
      this.change([edit]);
      this.select(caretAt(edit.start + edit.text.length), 'keyboard');
    }
  }

  private async deliver(count: number) {
    for (let left = count; left > 0 && this.reports.length + this.orders.length > 0; left--) {
      (this.reports.shift() ?? this.orders.shift())?.();
      await turn();
    }
  }

  private report(event: Event) {
    const { version } = this;
    this.reports.push(() => {
      this.reportedVersion = version;
      this.form.receive(event);
    });
  }

  private change(edits: Extract<Event, { type: 'change' }>['edits']) {
    this.text = applyEdits(this.text, edits);
    this.version++;
    this.report({ type: 'change', edits });
  }

  private select(selection: Span, by?: 'keyboard') {
    this.selection = selection;
    this.report({ type: 'selection', selection, by });
  }
}
