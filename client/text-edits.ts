/** Edits to a text, and what they do to the places in it. */
import { diffLines } from 'diff';
import type { Edit, Span } from '../common/form';

export const caretAt = (offset: number): Span => ({ start: offset, end: offset });

export const isSameSpan = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;

export const growthOf = ({ start, end, text }: Edit): number => text.length - (end - start);

const lastFirst = (edits: readonly Edit[]): Edit[] => edits.toSorted((a, b) => b.start - a.start);

export const applyEdits = (text: string, edits: readonly Edit[]): string =>
  lastFirst(edits).reduce((it, edit) => it.slice(0, edit.start) + edit.text + it.slice(edit.end), text);

/** Where a selection is after edits above it. The editor does not report that, since its line and column may stay. */
export function shifted({ start, end }: Span, edits: readonly Edit[]): Span {
  const growth = edits.reduce((sum, edit) => (edit.end < start ? sum + growthOf(edit) : sum), 0);
  return { start: start + growth, end: end + growth };
}

/** Whole lines that differ, each run of them as one edit. */
function lineEdits(before: string, after: string): Edit[] {
  const edits: Edit[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffLines(before, after)) {
    const end = added ? offset : offset + value.length;
    const last = edits.at(-1)?.end === offset ? edits.pop() : undefined;
    if (added || removed)
      edits.push({ start: last?.start ?? offset, end, text: (last?.text ?? '') + (added ? value : '') });
    else if (last) edits.push(last);
    offset = end;
  }
  return edits;
}

/** The editor takes no position inside a line end or a surrogate pair. */
const charactersOf = (text: string): string[] => text.match(/\r\n|./gsu) ?? [];

/** Edits that touch as little as they can, so that folds and marks between them stay. */
export const editsBetween = (before: string, after: string): Edit[] =>
  lineEdits(before, after).map(({ start, end, text }) => {
    const [old, fresh] = [charactersOf(before.slice(start, end)), charactersOf(text)];
    let [head, tail] = [0, 0];
    const room = Math.min(old.length, fresh.length);
    while (head < room && old[head] === fresh[head]) head++;
    while (head + tail < room && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
    const [lead, trail] = [old.slice(0, head).join('').length, old.slice(old.length - tail).join('').length];
    return { start: start + lead, end: end - trail, text: text.slice(lead, text.length - trail) };
  });

/**
 * The edits that bring the changes from `before` to `after` into a text that started as `before`. Where the author
 * has changed the same lines, theirs stay, and `isWhole` is false.
 */
export function rebasedEdits(text: string, before: string, after: string): { edits: Edit[]; isWhole: boolean } {
  const own = lineEdits(before, text);
  const changes = lineEdits(before, after);
  const edits = changes
    .filter(({ start, end }) => !own.some((it) => (it.start < end && start < it.end) || it.start === start))
    .map((edit) => {
      const growth = own.reduce((sum, it) => (it.end <= edit.start ? sum + growthOf(it) : sum), 0);
      return { ...edit, start: edit.start + growth, end: edit.end + growth };
    });
  return { edits, isWhole: edits.length === changes.length };
}
