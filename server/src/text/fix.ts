import { inLineEndsOf, lineEndAt, replace, type Edit } from './edits';
import { shift } from './span';

/** Edits of a file, which does not exist yet if `before` is undefined. */
export interface FileEdits {
  /** Its path from the release's folder. */
  name: string;
  before?: string;
  edits: Edit[];
}

export interface Fix {
  title: string;
  /** Write line ends as `\n`; they become the document's own. */
  edits: Edit[];
  /** Safe to apply unseen. Its edits stay within the problem's span and the white space beside it. */
  auto?: boolean;
  /** What it does to other files of a release. */
  elsewhere?: FileEdits[];
  /** The file's new path from its present folder, with forward slashes. */
  renameTo?: string;
}

export const auto = (title: string, ...edits: Edit[]): Fix => ({ title, edits, auto: true });

export const offer = (title: string, ...edits: Edit[]): Fix => ({ title, edits });

export const shiftFix = (fix: Fix, by: number): Fix => ({
  ...fix,
  edits: fix.edits.map((edit) => replace(shift(edit, by), edit.text)),
});

/** The fix with CRLF in the lines that have it. A CRLF that it writes elsewhere is meant, and stays. */
export const withLineEnds = (fix: Fix, text: string): Fix => ({
  ...fix,
  edits: fix.edits.flatMap((edit) =>
    edit.text.includes('\r') && lineEndAt(text, edit.start) === '\n' ? edit : inLineEndsOf(text, [edit]),
  ),
});
