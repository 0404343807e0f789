/** Reads a changelog into its sections, their groups and their entries. */
import { readOutline, type MarkdownBlock, type Outline } from '../../draft/outline';
import { kindOfName } from '../../notes/kinds';
import { splitLines, type Line } from '../../text/lines';
import { spanAt, textOf, type Span } from '../../text/span';
import { findDate } from './dates';
import { readMarker, type Marker } from './marker';
import { releaseTitlesIn, type ReleaseTitle } from './release-titles';
import { isSameVersion } from './versions';

/** An entry as it stands in the file, from its bullet to the end of its last line. */
export interface ListItem extends Span {
  /** Its bullet, with the blanks around it. */
  bullet: string;
  /** The title of a deeper heading within its group, if it stands under one. */
  subgroup?: string;
}

/** What stands under one subheading, or above the first. */
export interface EntryGroup {
  /** The subheading's words. They are empty for what stands above the first subheading. */
  title: string;
  /** The subheading. */
  heading: Span;
  entries: ListItem[];
  /** Its paragraphs, comments and deeper headings, and an item such as "Nothing yet!". */
  others: Span[];
  /** The end of its last line that is not blank. */
  end: number;
  /** The end of its last line above its first deeper heading. */
  ownEnd: number;
}

/** One release, or "Unreleased". */
export interface ChangelogSection extends ReleaseTitle {
  /** Its heading, with any anchor above it, and any underline, date or comparison below it. */
  heading: Span;
  level: number;
  marker?: Marker & Span;
  groups: [EntryGroup, ...EntryGroup[]];
  /** The end of its last line that is neither blank nor a link definition. */
  end: number;
}

export interface ChangelogFile {
  text: string;
  lines: readonly Line[];
  sections: ChangelogSection[];
  /** False if there may be more sections than were read. */
  isWhole: boolean;
  /** The blocks above the first section. */
  preamble: MarkdownBlock[];
  /** Whether a code block or a comment runs on to the end. */
  isUnclosed: boolean;
}

/** This many sections are enough to learn the look from, however long the file is. */
export const RECENT_SECTIONS = 16;
/** How many characters are parsed at first, in the hope that they hold the recent sections. */
const FIRST_READ = 32 * 1024;
const LONGEST_BYLINE = 500;

/** Matches a link definition, such as `[1.2.0]: https://…`. */
export const DEFINITION = /^\[(?<label>[^\]\r\n]{1,200})\]:[ \t]*(?<url>\S+)/;
const BULLET = /^ {0,3}[-*+](?: {1,4}|\t)(?=\S)/;
/** Matches `<a name="1.2.0"></a>`. */
const ANCHOR = /^<a (?:name|id)="[^"]*"><\/a>\s*$/;
/** Matches `**Bug fixes**` or `**Bug fixes:**`, in three words at most. */
const BOLD_LABEL = /^\*\*(?<words>(?:[^*\s]{1,20} ){0,2}[^*\s]{1,20}?):?\*\*:?$/;
/** Matches `BUG FIXES:`, in three words at most. */
const PLAIN_LABEL = /^(?<words>[A-Z](?:[\w/-]{0,20} ){0,2}[\w/-]{1,20}):$/;
const WORDS_FOR_NOTHING = [
  'nothing(?: yet| so far| here(?: yet)?)?',
  'none(?: yet)?',
  'no changes(?: yet)?',
  'n/a',
  'tbd',
  'todo',
];
/** Matches `- Nothing yet!`, or a text with no word at all. */
const PLACEHOLDER = new RegExp(String.raw`^\W*(?:${WORDS_FOR_NOTHING.join('|')})?\W*$`, 'i');
/** Matches `[Full Changelog](https://github.com/o/r/compare/v1...v2)`. */
const COMPARISON_LINE = /^\W*(?:[a-z]+\W+){1,4}https:\S+\/compare\/\S+$/i;
/** Matches what is left of `Released on 2025-03-01` without its date. */
const WORDS_BESIDE_DATE = /^\W*(?:(?:released?|published|date)(?: on| date)?\W*)?$/i;

/**
 * Whether a block is a line such as "Released on 2025-03-01" or "[Full Changelog](…)", which
 * belongs to the heading above it.
 */
function isByline(text: string, block: MarkdownBlock): boolean {
  const line = textOf(text, block).trimEnd();
  if (!['paragraph', 'quote'].includes(block.type) || line.length > LONGEST_BYLINE) {
    return false;
  }
  const date = findDate(line);
  if (!date) {
    return COMPARISON_LINE.test(line);
  }
  return WORDS_BESIDE_DATE.test(line.replace(textOf(line, date), '').replaceAll('_', ''));
}

/** Rules, link definitions and the next release's anchor stand between sections. */
function isBetweenSections({ type, content }: MarkdownBlock): boolean {
  return (
    type === 'rule' || (type === 'paragraph' && (DEFINITION.test(content) || ANCHOR.test(content)))
  );
}

/** Whether an item only says that there is nothing to list, as "Nothing yet!" does. */
export const isPlaceholder = (text: string, item: Span): boolean =>
  item.end - item.start < 40 && PLACEHOLDER.test(textOf(text, item));

/** The title of a heading, or of a paragraph such as `**Bug fixes**` that serves as one. */
function titleOf({ type, content }: MarkdownBlock): string | undefined {
  if (type === 'heading') {
    return content;
  }
  if (type !== 'paragraph') {
    return undefined;
  }

  const label = BOLD_LABEL.exec(content) ?? PLAIN_LABEL.exec(content);
  const words = label?.groups?.words;
  return words && kindOfName(words) ? words : undefined;
}

/** A paragraph that serves as a heading is deeper than any real one. */
const depthOf = ({ type, level }: MarkdownBlock): number => (type === 'heading' ? level : 7);

/** A heading such as "What's Changed" only wraps the groups, whose headings name their kinds. */
function isWrapper(title: string, innerTitle: string): boolean {
  const kind = kindOfName(title) ?? 'change';
  return kind === 'change' && (kindOfName(innerTitle) ?? 'other') !== 'other';
}

function newGroup(title: string, { start, end }: Span): EntryGroup {
  return { title, heading: { start, end }, entries: [], others: [], end, ownEnd: end };
}

function addItems(
  text: string,
  group: EntryGroup,
  list: MarkdownBlock,
  subgroup: string | undefined,
): void {
  for (const { start, end } of list.children) {
    const bullet = BULLET.exec(text.slice(start, start + 9))?.[0];
    if (bullet === undefined || isPlaceholder(text, { start, end })) {
      group.others.push({ start, end });
    } else {
      group.entries.push({ start, end, bullet, subgroup });
    }
  }
}

/** Divides a section's blocks at its subheadings. `top` is the place above the first of them. */
function groupsOf(
  text: string,
  top: Span,
  body: readonly MarkdownBlock[],
): ChangelogSection['groups'] {
  let group = newGroup('', top);
  const groups: ChangelogSection['groups'] = [group];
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
    if (block.type === 'list') {
      addItems(text, group, block, subgroup);
    } else {
      group.others.push({ start: block.start, end: block.end });
    }
    group.end = block.end;
    if (subgroup === undefined) {
      group.ownEnd = block.end;
    }
  }
  return groups;
}

function markerIn(text: string, body: readonly MarkdownBlock[]): ChangelogSection['marker'] {
  for (const block of body) {
    if (block.type !== 'html') {
      continue;
    }
    const marker = readMarker(textOf(text, block));
    if (marker) {
      return { ...marker, start: block.start, end: block.end };
    }
  }
  return undefined;
}

interface SectionBlocks {
  title: ReleaseTitle;
  above?: MarkdownBlock;
  heading: MarkdownBlock;
  below: MarkdownBlock[];
}

function sectionOf(
  text: string,
  { title, above, heading, below }: SectionBlocks,
): ChangelogSection {
  const body = below.filter((block) => !isBetweenSections(block));

  // An anchor above the heading, and the bylines below a release's, count as part of it.
  const span = { start: heading.start, end: heading.end };
  if (above && ANCHOR.test(above.content)) {
    span.start = above.start;
  }
  while (title.version !== undefined && body[0] && isByline(text, body[0])) {
    span.end = body[0].end;
    body.shift();
  }

  const groups = groupsOf(text, spanAt(span.end), body);
  const marker = markerIn(text, body);
  const end = body.at(-1)?.end ?? span.end;
  return { ...title, heading: span, level: heading.level, marker, groups, end };
}

function divide(text: string, { blocks }: Outline): Pick<ChangelogFile, 'preamble' | 'sections'> {
  const titles = releaseTitlesIn(blocks);
  const preamble: MarkdownBlock[] = [];
  const parts: SectionBlocks[] = [];
  for (const [index, block] of blocks.entries()) {
    const title = titles.get(block);
    if (title) {
      parts.push({ title, above: blocks[index - 1], heading: block, below: [] });
    } else {
      (parts.at(-1)?.below ?? preamble).push(block);
    }
  }
  return { preamble, sections: parts.map((part) => sectionOf(text, part)) };
}

/** Reads the first `most` sections, so that a keystroke in a long file does not parse all of it. */
export function readChangelog(text: string, most = RECENT_SECTIONS): ChangelogFile {
  const lines = splitLines(text);
  const firstLength = most === Infinity ? Infinity : FIRST_READ;

  // Ever longer parts are parsed, until one has enough sections or is the whole file.
  for (let length = firstLength; ; length *= 4) {
    const outline = readOutline(text.slice(0, length), lines);
    const { preamble, sections } = divide(text, outline);

    // The last section of a part may be cut short, so one more is needed.
    if (sections.length > most) {
      const recent = sections.slice(0, most);
      return { text, lines, preamble, sections: recent, isWhole: false, isUnclosed: false };
    }
    if (length >= text.length) {
      const isUnclosed = [...outline.codeBlocks, ...outline.comments].some(({ closed }) => !closed);
      return { text, lines, preamble, sections, isWhole: true, isUnclosed };
    }
  }
}

export const readWholeChangelog = (text: string): ChangelogFile => readChangelog(text, Infinity);

/** Whether a group lists changes, and not contributors, highlights or known issues. */
export const isListOfChanges = ({ title }: EntryGroup): boolean =>
  !/contributors|highlights|thank|credits|migrat|known (?:issue|bug|problem)/i.test(title);

export const entriesIn = ({ groups }: ChangelogSection): ListItem[] =>
  groups.filter(isListOfChanges).flatMap(({ entries }) => entries);

export const hasEntries = (section: ChangelogSection): boolean => entriesIn(section).length > 0;

export type ReleasedSection = ChangelogSection & { version: string };

/** The sections that name a version and do not call it unreleased, in the file's order. */
export const releasesIn = ({ sections }: ChangelogFile): ReleasedSection[] =>
  sections.filter(
    (section): section is ReleasedSection => section.version !== undefined && !section.isUnreleased,
  );

/** The "Unreleased" section at the top. One below a release is a leftover, and does not count. */
export function unreleasedSection({ sections }: ChangelogFile): ChangelogSection | undefined {
  return sections[0]?.isUnreleased ? sections[0] : undefined;
}

/** The section of a version, or "Unreleased" if no version is given. */
export function sectionNamed(
  file: ChangelogFile,
  version: string | undefined,
): ChangelogSection | undefined {
  if (version === undefined) {
    return unreleasedSection(file);
  }
  return releasesIn(file).find((release) => isSameVersion(release.version, version));
}

/** The next section, which is known by its marker. One that is no longer at the top is released. */
export function nextSection(file: ChangelogFile): ChangelogSection | undefined {
  return [unreleasedSection(file), releasesIn(file)[0]].find((section) => section?.marker);
}
