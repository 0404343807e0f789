/** Where a reviewer is in a release. What was accepted is in the maps; this adds what was passed over. */
import type { Review, ReviewItem } from '../../common/review';

export const itemsOf = (review?: Review): ReviewItem[] => review?.sections.flatMap(({ items }) => items) ?? [];

/** Kept for each release in the workspace's state. */
export interface Progress {
  /** The notes that were skipped, or accepted with a problem that a map cannot mend. */
  passed: number[];
  /** The note that was last open. */
  current?: number;
}

export const hasProblems = ({ problems }: ReviewItem): boolean => problems.length > 0;

export const needsAttention = (item: ReviewItem): boolean => item.state !== 'reviewed' || hasProblems(item);

export const countLeft = (items: readonly ReviewItem[]): number =>
  items.filter(({ state }) => state !== 'reviewed').length;

export const isPassed = ({ id }: ReviewItem, { passed }: Progress): boolean => passed.includes(Number(id));

/** The id of the first note after `id`, going round, that needs attention and was not passed over. */
export function nextPending(items: readonly ReviewItem[], progress: Progress, id?: string): string | undefined {
  const after = items.findIndex((item) => item.id === id) + 1;
  const inTurn = [...items.slice(after), ...items.slice(0, after)];
  return inTurn.find((item) => needsAttention(item) && !isPassed(item, progress))?.id;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** "3 of 12 left, 1 with problems". */
export function tally(review: Review): string {
  const items = itemsOf(review);
  const left = countLeft(items);
  const flawed = items.filter(hasProblems).length;
  const count = left === 0 ? `All ${items.length} reviewed` : `${left} of ${items.length} left`;
  if (items.length === 0) return 'No notes';
  return flawed > 0 ? `${count}, ${flawed} with problems` : count;
}
