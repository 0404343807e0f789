import type { NoteForm } from '../dialects/dialect';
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
import { inlineMarks, noMarks, type Marks } from './marks';
import { readsAsNone } from './meaning';
import type { NoteBlock } from './note-blocks';

/** The block, prefixed line or section in which notes are written. */
export interface Holder extends Span {
  /** Its opening fence, prefix or heading. */
  opening: Span;
  /** Whether it is written as the project's form says. */
  isInForm: boolean;
  block?: NoteBlock;
}

/** One note, with any categories on its own line. An empty holder has one without text. */
export interface DraftNote extends Span, NoteText {
  holder: Holder;
  marks: Marks;
  /** Its words, without the white space around them. */
  content: Span;
  /** `text` with its code spans as backticks and its comments as blanks. */
  prose: string;
  /** It says "no note" in one of the project's ways. */
  saysNone: boolean;
}

/** The note in a stretch of its holder. `outer` are its categories, if they stand elsewhere. */
export function noteAt(text: string, span: Span, holder: Holder, form: NoteForm, outer?: Marks): DraftNote {
  const isInline = hasInlineCategories(form);
  const marks = isInline ? inlineMarks(text, span, form) : (outer ?? noMarks(span.start));
  const content = trimmed(text, { start: isInline ? marks.end : span.start, end: span.end });
  const words = textOf(text, content);
  const [first, second] = marks.list;
  // While a list still has several, none of them is chosen.
  const category =
    first && !(second && form.categoriesIn === 'list') ? findCategory(form.categories, first.name) : undefined;
  const categories = marks.list.map(({ name }) => name);
  const prose = proseOf(words, scanInline(words));
  // A category that means "no note" has nothing to be set apart from, so it may stand bare.
  const named = category ?? (isInline && !first ? findCategory(form.categories, words) : undefined);
  const saysNone = named?.none === true || isNoneWord(form, words) || (isLoose(form) && readsAsNone(words));
  return { start: span.start, end: span.end, holder, marks, content, text: words, categories, prose, saysNone };
}

export interface CategoryFault {
  kind: 'missing' | 'unknown' | 'several';
  /** Whether it is the first category or the second. */
  index: number;
}

/** What a template writes where the author is to name a category. */
const SLOT = /^(?:<.*>|replace_?me|todo|tbd|type|category|x{3,})$/i;

/** How a note's categories fall short of the form, if they do. */
export function categoryFault({ marks, saysNone, text }: DraftNote, form: NoteForm): CategoryFault | undefined {
  if (isLoose(form) && !hasInlineCategories(form)) return undefined;
  if (form.categoriesIn === 'list' && marks.list.length > 1) return { kind: 'several', index: 0 };
  // Only on a fence's line, or in a list of their own, do categories stand without a note.
  const standsAlone = hasTypedFence(form) || (form.categoriesIn === 'list' && !saysNone);
  if ((saysNone || text === '') && !standsAlone) return undefined;
  for (const [index, list] of categoryLists(form).entries()) {
    const name = marks.list[index]?.name;
    if (name === undefined) return { kind: 'missing', index };
    const mayBeOwn = form.anyCategory && !SLOT.test(name) && !(hasTypedFence(form) && name.includes(' '));
    if (!findCategory(list, name) && !mayBeOwn) return { kind: 'unknown', index };
  }
  return undefined;
}
