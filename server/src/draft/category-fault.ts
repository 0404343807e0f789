import type { NoteForm } from '../dialects/dialect';
import { categoryLists, findCategory, hasTypedFence } from '../profile/note-form';
import type { Note } from './note';

export interface CategoryFault {
  kind: 'missing' | 'unknown' | 'several';
  /** Whether it is the first category or the second. */
  index: number;
}

/** What a template writes where the author is to name a category. */
const SLOT = /^(?:<.*>|replace_?me|todo|tbd|type|category|x{3,})$/i;

/** How a note's categories fall short of the form, if they do. */
export function categoryFault({ marks, saysNone, text }: Note, form: NoteForm): CategoryFault | undefined {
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
