/** The note that every part shares, from a description to a changelog. */

export interface NoteText {
  /** Markdown, without the categories. */
  text: string;
  categories: readonly string[];
}

export interface DocLink {
  description?: string;
  url?: string;
  type?: string;
}

/** A merged pull request or a direct commit. What is not known is absent. */
export interface Change {
  commit?: string;
  pull?: { number: number; url?: string };
  author?: { login: string; url: string };
  labels: readonly string[];
  /** Plain text. */
  title?: string;
  isBot?: boolean;
  /** Present for a breaking change. `footer` holds what its `BREAKING CHANGE:` footer says, as Markdown. */
  breaking?: { footer?: string };
  description?: string;
  docs?: readonly DocLink[];
}

/** A note on its way into a changelog. A change may have several. */
export interface Note extends NoteText {
  /** Users must act when they upgrade. */
  requiresAction: boolean;
  /** A label says that it is not to be published. */
  isWithheld: boolean;
  /** No note was written, and the title stands in. */
  isTitle?: boolean;
  change: Change;
}

/** Where a pull request lives, by its link. */
export function originOf(url = ''): { host: string; repository: string } | undefined {
  const [, host, repository] = /^https?:\/\/([^/\s]+)\/([\w-]+\/[\w.-]+)\/pull\/\d+$/.exec(url) ?? [];
  return host && repository ? { host, repository } : undefined;
}

/** The links to a change's pull request and author, with a blank before them. */
export function creditOf({ pull, author }: Pick<Change, 'pull' | 'author'>): string {
  if (!pull) return '';
  if (!pull.url) return ` (#${pull.number})`;
  return ` ([#${pull.number}](${pull.url})${author ? `, [@${author.login}](${author.url})` : ''})`;
}

/** One of go-changelog's files. */
export interface NoteFile {
  path: string;
  /** The number in its name, if that is all the name. */
  pull?: number;
  /** Absent if it has text that is in no block, so that a note is lost. */
  notes?: readonly NoteText[];
}
