/** Tells a question that its author has not reached yet from a mistake. */
import type { Description } from '../../analysis/analysis';
import { sectionOf } from '../../draft/draft';
import type { Blocker } from '../../profile/program';
import { overlaps, type Span } from '../../text/span';
import { isLeftToAnswer, lacksCommand, type Stop } from './stop';
import { stopsIn } from './stops';

/**
 * Whether the description has a place for a stop's answer. One without a note's block, or without
 * a section for labels, was not started from the template, and so that answer is really missing.
 */
function hasPlace({ draft }: Description, stop: Stop): boolean {
  if (stop.asks === 'note') {
    return draft.notes.length > 0;
  }
  return !lacksCommand(stop) || sectionOf(draft, 'kind') !== undefined;
}

/** The stops that wait for an answer, as long as the description is still being written. */
export function questionsLeft(description: Description): Stop[] {
  const { context, title, blockers } = description;
  // A pull request that is open is being judged already.
  if (context.pull) {
    return [];
  }

  const open = stopsIn(description).filter(
    (stop) => isLeftToAnswer(stop) && hasPlace(description, stop),
  );
  const isNewDraft = title?.span !== undefined;
  // In a file that is complete but for one answer, a blocker is what its author needs to hear of.
  const isFinishedButBlocked = !isNewDraft && open.length <= 1 && blockers.length > 0;
  return isFinishedButBlocked ? [] : open;
}

/** The topic of the blockers that answering a stop may clear. */
function topicOf(stop: Stop): Blocker['topic'] | undefined {
  switch (stop.asks) {
    case 'label':
      return stop.group === 'kind' ? 'kind' : 'label';
    case 'note':
    case 'category':
    case 'note-file':
      return 'note';
    case 'issue':
    case 'title':
      return stop.asks;
    default:
      return undefined;
  }
}

function isOnTopic(stop: Stop, topic: Blocker['topic']): boolean {
  // Where the `/kind` line is missing, its stop stands for the other labels' lines too.
  const standsForAllLabels = stop.asks === 'label' && stop.room !== undefined;
  return topic === topicOf(stop) || (topic === 'label' && standsForAllLabels);
}

/** Whether a span of the description's body is where a stop's answer will be typed. */
function isAtAnswer(stop: Stop, span: Span): boolean {
  const isTypedInBody = stop.asks !== 'box' && stop.asks !== 'note-file' && stop.start >= 0;
  return isTypedInBody && overlaps(stop.reach, span);
}

/** Whether a blocker or a finding says no more than that one of the `open` stops is unanswered. */
export function awaitsAnswer(
  open: readonly Stop[],
  topic: Blocker['topic'] | undefined,
  span?: Span,
): boolean {
  if (topic !== undefined && open.some((stop) => isOnTopic(stop, topic))) {
    return true;
  }
  return span !== undefined && open.some((stop) => isAtAnswer(stop, span));
}
