import type { Issue } from '../../../common/github/types';
import { withBody, type Description } from '../analysis/analysis';
import type { NoteForm } from '../dialects/dialect';
import type { Draft } from '../draft/draft';
import type { NoteText } from '../notes/note';
import { hasTypedFence, noneOf, writeEntry, writeNote, type NoteToWrite } from '../profile/note-form';
import { namesIn } from '../profile/profile';
import { addCommand, putNote } from '../rules/placement';
import { applyEdits, inLineEndsOf, type Edit } from '../text/edits';

/** What a parent says: its notes, that it needs none, or nothing. */
function readParent(description: Description, { body, labels }: Issue): { notes: NoteText[]; saysNone: boolean } {
  if (labels.includes('release-note-none')) return { notes: [], saysNone: true };
  const { outcome, programResults } = withBody(description, body);
  const notes = outcome.notes.map((note) => ({ ...note, text: note.text.replace(/\r\n?/g, '\n') }));
  const saysNone = programResults.some(({ found }) => found.some(({ isNone }) => isNone));
  return { notes, saysNone };
}

/** Each different note once, or the project's "no note" if every parent says that. */
function inheritedNotes(description: Description, form: NoteForm, parents: readonly Issue[]): NoteToWrite[] {
  const readings = parents.map((parent) => readParent(description, parent));
  const notes = readings.flatMap((reading) => reading.notes);
  const distinct = new Map(notes.map((note) => [JSON.stringify([note.categories, note.text]), note]));
  if (distinct.size > 0) return [...distinct.values()];
  const none = noneOf(form);
  return none && readings.every(({ saysNone }) => saysNone) ? [none] : [];
}

/** The parents that neither have a note nor say that they need none. */
export function parentsWithoutNote(description: Description, parents: readonly Issue[]): Issue[] {
  return parents.filter((parent) => {
    const { notes, saysNone } = readParent(description, parent);
    return notes.length === 0 && !saysNone;
  });
}

/** What follows the first note's words in the same block, line or section. */
function laterEntries(form: NoteForm, notes: readonly NoteToWrite[]): string {
  const entries = notes.slice(1).map((note, index) => {
    if (form.syntax === 'line') return ` ${note.text}`;
    if (form.categoriesIn !== 'subheading') return `\n${writeEntry(form, note)}`;
    const isUnderSameHeading = notes[index]?.categories?.[0] === note.categories?.[0];
    return isUnderSameHeading ? `\n${writeEntry(form, { text: note.text })}` : `\n\n${writeEntry(form, note)}`;
  });
  return entries.join('');
}

function putNotes(draft: Draft, form: NoteForm, first: NoteToWrite, others: readonly NoteToWrite[]): Edit {
  const hasHolderEach = hasTypedFence(form) || (form.syntax === 'line' && form.several === true);
  if (!hasHolderEach)
    return putNote(draft, form, { ...first, text: first.text + laterEntries(form, [first, ...others]) });
  const edit = putNote(draft, form, first);
  const gap = form.syntax === 'line' ? '\n' : '\n\n';
  const holders = others.map((note) => gap + writeNote(form, note)).join('');
  const written = edit.text.trimEnd();
  return { ...edit, text: written + holders + edit.text.slice(written.length) };
}

const textAfter = ({ text }: Draft, edit: Edit): string => applyEdits(text, inLineEndsOf(text, [edit]));

function withKinds(description: Description, parents: readonly Issue[]): Draft {
  const { draft, outcome, trace } = description;
  const kinds = namesIn(new Set(parents.flatMap(({ labels }) => labels)), 'kind');
  const missing = kinds.filter((kind) => /^[\w-]+$/.test(kind) && !outcome.labels.includes(`kind/${kind}`));
  if (missing.length === 0) return draft;
  const edit = addCommand(draft, missing.map((kind) => `/kind ${kind}`).join('\n'), trace.labelCommands.at(-1));
  return withBody(description, textAfter(draft, edit)).draft;
}

/** A cherry-pick's text with its parents' kinds, and with their notes unless it has one of its own. */
export function inheritFromParents(description: Description, parents: readonly Issue[]): string {
  const draft = withKinds(description, parents);
  const form = description.profile.note;
  if (!form || draft.notes.some((note) => note.text !== '')) return draft.text;
  const [first, ...others] = inheritedNotes(description, form, parents);
  return first ? textAfter(draft, putNotes(draft, form, first, others)) : draft.text;
}
