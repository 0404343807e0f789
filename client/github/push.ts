/** Sees to it that a branch is on GitHub before a pull request is made from it. */
import { extensions, Uri } from 'vscode';
import type { BranchHead, Unpushed } from '../../common/protocol';
import { choose, withProgress, type ActionItem } from '../editor/ui';

/**
 * As much as is used of the API of VS Code's own git extension, which knows how to ask for
 * credentials.
 */
interface GitExtension {
  enabled: boolean;
  getAPI(version: 1): { openRepository(root: Uri): Promise<GitRepository | null> };
}

interface GitRepository {
  push(remote: string, refspec: string, setUpstream: boolean): Promise<void>;
}

/** The git extension's errors have git's own words in `stderr`. */
function causeOf(error: unknown): string {
  const { stderr, message } = error as { stderr?: string; message?: string };
  const lines = (stderr ?? '').split('\n');
  const causes = lines.filter((line) => line.trim() !== '' && !line.startsWith('hint:'));
  if (causes.length > 0) {
    return causes.join(' ');
  }
  return message ?? String(error);
}

async function openGitRepository(root: string): Promise<GitRepository | null> {
  const git = await extensions.getExtension<GitExtension>('vscode.git')?.activate();
  if (!git?.enabled) {
    return null;
  }
  return git.getAPI(1).openRepository(Uri.file(root));
}

async function push(
  root: string,
  remote: string,
  { refspec, setsUpstream }: Unpushed,
): Promise<void> {
  const repository = await openGitRepository(root);
  if (!repository) {
    throw new Error(
      `VS Code's git support is off here. Run "git push ${remote} ${refspec}" yourself.`,
    );
  }
  try {
    await withProgress(`Pushing to ${remote}…`, () =>
      repository.push(remote, refspec, setsUpstream),
    );
  } catch (error) {
    throw new Error(`The branch was not pushed. ${causeOf(error)}`, { cause: error });
  }
}

const NEVER_PUSHED = {
  problem: 'This branch has not been pushed',
  result: 'GitHub will find nothing to compare.',
};
const PARTLY_PUSHED = {
  problem: 'This branch has commits that are not pushed',
  result: 'The pull request will lack your latest commits.',
};

/**
 * Offers to push what GitHub lacks of a branch, and answers whether to go on. It never forces a
 * push.
 */
export async function offerToPush(root: string, { name, unpushed }: BranchHead): Promise<boolean> {
  if (!unpushed) {
    return true;
  }
  const { remote, isAbsent } = unpushed;
  const { problem, result } = isAbsent ? NEVER_PUSHED : PARTLY_PUSHED;

  const items: ActionItem[] = [];
  if (remote !== undefined) {
    items.push({
      label: `$(repo-push) Push to ${remote}, and go on`,
      description: name,
      run: () => push(root, remote, unpushed),
    });
  }
  items.push({ label: '$(arrow-right) Go on without pushing', detail: result });

  const picked = await choose(problem, 'Your draft is kept', items);
  await picked?.run?.();
  return picked !== undefined;
}
