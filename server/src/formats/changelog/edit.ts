/** The edits that put entries into a section of a changelog, and take them out. */
import { kindOfWording } from '../../notes/kinds';
import { applyEdits, inLineEndsOf, insert, remove, replace, type Edit } from '../../text/edits';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { textOf, type Span } from '../../text/span';
import {
  isPlaceholder,
  type ChangelogFile,
  type EntryGroup,
  type ListItem,
  type ChangelogSection,
} from './document';
import { partsOf, unindented } from './entry-parts';
import { byGroupOrder, isSameTitle } from './groups';
import type { Look } from './look';
import { markerLine, type Marker } from './marker';
import { gap, inGroups, renderBody, renderGroup, renderList, type Placeable } from './render';

/** Applies edits whose texts have LF, with the line ends that the file has at each place. */
export const applied = ({ text }: ChangelogFile, edits: readonly Edit[]): string =>
  applyEdits(text, inLineEndsOf(text, edits));

/** Writes the marker of a section, in the place of its old one or below its heading. */
export function markerEdit({ marker: old, heading }: ChangelogSection, marker: Marker): Edit {
  return old ? replace(old, markerLine(marker)) : insert(heading.end, `\n${markerLine(marker)}`);
}

/** The end of the last line before `offset` that is not blank. */
function endBefore({ text, lines }: ChangelogFile, offset: number): number {
  return lineAt(lines, text.slice(0, offset).trimEnd().length).end;
}

/** Takes out whole lines, with the blank ones above them. */
export const blockRemoval = (file: ChangelogFile, { start, end }: Span): Edit =>
  remove({ start: endBefore(file, start), end });

export const groupRemoval = (file: ChangelogFile, { heading, end }: EntryGroup): Edit =>
  blockRemoval(file, { start: heading.start, end });

/**
 * Takes out an entry. A subheading goes with its last entry, unless there is other text under it.
 */
export function entryRemoval(file: ChangelogFile, group: EntryGroup, entry: ListItem): Edit {
  const next = group.entries[group.entries.indexOf(entry) + 1];
  const isFollowed = next !== undefined && file.text.slice(entry.end, next.start).trim() === '';
  if (isFollowed) {
    return remove({ start: entry.start, end: next.start });
  }
  const isAlone = group.title !== '' && group.entries.length === 1 && group.others.length === 0;
  return isAlone ? groupRemoval(file, group) : blockRemoval(file, entry);
}

/** Takes out each item such as "Nothing yet!". */
export function placeholderRemovals(
  file: ChangelogFile,
  { groups: [top] }: ChangelogSection,
): Edit[] {
  const items = top.others.filter((span) => /^\s*[-*+] /.test(textOf(file.text, span)));
  return items
    .filter((item) => isPlaceholder(file.text, item))
    .map((item) => blockRemoval(file, item));
}

/** The group of an entry that stands in the file. */
export function groupOfEntry(
  { text }: ChangelogFile,
  group: EntryGroup,
  entry: ListItem,
  look: Look,
): string {
  return look.tag === '' ? group.title : (partsOf(text, entry).tag?.name ?? '');
}

/**
 * An entry that stands in the file, as one that can be put elsewhere: without its bullet and tag.
 */
export function asPlaceable(
  { text }: ChangelogFile,
  entry: ListItem,
  group: string,
  look: Look,
): Placeable {
  let start = entry.start + entry.bullet.length;
  const { tag } = partsOf(text, entry);
  if (look.tag !== '' && tag) {
    start += tag.template.replace('{title}', tag.name).length;
  }

  const content = unindented(text, { start, end: entry.end }, entry);
  return { group, text: content, isBreaking: false, isBot: false };
}

function isDependencyUpdate(text: string, entry: ListItem): boolean {
  const { scope, words } = partsOf(text, entry);
  return scope?.name === 'deps' || kindOfWording(textOf(text, words)) === 'deps';
}

/** Adds entries to a list, with the list's own bullet. The updates of bots stay last. */
function listEdits(
  text: string,
  list: readonly ListItem[],
  entries: readonly Placeable[],
  look: Look,
): Edit[] {
  const first = list[0];
  const last = list.at(-1);
  if (!first || !last) {
    return [];
  }

  const lastByPeople = list.findLast((entry) => !isDependencyUpdate(text, entry));
  const between = gap(look.spacing.entries);
  const edits: Edit[] = [];
  for (const [isBot, added] of groupBy(entries, (entry) => entry.isBot)) {
    const lines = renderList(added, { ...look, bullet: last.bullet });
    const previous = isBot ? last : lastByPeople;
    if (previous) {
      edits.push(insert(previous.end, between + lines));
    } else {
      edits.push(insert(first.start, lines + between));
    }
  }
  return edits;
}

/**
 * Adds entries to a group, but never under one of its deeper headings, which have subjects of their
 * own.
 */
function groupEdits(
  text: string,
  group: EntryGroup,
  entries: readonly Placeable[],
  look: Look,
): Edit[] {
  const own = group.entries.filter(({ subgroup }) => subgroup === undefined);
  if (own.length > 0) {
    return listEdits(text, own, entries, look);
  }
  return [insert(group.ownEnd, gap(look.spacing.belowGroup) + renderList(entries, look))];
}

/**
 * Adds entries to a section that has no subheadings. Each goes after the last entry whose tag is
 * the same or sorts earlier.
 */
function editsInOneList(
  text: string,
  top: EntryGroup,
  entries: readonly Placeable[],
  look: Look,
): Edit[] {
  const [first] = top.entries;
  if (!first) {
    return [insert(top.end, renderBody(entries, look))];
  }
  const compare = byGroupOrder(look);
  const tagOf = (entry: ListItem): string =>
    look.tag === '' ? '' : (partsOf(text, entry).tag?.name ?? '');
  return inGroups(entries, look).flatMap((group) => {
    const previous = top.entries.findLastIndex((entry) => compare(tagOf(entry), group.title) <= 0);
    if (previous >= 0) {
      return listEdits(text, top.entries.slice(0, previous + 1), group.entries, look);
    }
    return [insert(first.start, renderList(group.entries, look) + gap(look.spacing.entries))];
  });
}

/** Puts entries into a section that is there, each after the last of its group. */
export function entryEdits(
  { text }: ChangelogFile,
  section: ChangelogSection,
  entries: readonly Placeable[],
  look: Look,
): Edit[] {
  const [top] = section.groups;
  if (look.subheading === '') {
    return editsInOneList(text, top, entries, look);
  }
  const compare = byGroupOrder(look);
  const intoOldGroups: Edit[] = [];
  const newGroups: Edit[] = [];
  for (const { title, entries: list } of inGroups(entries, look)) {
    const group = section.groups.find((other) => isSameTitle(other.title, title));
    if (group) {
      intoOldGroups.push(...groupEdits(text, group, list, look));
    } else {
      const previous = section.groups.findLast((other) => compare(other.title, title) <= 0) ?? top;
      newGroups.push(insert(previous.end, renderGroup(title, list, look)));
    }
  }
  // At one place, an entry for the group that ends there goes before a new group.
  return [...intoOldGroups, ...newGroups];
}
