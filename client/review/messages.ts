/** What the extension and the review's page tell each other. */

type NavigationAction = 'ready' | 'next' | 'previous' | 'show' | 'undo';
type StepAction = 'accept' | 'move' | 'drop' | 'urgency';
/** The actions that only one kind of review has, and that its `ReviewSource` runs. */
export type SourceAction = 'skip' | 'sync' | 'preview' | 'again' | 'openProblem' | 'save';
export type ReviewAction = NavigationAction | StepAction | SourceAction;

/** What the page sends when a button or its key is pressed. */
export interface ReviewInput {
  action: ReviewAction;
  /**
   * The item that was on the page, so that a key pressed twice cannot decide one that was not seen.
   */
  id?: string;
  /** The wording that `accept` is to save. */
  text?: string;
  /** For `openProblem` and `show`: which of the item's problems, or of the listed items. */
  index?: number;
}

type PartId =
  | 'heading'
  | 'problems'
  | 'original'
  | 'proposed'
  | 'advice'
  | 'card'
  | 'list'
  | 'status'
  | 'notices';

/** The HTML of some parts of the page, by the id of their element. */
export type ReviewParts = Partial<Record<PartId, string>>;

export interface ReviewPageState {
  /** The item on the page. There is none at the end of the review. */
  item?: { id: string; text: string };
  canUndo: boolean;
  /** Whether some items were passed over, so that there is a rest to review. */
  hasPassed: boolean;
}

/** What the extension sends to the page. */
export interface ReviewUpdate {
  parts: ReviewParts;
  /** Without this, the item on the page stays. */
  shown?: ReviewPageState;
}
