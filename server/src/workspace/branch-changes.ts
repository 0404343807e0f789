/** What a branch changes against its base: from git for a checkout, and from GitHub for an open pull request. */
import type { GitHubReader, Pull, PullFile, Reply } from '../../../common/github/types';
import type { BranchChanges } from '../note-files/branch';
import type { ChangelogOnBase } from '../note-files/store';
import { nameOf, type Tree } from '../note-files/tree';
import type { Branch } from './branch';
import { History } from './history';
import type { System } from './system';

/** With what is not committed. Nothing if git does not know where the branch left its base. */
export async function changesInCheckout(
  system: System,
  root: string,
  { baseRefs, base, changedFiles: committed = [] }: Branch,
  changelogPaths: readonly string[],
): Promise<BranchChanges | undefined> {
  const history = new History(system, root);
  const [newest] = baseRefs;
  const fork = newest && (await history.mergeBase(['HEAD', ...baseRefs.map(({ id }) => id)]));
  if (!newest || fork === undefined) return undefined;
  const listed = async (...args: string[]): Promise<string[]> =>
    new TextDecoder()
      .decode(await system.git(root, args))
      .split('\0')
      .slice(0, -1);
  const [statuses, untracked, texts, tags] = await Promise.all([
    listed('diff', '--name-status', '--no-renames', '--no-ext-diff', '--ignore-submodules=dirty', '-z', fork, '--'),
    listed('ls-files', '--others', '--exclude-standard', '-z'),
    history.texts(changelogPaths.flatMap((path) => [`${fork}:${path}`, `${newest.id}:${path}`])),
    changelogPaths.length > 0 ? history.tags() : [],
  ]);
  // Each path follows the letter of its status.
  const changed = statuses.filter((_, index) => index % 2 === 1);
  const deleted = changed.filter((_, index) => statuses[2 * index] === 'D');
  const onBase = (path: string): ChangelogOnBase => ({
    branch: base?.name ?? '',
    atFork: texts.get(`${fork}:${path}`) ?? '',
    latest: texts.get(`${newest.id}:${path}`) ?? '',
    tags: tags.map(({ tag }) => tag),
  });
  return {
    changed,
    committed,
    deleted,
    untracked,
    changelogs: new Map(changelogPaths.map((path) => [path, onBase(path)])),
  };
}

/** Each is a request, and no pull request that is written by hand has more notes and manifests. */
const MOST_FETCHED = 50;

export interface PullChanges extends BranchChanges {
  /** Of the files that were wanted. One that is deleted has none. */
  texts: ReadonlyMap<string, string | undefined>;
}

function valueOf<T>(reply: Reply<T>): T {
  if (!reply.ok) throw new Error(reply.failure.message);
  return reply.value;
}

/** GitHub's patch leads from where the branch left its base, so taking it back gives the text there. */
async function textAtFork({ path, patch }: PullFile, text: string): Promise<string> {
  const { applyPatch, parsePatch, reversePatch } = await import('diff');
  const [parsed] = parsePatch(`${patch ?? ''}\n`);
  const before = patch !== undefined && parsed && applyPatch(text, reversePatch(parsed));
  if (typeof before !== 'string') throw new Error(`GitHub does not show what changes in ${nameOf(path)}.`);
  return before;
}

/** Throws a sentence if GitHub does not tell. `tree` is the checkout, which in the Action is the base. */
export async function changesInPull(
  github: GitHubReader,
  pull: Pull,
  tree: Tree,
  wanted: { isWanted: (path: string) => boolean; changelogPaths: readonly string[] },
): Promise<PullChanges> {
  const files = valueOf(await github.pullFiles({ repository: pull.repository, number: pull.number }));
  const deleted = files.flatMap((file) => (file.isRemoved ? file.path : (file.formerPath ?? [])));
  const fetched = files.filter(({ path, isRemoved }) => !isRemoved && wanted.isWanted(path));
  if (fetched.length > MOST_FETCHED) throw new Error(`It changes more than ${MOST_FETCHED} notes and manifests.`);
  const texts = new Map<string, string | undefined>(deleted.map((path) => [path, undefined]));
  const changelogs = new Map<string, ChangelogOnBase>();
  for (const file of fetched) {
    const text = valueOf(await github.blobText(pull.repository, file.blob));
    texts.set(file.path, text);
    if (!wanted.changelogPaths.includes(file.path)) continue;
    const atFork = await textAtFork(file, text);
    changelogs.set(file.path, { branch: pull.baseBranch, atFork, latest: tree.read(file.path) ?? atFork, tags: [] });
  }
  const changed = [...new Set([...files.map(({ path }) => path), ...deleted])];
  return { changed, committed: changed, deleted, untracked: [], changelogs, texts };
}
