/** What the extension and the review's page tell each other. */

type Navigation = 'ready' | 'next' | 'previous' | 'show' | 'undo';
type Step = 'accept' | 'move' | 'drop' | 'urgency';
/** Those that only one kind of review has. */
export type OwnAction = 'skip' | 'sync' | 'preview' | 'again' | 'openProblem' | 'save';
export type Action = Navigation | Step | OwnAction;

export interface FromPage {
  action: Action;
  /** The item that was on the page, so that a key pressed twice cannot decide one that was not seen. */
  id?: string;
  /** For `accept`. */
  text?: string;
  /** For `openProblem` and `show`: which of the item's problems, or of the listed items. */
  index?: number;
}

export interface ToPage {
  /** The HTML of the parts that change, by the id of their element. */
  parts: Partial<
    Record<'heading' | 'problems' | 'original' | 'proposed' | 'advice' | 'card' | 'list' | 'status' | 'notices', string>
  >;
  /** Absent if the item on the page stays. `item` is absent once nothing is left. */
  shown?: { item?: { id: string; text: string }; canUndo: boolean; hasPassed: boolean };
}
