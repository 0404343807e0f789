/** Fetches the pull requests that commits merged. */
import { PULLS_PER_PAGE, type Failure, type GitHubReader, type Pull, type Reply } from '../../../common/github/types';
import { asOriginal, originalOf } from '../notes/backports';
import type { Merge } from '../notes/merges';
import { pullOf, withFollowUpsMarked, withoutUnmerged } from '../notes/pull-numbers';
import { isLongLived } from '../notes/subjects';
import { groupBy } from '../text/group';
import type { System } from './system';

export class GitHubFailure extends Error {}

export type OnProgress = (message: string) => void;

/** How whoever waits for a long piece of work follows it, and ends it. */
export interface Watcher {
  onProgress?: OnProgress;
  isCancelled?: () => boolean;
}

export function stopIfCancelled({ isCancelled }: Watcher): void {
  if (isCancelled?.()) throw new Error('It was cancelled, and nothing was written.');
}

export interface PullSource extends Watcher {
  github: GitHubReader;
  repository: string;
  system: System;
}

/** Milliseconds before each further try. */
const PAUSES = [500, 2000];
/** A secondary rate limit lasts a minute. */
const LONGEST_WAIT = 65_000;

function pauseAfter({ kind, retryAt = Infinity }: Failure, tries: number, system: System): number | undefined {
  const usual = PAUSES[tries];
  if (usual === undefined || kind === 'offline' || kind === 'bad-reply') return usual;
  const wait = system.timeUntil(retryAt);
  return kind === 'rate-limited' && wait <= LONGEST_WAIT ? Math.max(wait, 0) + usual : undefined;
}

/**
 * Asks again where waiting may help, since one failure would waste many answers. A failure of the kind `meansNone` gives
 * nothing. Any other throws, since a partial changelog would look whole.
 */
async function ask<T>(
  source: PullSource,
  activity: string,
  request: () => Promise<Reply<T>>,
  meansNone?: Failure['kind'],
): Promise<T | undefined> {
  const { system, onProgress } = source;
  for (let tries = 0; ; tries++) {
    stopIfCancelled(source);
    const reply = await request();
    if (reply.ok) return reply.value;
    const { failure } = reply;
    if (failure.kind === meansNone) return undefined;
    const pause = pauseAfter(failure, tries, system);
    if (pause === undefined) throw new GitHubFailure(`cannot ${activity}: ${failure.message}`);
    const cause = failure.kind === 'rate-limited' ? "GitHub's rate limit is reached" : 'GitHub failed to answer';
    onProgress?.(`${cause}. Trying again in ${Math.ceil(pause / 1000)} s`);
    await system.pause(pause);
  }
}

/**
 * Pages through the closed pull requests while that costs less than asking for each, and then asks for the rest.
 * A number that is no pull request is left out.
 */
async function fetchPulls(source: PullSource, numbers: readonly number[], pulls: Map<number, Pull>): Promise<void> {
  const { github, repository, onProgress } = source;
  const missing = new Set(numbers.filter((number) => !pulls.has(number)));
  const wanted = missing.size;
  const report = (): void => onProgress?.(`Fetching pull requests: ${wanted - missing.size} of ${wanted}`);
  for (let page = 1, fruitless = 0; fruitless < missing.size / 2; page++) {
    report();
    const activity = `list the pull requests of ${repository}`;
    const listed = (await ask(source, activity, () => github.closedPulls(repository, page))) ?? [];
    const found = listed.filter(({ number }) => missing.delete(number));
    for (const pull of found) pulls.set(pull.number, pull);
    fruitless = found.length > 0 ? 0 : fruitless + 1;
    if (listed.length < PULLS_PER_PAGE) break;
  }
  for (const number of missing) {
    report();
    missing.delete(number);
    const activity = `fetch ${repository}#${number}`;
    const pull = await ask(source, activity, () => github.pull({ repository, number }), 'not-found');
    if (pull) pulls.set(number, pull);
  }
}

/** A commit is also in the pull requests of forks, and in the one that merged its long-lived branch. */
function isOwnPull({ state, repository: base, head = '' }: Pull, repository: string): boolean {
  const [owner = '', branch = ''] = head.toLowerCase().split(':');
  const isOfBranch = repository.toLowerCase().startsWith(`${owner}/`) && isLongLived(branch);
  return state === 'merged' && base.toLowerCase() === repository.toLowerCase() && !isOfBranch;
}

/** A rebase leaves no trace of its pull request in the commits. */
const mayBeRebased = ({ pull, commit, isOpened, title }: Merge): boolean =>
  pull === undefined && commit.id !== '' && !isOpened && title !== '';

async function findPullOf(source: PullSource, { commit: { id } }: Merge): Promise<Pull | undefined> {
  const { github, repository } = source;
  const activity = `find the pull request of ${id.slice(0, 10)}`;
  // A commit that has not been pushed is refused.
  const candidates = await ask(source, activity, () => github.pullsOfCommit(repository, id), 'rejected');
  return candidates?.find((it) => isOwnPull(it, repository));
}

/** Asks about each wanted commit that names no pull request, and about its neighbours for as long as they are in one. */
async function findRebases(source: PullSource, merges: readonly Merge[], isWanted: Wanted): Promise<Map<Merge, Pull>> {
  const places = [...merges.entries()].filter(([, merge]) => isWanted(merge) && mayBeRebased(merge));
  const queue = new Map(places);
  const found = new Map<Merge, Pull>();
  let done = 0;
  for (const [index, merge] of queue) {
    source.onProgress?.(`Looking up commits: ${done++} of ${queue.size}`);
    const pull = await findPullOf(source, merge);
    if (!pull) continue;
    const neighbours = [index - 1, index + 1];
    const continuesPull = neighbours.some((it) => merges[it] && found.get(merges[it])?.number === pull.number);
    if (!isWanted(merge) && !continuesPull) continue;
    found.set(merge, pull);
    for (const place of neighbours) {
      const neighbour = merges[place];
      if (neighbour?.pull === pull.number) found.set(neighbour, pull);
      if (neighbour && mayBeRebased(neighbour)) queue.set(place, neighbour);
    }
  }
  return found;
}

/** The commits of one rebased pull request become one change, in the place of the last one that is wanted. */
function withRebasesJoined(merges: readonly Merge[], found: ReadonlyMap<Merge, Pull>, isWanted: Wanted): Merge[] {
  const byPull = groupBy(merges, (merge) => found.get(merge)?.number);
  return merges.flatMap((merge) => {
    const pull = found.get(merge);
    if (!pull) return merge;
    const all = byPull.get(pull.number) ?? [merge];
    if (merge !== all.findLast(isWanted)) return [];
    const parts = all.flatMap((it) => (it === merge ? it.parts : [it.commit, ...it.parts]));
    return { ...merge, pull: pull.number, parts };
  });
}

/** Which changes GitHub is asked about. */
type Wanted = (merge: Merge) => boolean;

export interface Traced {
  /** Oldest first. */
  merges: readonly Merge[];
  /** Absent if GitHub was not asked. */
  pulls?: Map<number, Pull>;
}

/** The changes with their pull requests. Without a source, only the commits' messages are read. */
export async function tracePulls(
  merges: readonly Merge[],
  source?: PullSource,
  isWanted: Wanted = () => true,
): Promise<Traced> {
  if (!source) return { merges };
  const pulls = new Map<number, Pull>();
  const numbers = merges.filter(isWanted).flatMap(({ pull }) => pull ?? []);
  await fetchPulls(source, numbers, pulls);
  const rebases = await findRebases(source, merges, isWanted);
  for (const pull of rebases.values()) pulls.set(pull.number, pull);
  return { merges: withoutUnmerged(withRebasesJoined(merges, rebases, isWanted), pulls), pulls };
}

/** Each backport in the name of its original, unless GitHub knows that as no merged pull request. */
export async function traceBackports(
  traced: Traced,
  source: PullSource | undefined,
  isWanted: Wanted,
): Promise<Traced> {
  const { pulls } = traced;
  const merges = pulls ? withFollowUpsMarked(traced.merges, pulls) : traced.merges;
  const originals = merges.map((merge) => originalOf(merge, pullOf(merge, pulls)));
  const numbers = merges.flatMap((merge, index) => (isWanted(merge) ? (originals[index] ?? []) : []));
  if (source && pulls) await fetchPulls(source, numbers, pulls);
  const credited = merges.map((merge, index) => {
    const original = originals[index];
    if (original === undefined) return merge;
    const isUnknown = pulls !== undefined && isWanted(merge) && pulls.get(original)?.state !== 'merged';
    return isUnknown ? merge : asOriginal(merge, original);
  });
  return { merges: credited, pulls };
}
