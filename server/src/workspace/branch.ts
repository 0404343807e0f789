/**
 * Works out where the checked-out branch is aimed, where it is pushed and which commits are its own. git's settings
 * give a first answer, and its history, where git may run, the full one.
 */
import type { BaseBranch, BranchHead } from '../../../common/protocol';
import type { Commit } from '../notes/commit-log';
import { valueOf, valuesOf, type GitSettings } from './git-settings';
import type { History, Origins, Ref } from './history';
import { isSameRepository, repositoryAt, type Remote } from './remotes';

export interface Branch {
  /** Absent for a detached HEAD. */
  name?: string;
  base?: BaseBranch;
  head?: BranchHead;
  /** The pull request that it was checked out from. */
  pullNumber?: number;
  /** Its own, oldest first. Absent unless git has told. */
  commits?: Commit[];
  /** Absent unless git has told where it leaves its base. */
  changedFiles?: string[];
  /** The base branch's copies on disk, newest first. */
  baseRefs: Ref[];
  /** The branches that it could be aimed at. */
  baseChoices: string[];
  /** False if the default branch is only assumed from its name. */
  knowsDefault: boolean;
}

export interface BranchQuery {
  name?: string;
  host: string;
  settings: GitSettings;
  remotes: readonly Remote[];
  /** The repository that pull requests go to. */
  repository?: string;
  /** The base branch that the user named. */
  chosenBase?: string;
  /** As GitHub, or the remote's `HEAD`, gives it. */
  defaultBranch?: string;
}

/** What git has told. */
interface Past extends Origins {
  refs: readonly Ref[];
}

/** The names of default branches, likeliest first. */
const DEFAULT_NAMES = ['main', 'master'];
const TRUNKS = [...DEFAULT_NAMES, 'trunk', 'develop', 'development', 'devel', 'dev', 'next'];
const RELEASE_LINE =
  /^(?:(?:releases?|stable|maint|maintenance|support|branch)[-/_])?v?\d+(?:\.\d+)*\.(?:\d+|x)$|^(?:release[-/]v?|v)\d+$/;
const FETCHED_PULL = /^(?:pr|pull)\/\d+/;
const MOST_OWN_IDS = 20;

/** Whether work is merged into a branch of this name, and not done on it. */
const isLongLived = (branch: string, { defaultBranch }: BranchQuery): boolean =>
  branch === defaultBranch || TRUNKS.includes(branch) || RELEASE_LINE.test(branch);

const settingOf = ({ settings, name }: BranchQuery, key: string): string | undefined =>
  name === undefined ? undefined : valueOf(settings, `branch.${name}.${key}`);

/** The remotes that are the base repository. Where none is on GitHub, their names are all there is to go by. */
export function baseRemotes({ remotes, repository }: Pick<BranchQuery, 'remotes' | 'repository'>): string[] {
  const names = remotes.filter((it) => isSameRepository(it.repository, repository)).map(({ name }) => name);
  if (remotes.some((it) => it.repository !== undefined)) return names;
  return [remotes.some(({ name }) => name === 'upstream') ? 'upstream' : 'origin'];
}

const isOnBase = (remote: string | undefined, query: BranchQuery): boolean =>
  remote !== undefined && baseRemotes(query).includes(remote);

/** A branch tracks either what it was started from or its own pushed copy. */
interface Tracked {
  remote: string;
  branch: string;
  isOwnCopy: boolean;
  isStart: boolean;
}

function trackedBy(query: BranchQuery, past?: Past): Tracked | undefined {
  const remote = settingOf(query, 'remote');
  const branch = /^refs\/heads\/(.+)/.exec(settingOf(query, 'merge') ?? '')?.[1];
  if (remote === undefined || branch === undefined) return undefined;
  const isBase = isOnBase(remote, query);
  if (remote === '.' || isLongLived(branch, query))
    return { remote, branch, isStart: true, isOwnCopy: branch === query.name && remote !== '.' && !isBase };
  const id = past?.refs.find((ref) => ref.remote === remote && ref.branch === branch)?.id ?? '';
  const isOwnCopy =
    branch === query.name ||
    past?.ownIds.includes(id) === true ||
    (!isBase && past?.createdFrom?.endsWith(`${remote}/${branch}`) !== true) ||
    (['upstream', 'tracking'].includes(valueOf(query.settings, 'push.default') ?? '') && query.remotes.length === 1);
  return { remote, branch, isOwnCopy, isStart: !isOwnCopy && isBase };
}

interface Destination {
  remote?: string;
  branch: string;
  head: BranchHead;
}

/** Where git would push it, unless it has plainly been pushed somewhere else. */
function destinationOf(query: BranchQuery, tracked?: Tracked, past?: Past): Destination | undefined {
  const { name, remotes, settings, host, repository } = query;
  if (name === undefined || repository === undefined) return undefined;
  const local = past?.refs.find((ref) => ref.remote === undefined && ref.branch === name);
  const at = (remote: string | undefined, reason: string): Destination[] => {
    const known = remotes.find((it) => it.name === remote);
    // `gh pr checkout` writes a fork's URL in place of a remote's name.
    const [owner] = (known ? known.pushRepository : repositoryAt(remote ?? '', host))?.split('/') ?? [];
    const branch = tracked?.isOwnCopy && tracked.remote === remote ? tracked.branch : (local?.pushedAs ?? name);
    return owner === undefined ? [] : [{ remote, branch, head: { name: `${owner}:${branch}`, reason } }];
  };
  const [pinned] = at(settingOf(query, 'pushremote'), "the branch's pushRemote says so");
  if (pinned) return pinned;
  const expected = [
    ...at(valueOf(settings, 'remote.pushdefault'), 'remote.pushDefault says so'),
    ...(tracked?.isOwnCopy ? at(tracked.remote, 'the branch tracks it') : []),
    ...at('origin', 'it is the remote "origin"'),
  ];
  const ownIds = isLongLived(name, query) ? (past?.ownIds ?? []) : [local?.id, ...(past?.ownIds ?? [])];
  const pushed = [...expected, ...remotes.flatMap((remote) => at(remote.name, ''))].find(({ remote, branch }) =>
    past?.refs.some((ref) => ref.remote === remote && ref.branch === branch && ownIds.includes(ref.id)),
  );
  if (pushed) return { ...pushed, head: { ...pushed.head, reason: `it was pushed to "${pushed.remote ?? ''}"` } };
  const inBase = { name: `${repository.split('/')[0] ?? ''}:${name}`, reason: 'no fork is known' };
  return expected[0] ?? { branch: name, head: inBase };
}

/** A push leaves no copy of the remote's branch in a single-branch clone, or where the remote is only a URL. */
function keepsCopies(remote: string, { settings }: BranchQuery): boolean {
  return valuesOf(settings, `remote.${remote}.fetch`).some((refspec) => refspec.includes('refs/heads/*'));
}

/** By the copy that git kept at the last push or fetch. */
async function unpushedTo(
  { remote, branch }: Destination,
  history: History,
  query: BranchQuery,
  refs: readonly Ref[],
): Promise<BranchHead['unpushed']> {
  const { name = '' } = query;
  const local = refs.find((ref) => ref.remote === undefined && ref.branch === name);
  const copy = refs.find((ref) => remote !== undefined && ref.remote === remote && ref.branch === branch);
  if (!copy && remote !== undefined && !keepsCopies(remote, query)) return undefined;
  const isComplete = copy && (copy.id === local?.id || (await history.lacking([copy], ['HEAD'])).length === 0);
  if (isComplete) return null;
  // The full name keeps a branch whose name starts with a plus from reading as a forced push.
  const refspec = `refs/heads/${name}:refs/heads/${branch}`;
  return { isAbsent: !copy, remote, refspec, setsUpstream: settingOf(query, 'merge') === undefined };
}

/** The branches that this one could be aimed at, each with its copies. */
type Bases = Map<string, Ref[]>;

type Aim = Omit<BaseBranch, 'isDefault'>;

function statedBase(query: BranchQuery): Aim | undefined {
  if (query.chosenBase) return { name: query.chosenBase, source: 'user', reason: 'you chose it' };
  const name = settingOf(query, 'gh-merge-base');
  return name ? { name, source: 'user', reason: "the branch's gh-merge-base says so" } : undefined;
}

const trackedBase = (name: string): Aim => ({ name, source: 'history', reason: 'the branch tracks it' });

const defaultBase = (name: string | undefined, { defaultBranch }: BranchQuery): Aim | undefined =>
  name === undefined
    ? undefined
    : { name, source: 'default', reason: `it ${name === defaultBranch ? 'is' : 'seems to be'} the default branch` };

/** Without the default branch's name, another trunk may well be it, and a release line is not. */
function withStanding(aim: Aim | undefined, { defaultBranch }: BranchQuery, assumed?: string): BaseBranch | undefined {
  if (!aim) return undefined;
  if (defaultBranch !== undefined || aim.name === assumed)
    return { ...aim, isDefault: aim.name === (defaultBranch ?? assumed) };
  const isOther = RELEASE_LINE.test(aim.name) || (assumed !== undefined && !TRUNKS.includes(aim.name));
  return { ...aim, isDefault: isOther ? false : undefined };
}

/** The first answer, which needs no git. */
export function branchFromSettings(query: BranchQuery): Branch {
  const tracked = trackedBy(query);
  const started = tracked?.isStart && tracked.remote !== '.' ? trackedBase(tracked.branch) : undefined;
  const pull = /^refs\/pull\/(\d+)\/head$/.exec(settingOf(query, 'merge') ?? '')?.[1];
  return {
    name: query.name,
    base: withStanding(statedBase(query) ?? started ?? defaultBase(query.defaultBranch, query), query),
    head: destinationOf(query, tracked)?.head,
    pullNumber: pull === undefined ? undefined : Number(pull),
    baseRefs: [],
    baseChoices: [],
    knowsDefault: query.defaultBranch !== undefined,
  };
}

/**
 * A fork's copy counts too: often only the base repository's default branch is fetched, and after "Sync fork" the copy
 * is ahead of that.
 */
function possibleBases(query: BranchQuery, { refs, ownIds }: Past, own?: Destination): Bases {
  const onBase = new Set(refs.filter(({ remote }) => isOnBase(remote, query)));
  const isInFork = ({ remote }: Ref): boolean => remote === (own?.remote ?? 'origin');
  const isOnlyCopy = ({ branch, id }: Ref): boolean =>
    !ownIds.includes(id) && ![...onBase].some((it) => it.branch === branch);
  const isOwn = (ref: Ref): boolean =>
    isLongLived(ref.branch, query)
      ? !onBase.has(ref) && isInFork(ref) && ref.branch === own?.branch && !isOnlyCopy(ref)
      : ref.branch === query.name || ref.branch === own?.branch;
  const others = refs.filter((ref) => ref.branch !== 'HEAD' && !FETCHED_PULL.test(ref.branch) && !isOwn(ref));
  const knowsBase = others.some((ref) => onBase.has(ref) && isLongLived(ref.branch, query));
  const isNamed = (ref: Ref): boolean =>
    onBase.has(ref) ||
    ref.branch === query.chosenBase ||
    // A fork keeps the old name of a default branch that has been renamed.
    (isInFork(ref) && !(knowsBase && DEFAULT_NAMES.includes(ref.branch))) ||
    (!knowsBase && isLongLived(ref.branch, query));
  const bases = new Map(others.filter(isNamed).map(({ branch }): [string, Ref[]] => [branch, []]));
  for (const ref of others) if (ref.remote !== undefined) bases.get(ref.branch)?.push(ref);
  // A local branch may hold unpushed work, so it only stands in where nothing was fetched.
  for (const ref of others) if (bases.get(ref.branch)?.length === 0) bases.set(ref.branch, [ref]);
  return bases;
}

/** The branch that this one was cut from, if git remembers. */
function cutFrom({ refs, createdFrom = '' }: Past): string | undefined {
  const names = [createdFrom, `refs/heads/${createdFrom}`, `refs/remotes/${createdFrom}`];
  const source = refs.find(({ fullName }) => names.includes(fullName));
  return source?.target ?? source?.branch;
}

/** A fork also holds its owner's other work, which no pull request can be aimed at. */
const mayBeOwnWork = ({ branch }: Ref, bases: Bases, query: BranchQuery): boolean =>
  !isLongLived(branch, query) && !bases.get(branch)?.some(({ remote }) => isOnBase(remote, query));

/** Those of the refs whose last commit was made in this clone, on a local branch that is named like one of them. */
async function madeHere(history: History, past: Past, refs: readonly Ref[]): Promise<Ref[]> {
  const names = new Set(refs.map(({ branch }) => branch));
  const namesakes = past.refs.filter(({ remote, branch }) => remote === undefined && names.has(branch));
  const ownIds = new Set<string>();
  for (const { branch } of namesakes) for (const id of (await history.origins(branch)).ownIds) ownIds.add(id);
  return refs.filter(({ id }) => ownIds.has(id));
}

/** The refs that HEAD's history leaves last, apart from the user's other work that this branch is built on. */
async function nearestBases(
  history: History,
  query: BranchQuery,
  past: Past,
  bases: Bases,
  refs: Ref[],
): Promise<Ref[]> {
  const nearest = await history.nearest(refs);
  if (!nearest.every((ref) => mayBeOwnWork(ref, bases, query))) return nearest;
  const own = await madeHere(history, past, nearest);
  if (own.length === 0) return nearest;
  const rest = refs.filter((ref) => !nearest.includes(ref));
  return nearestBases(history, query, past, bases, rest);
}

/** Those of the refs that lack this branch's work. One that has it is a copy of this branch, or is built on it. */
async function withoutOwnWork(history: History, query: BranchQuery, past: Past, refs: Ref[]): Promise<Ref[]> {
  const lacking = await history.lacking(refs, ['HEAD', ...past.ownIds.slice(0, MOST_OWN_IDS)]);
  const isFresh = past.createdFrom !== undefined && past.ownIds.length === 0;
  if (!isFresh) return lacking;
  // A branch without a commit of its own stands at the tip of its base.
  const tip = past.refs.find(({ remote, branch }) => remote === undefined && branch === query.name);
  return [...lacking, ...refs.filter(({ id }) => id === tip?.id)];
}

/**
 * Whether the other refs have any commit of HEAD's that the sure ones lack. Git tells that in a few milliseconds, but
 * takes a tenth of a second or more to say which of some old branches have a commit.
 */
async function mayBeNearer(history: History, sure: readonly Ref[], others: readonly Ref[]): Promise<boolean> {
  if (others.length === 0 || sure.length === 0) return others.length > 0;
  const beyondSure = await history.commitsBeyond(sure);
  const beyondAll = await history.commitsBeyond([...sure, ...others]);
  return beyondAll.length < beyondSure.length;
}

/** The branch that HEAD's history leaves last. Among several, the one that it was started from. */
async function inferredBase(
  history: History,
  query: BranchQuery,
  past: Past,
  bases: Bases,
  { tracks, trunk }: { tracks?: string; trunk?: string },
): Promise<Aim | undefined> {
  const start = [tracks, cutFrom(past)].find((name) => name !== undefined && bases.has(name));
  const isLikely = ({ branch }: Ref): boolean => branch === start || isLongLived(branch, query);
  const copies = [...bases.values()].flat();
  const others = copies.filter((ref) => !isLikely(ref));
  const likely = copies.filter(isLikely);
  const sure = likely.filter((ref) => !mayBeOwnWork(ref, bases, query));
  const rivals = (await mayBeNearer(history, sure, others)) ? await withoutOwnWork(history, query, past, others) : [];
  const candidates = [...likely, ...rivals];
  const isSettled = candidates.every(({ branch }) => branch === trunk);
  const nearest = isSettled ? candidates : await nearestBases(history, query, past, bases, candidates);
  const names = nearest.map(({ branch }) => branch);
  // A topic branch that the work merely began on may have been merged since.
  const isStartFirm = start !== undefined && (start === tracks || isLongLived(start, query));
  const firmStart = isStartFirm ? start : undefined;
  const preferred = [firmStart, trunk, start, ...names.filter((it) => isLongLived(it, query)), ...names];
  const name = preferred.find((it) => it !== undefined && names.includes(it)) ?? firmStart ?? trunk;
  if (name !== undefined && name === tracks) return trackedBase(name);
  if (name === undefined || name === trunk) return defaultBase(name, query);
  const reason = name === start ? 'the branch was cut from it' : "the branch's history leaves it last";
  return { name, source: 'history', reason };
}

/** The full answer, for a checkout that has a commit. */
export async function branchFromHistory(history: History, asked: BranchQuery): Promise<Branch> {
  const name = asked.name ?? (await history.branchName());
  const [refs, origins] = await Promise.all([
    history.refs(asked.remotes.map((remote) => remote.name)),
    name === undefined ? { ownIds: [] } : history.origins(name),
  ]);
  const remoteHead = refs.find(({ remote, target }) => target !== undefined && isOnBase(remote, asked));
  const query = { ...asked, name, defaultBranch: asked.defaultBranch ?? remoteHead?.target };
  const past = { ...origins, refs };
  const tracked = trackedBy(query, past);
  const destination = destinationOf(query, tracked, past);
  const bases = possibleBases(query, past, destination);
  // A fork starts with its parent's default branch.
  const likelyDefaults = [...refs.flatMap(({ target }) => target ?? []), ...TRUNKS];
  const trunk = query.defaultBranch ?? likelyDefaults.find((it) => bases.has(it));
  const tracks = tracked?.isStart ? tracked.branch : undefined;
  const isUnfetched = tracks !== undefined && !bases.has(tracks) && isOnBase(tracked?.remote, query);
  const aim =
    statedBase(query) ??
    (isUnfetched ? trackedBase(tracks) : await inferredBase(history, query, past, bases, { tracks, trunk }));
  const rankOf = (branch: string): number => Number(branch === trunk) + Number(isLongLived(branch, query));
  const copiesOf = (branch = ''): Ref[] => bases.get(branch) ?? [];
  return {
    ...branchFromSettings(query),
    base: withStanding(aim, query, trunk),
    head: destination && { ...destination.head, unpushed: await unpushedTo(destination, history, query, refs) },
    commits: await history.commitsBeyond([...copiesOf(aim?.name), ...copiesOf(trunk)]),
    baseRefs: copiesOf(aim?.name).toSorted((a, b) => b.time - a.time),
    baseChoices: [...bases.keys()].sort((a, b) => rankOf(b) - rankOf(a)),
  };
}
