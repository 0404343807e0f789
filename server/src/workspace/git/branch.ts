/**
 * Works out where the checked-out branch is aimed, where it is pushed and which commits are its own. git's settings
 * give a first answer, and its history, where git may run, the full one.
 */
import type { BaseBranch, BranchHead } from '../../../../common/protocol';
import type { Commit } from '../../notes/commit-log';
import {
  defaultBase,
  findBase,
  isDefaultBranch,
  statedBase,
  trackedBase,
  type BaseChoice,
} from './branch-base';
import { baseCandidatesOf, type BaseCandidates } from './branch-candidates';
import { neededPush, pushTargetOf } from './branch-head';
import {
  branchSetting,
  isBaseRemote,
  isLongLived,
  TRUNKS,
  upstreamOf,
  type BranchQuery,
  type GitFacts,
  type Upstream,
} from './branch-query';
import type { History, Ref } from './history';

export { baseRemotes, type BranchQuery } from './branch-query';

export interface Branch {
  /** Absent for a detached HEAD. */
  name?: string;
  base?: BaseBranch;
  head?: BranchHead;
  /** The pull request that it was checked out from. */
  pullNumber?: number;
  /** The commits that its base lacks, oldest first. Absent unless git has told. */
  commits?: Commit[];
  /** The files that it changes. Absent unless git has told where it leaves its base. */
  changedFiles?: string[];
  /** The base branch's copies on disk, newest first. */
  baseRefs: Ref[];
  /** The branches that it could be aimed at. */
  baseChoices: string[];
  /** False if the default branch is only assumed from its name. */
  knowsDefault: boolean;
}

/** What a branch tracks after `gh pr checkout`. */
const PULL_REF = /^refs\/pull\/(?<number>\d+)\/head$/;

function checkedOutPull(query: BranchQuery): number | undefined {
  const number = PULL_REF.exec(branchSetting(query, 'merge') ?? '')?.groups?.number;
  return number === undefined ? undefined : Number(number);
}

function baseFromSettings(
  query: BranchQuery,
  upstream: Upstream | undefined,
): BaseChoice | undefined {
  const stated = statedBase(query);
  if (stated) {
    return stated;
  }
  if (upstream?.isStart && upstream.remote !== '.') {
    return trackedBase(upstream.branch);
  }
  return defaultBase(query.defaultBranch, query);
}

/** The first answer, which needs no git. */
export function branchFromSettings(query: BranchQuery): Branch {
  const upstream = upstreamOf(query);
  const base = baseFromSettings(query, upstream);
  return {
    name: query.name,
    base: base && { ...base, isDefault: isDefaultBranch(base.name, query) },
    head: pushTargetOf(query, upstream)?.head,
    pullNumber: checkedOutPull(query),
    baseRefs: [],
    baseChoices: [],
    knowsDefault: query.defaultBranch !== undefined,
  };
}

/** Asks git for the branches and the reflog, and with them fills in the names that the query lacks. */
async function askGit(
  history: History,
  asked: BranchQuery,
): Promise<{ query: BranchQuery; facts: GitFacts }> {
  const name = asked.name ?? (await history.branchName());
  const remoteNames = asked.remotes.map((remote) => remote.name);
  const [refs, origins] = await Promise.all([
    history.refs(remoteNames),
    name === undefined ? { ownIds: [] } : history.origins(name),
  ]);

  const remoteHead = refs.find(
    (ref) => ref.target !== undefined && isBaseRemote(ref.remote, asked),
  );
  const defaultBranch = asked.defaultBranch ?? remoteHead?.target;
  return { query: { ...asked, name, defaultBranch }, facts: { ...origins, refs } };
}

/** A fork starts with its parent's default branch, so any remote's `HEAD` is a better sign than a usual name. */
function assumedDefault(refs: readonly Ref[], candidates: BaseCandidates): string | undefined {
  const names = [...refs.map((ref) => ref.target), ...TRUNKS];
  return names.find((name) => name !== undefined && candidates.has(name));
}

/** The names to offer as the base: the default branch, then the other long-lived ones, then the rest. */
function baseChoicesOf(
  candidates: BaseCandidates,
  query: BranchQuery,
  trunk: string | undefined,
): string[] {
  const rankOf = (branch: string): number =>
    Number(branch === trunk) + Number(isLongLived(branch, query));
  return [...candidates.keys()].sort((a, b) => rankOf(b) - rankOf(a));
}

/** The full answer, for a checkout that has a commit. */
export async function branchFromHistory(history: History, asked: BranchQuery): Promise<Branch> {
  const { query, facts } = await askGit(history, asked);
  const upstream = upstreamOf(query, facts);
  const pushTarget = pushTargetOf(query, upstream, facts);

  const candidates = baseCandidatesOf(query, facts, pushTarget);
  const trunk = query.defaultBranch ?? assumedDefault(facts.refs, candidates);
  const base = await findBase({ history, query, facts, candidates, trunk }, upstream);
  const baseRefs = candidates.get(base?.name ?? '') ?? [];
  const trunkRefs = candidates.get(trunk ?? '') ?? [];

  const unpushed = pushTarget && (await neededPush(history, query, pushTarget, facts.refs));
  return {
    ...branchFromSettings(query),
    base: base && { ...base, isDefault: isDefaultBranch(base.name, query, trunk) },
    head: pushTarget && { ...pushTarget.head, unpushed },
    commits: await history.commitsBeyond([...baseRefs, ...trunkRefs]),
    baseRefs: baseRefs.toSorted((a, b) => b.time - a.time),
    baseChoices: baseChoicesOf(candidates, query, trunk),
  };
}
