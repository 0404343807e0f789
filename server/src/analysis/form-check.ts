/** Where no program is known to read the notes, the form itself is all that they are held to. */
import { PLAIN_NOTE, type NoteForm } from '../dialects/dialect';
import type { Draft } from '../draft/draft';
import { meaningOfText } from '../draft/meaning';
import { categoryFault, type DraftNote } from '../draft/note';
import type { ProgramResult } from '../outcome/outcome';
import { findCategory, isLoose } from '../profile/note-form';
import type { Profile } from '../profile/profile';
import {
  consequencesOf,
  type Consequences,
  type FoundNote,
  type Refusal,
} from '../profile/program';
import { capitalise } from '../text/words';

function consequencesFor(form: NoteForm, profile: Profile): Consequences {
  if (form.checkedBy !== undefined) {
    return consequencesOf(capitalise(form.checkedBy));
  }

  const misshapen = `This is not the form that ${profile.requiredBy} asks for`;
  return {
    missing: `The release note that ${profile.requiredBy} asks for is missing`,
    refused: misshapen,
    skipped: misshapen,
    takes: (text) => `${text} reads as a note`,
  };
}

function isWritten(note: DraftNote): boolean {
  return note.holder.isInForm && note.text !== '';
}

/** The draft's notes that count in a project. Without a form, `notes` are those in blocks. */
function chooseNotes(draft: Draft, form: NoteForm | undefined): DraftNote[] {
  const { notes, byHabit } = draft;
  if (!form) {
    const inBlocks = notes.filter(isWritten);
    return inBlocks.length > 0 ? inBlocks : byHabit.markedNotes();
  }
  if (form.required || !isLoose(form) || notes.some(isWritten)) {
    return notes;
  }

  // Where no note is required and any marker will do, so will a `release-note` block.
  const inBlocks = byHabit.fencedNotes.filter(isWritten);
  return inBlocks.length > 0 ? inBlocks : notes;
}

function asFoundNote(note: DraftNote, form: NoteForm, profile: Profile): FoundNote {
  const { text } = note;
  const categories = note.categories.map((written, index) => {
    const known = index === 0 ? form.categories : form.subcategories;
    return findCategory(known, written)?.name ?? written;
  });
  return {
    ...note.content,
    text,
    categories,
    isNone: note.saysNone,
    isFiller: meaningOfText(text) !== 'note' || profile.placeholders.includes(text.toLowerCase()),
  };
}

function inLastHolder(notes: DraftNote[]): DraftNote[] {
  const lastHolder = notes.at(-1)?.holder;
  return notes.filter((note) => note.holder === lastHolder);
}

/** Reads a draft's notes as a program would that knew only the project's form. */
export function readByForm(
  draft: Draft,
  profile: Profile,
  labels: readonly string[],
  isAutomated: boolean,
): ProgramResult {
  const form = profile.note ?? PLAIN_NOTE;
  const blocksMerge = form.checkedBy !== undefined;
  const reader = {
    consequences: consequencesFor(form, profile),
    blocksMerge,
    ignoresComments: true,
  };

  const written = chooseNotes(draft, profile.note).filter(
    (note) => note.holder.isInForm && (note.text !== '' || note.saysNone),
  );
  const counted = form.lastCounts ? inLastHolder(written) : written;
  const found = counted.map((note) => asFoundNote(note, form, profile));

  const hasNoneLabel = form.noneLabel !== undefined && labels.includes(form.noneLabel);
  // A bot writes no note, and only a check would insist on one.
  const isExcused = hasNoneLabel || (isAutomated && !blocksMerge && written.length === 0);

  const refusals = written
    .filter((note) => categoryFault(note, form))
    .map((span): Refusal => ({ span, cause: 'a note lacks its category', advice: 'Give it one.' }));
  if (form.required && found.length === 0 && !isExcused) {
    refusals.push({ cause: 'there is no note', advice: 'Add one.' });
  }

  return { reader, found, refusals, isExcused };
}
