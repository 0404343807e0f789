import { withBody, type Description } from '../analysis/analysis';
import { parseDraft, type Draft } from '../draft/draft';
import { removeWithLines } from '../rules/placement';
import { applyEdits, type Edit } from '../text/edits';
import { covers } from '../text/span';
import { blanksIn } from './blanks';
import { openNote, removeHolder } from './note-snippet';
import { stop, toSnippet } from './snippet-syntax';

/** A template's own note, even `NONE`, is a sample and not the author's answer. */
function noteEdits(description: Description): Edit[] {
  const { draft, profile, context } = description;
  const samples = parseDraft(profile.template, profile, context.host).notes.map(({ text }) => text);
  const [first] = draft.notes;
  const isOpen = draft.notes.every(({ text, saysNone }) => (text === '' ? !saysNone : samples.includes(text)));
  if (!profile.note || !first || !isOpen) return [];
  const spare = [...new Set(draft.notes.map(({ holder }) => holder))].slice(1);
  return [openNote(draft, profile.note, first), ...spare.map((holder) => removeHolder(draft, holder))];
}

/** The template's commented examples, where a program would take one of them for the note. */
function misreadSamples({ draft, programResults }: Description): Edit[] {
  const samples = draft.noteBlocks.filter(({ opening }) => opening.place === 'comment');
  const isRead = programResults.some(({ found }) => found.some((note) => samples.some((it) => covers(it, note.start))));
  const hasOwnPlace = draft.notes[0]?.holder.block?.opening.place === 'body';
  return isRead && hasOwnPlace ? samples.map((it) => removeWithLines(draft, it)) : [];
}

/** Where a template leaves two empty lines for an answer, the answer takes one of them. */
function snugly({ text }: Draft, edit: Edit): Edit {
  const hasRoom = edit.text.startsWith('\n\n') && text.startsWith('\n\n\n', edit.end);
  return hasRoom ? { ...edit, end: edit.end + 1 } : edit;
}

/** A new draft as a snippet, with a tab stop for each thing that is left to answer. Nothing if there is none. */
export function formOf(description: Description): string | undefined {
  const { draft } = description;
  const others = blanksIn(description).flatMap(({ edit }) => edit ?? []);
  const edits: Edit[] = [];
  for (const edit of [...noteEdits(description), ...misreadSamples(description), ...others].map((it) =>
    snugly(draft, it),
  ))
    if (!edits.some(({ start, end }) => edit.start < end && start < edit.end)) edits.push(edit);
  const text = applyEdits(draft.text, edits);
  return text.includes(stop().charAt(0)) ? toSnippet(text) : undefined;
}

export const templateForm = (description: Description): string =>
  formOf(withBody(description, description.profile.template)) ?? toSnippet(description.profile.template);
