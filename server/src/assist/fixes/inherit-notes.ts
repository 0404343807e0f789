/** Copies the kinds and the notes of the pull requests that a cherry-pick was made from. */
import type { Issue } from '../../../../common/github/types';
import { withBody, type Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { NoteText } from '../../notes/note';
import {
  hasTypedFence,
  noneOf,
  writeEntry,
  writeNote,
  type NoteToWrite,
} from '../../profile/note-form';
import { namesIn } from '../../profile/profile';
import { addCommand, putNote } from '../../rules/placement';
import { applyEdits, inLineEndsOf, type Edit } from '../../text/edits';

/** What a parent's description says: its notes, that it needs none, or neither. */
interface ParentNotes {
  notes: NoteText[];
  saysNone: boolean;
}

function readParent(description: Description, parent: Issue): ParentNotes {
  if (parent.labels.includes('release-note-none')) {
    return { notes: [], saysNone: true };
  }

  const { outcome, programResults } = withBody(description, parent.body);
  const notes = outcome.notes.map((note) => ({ ...note, text: note.text.replace(/\r\n?/g, '\n') }));
  const saysNone = programResults.some((result) => result.found.some((note) => note.isNone));
  return { notes, saysNone };
}

/** Each different note once, or the project's "no note" if every parent says that. */
function inheritedNotes(
  description: Description,
  form: NoteForm,
  parents: readonly Issue[],
): NoteToWrite[] {
  const readings = parents.map((parent) => readParent(description, parent));
  const distinct = new Map<string, NoteText>();
  for (const note of readings.flatMap((reading) => reading.notes)) {
    distinct.set(JSON.stringify([note.categories, note.text]), note);
  }
  if (distinct.size > 0) {
    return [...distinct.values()];
  }

  const none = noneOf(form);
  const allSayNone = readings.every((reading) => reading.saysNone);
  return none && allSayNone ? [none] : [];
}

/** The parents that neither have a note nor say that they need none. */
export function parentsWithoutNote(description: Description, parents: readonly Issue[]): Issue[] {
  return parents.filter((parent) => {
    const { notes, saysNone } = readParent(description, parent);
    return notes.length === 0 && !saysNone;
  });
}

/** A note as it is written after the `previous` one in the same block, line or section. */
function writeAfter(form: NoteForm, previous: NoteToWrite, note: NoteToWrite): string {
  if (form.syntax === 'line') {
    return ` ${note.text}`;
  }
  if (form.categoriesIn !== 'subheading') {
    return `\n${writeEntry(form, note)}`;
  }

  const isUnderSameHeading = previous.categories?.[0] === note.categories?.[0];
  if (isUnderSameHeading) {
    return `\n${writeEntry(form, { text: note.text })}`;
  }
  return `\n\n${writeEntry(form, note)}`;
}

function putInOneHolder(
  draft: Draft,
  form: NoteForm,
  first: NoteToWrite,
  others: readonly NoteToWrite[],
): Edit {
  let { text } = first;
  let previous = first;
  for (const note of others) {
    text += writeAfter(form, previous, note);
    previous = note;
  }
  return putNote(draft, form, { ...first, text });
}

/** Writes notes, each in a block or line of its own if the form has one for each. */
function putNotes(
  draft: Draft,
  form: NoteForm,
  first: NoteToWrite,
  others: readonly NoteToWrite[],
): Edit {
  const hasHolderEach = hasTypedFence(form) || (form.syntax === 'line' && form.several === true);
  if (!hasHolderEach) {
    return putInOneHolder(draft, form, first, others);
  }

  const gap = form.syntax === 'line' ? '\n' : '\n\n';
  const furtherHolders = others.map((note) => gap + writeNote(form, note)).join('');
  const edit = putNote(draft, form, first);
  const firstHolder = edit.text.trimEnd();
  const trailingLines = edit.text.slice(firstHolder.length);
  return { ...edit, text: firstHolder + furtherHolders + trailingLines };
}

function textAfter({ text }: Draft, edit: Edit): string {
  return applyEdits(text, inLineEndsOf(text, [edit]));
}

/** A label's name that can be given in a command. */
const PLAIN_NAME = /^[\w-]+$/;

/** The draft with a `/kind` command for each of the parents' kinds that it lacks. */
function withKinds(description: Description, parents: readonly Issue[]): Draft {
  const { draft, outcome, trace } = description;
  const labels = new Set(parents.flatMap((parent) => parent.labels));
  const missing = namesIn(labels, 'kind').filter(
    (kind) => PLAIN_NAME.test(kind) && !outcome.labels.includes(`kind/${kind}`),
  );
  if (missing.length === 0) {
    return draft;
  }

  const commands = missing.map((kind) => `/kind ${kind}`).join('\n');
  const edit = addCommand(draft, commands, trace.labelCommands.at(-1));
  return withBody(description, textAfter(draft, edit)).draft;
}

/** A cherry-pick's text with its parents' kinds, and with their notes unless it has one itself. */
export function inheritFromParents(description: Description, parents: readonly Issue[]): string {
  const draft = withKinds(description, parents);
  const form = description.profile.note;
  if (!form || draft.notes.some((note) => note.text !== '')) {
    return draft.text;
  }

  const [first, ...others] = inheritedNotes(description, form, parents);
  if (!first) {
    return draft.text;
  }
  return textAfter(draft, putNotes(draft, form, first, others));
}
