/**
 * Checks the pull request numbers in commits' subjects against what GitHub knows of those pull
 * requests.
 */
import type { Pull } from '../../../common/github/types';
import { groupBy } from '../text/group';
import type { Merge } from './merges';

function citedPull(merge: Merge, pulls: ReadonlyMap<number, Pull>): Pull | undefined {
  return merge.pull === undefined ? undefined : pulls.get(merge.pull);
}

/**
 * Makes a direct commit of each change whose number is that of a pull request that was not merged.
 */
export function withoutUnmerged(
  merges: readonly Merge[],
  pulls: ReadonlyMap<number, Pull>,
): Merge[] {
  return merges.map((merge) => {
    const state = citedPull(merge, pulls)?.state ?? 'merged';
    return state === 'merged' ? merge : { ...merge, pull: undefined };
  });
}

/** Of several changes with one number, the one that merged the pull request. */
function actualMergeOf(pull: Pull, oldestFirst: readonly [Merge, ...Merge[]]): Merge {
  const withSameTitle = oldestFirst.find((merge) => merge.title === pull.title);
  const mergeCommit = oldestFirst.find((merge) => merge.commit.isMerge);
  return withSameTitle ?? mergeCommit ?? oldestFirst[0];
}

/**
 * Marks the follow-ups, which cite a pull request in the way that a squash does. They keep their
 * own title, and have no description.
 */
export function withFollowUpsMarked(
  oldestFirst: readonly Merge[],
  pulls: ReadonlyMap<number, Pull>,
): Merge[] {
  const byNumber = groupBy(oldestFirst, (merge) => merge.pull);
  return oldestFirst.map((merge) => {
    const pull = citedPull(merge, pulls);
    const withSameNumber = byNumber.get(merge.pull);
    if (!pull || !withSameNumber) {
      return merge;
    }

    const isFollowUp = actualMergeOf(pull, withSameNumber).title !== merge.title;
    return isFollowUp ? { ...merge, citesOnly: true } : merge;
  });
}

/** The pull request that a change merged, if GitHub has sent it. */
export function pullOf(
  merge: Merge,
  pulls: ReadonlyMap<number, Pull> | undefined,
): Pull | undefined {
  if (!pulls || merge.citesOnly) {
    return undefined;
  }
  return citedPull(merge, pulls);
}
