/**
 * The model of a release note, which is the same from a pull request's description to a changelog.
 */

export interface NoteText {
  /** The note in Markdown, without its categories. */
  text: string;
  categories: readonly string[];
}

/** A link to documentation that a pull request gives beside its note. */
export interface DocLink {
  description?: string;
  url?: string;
  type?: string;
}

/** A merged pull request or a direct commit. What is not known is absent. */
export interface MergedChange {
  commit?: string;
  pull?: { number: number; url?: string };
  author?: { login: string; url: string };
  labels: readonly string[];
  /** The title is plain text, not Markdown. */
  title?: string;
  isBot?: boolean;
  /**
   * This is present only for a breaking change. `footer` holds what its `BREAKING CHANGE:` footer
   * says, as Markdown.
   */
  breaking?: { footer?: string };
  description?: string;
  docs?: readonly DocLink[];
}

/** A note on its way into a changelog. A change may have several. */
export interface Note extends NoteText {
  /** Users must act when they upgrade. */
  requiresAction: boolean;
  /** A label says that the note is not to be published. */
  isWithheld: boolean;
  /** No note was written, and the title stands in. */
  isTitle?: boolean;
  change: MergedChange;
}

const PULL_URL = /^https?:\/\/(?<host>[^/\s]+)\/(?<repository>[\w-]+\/[\w.-]+)\/pull\/\d+$/;

/** The host and the repository in a pull request's URL. */
export function repositoryOfPullUrl(url = ''): { host: string; repository: string } | undefined {
  const { host, repository } = PULL_URL.exec(url)?.groups ?? {};
  return host && repository ? { host, repository } : undefined;
}

/** The links to a change's pull request and author, in brackets and with a blank before them. */
export function creditOf({ pull, author }: Pick<MergedChange, 'pull' | 'author'>): string {
  if (!pull) {
    return '';
  }
  if (!pull.url) {
    return ` (#${pull.number})`;
  }

  const links = [`[#${pull.number}](${pull.url})`];
  if (author) {
    links.push(`[@${author.login}](${author.url})`);
  }
  return ` (${links.join(', ')})`;
}

/** A file of notes in go-changelog's format, such as `.changelog/12.txt`. */
export interface NoteFile {
  path: string;
  /** The pull request's number, if the file's name is nothing but a number. */
  pull?: number;
  /** The notes are absent if the file has text that is in no block, so that a note is lost. */
  notes?: readonly NoteText[];
}
