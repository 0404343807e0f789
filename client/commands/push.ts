/** Sees to it that a branch is on GitHub before a pull request is made from it. */
import { extensions, ProgressLocation, Uri, window } from 'vscode';
import type { BranchHead, Unpushed } from '../../common/protocol';
import { choose } from '../ui';

/** As much as is used of the API of VS Code's own git extension, which knows how to ask for credentials. */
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
  const lines = stderr?.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('hint:')) ?? [];
  return lines.length > 0 ? lines.join(' ') : (message ?? String(error));
}

async function push(root: string, remote: string, { refspec, setsUpstream }: Unpushed): Promise<void> {
  const git = await extensions.getExtension<GitExtension>('vscode.git')?.activate();
  const repository = git?.enabled ? await git.getAPI(1).openRepository(Uri.file(root)) : null;
  if (!repository) throw new Error(`VS Code's git support is off here. Run "git push ${remote} ${refspec}" yourself.`);
  const progress = { location: ProgressLocation.Window, title: `Pushing to ${remote}…` };
  try {
    await window.withProgress(progress, () => repository.push(remote, refspec, setsUpstream));
  } catch (error) {
    throw new Error(`The branch was not pushed. ${causeOf(error)}`, { cause: error });
  }
}

/** Answers whether to go on. It never forces a push. */
export async function offerToPush(root: string, { name, unpushed }: BranchHead): Promise<boolean> {
  if (!unpushed) return true;
  const { remote, isAbsent } = unpushed;
  const pushFirst = { label: `$(repo-push) Push to ${remote ?? ''}, and go on`, description: name };
  const goOn = {
    label: '$(arrow-right) Go on without pushing',
    detail: isAbsent ? 'GitHub will find nothing to compare.' : 'The pull request will lack your latest commits.',
  };
  const problem = isAbsent ? 'This branch has not been pushed' : 'This branch has commits that are not pushed';
  const picked = await choose(problem, 'Your draft is kept', remote === undefined ? [goOn] : [pushFirst, goOn]);
  if (picked === pushFirst && remote !== undefined) await push(root, remote, unpushed);
  return picked !== undefined;
}
