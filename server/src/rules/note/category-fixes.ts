/** Works out which categories an author may mean, and writes them in their place. */
import type { Category, NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { CategoryFault, DraftNote } from '../../draft/note';
import {
  categoryLists,
  nearCategory,
  shortName,
  subheadingMark,
  writeCategories,
} from '../../profile/note-form';
import { insert, replace, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { meaningOf } from './meaning';

/** The edit that gives a note the named categories, in place of any that it has. */
export function withCategories(
  draft: Draft,
  form: NoteForm,
  note: DraftNote,
  names: readonly string[],
): Edit {
  const { marks, holder } = note;
  const { block } = holder;
  const written = writeCategories(form, names);

  if (block && form.categoriesIn === 'header') {
    const start = block.start + block.opening.fence.length;
    return replace({ start, end: (block.strayHeader ?? marks).end }, written);
  }
  if (form.categoriesIn === 'subheading') {
    if (marks.list.length === 0) {
      return insert(lineAt(draft.lines, note.start).start, written);
    }
    return replace(marks, subheadingMark(form) + names.join(' '));
  }
  if (form.categoriesIn === 'list' && marks.end <= marks.start) {
    const lacksHeading = marks.start === holder.start;
    if (lacksHeading) {
      return insert(marks.start, `${form.categoryHeading ?? ''}\n${written}\n\n`);
    }
    return insert(marks.start, `\n${written}`);
  }
  return replace(marks, written);
}

const SHORTEST_PART = 3;

/** Whether a word is the end of a category's name, or has that name at its own start or end. */
function sharesPart(category: Category, word: string): boolean {
  const name = shortName(category.name).toLowerCase();
  if (word.length < SHORTEST_PART) {
    return false;
  }
  return name.endsWith(word) || word.startsWith(name) || word.endsWith(` ${name}`);
}

/** The category of a list that the author means by the word at `index`, or else by another word. */
function meantCategory(
  list: readonly Category[],
  written: readonly string[],
  index: number,
): Category | undefined {
  const word = written[index] ?? '';
  const meant =
    nearCategory(list, word) ?? list.find((category) => sharesPart(category, word.toLowerCase()));
  if (meant) {
    return meant;
  }

  // The two categories may have been written the wrong way round.
  return written
    .map((other) => nearCategory(list, other))
    .find((category) => category !== undefined);
}

/** The categories of a list that suit a note. One that means "no note" would hide a real note. */
function suitableCategories(list: readonly Category[], note: DraftNote): readonly Category[] {
  const forNotes = list.filter((category) => !category.none);
  const forNoNote = list.filter((category) => category.none);

  const meaning = meaningOf(note);
  if (meaning === 'note') {
    return forNotes;
  }
  return meaning === 'none' ? [...forNoNote, ...forNotes] : list;
}

/** Each way to complete a note's categories. What the author wrote is kept if it is understood. */
export function categoryChoices(form: NoteForm, note: DraftNote, fault: CategoryFault): string[][] {
  if (fault.kind === 'several') {
    return note.categories.map((name) => [name]);
  }

  let choices: string[][] = [[]];
  for (const [index, list] of categoryLists(form).entries()) {
    const meant = meantCategory(list, note.categories, index);
    const options = meant ? [meant] : suitableCategories(list, note);
    choices = choices.flatMap((names) => options.map((category) => [...names, category.name]));
  }
  return choices;
}
