/**
 * An empty note with tab stops. Completion offers the categories and the words, so nothing is
 * chosen for the author.
 */
import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import {
  categoryLists,
  findCategory,
  hasTypedFence,
  writeEntry,
  writeNote,
  type NoteToWrite,
} from '../../profile/note-form';
import { holdersOf, isPlaceholder } from '../../rules/note/meaning';
import { appendToSection, removeWithLines, rewriteNote, toLineEnd } from '../../rules/placement';
import { PROMPTS } from '../../rules/prompts';
import { remove, replace, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import type { Span } from '../../text/span';
import { trimmed } from '../../text/span';
import { tabStop, withoutMarks } from './syntax';

/** Whether a note is empty or a placeholder. One that says "no note" has said something. */
export function saysNothing(description: Description, note: DraftNote): boolean {
  if (note.saysNone) {
    return false;
  }
  return note.text === '' || isPlaceholder(description, note);
}

export const ACTION_NOTE = `ACTION REQUIRED: ${tabStop(PROMPTS.change)} ${tabStop(PROMPTS.action)}`;

/** Tab stops for the categories that stand apart from a note. Valid ones of `old` are kept. */
export function categoryTabStops(form: NoteForm, old?: DraftNote): string[] | undefined {
  if (!hasTypedFence(form) && form.categoriesIn !== 'list') {
    return undefined;
  }
  const lists = categoryLists(form);
  const written = old?.marks.list.length === lists.length ? old.marks.list : [];
  // A fence with no word at all would be any code block.
  const unknown = form.categoriesIn === 'header' ? 'TODO' : '';
  return lists.map((list, index) => {
    const name = written[index]?.name ?? '';
    return tabStop(findCategory(list, name) ? name : unknown);
  });
}

/**
 * The form for an empty note. Under a subheading it has no bullet, which comes with the category.
 */
function bareForm(form: NoteForm): NoteForm {
  return form.categoriesIn === 'subheading' ? { ...form, bullet: undefined } : form;
}

function emptyNote(form: NoteForm, old?: DraftNote): NoteToWrite {
  return { text: tabStop(), categories: categoryTabStops(form, old) };
}

/** An empty note with its holder and its tab stops. */
export function blankNote(form: NoteForm): string {
  return writeNote(bareForm(form), emptyNote(form));
}

/** Writes an empty note in place of one that is in a line or a section. */
function rewriteAsEmpty(draft: Draft, form: NoteForm, old: DraftNote): Edit {
  const isInPlainSection = form.syntax === 'section' && !form.fenced;
  const isBareBullet = old.text === '' && /[-*]/.test(draft.text.charAt(old.start - 1));
  if (isInPlainSection && isBareBullet) {
    return replace(lineAt(draft.lines, old.end), writeEntry(bareForm(form), { text: tabStop() }));
  }

  // The blank after an empty category's bullet is written again, so it is replaced too.
  let { marks } = old;
  if (form.categoriesIn === 'list') {
    marks = { ...marks, ...toLineEnd(draft, marks) };
  }
  return rewriteNote(draft, bareForm(form), { ...old, marks }, emptyNote(form, old));
}

/** A line's end, and then a blank line or the end of the text. */
const PARAGRAPH_END = /^\n(?:\n|$)/;

/** Where an edit must end so that it does not add lines which are there already. */
function endWithoutRepeating(draft: Draft, edit: Edit): number {
  const written = withoutMarks(edit.text);
  const end = edit.start + written.length;
  const isThere =
    draft.text.startsWith(written, edit.start) &&
    PARAGRAPH_END.test(draft.text.slice(end, end + 2));
  return isThere ? Math.max(edit.end, end) : edit.end;
}

/** Empties the holder of an `old` note that says nothing, or adds a holder where it belongs. */
export function openNote(draft: Draft, form: NoteForm, old?: DraftNote): Edit {
  if (!old) {
    return appendToSection(draft, 'release-note', blankNote(form));
  }

  const { holder } = old;
  if (holder.block?.opening.place === 'body') {
    const marker = holder.isInForm ? holder.block.opening.tag : form.marker;
    return replace(holder, writeNote({ ...form, marker }, emptyNote(form, old)));
  }

  const edit = rewriteAsEmpty(draft, form, old);
  const lastInHolder = draft.notes.findLast((note) => note.holder === holder) ?? old;
  return { ...edit, end: Math.max(endWithoutRepeating(draft, edit), lastInHolder.end) };
}

/** Removes a holder, with any line of the template above it like "For a bug fix:". */
function removeWithIntroduction(draft: Draft, holder: Span): Edit {
  const edit = removeWithLines(draft, holder);
  const endAbove = trimmed(draft.text, { start: 0, end: holder.start }).end;
  // In `authored`, the template's own text is blanked out.
  const isIntroduced = draft.text[endAbove - 1] === ':' && draft.authored[endAbove - 1] === ' ';
  if (!isIntroduced) {
    return edit;
  }
  return remove({ start: lineAt(draft.lines, endAbove).start, end: edit.end });
}

/** Removes the holders that a template shows as alternatives to its first. */
export function removeSpareHolders(draft: Draft): Edit[] {
  const spare = holdersOf(draft).slice(1);
  return spare.map((holder) => removeWithIntroduction(draft, holder));
}
