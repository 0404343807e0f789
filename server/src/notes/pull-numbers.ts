/** Corrects the numbers that commits end in, by what GitHub knows of them. */
import type { Pull } from '../../../common/github/types';
import { groupBy } from '../text/group';
import type { Merge } from './merges';

/** A commit may end in the number of a pull request that was closed without a merge. It is then a direct commit. */
export function withoutUnmerged(merges: readonly Merge[], pulls: ReadonlyMap<number, Pull>): Merge[] {
  return merges.map((merge) => {
    const state = pulls.get(merge.pull ?? 0)?.state ?? 'merged';
    return state === 'merged' ? merge : { ...merge, pull: undefined };
  });
}

/** Of several changes with one number, the one that merged the pull request. */
function ownerOf(pull: Pull, oldestFirst: readonly [Merge, ...Merge[]]): Merge {
  const withItsTitle = oldestFirst.find(({ title }) => title === pull.title);
  return withItsTitle ?? oldestFirst.find(({ commit }) => commit.isMerge) ?? oldestFirst[0];
}

/** A follow-up may cite a pull request in the way that a squash does. It keeps its own title, and has no description. */
export function withFollowUpsMarked(oldestFirst: readonly Merge[], pulls: ReadonlyMap<number, Pull>): Merge[] {
  const byNumber = groupBy(oldestFirst, ({ pull }) => pull);
  return oldestFirst.map((merge) => {
    const pull = pulls.get(merge.pull ?? 0);
    const sharing = byNumber.get(merge.pull);
    const isFollowUp = pull && sharing && ownerOf(pull, sharing).title !== merge.title;
    return isFollowUp ? { ...merge, citesOnly: true } : merge;
  });
}

/** The pull request that a change is, where GitHub has sent it. */
export function pullOf(merge: Merge, pulls: ReadonlyMap<number, Pull> | undefined): Pull | undefined {
  return merge.citesOnly ? undefined : pulls?.get(merge.pull ?? 0);
}
