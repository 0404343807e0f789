/** Where no program is known to read the notes, the form itself is all that they are held to. */
import { PLAIN_NOTE, type NoteForm } from '../dialects/dialect';
import { findMarkedNotes } from '../draft/marked-notes';
import { meaningOfText } from '../draft/meaning';
import { categoryFault, type DraftNote } from '../draft/note';
import type { Draft } from '../draft/draft';
import type { ProgramResult } from '../outcome/outcome';
import { findCategory } from '../profile/note-form';
import type { Profile } from '../profile/profile';
import { consequencesOf, type Consequences, type Refusal } from '../profile/program';
import { capitalise } from '../text/words';

function consequencesFor({ checkedBy }: NoteForm, { requiredBy }: Profile): Consequences {
  if (checkedBy !== undefined) return consequencesOf(capitalise(checkedBy));
  const misshapen = `This is not the form that ${requiredBy} asks for`;
  return {
    missing: `The release note that ${requiredBy} asks for is missing`,
    refused: misshapen,
    skipped: misshapen,
    takes: (text) => `${text} reads as a note`,
  };
}

function checkAgainstForm(
  notes: readonly DraftNote[],
  form: NoteForm,
  profile: Profile,
  labels: readonly string[],
): ProgramResult {
  const reader = {
    consequences: consequencesFor(form, profile),
    blocksMerge: form.checkedBy !== undefined,
    ignoresComments: true,
  };
  const written = notes.filter(({ holder, text, saysNone }) => holder.isInForm && (text !== '' || saysNone));
  const read = form.lastCounts ? written.filter(({ holder }) => holder === written.at(-1)?.holder) : written;
  const found = read.map(({ content, text, categories, saysNone }) => ({
    ...content,
    text,
    categories: categories.map(
      (name, index) => findCategory(index === 0 ? form.categories : form.subcategories, name)?.name ?? name,
    ),
    isNone: saysNone,
    isFiller: meaningOfText(text) !== 'note' || profile.placeholders.includes(text.toLowerCase()),
  }));
  const refusals = written
    .filter((note) => categoryFault(note, form))
    .map((span): Refusal => ({ span, cause: 'a note lacks its category', advice: 'Give it one.' }));
  const isExcused = form.noneLabel !== undefined && labels.includes(form.noneLabel);
  if (form.required && found.length === 0 && !isExcused)
    refusals.push({ cause: 'there is no note', advice: 'Add one.' });
  return { reader, found, refusals, isExcused };
}

/** In a project that has no form, a tagged block is a note, and so is what follows a line or heading that says so. */
function plainNotes(draft: Draft): DraftNote[] {
  const tagged = draft.notes.filter(({ holder, text }) => holder.isInForm && text !== '');
  return tagged.length > 0 ? tagged : findMarkedNotes({ ...draft, form: PLAIN_NOTE }, PLAIN_NOTE);
}

export const readByForm = (draft: Draft, profile: Profile, labels: readonly string[]): ProgramResult =>
  checkAgainstForm(profile.note ? draft.notes : plainNotes(draft), profile.note ?? PLAIN_NOTE, profile, labels);
