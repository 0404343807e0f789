/** A draft as a form. Offsets count UTF-16 units from the start of the document. */
import type { Span } from './edits';

/** A draft's text, and where the cursor is in it. */
export interface FormText {
  text: string;
  selection: Span;
  /** The answer that a key has led to. */
  stop?: Span;
  /** Whether the list of answers belongs there. */
  opensList?: boolean;
  /** Whether it is the stop from which Enter leads to the branch's note file. */
  leadsToNoteFile?: boolean;
}

/**
 * `next` is Tab and `previous` Shift+Tab. `picked` is a Tab with which the editor has just written a row of its list.
 * `resume` goes to the first question that is left, and `unanswered` to the next.
 */
export type FormKey = 'next' | 'previous' | 'picked' | 'resume' | 'unanswered';

/** A key that was pressed in the form. It carries its own text, which may be ahead of the document's. */
export interface KeyPress extends Pick<FormText, 'text' | 'selection'> {
  key: FormKey;
  /** One level of indentation. */
  indent: string;
  /** Whether Escape has just closed the list, so that nothing is taken from it. */
  isDismissed?: boolean;
  /** What the first row writes, if a list has been shown for this very text. */
  listed?: string;
  /** What the commits gave a draft that has just been started. The server may not have heard from git yet. */
  fromCommits?: string;
}

/** A stop, as the editor draws it. */
export interface ShownStop extends Span {
  state: 'empty' | 'sample' | 'answered';
  isLeftToAnswer: boolean;
  /** The cursor is at the stop anywhere in here. */
  reach: Span;
  /** What is asked, in a few words. */
  hint: string;
  /** What a key does there. It shows only while the cursor is there. */
  keyHint: string;
  /** All that the template's comments say about it, as Markdown. */
  guidance: string;
}

export interface FormView {
  /** The version of the document that the offsets are for. */
  version: number;
  stops: ShownStop[];
  /** A line in each of the template's comments that should be folded away. */
  foldedLines: number[];
}
