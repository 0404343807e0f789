/** Reads the new text of a changelog again before it is saved, to see that it says what was meant. */
import { positionOf } from '../../text/lines';
import { textOf } from '../../text/span';
import { countOf, oneLine, quote } from '../../text/words';
import { referencesIn } from './citations';
import { findDate } from './dates';
import { hasDefinedLink } from './definitions';
import { releasesIn, sectionNamed, type ChangelogFile, type Section } from './document';
import type { Look } from './look';
import { NAMES_THE_FILE } from './release-titles';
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

/** The headings under which a preamble explains the file. */
const EXPLAINS_FILE =
  /contents|index|about|versioning|policy|legend|guid|format|types|tags|how to|convention|support|stability|deprecat|upgrad|see also|note/i;

const isNumbered = (title: string): boolean =>
  A_VERSION.test(title) || /^\W*v?\d/.test(title) || findDate(title) !== undefined;

/** A heading above the first section that may be a release, or "Unreleased", in a form that was not understood. */
function doubtfulHeading({ preamble, sections }: ChangelogFile): string | undefined {
  const level = sections[0]?.level ?? 0;
  const [first] = preamble.filter(({ type }) => type === 'heading');
  const lastList = preamble.findLastIndex(({ type }) => type === 'list');
  const aboveLastList = preamble
    .slice(0, Math.max(lastList, 0))
    .findLast((it) => it.type === 'heading' && it.level <= level);
  const doubtful = preamble.find((block) => {
    const isTitle = block === first && (block.level < level || NAMES_THE_FILE.test(block.content));
    if (block.type !== 'heading' || isTitle || block.level > level + 1) return false;
    return isNumbered(block.content) || (block === aboveLastList && !EXPLAINS_FILE.test(block.content));
  });
  return doubtful?.content;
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
  return (
    doubtful &&
    `its heading ${quote(doubtful)} may be a release, but has no version that could be read. Give it one, or call it "Unreleased"`
  );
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

/** Whether a new heading has brackets that would show as such, where those of the release below it are a link. */
function lacksLink(before: ChangelogFile, after: ChangelogFile, target: Section, { version }: Intent): boolean {
  const below = after.sections[after.sections.indexOf(target) + 1];
  if (version === undefined || !below || sectionNamed(before, version)) return false;
  const hasReference = referencesIn(textOf(after.text, target.heading)).length > 0;
  return hasReference && hasDefinedLink(after, below) && !hasDefinedLink(after, target);
}

/** Why the new text may not be saved, as a clause with the setting that bears on it. */
export function textFault(before: ChangelogFile, after: ChangelogFile, intent: Intent): string | undefined {
  const target = sectionNamed(after, intent.version);
  if (!target) return 'the new heading would not be found again. Set changelog.heading in .relnote.yaml';
  const ofSection = misplacedSection(before, after, target, intent);
  if (ofSection !== undefined) return `${ofSection}. Set changelog.heading in .relnote.yaml, or paste the section in`;
  if (lacksLink(before, after, target, intent))
    return 'the link of the new heading cannot be made like that of the last. Define it, or set changelog.heading in .relnote.yaml';
  const ofEntries = displacedEntry(before, after, target, intent) ?? misplacedAdditions(target, intent);
  return ofEntries && `${ofEntries}. Set changelog.subheading in .relnote.yaml, or paste the section in`;
}
