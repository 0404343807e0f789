/** Works out where a branch is pushed, which is the head of its pull request, and whether that copy is up to date. */
import type { BranchHead } from '../../../../common/protocol';
import {
  branchSetting,
  findRef,
  isLongLived,
  type BranchQuery,
  type GitFacts,
  type Upstream,
} from './branch-query';
import { valueOf, valuesOf } from './git-settings';
import type { History, Ref } from './history';
import { ownerOf, repositoryAt } from './remotes';

export interface PushTarget {
  /** Absent if no remote is known to take the branch. */
  remote?: string;
  /** The branch's name on that remote. */
  branch: string;
  head: BranchHead;
}

/** The checked-out branch, with what decides where it is pushed. */
interface LocalBranch {
  name: string;
  query: BranchQuery;
  upstream?: Upstream;
  /** Absent unless git has told. */
  ref?: Ref;
}

function repositoryPushedTo(remote: string, query: BranchQuery): string | undefined {
  const known = query.remotes.find(({ name }) => name === remote);
  if (known) {
    return known.pushRepository;
  }
  // `gh pr checkout` writes a fork's URL in place of a remote's name.
  return repositoryAt(remote, query.host);
}

/** Where a push to one remote would go. Nothing if the remote is not on GitHub. */
function targetOn(
  local: LocalBranch,
  remote: string | undefined,
  reason: string,
): PushTarget | undefined {
  if (remote === undefined) {
    return undefined;
  }
  const repository = repositoryPushedTo(remote, local.query);
  if (repository === undefined) {
    return undefined;
  }

  const { upstream } = local;
  let branch = local.ref?.pushedAs ?? local.name;
  if (upstream?.isOwnCopy && upstream.remote === remote) {
    branch = upstream.branch;
  }
  return { remote, branch, head: { name: `${ownerOf(repository)}:${branch}`, reason } };
}

/** The remotes that git would push to, in the order in which it tries them. */
function expectedTargets(local: LocalBranch): PushTarget[] {
  const pushDefault = valueOf(local.query.settings, 'remote.pushdefault');
  const tracked = local.upstream?.isOwnCopy ? local.upstream.remote : undefined;
  const targets = [
    targetOn(local, pushDefault, 'remote.pushDefault says so'),
    targetOn(local, tracked, 'the branch tracks it'),
    targetOn(local, 'origin', 'it is the remote "origin"'),
  ];
  return targets.filter((target) => target !== undefined);
}

/** The first remote whose copy of the branch ends in one of the branch's own commits. */
function targetAlreadyPushed(
  local: LocalBranch,
  expected: readonly PushTarget[],
  facts: GitFacts,
): PushTarget | undefined {
  const ownIds = [...facts.ownIds];
  // The tip of a branch such as `main` is on every remote, and so shows nothing.
  if (local.ref && !isLongLived(local.name, local.query)) {
    ownIds.push(local.ref.id);
  }

  const remotes = [
    ...expected.map((target) => target.remote),
    ...local.query.remotes.map((remote) => remote.name),
  ];
  for (const remote of remotes) {
    const target = targetOn(local, remote, `it was pushed to "${remote ?? ''}"`);
    const copy = target && findRef(facts.refs, remote, target.branch);
    if (copy && ownIds.includes(copy.id)) {
      return target;
    }
  }
  return undefined;
}

/** Where git would push the branch, unless it has plainly been pushed somewhere else. */
export function pushTargetOf(
  query: BranchQuery,
  upstream?: Upstream,
  facts?: GitFacts,
): PushTarget | undefined {
  const { name, repository } = query;
  if (name === undefined || repository === undefined) {
    return undefined;
  }
  const ref = findRef(facts?.refs ?? [], undefined, name);
  const local = { name, query, upstream, ref };

  const pinned = targetOn(
    local,
    branchSetting(query, 'pushremote'),
    "the branch's pushRemote says so",
  );
  if (pinned) {
    return pinned;
  }

  const expected = expectedTargets(local);
  const pushed = facts && targetAlreadyPushed(local, expected, facts);
  const headInBase = { name: `${ownerOf(repository)}:${name}`, reason: 'no fork is known' };
  return pushed ?? expected[0] ?? { branch: name, head: headInBase };
}

/** A push leaves no copy of the remote's branch in a single-branch clone, or where the remote is only a URL. */
function keepsCopies(remote: string, query: BranchQuery): boolean {
  const refspecs = valuesOf(query.settings, `remote.${remote}.fetch`);
  return refspecs.some((refspec) => refspec.includes('refs/heads/*'));
}

async function hasAllOfHead(history: History, copy: Ref, local: Ref | undefined): Promise<boolean> {
  if (copy.id === local?.id) {
    return true;
  }
  const lacking = await history.lacking([copy], ['HEAD']);
  return lacking.length === 0;
}

/**
 * The push that the branch still needs, judged by the copy that git kept at the last push or fetch.
 * It is `null` if all is pushed, and `undefined` if that cannot be told.
 */
export async function neededPush(
  history: History,
  query: BranchQuery,
  target: PushTarget,
  refs: readonly Ref[],
): Promise<BranchHead['unpushed']> {
  const { remote, branch } = target;
  const { name = '' } = query;
  const copy = remote === undefined ? undefined : findRef(refs, remote, branch);
  if (!copy && remote !== undefined && !keepsCopies(remote, query)) {
    return undefined;
  }

  const local = findRef(refs, undefined, name);
  if (copy && (await hasAllOfHead(history, copy, local))) {
    return null;
  }

  // The full name keeps a branch whose name starts with a plus from reading as a forced push.
  const refspec = `refs/heads/${name}:refs/heads/${branch}`;
  const setsUpstream = branchSetting(query, 'merge') === undefined;
  return { isAbsent: !copy, remote, refspec, setsUpstream };
}
