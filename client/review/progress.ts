/**
 * Where a reviewer is in a release. What was accepted is in the maps; this adds what was passed
 * over.
 */
import type { Review, ReviewItem } from '../../common/review';

export const itemsOf = (review?: Review): ReviewItem[] =>
  review?.sections.flatMap(({ items }) => items) ?? [];

/** This is stored for each release in the workspace's state, so its field names must stay. */
export interface ReviewProgress {
  /** The notes that were skipped, or accepted with a problem that a map cannot mend. */
  passed: number[];
  /** The note that was last open. */
  current?: number;
}

export const hasProblems = ({ problems }: ReviewItem): boolean => problems.length > 0;

export const needsAttention = (item: ReviewItem): boolean =>
  item.state !== 'reviewed' || hasProblems(item);

export const countLeft = (items: readonly ReviewItem[]): number =>
  items.filter(({ state }) => state !== 'reviewed').length;

export const isPassed = ({ id }: ReviewItem, { passed }: ReviewProgress): boolean =>
  passed.includes(Number(id));

/**
 * The id of the first note after `id`, going round, that needs attention and was not passed over.
 */
export function nextPending(
  items: readonly ReviewItem[],
  progress: ReviewProgress,
  id?: string,
): string | undefined {
  const after = items.findIndex((item) => item.id === id) + 1;
  const fromNext = [...items.slice(after), ...items.slice(0, after)];
  return fromNext.find((item) => needsAttention(item) && !isPassed(item, progress))?.id;
}

/** Gives "1 note" or "2 notes". */
export function counted(count: number, noun: string): string {
  return count === 1 ? `1 ${noun}` : `${count} ${noun}s`;
}

/** Sums up a review, as in "3 of 12 left, 1 with problems". */
export function tally(review: Review): string {
  const items = itemsOf(review);
  if (items.length === 0) {
    return 'No notes';
  }

  const left = countLeft(items);
  const count = left === 0 ? `All ${items.length} reviewed` : `${left} of ${items.length} left`;
  const flawed = items.filter(hasProblems).length;
  return flawed > 0 ? `${count}, ${flawed} with problems` : count;
}
