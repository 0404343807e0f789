/** Lists the branches that a pull request could be aimed at. */
import type { PushTarget } from './branch-head';
import {
  DEFAULT_NAMES,
  isBaseRemote,
  isLongLived,
  type BranchQuery,
  type GitFacts,
} from './branch-query';
import type { Ref } from './history';

/** The possible base branches by name, each with its copies in this clone. */
export type BaseCandidates = Map<string, Ref[]>;

/** A pull request that was fetched as a branch, such as `pr/123` or `pull/123/head`. */
const FETCHED_PULL = /^(?:pr|pull)\/\d+/;

function isInFork(ref: Ref, pushTarget: PushTarget | undefined): boolean {
  return ref.remote === (pushTarget?.remote ?? 'origin');
}

/** Whether a ref is the checked-out branch itself, or its pushed copy. */
function isOwnBranch(
  ref: Ref,
  query: BranchQuery,
  facts: GitFacts,
  pushTarget?: PushTarget,
): boolean {
  const isPushedName = ref.branch === pushTarget?.branch;
  if (!isLongLived(ref.branch, query)) {
    return isPushedName || ref.branch === query.name;
  }

  // Someone may work on their fork's `main`. It is still the base while it is the only copy and has none of that work.
  if (!isPushedName || !isInFork(ref, pushTarget) || isBaseRemote(ref.remote, query)) {
    return false;
  }
  const hasOwnWork = facts.ownIds.includes(ref.id);
  const isAlsoOnBase = facts.refs.some(
    (other) => other.branch === ref.branch && isBaseRemote(other.remote, query),
  );
  return hasOwnWork || isAlsoOnBase;
}

/**
 * The refs whose names may be the base. A fork's branches count too: often only the base repository's default branch is
 * fetched, and after "Sync fork" the fork's copy is ahead of that.
 */
function refsThatNameBases(
  refs: readonly Ref[],
  query: BranchQuery,
  pushTarget?: PushTarget,
): Ref[] {
  const isBaseFetched = refs.some(
    (ref) => isBaseRemote(ref.remote, query) && isLongLived(ref.branch, query),
  );
  return refs.filter((ref) => {
    if (isBaseRemote(ref.remote, query) || ref.branch === query.chosenBase) {
      return true;
    }
    if (!isBaseFetched) {
      return isInFork(ref, pushTarget) || isLongLived(ref.branch, query);
    }
    // A fork keeps the old name of a default branch that has been renamed.
    return isInFork(ref, pushTarget) && !DEFAULT_NAMES.includes(ref.branch);
  });
}

export function baseCandidatesOf(
  query: BranchQuery,
  facts: GitFacts,
  pushTarget?: PushTarget,
): BaseCandidates {
  const others = facts.refs
    .filter((ref) => ref.branch !== 'HEAD' && !FETCHED_PULL.test(ref.branch))
    .filter((ref) => !isOwnBranch(ref, query, facts, pushTarget));

  const candidates: BaseCandidates = new Map();
  for (const ref of refsThatNameBases(others, query, pushTarget)) {
    candidates.set(ref.branch, []);
  }
  for (const ref of others) {
    if (ref.remote !== undefined) {
      candidates.get(ref.branch)?.push(ref);
    }
  }
  // A local branch may hold unpushed work, so it only stands in where nothing was fetched.
  for (const ref of others) {
    if (candidates.get(ref.branch)?.length === 0) {
      candidates.set(ref.branch, [ref]);
    }
  }
  return candidates;
}
