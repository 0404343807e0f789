/** The commits of a range, and their pull requests from GitHub. */
import { PULLS_PER_PAGE, type Failure, type GitHubReader, type Pull } from '../../../common/github/types';
import type { Commit } from '../notes/commit-log';
import type { History } from './history';

export class GitHubFailure extends Error {
  constructor(
    readonly failure: Failure,
    activity: string,
  ) {
    super(`cannot ${activity}: ${failure.message}`);
  }
}

/** The first parents from `to` back to its merge base with `from`, newest first. Only for a trusted folder. */
export async function commitsBetween(history: History, from: string, to: string): Promise<Commit[]> {
  async function resolve(name: string): Promise<string> {
    const id = await history.commitId(name);
    if (id === undefined) throw new Error(`git knows no commit "${name}" here`);
    return id;
  }
  const [start, end] = [await resolve(from), await resolve(to)];
  if ((await history.mergeBase([start, end])) === undefined)
    throw new Error(`${from} and ${to} have no commit in common. If the clone is shallow, run: git fetch --unshallow`);
  return history.log(['--first-parent'], `${start}..${end}\n`);
}

export type OnProgress = (found: number, wanted: number) => void;

/**
 * Pages through the closed pull requests while that costs less than asking for each, and then asks for the rest.
 * A number that is no pull request is left out. Any other failure throws, since a partial changelog would look whole.
 */
export async function fetchPulls(
  github: GitHubReader,
  repository: string,
  numbers: readonly number[],
  onProgress?: OnProgress,
): Promise<Map<number, Pull>> {
  const missing = new Set(numbers);
  const wanted = missing.size;
  const pulls = new Map<number, Pull>();
  for (let page = 1, fruitless = 0; fruitless < missing.size / 2; page++) {
    onProgress?.(pulls.size, wanted);
    const reply = await github.closedPulls(repository, page);
    if (!reply.ok) throw new GitHubFailure(reply.failure, `list the pull requests of ${repository}`);
    const found = reply.value.filter(({ number }) => missing.delete(number));
    for (const pull of found) pulls.set(pull.number, pull);
    fruitless = found.length > 0 ? 0 : fruitless + 1;
    if (reply.value.length < PULLS_PER_PAGE) break;
  }
  for (const number of missing) {
    onProgress?.(pulls.size, wanted);
    const reply = await github.pull({ repository, number });
    if (reply.ok) pulls.set(number, reply.value);
    else if (reply.failure.kind !== 'not-found')
      throw new GitHubFailure(reply.failure, `fetch ${repository}#${number}`);
  }
  return pulls;
}
