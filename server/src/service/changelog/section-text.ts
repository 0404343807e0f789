/** The last step of a release: the changelog's new text, or the reason why it is left alone. */
import { waitingNames } from '../../assist/release/summary';
import type { LastCut } from '../../formats/changelog/cut';
import { ISO_DATE } from '../../formats/changelog/dates';
import {
  entriesIn,
  hasEntries,
  sectionNamed,
  type ChangelogFile,
  type ChangelogSection,
} from '../../formats/changelog/document';
import { applied, blockRemoval } from '../../formats/changelog/edit';
import { headingFault, learnHeading, unreleasedHeading } from '../../formats/changelog/headings';
import { defaultLook, type Look } from '../../formats/changelog/look';
import type { Marker } from '../../formats/changelog/marker';
import { standalone, updateChangelog, type ChangelogUpdate } from '../../formats/changelog/update';
import type { ReleaseName } from '../../formats/changelog/versions';
import { lastCutOf } from '../../workspace/release/changelog-history';
import type { OwnChangelog } from '../own-changelog';
import type { SectionPlan } from './next-section';
import { pathInCheckout } from './open-sections';
import { hasOnlyProse, refusalOf } from './refusals';

/**
 * What a section is made for: to `write` it into the changelog, to `preview` what would be
 * written, or to show a range `alone`, whatever the changelog has.
 */
export type SectionUse = 'write' | 'preview' | 'alone';

export interface SectionText {
  /** The section's version. Absent for "Unreleased". */
  version?: string;
  /** The changelog afterwards. It is the old one if there is a refusal, or nothing to write. */
  file: ChangelogFile;
  /** The section by itself, as the file has it or would have it. */
  section: string;
  /** Why the file is left alone, as a clause. */
  refusal?: string;
  /** What was done, in sentences. */
  summary: string;
}

function countOfEntries(count: number): string {
  return count === 1 ? '1 entry' : `${count} entries`;
}

/**
 * Tells whether the section that the release is made from has another name than the release so far.
 */
function needsRenaming(own: OwnChangelog, { sources, release }: ChangelogUpdate): boolean {
  return release !== undefined && sources[0] !== sectionNamed(own.file, release.version);
}

/**
 * Picks the sections whose content goes into the next one. An empty "Unreleased" stays where it is,
 * above a release.
 */
function sourcesFor(
  own: OwnChangelog,
  plan: SectionPlan,
  release: ReleaseName | undefined,
  lastCut: LastCut,
): ChangelogSection[] {
  const { sections } = plan.open;
  if (!release) {
    return sections.filter(({ isUnreleased }) => isUnreleased);
  }

  const inUse = sections.filter(
    (section) =>
      section.version !== undefined || section.marker !== undefined || hasEntries(section),
  );
  if (inUse.length > 0) {
    return inUse;
  }
  return sections.filter((section) => hasOnlyProse(own, section, lastCut));
}

/**
 * Gives the marker that tells the next run where this one ended. A section that contributors write
 * gets none.
 */
function markerFor({ source, decisions, addsNone }: SectionPlan): Marker | undefined {
  const commit = source.git?.to ?? source.commits[0]?.id ?? '';
  if (addsNone || commit === '') {
    return undefined;
  }
  return { commit, waiting: waitingNames(decisions) };
}

/**
 * Adds the release's heading to the look. It is learnt only now that the version is known, since
 * a patch may have a smaller heading. If it fails its trial, the `fault` says why, and a plain
 * heading stands in.
 */
function lookFor(
  own: OwnChangelog,
  plan: SectionPlan,
  release: ReleaseName | undefined,
): { look: Look; fault?: string } {
  if (!release) {
    return { look: plan.look };
  }
  const { file, site, configured = {} } = own;
  const { tags } = plan.range;
  const learnt = learnHeading(file, defaultLook(site), release.version, tags);
  const look = { ...plan.look, ...learnt, ...configured };

  // A section that exists keeps the heading that it has.
  if (sectionNamed(file, release.version)) {
    return { look };
  }
  const fault = headingFault(file, configured, release.version, tags);
  if (fault === undefined) {
    return { look };
  }
  const plainHeading = unreleasedHeading(look, '{version} - {date}');
  return { look: { ...look, heading: plainHeading, date: ISO_DATE }, fault };
}

/**
 * Tells whether an update is worth writing. A marker that would only move on is not, or
 * committing the changelog would always give the next run something to write.
 */
function hasNews(own: OwnChangelog, plan: SectionPlan, update: ChangelogUpdate): boolean {
  const { entries, marker, sources } = update;
  if (entries.length > 0) {
    return true;
  }

  const joinsSections = sources.length > 1;
  const renamesSection = sources.length === 1 && needsRenaming(own, update);
  if (joinsSections || renamesSection) {
    return true;
  }

  // What is left is a marker that waits for other changes than before.
  const needsSection = sources.length > 0 || plan.missing.length > 0;
  if (!marker || !needsSection) {
    return false;
  }
  return marker.waiting.toSorted().join() !== plan.open.waiting.toSorted().join();
}

function textWithoutMarker(file: ChangelogFile, section: ChangelogSection): string {
  const upToEnd = { ...file, text: file.text.slice(0, section.end) };
  const removals = section.marker ? [blockRemoval(file, section.marker)] : [];
  return `${applied(upToEnd, removals).slice(section.heading.start)}\n`;
}

/** Gives a sentence for each thing that an update does to the changelog. */
function sentencesOn(own: OwnChangelog, update: ChangelogUpdate): string[] {
  const { version = 'Unreleased', release, sources, entries } = update;
  const target = `${version} in ${pathInCheckout(own)}`;
  const sentences: string[] = [];
  for (const source of sources) {
    if (release && source.isUnreleased) {
      const count = countOfEntries(entriesIn(source).length);
      sentences.push(`Moved ${count} from "Unreleased" to ${target}.`);
    } else if (needsRenaming(own, update)) {
      sentences.push(`Renamed ${source.version ?? ''} to ${target}.`);
    }
  }
  if (entries.length > 0) {
    sentences.push(`Added ${countOfEntries(entries.length)} to ${target}.`);
  }
  return sentences;
}

function summaryOf(own: OwnChangelog, plan: SectionPlan, update: ChangelogUpdate): string {
  const sentences = sentencesOn(own, update);
  if (sentences.length === 0) {
    const why = plan.addsNone ? `, because contributors write those of ${pathInCheckout(own)}` : '';
    sentences.push(`There is no new entry for ${update.version ?? 'Unreleased'}${why}.`);
  }

  const missingCount = plan.missing.length;
  if (missingCount === 1) {
    sentences.push('1 merged change has no entry.');
  } else if (missingCount > 1) {
    sentences.push(`${missingCount} merged changes have no entry.`);
  }
  return sentences.join(' ');
}

/**
 * Asks git how "Unreleased" was turned into the last release, if that is about to be done again.
 */
async function lastCutFor(
  own: OwnChangelog,
  plan: SectionPlan,
  release: ReleaseName | undefined,
): Promise<LastCut> {
  const history = plan.source.git?.history;
  const cutsUnreleased = release !== undefined && plan.open.sections[0]?.isUnreleased === true;
  if (!history || !cutsUnreleased) {
    return {};
  }
  return lastCutOf(history, pathInCheckout(own), plan.range.previous);
}

async function updateFor(
  own: OwnChangelog,
  plan: SectionPlan,
  release: ReleaseName | undefined,
  look: Look,
): Promise<ChangelogUpdate> {
  const lastCut = await lastCutFor(own, plan, release);
  return {
    version: release?.version,
    release,
    sources: sourcesFor(own, plan, release, lastCut),
    entries: plan.decisions.flatMap(({ entries }) => entries),
    marker: markerFor(plan),
    look,
    site: own.site,
    lastCut,
  };
}

/** Gives the section with both its old and its new entries, if it had old ones to keep. */
function wholeSection(updatedFile: ChangelogFile, update: ChangelogUpdate): string | undefined {
  if (update.sources.length === 0) {
    return undefined;
  }
  const section = sectionNamed(updatedFile, update.version);
  if (!section || !hasEntries(section)) {
    return undefined;
  }
  return textWithoutMarker(updatedFile, section);
}

/**
 * Writes the planned section, both by itself and into a copy of the changelog. No file is touched.
 */
export async function sectionTextOf(
  own: OwnChangelog,
  plan: SectionPlan,
  release: ReleaseName | undefined,
  use: SectionUse,
): Promise<SectionText> {
  const { look, fault: headingRefusal } = lookFor(own, plan, release);
  const update = await updateFor(own, plan, release, look);
  const hasHeading = use !== 'alone' || release !== undefined;
  const unchanged = {
    version: update.version,
    file: own.file,
    section: standalone(own.file, update, hasHeading),
    summary: summaryOf(own, plan, update),
  };

  // A section that is wholly new and only shown needs no place in the file.
  const isOnlyShown = use === 'alone' || (use === 'preview' && update.sources.length === 0);
  if (isOnlyShown) {
    return { ...unchanged, refusal: headingRefusal };
  }

  const refusal = (await refusalOf(own, plan, update)) ?? headingRefusal;
  const updated = hasNews(own, plan, update)
    ? updateChangelog(own.file, update)
    : { file: own.file };
  if (updated.fault !== undefined) {
    return { ...unchanged, refusal: refusal ?? updated.fault };
  }

  const section = wholeSection(updated.file, update) ?? unchanged.section;
  if (refusal !== undefined) {
    return { ...unchanged, section, refusal };
  }
  return { ...unchanged, section, file: updated.file };
}
