/** The stops at a release note and at its categories. */
import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { categoryFault, type DraftNote } from '../../draft/note';
import { findCategory, hasTypedFence, isFencedSection, noneOf } from '../../profile/note-form';
import { replace } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { spanAt, type Span } from '../../text/span';
import { openNote, saysNothing } from '../note-snippet';
import { withoutMarks } from '../snippet-syntax';
import { placeInLine, placeOfText, placeOnOwnLine, TIGHT, type Place, type Stop } from './stop';

/** Where the words of a note go while it has none. */
function placeForWords(draft: Draft, form: NoteForm, note: DraftNote): Place {
  const { text, lines } = draft;
  const { block, opening } = note.holder;
  const line = lineAt(lines, note.end);
  const hasCategory = note.end > note.start;
  const hasBullet = /^\s*[-*]$/.test(text.slice(line.start, note.end));
  if (hasCategory) return placeOfText(draft, spanAt(line.end));
  if (block) return placeOnOwnLine(draft, lineAt(lines, opening.end).end, TIGHT);
  if (hasBullet || form.syntax === 'line') return placeInLine(draft, note.end);
  return placeOnOwnLine(draft, line.end, { above: 1, below: isFencedSection(form) ? 0 : 1 });
}

/** The categories that stand apart from the note: on its fence, or in a list of their own. */
function categorySpans({ lines }: Draft, form: NoteForm, { marks }: DraftNote): Span[] {
  if (hasTypedFence(form)) return marks.list.length > 0 ? marks.list : [spanAt(marks.end)];
  const [first] = marks.list;
  if (form.categoriesIn !== 'list' || !first) return [];
  if (first.name === '') return [spanAt(lineAt(lines, first.start).end)];
  return [{ start: first.start, end: marks.end }];
}

function categoryStops(description: Description, form: NoteForm, note: DraftNote): Stop[] {
  const { draft } = description;
  const fault = categoryFault(note, form);
  // Beside an empty note, a category on the fence is the template's, and may or may not be the right one.
  const isPreset = hasTypedFence(form) && saysNothing(description, note);
  return categorySpans(draft, form, note).map(({ start, end }, index) => {
    const isKnown = findCategory(form.categories, note.marks.list[0]?.name ?? '') !== undefined;
    const isWrong = fault !== undefined && (index >= fault.index || !isKnown);
    const stop: Stop = { asks: 'category', start, end, reach: { start, end }, state: 'answered', isOptional: !isWrong };
    if (start === end) return { ...stop, state: 'empty' };
    return isWrong || isPreset ? { ...stop, state: 'sample' } : stop;
  });
}

function placeOfNote(draft: Draft, form: NoteForm, note: DraftNote): Place {
  if (note.text !== '') return placeOfText(draft, note.content);
  return note.saysNone ? placeOfText(draft, note.marks) : placeForWords(draft, form, note);
}

function stateOf(description: Description, note: DraftNote): Stop['state'] {
  if (!saysNothing(description, note)) return 'answered';
  return note.text === '' ? 'empty' : 'sample';
}

function stopAtWords(description: Description, form: NoteForm, note: DraftNote): Stop {
  const { draft, programResults } = description;
  // Where there is a word for "no note", an empty one is still a question that has not been answered.
  const mayStayEmpty = !form.required && noneOf(form) === undefined;
  const isOptional = mayStayEmpty || programResults.some(({ isExcused }) => isExcused);
  const place = placeOfNote(draft, form, note);
  // A category is typed at the same stop: before the words, or as a subheading anywhere in an empty holder.
  const start = Math.min(place.reach.start, Math.max(lineAt(draft.lines, place.start).start, note.holder.opening.end));
  const end = note.text === '' ? Math.max(place.reach.end, note.holder.end) : place.reach.end;
  return { asks: 'note', state: stateOf(description, note), isOptional, ...place, reach: { start, end } };
}

/** Going there writes an empty note, since the project asks for one. */
function stopForMissing({ draft, programResults }: Description, form: NoteForm): Stop[] {
  if (!form.required || programResults.some(({ isExcused }) => isExcused)) return [];
  const edit = openNote(draft, form);
  const room = replace(edit, withoutMarks(edit.text));
  return [{ asks: 'note', state: 'empty', isOptional: false, ...placeOnOwnLine(draft, edit.start), room }];
}

export function noteStops(description: Description): Stop[] {
  const { draft, profile } = description;
  const form = profile.note;
  if (!form) return [];
  if (draft.notes.length === 0) return stopForMissing(description, form);
  const inView = draft.notes.filter(({ holder }) => holder.block?.opening.place !== 'comment');
  return inView.flatMap((note) => [...categoryStops(description, form, note), stopAtWords(description, form, note)]);
}
