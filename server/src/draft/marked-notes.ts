/** Chooses the prefixes and headings that the author means to mark notes, and gives those notes. */
import type { MarkedForm } from '../dialects/dialect';
import { findCovering, spanAt, textOf } from '../text/span';
import { listedCategories, notesOfMarker } from './marker-notes';
import { findCommonMarkers, findOwnMarkers, findSimilarMarkers, type NoteMarker } from './markers';
import { noMarks } from './marks';
import { noteAt, type DraftNote } from './note';
import type { NoteSource } from './note-source';

/** More markers than this are a pasted log, and reading each of them would take quadratic time. */
const MOST_MARKERS = 50;

function hasText(note: DraftNote): boolean {
  return note.text !== '';
}

function notesOfMarkers(
  source: NoteSource,
  markers: readonly NoteMarker[],
  form: MarkedForm,
): DraftNote[] {
  return markers.slice(0, MOST_MARKERS).flatMap((marker, index) => {
    const limit = markers[index + 1]?.start ?? Infinity;
    return notesOfMarker(source, marker, limit, form);
  });
}

const LIST_ITEM_OR_QUOTED_HEADING = /^\s*(?:[-*+] |> ?#)/;
const MARKUP_OR_COLON = /[#*_:：=\]-]/;

/**
 * A bare `release notes` may be the end of a wrapped sentence, `- Changelog: updated` is a remark,
 * and `> ## Changelog` is someone else's heading. None of them marks a note.
 */
function isPlainlyMarker(written: string): boolean {
  return MARKUP_OR_COLON.test(written) && !LIST_ITEM_OR_QUOTED_HEADING.test(written);
}

/** In a loose form, any common marker is as good as the form's own, unless it is left empty. */
function looseNotes(source: NoteSource, form: MarkedForm): DraftNote[] {
  const own = findOwnMarkers(source, form);
  const common = findCommonMarkers(source).filter((marker) => !findCovering(own, marker.start));
  const markers = [...own, ...common]
    .filter((marker) => isPlainlyMarker(textOf(source.text, marker)))
    .sort((a, b) => a.start - b.start);

  const notes = notesOfMarkers(source, markers, form);
  let chosen = notes.filter((note) => hasText(note) || note.marks.list.length > 0);
  if (chosen.length === 0) {
    chosen = notes.filter((note) => findCovering(own, note.holder.start));
  }

  for (const note of chosen) {
    note.holder.isInForm = true;
  }
  return chosen;
}

/**
 * Beside `Notes: Fixed a leak.`, a second `Notes:` above a list with another bullet than the
 * form's is a remark to reviewers.
 */
function withoutRemarks(text: string, notes: DraftNote[], form: MarkedForm): DraftNote[] {
  if (form.syntax !== 'line') {
    return notes;
  }

  const leadOf = (note: DraftNote): string => text.slice(note.holder.opening.end, note.start);
  const isOnPrefixLine = (note: DraftNote): boolean => !leadOf(note).includes('\n');
  if (!notes.some((note) => hasText(note) && isOnPrefixLine(note))) {
    return notes;
  }

  const bullet = form.bullet ?? '';
  return notes.filter((note) => isOnPrefixLine(note) || leadOf(note).trimEnd().endsWith(bullet));
}

/**
 * An author who lists a category such as "Not for changelog" may delete the note's own heading.
 * That category then says "no note" by itself.
 */
function noneByCategoryAlone(source: NoteSource, form: MarkedForm): DraftNote[] {
  if (form.categoryHeading === undefined) {
    return [];
  }

  const marks = listedCategories(source, form) ?? noMarks(0);
  const holder = { ...marks, opening: marks, isInForm: true };
  const note = noteAt(source.text, spanAt(marks.end), holder, form, marks);
  return note.saysNone ? [note] : [];
}

/** Where no note is written in form, a marker such as `Release note -` may be meant as `Notes:`. */
function nearlyMarkedNotes(
  source: NoteSource,
  ownNotes: DraftNote[],
  form: MarkedForm,
): DraftNote[] {
  const similar = findSimilarMarkers(source, form);
  // A similar marker below the form's own is not the text of a note, but the start of one.
  const startsWithMarker = ownNotes.some(
    (note) => hasText(note) && findCovering(similar, note.start),
  );
  if (ownNotes.length > 0 && !startsWithMarker) {
    return ownNotes;
  }

  const notes = notesOfMarkers(source, similar, form).filter(hasText);
  return notes.length > 0 ? notes : noneByCategoryAlone(source, form);
}

/** The notes that follow a prefix or a heading, however nearly right that is written. */
export function findMarkedNotes(source: NoteSource, form: MarkedForm): DraftNote[] {
  if (form.loose) {
    return looseNotes(source, form);
  }

  const notes = notesOfMarkers(source, findOwnMarkers(source, form), form);
  const inForm = notes.filter((note) => note.holder.isInForm);
  if (!inForm.some(hasText)) {
    return nearlyMarkedNotes(source, notes, form);
  }

  // Beside a note that is in form, a miswritten marker counts only as one of several, with text.
  if (form.several) {
    return notes.filter((note) => note.holder.isInForm || hasText(note));
  }
  return withoutRemarks(source.text, inForm, form);
}
