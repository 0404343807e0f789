/**
 * Cuts a release: gives what is open the release's heading, and tidies up as the project did the
 * last time.
 */
import { replace, type Edit } from '../../text/edits';
import { textOf, type Span } from '../../text/span';
import { oneLine } from '../../text/words';
import { definitionRemovals, unreleasedDefinition } from './definitions';
import {
  isPlaceholder,
  releasesIn,
  unreleasedSection,
  type ChangelogFile,
  type EntryGroup,
  type ReleasedSection,
  type ChangelogSection,
} from './document';
import { blockRemoval, groupRemoval } from './edit';
import { hasOwnWords, releaseHeading } from './headings';
import type { Look } from './look';
import { gap } from './render';
import type { ReleaseName } from './versions';

/** The file around the last release, as far as git has it. */
export interface LastCut {
  /** Just before that release got its section. */
  before?: ChangelogFile;
  /** At its tag. */
  after?: ChangelogFile;
  /** After the first change since, which may have started a new "Unreleased". */
  restarted?: ChangelogFile;
}

/** The paragraphs, comments and deeper headings of a section, each on one line. */
function textsBesideEntries(file: ChangelogFile, section: ChangelogSection | undefined): string[] {
  if (!section) {
    return [];
  }
  const spans = section.groups.flatMap(({ others }) => others);
  return spans.map((span) => oneLine(textOf(file.text, span)));
}

function textsInUnreleased(file: ChangelogFile | undefined): string[] {
  if (!file) {
    return [];
  }
  return textsBesideEntries(file, unreleasedSection(file));
}

/** The "Unreleased" of a file, if nobody has written an entry there yet. */
function blankUnreleased(file: ChangelogFile | undefined): ChangelogSection | undefined {
  const section = file && unreleasedSection(file);
  const isBlank =
    section && !section.marker && section.groups.every(({ entries }) => entries.length === 0);
  return isBlank ? section : undefined;
}

/**
 * The texts that only guide contributors: those that the last cut removed, and those of a blank
 * "Unreleased" that it left or that was started since. No other text is ever removed.
 */
function hintsForContributors(
  file: ChangelogFile,
  { before, after, restarted }: LastCut,
): Set<string> {
  const stayed = textsInUnreleased(after);
  const hints = new Set(textsInUnreleased(before).filter((text) => !stayed.includes(text)));
  if (blankUnreleased(after)) {
    for (const text of stayed) {
      hints.add(text);
    }
  }
  // A paragraph there may be the new release's introduction.
  const comments = textsInUnreleased(restarted).filter((text) => text.startsWith('<!--'));
  if (blankUnreleased(restarted)) {
    for (const text of comments) {
      hints.add(text);
    }
  }
  for (const published of textsBesideEntries(file, releasesIn(file)[0])) {
    hints.delete(published);
  }
  return hints;
}

/** Whether a section has visible text that is neither an entry nor a hint for contributors. */
export function hasOwnText(
  file: ChangelogFile,
  section: ChangelogSection,
  lastCut: LastCut,
): boolean {
  const hints = hintsForContributors(file, lastCut);
  const shown = section.groups
    .flatMap(({ others }) => others)
    .filter((span) => !isPlaceholder(file.text, span));
  const texts = shown.map((span) => oneLine(textOf(file.text, span)));
  return texts.some((text) => !text.startsWith('<!--') && !hints.has(text));
}

const isEmptyGroup = ({ title, entries, others }: EntryGroup): boolean =>
  title !== '' && entries.length === 0 && others.length === 0;

/**
 * Takes out the hints, and the subheadings with nothing else under them unless the last release has
 * such too.
 */
function tidyingEdits(file: ChangelogFile, section: ChangelogSection, lastCut: LastCut): Edit[] {
  const hints = hintsForContributors(file, lastCut);
  const isHint = (span: Span): boolean => hints.has(oneLine(textOf(file.text, span)));
  const keepsEmptyGroups = releasesIn(file)[0]?.groups.some(isEmptyGroup) ?? false;
  return section.groups.flatMap((group) => {
    const rest = { ...group, others: group.others.filter((span) => !isHint(span)) };
    if (isEmptyGroup(rest) && !keepsEmptyGroups) {
      return [groupRemoval(file, group)];
    }
    return group.others.filter(isHint).map((span) => blockRemoval(file, span));
  });
}

/**
 * The "Unreleased" that stays above the release, as the last one left it. Nothing if the project
 * has no such habit.
 */
function emptyUnreleased(
  file: ChangelogFile,
  section: ChangelogSection,
  { after }: LastCut,
): string | undefined {
  // The number of the release after this one is not known.
  if (section.version !== undefined) {
    return undefined;
  }
  const heading = textOf(file.text, section.heading);
  const blank = blankUnreleased(after);
  if (after && blank) {
    return heading + after.text.slice(blank.heading.end, blank.end);
  }
  const isKept = (after && unreleasedSection(after)) ?? unreleasedDefinition(file);
  return isKept ? heading : undefined;
}

/** Makes a release of "Unreleased". */
export function cutEdits(
  file: ChangelogFile,
  section: ChangelogSection,
  release: ReleaseName,
  look: Look,
  last: LastCut,
): Edit[] {
  const staying = emptyUnreleased(file, section, last);
  const above = staying === undefined ? '' : staying + gap(look.spacing.heading);
  return [
    replace(section.heading, above + releaseHeading(look, release)),
    ...tidyingEdits(file, section, last),
  ];
}

/**
 * Gives the next section, which is not released yet, another version. If someone has added words to
 * its heading, only the version in it changes.
 */
export function renameEdits(
  file: ChangelogFile,
  section: ReleasedSection,
  release: ReleaseName,
  look: Look,
): Edit[] {
  const heading = hasOwnWords(file, section)
    ? textOf(file.text, section.heading).replaceAll(section.version, release.version)
    : releaseHeading(look, release);
  return [replace(section.heading, heading), ...definitionRemovals(file, section.version)];
}
