/** Where no program is known to read the notes, the form itself is all that they are held to. */
import type { NoteForm } from '../dialects/dialect';
import { categoryFault } from '../draft/note';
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

export function checkAgainstForm(
  { notes }: Draft,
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
  const found = written.map(({ content, text, categories, saysNone }) => ({
    ...content,
    text,
    categories: categories.map(
      (name, index) => findCategory(index === 0 ? form.categories : form.subcategories, name)?.name ?? name,
    ),
    isNone: saysNone,
  }));
  const refusals = written
    .filter((note) => categoryFault(note, form))
    .map((span): Refusal => ({ span, cause: 'a note lacks its category', advice: 'Give it one.' }));
  const isExcused = form.noneLabel !== undefined && labels.includes(form.noneLabel);
  if (form.required && found.length === 0 && !isExcused)
    refusals.push({ cause: 'there is no note', advice: 'Add one.' });
  return { reader, found, refusals, isExcused };
}
