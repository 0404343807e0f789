/** What will happen to a pull request, as the preview, the status bar and `relnote explain` show it. */

/** Something that stands between a pull request and its merge: a blocker, an error or an open question. */
export interface Obstacle {
  /** Plain text, with code between backticks. */
  message: string;
  /** Zero-based, in the file. */
  line: number;
  /** Where it is mended, if that is another file: its path from the repository's root, and a zero-based line. */
  inFile?: { file: string; line: number };
  /** The quick fixes at `character` of that line. `hasMore` if there are also some that are only made on demand. */
  quickFixes?: { character: number; titles: string[]; hasMore: boolean };
}

/** A check of the repository's whose result Relnote cannot know. It is no finding. */
export interface Unchecked {
  /** From the repository's root, with forward slashes. */
  file: string;
  /** One sentence of plain text, with code between backticks. */
  message: string;
}

export interface Report {
  /** The file's line on which the description starts, zero-based. */
  line: number;
  /** Which of a log's messages it is, counted from 1. */
  placeInLog?: { number: number; count: number };
  title?: string;
  repository?: string;
  host: string;
  /** The name of the conventions in use. */
  dialect: string;
  /**
   * With `unchecked` nothing is wrong, but some check has no model. With `flawed` nothing is known to block the merge,
   * but there is an error, or git has failed.
   */
  verdict: 'clear' | 'unchecked' | 'flawed' | 'blocked';
  headline: string;
  blockers: Obstacle[];
  /** In the editor, the questions that the author has yet to answer. What only awaits them is no blocker or flaw yet. */
  questions?: Obstacle[];
  /** The label that the merge waits for. Only a maintainer can give it, so it is no mistake of the author's. */
  awaitedLabel?: string;
  /** Errors that do not block the merge. */
  flaws: Obstacle[];
  unchecked: Unchecked[];
  /** The checkout that holds the files of `unchecked`, if there is one. */
  root?: string;
  /** Absent where no bot is known to set labels. */
  labels?: { set: string[]; rejected: string[]; unverified: string[] };
  /** The labels that OWNERS files give, by each file's path from the root. */
  ownersLabels?: { file: string; labels: string[] }[];
  assignees: string[];
  reviewers: string[];
  /** As `owner/name#N`, or `#N`. */
  closes: string[];
  /** Those of `closes` that GitHub said are not open. */
  cannotClose: Partial<Record<string, 'closed' | 'merged' | 'missing'>>;
  /** Why keywords close nothing here, if that is so. */
  closesNothingBecause?: string;
  /** The published entry as Markdown, or why there is none. Absent where the project has no notes. */
  changelog?: { section?: string; entry: string; docs: string[] } | { absent: string };
  body: string;
}

/** Where GitHub shows a file of the repository's default branch. */
export function addressOfFile({ host, repository }: Report, file: string): string | undefined {
  if (!repository) {
    return undefined;
  }
  const parts = `${repository}/blob/HEAD/${file}`.split('/');
  const path = parts.map(encodeURIComponent).join('/');
  return `https://${host}/${path}`;
}

/** The report's verdict, or `unfinished` if all that is wrong is that some questions have no answer yet. */
export function verdictSoFar(report: Report): Report['verdict'] | 'unfinished' {
  const { verdict, questions = [], blockers, flaws } = report;
  const isOnlyUnfinished = questions.length > 0 && blockers.length + flaws.length === 0;
  return isOnlyUnfinished ? 'unfinished' : verdict;
}
