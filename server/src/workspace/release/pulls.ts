/** Fetches the pull requests that commits merged. */
import {
  PULLS_PER_PAGE,
  type Failure,
  type GitHubReader,
  type Pull,
  type Reply,
} from '../../../../common/github/types';
import { asOriginal, originalOf } from '../../notes/backports';
import type { Merge } from '../../notes/merges';
import { pullOf, withFollowUpsMarked, withoutUnmerged } from '../../notes/pull-numbers';
import { isLongLived } from '../../notes/subjects';
import { groupBy } from '../../text/group';
import { isSameRepository, ownerOf } from '../git/remotes';
import type { System } from '../system';

export class GitHubFailure extends Error {}

export type OnProgress = (message: string) => void;

/** How whoever waits for a long piece of work follows it, and ends it. */
export interface Watcher {
  onProgress?: OnProgress;
  isCancelled?: () => boolean;
}

export function stopIfCancelled({ isCancelled }: Watcher): void {
  if (isCancelled?.()) {
    throw new Error('It was cancelled, and nothing was written.');
  }
}

export interface PullSource extends Watcher {
  github: GitHubReader;
  repository: string;
  system: System;
}

/** Chooses the changes that GitHub is asked about. */
type MergeFilter = (merge: Merge) => boolean;

/** Milliseconds before each further try. */
const PAUSES = [500, 2000];
/** A secondary rate limit lasts a minute. */
const LONGEST_WAIT = 65_000;

/** How long to wait before the next try, in milliseconds. Nothing if waiting will not help. */
function pauseAfter(failure: Failure, tries: number, system: System): number | undefined {
  const usual = PAUSES[tries];
  if (usual === undefined) {
    return undefined;
  }
  if (failure.kind === 'offline' || failure.kind === 'bad-reply') {
    return usual;
  }
  if (failure.kind !== 'rate-limited') {
    return undefined;
  }

  const untilReset = system.timeUntil(failure.retryAt ?? Infinity);
  return untilReset <= LONGEST_WAIT ? Math.max(untilReset, 0) + usual : undefined;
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
    if (reply.ok) {
      return reply.value;
    }
    const { failure } = reply;
    if (failure.kind === meansNone) {
      return undefined;
    }

    const pause = pauseAfter(failure, tries, system);
    if (pause === undefined) {
      throw new GitHubFailure(`cannot ${activity}: ${failure.message}`);
    }
    const cause =
      failure.kind === 'rate-limited'
        ? "GitHub's rate limit is reached"
        : 'GitHub failed to answer';
    onProgress?.(`${cause}. Trying again in ${Math.ceil(pause / 1000)} s`);
    await system.pause(pause);
  }
}

/**
 * A page of closed pull requests costs one request, and so does asking for one by its number.
 * Paging gives up when its run of useless pages has cost half as much as asking for each one that is
 * still missing. The half is a judgement: it bounds the waste when the missing ones are very old.
 */
function isWorthPaging(uselessPagesInRow: number, missingCount: number): boolean {
  return uselessPagesInRow < missingCount / 2;
}

/** Moves the `missing` pull requests that the pages of closed ones hold into `pulls`. */
async function fetchFromPages(
  source: PullSource,
  missing: Set<number>,
  pulls: Map<number, Pull>,
  showProgress: () => void,
): Promise<void> {
  const { github, repository } = source;
  const activity = `list the pull requests of ${repository}`;
  let uselessPagesInRow = 0;
  let page = 1;
  while (isWorthPaging(uselessPagesInRow, missing.size)) {
    showProgress();
    const listed = (await ask(source, activity, () => github.closedPulls(repository, page))) ?? [];
    const wanted = listed.filter((pull) => missing.has(pull.number));
    for (const pull of wanted) {
      missing.delete(pull.number);
      pulls.set(pull.number, pull);
    }

    const isLastPage = listed.length < PULLS_PER_PAGE;
    if (isLastPage) {
      return;
    }
    uselessPagesInRow = wanted.length > 0 ? 0 : uselessPagesInRow + 1;
    page += 1;
  }
}

/**
 * Adds the numbered pull requests to `pulls`: first those in the pages of closed ones, which come
 * many to a request, and then the rest one by one. A number that is no pull request is left out.
 */
async function fetchPulls(
  source: PullSource,
  numbers: readonly number[],
  pulls: Map<number, Pull>,
): Promise<void> {
  const { github, repository, onProgress } = source;
  const missing = new Set(numbers.filter((number) => !pulls.has(number)));
  const total = missing.size;
  const showProgress = (): void =>
    onProgress?.(`Fetching pull requests: ${total - missing.size} of ${total}`);

  await fetchFromPages(source, missing, pulls, showProgress);

  for (const number of missing) {
    showProgress();
    missing.delete(number);
    const activity = `fetch ${repository}#${number}`;
    const pull = await ask(
      source,
      activity,
      () => github.pull({ repository, number }),
      'not-found',
    );
    if (pull) {
      pulls.set(number, pull);
    }
  }
}

/**
 * Whether a pull request is the one that brought a commit in. The commit is also in the pull requests of forks, and in
 * any that merged a long-lived branch such as `develop`.
 */
function isOwnPull(pull: Pull, repository: string): boolean {
  if (pull.state !== 'merged' || !isSameRepository(pull.repository, repository)) {
    return false;
  }
  const [owner = '', branch = ''] = (pull.head ?? '').toLowerCase().split(':');
  const mergesLongLivedBranch = owner === ownerOf(repository).toLowerCase() && isLongLived(branch);
  return !mergesLongLivedBranch;
}

/** A rebase leaves no trace of its pull request in the commits. */
function mayBeRebased(merge: Merge): boolean {
  return (
    merge.pull === undefined && merge.commit.id !== '' && !merge.isOpened && merge.title !== ''
  );
}

async function findPullOfCommit(source: PullSource, id: string): Promise<Pull | undefined> {
  const { github, repository } = source;
  const activity = `find the pull request of ${id.slice(0, 10)}`;
  // A commit that has not been pushed is refused.
  const candidates = await ask(
    source,
    activity,
    () => github.pullsOfCommit(repository, id),
    'rejected',
  );
  return candidates?.find((pull) => isOwnPull(pull, repository));
}

/** Asks about each wanted commit that names no pull request, and about its neighbours for as long as they are in one. */
async function findRebases(
  source: PullSource,
  merges: readonly Merge[],
  isWanted: MergeFilter,
): Promise<Map<Merge, Pull>> {
  // The queue is by position in `merges`, and grows while it is walked.
  const queue = new Map(
    [...merges.entries()].filter(([, merge]) => isWanted(merge) && mayBeRebased(merge)),
  );
  const found = new Map<Merge, Pull>();
  let done = 0;
  for (const [index, merge] of queue) {
    source.onProgress?.(`Looking up commits: ${done} of ${queue.size}`);
    done += 1;
    const pull = await findPullOfCommit(source, merge.commit.id);
    if (!pull) {
      continue;
    }

    const neighbours = [merges[index - 1], merges[index + 1]];
    const continuesPull = neighbours.some(
      (other) => other && found.get(other)?.number === pull.number,
    );
    if (!isWanted(merge) && !continuesPull) {
      continue;
    }
    found.set(merge, pull);

    for (const position of [index - 1, index + 1]) {
      const neighbour = merges[position];
      if (neighbour?.pull === pull.number) {
        found.set(neighbour, pull);
      }
      if (neighbour && mayBeRebased(neighbour)) {
        queue.set(position, neighbour);
      }
    }
  }
  return found;
}

/** The commits of one rebased pull request become one change, in the place of the last one that is wanted. */
function withRebasesJoined(
  merges: readonly Merge[],
  found: ReadonlyMap<Merge, Pull>,
  isWanted: MergeFilter,
): Merge[] {
  const byPull = groupBy(merges, (merge) => found.get(merge)?.number);
  const joined: Merge[] = [];
  for (const merge of merges) {
    const pull = found.get(merge);
    if (!pull) {
      joined.push(merge);
      continue;
    }

    const siblings = byPull.get(pull.number) ?? [merge];
    if (merge !== siblings.findLast(isWanted)) {
      continue;
    }
    const parts = siblings.flatMap((sibling) =>
      sibling === merge ? sibling.parts : [sibling.commit, ...sibling.parts],
    );
    joined.push({ ...merge, pull: pull.number, parts });
  }
  return joined;
}

/** Merged changes, with what GitHub knows of their pull requests. */
export interface TracedMerges {
  /** Oldest first. */
  merges: readonly Merge[];
  /** Absent if GitHub was not asked. */
  pulls?: Map<number, Pull>;
}

/** The changes with their pull requests. Without a source, only the commits' messages are read. */
export async function tracePulls(
  merges: readonly Merge[],
  source?: PullSource,
  isWanted: MergeFilter = () => true,
): Promise<TracedMerges> {
  if (!source) {
    return { merges };
  }

  const pulls = new Map<number, Pull>();
  const numbers = merges
    .filter(isWanted)
    .map((merge) => merge.pull)
    .filter((number) => number !== undefined);
  await fetchPulls(source, numbers, pulls);

  const rebases = await findRebases(source, merges, isWanted);
  for (const pull of rebases.values()) {
    pulls.set(pull.number, pull);
  }
  const joined = withRebasesJoined(merges, rebases, isWanted);
  return { merges: withoutUnmerged(joined, pulls), pulls };
}

/** Credits each backport to its original pull request, unless GitHub was asked and knows no such merged one. */
export async function traceBackports(
  traced: TracedMerges,
  source: PullSource | undefined,
  isWanted: MergeFilter,
): Promise<TracedMerges> {
  const { pulls } = traced;
  const merges = pulls ? withFollowUpsMarked(traced.merges, pulls) : traced.merges;
  const traces = merges.map((merge) => ({
    merge,
    original: originalOf(merge, pullOf(merge, pulls)),
  }));

  if (source && pulls) {
    const numbers = traces
      .filter(({ merge }) => isWanted(merge))
      .map(({ original }) => original)
      .filter((number) => number !== undefined);
    await fetchPulls(source, numbers, pulls);
  }

  const credited = traces.map(({ merge, original }) => {
    if (original === undefined) {
      return merge;
    }
    const wasAsked = pulls !== undefined && isWanted(merge);
    if (wasAsked && pulls.get(original)?.state !== 'merged') {
      return merge;
    }
    return asOriginal(merge, original);
  });
  return { merges: credited, pulls };
}
