/** Finds the entries in a release's Markdown, which the team has also edited by hand. */
import { URGENT_SECTION } from '../../notes/sections';
import { linesOf, splitLines, type Line } from '../../text/lines';
import { shift, textOf, type Span } from '../../text/span';
import { CREDIT_FORMS, findCredit } from './entry-line';

export interface Section {
  /** All that stands below the urgent heading has its title. */
  title: string;
  heading: Line;
  /** Where the next heading starts. */
  end: number;
  /** A section that krel does not write, such as "Known Issues". */
  isTeams: boolean;
}

export interface MarkdownEntry {
  pull: number;
  /** From the bullet to the end of the line with its credit. */
  span: Span;
  /** The same, with the sub-items and other indented lines that follow it. */
  whole: Span;
  words: Span;
  credit: Span;
  section?: Section;
}

export interface MarkdownDraft {
  kind: 'markdown';
  name: string;
  text: string;
  lines: Line[];
  sections: Section[];
  entries: MarkdownEntry[];
}

const HEADING = /^(#{1,6})[ \t]+(\S.*)/;
const BULLET = /^([ \t]*)[-*+][ \t]+/;
/** krel puts one blank before an urgent entry, so a sub-item needs two. */
const INDENTED = /^(?: {2}| ?\t)/;
const GENERATED = /^(?:(urgent upgrade notes)|changes by kind)/i;

function readSections(text: string, lines: readonly Line[]): Section[] {
  const sections: Section[] = [];
  let part: { level: number; isUrgent: boolean } | undefined;
  for (const heading of lines) {
    const [, marks, title] = HEADING.exec(textOf(text, heading)) ?? [];
    if (marks === undefined || title === undefined) continue;
    const generated = GENERATED.exec(title);
    if (generated) part = { level: marks.length, isUrgent: generated[1] !== undefined };
    else if (part && marks.length <= part.level) part = undefined;
    const previous = sections.at(-1);
    if (previous) previous.end = heading.start;
    sections.push({ title: part?.isUrgent ? URGENT_SECTION : title.trim(), heading, end: text.length, isTeams: !part });
  }
  // Without krel's own headings there is no telling which sections are the team's.
  return sections.some(({ isTeams }) => !isTeams) ? sections : sections.map((it) => ({ ...it, isTeams: false }));
}

/** The end of the indented lines that follow the line at `offset` and end before `limit`. */
function endOfSubItems(text: string, lines: readonly Line[], offset: number, limit: number): number {
  let end = offset;
  for (const line of linesOf(lines, { start: offset, end: limit }).slice(1)) {
    const content = textOf(text, line);
    if (content.trim() === '') continue;
    if (line.end > limit || !INDENTED.test(content)) break;
    end = line.end;
  }
  return end;
}

/** An entry runs from its bullet to its last and surest credit. Indented bullets before that are part of its text. */
export function readMarkdownDraft(name: string, text: string): MarkdownDraft {
  const lines = splitLines(text);
  const sections = readSections(text, lines);
  const entries: MarkdownEntry[] = [];
  let sectionIndex = -1;
  let item: { bullet: number; words: number; entry?: MarkdownEntry; form: number } | undefined;
  let followsBlank = false;
  for (const line of lines) {
    const content = textOf(text, line);
    const [marker, indent = ''] = BULLET.exec(content) ?? [];
    const isBlank = content.trim() === '';
    if (sections[sectionIndex + 1]?.heading === line) {
      sectionIndex++;
      item = undefined;
    } else if (marker !== undefined && (indent.length < 2 || !item || item.form === CREDIT_FORMS.withAuthor)) {
      item = { bullet: line.start + indent.length, words: line.start + marker.length, form: CREDIT_FORMS.bare };
    } else if (/^\S/.test(content) && (item?.entry !== undefined || followsBlank)) {
      item = undefined;
    }
    followsBlank = isBlank;
    const found = item && !isBlank ? findCredit(content) : undefined;
    const section = sections[sectionIndex];
    if (!item || !found || found.form < (section?.isTeams ? CREDIT_FORMS.withAuthor : item.form)) continue;
    item.form = found.form;
    if (item.entry) entries.pop();
    const credit = shift(found, line.start);
    const words = { start: Math.min(item.words, credit.start), end: credit.start };
    const span = { start: item.bullet, end: line.end };
    item.entry = { pull: found.pull, span, whole: span, words, credit, section };
    entries.push(item.entry);
  }
  for (const [index, entry] of entries.entries()) {
    const limit = entries[index + 1]?.span.start ?? text.length;
    entry.whole = { start: entry.span.start, end: endOfSubItems(text, lines, entry.span.end, limit) };
  }
  return { kind: 'markdown', name, text, lines, sections, entries };
}

/** An entry's text, as a map would hold it. */
export const textOfEntry = ({ text }: MarkdownDraft, { words }: MarkdownEntry): string =>
  textOf(text, words)
    .replace(/\r?\n {0,2}/g, '\n')
    .trim();
