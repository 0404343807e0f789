import type { Edit } from '../../common/form';
import { growthOf, lineEdits } from '../form/edits';

/**
 * The edits that bring the changes from `before` to `after` into a text that started as `before`. Where the author
 * has changed the same lines, theirs stay, and `isWhole` is false.
 */
export function rebasedEdits(text: string, before: string, after: string): { edits: Edit[]; isWhole: boolean } {
  const own = lineEdits(before, text);
  const changes = lineEdits(before, after);
  const edits = changes
    .filter(({ start, end }) => !own.some((it) => (it.start < end && start < it.end) || it.start === start))
    .map((edit) => {
      const growth = own.reduce((sum, it) => (it.end <= edit.start ? sum + growthOf(it) : sum), 0);
      return { ...edit, start: edit.start + growth, end: edit.end + growth };
    });
  return { edits, isWhole: edits.length === changes.length };
}
