/** New entries as Markdown, in a project's look. */
import { groupBy } from '../../text/group';
import type { NewEntry } from './entries';
import { byGroupOrder } from './groups';
import { underlined } from './headings';
import { fill, type Look } from './look';

/** What placing an entry takes. */
export type Placeable = Pick<NewEntry, 'group' | 'text' | 'isBreaking' | 'isBot'>;

/** What ends a line and leaves that many blank ones. */
export const gap = (blankLines: number): string => '\n'.repeat(blankLines + 1);

function alphabetically(entries: readonly Placeable[]): Placeable[] {
  const keyed = entries.map((entry) => ({
    entry,
    key: entry.text.replace(/^\W+/, '').toLowerCase(),
  }));
  keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  return keyed.map(({ entry }) => entry);
}

function inOrder(oldestFirst: readonly Placeable[], order: Look['order']): readonly Placeable[] {
  if (order === 'alphabetical') {
    return alphabetically(oldestFirst);
  }
  return order === 'newest' ? oldestFirst.toReversed() : oldestFirst;
}

/** Breaking changes come first, and the updates of bots last. */
function rankInGroup({ isBreaking, isBot }: Placeable): number {
  if (isBreaking) {
    return 0;
  }
  return isBot ? 2 : 1;
}

export function inGroups(
  oldestFirst: readonly Placeable[],
  look: Look,
): { title: string; entries: Placeable[] }[] {
  const sorted = inOrder(oldestFirst, look.order).toSorted(
    (a, b) => rankInGroup(a) - rankInGroup(b),
  );
  const hasGroups = look.subheading !== '' || look.tag !== '';
  const groups = groupBy(sorted, ({ group }) => (hasGroups ? group : ''));
  const titles = [...groups.keys()].sort(byGroupOrder(look));
  return titles.map((title) => ({ title, entries: groups.get(title) ?? [] }));
}

/** Keeps the further lines of a text inside its list item. */
export const indented = (text: string, bullet: string): string =>
  text.replace(/\n(?!\n)/g, `\n${' '.repeat(bullet.length)}`);

function renderEntry({ group, text }: Placeable, { bullet, tag }: Look): string {
  const lead = tag && group ? fill(tag, { title: group }) : '';
  // A note that is a list already would otherwise get a second bullet before its first.
  const items = /^[-*+] /.test(text) ? text.slice(2).split(/\n[-*+] /) : [text];
  return items.map((item) => bullet + lead + indented(item, bullet)).join('\n');
}

export const renderList = (entries: readonly Placeable[], look: Look): string =>
  entries.map((entry) => renderEntry(entry, look)).join(gap(look.spacing.entries));

/** A group with the blank lines above it, from the end of the line before. */
export function renderGroup(title: string, entries: readonly Placeable[], look: Look): string {
  const { aboveGroup, belowGroup } = look.spacing;
  const subheading = underlined(fill(look.subheading, { title }));
  return gap(aboveGroup) + subheading + gap(belowGroup) + renderList(entries, look);
}

/** All that follows a section's heading, from the end of that line. */
export function renderBody(entries: readonly Placeable[], look: Look): string {
  const groups = inGroups(entries, look);
  if (look.subheading !== '') {
    return groups.map((group) => renderGroup(group.title, group.entries, look)).join('');
  }
  const sorted = groups.flatMap((group) => group.entries);
  return sorted.length > 0 ? gap(look.spacing.belowGroup) + renderList(sorted, look) : '';
}
