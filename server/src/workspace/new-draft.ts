/** The draft that a branch starts with. */
import type { BranchDraft } from '../../../common/protocol';
import { fillTemplate } from '../assist/fill-template';
import { namesOfBranch } from './branch-names';
import { readGitFile, type Checkout } from './checkout';
import type { Project } from './project';
import type { Files } from './system';

/** As GitHub proposes one: the only commit's subject, else the branch's name in words. */
function suggestedTitle([only, another]: readonly string[], branch = ''): string {
  if (only !== undefined && another === undefined) return only.split('\n', 1)[0] ?? '';
  return branch.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase());
}

/** Worktrees share a branch's draft. A detached HEAD has one for its commit. */
function identityOf(
  files: Files,
  { commonFolder, gitFolder }: Checkout,
  branch?: string,
): Pick<BranchDraft, 'key' | 'since' | 'formerNames'> {
  const keyOf = (name: string): string => `${commonFolder}\n${name}`;
  if (branch === undefined) return { key: keyOf(readGitFile(files, gitFolder, 'HEAD')), formerNames: [] };
  // From the file, so that a draft follows its branch in an untrusted folder too.
  const [{ since }, ...former] = namesOfBranch(branch, readGitFile(files, commonFolder, 'logs/refs/heads', branch));
  return { key: keyOf(branch), since, formerNames: former.map((name) => ({ ...name, key: keyOf(name.branch) })) };
}

export function newDraft(files: Files, { checkout, branch, profile, base, query }: Project): Omit<BranchDraft, 'form'> {
  const messages =
    branch?.commits?.flatMap(({ message, isMerge }) => (isMerge || message === '' ? [] : [message])) ?? [];
  return {
    ...(checkout ? identityOf(files, checkout, branch?.name) : { formerNames: [] }),
    branch: branch?.name,
    base: branch?.base,
    head: branch?.head?.name,
    pullNumber: branch?.pullNumber,
    title: suggestedTitle(messages, branch?.name),
    text: fillTemplate({ profile, host: query.host, repository: base?.repository }, messages),
  };
}
