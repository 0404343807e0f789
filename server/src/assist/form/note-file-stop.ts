/** Where a project keeps its notes in files, the form's last stop leads to the branch's. */
import type { Description } from '../../analysis/analysis';
import { missingNote } from '../../profile/kept-notes';
import { insert } from '../../text/edits';
import { spanAt } from '../../text/span';
import type { Stop } from './stop';

/** The stop for the note's file, if one is wanted. Nothing is typed there, so it ends the text. */
export function noteFileStops({ draft, context, title }: Description): Stop[] {
  const kept = context.keptNotes;
  if (!kept || context.pull) {
    return [];
  }
  const missing = missingNote(kept, { title: title?.text, labels: [] });
  const hasNote = (kept.files ?? []).length > 0;
  if (!missing && !hasNote) {
    return [];
  }

  const end = spanAt(draft.text.length);
  const stop: Stop = {
    asks: 'note-file',
    state: hasNote ? 'answered' : 'empty',
    isOptional: missing?.severity === 'info',
    ...end,
    reach: end,
  };
  if (!draft.text.endsWith('\n')) {
    stop.room = insert(end.start, '\n');
  }
  return [stop];
}
