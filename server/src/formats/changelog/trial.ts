/** Reads the new text of a changelog again before it is saved, to see that it says what was meant. */
import { positionOf } from '../../text/lines';
import { textOf } from '../../text/span';
import { countOf, oneLine, quote } from '../../text/words';
import { citationsIn } from './citations';
import { findDate } from './dates';
import { releasesIn, sectionNamed, type ChangelogFile, type Section } from './document';
import type { Look } from './look';
import type { Placeable } from './render';
import { compareVersions, isSameVersion, VERSION } from './versions';

/** What a write is meant to do. */
export interface Intent {
  /** Of the section that is written. Absent for "Unreleased". */
  version?: string;
  /** The old sections whose entries are to stand in it. */
  sources: readonly Section[];
  added: readonly Placeable[];
  look: Look;
}

const A_VERSION = new RegExp(VERSION);
const LOOKS_LIKE_RELEASE = new RegExp(
  String.raw`^[^\w\n]{0,8}(?:\w{1,20} )?v?(?:${VERSION}|\d{4}-\d\d)|^#{2,6} `,
  'im',
);

const nameOf = ({ version, isUnreleased }: Section): string => (isUnreleased ? 'Unreleased' : (version ?? ''));

/** A heading above the first section that may be a release in a form which was not understood. */
function doubtfulHeading({ text, preamble, sections }: ChangelogFile): string | undefined {
  const level = sections[0]?.level ?? 0;
  for (const [index, block] of preamble.entries()) {
    if (block.type !== 'heading' || block.level > level + 1 || (index === 0 && block.level < level)) continue;
    const next = preamble[index + 1];
    const listsChanges = next?.type === 'list' && citationsIn(textOf(text, next)).some(({ kind }) => kind === 'pull');
    const isNumbered = A_VERSION.test(block.content) || /^\W*v?\d/.test(block.content);
    if (listsChanges || isNumbered || findDate(block.content)) return block.content;
  }
  return undefined;
}

export function isOldestFirst(file: ChangelogFile): boolean {
  const versions = releasesIn(file).map(({ version }) => version);
  const isRising = versions.slice(1).every((version, index) => compareVersions(version, versions[index] ?? '') > 0);
  return versions.length > 1 && isRising;
}

/** Why the place of a new section is not certain, as a clause. */
export function layoutFault(file: ChangelogFile): string | undefined {
  const { text, sections, isUnclosed } = file;
  if (isUnclosed && sections.length < 2) return 'a code block or a comment in it is never closed';
  if (sections.length === 0) return LOOKS_LIKE_RELEASE.test(text) ? 'none of its headings names a version' : undefined;
  if (isOldestFirst(file)) return 'its oldest release comes first';
  if (sections[1]?.isUnreleased) return 'its second section is "Unreleased". Keep one such section, at the top';
  const doubtful = doubtfulHeading(file);
  return doubtful && `its heading ${quote(doubtful)} may be a release, but names no version that could be read`;
}

/** Each entry as its section, its group and its words, with the offset at which it stands. */
function placedEntries(file: ChangelogFile, nameFor: (section: Section) => string): { key: string; start: number }[] {
  return file.sections.flatMap((section) =>
    section.groups.flatMap(({ title, entries }) =>
      entries.map(({ start, end, bullet, subgroup }) => {
        const words = oneLine(file.text.slice(start + bullet.length, end));
        return { key: JSON.stringify([nameFor(section), title.toLowerCase(), subgroup, words]), start };
      }),
    ),
  );
}

function displacedEntry(
  before: ChangelogFile,
  after: ChangelogFile,
  target: Section,
  intent: Intent,
): string | undefined {
  const counts = new Map<string, number>();
  for (const { key } of placedEntries(after, nameOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const meantName = (section: Section): string => nameOf(intent.sources.includes(section) ? target : section);
  for (const { key, start } of placedEntries(before, meantName)) {
    const count = counts.get(key) ?? 0;
    if (count === 0) return `the entry on line ${positionOf(before.lines, start).line + 1} would change its place`;
    counts.set(key, count - 1);
  }
  return undefined;
}

function misplacedAdditions(target: Section, { sources, added, look }: Intent): string | undefined {
  const countIn = (sections: readonly Section[], title: string): number =>
    sections.flatMap(({ groups }) =>
      groups.filter((it) => it.title.toLowerCase() === title).flatMap((it) => it.entries),
    ).length;
  const titles = added.map(({ group }) => (look.subheading === '' ? '' : group.toLowerCase()));
  for (const title of new Set(titles)) {
    const lacking = titles.filter((it) => it === title).length + countIn(sources, title) - countIn([target], title);
    if (lacking > 0) return `${countOf(lacking, 'new change')} would not stand under ${quote(title || nameOf(target))}`;
  }
  return undefined;
}

function misplacedSection(
  before: ChangelogFile,
  after: ChangelogFile,
  target: Section,
  intent: Intent,
): string | undefined {
  const kept = releasesIn(before).filter((release) => !intent.sources.includes(release));
  const others = releasesIn(after).filter((release) => release !== target);
  const lost = kept.find(({ version }, index) => !isSameVersion(version, others[index]?.version));
  if (lost) return `the section of ${lost.version} would no longer be found`;
  if (others.length > kept.length) return 'a new entry would be read as the heading of a release';
  const above = others.filter(({ heading }) => heading.start < target.heading.start);
  const older = above.find(({ version }) => compareVersions(version, intent.version ?? version) <= 0);
  return older && `the new section would stand below ${older.version}`;
}

/** Why the new text may not be saved, as a clause with the setting that bears on it. */
export function textFault(before: ChangelogFile, after: ChangelogFile, intent: Intent): string | undefined {
  const target = sectionNamed(after, intent.version);
  if (!target) return 'the new heading would not be found again. Set changelog.heading in .relnote.yaml';
  const ofSection = misplacedSection(before, after, target, intent);
  if (ofSection !== undefined) return `${ofSection}. Set changelog.heading in .relnote.yaml, or paste the section in`;
  const ofEntries = displacedEntry(before, after, target, intent) ?? misplacedAdditions(target, intent);
  return ofEntries && `${ofEntries}. Set changelog.subheading in .relnote.yaml, or paste the section in`;
}
