/** Tells a question that its author has not reached yet from a mistake. */
import type { Description } from '../../analysis/analysis';
import { sectionOf } from '../../draft/draft';
import type { Blocker } from '../../profile/program';
import { overlaps, type Span } from '../../text/span';
import { isLeftToAnswer, type Stop } from './stop';
import { stopsIn } from './stops';

/** A description without a note's block, or without a place for labels, was not started from the template. */
function hasPlace({ draft }: Description, { asks, room }: Stop): boolean {
  if (asks === 'note') return draft.notes.length > 0;
  const isMissingCommand = asks === 'label' && room?.text.includes('/') === true;
  return !isMissingCommand || sectionOf(draft, 'kind') !== undefined;
}

/**
 * The stops that wait for an answer while the description is being written. A pull request that is open is being judged
 * already. And in a file that is complete but for one answer, a blocker is what its author needs to hear of.
 */
export function questionsLeft(description: Description): Stop[] {
  const { context, title, blockers } = description;
  if (context.pull) return [];
  const open = stopsIn(description).filter((stop) => isLeftToAnswer(stop) && hasPlace(description, stop));
  const isNewDraft = title?.span !== undefined;
  return isNewDraft || open.length > 1 || blockers.length === 0 ? open : [];
}

function topicOf({ asks, group }: Stop): Blocker['topic'] | undefined {
  if (asks === 'label') return group === 'kind' ? 'kind' : 'label';
  if (asks === 'note' || asks === 'category' || asks === 'note-file') return 'note';
  return asks === 'issue' || asks === 'title' ? asks : undefined;
}

/** Whether a blocker or a finding says no more than that one of these questions is still open. */
export function awaitsAnswer(open: readonly Stop[], topic: Blocker['topic'] | undefined, span?: Span): boolean {
  return open.some((stop) => {
    if (topic !== undefined && topic === topicOf(stop)) return true;
    // Where the `/kind` line is missing, so are the other labels' lines.
    if (topic === 'label' && stop.asks === 'label' && stop.room) return true;
    return (
      span !== undefined &&
      stop.asks !== 'box' &&
      stop.asks !== 'note-file' &&
      stop.start >= 0 &&
      overlaps(stop.reach, span)
    );
  });
}
