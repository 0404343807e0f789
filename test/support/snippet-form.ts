/** Fills a snippet in as a user does: by Tab, by picking what completion offers, and by typing. */
import type { Context } from '../../server/src/analysis/context';
import { complete } from '../../server/src/assist/completion/complete';
import { expand } from '../../server/src/assist/snippets/syntax';
import { applyEdits, replace, type Edit } from '../../server/src/text/edits';
import { lineAt } from '../../server/src/text/lines';
import { shift, type Span } from '../../server/src/text/span';
import { described } from './drafts';

function expanded(snippet: string, at: number) {
  const { text, stops } = expand(snippet);
  return { text, stops: stops.map((it) => shift(it, at)) };
}

export class SnippetForm {
  text: string;
  /** The first is the selection. */
  private stops: Span[];

  constructor(
    snippet: string,
    private readonly context: Partial<Context> = {},
  ) {
    ({ text: this.text, stops: this.stops } = expand(snippet));
  }

  get isDone() {
    return this.stops.length === 0;
  }

  private get selection() {
    const [selection] = this.stops;
    if (!selection) throw new Error('no stop is left');
    return selection;
  }

  /** The cursor's line, with `‸` after the selection. */
  get line() {
    const { end } = this.selection;
    const line = lineAt(described(this.text, this.context).draft.lines, end);
    return `${this.text.slice(line.start, end)}‸${this.text.slice(end, line.end)}`;
  }

  private get completion() {
    return complete(described(this.text, this.context), this.selection.end);
  }

  get offered() {
    return this.completion.suggestions.map(({ label }) => label);
  }

  private apply(edit: Edit) {
    const move = (offset: number) => (offset >= edit.end ? offset + edit.text.length - edit.end + edit.start : offset);
    this.text = applyEdits(this.text, [edit]);
    this.stops = this.stops.map(({ start, end }) => ({ start: move(start), end: move(end) }));
  }

  private write(span: Span, text: string) {
    this.apply(replace(span, text));
    this.stops[0] = { start: span.start + text.length, end: span.start + text.length };
  }

  type(text: string) {
    this.write(this.selection, text);
    return this;
  }

  tab() {
    this.stops.shift();
    return this;
  }

  /** Accepts the first suggestion, or the one with this label. */
  pick(label?: string) {
    const { span, suggestions } = this.completion;
    const picked = suggestions.find((it) => label === undefined || it.label === label);
    if (!picked) throw new Error(`${label ?? 'Nothing'} is not offered at ${this.line}`);
    const { kind, text = picked.label, also, next } = picked;
    const inner = kind === 'snippet' || kind === 'tag' ? expanded(text, span.start) : { text, stops: [] };
    this.write(span, inner.text);
    if (inner.stops.length > 0) this.stops.splice(0, 1, ...inner.stops);
    if (also) this.apply(also);
    return next === 'stop' ? this.tab() : this;
  }

  /** Gives a plain answer at each stop. With `wantsNone`, the note says "no note" if that is offered. */
  answerAll(wantsNone = false) {
    const isNone = (label: string) => /^\W*(?:no(?:ne| release| ?t for)|n\/a|internal)/i.test(label);
    for (let count = 0; !this.isDone; count++) {
      if (count > 40) throw new Error(`No answer ends the stop at ${this.line}`);
      const { line } = this;
      if (line.includes('what-changed‸')) {
        this.type('fixed a leak in the gadget cache').tab();
        continue;
      }
      const choices = this.completion.suggestions.filter(
        ({ kind, label }) => kind !== 'snippet' || label.includes(':'),
      );
      const none = choices.find(({ label }) => isNone(label));
      const others = choices.filter((it) => it !== none);
      const choice = (wantsNone ? none : undefined) ?? others.find(({ label }) => /bug|fix/i.test(label)) ?? others[0];
      if (choice) this.pick(choice.label);
      else if (line.includes('#‸')) this.type('77').tab();
      else if (line.startsWith('/') || line.includes('‸: ')) this.type('gadgets').tab();
      else if (
        described(this.text, this.context).draft.notes.some(
          ({ saysNone, holder }) =>
            saysNone && holder.start <= this.selection.end && this.selection.end <= holder.end + 2,
        )
      )
        this.tab();
      else
        this.type(
          /(?:Fix(?:ed)?|[a-z]:) ‸/.test(line) ? 'a leak in the gadget cache.' : 'Idle gadgets no longer leak.',
        ).tab();
    }
    return this;
  }
}
