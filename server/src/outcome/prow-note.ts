import { consequencesOf, type NoteReader, type PullFacts, type Refusal } from '../profile/program';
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

export const meansNoneToProw = (note: string): boolean => /^\W*no(?:ne)?\W*$/i.test(note);

/** `labels` are those that the pull request has or gets. */
export function noteLabelOf(note: string, labels: readonly string[]): NoteLabel {
  // A `/release-note-none` comment sets this label, and Prow leaves it while the description has no note.
  const isNone = note === '' ? labels.includes('release-note-none') : meansNoneToProw(note);
  if (isNone) return labels.includes('kind/deprecation') ? NOTE_NEEDED : 'release-note-none';
  if (note === '') return NOTE_NEEDED;
  return /action required/i.test(note) ? 'release-note-action-required' : 'release-note';
}

/** A cherry-pick of one pull request, to a branch other than `master`, needs no note if its parent has one. */
function refusalOfAbsence(body: string, pull: PullFacts): Refusal | undefined {
  const refusal = { cause: 'it finds no release note', advice: 'Add one.' };
  const parent = /Cherry pick of #(\d{1,9}) on release-\d+\.\d+./.exec(body)?.[1];
  if (parent === undefined || pull.baseBranch === 'master') return refusal;
  const labels = pull.labelsOf(Number(parent));
  if (!labels) return { ...refusal, unless: `#${parent} has a note` };
  return labels.includes('release-note') || labels.includes('release-note-action-required') ? undefined : refusal;
}

const BLOCKS = 'Prow will block the merge';

export const prowNotes: NoteReader = {
  consequences: { ...consequencesOf('Prow'), missing: BLOCKS, refused: BLOCKS },
  blocksMerge: true,
  read(body, _form, pull) {
    const span = findProwNote(body);
    const text = span ? textOf(body, span) : '';
    const isBlocked = noteLabelOf(text, pull.labels) === NOTE_NEEDED;
    if (!span || text === '') {
      const refusal = isBlocked ? refusalOfAbsence(body, pull) : undefined;
      return { found: [], refusals: refusal ? [refusal] : [] };
    }
    const found = [{ text, categories: [], isNone: meansNoneToProw(text), ...span }];
    const advice = 'Say what is deprecated and what replaces it.';
    return { found, refusals: isBlocked ? [{ span, cause: 'a deprecation needs a note', advice }] : [] };
  },
};
