/** An empty note with tab stops. Completion offers the categories and the words, so nothing is chosen for the author. */
import type { Description } from '../analysis/analysis';
import type { NoteForm } from '../dialects/dialect';
import type { Draft } from '../draft/draft';
import type { DraftNote } from '../draft/note';
import {
  categoryLists,
  findCategory,
  hasTypedFence,
  writeEntry,
  writeNote,
  type NoteToWrite,
} from '../profile/note-form';
import { holdersOf, isPlaceholder } from '../rules/note/meaning';
import { appendToSection, removeWithLines, rewriteNote, toLineEnd } from '../rules/placement';
import { PROMPTS } from '../rules/prompts';
import { remove, replace, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { trimmed } from '../text/span';
import { stop, withoutMarks } from './snippet-syntax';

export const saysNothing = (description: Description, note: DraftNote): boolean =>
  !note.saysNone && (note.text === '' || isPlaceholder(description, note));

export const ACTION_NOTE = `ACTION REQUIRED: ${stop(PROMPTS.change)} ${stop(PROMPTS.action)}`;

/** Stops for the categories that stand apart from the note. Those that `old` has rightly are kept. */
export function categoryStops(form: NoteForm, old?: DraftNote): string[] | undefined {
  if (!hasTypedFence(form) && form.categoriesIn !== 'list') return undefined;
  const lists = categoryLists(form);
  const written = old?.marks.list.length === lists.length ? old.marks.list : [];
  // A fence with no word at all would be any code block.
  const unknown = form.categoriesIn === 'header' ? 'TODO' : '';
  return lists.map((list, index) => {
    const name = written[index]?.name ?? '';
    return stop(findCategory(list, name) ? name : unknown);
  });
}

/** Under a subheading the bullet comes with the category, or with the word for "no note". */
const bareForm = (form: NoteForm): NoteForm =>
  form.categoriesIn === 'subheading' ? { ...form, bullet: undefined } : form;

const emptyNote = (form: NoteForm, old?: DraftNote): NoteToWrite => ({
  text: stop(),
  categories: categoryStops(form, old),
});

export const blankNote = (form: NoteForm): string => writeNote(bareForm(form), emptyNote(form));

/** Empties the holder of a note that says nothing, or adds one where it belongs. */
export function openNote(draft: Draft, form: NoteForm, old?: DraftNote): Edit {
  if (!old) return appendToSection(draft, 'release-note', blankNote(form));
  const { holder } = old;
  const note = emptyNote(form, old);
  if (holder.block?.opening.place === 'body') {
    const marker = holder.isInForm ? holder.block.opening.tag : form.marker;
    return replace(holder, writeNote({ ...form, marker }, note));
  }
  const last = draft.notes.findLast((it) => it.holder === holder) ?? old;
  const isBareBullet =
    form.syntax === 'section' && !form.fenced && old.text === '' && /[-*]/.test(draft.text.charAt(old.start - 1));
  // The blank after an empty category's bullet is written again.
  const marks = form.categoriesIn === 'list' ? { ...old.marks, ...toLineEnd(draft, old.marks) } : old.marks;
  const edit = isBareBullet
    ? replace(lineAt(draft.lines, old.end), writeEntry(bareForm(form), { text: note.text }))
    : rewriteNote(draft, bareForm(form), { ...old, marks }, note);
  // The lines that it would add may be there already.
  const plain = withoutMarks(edit.text);
  const end = edit.start + plain.length;
  const isThere = draft.text.startsWith(plain, edit.start) && /^\n(?:\n|$)/.test(draft.text.slice(end, end + 2));
  return { ...edit, end: Math.max(edit.end, last.end, isThere ? end : 0) };
}

/** Removes the holders that a template shows as alternatives to its first, each with the line that introduces it. */
export function removeSpareHolders(draft: Draft): Edit[] {
  const { text, lines, authored } = draft;
  const [, ...spare] = holdersOf(draft);
  return spare.map((holder) => {
    const above = trimmed(text, { start: 0, end: holder.start }).end;
    const isIntroduced = text[above - 1] === ':' && authored[above - 1] === ' ';
    const edit = removeWithLines(draft, holder);
    return isIntroduced ? remove({ start: lineAt(lines, above).start, end: edit.end }) : edit;
  });
}
