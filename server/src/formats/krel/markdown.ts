/** Finds the entries in a release's Markdown, which the team has also edited by hand. */
import { URGENT_SECTION } from '../../notes/sections';
import { linesOf, splitLines, type Line } from '../../text/lines';
import { shift, textOf, type Span } from '../../text/span';
import { CREDIT_FORMS, findCredit, type Credit } from './entry-line';

export interface MarkdownSection {
  /** The heading's words. Subheadings of the urgent notes all get `URGENT_SECTION` instead. */
  title: string;
  heading: Line;
  /** Where the next heading starts. */
  end: number;
  /** The release team wrote this section, and not krel. "Known Issues" is one. */
  isTeams: boolean;
}

export interface MarkdownEntry {
  pull: number;
  /** From the bullet to the end of the line with its credit. */
  span: Span;
  /** From the bullet to the end of the sub-items and other indented lines below the credit. */
  whole: Span;
  words: Span;
  credit: Span;
  section?: MarkdownSection;
}

export interface MarkdownDraft {
  kind: 'markdown';
  name: string;
  text: string;
  lines: Line[];
  sections: MarkdownSection[];
  entries: MarkdownEntry[];
}

const HEADING = /^(?<marks>#{1,6})[ \t]+(?<title>\S.*)/;
const BULLET = /^(?<indent>[ \t]*)[-*+][ \t]+/;
/** krel puts one blank before an urgent entry, so a sub-item needs two. */
const INDENTED = /^(?: {2}| ?\t)/;
const URGENT_TITLE = /^urgent upgrade notes/i;
const CHANGES_TITLE = /^changes by kind/i;

function readSections(text: string, lines: readonly Line[]): MarkdownSection[] {
  const sections: MarkdownSection[] = [];
  // krel writes two parts, each of which runs to the next heading that is not deeper than its own.
  let krelPart: { level: number; isUrgent: boolean } | undefined;
  for (const heading of lines) {
    const { marks, title } = HEADING.exec(textOf(text, heading))?.groups ?? {};
    if (marks === undefined || title === undefined) {
      continue;
    }

    const level = marks.length;
    const isUrgent = URGENT_TITLE.test(title);
    if (isUrgent || CHANGES_TITLE.test(title)) {
      krelPart = { level, isUrgent };
    } else if (krelPart && level <= krelPart.level) {
      krelPart = undefined;
    }

    const previous = sections.at(-1);
    if (previous) {
      previous.end = heading.start;
    }
    sections.push({
      title: krelPart?.isUrgent ? URGENT_SECTION : title.trim(),
      heading,
      end: text.length,
      isTeams: !krelPart,
    });
  }

  // Without krel's own headings there is no telling which sections are the team's.
  if (sections.every(({ isTeams }) => isTeams)) {
    return sections.map((section) => ({ ...section, isTeams: false }));
  }
  return sections;
}

/** The end of the indented lines that follow the line at `offset` and end before `limit`. */
function endOfSubItems(
  text: string,
  lines: readonly Line[],
  offset: number,
  limit: number,
): number {
  let end = offset;
  for (const line of linesOf(lines, { start: offset, end: limit }).slice(1)) {
    const content = textOf(text, line);
    if (content.trim() === '') {
      continue;
    }
    if (line.end > limit || !INDENTED.test(content)) {
      break;
    }
    end = line.end;
  }
  return end;
}

/** A list item, as far as it has been read. It is an entry if a credit is found in it. */
interface DraftItem {
  bulletStart: number;
  wordsStart: number;
  section?: MarkdownSection;
  /** The last of the surest credits so far, with offsets in the file. */
  credit?: Credit;
  /** The end of the line with that credit. */
  end: number;
}

/**
 * Whether a bullet starts another item. An indented one is part of the open item's text, unless
 * that item already has its full credit.
 */
function startsItem(indent: string, open: DraftItem | undefined): boolean {
  return indent.length < 2 || !open || open.credit?.form === CREDIT_FORMS.withAuthor;
}

/** Gives an item the credit on one of its lines, unless it has a surer one. */
function takeCredit(item: DraftItem, line: Line, content: string): void {
  const credit = findCredit(content);
  if (!credit) {
    return;
  }

  // The team's own sections mention pull requests freely, so only a full credit counts there.
  if (item.section?.isTeams && credit.form !== CREDIT_FORMS.withAuthor) {
    return;
  }
  if (item.credit && credit.form < item.credit.form) {
    return;
  }

  item.credit = { ...credit, ...shift(credit, line.start) };
  item.end = line.end;
}

function readItems(
  text: string,
  lines: readonly Line[],
  sections: readonly MarkdownSection[],
): DraftItem[] {
  const sectionsByHeading = new Map(sections.map((section) => [section.heading, section]));
  const items: DraftItem[] = [];
  let section: MarkdownSection | undefined;
  let open: DraftItem | undefined;
  let previousIsBlank = false;
  for (const line of lines) {
    const content = textOf(text, line);
    const bullet = BULLET.exec(content);
    const indent = bullet?.groups?.indent ?? '';
    if (sectionsByHeading.has(line)) {
      section = sectionsByHeading.get(line);
      open = undefined;
    } else if (bullet && startsItem(indent, open)) {
      const bulletStart = line.start + indent.length;
      const wordsStart = line.start + bullet[0].length;
      open = { bulletStart, wordsStart, section, end: line.end };
      items.push(open);
    } else if (/^\S/.test(content) && (open?.credit || previousIsBlank)) {
      // A line at the margin continues an item only while that is in the middle of its text.
      open = undefined;
    }

    if (open) {
      takeCredit(open, line, content);
    }
    previousIsBlank = content.trim() === '';
  }
  return items;
}

/** Reads a draft Markdown. An entry runs from its bullet to its last and surest credit. */
export function readMarkdownDraft(name: string, text: string): MarkdownDraft {
  const lines = splitLines(text);
  const sections = readSections(text, lines);

  const entries: MarkdownEntry[] = [];
  for (const item of readItems(text, lines, sections)) {
    if (!item.credit) {
      continue;
    }
    const { pull, start, end } = item.credit;
    const words = { start: Math.min(item.wordsStart, start), end: start };
    const span = { start: item.bulletStart, end: item.end };
    entries.push({ pull, span, whole: span, words, credit: { start, end }, section: item.section });
  }

  for (const [index, entry] of entries.entries()) {
    const limit = entries[index + 1]?.span.start ?? text.length;
    const end = endOfSubItems(text, lines, entry.span.end, limit);
    entry.whole = { start: entry.span.start, end };
  }
  return { kind: 'markdown', name, text, lines, sections, entries };
}

/** An entry's text, as a map would hold it. */
export function textOfEntry(draft: MarkdownDraft, entry: MarkdownEntry): string {
  const words = textOf(draft.text, entry.words);
  return words.replace(/\r?\n {0,2}/g, '\n').trim();
}
