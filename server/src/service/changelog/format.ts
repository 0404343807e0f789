/** What the editor and the command line ask of a changelog, whether it is kept in krel's files or in one Markdown file. */
import type { Drafting, DraftPlan, DraftResult, Planning } from '../../../../common/review-protocol';
import type { ReleaseNotice } from '../../assist/release/notices';
import type { Commit } from '../../notes/commit-log';
import type { Decision } from '../../notes/ledger';
import type { PullSource, Watcher } from '../../workspace/pulls';
import type { Range } from '../../workspace/range';
import type { Notice } from '../projects';

/** Which changes are gathered, and for which release. */
export interface ReleaseQuery {
  /** By default, from the last release. */
  range?: Range;
  /** A log's, in place of a range. */
  commits?: readonly Commit[];
  /** Its tag, or `next`. */
  release?: string;
  date?: string;
  /** `YYYY-MM-DD`. */
  today: string;
  /** The decisions are wanted, even where the section is not made from commits. */
  why?: boolean;
  /** Absent if GitHub is not asked. */
  remote?: PullSource;
  /** Is told the range as soon as that is worked out. */
  onStart?: (message: string) => void;
}

export interface Made {
  /** What is to be printed. */
  text: string;
  /** One for each change, oldest first. */
  decisions: readonly Decision[];
  notices: ReleaseNotice[];
  /** What is said last: what was done, or why it was not. */
  result?: Notice;
}

export interface ChangelogFormat {
  /** What to propose before a draft is made. */
  plan(planning: Planning): Promise<DraftPlan>;
  /** For the editor. */
  draft(drafting: Drafting, watcher: Watcher): Promise<DraftResult>;
  /** For the command line. */
  print(query: ReleaseQuery): Promise<Made>;
  write(query: ReleaseQuery): Promise<Made>;
}
