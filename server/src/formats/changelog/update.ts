/** The last step of a release: the file's new text, once it has passed its trial. */
import { insert, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { cutEdits, renameEdits, type LastCut } from './cut';
import {
  definitionEdits,
  neededDefinitions,
  unreleasedDefinition,
  unreleasedLinkEdits,
} from './definitions';
import {
  readWholeChangelog,
  releasesIn,
  sectionNamed,
  type ChangelogFile,
  type ChangelogSection,
} from './document';
import {
  applied,
  asPlaceable,
  blockRemoval,
  entryEdits,
  groupOfEntry,
  groupRemoval,
  markerEdit,
  placeholderRemovals,
} from './edit';
import type { NewEntry } from './entries';
import { releaseHeading, unreleasedHeading } from './headings';
import type { Look } from './look';
import { markerLine, type Marker } from './marker';
import { gap, renderBody, type Placeable } from './render';
import { layoutFault, textFault } from './trial';
import { compareVersions, type ReleaseName } from './versions';

export interface ChangelogUpdate {
  /** The version of the section that is written. It is absent for "Unreleased". */
  version?: string;
  /**
   * What the heading and the links of that version are made from. Absent where they are to stay as
   * they are.
   */
  release?: ReleaseName;
  /**
   * The sections whose entries are to stand under the new heading. The first gets that heading if
   * it has another, and the entries of a second, which is "Unreleased", are moved into it. Without
   * any, a section is added.
   */
  sources: readonly ChangelogSection[];
  entries: readonly (Placeable & Partial<Pick<NewEntry, 'opening' | 'tail'>>)[];
  marker?: Marker;
  look: Look;
  /** The repository's address. */
  site?: string;
  lastCut?: LastCut;
}

/** `fault` is a clause that says why the file cannot take the update. */
export type Updated = { file: ChangelogFile; fault?: undefined } | { fault: string };

const PREAMBLE = '# Changelog\n\nAll notable changes to this project are listed here.';

const edited = (file: ChangelogFile, edits: readonly Edit[]): ChangelogFile =>
  edits.length === 0 ? file : readWholeChangelog(applied(file, edits));

const citationsOf = (entries: ChangelogUpdate['entries']): string[] =>
  entries.map(({ opening = '', tail = '' }) => opening + tail);

function headingFor(file: ChangelogFile, { release, look }: ChangelogUpdate): string {
  if (release) {
    return releaseHeading(look, release);
  }
  const label = unreleasedDefinition(file)?.label;
  return unreleasedHeading(look, label && `[${label}]`);
}

/**
 * Puts a section above the first release that is older, and so below the preamble and "Unreleased".
 */
function newSectionEdit(file: ChangelogFile, update: ChangelogUpdate): Edit {
  const { text, lines, sections } = file;
  const { release, marker, entries, look } = update;
  const comment = marker ? `\n${markerLine(marker)}` : '';
  const section = headingFor(file, update) + comment + renderBody(entries, look);
  const older = releasesIn(file).find(
    ({ version }) => !release || compareVersions(version, release.version) < 0,
  );
  if (older) {
    return insert(older.heading.start, section + gap(look.spacing.heading));
  }
  if (text.trim() === '') {
    return insert(text.length, `${PREAMBLE}\n\n${section}\n`);
  }
  const end = sections.at(-1)?.end ?? lineAt(lines, text.trimEnd().length).end;
  return insert(end, gap(look.spacing.heading) + section);
}

/** Gives a section the release's heading, by renaming it or by cutting "Unreleased". */
function namingEdits(
  file: ChangelogFile,
  source: ChangelogSection,
  { release, look, lastCut = {} }: ChangelogUpdate,
): Edit[] {
  if (!release || source === sectionNamed(file, release.version)) {
    return [];
  }
  const renamed = releasesIn(file).find((candidate) => candidate === source);
  return renamed
    ? renameEdits(file, renamed, release, look)
    : cutEdits(file, source, release, look, lastCut);
}

/**
 * Takes the entries and the marker out of "Unreleased", with each subheading that has nothing else
 * under it.
 */
function emptyingEdits(file: ChangelogFile, { groups, marker }: ChangelogSection): Edit[] {
  const edits = groups.flatMap((group) => {
    const hasOnlyEntries =
      group.title !== '' && group.entries.length > 0 && group.others.length === 0;
    return hasOnlyEntries
      ? [groupRemoval(file, group)]
      : group.entries.map((entry) => blockRemoval(file, entry));
  });
  return marker ? [...edits, blockRemoval(file, marker)] : edits;
}

function entriesToMove(file: ChangelogFile, { groups }: ChangelogSection, look: Look): Placeable[] {
  return groups.flatMap((group) =>
    group.entries.map((entry) =>
      asPlaceable(file, entry, groupOfEntry(file, group, entry, look), look),
    ),
  );
}

/** Edits the section that is being written. If that is not found, the trial will say so. */
function inSection(
  file: ChangelogFile,
  { version }: ChangelogUpdate,
  editsFor: (section: ChangelogSection) => Edit[],
): ChangelogFile {
  const section = sectionNamed(file, version);
  return section ? edited(file, editsFor(section)) : file;
}

/**
 * The file with the section named, and its entries and marker written. Each step reads the file
 * anew.
 */
function withEntries(original: ChangelogFile, update: ChangelogUpdate): ChangelogFile {
  const { sources, marker, look } = update;
  const [main, unreleased] = sources;
  if (!main) {
    return edited(original, [newSectionEdit(original, update)]);
  }

  let entries: readonly Placeable[] = update.entries;
  const firstEdits = namingEdits(original, main, update);
  if (unreleased) {
    entries = [...entriesToMove(original, unreleased, look), ...entries];
    firstEdits.push(...emptyingEdits(original, unreleased));
  }
  const named = edited(original, firstEdits);

  const keepsPlaceholders = entries.length === 0 && update.release === undefined;
  const cleared = keepsPlaceholders
    ? named
    : inSection(named, update, (section) => placeholderRemovals(named, section));

  return inSection(cleared, update, (section) => {
    const edits = entries.length > 0 ? entryEdits(cleared, section, entries, look) : [];
    if (marker) {
      edits.unshift(markerEdit(section, marker));
    }
    return edits;
  });
}

/**
 * The file with the link definitions that the new text needs, and the link of "Unreleased" moved
 * on.
 */
function withLinks(file: ChangelogFile, update: ChangelogUpdate): ChangelogFile {
  const { release, entries, site } = update;
  const added = [headingFor(file, update), ...citationsOf(entries)];
  return inSection(file, update, (section) => {
    const edits = definitionEdits(file, section, neededDefinitions(file, added, site, release));
    const isNewest = release !== undefined && section === releasesIn(file)[0];
    return isNewest ? [...edits, ...unreleasedLinkEdits(file, release.tag)] : edits;
  });
}

/** Makes an update of a changelog that was read whole, or says why the result cannot be trusted. */
export function updateChangelog(before: ChangelogFile, update: ChangelogUpdate): Updated {
  const ofLayout = layoutFault(before);
  if (ofLayout !== undefined) {
    return { fault: ofLayout };
  }
  const { version, sources, entries, look } = update;
  const file = withLinks(withEntries(before, update), update);
  const fault = textFault(before, file, { version, sources, added: entries, look });
  return fault === undefined ? { file } : { fault };
}

/** The new entries by themselves, with the definitions that they need. */
export function standalone(
  file: ChangelogFile,
  update: ChangelogUpdate,
  hasHeading: boolean,
): string {
  const { release, entries, look, site } = update;
  if (entries.length === 0) {
    return '';
  }
  const heading = hasHeading ? headingFor(file, update) : '';
  const section = (heading + renderBody(entries, look)).replace(/^\n+/, '');
  const needed = neededDefinitions(file, [heading, ...citationsOf(entries)], site, release);
  const definitions = needed.map(({ line }) => line).join('\n');
  return `${`${section}\n\n${definitions}`.trimEnd()}\n`;
}
