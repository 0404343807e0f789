import type { Edit } from '../../text/edits';
import type { Span } from '../../text/span';

/** One row of the editor's completion list. */
export interface Suggestion {
  label: string;
  kind: 'command' | 'label' | 'person' | 'heading' | 'tag' | 'snippet' | 'word';
  /** One line on when to use it. */
  detail?: string;
  /** What is written, if not the label. In snippet syntax for the kinds `snippet` and `tag`. */
  text?: string;
  /** What it changes on other lines. */
  also?: Edit;
  /**
   * What follows once it is picked. `suggest` opens the next list. `stop` means that it is a whole
   * answer, so the form goes on to its next stop.
   */
  next?: 'suggest' | 'stop';
}

/** Suggestions, best first, and the typed text that they replace. */
export interface Completion {
  span: Span;
  suggestions: Suggestion[];
  /** Whether the suggestions are alternatives to the typed text, and need not resemble it. */
  isUnfiltered?: boolean;
}
