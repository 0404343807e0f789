/** A form's text, cursor and stops, and what each key does to them. */
import type { Answer, Edit, Span, Stop } from '../../common/form';
import { applyEdits, caretAt, growthOf, holds, stopsAfter } from './edits';

export interface Sheet {
  text: string;
  selection: Span;
  /** In text order. */
  stops: readonly Stop[];
  /** What the last key was, if that bears on the next. `finished` is a Tab at the last stop. */
  after?: 'dismissed' | 'finished';
}

export const stopAt = ({ stops, selection }: Sheet): Stop | undefined => stops.find((stop) => holds(stop, selection));

/** Typing replaces a title, a prompt or a short answer, but adds to the author's own sentences. */
export function selectionIn(text: string, stop: Stop): Span {
  const answer = text.slice(stop.start, stop.end);
  const isProse = stop.asks === 'text' || (stop.asks === 'note' && /\s/.test(answer)) || answer.includes('\n');
  return isProse && answer !== stop.prompt ? caretAt(stop.end) : { start: stop.start, end: stop.end };
}

export const edited = ({ text, stops }: Sheet, edits: readonly Edit[], selection: Span): Sheet => ({
  text: applyEdits(text, edits),
  stops: stopsAfter(text, stops, edits),
  selection,
});

export function atNext(sheet: Sheet): Sheet {
  const { text, stops, selection } = sheet;
  const { end } = stopAt(sheet) ?? selection;
  const next = stops.find(({ start }) => start > end);
  return next
    ? { text, stops, selection: selectionIn(text, next) }
    : { text, stops, selection: caretAt(end), after: 'finished' };
}

export function atPrevious(sheet: Sheet): Sheet {
  const { text, stops, selection } = sheet;
  const { start } = stopAt(sheet) ?? selection;
  const previous = stops.findLast(({ end }) => end < start) ?? stops[0];
  return { text, stops, selection: previous ? selectionIn(text, previous) : selection };
}

/** After a Tab at `stop`. */
export function answered(sheet: Sheet, stop: Stop, { edit, also, inner = [], isBegun }: Answer): Sheet {
  if (!edit) return atNext(sheet);
  const lineEnd = sheet.text.includes('\r\n') ? '\r\n' : '\n';
  const written = (text: string): string => text.replace(/\r?\n/g, lineEnd);
  const main = { ...edit, text: written(edit.text) };
  const edits = also ? [also, main] : [main];
  const shift = also ? growthOf(also) : 0;
  const start = Math.min(stop.start, main.start) + shift;
  const end = Math.max(stop.end, main.end) + growthOf(main) + shift;
  const at = (offset: number): number => main.start + shift + written(edit.text.slice(0, offset)).length;
  const parts = inner.map((it): Stop => {
    return { start: at(it.start), end: at(it.end), asks: 'text', prompt: edit.text.slice(it.start, it.end) };
  });
  const others = sheet.stops.filter((it) => it !== stop);
  const own = parts.length > 0 ? parts : [{ ...stop, start, end }];
  const stops = [...stopsAfter(sheet.text, others, edits), ...own].sort((a, b) => a.start - b.start);
  const [first] = parts;
  const text = applyEdits(sheet.text, edits);
  const result = { text, stops, selection: first ? selectionIn(text, first) : caretAt(end) };
  return first || isBegun ? result : atNext(result);
}
