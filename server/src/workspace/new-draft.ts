import { fillTemplate } from '../assist/fill-template';
import { currentBranch } from './checkout';
import type { Project } from './project';

export interface Branch {
  /** Absent for a detached HEAD, or outside a repository. */
  name?: string;
  commits: string[];
}

/** Where git may not run, the branch has a name but no commits. */
export async function readBranch({ checkout, base }: Project, mayRunGit: boolean): Promise<Branch> {
  const name = checkout && currentBranch(checkout);
  if (!checkout || !mayRunGit) return { name, commits: [] };
  const { branchName, commitMessages } = await import('./branch');
  return { name: name ?? (await branchName(checkout)), commits: await commitMessages(checkout, base?.remote) };
}

export const newDraftText = ({ profile, base }: Project, host: string, { commits }: Branch): string =>
  fillTemplate({ profile, host, repository: base?.repository }, commits);

/** As GitHub proposes one: the only commit's subject, else the branch's name in words. */
export function suggestedTitle({ name = '', commits }: Branch): string {
  const [only, another] = commits;
  if (only !== undefined && another === undefined) return only.split('\n', 1)[0] ?? '';
  return name.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase());
}
