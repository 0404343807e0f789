/**
 * Reads the new text of a changelog again before it is saved, to see that it says what was meant.
 */
import type { MarkdownBlock } from '../../draft/outline';
import { groupBy } from '../../text/group';
import { positionOf } from '../../text/lines';
import { textOf } from '../../text/span';
import { countOf, oneLine, quote } from '../../text/words';
import { referencesIn } from './citations';
import { findDate } from './dates';
import { hasDefinedLink } from './definitions';
import { releasesIn, sectionNamed, type ChangelogFile, type ChangelogSection } from './document';
import type { Look } from './look';
import { NAMES_THE_FILE } from './release-titles';
import type { Placeable } from './render';
import { compareVersions, isSameVersion, VERSION } from './versions';

/** What a write is meant to do. */
export interface Intent {
  /** The version of the section that is written. It is absent for "Unreleased". */
  version?: string;
  /** The old sections whose entries are to stand in it. */
  sources: readonly ChangelogSection[];
  added: readonly Placeable[];
  look: Look;
}

const A_VERSION = new RegExp(VERSION);
/** Matches a line that starts with a version or a date, or any heading below the first level. */
const LOOKS_LIKE_RELEASE = new RegExp(
  String.raw`^[^\w\n]{0,8}(?:\w{1,20} )?v?(?:${VERSION}|\d{4}-\d\d)|^#{2,6} `,
  'im',
);

const nameOf = ({ version, isUnreleased }: ChangelogSection): string =>
  isUnreleased ? 'Unreleased' : (version ?? '');

/** The starts of words in the headings under which a preamble explains the file. */
const EXPLAINING_WORDS = [
  'contents',
  'index',
  'about',
  'versioning',
  'policy',
  'legend',
  'guid',
  'format',
  'types',
  'tags',
  'how to',
  'convention',
  'support',
  'stability',
  'deprecat',
  'upgrad',
  'see also',
  'note',
];
const EXPLAINS_FILE = new RegExp(EXPLAINING_WORDS.join('|'), 'i');

const isNumbered = (title: string): boolean =>
  A_VERSION.test(title) || /^\W*v?\d/.test(title) || findDate(title) !== undefined;

/** The heading that the preamble's last list stands under, at the releases' level or above. */
function headingOfLastList(
  preamble: readonly MarkdownBlock[],
  releaseLevel: number,
): MarkdownBlock | undefined {
  const lastList = preamble.findLastIndex(({ type }) => type === 'list');
  if (lastList < 0) {
    return undefined;
  }
  const above = preamble.slice(0, lastList);
  return above.findLast(({ type, level }) => type === 'heading' && level <= releaseLevel);
}

/** A heading above the first section that may be a release, or "Unreleased", in an unknown form. */
function doubtfulHeading({ preamble, sections }: ChangelogFile): string | undefined {
  const releaseLevel = sections[0]?.level ?? 0;
  const headings = preamble.filter(({ type }) => type === 'heading');
  const aboveList = headingOfLastList(preamble, releaseLevel);

  for (const [index, heading] of headings.entries()) {
    const { level, content } = heading;
    const isFileTitle = index === 0 && (level < releaseLevel || NAMES_THE_FILE.test(content));
    if (isFileTitle || level > releaseLevel + 1) {
      continue;
    }

    const mayListChanges = heading === aboveList && !EXPLAINS_FILE.test(content);
    if (isNumbered(content) || mayListChanges) {
      return content;
    }
  }
  return undefined;
}

export function isOldestFirst(file: ChangelogFile): boolean {
  const versions = releasesIn(file).map(({ version }) => version);
  const isRising = versions
    .slice(1)
    .every((version, index) => compareVersions(version, versions[index] ?? '') > 0);
  return versions.length > 1 && isRising;
}

/** Why the place of a new section is not certain, as a clause. */
export function layoutFault(file: ChangelogFile): string | undefined {
  const { text, sections, isUnclosed } = file;
  if (isUnclosed && sections.length < 2) {
    return 'a code block or a comment in it is never closed';
  }
  if (sections.length === 0) {
    return LOOKS_LIKE_RELEASE.test(text) ? 'none of its headings names a version' : undefined;
  }
  if (isOldestFirst(file)) {
    return 'its oldest release comes first';
  }
  if (sections[1]?.isUnreleased) {
    return 'its second section is "Unreleased". Keep one such section, at the top';
  }
  const doubtful = doubtfulHeading(file);
  return (
    doubtful &&
    `its heading ${quote(doubtful)} may be a release, but has no version that could be read. Give it one, or call it "Unreleased"`
  );
}

/** Each entry's offset, with a key that is made of its section, its group and its words. */
function placedEntries(
  file: ChangelogFile,
  nameFor: (section: ChangelogSection) => string,
): { key: string; start: number }[] {
  const placed = [];
  for (const section of file.sections) {
    for (const { title, entries } of section.groups) {
      for (const { start, end, bullet, subgroup } of entries) {
        const words = oneLine(file.text.slice(start + bullet.length, end));
        const key = JSON.stringify([nameFor(section), title.toLowerCase(), subgroup, words]);
        placed.push({ key, start });
      }
    }
  }
  return placed;
}

/** Says which old entry would no longer stand in the section and group where it belongs, if any. */
function displacedEntry(
  before: ChangelogFile,
  after: ChangelogFile,
  target: ChangelogSection,
  intent: Intent,
): string | undefined {
  const counts = new Map<string, number>();
  for (const { key } of placedEntries(after, nameOf)) {
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }

  const meantName = (section: ChangelogSection): string =>
    nameOf(intent.sources.includes(section) ? target : section);
  for (const { key, start } of placedEntries(before, meantName)) {
    const count = counts.get(key) ?? 0;
    if (count === 0) {
      const line = positionOf(before.lines, start).line + 1;
      return `the entry on line ${line} would change its place`;
    }
    counts.set(key, count - 1);
  }
  return undefined;
}

function countEntriesUnder(lowerCaseTitle: string, sections: readonly ChangelogSection[]): number {
  const groups = sections.flatMap((section) => section.groups);
  const titled = groups.filter(({ title }) => title.toLowerCase() === lowerCaseTitle);
  return titled.flatMap(({ entries }) => entries).length;
}

/** Says which group would have fewer entries than it had and was given, if any. */
function misplacedAdditions(
  target: ChangelogSection,
  { sources, added, look }: Intent,
): string | undefined {
  const addedByTitle = groupBy(added, ({ group }) =>
    look.subheading === '' ? '' : group.toLowerCase(),
  );
  for (const [title, additions] of addedByTitle) {
    const expected = countEntriesUnder(title, sources) + additions.length;
    const lacking = expected - countEntriesUnder(title, [target]);
    if (lacking > 0) {
      return `${countOf(lacking, 'new change')} would not stand under ${quote(title || nameOf(target))}`;
    }
  }
  return undefined;
}

/**
 * Says how the file's releases would be wrong afterwards: one is lost, one is added, or they are
 * out of order.
 */
function misplacedSection(
  before: ChangelogFile,
  after: ChangelogFile,
  target: ChangelogSection,
  intent: Intent,
): string | undefined {
  const kept = releasesIn(before).filter((release) => !intent.sources.includes(release));
  const others = releasesIn(after).filter((release) => release !== target);
  const lost = kept.find(({ version }, index) => !isSameVersion(version, others[index]?.version));
  if (lost) {
    return `the section of ${lost.version} would no longer be found`;
  }
  if (others.length > kept.length) {
    return 'a new entry would be read as the heading of a release';
  }
  const above = others.filter(({ heading }) => heading.start < target.heading.start);
  const older = above.find(
    ({ version }) => compareVersions(version, intent.version ?? version) <= 0,
  );
  return older && `the new section would stand below ${older.version}`;
}

/**
 * Whether a new heading has brackets that would show as such, where those of the release below it
 * are a link.
 */
function lacksLink(
  before: ChangelogFile,
  after: ChangelogFile,
  target: ChangelogSection,
  { version }: Intent,
): boolean {
  const below = after.sections[after.sections.indexOf(target) + 1];
  if (version === undefined || !below || sectionNamed(before, version)) {
    return false;
  }
  const hasReference = referencesIn(textOf(after.text, target.heading)).length > 0;
  return hasReference && hasDefinedLink(after, below) && !hasDefinedLink(after, target);
}

/** Why the new text may not be saved, as a clause with the setting that bears on it. */
export function textFault(
  before: ChangelogFile,
  after: ChangelogFile,
  intent: Intent,
): string | undefined {
  const target = sectionNamed(after, intent.version);
  if (!target) {
    return 'the new heading would not be found again. Set changelog.heading in .relnote.yaml';
  }
  const ofSection = misplacedSection(before, after, target, intent);
  if (ofSection !== undefined) {
    return `${ofSection}. Set changelog.heading in .relnote.yaml, or paste the section in`;
  }
  if (lacksLink(before, after, target, intent)) {
    return 'the link of the new heading cannot be made like that of the last. Define it, or set changelog.heading in .relnote.yaml';
  }
  const ofEntries =
    displacedEntry(before, after, target, intent) ?? misplacedAdditions(target, intent);
  return (
    ofEntries && `${ofEntries}. Set changelog.subheading in .relnote.yaml, or paste the section in`
  );
}
