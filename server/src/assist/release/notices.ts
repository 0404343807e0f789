/** What a run says of the changes, beside its result. */
import { nameOf } from '../../notes/ledger';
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

export const inWords = ({ kind, message }: ReleaseNotice): string => `${kind}: ${message}`;

export const remark = (message: string): ReleaseNotice => ({ kind: 'note', message });

export const stillListed = (merge: Merge, revert: Merge): ReleaseNotice => ({
  kind: 'reverted',
  message: `${nameOf(merge)} is still listed, though ${nameOf(revert)} reverts it.`,
});
