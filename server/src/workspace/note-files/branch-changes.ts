/** What a branch changes against its base: from git for a checkout, and from GitHub for an open pull request. */
import type { GitHubReader, Pull, PullFile, Reply } from '../../../../common/github/types';
import type { BranchChanges } from '../../note-files/branch';
import type { ChangelogOnBase } from '../../note-files/store';
import { nameOf, type Tree } from '../../note-files/tree';
import type { Branch } from '../git/branch';
import { History } from '../git/history';
import { unique } from '../lists';
import type { System } from '../system';

/** What the branch changes, with what is not committed. Nothing if git does not know where it left its base. */
export async function changesInCheckout(
  system: System,
  root: string,
  branch: Branch,
  changelogPaths: readonly string[],
): Promise<BranchChanges | undefined> {
  const history = new History(system, root);
  const [newestBase] = branch.baseRefs;
  if (!newestBase) {
    return undefined;
  }
  const fork = await history.mergeBase(['HEAD', ...branch.baseRefs.map((ref) => ref.id)]);
  if (fork === undefined) {
    return undefined;
  }

  const [{ changed, deleted }, untracked, textsAtFork, latestTexts, tags] = await Promise.all([
    history.filesChangedOnDisk(fork),
    history.untrackedFiles(),
    history.textsAt(fork, changelogPaths),
    history.textsAt(newestBase.id, changelogPaths),
    changelogPaths.length > 0 ? history.tags() : [],
  ]);

  const changelogs = new Map<string, ChangelogOnBase>();
  for (const path of changelogPaths) {
    changelogs.set(path, {
      branch: branch.base?.name ?? '',
      atFork: textsAtFork.get(path) ?? '',
      latest: latestTexts.get(path) ?? '',
      tags: tags.map(({ tag }) => tag),
    });
  }
  return { changed, committed: branch.changedFiles ?? [], deleted, untracked, changelogs };
}

/** Each file costs a request, and no pull request that is written by hand has more notes and manifests. */
const MOST_FETCHED = 50;

export interface PullChanges extends BranchChanges {
  /** The texts of the files that were wanted, by path. A file that is deleted has none. */
  texts: ReadonlyMap<string, string | undefined>;
}

function valueOf<T>(reply: Reply<T>): T {
  if (!reply.ok) {
    throw new Error(reply.failure.message);
  }
  return reply.value;
}

/** GitHub's patch leads from where the branch left its base, so taking it back gives the text there. */
async function textAtFork({ path, patch }: PullFile, text: string): Promise<string> {
  const { applyPatch, parsePatch, reversePatch } = await import('diff');
  const [parsed] = parsePatch(`${patch ?? ''}\n`);
  const before = patch !== undefined && parsed && applyPatch(text, reversePatch(parsed));
  if (typeof before !== 'string') {
    throw new Error(`GitHub does not show what changes in ${nameOf(path)}.`);
  }
  return before;
}

/** The paths that a pull request deletes, with the old paths of the files that it renames. */
function deletedPaths(files: readonly PullFile[]): string[] {
  const paths = files.map((file) => (file.isRemoved ? file.path : file.formerPath));
  return paths.filter((path) => path !== undefined);
}

/** What an open pull request changes. Throws a sentence if GitHub does not tell. `tree` is the checkout, which in the Action is the base. */
export async function changesInPull(
  github: GitHubReader,
  pull: Pull,
  tree: Tree,
  wanted: { isWanted: (path: string) => boolean; changelogPaths: readonly string[] },
): Promise<PullChanges> {
  const files = valueOf(
    await github.pullFiles({ repository: pull.repository, number: pull.number }),
  );
  const deleted = deletedPaths(files);
  const fetched = files.filter(({ path, isRemoved }) => !isRemoved && wanted.isWanted(path));
  if (fetched.length > MOST_FETCHED) {
    throw new Error(`It changes more than ${MOST_FETCHED} notes and manifests.`);
  }

  const texts = new Map<string, string | undefined>(deleted.map((path) => [path, undefined]));
  const changelogs = new Map<string, ChangelogOnBase>();
  for (const file of fetched) {
    const text = valueOf(await github.blobText(pull.repository, file.blob));
    texts.set(file.path, text);
    if (!wanted.changelogPaths.includes(file.path)) {
      continue;
    }
    const atFork = await textAtFork(file, text);
    const latest = tree.read(file.path) ?? atFork;
    changelogs.set(file.path, { branch: pull.baseBranch, atFork, latest, tags: [] });
  }

  const changed = unique([...files.map(({ path }) => path), ...deleted]);
  return { changed, committed: changed, deleted, untracked: [], changelogs, texts };
}
