/**
 * What the editor and the command line ask of a changelog, whether it is kept in krel's files or in
 * one Markdown file.
 */
import type {
  Drafting,
  DraftPlan,
  DraftResult,
  Planning,
} from '../../../../common/review-protocol';
import type { ReleaseNotice } from '../../assist/release/notices';
import type { Commit } from '../../notes/commit-log';
import type { Decision } from '../../notes/ledger';
import type { PullSource, Watcher } from '../../workspace/release/pulls';
import type { CommitRange } from '../../workspace/git/range';
import type { Notice } from '../notices';

/** Which changes are gathered, and for which release. */
export interface ReleaseQuery {
  /** By default, the range starts at the last release. */
  range?: CommitRange;
  /** The commits of a saved log, which stand in for a range. */
  commits?: readonly Commit[];
  /** The release's tag, or `next` to have it worked out. */
  release?: string;
  date?: string;
  /** Today's date, as `YYYY-MM-DD`. */
  today: string;
  /**
   * The decision on each commit is wanted, even where another tool makes the section from note
   * files.
   */
  why?: boolean;
  /** Absent if GitHub is not asked. */
  remote?: PullSource;
  /** Is called with the range and the release in words, as soon as they are worked out. */
  onStart?: (message: string) => void;
}

/** What printing or writing a changelog gives the command line to show. */
export interface FormatOutput {
  /** What is to be printed. */
  text: string;
  /** The decision on each change, oldest first. */
  decisions: readonly Decision[];
  notices: ReleaseNotice[];
  /** What is said last: what was done, or why it was not. */
  result?: Notice;
}

export interface ChangelogFormat {
  /** Proposes a range and a release, which the editor has the user confirm. */
  plan(planning: Planning): Promise<DraftPlan>;
  /** Gathers the confirmed range for the editor. */
  draft(drafting: Drafting, watcher: Watcher): Promise<DraftResult>;
  /** Serves `relnote changelog`. */
  print(query: ReleaseQuery): Promise<FormatOutput>;
  /** Serves `relnote changelog --write`. */
  write(query: ReleaseQuery): Promise<FormatOutput>;
}
