/** Makes, combines and applies edits of a text. */
import { applyEdits, type Edit } from '../../../common/edits';
import { extentOf, type Span } from './span';

export { applyEdits, type Edit };

const HIGH_SURROGATE = /[\ud800-\udbff]/;
const LOW_SURROGATE = /[\udc00-\udfff]/;

export function replace(span: Span, text: string): Edit {
  return { start: span.start, end: span.end, text };
}

export function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

export function remove(span: Span): Edit {
  return replace(span, '');
}

/**
 * The line end that new text at `offset` should use: that of its line, or on the last line that of
 * the line before.
 */
export function lineEndAt(text: string, offset: number): string {
  const next = text.indexOf('\n', offset);
  const lineFeed = next < 0 ? text.lastIndexOf('\n') : next;
  return text[lineFeed - 1] === '\r' ? '\r\n' : '\n';
}

/** The edits, each with the line ends of the line of `text` that it edits. */
export function inLineEndsOf(text: string, edits: readonly Edit[]): Edit[] {
  return edits.map((edit) => {
    if (!edit.text.includes('\n')) {
      return edit;
    }
    const lineEnd = lineEndAt(text, edit.start);
    return replace(edit, edit.text.replace(/\r?\n/g, lineEnd));
  });
}

/**
 * The edits of as many fixes as can be applied together. A fix that clashes with an earlier one
 * waits for a later pass.
 */
export function compatibleEdits(fixes: readonly { edits: Edit[] }[]): Edit[] {
  const inOrder = fixes.map(({ edits }) => ({ ...extentOf(edits), edits }));
  inOrder.sort((a, b) => a.start - b.start);

  const accepted: Edit[][] = [];
  let editedUpTo = -Infinity;
  for (const { start, end, edits } of inOrder) {
    const insertsAfterLastFix = start === end && start === editedUpTo;
    if (start < editedUpTo || insertsAfterLastFix) {
      continue;
    }
    accepted.push(edits);
    editedUpTo = end;
  }
  return accepted.flat();
}

/**
 * How many characters two texts share at their start, without the first half of a CRLF or of a
 * surrogate pair.
 */
function commonStartLength(before: string, after: string): number {
  const limit = Math.min(before.length, after.length);
  let length = 0;
  while (length < limit && before[length] === after[length]) {
    length++;
  }

  const last = before.charAt(length - 1);
  return last === '\r' || HIGH_SURROGATE.test(last) ? length - 1 : length;
}

/**
 * How many characters, up to `limit`, two texts share at their end, without the second half of a
 * CRLF or of a surrogate pair.
 */
function commonEndLength(before: string, after: string, limit: number): number {
  let length = 0;
  while (length < limit && before.at(-1 - length) === after.at(-1 - length)) {
    length++;
  }

  const start = before.length - length;
  const splitsLineEnd = before[start - 1] === '\r' && before[start] === '\n';
  return splitsLineEnd || LOW_SURROGATE.test(before.charAt(start)) ? length - 1 : length;
}

/** One edit that turns `before` into `after`. It never splits a CRLF or a surrogate pair. */
export function difference(before: string, after: string): Edit {
  const start = commonStartLength(before, after);
  const remaining = Math.min(before.length, after.length) - start;
  const endLength = commonEndLength(before, after, remaining);
  return {
    start,
    end: before.length - endLength,
    text: after.slice(start, after.length - endLength),
  };
}
