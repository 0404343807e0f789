import { matchesOf, textOf, type Span } from '../text/span';
import { FENCE, shortestUntil, skipSpace, trimSpan } from './go-text';

export const NOTE_NEEDED = 'do-not-merge/release-note-label-needed';

export type NoteLabel = typeof NOTE_NEEDED | 'release-note' | 'release-note-none' | 'release-note-action-required';

const TAG = 'release-note';
const OLD_HEADING = 'Release note**:';

/** Where the fence after the old bold heading is, if only space and one plain comment lie between them. */
function fenceAfterHeading(body: string, headingEnd: number): number | undefined {
  const comment = /<!--[^<>]*>/y;
  comment.lastIndex = skipSpace(body, headingEnd);
  const afterSpace = comment.lastIndex;
  const skipped = comment.exec(body)?.[0] ?? '';
  const at = skipped.length >= 7 && skipped.endsWith('-->') ? skipSpace(body, comment.lastIndex) : afterSpace;
  return body.startsWith(FENCE, at) ? at : undefined;
}

/** Where Prow finds the note, trimmed. It searches raw text, and is blind to comments and nesting. */
export function findProwNote(body: string): Span | undefined {
  const lastFence = body.lastIndexOf(FENCE);
  for (const match of matchesOf(/Release note\*\*:|```release-note/g, body)) {
    const isHeading = match[0] === OLD_HEADING;
    const fence = isHeading ? fenceAfterHeading(body, match.index + OLD_HEADING.length) : match.index;
    if (fence === undefined) continue;
    const afterFence = fence + FENCE.length;
    // After the heading the tag is optional, so without a later fence the tag itself can become the note.
    const starts = body.startsWith(TAG, afterFence) ? [afterFence + TAG.length] : [];
    const start = (isHeading ? [...starts, afterFence] : starts).find((offset) => offset < lastFence);
    const note = start === undefined ? undefined : shortestUntil(body, start, FENCE);
    if (note) return trimSpan(body, note);
  }
  return undefined;
}

export function meansNoneToProw(note: string): boolean {
  const [word, another] = matchesOf(/\w+/g, note);
  return another === undefined && /^no(?:ne)?$/i.test(word?.[0] ?? '');
}

export function noteLabelOf(body: string, note: Span | undefined, labels: readonly string[]): NoteLabel {
  const text = note ? textOf(body, note) : '';
  if (text === '') return NOTE_NEEDED;
  if (meansNoneToProw(text)) return labels.includes('kind/deprecation') ? NOTE_NEEDED : 'release-note-none';
  return text.toLowerCase().includes('action required') ? 'release-note-action-required' : 'release-note';
}
