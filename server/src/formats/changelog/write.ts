/** Adds entries and sections to a changelog. It only inserts, but for the marker, which it brings up to date. */
import { MARKER_START } from '../../../../common/changelog-files';
import { KINDS, kindOfName, kindOfWording } from '../../notes/kinds';
import { applyEdits, inLineEndsOf, insert, replace, type Edit } from '../../text/edits';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { textOf } from '../../text/span';
import { formatDate } from './dates';
import { entriesIn, type ChangelogFile, type Entry, type Marker, type Section } from './document';
import type { NewEntry } from './entries';
import { partsOf } from './entry-parts';
import { fill, type Look } from './look';
import type { ReleaseName } from './versions';

export type Placeable = Pick<NewEntry, 'group' | 'text' | 'isBreaking' | 'isBot'>;

const PREAMBLE = '# Changelog\n\nAll notable changes to this project are listed here.';

const gap = (blankLines: number): string => '\n'.repeat(blankLines + 1);

/** Breaking changes come first. A group that the project has not had goes where its kind usually stands. */
function byGroupOrder({ sections }: Look): (a: string, b: string) => number {
  const usual = (title: string): number => KINDS.indexOf(kindOfName(title) ?? 'other');
  function rank(title: string): number {
    const index = sections.findIndex((it) => it.title === title);
    if (title === '' || kindOfName(title) === 'breaking') return title === '' ? -2 : -1;
    return index >= 0 ? index : sections.findLastIndex((it) => usual(it.title) <= usual(title)) + 0.5;
  }
  return (a, b) => rank(a) - rank(b) || usual(a) - usual(b);
}

/** From entries that are oldest first. */
function inGroups(entries: readonly Placeable[], look: Look): [title: string, entries: Placeable[]][] {
  const { order, subheading, tag } = look;
  const place = ({ isBreaking, isBot }: Placeable): number => (isBreaking ? 0 : isBot ? 2 : 1);
  const keyed = entries.map((entry) => ({
    ...entry,
    key: order === 'alphabetical' ? entry.text.replace(/^\W+/, '').toLowerCase() : '',
  }));
  if (order === 'newest') keyed.reverse();
  keyed.sort((a, b) => place(a) - place(b) || Number(a.key > b.key) - Number(a.key < b.key));
  const compare = byGroupOrder(look);
  return [...groupBy(keyed, ({ group }) => (subheading || tag ? group : ''))].sort(([a], [b]) => compare(a, b));
}

function listOf(entries: readonly Placeable[], { bullet, tag, spacing }: Look): string {
  const lineStart = `\n${' '.repeat(bullet.length)}`;
  const lineOf = ({ group, text }: Placeable): string => {
    const lead = tag && group ? fill(tag, { title: group }) : '';
    // A note that is a list already would otherwise get a second bullet before its first.
    const items = /^[-*+] /.test(text) ? text.slice(2).split(/\n[-*+] /) : [text];
    return items.map((item) => bullet + lead + item.replace(/\n(?!\n)/g, lineStart)).join('\n');
  };
  return entries.map(lineOf).join(gap(spacing.entries));
}

/** An underline is as long as its heading. */
const underlined = (heading: string): string =>
  heading.replace(
    /^(.+)\n([=-])[=-]+ *$/m,
    (_, line: string, mark: string) => `${line}\n${mark.repeat(Math.max(line.length, 3))}`,
  );

const groupText = (title: string, entries: readonly Placeable[], look: Look): string =>
  underlined(fill(look.subheading, { title })) + gap(look.spacing.belowGroup) + listOf(entries, look);

/** All that follows a section's heading, from the end of that line. */
export function bodyOf(entries: readonly Placeable[], look: Look): string {
  const groups = inGroups(entries, look);
  if (look.subheading !== '')
    return groups.map(([title, list]) => gap(look.spacing.aboveGroup) + groupText(title, list, look)).join('');
  const sorted = groups.flatMap(([, list]) => list);
  return sorted.length > 0 ? gap(look.spacing.belowGroup) + listOf(sorted, look) : '';
}

/** Without a release, it is that of "Unreleased". */
export function headingOf(look: Look, release?: ReleaseName): string {
  if (!release) {
    const marks = /^#+ |^[=-]{3}/m.exec(look.heading)?.[0] ?? '## ';
    return marks.startsWith('#') ? `${marks}Unreleased` : underlined(`Unreleased\n${marks}`);
  }
  // A first release has nothing to be compared with.
  const template =
    release.previousTag === undefined
      ? look.heading.replace(/\[([^[\]]*)\]\([^()]*\{previousTag\}[^()]*\)/, '$1')
      : look.heading;
  return underlined(fill(template, { ...release, date: formatDate(release.date, look.date) }));
}

/** Applies edits whose texts have LF, with the line ends that the file has at each place. */
export const applied = ({ text }: ChangelogFile, edits: readonly Edit[]): string =>
  applyEdits(text, inLineEndsOf(text, edits));

/** Puts a section above the first release that is older, and below the preamble and "Unreleased". */
export function sectionEdit(file: ChangelogFile, section: string, above: Section | undefined, { spacing }: Look): Edit {
  const { text, lines, sections } = file;
  if (above) return insert(above.heading.start, section + gap(spacing.heading));
  if (text.trim() === '') return insert(text.length, `${PREAMBLE}\n\n${section}\n`);
  return insert(sections.at(-1)?.end ?? lineAt(lines, text.trimEnd().length).end, gap(spacing.heading) + section);
}

export function markerLine({ commit, waiting }: Marker): string {
  const rest = waiting.length > 0 ? `, waiting for ${waiting.map((pull) => `#${pull}`).join(' ')}` : '';
  return `${MARKER_START}${commit.slice(0, 12)}${rest} -->`;
}

export const markerEdit = ({ marker: old, heading }: Section, marker: Marker): Edit =>
  old ? replace(old, markerLine(marker)) : insert(heading.end, `\n${markerLine(marker)}`);

/** Puts entries into a section that is there, each after the last of its group. */
export function entryEdits(file: ChangelogFile, section: Section, entries: readonly Placeable[], look: Look): Edit[] {
  const { text } = file;
  const { spacing } = look;
  const compare = byGroupOrder(look);
  const isUpdate = (entry: Entry): boolean => {
    const { scope, words } = partsOf(text, entry);
    return scope?.name === 'deps' || kindOfWording(textOf(text, words)) === 'deps';
  };
  function among(neighbours: readonly Entry[], list: readonly Placeable[]): Edit[] {
    const [first, last] = [neighbours[0], neighbours.at(-1)];
    if (!first || !last) return [];
    const own = { ...look, bullet: last.bullet };
    // Bots' updates stay last.
    const lastByPeople = neighbours.findLast((entry) => !isUpdate(entry));
    return [...groupBy(list, ({ isBot }) => isBot)].map(([isBot, part]) => {
      const previous = isBot ? last : lastByPeople;
      return previous
        ? insert(previous.end, gap(spacing.entries) + listOf(part, own))
        : insert(first.start, listOf(part, own) + gap(spacing.entries));
    });
  }

  const all = entriesIn(section);
  if (look.subheading === '' && all.length === 0) return [insert(section.end, bodyOf(entries, look))];
  const edits = inGroups(entries, look).flatMap(([title, list]) => {
    if (look.subheading === '') {
      const earlier = all.findLastIndex((entry) => compare(partsOf(text, entry).tag?.name ?? '', title) <= 0);
      const [first] = all;
      return earlier < 0 && first
        ? [insert(first.start, listOf(list, look) + gap(spacing.entries))]
        : among(all.slice(0, earlier + 1), list);
    }
    const group = section.groups.find((it) => it.title.toLowerCase() === title.toLowerCase());
    if (group)
      return group.entries.length > 0
        ? among(group.entries, list)
        : [insert(group.end, gap(spacing.belowGroup) + listOf(list, look))];
    const previous = section.groups.findLast((it) => compare(it.title, title) <= 0) ?? section.groups[0];
    return [insert(previous.end, gap(spacing.aboveGroup) + groupText(title, list, look))];
  });
  // At one place, an entry for the group that ends there goes before a new group.
  const startsGroup = ({ text: added }: Edit): number => Number(!/^\s*[-*+] /.test(added));
  return edits.sort((a, b) => startsGroup(a) - startsGroup(b));
}
