import { extentOf, type Span } from './span';

export interface Edit extends Span {
  text: string;
}

export const replace = ({ start, end }: Span, text: string): Edit => ({ start, end, text });

export const insert = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });

export const remove = (span: Span): Edit => replace(span, '');

/** The line end that new text at `offset` should use: that of its line, or on the last line that of the line before. */
export function lineEndAt(text: string, offset: number): string {
  const next = text.indexOf('\n', offset);
  return text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n';
}

/** The edits with the line ends of the lines that they edit. */
export const inLineEndsOf = (text: string, edits: readonly Edit[]): Edit[] =>
  edits.map((edit) =>
    edit.text.includes('\n') ? replace(edit, edit.text.replace(/\r?\n/g, lineEndAt(text, edit.start))) : edit,
  );

/** Applies edits that do not overlap, given in any order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** The edits of as many fixes as can be applied together. Fixes that touch wait for a later pass. */
export function compatibleEdits(fixes: readonly { edits: Edit[] }[]): Edit[] {
  let done = -Infinity;
  return fixes
    .map(({ edits }) => ({ ...extentOf(edits), edits }))
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, end, edits }) => {
      if (start < done || (start === done && start === end)) return [];
      done = end;
      return edits;
    });
}

/** One edit that turns `before` into `after`. It never splits a CRLF or a surrogate pair. */
export function difference(before: string, after: string): Edit {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  if (/[\r\ud800-\udbff]/.test(before.charAt(head - 1))) head--;
  let tail = 0;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const cut = before.length - tail;
  if (tail > 0 && /\r\n|[\udc00-\udfff]$/.test(before.charAt(cut - 1) + before.charAt(cut))) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
