/**
 * Divides the commits of a range into changes. Each commit is in exactly one: as its own commit, or
 * as one of its parts.
 */
import type { Commit } from './commit-log';
import { mergeOf, type Merge } from './merges';
import { isLongLived, isReleaseTitle, isSyncTitle } from './subjects';

/** The commits that belong to no change yet, by id. */
type Unclaimed = Map<string, Merge>;

/** A commit and its chain of first parents, newest first, as far as they are unclaimed. */
function firstParentChain(tip: string | undefined, unclaimed: Unclaimed): Merge[] {
  const chain: Merge[] = [];
  let merge = unclaimed.get(tip ?? '');
  while (merge) {
    chain.push(merge);
    const firstParent = merge.commit.parents?.[0] ?? '';
    merge = unclaimed.get(firstParent);
  }
  return chain;
}

function claimFirstParentChain(tip: string | undefined, unclaimed: Unclaimed): Merge[] {
  const chain = firstParentChain(tip, unclaimed);
  for (const { commit } of chain) {
    unclaimed.delete(commit.id);
  }
  return chain;
}

/** Claims the `tips` and every unclaimed commit that they lead to. */
function claimAncestors(tips: readonly string[], unclaimed: Unclaimed): Commit[] {
  const claimed: Commit[] = [];
  const pending = [...tips];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    const commit = unclaimed.get(id)?.commit;
    if (!commit) {
      continue;
    }
    unclaimed.delete(id);
    claimed.push(commit);
    pending.push(...(commit.parents ?? []));
  }
  return claimed;
}

/**
 * Whether most commits of a merged branch are pull requests themselves. A single number may be that
 * of an issue.
 */
function isMadeOfPulls(merge: Merge, branch: readonly Merge[]): boolean {
  const others = branch.filter(({ pull }) => pull !== undefined && pull !== merge.pull);
  const numbers = new Set(others.map(({ pull }) => pull));
  return numbers.size > 1 && others.length >= branch.length / 2;
}

/**
 * Whether a merge only brings in what was merged elsewhere, so that its own title does not tell
 * what changed.
 */
function holdsOtherChanges(merge: Merge, tips: readonly string[], unclaimed: Unclaimed): boolean {
  const { title, pull, branch, author } = merge;
  const isUntitled = pull === undefined && (title === '' || title.startsWith('Merge '));
  const isOctopus = tips.length > 1;
  if (isUntitled || isOctopus || isReleaseTitle(title) || isSyncTitle(title)) {
    return true;
  }

  // A fork's `main` is an ordinary pull request's branch.
  const isFromFork = branch !== undefined && author !== undefined;
  if (isFromFork) {
    return false;
  }
  return isLongLived(branch ?? '') || isMadeOfPulls(merge, firstParentChain(tips[0], unclaimed));
}

export interface SplitOptions {
  /** The base repository, as `owner/name`. */
  repository?: string;
  /**
   * Whether the commits that a merge of a long-lived branch brings in count as changes by
   * themselves.
   */
  opensBranches: boolean;
}

/**
 * The changes in a range, oldest first. `commits` are as git lists them, starting at the end of the
 * range.
 */
export function splitHistory(
  commits: readonly Commit[],
  { repository, opensBranches }: SplitOptions,
): Merge[] {
  const merges = commits.map((commit) => mergeOf(commit, repository));
  const isSavedLog = commits[0]?.parents === undefined;
  if (isSavedLog) {
    return merges.reverse();
  }

  const unclaimed: Unclaimed = new Map(merges.map((merge) => [merge.commit.id, merge]));
  const changes: Merge[] = [];
  // The oldest is on top, so that a branch which is merged many times gives each merge its own
  // commits.
  const stack = claimFirstParentChain(commits[0]?.id, unclaimed);
  for (let merge = stack.pop(); merge; merge = stack.pop()) {
    // The parents after the first are the tips of the branches that were merged.
    const tips = merge.commit.parents?.slice(1) ?? [];
    if (tips.length === 0 || merge.isOpened) {
      changes.push(merge);
    } else if (opensBranches && holdsOtherChanges(merge, tips, unclaimed)) {
      // The merge is taken up again once the changes that it brought in are done.
      const chains = tips.map((tip) => claimFirstParentChain(tip, unclaimed));
      stack.push({ ...merge, isOpened: true });
      for (const inner of chains.reverse().flat()) {
        stack.push(inner);
      }
    } else {
      changes.push({ ...merge, parts: claimAncestors(tips, unclaimed) });
    }
  }
  return changes;
}
