/** Divides the commits of a range into changes. Each commit is in exactly one: as its own commit, or as one of its parts. */
import type { Commit } from './commit-log';
import { mergeOf, type Merge } from './merges';
import { isLongLived, isReleaseTitle, isSyncTitle } from './subjects';

/** The commits that no change has yet, by id. */
type Unclaimed = Map<string, Merge>;

/** A commit and its first parents, as far as they are unclaimed. Newest first. */
function lineFrom(tip: string | undefined, unclaimed: Unclaimed): Merge[] {
  const line: Merge[] = [];
  for (let merge = unclaimed.get(tip ?? ''); merge; merge = unclaimed.get(merge.commit.parents?.[0] ?? '')) {
    line.push(merge);
  }
  return line;
}

function claimLine(tip: string | undefined, unclaimed: Unclaimed): Merge[] {
  const line = lineFrom(tip, unclaimed);
  for (const { commit } of line) unclaimed.delete(commit.id);
  return line;
}

function claimAncestors(tips: readonly string[], unclaimed: Unclaimed): Commit[] {
  const claimed: Commit[] = [];
  const pending = [...tips];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    const commit = unclaimed.get(id)?.commit;
    if (!commit) continue;
    unclaimed.delete(id);
    claimed.push(commit);
    pending.push(...(commit.parents ?? []));
  }
  return claimed;
}

/** One commit of a topic may well cite an issue. Several numbers, on most of the commits, are other pull requests. */
function isMadeOfPulls(merge: Merge, line: readonly Merge[]): boolean {
  const others = line.filter(({ pull }) => pull !== undefined && pull !== merge.pull);
  const numbers = new Set(others.map(({ pull }) => pull));
  return numbers.size > 1 && others.length >= line.length / 2;
}

/** Whether a merge only brings in what was merged elsewhere, so that its own title does not tell what changed. */
function holdsOtherChanges(merge: Merge, tips: readonly string[], unclaimed: Unclaimed): boolean {
  const { title, pull, branch, author } = merge;
  const isUntitled = pull === undefined && (title === '' || title.startsWith('Merge '));
  const isOctopus = tips.length > 1;
  if (isUntitled || isOctopus || isReleaseTitle(title) || isSyncTitle(title)) return true;
  // A fork's `main` is an ordinary pull request's branch.
  const isFromFork = branch !== undefined && author !== undefined;
  if (isFromFork) return false;
  return isLongLived(branch ?? '') || isMadeOfPulls(merge, lineFrom(tips[0], unclaimed));
}

export interface Splitting {
  /** The base repository. */
  repository?: string;
  /** Whether merges of long-lived branches are looked into. */
  opensBranches: boolean;
}

/** `commits` are as git lists them, from the end of the range. The changes are oldest first. */
export function splitHistory(commits: readonly Commit[], { repository, opensBranches }: Splitting): Merge[] {
  const merges = commits.map((commit) => mergeOf(commit, repository));
  const isSavedLog = commits[0]?.parents === undefined;
  if (isSavedLog) return merges.reverse();

  const unclaimed: Unclaimed = new Map(merges.map((merge) => [merge.commit.id, merge]));
  const changes: Merge[] = [];
  // The oldest is on top, so that a branch which is merged many times gives each merge its own commits.
  const stack = claimLine(commits[0]?.id, unclaimed);
  for (let merge = stack.pop(); merge; merge = stack.pop()) {
    const tips = merge.commit.parents?.slice(1) ?? [];
    if (tips.length === 0 || merge.isOpened) {
      changes.push(merge);
    } else if (opensBranches && holdsOtherChanges(merge, tips, unclaimed)) {
      const lines = tips.map((tip) => claimLine(tip, unclaimed));
      stack.push({ ...merge, isOpened: true });
      for (const inner of lines.reverse().flat()) stack.push(inner);
    } else {
      changes.push({ ...merge, parts: claimAncestors(tips, unclaimed) });
    }
  }
  return changes;
}
