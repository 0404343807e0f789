/** The draft that a branch starts with. */
import type { BranchDraft } from '../../../common/protocol';
import { commitMessagesOf } from '../assist/form/commit-text';
import { descriptionFrom, fillTemplate } from '../assist/form/fill-template';
import { newDraft } from '../assist/form/new-draft';
import { capitalise } from '../text/words';
import { branchNames, readGitFile, type Checkout } from '../workspace/checkout';
import type { Project } from '../workspace/project';
import type { Files } from '../workspace/system';
import { contextOf } from './projects';
import type { Service } from './service';

/** As GitHub proposes one: the only commit's subject, else the branch's name in words. */
function suggestedTitle([only, another]: readonly string[], branch = ''): string {
  if (only !== undefined && another === undefined) return only.split('\n', 1)[0] ?? '';
  return capitalise(branch.replace(/[-_]+/g, ' '));
}

/** Worktrees share a branch's draft. A detached HEAD has one for its commit. */
function keysOf(files: Files, checkout: Checkout, name?: string): Pick<BranchDraft, 'key' | 'since' | 'formerNames'> {
  const keyOf = (branch: string): string => `${checkout.commonFolder}\n${branch}`;
  if (name === undefined) return { key: keyOf(readGitFile(files, checkout.gitFolder, 'HEAD')), formerNames: [] };
  const [{ since }, ...former] = branchNames(files, checkout, name);
  return { key: keyOf(name), since, formerNames: former.map((it) => ({ ...it, key: keyOf(it.branch) })) };
}

export function branchDraft({ system: { files } }: Service, project: Project): BranchDraft {
  const { checkout, branch } = project;
  const context = contextOf(project);
  const messages = commitMessagesOf(branch?.commits);
  const draft = {
    ...(checkout ? keysOf(files, checkout, branch?.name) : { formerNames: [] }),
    branch: branch?.name,
    base: branch?.base,
    head: branch?.head?.name,
    pullNumber: branch?.pullNumber,
    title: suggestedTitle(messages, branch?.name),
    text: fillTemplate(context, messages),
  };
  const text = newDraft(draft.title, draft.text, context);
  return { ...draft, form: { text, fromCommits: descriptionFrom(context, messages) } };
}
