/** Pairs changes with those that revert them. */
import { shortId, type Merge } from './merges';

/** "Revert…" or "Reapply…", perhaps after a prefix such as `fix(pool): `. */
const REVERT_TITLE = /^(?:\w+(?:\([^()]*\))?: )?(?:revert|reapply)\b/i;
/** What `git revert` puts in the message. */
const REVERTED_COMMIT = /^This reverts commit (?<hash>[\da-f]{7})/gm;
/** What GitHub's Revert button puts in the description: "Reverts owner/repository#12". */
const REVERTED_PULL = /^Reverts [\w./-]{0,140}(?<reference>#\d+)/m;
const QUOTED_SUBJECT = /^Revert "(?<subject>.*)"$/;
const ENDS_IN_NUMBER = /\(#\d+\)$/;

/**
 * Whether a title is that of a plain revert. A change that undoes only a part, or does more, has
 * another title.
 */
export function isRevertTitle(title: string): boolean {
  return REVERT_TITLE.test(title);
}

/**
 * Changes by each name that a revert can call them: the start of their hash, `#12`, and their
 * subject or title in quotes.
 */
type ChangesByName = Map<string, Merge>;

function remember(earlier: ChangesByName, merge: Merge): void {
  earlier.set(shortId(merge.commit), merge);
  earlier.set(`"${merge.title}"`, merge);
  earlier.set(`"${merge.subject}"`, merge);
  if (merge.pull !== undefined) {
    earlier.set(`#${merge.pull}`, merge);
  }
}

/**
 * The changes that a change says it reverts. Each that is not among the earlier changes is
 * undefined.
 */
function targetsOf({ title, body }: Merge, earlier: ChangesByName): (Merge | undefined)[] {
  const hashes = Array.from(body.matchAll(REVERTED_COMMIT), (match) => match.groups?.hash ?? '');
  if (hashes.length > 1) {
    return hashes.map((hash) => earlier.get(hash));
  }

  // There is one target at most, which may be named in several ways.
  const names = [...hashes];
  const pull = REVERTED_PULL.exec(body)?.groups?.reference;
  if (pull !== undefined) {
    names.push(pull);
  }
  const quoted = QUOTED_SUBJECT.exec(title)?.groups?.subject;
  // Two changes may have one title, so words count only with their number, or where nothing else
  // names the change.
  if (quoted !== undefined && (names.length === 0 || ENDS_IN_NUMBER.test(quoted))) {
    names.push(`"${quoted}"`);
  }
  if (names.length === 0) {
    return [];
  }

  const knownName = names.find((name) => earlier.has(name));
  return [knownName === undefined ? undefined : earlier.get(knownName)];
}

export interface Revert {
  revert: Merge;
  /** The changes of the same range that it reverts. */
  targets: Merge[];
  /** The revert does nothing but undo its targets. */
  isExact: boolean;
}

function mentionsRevert(merge: Merge): boolean {
  return /revert/i.test(merge.title) || /revert/i.test(merge.body);
}

function allReverts(oldestFirst: readonly Merge[]): Revert[] {
  const earlier: ChangesByName = new Map();
  const reverts: Revert[] = [];
  for (const merge of oldestFirst) {
    const named = targetsOf(merge, earlier);
    const targets = named.filter((target) => target !== undefined);
    const isExact = isRevertTitle(merge.title) && targets.length === named.length;
    if (targets.length > 0) {
      reverts.push({ revert: merge, targets, isExact });
    }
    remember(earlier, merge);
  }
  return reverts;
}

/**
 * The reverts of changes in the same range, oldest first. A revert that is itself reverted does not
 * count.
 */
export function revertsIn(oldestFirst: readonly Merge[]): Revert[] {
  if (!oldestFirst.some(mentionsRevert)) {
    return [];
  }

  const undone = new Set<Merge>();
  const inForce: Revert[] = [];
  for (const found of allReverts(oldestFirst).reverse()) {
    if (undone.has(found.revert)) {
      continue;
    }
    for (const target of found.targets) {
      undone.add(target);
    }
    inForce.push(found);
  }
  return inForce.reverse();
}
