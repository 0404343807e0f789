/** Pairs changes with those that revert them. */
import type { Merge } from './merges';

/** A change that undoes another and does more, or undoes only a part, has another title. */
export const isRevertTitle = (title: string): boolean => /^(?:\w+(?:\([^()]*\))?: )?(?:revert|reapply)\b/i.test(title);

const REVERTED_COMMIT = /^This reverts commit ([\da-f]{7})/gm;
/** What GitHub's Revert button puts in the description. */
const REVERTED_PULL = /^Reverts [\w./-]{0,140}(#\d+)/m;
const QUOTED_SUBJECT = /^Revert "(.*)"$/;
const ENDS_IN_NUMBER = /\(#\d+\)$/;

/** The changes so far, by the start of their hash, by `#12`, and by their subject and title in quotes. */
type Earlier = Map<string, Merge>;

function remember(earlier: Earlier, merge: Merge): void {
  earlier.set(merge.commit.id.slice(0, 7), merge);
  earlier.set(`"${merge.title}"`, merge);
  earlier.set(`"${merge.subject}"`, merge);
  if (merge.pull !== undefined) earlier.set(`#${merge.pull}`, merge);
}

/** What a change reverts. Each that is not among the earlier changes is undefined. */
function targetsOf({ title, body }: Merge, earlier: Earlier): (Merge | undefined)[] {
  const hashes = Array.from(body.matchAll(REVERTED_COMMIT), ([, hash = '']) => hash);
  if (hashes.length > 1) return hashes.map((hash) => earlier.get(hash));

  const names = [...hashes];
  const pull = REVERTED_PULL.exec(body)?.[1];
  if (pull !== undefined) names.push(pull);
  const quoted = QUOTED_SUBJECT.exec(title)?.[1];
  // Two changes may have one title, so words count only with their number, or where nothing else names the change.
  if (quoted !== undefined && (names.length === 0 || ENDS_IN_NUMBER.test(quoted))) names.push(`"${quoted}"`);
  if (names.length === 0) return [];
  return [names.map((name) => earlier.get(name)).find((target) => target !== undefined)];
}

export interface Revert {
  revert: Merge;
  /** Those of the changes that it reverts. */
  targets: Merge[];
  /** Whether it does nothing but undo them. */
  isExact: boolean;
}

const mayRevert = ({ title, body }: Merge): boolean => /revert/i.test(title) || /revert/i.test(body);

/** A revert that is itself reverted does not count. */
export function revertsIn(oldestFirst: readonly Merge[]): Revert[] {
  if (!oldestFirst.some(mayRevert)) return [];
  const earlier: Earlier = new Map();
  const all: Revert[] = [];
  for (const merge of oldestFirst) {
    const named = targetsOf(merge, earlier);
    const targets = named.filter((target) => target !== undefined);
    const isExact = isRevertTitle(merge.title) && targets.length === named.length;
    if (targets.length > 0) all.push({ revert: merge, targets, isExact });
    remember(earlier, merge);
  }

  const undone = new Set<Merge>();
  const standing: Revert[] = [];
  for (const it of all.reverse()) {
    if (undone.has(it.revert)) continue;
    for (const target of it.targets) undone.add(target);
    standing.push(it);
  }
  return standing.reverse();
}
