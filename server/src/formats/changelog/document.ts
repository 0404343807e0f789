/** Reads a changelog into its sections, their groups and their entries. */
import { readOutline, type Block, type Outline } from '../../draft/outline';
import { kindOfName } from '../../notes/kinds';
import { splitLines, type Line } from '../../text/lines';
import { spanAt, textOf, type Span } from '../../text/span';
import { findDate } from './dates';
import { readMarker, type Marker } from './marker';
import { releaseTitlesIn, type ReleaseTitle } from './release-titles';
import { isSameVersion } from './versions';

/** An entry as it stands in the file, from its bullet to the end of its last line. */
export interface ListItem extends Span {
  /** With the blanks around it. */
  bullet: string;
  /** The title of a deeper heading within its group, if it stands under one. */
  subgroup?: string;
}

/** What stands under one subheading, or above the first. */
export interface Group {
  /** Empty above the first subheading. */
  title: string;
  /** The subheading. */
  heading: Span;
  entries: ListItem[];
  /** Its paragraphs, comments and deeper headings, and an item such as "Nothing yet!". */
  others: Span[];
  /** Of its last line that is not blank. */
  end: number;
  /** The same, above its first deeper heading. */
  ownEnd: number;
}

/** One release, or "Unreleased". */
export interface Section extends ReleaseTitle {
  /** With an anchor above it, and an underline or a line with its date or its comparison below it. */
  heading: Span;
  level: number;
  marker?: Marker & Span;
  groups: [Group, ...Group[]];
  /** Of its last line that is not blank, nor a link definition. */
  end: number;
}

export interface ChangelogFile {
  text: string;
  lines: readonly Line[];
  sections: Section[];
  /** False if there may be more sections than were read. */
  isWhole: boolean;
  /** The blocks above the first section. */
  preamble: Block[];
  /** Whether a code block or a comment runs on to the end. */
  isUnclosed: boolean;
}

/** Enough to learn the look from, however long the file is. */
export const RECENT_SECTIONS = 16;
/** How many characters are parsed at first, in the hope that they hold the recent sections. */
const FIRST_READ = 32 * 1024;
const LONGEST_BYLINE = 500;

export const DEFINITION = /^\[([^\]\r\n]{1,200})\]:[ \t]*(\S+)/;
const BULLET = /^ {0,3}[-*+](?: {1,4}|\t)(?=\S)/;
const ANCHOR = /^<a (?:name|id)="[^"]*"><\/a>\s*$/;
/** `**Bug fixes**` or `BUG FIXES:`, in three words at most. */
const LABEL = /^(?:\*\*((?:[^*\s]{1,20} ){0,2}[^*\s]{1,20}?):?\*\*:?|([A-Z](?:[\w/-]{0,20} ){0,2}[\w/-]{1,20}):)$/;
const PLACEHOLDER =
  /^\W*(?:nothing(?: yet| so far| here(?: yet)?)?|none(?: yet)?|n\/a|tbd|todo|no changes(?: yet)?)?\W*$/i;
const COMPARISON_LINE = /^\W*(?:[a-z]+\W+){1,4}https:\S+\/compare\/\S+$/i;
const WORDS_BESIDE_DATE = /^\W*(?:(?:released?|published|date)(?: on| date)?\W*)?$/i;

/** A line such as "Released on 2025-03-01" or "[Full Changelog](…)", which every release has in its own version. */
function isByline(text: string, block: Block): boolean {
  const line = textOf(text, block).trimEnd();
  if (!['paragraph', 'quote'].includes(block.type) || line.length > LONGEST_BYLINE) return false;
  const date = findDate(line);
  if (!date) return COMPARISON_LINE.test(line);
  return WORDS_BESIDE_DATE.test(line.replace(textOf(line, date), '').replaceAll('_', ''));
}

/** Rules, link definitions and the next release's anchor stand between sections. */
function isBetweenSections({ type, content }: Block): boolean {
  return type === 'rule' || (type === 'paragraph' && (DEFINITION.test(content) || ANCHOR.test(content)));
}

export const isPlaceholder = (text: string, item: Span): boolean =>
  item.end - item.start < 40 && PLACEHOLDER.test(textOf(text, item));

/** The title of a heading, or of a paragraph that serves as one. */
function titleOf({ type, content }: Block): string | undefined {
  if (type === 'heading') return content;
  const label = type === 'paragraph' ? LABEL.exec(content)?.slice(1).join('') : undefined;
  return label && kindOfName(label) ? label : undefined;
}

/** A paragraph that serves as a heading is deeper than any real one. */
const depthOf = ({ type, level }: Block): number => (type === 'heading' ? level : 7);

/** A heading such as "What's Changed" only wraps the groups, whose headings name their kinds. */
function isWrapper(title: string, innerTitle: string): boolean {
  const kind = kindOfName(title) ?? 'change';
  return kind === 'change' && (kindOfName(innerTitle) ?? 'other') !== 'other';
}

function newGroup(title: string, { start, end }: Span): Group {
  return { title, heading: { start, end }, entries: [], others: [], end, ownEnd: end };
}

function addItems(text: string, group: Group, list: Block, subgroup: string | undefined): void {
  for (const { start, end } of list.children) {
    const bullet = BULLET.exec(text.slice(start, start + 9))?.[0];
    if (bullet === undefined || isPlaceholder(text, { start, end })) group.others.push({ start, end });
    else group.entries.push({ start, end, bullet, subgroup });
  }
}

/** `top` is the place above the first subheading. */
function groupsOf(text: string, top: Span, body: readonly Block[]): Section['groups'] {
  let group = newGroup('', top);
  const groups: Section['groups'] = [group];
  let depth = Infinity;
  let subgroup: string | undefined;
  for (const block of body) {
    const title = titleOf(block);
    if (title !== undefined && (depthOf(block) <= depth || isWrapper(group.title, title))) {
      group = newGroup(title, block);
      groups.push(group);
      depth = depthOf(block);
      subgroup = undefined;
      continue;
    }
    subgroup = title ?? subgroup;
    if (block.type === 'list') addItems(text, group, block, subgroup);
    else group.others.push({ start: block.start, end: block.end });
    group.end = block.end;
    if (subgroup === undefined) group.ownEnd = block.end;
  }
  return groups;
}

function markerIn(text: string, body: readonly Block[]): Section['marker'] {
  for (const block of body) {
    const marker = block.type === 'html' ? readMarker(textOf(text, block)) : undefined;
    if (marker) return { ...marker, start: block.start, end: block.end };
  }
  return undefined;
}

interface SectionBlocks {
  title: ReleaseTitle;
  above?: Block;
  heading: Block;
  below: Block[];
}

function sectionOf(text: string, { title, above, heading, below }: SectionBlocks): Section {
  const body = below.filter((block) => !isBetweenSections(block));
  const span = { start: above && ANCHOR.test(above.content) ? above.start : heading.start, end: heading.end };
  while (title.version !== undefined && body[0] && isByline(text, body[0])) {
    span.end = body[0].end;
    body.shift();
  }
  const groups = groupsOf(text, spanAt(span.end), body);
  const end = body.at(-1)?.end ?? span.end;
  return { ...title, heading: span, level: heading.level, marker: markerIn(text, body), groups, end };
}

function divide(text: string, { blocks }: Outline): Pick<ChangelogFile, 'preamble' | 'sections'> {
  const titles = releaseTitlesIn(blocks);
  const preamble: Block[] = [];
  const parts: SectionBlocks[] = [];
  for (const [index, block] of blocks.entries()) {
    const title = titles.get(block);
    if (title) parts.push({ title, above: blocks[index - 1], heading: block, below: [] });
    else (parts.at(-1)?.below ?? preamble).push(block);
  }
  return { preamble, sections: parts.map((part) => sectionOf(text, part)) };
}

/** It reads only the first `most` sections, so that a keystroke in a long file does not parse all of it. */
export function readChangelog(text: string, most = RECENT_SECTIONS): ChangelogFile {
  const lines = splitLines(text);
  for (let length = most === Infinity ? Infinity : FIRST_READ; ; length *= 4) {
    const top = text.slice(0, length);
    const outline = readOutline(top, lines);
    const { preamble, sections } = divide(text, outline);
    // The last section of a part may be cut short, so one more is needed.
    if (sections.length > most)
      return { text, lines, preamble, sections: sections.slice(0, most), isWhole: false, isUnclosed: false };
    if (top.length < text.length) continue;
    const isUnclosed = [...outline.codeBlocks, ...outline.comments].some(({ closed }) => !closed);
    return { text, lines, preamble, sections, isWhole: true, isUnclosed };
  }
}

export const readWholeChangelog = (text: string): ChangelogFile => readChangelog(text, Infinity);

/** Its lists of contributors, its highlights and its known issues are not changes. */
export const isListOfChanges = ({ title }: Group): boolean =>
  !/contributors|highlights|thank|credits|migrat|known (?:issue|bug|problem)/i.test(title);

export const entriesIn = ({ groups }: Section): ListItem[] =>
  groups.filter(isListOfChanges).flatMap(({ entries }) => entries);

export const hasEntries = (section: Section): boolean => entriesIn(section).length > 0;

export type Release = Section & { version: string };

/** The sections that name a version and do not call it unreleased, in the file's order. */
export const releasesIn = ({ sections }: ChangelogFile): Release[] =>
  sections.filter((section): section is Release => section.version !== undefined && !section.isUnreleased);

/** One that stands below a release is a leftover, and does not count. */
export function unreleasedSection({ sections }: ChangelogFile): Section | undefined {
  return sections[0]?.isUnreleased ? sections[0] : undefined;
}

/** Without a version, it is "Unreleased". */
export function sectionNamed(file: ChangelogFile, version: string | undefined): Section | undefined {
  if (version === undefined) return unreleasedSection(file);
  return releasesIn(file).find((release) => isSameVersion(release.version, version));
}

/** The section that was last drafted. One that is no longer at the top is released. */
export function draftSection(file: ChangelogFile): Section | undefined {
  return [unreleasedSection(file), releasesIn(file)[0]].find((section) => section?.marker);
}
