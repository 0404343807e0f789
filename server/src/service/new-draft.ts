/** The draft that a branch starts with. */
import type { BranchDraft } from '../../../common/protocol';
import { commitMessagesOf } from '../assist/form/commit-text';
import { descriptionFrom, fillTemplate } from '../assist/form/fill-template';
import { newDraft } from '../assist/form/new-draft';
import { capitalise } from '../text/words';
import { branchNames, readGitFile, type Checkout } from '../workspace/git/checkout';
import type { Project } from '../workspace/project';
import type { Files } from '../workspace/system';
import { contextOf } from './projects';
import type { Service } from './service';

/**
 * Proposes a title as GitHub does: the subject of the only commit, or else the branch's name in
 * words.
 */
function suggestedTitle(messages: readonly string[], branchName = ''): string {
  const [message] = messages;
  if (message !== undefined && messages.length === 1) {
    return message.split('\n', 1)[0] ?? '';
  }
  return capitalise(branchName.replace(/[-_]+/g, ' '));
}

type DraftKeys = Pick<BranchDraft, 'key' | 'since' | 'formerNames'>;

/**
 * Gives the key under which a branch's draft is kept, and the keys that it had before the branch
 * was renamed. The work trees of one repository share their keys.
 */
function keysOf(files: Files, checkout: Checkout | undefined, branchName?: string): DraftKeys {
  if (!checkout) {
    return { formerNames: [] };
  }
  const keyOf = (name: string): string => `${checkout.commonFolder}\n${name}`;

  // A detached HEAD has a draft for its commit.
  if (branchName === undefined) {
    const commit = readGitFile(files, checkout.gitFolder, 'HEAD');
    return { key: keyOf(commit), formerNames: [] };
  }

  const [current, ...earlier] = branchNames(files, checkout, branchName);
  const formerNames = earlier.map((former) => ({ ...former, key: keyOf(former.branch) }));
  return { key: keyOf(branchName), since: current.since, formerNames };
}

/** Fills the repository's template in from the branch's commits, as plain text and as a form. */
export function branchDraft(service: Service, project: Project): BranchDraft {
  const { checkout, branch } = project;
  const context = contextOf(project);
  const messages = commitMessagesOf(branch?.commits);
  const title = suggestedTitle(messages, branch?.name);
  const text = fillTemplate(context, messages);
  return {
    ...keysOf(service.system.files, checkout, branch?.name),
    branch: branch?.name,
    base: branch?.base,
    head: branch?.head?.name,
    pullNumber: branch?.pullNumber,
    title,
    text,
    form: { text: newDraft(title, text, context), fromCommits: descriptionFrom(context, messages) },
  };
}
