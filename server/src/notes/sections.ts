/** Which section of a changelog a note goes to, and the order of the sections. */
import { groupBy } from '../text/group';
import { capitalise } from '../text/words';
import type { Note } from './note';

/** The titles of a project's categories, in the order in which they are published. */
export type SectionLayout = ReadonlyMap<string, string>;

/** What decides a note's section. */
export type SectionCriteria = Pick<Note, 'categories' | 'requiresAction'>;

export const URGENT_SECTION = 'Urgent Upgrade Notes';
const UNCATEGORIZED = 'Uncategorized';

/** "api-change" becomes "Api-Change". */
function inTitleCase(category: string): string {
  return category.replace(/[^\s-]+/g, capitalise);
}

/** The title of a note's section. Of several categories, the first in the layout counts. */
export function sectionOf(
  { categories, requiresAction }: SectionCriteria,
  layout: SectionLayout,
): string {
  if (requiresAction) {
    return URGENT_SECTION;
  }
  for (const [category, title] of layout) {
    if (categories.includes(category)) {
      return title;
    }
  }

  const [unknownCategory] = categories;
  return unknownCategory === undefined ? UNCATEGORIZED : inTitleCase(unknownCategory);
}

/**
 * Orders sections' titles: urgent notes, then those that the layout lacks by name, then the
 * layout's, then "Uncategorized".
 */
export function bySectionOrder(layout: SectionLayout): (a: string, b: string) => number {
  const titles = [...layout.values(), UNCATEGORIZED];
  // A title that the layout lacks has the rank -1.
  const rankOf = (title: string): number => (title === URGENT_SECTION ? -2 : titles.indexOf(title));
  return (a, b) => rankOf(a) - rankOf(b) || byUtf8(a, b);
}

/** Groups notes into sections, in the order in which those are published. */
export function intoSections<Item extends SectionCriteria>(
  notes: readonly Item[],
  layout: SectionLayout,
): { title: string; notes: Item[] }[] {
  const sections = groupBy(notes, (note) => sectionOf(note, layout));
  const titles = [...sections.keys()].sort(bySectionOrder(layout));
  return titles.map((title) => ({ title, notes: sections.get(title) ?? [] }));
}

/**
 * Orders strings by their bytes in UTF-8, as Go does. JavaScript's own order puts emoji before
 * U+E000 to U+FFFF.
 */
export function byUtf8(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) {
    index++;
  }
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}
