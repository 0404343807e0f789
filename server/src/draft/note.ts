import type { Category, NoteForm } from '../dialects/dialect';
import type { NoteText } from '../notes/note';
import {
  categoryLists,
  findCategory,
  hasInlineCategories,
  hasTypedFence,
  isLoose,
  isNoneWord,
} from '../profile/note-form';
import { proseOf, scanInline } from '../text/inline';
import { textOf, trimmed, type Span } from '../text/span';
import { inlineMarks, noMarks, type CategoryMarks } from './marks';
import { readsAsNone } from './meaning';
import type { NoteBlock } from './note-blocks';

/** The block, prefixed line or section in which notes are written. */
export interface Holder extends Span {
  /** The opening fence, the prefix or the heading. */
  opening: Span;
  /** Whether the holder is written as the project's form says. */
  isInForm: boolean;
  block?: NoteBlock;
}

/** One note, with any categories on its own line. An empty holder has one without text. */
export interface DraftNote extends Span, NoteText {
  holder: Holder;
  marks: CategoryMarks;
  /** The note's words, without the white space around them. */
  content: Span;
  /** `text` with its code spans as backticks and its comments as blanks. */
  prose: string;
  /** Whether the note says "no note" in one of the project's ways. */
  saysNone: boolean;
}

/** The known category that the author has chosen for a note, if any. */
function chosenCategory(marks: CategoryMarks, words: string, form: NoteForm): Category | undefined {
  const [first] = marks.list;
  if (!first) {
    // A category that means "no note" has no words after it, so it may lack its brackets or colon.
    return hasInlineCategories(form) ? findCategory(form.categories, words) : undefined;
  }

  // While a template's list still has several categories, none of them is chosen.
  if (form.categoriesIn === 'list' && marks.list.length > 1) {
    return undefined;
  }
  return findCategory(form.categories, first.name);
}

function saysNoNote(marks: CategoryMarks, words: string, form: NoteForm): boolean {
  if (chosenCategory(marks, words, form)?.none === true) {
    return true;
  }
  return isNoneWord(form, words) || (isLoose(form) && readsAsNone(words));
}

/** The note in a stretch of its holder. `outerMarks` are its categories, if they stand apart. */
export function noteAt(
  text: string,
  span: Span,
  holder: Holder,
  form: NoteForm,
  outerMarks?: CategoryMarks,
): DraftNote {
  let marks = outerMarks ?? noMarks(span.start);
  let wordsStart = span.start;
  if (hasInlineCategories(form)) {
    marks = inlineMarks(text, span, form);
    wordsStart = marks.end;
  }

  const content = trimmed(text, { start: wordsStart, end: span.end });
  const words = textOf(text, content);
  return {
    start: span.start,
    end: span.end,
    holder,
    marks,
    content,
    text: words,
    categories: marks.list.map((mark) => mark.name),
    prose: proseOf(words, scanInline(words)),
    saysNone: saysNoNote(marks, words, form),
  };
}

export interface CategoryFault {
  kind: 'missing' | 'unknown' | 'several';
  /** This is 0 if the fault is in the note's first category, and 1 if it is in the second. */
  index: number;
}

/** What a template writes where the author is to name a category. */
const SLOT = /^(?:<.*>|replace_?me|todo|tbd|type|category|x{3,})$/i;

/** Whether a name will do as a category that the author made up. */
function isAllowedAsOwn(name: string, form: NoteForm): boolean {
  if (!form.anyCategory || SLOT.test(name)) {
    return false;
  }
  return !(hasTypedFence(form) && name.includes(' '));
}

/** Only on a fence's line, or in a list of their own, do categories stand without a note. */
function mustHaveCategories(note: DraftNote, form: NoteForm): boolean {
  if (hasTypedFence(form)) {
    return true;
  }
  if (note.saysNone) {
    return false;
  }
  return note.text !== '' || form.categoriesIn === 'list';
}

/** How a note's categories fall short of the form, if they do. */
export function categoryFault(note: DraftNote, form: NoteForm): CategoryFault | undefined {
  const written = note.marks.list;
  if (isLoose(form) && !hasInlineCategories(form)) {
    return undefined;
  }
  if (form.categoriesIn === 'list' && written.length > 1) {
    return { kind: 'several', index: 0 };
  }
  if (!mustHaveCategories(note, form)) {
    return undefined;
  }

  for (const [index, known] of categoryLists(form).entries()) {
    const name = written[index]?.name;
    if (name === undefined) {
      return { kind: 'missing', index };
    }
    if (!findCategory(known, name) && !isAllowedAsOwn(name, form)) {
      return { kind: 'unknown', index };
    }
  }
  return undefined;
}
