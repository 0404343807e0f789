/** The merges of a range of commits. */
import { mayHoldMerges, mergeOf, withBranchesOpened, type Merge } from '../notes/merges';
import type { History } from './history';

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

/** As it was typed in an editor, where `FROM` may be left out too. */
export const typedRange = (text: string): Range => parseRange(text) ?? { to: text.replace(/^\.+/, '') || 'HEAD' };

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
  /** The base repository. */
  repository?: string;
  /** Whether merges of long-lived branches are looked into, which krel does not do. */
  opensBranches?: boolean;
  most?: number;
}

/** The first parents of a resolved range, newest first. */
export async function mergesIn(history: History, { from, to }: Range, walk: Walk): Promise<Merge[]> {
  const { repository, opensBranches, most } = walk;
  const limit = most === undefined ? [] : [`--max-count=${most}`];
  const log = async (...options: string[]): Promise<Merge[]> =>
    (await history.log(to, [from], ...options, ...limit)).map((commit) => mergeOf(commit, repository));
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
  const commits = merges.map(({ commit }) => commit);
  const ids = await history.thatChange(commits, paths);
  return merges.filter(({ commit }) => ids.has(commit.id));
}
