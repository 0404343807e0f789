/** Where a project keeps its notes in files, the form's last stop leads to the branch's. */
import type { Description } from '../../analysis/analysis';
import { missingNote } from '../../profile/kept-notes';
import { insert } from '../../text/edits';
import { spanAt } from '../../text/span';
import type { Stop } from './stop';

/** Nothing is typed at it, so it stands on the empty line that ends the text. */
export function noteFileStops({ draft, context, title }: Description): Stop[] {
  const kept = context.keptNotes;
  if (!kept || context.pull) return [];
  const missing = missingNote(kept, { title: title?.text, labels: [] });
  const hasNote = (kept.files ?? []).length > 0;
  if (!missing && !hasNote) return [];

  const end = spanAt(draft.text.length);
  const room = draft.text.endsWith('\n') ? undefined : insert(end.start, '\n');
  const state = hasNote ? 'answered' : 'empty';
  return [{ asks: 'note-file', state, isOptional: missing?.severity === 'info', ...end, reach: end, room }];
}
