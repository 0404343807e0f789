/** What the extension and the review's page tell each other. */

type CommonAction = 'accept' | 'next' | 'previous' | 'undo' | 'open' | 'ready';
type KrelAction = 'skip' | 'kind' | 'urgency' | 'sync' | 'preview' | 'again';
type EntryAction = 'move' | 'drop' | 'save';
export type Action = CommonAction | KrelAction | EntryAction;

export interface FromPage {
  action: Action;
  /** The note that was on the page, so that a key pressed twice cannot decide one that was not seen. */
  pull?: number;
  /** For `accept`. */
  text?: string;
  /** For `open`: which of the note's problems, or of the listed entries. */
  index?: number;
}

export interface ToPage {
  /** The HTML of the parts that change, by the id of their element. */
  parts: Partial<
    Record<'heading' | 'problems' | 'original' | 'proposed' | 'advice' | 'card' | 'list' | 'status', string>
  >;
  /** Absent if the note on the page stays. `note` is absent once nothing is left. */
  shown?: { note?: { pull: number; text: string }; canUndo: boolean; hasPassed: boolean };
}
