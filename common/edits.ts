/** Stretches of a text and edits to it, which the extension and the server both work with. */

/** A stretch of text, in UTF-16 offsets. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces its span with `text`. */
export interface Edit extends Span {
  text: string;
}

/** Applies edits that do not overlap, given in any order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const inOrder = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  let result = '';
  let copiedUpTo = 0;
  for (const edit of inOrder) {
    result += text.slice(copiedUpTo, edit.start) + edit.text;
    copiedUpTo = edit.end;
  }
  return result + text.slice(copiedUpTo);
}
