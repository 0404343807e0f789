/** A range of commits, as it is typed and as git has it. */
import type { Commit } from '../../notes/commit-log';
import type { History } from './history';

/** Without `from`, the whole history. */
export interface CommitRange {
  from?: string;
  to: string;
}

/** Matches `v1..v2` and `v1...v2`, but not a path such as `a/../b`. */
const RANGE = /^(?<from>.+?)\.{2,3}(?![./\\])(?<to>.*)$/;

/** Reads `FROM..TO`, where `TO` may be left out. */
export function parseRange(text: string): Required<CommitRange> | undefined {
  const { from, to = '' } = RANGE.exec(text)?.groups ?? {};
  if (from === undefined) {
    return undefined;
  }
  return { from, to: to || 'HEAD' };
}

/** Reads a range that was typed in an editor, where `FROM` may be left out too. */
export function typedRange(text: string): CommitRange {
  const to = text.replace(/^\.+/, '');
  return parseRange(text) ?? { to: to || 'HEAD' };
}

/** What to do about a shallow clone. */
export const UNSHALLOW =
  'Run "git fetch --unshallow --tags", or in GitHub Actions check out with "fetch-depth: 0"';

/** A range by its commits' hashes, with all its commits. */
export interface ResolvedRange extends CommitRange {
  /** As git lists them, from the end of the range. */
  commits: Commit[];
}

async function requireCommit(history: History, name: string, isShallow: boolean): Promise<string> {
  const id = await history.commitId(name);
  if (id !== undefined) {
    return id;
  }
  const unknown = `git knows no commit "${name}" here`;
  throw new Error(isShallow ? `${unknown}, and the clone is shallow. ${UNSHALLOW}` : unknown);
}

/** `cutOff` holds the commits whose parents a shallow clone lacks. Only for a trusted folder. */
export async function resolveRange(
  history: History,
  range: CommitRange,
  cutOff: ReadonlySet<string>,
): Promise<ResolvedRange> {
  const isShallow = cutOff.size > 0;
  const [from, to] = await Promise.all([
    range.from === undefined ? undefined : requireCommit(history, range.from, isShallow),
    requireCommit(history, range.to, isShallow),
  ]);

  const commits = await history.log(to, [from]);
  if (commits.some(({ id }) => cutOff.has(id))) {
    throw new Error(`the clone is shallow, and lacks commits of this release. ${UNSHALLOW}`);
  }

  const reachesFirstCommit = commits.some(({ parents = [] }) => parents.length === 0);
  if (
    from !== undefined &&
    reachesFirstCommit &&
    (await history.mergeBase([from, to])) === undefined
  ) {
    throw new Error(`${range.from ?? ''} and ${range.to} have no commit in common`);
  }
  return { from, to, commits };
}
