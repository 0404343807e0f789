import type { BranchName } from '../../../../common/protocol';
import { sequenceOf } from '../../text/patterns';

/** A name that a branch has had, and when. */
export type Naming = Omit<BranchName, 'key'>;

/** A line of a reflog: `OLD NEW Name <address> 1700000000 +0100`, then a tab and a message. */
const REFLOG_ENTRY = sequenceOf(
  [/^(?<oldCommit>[\da-f]+) [^\t\n]*> /, /(?<seconds>\d+) [+-]\d{4}/, /(?:\t(?<message>.*))?$/],
  'gm',
);
const RENAME = /^Branch: renamed refs\/heads\/(?<oldName>\S+) to /;

/** The names that a branch has had, the present one first. `since` is absent once git has dropped the old entries. */
export function namesOfBranch(branch: string, reflog: string): [Naming, ...Naming[]] {
  let formerNames: Naming[] = [];
  let since: number | undefined;
  for (const entry of reflog.matchAll(REFLOG_ENTRY)) {
    const { oldCommit = '', seconds, message = '' } = entry.groups ?? {};
    const time = Number(seconds) * 1000;
    const oldName = RENAME.exec(message)?.groups?.oldName;
    // A copy starts with the log of its original, whose names were never the copy's.
    const isCreation = /^0+$/.test(oldCommit) || message.startsWith('Branch: copied ');

    if (oldName !== undefined) {
      formerNames.unshift({ branch: oldName, since, until: time });
      since = time;
    } else if (isCreation) {
      formerNames = [];
      since = time;
    }
  }
  return [{ branch, since }, ...formerNames];
}
