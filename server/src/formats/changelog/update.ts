/** Brings one section of a changelog up to date, or adds it. */
import { insert } from '../../text/edits';
import { definitionEdits, neededDefinitions } from './definitions';
import { readChangelog, type ChangelogFile, type Marker, type Section } from './document';
import type { NewEntry } from './entries';
import type { Look } from './look';
import { compareVersions, type ReleaseName } from './versions';
import { applied, bodyOf, entryEdits, headingOf, markerEdit, markerLine, sectionEdit, type Placeable } from './write';

export interface Update {
  /** Absent for "Unreleased". */
  release?: ReleaseName;
  entries: readonly (Placeable & Pick<NewEntry, 'citations'>)[];
  marker?: Marker;
  look: Look;
  /** The repository's address. */
  site?: string;
}

export const sectionNamed = ({ sections }: ChangelogFile, version?: string): Section | undefined =>
  sections.find((section) => section.version === version);

/** A drafted "Unreleased" section becomes a release by getting that heading below its own. */
export function withDraftNamed(file: ChangelogFile, release: ReleaseName, look: Look): ChangelogFile {
  const draft = sectionNamed(file);
  if (!draft?.marker || sectionNamed(file, release.version)) return file;
  const text = applied(file, [insert(draft.heading.end, `\n\n${headingOf(look, release)}`)]);
  return readChangelog(withDefinitions(text, release.version, { release, entries: [], look }));
}

function withDefinitions(text: string, version: string | undefined, { release, entries, look, site }: Update): string {
  const file = readChangelog(text);
  const [section, heading] = [sectionNamed(file, version), headingOf(look, release)];
  if (!section) throw new Error(`the heading "${heading}" would not be found again, because it names no version`);
  const needed = neededDefinitions(file, [heading, ...entries.map(({ citations }) => citations)], site, release);
  return applied(file, definitionEdits(file, section, needed));
}

export function withEntries(file: ChangelogFile, section: Section, update: Update): string {
  const { marker, entries, look } = update;
  const edits = [...(marker ? [markerEdit(section, marker)] : []), ...entryEdits(file, section, entries, look)];
  return withDefinitions(applied(file, edits), section.version, update);
}

/** The whole new text. It throws rather than write a section that could not be found again. */
export function updated(file: ChangelogFile, update: Update): string {
  const { release, entries, marker, look } = update;
  const section = sectionNamed(file, release?.version);
  if (section) return withEntries(file, section, update);
  const older = file.sections.find(
    ({ version }) => version !== undefined && (!release || compareVersions(version, release.version) < 0),
  );
  const text = headingOf(look, release) + (marker ? `\n${markerLine(marker)}` : '') + bodyOf(entries, look);
  return withDefinitions(applied(file, [sectionEdit(file, text, older, look)]), release?.version, update);
}

/** A section by itself, with the definitions that it needs. */
export function standalone(file: ChangelogFile, { release, entries, look, site }: Update, hasHeading: boolean): string {
  const heading = hasHeading ? headingOf(look, release) : '';
  const needed = neededDefinitions(file, [heading, ...entries.map(({ citations }) => citations)], site, release);
  const parts = [(heading + bodyOf(entries, look)).replace(/^\n+/, ''), needed.map(({ line }) => line).join('\n')];
  return entries.length === 0 ? '' : `${parts.join('\n\n').trimEnd()}\n`;
}
