/** Which section of a changelog a note goes to, and the order of the sections. */
import { groupBy } from '../text/group';
import { capitalise } from '../text/words';
import type { Note } from './note';

/** The titles of a project's categories, in the order in which they are published. */
export type Layout = ReadonlyMap<string, string>;

export type Placed = Pick<Note, 'categories' | 'requiresAction'>;

export const URGENT_SECTION = 'Urgent Upgrade Notes';
const UNCATEGORIZED = 'Uncategorized';

/** Of several categories, the first in the layout counts. */
export function sectionOf({ categories, requiresAction }: Placed, layout: Layout): string {
  if (requiresAction) return URGENT_SECTION;
  const category = [...layout.keys()].find((it) => categories.includes(it)) ?? categories[0];
  return category === undefined ? UNCATEGORIZED : (layout.get(category) ?? category.replace(/[^\s-]+/g, capitalise));
}

/** Urgent notes come first, then the categories that the layout does not know, by name. */
export function bySectionOrder(layout: Layout): (a: string, b: string) => number {
  const titles = [...layout.values(), UNCATEGORIZED];
  const rank = (title: string): number => (title === URGENT_SECTION ? -2 : titles.indexOf(title));
  return (a, b) => rank(a) - rank(b) || byUtf8(a, b);
}

export function intoSections<Item extends Placed>(
  notes: readonly Item[],
  layout: Layout,
): { title: string; notes: Item[] }[] {
  const sections = groupBy(notes, (note) => sectionOf(note, layout));
  return [...sections.keys()]
    .sort(bySectionOrder(layout))
    .map((title) => ({ title, notes: sections.get(title) ?? [] }));
}

/** UTF-16 puts emoji before U+E000 to U+FFFF, where the order of bytes puts them after. */
export function byUtf8(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}
