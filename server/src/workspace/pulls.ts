/** Fetches the pull requests that commits merged. */
import { PULLS_PER_PAGE, type Failure, type GitHubReader, type Pull, type Reply } from '../../../common/github/types';
import { asOriginal, originalOf } from '../notes/backports';
import { LOCAL_MERGE, LONG_LIVED, type Merge } from '../notes/merges';
import type { System } from './system';

export class GitHubFailure extends Error {}

export type OnProgress = (message: string) => void;

export interface PullSource {
  github: GitHubReader;
  repository: string;
  system: System;
  onProgress?: OnProgress;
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
  { system, onProgress }: PullSource,
  activity: string,
  request: () => Promise<Reply<T>>,
  meansNone?: Failure['kind'],
): Promise<T | undefined> {
  for (let tries = 0; ; tries++) {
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
  const isOfBranch = repository.toLowerCase().startsWith(`${owner}/`) && LONG_LIVED.test(branch);
  return state === 'merged' && base.toLowerCase() === repository.toLowerCase() && !isOfBranch;
}

/** A rebase leaves no trace of its pull request in the commits, so GitHub is asked about each that names none. */
async function withRebasesFound(
  source: PullSource,
  merges: readonly Merge[],
  pulls: Map<number, Pull>,
): Promise<Merge[]> {
  const { github, repository, onProgress } = source;
  const unnamed = merges.filter(({ pull, commit, subject }) => !pull && commit.id && !LOCAL_MERGE.test(subject));
  const found = new Map<Merge, Merge>();
  for (const [index, merge] of unnamed.entries()) {
    onProgress?.(`Looking up commits: ${index} of ${unnamed.length}`);
    const { id } = merge.commit;
    const activity = `find the pull request of ${id.slice(0, 10)}`;
    // A commit that has not been pushed is refused.
    const candidates = await ask(source, activity, () => github.pullsOfCommit(repository, id), 'rejected');
    const pull = candidates?.find((it) => isOwnPull(it, repository));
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

/** The merges with their pull requests. Without a source, only the commits' messages are read. */
export async function tracePulls(merges: readonly Merge[], source?: PullSource): Promise<Traced> {
  if (!source) return { merges };
  const pulls = new Map<number, Pull>();
  const numbers = merges.flatMap(({ pull }) => pull ?? []);
  await fetchPulls(source, numbers, pulls);
  return { merges: await withRebasesFound(source, merges, pulls), pulls };
}

/** Each backport in the name of its original, unless GitHub knows that as no merged pull request. */
export async function traceBackports({ merges, pulls }: Traced, source?: PullSource): Promise<Traced> {
  const originals = merges.map((merge) => originalOf(merge, pulls?.get(merge.pull ?? 0)));
  const numbers = originals.filter((number) => number !== undefined);
  if (source && pulls) await fetchPulls(source, numbers, pulls);
  const credited = merges.map((merge, index) => {
    const number = originals[index];
    return number === undefined || (pulls && pulls.get(number)?.state !== 'merged') ? merge : asOriginal(merge, number);
  });
  return { merges: credited, pulls };
}
