/** Where no program is known to read the notes, the form itself is all that they are held to. */
import { NOTE_BLOCK, PLAIN_NOTE, type NoteForm } from '../dialects/dialect';
import { notesInBlocks } from '../draft/fenced-notes';
import { findMarkedNotes } from '../draft/marked-notes';
import { meaningOfText } from '../draft/meaning';
import { categoryFault, type DraftNote } from '../draft/note';
import { findNoteBlocks } from '../draft/note-blocks';
import type { Draft } from '../draft/draft';
import type { ProgramResult } from '../outcome/outcome';
import { findCategory, isLoose } from '../profile/note-form';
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

/** Where no note is required and any marker will do, so will a tagged block. */
function notesOf(draft: Draft, form: NoteForm | undefined): DraftNote[] {
  const isWritten = ({ holder, text }: DraftNote): boolean => holder.isInForm && text !== '';
  if (form && (form.required || !isLoose(form) || draft.notes.some(isWritten))) return draft.notes;
  const source = { ...draft, form: NOTE_BLOCK };
  const tagged = (form ? notesInBlocks(source, findNoteBlocks(source)) : draft.notes).filter(isWritten);
  if (tagged.length > 0) return tagged;
  return form ? draft.notes : findMarkedNotes({ ...draft, form: PLAIN_NOTE }, PLAIN_NOTE);
}

export function readByForm(
  draft: Draft,
  profile: Profile,
  labels: readonly string[],
  isAutomated: boolean,
): ProgramResult {
  const [notes, form] = [notesOf(draft, profile.note), profile.note ?? PLAIN_NOTE];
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
  // A bot writes no note, and only a check would insist on one.
  const isExcused =
    (form.noneLabel !== undefined && labels.includes(form.noneLabel)) ||
    (isAutomated && !reader.blocksMerge && written.length === 0);
  if (form.required && found.length === 0 && !isExcused)
    refusals.push({ cause: 'there is no note', advice: 'Add one.' });
  return { reader, found, refusals, isExcused };
}
