/** The form that a new draft is filled in by. Offsets count UTF-16 units from the start of the document. */

export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** A place that Tab leads to. It spans its answer. */
export interface Stop extends Span {
  asks: 'title' | 'label' | 'issue' | 'category' | 'note' | 'text';
  /** For a label: `kind`, `sig` and so on. */
  group?: string;
  /** The words that it starts out with, which typing replaces. */
  prompt?: string;
}

/** Tab was pressed at a stop. */
export interface Question {
  text: string;
  stop: Stop;
  /** Whether Escape came just before, so that nothing is taken from a list. */
  isDismissed: boolean;
  /** What the first row writes, if a list has been shown for this very text. */
  listed?: string;
}

/** What that Tab does. Without edits, the form only goes on. */
export interface Answer {
  /** It rewrites the answer, and the stop then covers its text too. */
  edit?: Edit;
  /** A change above the answer. */
  also?: Edit;
  /** The stops that the edit's text brings, counted from its start. */
  inner?: Span[];
  /** Whether the answer is only begun, so that the cursor stays. */
  isBegun?: boolean;
}

/** A line of a template's comment, and the lines that it is about. Lines count from 0. */
export interface Guidance {
  line: number;
  section: { line: number; lastLine: number };
}

/** The client's command that follows a row which is a whole answer. It goes on to the next stop, if there is one. */
export const ANSWER_TAKEN = 'relnote.answerTaken';
