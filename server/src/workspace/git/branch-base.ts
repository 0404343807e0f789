/** Chooses the branch that a pull request is aimed at, and says why. */
import type { BaseBranch } from '../../../../common/protocol';
import type { BaseCandidates } from './branch-candidates';
import {
  branchSetting,
  findRef,
  isBaseRemote,
  isLongLived,
  RELEASE_BRANCH,
  TRUNKS,
  type BranchQuery,
  type GitFacts,
  type Upstream,
} from './branch-query';
import type { History, Ref } from './history';

export type BaseChoice = Omit<BaseBranch, 'isDefault'>;

/** All that the search for a base through git's history works with. */
export interface BaseSearch {
  history: History;
  query: BranchQuery;
  facts: GitFacts;
  candidates: BaseCandidates;
  /** The default branch, known or assumed. */
  trunk?: string;
}

/** How many of the branch's own commits are looked for in other branches. */
const MOST_OWN_IDS = 20;

/** The base that the user named, here or for gh. */
export function statedBase(query: BranchQuery): BaseChoice | undefined {
  if (query.chosenBase) {
    return { name: query.chosenBase, source: 'user', reason: 'you chose it' };
  }
  const name = branchSetting(query, 'gh-merge-base');
  if (name) {
    return { name, source: 'user', reason: "the branch's gh-merge-base says so" };
  }
  return undefined;
}

export function trackedBase(name: string): BaseChoice {
  return { name, source: 'history', reason: 'the branch tracks it' };
}

export function defaultBase(name: string | undefined, query: BranchQuery): BaseChoice | undefined {
  if (name === undefined) {
    return undefined;
  }
  const verb = name === query.defaultBranch ? 'is' : 'seems to be';
  return { name, source: 'default', reason: `it ${verb} the default branch` };
}

/** Whether a branch is the default one, or nothing if that cannot be told. `assumed` is the likeliest default. */
export function isDefaultBranch(
  name: string,
  query: BranchQuery,
  assumed?: string,
): boolean | undefined {
  if (query.defaultBranch !== undefined) {
    return name === query.defaultBranch;
  }
  if (name === assumed) {
    return true;
  }
  if (RELEASE_BRANCH.test(name)) {
    return false;
  }
  // Another trunk, such as `develop` beside `main`, may well be the default.
  if (assumed === undefined || TRUNKS.includes(name)) {
    return undefined;
  }
  return false;
}

/** The branch that this one was cut from, if git remembers. */
function branchCutFrom(facts: GitFacts): string | undefined {
  const { createdFrom = '' } = facts;
  const fullNames = [createdFrom, `refs/heads/${createdFrom}`, `refs/remotes/${createdFrom}`];
  const source = facts.refs.find((ref) => fullNames.includes(ref.fullName));
  return source?.target ?? source?.branch;
}

/** Whether a ref is a topic branch that only a fork has. That may be the user's other work, which is no base. */
function mayBeOtherWork(search: BaseSearch, ref: Ref): boolean {
  if (isLongLived(ref.branch, search.query)) {
    return false;
  }
  const copies = search.candidates.get(ref.branch) ?? [];
  return !copies.some((copy) => isBaseRemote(copy.remote, search.query));
}

/** The refs whose last commit was made in this clone, on a local branch that is named like one of them. */
async function madeInThisClone(search: BaseSearch, refs: readonly Ref[]): Promise<Ref[]> {
  const names = new Set(refs.map((ref) => ref.branch));
  const namesakes = search.facts.refs.filter(
    (ref) => ref.remote === undefined && names.has(ref.branch),
  );

  const madeHere = new Set<string>();
  for (const local of namesakes) {
    const { ownIds } = await search.history.origins(local.branch);
    for (const id of ownIds) {
      madeHere.add(id);
    }
  }
  return refs.filter((ref) => madeHere.has(ref.id));
}

/** The refs that share the most history with HEAD, apart from the user's other work that this branch is built on. */
async function nearestBases(search: BaseSearch, refs: Ref[]): Promise<Ref[]> {
  const nearest = await search.history.nearest(refs);
  if (!nearest.every((ref) => mayBeOtherWork(search, ref))) {
    return nearest;
  }

  const usersOwn = await madeInThisClone(search, nearest);
  if (usersOwn.length === 0) {
    return nearest;
  }
  const rest = refs.filter((ref) => !nearest.includes(ref));
  return nearestBases(search, rest);
}

/** The refs that lack this branch's work. One that has it is a copy of this branch, or is built on it. */
async function withoutOwnWork(search: BaseSearch, refs: Ref[]): Promise<Ref[]> {
  const { history, query, facts } = search;
  const ownWork = ['HEAD', ...facts.ownIds.slice(0, MOST_OWN_IDS)];
  const lacking = await history.lacking(refs, ownWork);
  const hasNoCommitYet = facts.createdFrom !== undefined && facts.ownIds.length === 0;
  if (!hasNoCommitYet) {
    return lacking;
  }

  // A branch without a commit of its own stands at the tip of its base.
  const tip = findRef(facts.refs, undefined, query.name);
  return [...lacking, ...refs.filter((ref) => ref.id === tip?.id)];
}

/**
 * Whether the other refs have any commit of HEAD's that the sure ones lack. Git tells that in a few milliseconds, but
 * takes a tenth of a second or more to say which of some old branches have a commit.
 */
async function mayBeNearer(
  history: History,
  sure: readonly Ref[],
  others: readonly Ref[],
): Promise<boolean> {
  if (others.length === 0) {
    return false;
  }
  if (sure.length === 0) {
    return true;
  }
  const beyondSure = await history.commitsBeyond(sure);
  const beyondAll = await history.commitsBeyond([...sure, ...others]);
  return beyondAll.length < beyondSure.length;
}

/** The names of the candidates that share the most history with HEAD. `start` is the branch that the work began on. */
async function nearestBranchNames(
  search: BaseSearch,
  start: string | undefined,
): Promise<string[]> {
  const isLikely = (ref: Ref): boolean =>
    ref.branch === start || isLongLived(ref.branch, search.query);
  const copies = [...search.candidates.values()].flat();
  const likely = copies.filter(isLikely);
  const unlikely = copies.filter((ref) => !isLikely(ref));

  const contenders = [...likely];
  const sure = likely.filter((ref) => !mayBeOtherWork(search, ref));
  if (await mayBeNearer(search.history, sure, unlikely)) {
    contenders.push(...(await withoutOwnWork(search, unlikely)));
  }

  const isOnlyTrunk = contenders.every((ref) => ref.branch === search.trunk);
  const nearest = isOnlyTrunk ? contenders : await nearestBases(search, contenders);
  return nearest.map((ref) => ref.branch);
}

/** The branch that shares the most history with HEAD. Among several, the one that the work began on is preferred. */
async function inferredBase(
  search: BaseSearch,
  tracked: string | undefined,
): Promise<BaseChoice | undefined> {
  const { query, facts, candidates, trunk } = search;
  const start = [tracked, branchCutFrom(facts)].find(
    (name) => name !== undefined && candidates.has(name),
  );
  const nearest = await nearestBranchNames(search, start);

  // A topic branch that the work merely began on may have been merged since, so it comes after the trunk.
  const isStartFirm = start !== undefined && (start === tracked || isLongLived(start, query));
  const firmStart = isStartFirm ? start : undefined;
  const longLived = nearest.filter((name) => isLongLived(name, query));
  const byPreference = [firmStart, trunk, start, ...longLived, ...nearest];
  const best = byPreference.find((name) => name !== undefined && nearest.includes(name));
  const name = best ?? firmStart ?? trunk;

  if (name === undefined) {
    return undefined;
  }
  if (name === tracked) {
    return trackedBase(name);
  }
  if (name === trunk) {
    return defaultBase(name, query);
  }
  if (name === start) {
    return { name, source: 'history', reason: 'the branch was cut from it' };
  }
  return { name, source: 'history', reason: "the branch's history leaves it last" };
}

/** The base that the user named, or else the one that git's history shows. */
export async function findBase(
  search: BaseSearch,
  upstream: Upstream | undefined,
): Promise<BaseChoice | undefined> {
  const stated = statedBase(search.query);
  if (stated) {
    return stated;
  }
  if (!upstream?.isStart) {
    return inferredBase(search, undefined);
  }

  // History cannot weigh a tracked branch that was never fetched.
  const isUnfetched =
    !search.candidates.has(upstream.branch) && isBaseRemote(upstream.remote, search.query);
  if (isUnfetched) {
    return trackedBase(upstream.branch);
  }
  return inferredBase(search, upstream.branch);
}
