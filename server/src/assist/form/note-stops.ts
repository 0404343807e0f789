/** The stops at a release note and at its categories. */
import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { categoryFault, type DraftNote } from '../../draft/note';
import { findCategory, hasTypedFence, isFencedSection, noneOf } from '../../profile/note-form';
import { replace } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { spanAt, type Span } from '../../text/span';
import { openNote, saysNothing } from '../snippets/empty-note';
import { withoutMarks } from '../snippets/syntax';
import {
  NO_MARGIN,
  placeInLine,
  placeOfText,
  placeOnOwnLine,
  type Stop,
  type StopPlace,
} from './stop';

/** A list item with nothing in it yet. */
const BARE_BULLET = /^\s*[-*]$/;

/** Where the words of a note go while it has none. */
function placeForWords(draft: Draft, form: NoteForm, note: DraftNote): StopPlace {
  const line = lineAt(draft.lines, note.end);
  const hasCategory = note.end > note.start;
  if (hasCategory) {
    return placeOfText(draft, spanAt(line.end));
  }

  if (note.holder.block) {
    const fenceLine = lineAt(draft.lines, note.holder.opening.end);
    return placeOnOwnLine(draft, fenceLine.end, NO_MARGIN);
  }

  const hasBullet = BARE_BULLET.test(draft.text.slice(line.start, note.end));
  if (hasBullet || form.syntax === 'line') {
    return placeInLine(draft, note.end);
  }
  return placeOnOwnLine(draft, line.end, { above: 1, below: isFencedSection(form) ? 0 : 1 });
}

/** The categories that stand apart from the note: on its fence, or in a list of their own. */
function categorySpans(draft: Draft, form: NoteForm, { marks }: DraftNote): Span[] {
  const [first] = marks.list;
  if (hasTypedFence(form)) {
    return first ? marks.list : [spanAt(marks.end)];
  }
  if (form.categoriesIn !== 'list' || !first) {
    return [];
  }
  if (first.name === '') {
    return [spanAt(lineAt(draft.lines, first.start).end)];
  }
  return [{ start: first.start, end: marks.end }];
}

/**
 * A stop for each category that stands apart. Only one that is wrong or missing needs an answer.
 */
function categoryStops(description: Description, form: NoteForm, note: DraftNote): Stop[] {
  const fault = categoryFault(note, form);
  const isFirstKnown = findCategory(form.categories, note.marks.list[0]?.name ?? '') !== undefined;
  // Beside an empty note, a category on the fence is the template's, and may not be the right one.
  const isPreset = hasTypedFence(form) && saysNothing(description, note);

  return categorySpans(description.draft, form, note).map(({ start, end }, index) => {
    const isWrong = fault !== undefined && (index >= fault.index || !isFirstKnown);
    let state: Stop['state'] = 'answered';
    if (start === end) {
      state = 'empty';
    } else if (isWrong || isPreset) {
      state = 'sample';
    }
    return { asks: 'category', start, end, reach: { start, end }, state, isOptional: !isWrong };
  });
}

function placeOfNote(draft: Draft, form: NoteForm, note: DraftNote): StopPlace {
  if (note.text !== '') {
    return placeOfText(draft, note.content);
  }
  if (note.saysNone) {
    return placeOfText(draft, note.marks);
  }
  return placeForWords(draft, form, note);
}

function stateOf(description: Description, note: DraftNote): Stop['state'] {
  if (!saysNothing(description, note)) {
    return 'answered';
  }
  return note.text === '' ? 'empty' : 'sample';
}

/** Whether one of the project's checks lets this pull request go without a note. */
function isExcused(description: Description): boolean {
  return description.programResults.some((result) => result.isExcused);
}

/**
 * Where the cursor counts as being at a note. Its category is typed at the same stop: before the
 * words on their line, or as a subheading anywhere in an empty holder.
 */
function reachOfNote(draft: Draft, note: DraftNote, words: StopPlace): Span {
  const lineStart = lineAt(draft.lines, words.start).start;
  const afterOpening = Math.max(lineStart, note.holder.opening.end);
  const start = Math.min(words.reach.start, afterOpening);
  if (note.text !== '') {
    return { start, end: words.reach.end };
  }
  return { start, end: Math.max(words.reach.end, note.holder.end) };
}

function stopAtWords(description: Description, form: NoteForm, note: DraftNote): Stop {
  // Where there is a word for "no note", an empty note is still an unanswered question.
  const mayStayEmpty = !form.required && noneOf(form) === undefined;
  const place = placeOfNote(description.draft, form, note);
  return {
    asks: 'note',
    state: stateOf(description, note),
    isOptional: mayStayEmpty || isExcused(description),
    ...place,
    reach: reachOfNote(description.draft, note, place),
  };
}

/** The stop for a required note that has no place yet. Going there writes an empty note. */
function stopForMissing(draft: Draft, form: NoteForm): Stop {
  const edit = openNote(draft, form);
  const room = replace(edit, withoutMarks(edit.text));
  const place = placeOnOwnLine(draft, edit.start);
  return { asks: 'note', state: 'empty', isOptional: false, ...place, room };
}

export function noteStops(description: Description): Stop[] {
  const { draft, profile } = description;
  const form = profile.note;
  if (!form) {
    return [];
  }
  if (draft.notes.length === 0) {
    const isWanted = form.required && !isExcused(description);
    return isWanted ? [stopForMissing(draft, form)] : [];
  }

  const visible = draft.notes.filter((note) => note.holder.block?.opening.place !== 'comment');
  return visible.flatMap((note) => [
    ...categoryStops(description, form, note),
    stopAtWords(description, form, note),
  ]);
}
