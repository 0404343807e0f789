/** The merges of a range, and their pull requests from GitHub. */
import { PULLS_PER_PAGE, type Failure, type GitHubReader, type Pull } from '../../../common/github/types';
import { asOriginal, originalOf } from '../notes/backports';
import { LOCAL_MERGE, LONG_LIVED, mayHoldMerges, mergeOf, withBranchesOpened, type Merge } from '../notes/merges';
import type { History } from './history';
import { retrying, type Waiting } from './retry';

export class GitHubFailure extends Error {
  constructor(
    readonly failure: Failure,
    activity: string,
  ) {
    super(`cannot ${activity}: ${failure.message}`);
  }
}

/** Without `from`, the whole history. */
export interface Range {
  from?: string;
  to: string;
}

/** `FROM..TO`, where `TO` may be left out. */
export function parseRange(text: string): Required<Range> | undefined {
  const [, from, to = ''] = /^(.+?)\.{2,3}(?![./\\])(.*)$/.exec(text) ?? [];
  return from === undefined ? undefined : { from, to: to === '' ? 'HEAD' : to };
}

/** The same range by its commits' hashes. Only for a trusted folder. */
export async function resolveRange(history: History, { from, to }: Range): Promise<Range> {
  async function resolve(name: string): Promise<string> {
    const id = await history.commitId(name);
    if (id === undefined) throw new Error(`git knows no commit "${name}" here`);
    return id;
  }
  if (from === undefined) return { to: await resolve(to) };
  const [start, end] = await Promise.all([resolve(from), resolve(to)]);
  if ((await history.mergeBase([start, end])) === undefined)
    throw new Error(`${from} and ${to} have no commit in common. If the clone is shallow, run: git fetch --unshallow`);
  return { from: start, to: end };
}

export interface Walk {
  /** Of the base repository. */
  owner?: string;
  /** Whether merges of long-lived branches are looked into, which krel does not do. */
  opensBranches?: boolean;
  most?: number;
}

/** The first parents of a resolved range, newest first. */
export async function mergesIn(history: History, { from, to }: Range, walk: Walk): Promise<Merge[]> {
  const { owner, opensBranches, most } = walk;
  async function log(...options: string[]): Promise<Merge[]> {
    const limit = most === undefined ? [] : [`--max-count=${most}`];
    const commits = await history.log([...options, ...limit], `${to}\n${from === undefined ? '' : `^${from}\n`}`);
    return commits.map((commit) => mergeOf(commit, owner));
  }
  const line = await log('--first-parent');
  return opensBranches && line.some(mayHoldMerges) ? withBranchesOpened(line, await log()) : line;
}

/** Those of the merges that change a file at or below the paths. With no paths, all of them. */
export async function touching(
  history: History,
  merges: readonly Merge[],
  paths: readonly string[] = [],
): Promise<readonly Merge[]> {
  if (paths.length === 0 || merges.length === 0) return merges;
  const ids = await history.thatChange(
    merges.map(({ commit }) => commit),
    paths,
  );
  return merges.filter(({ commit }) => ids.has(commit.id));
}

export interface Remote extends Waiting {
  github: GitHubReader;
  repository: string;
}

/**
 * Pages through the closed pull requests while that costs less than asking for each, and then asks for the rest.
 * A number that is no pull request is left out. Any other failure throws, since a partial changelog would look whole.
 */
async function fetchPulls(remote: Remote, numbers: readonly number[], pulls: Map<number, Pull>): Promise<void> {
  const { github, repository, onProgress } = remote;
  const missing = new Set(numbers.filter((number) => !pulls.has(number)));
  const wanted = missing.size;
  const report = (): void => onProgress?.(`Fetching pull requests: ${wanted - missing.size} of ${wanted}`);
  for (let page = 1, fruitless = 0; fruitless < missing.size / 2; page++) {
    report();
    const reply = await retrying(remote, () => github.closedPulls(repository, page));
    if (!reply.ok) throw new GitHubFailure(reply.failure, `list the pull requests of ${repository}`);
    const found = reply.value.filter(({ number }) => missing.delete(number));
    for (const pull of found) pulls.set(pull.number, pull);
    fruitless = found.length > 0 ? 0 : fruitless + 1;
    if (reply.value.length < PULLS_PER_PAGE) break;
  }
  for (const number of missing) {
    report();
    missing.delete(number);
    const reply = await retrying(remote, () => github.pull({ repository, number }));
    if (reply.ok) pulls.set(number, reply.value);
    else if (reply.failure.kind !== 'not-found')
      throw new GitHubFailure(reply.failure, `fetch ${repository}#${number}`);
  }
}

/** A commit is also in the pull requests of forks, and in the one that merged its long-lived branch. */
function isOwnPull({ state, repository: base, head = '' }: Pull, repository: string): boolean {
  const [owner = '', branch = ''] = head.toLowerCase().split(':');
  const isOfBranch = repository.toLowerCase().startsWith(`${owner}/`) && LONG_LIVED.test(branch);
  return state === 'merged' && base.toLowerCase() === repository.toLowerCase() && !isOfBranch;
}

/** A rebase leaves no trace of its pull request in the commits, so GitHub is asked about each that names none. */
async function withRebasesFound(remote: Remote, merges: readonly Merge[], pulls: Map<number, Pull>): Promise<Merge[]> {
  const { github, repository, onProgress } = remote;
  const unnamed = merges.filter(({ pull, commit, subject }) => !pull && commit.id && !LOCAL_MERGE.test(subject));
  const found = new Map<Merge, Merge>();
  for (const [index, merge] of unnamed.entries()) {
    onProgress?.(`Looking up commits: ${index} of ${unnamed.length}`);
    const { id } = merge.commit;
    const reply = await retrying(remote, () => github.pullsOfCommit(repository, id));
    // A commit that has not been pushed is refused.
    if (!reply.ok && reply.failure.kind !== 'rejected')
      throw new GitHubFailure(reply.failure, `find the pull request of ${id.slice(0, 10)}`);
    const pull = (reply.ok ? reply.value : []).find((it) => isOwnPull(it, repository));
    if (!pull) continue;
    pulls.set(pull.number, pull);
    found.set(merge, { ...merge, pull: pull.number });
  }
  return merges.map((merge) => found.get(merge) ?? merge);
}

export interface Traced {
  merges: readonly Merge[];
  /** Absent if GitHub was not asked. */
  pulls?: Map<number, Pull>;
}

/** The merges with their pull requests. Without a remote, only the commits' messages are read. */
export async function tracePulls(merges: readonly Merge[], remote?: Remote): Promise<Traced> {
  if (!remote) return { merges };
  const pulls = new Map<number, Pull>();
  await fetchPulls(
    remote,
    merges.flatMap(({ pull }) => pull ?? []),
    pulls,
  );
  return { merges: await withRebasesFound(remote, merges, pulls), pulls };
}

/** Each backport in the name of its original, unless GitHub knows that as no merged pull request. */
export async function traceBackports({ merges, pulls }: Traced, remote?: Remote): Promise<Traced> {
  const originals = merges.map((merge) => originalOf(merge, pulls?.get(merge.pull ?? 0)));
  if (remote && pulls)
    await fetchPulls(
      remote,
      originals.flatMap((number) => number ?? []),
      pulls,
    );
  const credited = merges.map((merge, index) => {
    const number = originals[index];
    return number === undefined || (pulls && pulls.get(number)?.state !== 'merged') ? merge : asOriginal(merge, number);
  });
  return { merges: credited, pulls };
}
