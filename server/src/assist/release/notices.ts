/** What a run says of the changes, beside its result. */
import { nameOfChange } from '../../notes/ledger';
import type { Merge } from '../../notes/merges';
import type { Severity } from '../../profile/profile';

/** Each kind of notice. An error means that the changelog is wrong. */
export const NOTICE_SEVERITIES = {
  lost: 'error',
  empty: 'error',
  buried: 'error',
  unread: 'error',
  'no entry': 'info',
  'no pull request': 'info',
  reverted: 'info',
  'left out': 'info',
  note: 'info',
} satisfies Record<string, Severity>;

export interface ReleaseNotice {
  kind: keyof typeof NOTICE_SEVERITIES;
  /** Starts with the pull request's number or the commit's hash, if it is about one. */
  message: string;
}

/** A notice as one line of a run's output. */
export function noticeAsLine(notice: ReleaseNotice): string {
  return `${notice.kind}: ${notice.message}`;
}

/** A notice that is about no single change. */
export function remark(message: string): ReleaseNotice {
  return { kind: 'note', message };
}

/** The notice that a change has an entry although a later one reverts it. */
export function stillListed(merge: Merge, revert: Merge): ReleaseNotice {
  const message = `${nameOfChange(merge)} is still listed, though ${nameOfChange(revert)} reverts it.`;
  return { kind: 'reverted', message };
}
