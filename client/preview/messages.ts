/** What the extension and the preview's page tell each other. */

export const PREVIEW_TYPE = 'relnote.preview';

/**
 * The HTML of each part of the page, by the id of its element. A tag left open in one cannot reach
 * another.
 */
export type PreviewParts = Record<
  'source' | 'verdict' | 'facts' | 'changelog' | 'description',
  string
>;

/** What is shown. VS Code keeps it for the page across a reload. */
export interface PreviewState {
  uri: string;
  line: number;
}

export interface PreviewUpdate {
  parts: PreviewParts;
  state?: PreviewState;
}

/**
 * The `data-` attributes of the button that was clicked. A page that has just loaded sends none.
 */
export interface PreviewClick {
  line?: string;
  character?: string;
  /** The title of the quick fix to apply there. If empty, the user picks one. */
  fix?: string;
  /** The command of a button that takes the draft to GitHub. */
  action?: string;
  /** The path of another file of the repository, to open it. */
  file?: string;
}
