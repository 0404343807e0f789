/** What is known of a branch before its base and its head are worked out, and what its name and settings say. */
import { valueOf, type GitSettings } from './git-settings';
import type { Origins, Ref } from './history';
import { isSameRepository, type Remote } from './remotes';
import { anyOf, sequenceOf } from '../../text/patterns';

export interface BranchQuery {
  /** Absent for a detached HEAD. */
  name?: string;
  host: string;
  settings: GitSettings;
  remotes: readonly Remote[];
  /** The repository that pull requests go to. */
  repository?: string;
  /** The base branch that the user named. */
  chosenBase?: string;
  /** The default branch's name, if GitHub or the remote's `HEAD` has given it. */
  defaultBranch?: string;
}

/** What git has told: the branch's reflog, and all the branches of the checkout. */
export interface GitFacts extends Origins {
  refs: readonly Ref[];
}

/** The upstream of a branch, which is either what it was started from or its own pushed copy. */
export interface Upstream {
  /** A remote's name or URL, or `.` for a local branch. */
  remote: string;
  branch: string;
  isOwnCopy: boolean;
  isStart: boolean;
}

/** The names of default branches, likeliest first. */
export const DEFAULT_NAMES = ['main', 'master'];
export const TRUNKS = [...DEFAULT_NAMES, 'trunk', 'develop', 'development', 'devel', 'dev', 'next'];

export const RELEASE_BRANCH = anyOf([
  // 1.2, v1.x, release-1.30, stable/2.4.x
  sequenceOf([
    /^(?:(?:releases?|stable|maint|maintenance|support|branch)[-/_])?/,
    /v?\d+(?:\.\d+)*\.(?:\d+|x)$/,
  ]),
  // v2, release/2
  /^(?:release[-/]v?|v)\d+$/,
]);

/** Whether work is merged into a branch of this name, and not done on it. */
export function isLongLived(branch: string, query: BranchQuery): boolean {
  return branch === query.defaultBranch || TRUNKS.includes(branch) || RELEASE_BRANCH.test(branch);
}

/** The value of git's setting `branch.NAME.KEY` for the branch. */
export function branchSetting(query: BranchQuery, key: string): string | undefined {
  if (query.name === undefined) {
    return undefined;
  }
  return valueOf(query.settings, `branch.${query.name}.${key}`);
}

/** The names of the remotes that are the base repository. */
export function baseRemotes({
  remotes,
  repository,
}: Pick<BranchQuery, 'remotes' | 'repository'>): string[] {
  // Where no remote is on GitHub, their names are all there is to go by.
  if (remotes.every((remote) => remote.repository === undefined)) {
    const hasUpstream = remotes.some((remote) => remote.name === 'upstream');
    return [hasUpstream ? 'upstream' : 'origin'];
  }
  const matching = remotes.filter((remote) => isSameRepository(remote.repository, repository));
  return matching.map((remote) => remote.name);
}

export function isBaseRemote(remote: string | undefined, query: BranchQuery): boolean {
  return remote !== undefined && baseRemotes(query).includes(remote);
}

/** A remote's branch, or without a remote the local one. */
export function findRef(
  refs: readonly Ref[],
  remote: string | undefined,
  branch: string | undefined,
): Ref | undefined {
  return refs.find((ref) => ref.remote === remote && ref.branch === branch);
}

/** Whether a topic branch that is tracked is this branch's own pushed copy, and not someone's work that it builds on. */
function tracksOwnCopy(
  query: BranchQuery,
  remote: string,
  branch: string,
  facts?: GitFacts,
): boolean {
  if (branch === query.name) {
    return true;
  }

  // Its last commit was made on this branch.
  const tip = findRef(facts?.refs ?? [], remote, branch);
  if (tip && facts?.ownIds.includes(tip.id)) {
    return true;
  }

  // It is in a fork, and this branch was not cut from it.
  const wasCutFromIt = facts?.createdFrom?.endsWith(`${remote}/${branch}`) ?? false;
  if (!isBaseRemote(remote, query) && !wasCutFromIt) {
    return true;
  }

  // `git push` goes there, and there is no other remote.
  const pushMode = valueOf(query.settings, 'push.default');
  const pushesToUpstream = pushMode === 'upstream' || pushMode === 'tracking';
  return pushesToUpstream && query.remotes.length === 1;
}

export function upstreamOf(query: BranchQuery, facts?: GitFacts): Upstream | undefined {
  const remote = branchSetting(query, 'remote');
  const mergeRef = branchSetting(query, 'merge') ?? '';
  const branch = /^refs\/heads\/(?<name>.+)/.exec(mergeRef)?.groups?.name;
  if (remote === undefined || branch === undefined) {
    return undefined;
  }
  if (remote === '.') {
    return { remote, branch, isStart: true, isOwnCopy: false };
  }

  const isOnBase = isBaseRemote(remote, query);
  if (isLongLived(branch, query)) {
    // Someone who works on their fork's `main` both starts from it and pushes to it.
    return { remote, branch, isStart: true, isOwnCopy: branch === query.name && !isOnBase };
  }
  const isOwnCopy = tracksOwnCopy(query, remote, branch, facts);
  return { remote, branch, isOwnCopy, isStart: !isOwnCopy && isOnBase };
}
