import { inLineEndsOf, lineEndAt, replace, type Edit } from './edits';
import { shift } from './span';

/** The edits of another file than the one that has the problem. */
export interface FileEdits {
  /** The file's path from the release's folder. */
  name: string;
  /** The file's text before the edits. It is undefined if the file does not exist yet. */
  before?: string;
  edits: Edit[];
}

export interface Fix {
  title: string;
  /** Write line ends as `\n`; they become the document's own. */
  edits: Edit[];
  /**
   * The fix is safe to apply unseen. Its edits stay within the problem's span and the white space
   * beside it.
   */
  auto?: boolean;
  /** What the fix does to other files of a release. */
  elsewhere?: FileEdits[];
  /** The file's new path from its present folder, with forward slashes. */
  renameTo?: string;
}

/** A fix that is safe to apply unseen. */
export function auto(title: string, ...edits: Edit[]): Fix {
  return { title, edits, auto: true };
}

/** A fix that is applied only when the user chooses it. */
export function offer(title: string, ...edits: Edit[]): Fix {
  return { title, edits };
}

export function shiftFix(fix: Fix, by: number): Fix {
  const edits = fix.edits.map((edit) => replace(shift(edit, by), edit.text));
  return { ...fix, edits };
}

/**
 * The fix with CRLF in the lines of `text` that have it. A CRLF that the fix writes elsewhere is
 * meant, and stays.
 */
export function withLineEnds(fix: Fix, text: string): Fix {
  const edits = fix.edits.flatMap((edit) => {
    const writesOwnCrlf = edit.text.includes('\r') && lineEndAt(text, edit.start) === '\n';
    return writesOwnCrlf ? [edit] : inLineEndsOf(text, [edit]);
  });
  return { ...fix, edits };
}
