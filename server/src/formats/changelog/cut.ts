/** Cuts a release: gives what is open the release's heading, and tidies up as the project did the last time. */
import { replace, type Edit } from '../../text/edits';
import { textOf, type Span } from '../../text/span';
import { oneLine } from '../../text/words';
import { definitionRemovals, unreleasedDefinition } from './definitions';
import { releasesIn, unreleasedSection, type ChangelogFile, type Group, type Release, type Section } from './document';
import { blockRemoval, groupRemoval } from './edit';
import { hasOwnWords, releaseHeading } from './headings';
import type { Look } from './look';
import { gap } from './render';
import type { ReleaseName } from './versions';

/** The file just before the last release got its section, and at that release's tag, as far as git has them. */
export interface LastCut {
  before?: ChangelogFile;
  after?: ChangelogFile;
}

const textsBesideEntries = ({ text }: ChangelogFile, section: Section | undefined): string[] =>
  (section?.groups ?? []).flatMap(({ others }) => others.map((span) => oneLine(textOf(text, span))));

/** The hints that "Unreleased" had last time too, and that the last release does not have. No other text is ever removed. */
function hintsForContributors(file: ChangelogFile, { before, after }: LastCut): Set<string> {
  const versions = [before, after].filter((version) => version !== undefined);
  const hints = new Set(versions.flatMap((version) => textsBesideEntries(version, unreleasedSection(version))));
  for (const published of textsBesideEntries(file, releasesIn(file)[0])) hints.delete(published);
  return hints;
}

const isEmptyGroup = ({ title, entries, others }: Group): boolean =>
  title !== '' && entries.length === 0 && others.length === 0;

/** Takes out the hints, and the subheadings with nothing else under them unless the last release has such too. */
function tidyingEdits(file: ChangelogFile, section: Section, lastCut: LastCut): Edit[] {
  const hints = hintsForContributors(file, lastCut);
  const isHint = (span: Span): boolean => hints.has(oneLine(textOf(file.text, span)));
  const keepsEmptyGroups = releasesIn(file)[0]?.groups.some(isEmptyGroup) ?? false;
  return section.groups.flatMap((group) => {
    const rest = { ...group, others: group.others.filter((span) => !isHint(span)) };
    if (isEmptyGroup(rest) && !keepsEmptyGroups) return [groupRemoval(file, group)];
    return group.others.filter(isHint).map((span) => blockRemoval(file, span));
  });
}

/** The "Unreleased" that stays above the release, as the last one left it. Nothing if the project has no such habit. */
function emptyUnreleased(file: ChangelogFile, section: Section, { after }: LastCut): string | undefined {
  // The number of the release after this one is not known.
  if (section.version !== undefined) return undefined;
  const heading = textOf(file.text, section.heading);
  const model = after && unreleasedSection(after);
  if (!after || !model) return unreleasedDefinition(file) ? heading : undefined;
  const isTemplate = !model.marker && model.groups.every(({ entries }) => entries.length === 0);
  return isTemplate ? heading + after.text.slice(model.heading.end, model.end) : heading;
}

/** Makes a release of "Unreleased". */
export function cutEdits(
  file: ChangelogFile,
  section: Section,
  release: ReleaseName,
  look: Look,
  last: LastCut,
): Edit[] {
  const staying = emptyUnreleased(file, section, last);
  const above = staying === undefined ? '' : staying + gap(look.spacing.heading);
  return [replace(section.heading, above + releaseHeading(look, release)), ...tidyingEdits(file, section, last)];
}

/** Gives a drafted release another version. A heading that someone has added to keeps all but that. */
export function renameEdits(file: ChangelogFile, draft: Release, release: ReleaseName, look: Look): Edit[] {
  const heading = hasOwnWords(file, draft)
    ? textOf(file.text, draft.heading).replaceAll(draft.version, release.version)
    : releaseHeading(look, release);
  return [replace(draft.heading, heading), ...definitionRemovals(file, draft.version)];
}
