/** A model of Prow's release-note plugin, which labels a pull request by its note. */
import { consequencesOf, type NoteReader, type PullFacts, type Refusal } from '../profile/program';
import { matchesOf, matchSpan, textOf, type Span } from '../text/span';
import { FENCE, shortestUntil, skipSpace, trimSpan } from './go-text';

export const NOTE_NEEDED = 'do-not-merge/release-note-label-needed';

export type NoteLabel =
  typeof NOTE_NEEDED | 'release-note' | 'release-note-none' | 'release-note-action-required';

const TAG = 'release-note';
/** The end of the heading `**Release note**:` in old templates. A block below it needs no tag. */
const OLD_HEADING = 'Release note**:';
const HEADING_OR_FENCE = /Release note\*\*:|```release-note/g;
const PLAIN_COMMENT = /<!--[^<>]*-->/y;
/** The line that Kubernetes' script writes: `Cherry pick of #1 on release-1.30.` */
const CHERRY_PICK = /Cherry pick of #(?<parent>\d{1,9}) on release-\d+\.\d+./;

/** Where the fence after the old heading is, if only space and one plain comment lie between. */
function fenceAfterHeading(body: string, headingEnd: number): number | undefined {
  let offset = skipSpace(body, headingEnd);
  PLAIN_COMMENT.lastIndex = offset;
  if (PLAIN_COMMENT.test(body)) {
    offset = skipSpace(body, PLAIN_COMMENT.lastIndex);
  }
  return body.startsWith(FENCE, offset) ? offset : undefined;
}

/** Where the note starts that follows a match of `HEADING_OR_FENCE`. */
function startOfNote(body: string, match: RegExpExecArray, lastFence: number): number | undefined {
  const isHeading = match[0] === OLD_HEADING;
  const fence = isHeading ? fenceAfterHeading(body, matchSpan(match).end) : match.index;
  if (fence === undefined) {
    return undefined;
  }

  const afterFence = fence + FENCE.length;
  const afterTag = afterFence + TAG.length;
  if (body.startsWith(TAG, afterFence) && afterTag < lastFence) {
    return afterTag;
  }
  // Below the heading the tag is optional, so in an otherwise empty block it becomes the note.
  if (isHeading && afterFence < lastFence) {
    return afterFence;
  }
  return undefined;
}

/** Where Prow finds the note, trimmed. It searches raw text, and ignores comments and nesting. */
export function findProwNote(body: string): Span | undefined {
  const lastFence = body.lastIndexOf(FENCE);
  for (const match of matchesOf(HEADING_OR_FENCE, body)) {
    const start = startOfNote(body, match, lastFence);
    if (start === undefined) {
      continue;
    }
    const note = shortestUntil(body, start, FENCE);
    if (note) {
      return trimSpan(body, note);
    }
  }
  return undefined;
}

/** Prow takes "no" or "none", with any punctuation around it, to say that there is no note. */
export const meansNoneToProw = (note: string): boolean => /^\W*no(?:ne)?\W*$/i.test(note);

/** The label that Prow sets for a note. `labels` are those that the pull request has or gets. */
export function noteLabelOf(note: string, labels: readonly string[]): NoteLabel {
  // A `/release-note-none` comment sets this label, and Prow leaves it while there is no note.
  const isNone = note === '' ? labels.includes('release-note-none') : meansNoneToProw(note);
  if (isNone) {
    return labels.includes('kind/deprecation') ? NOTE_NEEDED : 'release-note-none';
  }
  if (note === '') {
    return NOTE_NEEDED;
  }
  return /action required/i.test(note) ? 'release-note-action-required' : 'release-note';
}

/** Why Prow refuses a description that has no note, if it does. */
function missingNoteRefusals(body: string, pull: PullFacts): Refusal[] {
  const refusal = { cause: 'it finds no release note', advice: 'Add one.' };
  const parent = CHERRY_PICK.exec(body)?.groups?.parent;
  if (parent === undefined || pull.baseBranch === 'master') {
    return [refusal];
  }

  // A cherry-pick to another branch needs no note if the original pull request has one.
  const labels = pull.labelsOf(Number(parent));
  if (!labels) {
    return [{ ...refusal, unless: `#${parent} has a note` }];
  }
  const parentHasNote =
    labels.includes('release-note') || labels.includes('release-note-action-required');
  return parentHasNote ? [] : [refusal];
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
      return { found: [], refusals: isBlocked ? missingNoteRefusals(body, pull) : [] };
    }

    const found = [{ text, categories: [], isNone: meansNoneToProw(text), ...span }];
    if (!isBlocked) {
      return { found, refusals: [] };
    }
    // The only text that Prow refuses is `NONE` in a pull request of the kind `deprecation`.
    const advice = 'Say what is deprecated and what replaces it.';
    return { found, refusals: [{ span, cause: 'a deprecation needs a note', advice }] };
  },
};
