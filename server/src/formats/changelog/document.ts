/** Reads the top of a changelog into its sections, their groups and their entries. */
import { MARKER_START } from '../../../../common/changelog-files';
import { kindOfName } from '../../notes/kinds';
import { splitLines, type Line } from '../../text/lines';
import { textOf, type Span } from '../../text/span';
import { findDate } from './dates';
import { compareVersions, VERSION } from './versions';

/** A list item with all its lines, from its bullet to the end of its last line. */
export interface Entry extends Span {
  /** With the blanks around it. */
  bullet: string;
}

/** The entries under one subheading, or those above the first. */
export interface Group {
  /** Empty above the first subheading. */
  title: string;
  /** The subheading. */
  heading: Span;
  entries: Entry[];
  /** Of its last line that is not blank. */
  end: number;
}

/** The comment by which a later run knows where the last one stopped. */
export interface Marker {
  /** The last commit that was gathered. */
  commit: string;
  /** The pull requests up to there whose notes were lost, empty or not read, and which are tried again. */
  waiting: readonly number[];
}

/** One release, or "Unreleased". */
export interface Section {
  /** Absent for "Unreleased". */
  version?: string;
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
  /** Only the first few. */
  sections: Section[];
  /** Why no section can safely be added, as a clause. */
  fault?: string;
}

/** Enough to learn the look from, however long the file is. */
export const MOST_SECTIONS = 16;
const LONGEST_HEADING = 500;

const RELEASE = new RegExp(
  String.raw`^[^\w(]{0,8}(?:<\w[^>]{0,80}>)?((?:[A-Za-z@][\w@/.-]{0,60}[ @-]){0,2}?)\W{0,2}[vV]?(${VERSION})(?![\w.]\w)`,
);
const DATE_FIRST = new RegExp(String.raw`^\W{0,2}\d{4}-\d\d-\d\d\W{1,4}(?:[Vv]ersion |[Rr]elease )?v?(${VERSION})`);
const UNRELEASED =
  /^(?:\S{1,20} ){0,2}\W{0,3}(?:unreleased|upcoming)\b|^\W{0,2}(?:next(?: release| version)?|main|master|head|in development)\W{0,2}$/i;
const BULLET = /^ {0,3}[-*+] {1,4}(?=\S)/;
const RULE = /^ {0,3}(?:[-*_] ?){3,}$/;
const LABEL = /^(?:\*\*([^*]{2,40}?):?\*\*:?|([A-Z][A-Za-z /-]{2,30}):)$/;
export const DEFINITION = /^\[([^\]\r\n]{1,200})\]:[ \t]*(\S+)/;
const MARKER = new RegExp(String.raw`^${MARKER_START}([\da-f]{7,64})(?:, waiting for((?: #\d{1,9})+))? -->\s*$`);

function readMarker(line: string): Marker | undefined {
  const [, commit, waiting = ''] = MARKER.exec(line) ?? [];
  return commit === undefined ? undefined : { commit, waiting: waiting.split(' #').slice(1).map(Number) };
}

/** The version that a heading names, or null for "Unreleased". `level` is that of the releases above it. */
function releaseIn(title: string, level: number, above?: number): string | null | undefined {
  const words = title.slice(0, LONGEST_HEADING);
  const isDeeper = above !== undefined && level > above;
  const [, name = '', version = DATE_FIRST.exec(words)?.[1]] = RELEASE.exec(words) ?? [];
  if (version === undefined) return !isDeeper && UNRELEASED.test(words) ? null : undefined;
  // Some tools set a patch release one level deeper, but "Upgrading to 2.0" is a subheading at any level.
  const isSubheading = / (?:to|from|in|for|since|with) $/i.test(name) || (isDeeper && name !== '');
  return isSubheading && !/^changes /i.test(name) ? undefined : version;
}

type Heading = Span & { title: string; level: number };

function headingAt(text: string, lines: readonly Line[], index: number): Heading | undefined {
  const line = lines[index];
  if (!line) return undefined;
  const content = textOf(text, line);
  const marks = /^#{1,6}(?=[ \t])/.exec(content)?.[0];
  if (marks)
    return { start: line.start, end: line.end, level: marks.length, title: content.slice(marks.length).trim() };
  const below = lines[index + 1];
  const underline = below && /^(?:={3,}|-{3,})[ \t]*$/.exec(textOf(text, below))?.[0];
  if (!underline || !/^\S/.test(content) || BULLET.test(content) || content.startsWith('<')) return undefined;
  return { start: line.start, end: below.end, level: underline.startsWith('=') ? 1 : 2, title: content.trim() };
}

/** A line such as "Released on 2025-03-01" or "[Full Changelog](…)", which every release has in its own version. */
function isByline(line: string): boolean {
  if (line.length > LONGEST_HEADING || BULLET.test(line) || line.startsWith('#')) return false;
  const date = findDate(line);
  if (!date) return /^\W*(?:[a-z]+\W+){1,4}https:\S+\/compare\/\S+$/i.test(line);
  const rest = line.replace(textOf(line, date), '').replaceAll('_', '');
  return /^\W*(?:(?:released?|published|date)(?: on| date)?\W*)?$/i.test(rest);
}

function faultOf(text: string, sections: readonly Section[], isUnclosed: boolean): string | undefined {
  if (isUnclosed) return 'a code block or a comment in it is never closed';
  const versions = sections.flatMap(({ version }) => version ?? []);
  const steps = versions.slice(1).map((version, index) => compareVersions(version, versions[index] ?? ''));
  if (steps.length > 0 && steps.every((step) => step > 0)) return 'its oldest release comes first';
  const hasReleases = new RegExp(String.raw`^[^\w\n]{0,8}(?:\w{1,20} )?v?(?:${VERSION}|\d{4}-\d\d)|^#{2,6} `, 'im');
  return sections.length === 0 && hasReleases.test(text) ? 'none of its headings names a version' : undefined;
}

export function readChangelog(text: string): ChangelogFile {
  const lines = splitLines(text);
  const sections: Section[] = [];
  /** What ends the code block or the comment that is open. */
  let closing: RegExp | undefined;
  let entry: Entry | undefined;
  let anchor: Line | undefined;
  let isAfterBlank = true;
  let done = -1;
  for (const [index, line] of lines.entries()) {
    const content = textOf(text, line).trimEnd();
    const [section, followsBlank] = [sections.at(-1), isAfterBlank];
    isAfterBlank = content === '';
    if (isAfterBlank || line.end <= done) continue;
    const isLiteral = closing !== undefined;
    const fence = /^\s*(?:[-*+] +)?(`{3,}(?!.*`)|~{3,})/.exec(content.slice(0, LONGEST_HEADING))?.[1];
    if (closing) closing = closing.test(content) ? undefined : closing;
    else if (fence) closing = new RegExp(`^\\s*${fence}+$`);
    else if (content.startsWith('<!--') && !content.includes('-->')) closing = /-->/;

    const heading = isLiteral ? undefined : headingAt(text, lines, index);
    const above = sections.findLast(({ version }) => version !== undefined)?.level;
    const version = heading && releaseIn(heading.title, heading.level, above ?? section?.level);
    if (heading && version !== undefined) {
      if (sections.length === MOST_SECTIONS) break;
      const [span, { level, end }] = [{ start: (anchor ?? heading).start, end: heading.end }, heading];
      const first = { title: '', heading: { start: end, end }, entries: [], end };
      sections.push({ version: version ?? undefined, heading: span, level, groups: [first], end });
      [entry, anchor, done] = [undefined, undefined, end];
      continue;
    }
    anchor = !isLiteral && /^<a (?:name|id)="[^"]*"><\/a>$/.test(content) ? line : undefined;
    if (!section || anchor || (!isLiteral && (DEFINITION.test(content) || RULE.test(content)))) continue;

    const marker = isLiteral ? undefined : readMarker(content);
    const label = isLiteral || !followsBlank ? undefined : LABEL.exec(content)?.slice(1).join('');
    const title = heading?.title ?? (label && kindOfName(label) ? label : undefined);
    const bullet = isLiteral ? undefined : BULLET.exec(content)?.[0];
    const indent = content.length - content.trimStart().length;
    const depth = entry ? entry.bullet.length - entry.bullet.trimStart().length : 0;
    const end = (done = heading?.end ?? line.end);
    if (section.version && section.end === section.heading.end && isByline(content)) {
      section.heading.end = end;
    } else if (marker) {
      section.marker ??= { ...marker, start: line.start, end };
      entry = undefined;
    } else if (title !== undefined) {
      section.groups.push({ title, heading: { start: line.start, end }, entries: [], end });
      entry = undefined;
    } else if (bullet !== undefined && (!entry || indent <= depth + 1)) {
      section.groups.at(-1)?.entries.push((entry = { start: line.start, end, bullet }));
    } else if (entry && (isLiteral || indent > depth || (!followsBlank && !fence && !content.startsWith('<')))) {
      entry.end = end;
    } else {
      entry = undefined;
    }
    section.end = (section.groups.at(-1) ?? section.groups[0]).end = end;
  }
  const isUnclosed = closing !== undefined && sections.length < 2;
  return { text, lines, sections, fault: faultOf(text, sections, isUnclosed) };
}

/** Its lists of contributors and its highlights are not changes. */
export const isListOfChanges = ({ title }: Group): boolean =>
  !/contributors|highlights|thank|credits|migrat/i.test(title);

export const entriesIn = ({ groups }: Section): Entry[] =>
  groups.filter(isListOfChanges).flatMap(({ entries }) => entries);

export const hasEntries = (section: Section): boolean => entriesIn(section).length > 0;

/** The section that was last drafted. One that is no longer at the top is released. */
export function draftSection({ sections }: ChangelogFile): Section | undefined {
  const newest = sections.findIndex(({ version }) => version !== undefined);
  return sections.slice(0, newest < 0 ? undefined : newest + 1).find(({ marker }) => marker);
}
