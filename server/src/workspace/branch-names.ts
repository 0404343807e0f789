import type { BranchName } from '../../../common/protocol';

export type Naming = Omit<BranchName, 'key'>;

const ENTRY = /^([\da-f]+) [^\t\n]*> (\d+) [+-]\d{4}(?:\t(.*))?$/gm;
const RENAME = /^Branch: renamed refs\/heads\/(\S+) to /;

/** The names that a branch has had, the present one first, from its reflog. Git drops old entries, and then `since`. */
export function namesOfBranch(branch: string, reflog: string): [Naming, ...Naming[]] {
  let former: Naming[] = [];
  let since: number | undefined;
  for (const [, oldCommit = '', seconds, message = ''] of reflog.matchAll(ENTRY)) {
    const time = Number(seconds) * 1000;
    const oldName = RENAME.exec(message)?.[1];
    if (oldName !== undefined) former.unshift({ branch: oldName, since, until: time });
    // A copy starts with the log of its original.
    else if (/^0+$/.test(oldCommit) || message.startsWith('Branch: copied ')) former = [];
    else continue;
    since = time;
  }
  return [{ branch, since }, ...former];
}
