/**
 * Finds the sections of a changelog that belong to the release that is being made, and the commits
 * that they have dealt with. A section that Relnote wrote has a marker: a comment that names the
 * last commit that was gathered, and the changes that still wait for an entry.
 */
import { relative, sep } from 'node:path';
import {
  entriesIn,
  hasEntries,
  releasesIn,
  sectionNamed,
  unreleasedSection,
  type ChangelogSection,
} from '../../formats/changelog/document';
import { partsOf } from '../../formats/changelog/entry-parts';
import type { Marker } from '../../formats/changelog/marker';
import { EntryIndex, namesOfEntry } from '../../formats/changelog/matching';
import { tagOf } from '../../formats/changelog/tags';
import type { Commit } from '../../notes/commit-log';
import { changelogAt } from '../../workspace/release/changelog-history';
import type { History } from '../../workspace/git/history';
import type { OwnChangelog } from '../own-changelog';
import type { ReleaseRange } from './range';

/** The commits of a range, or those of a saved log, which has no history to ask. */
export interface CommitSource {
  /** The newest commit comes first. */
  commits: readonly Commit[];
  git?: { history: History; from?: string; to: string };
}

export interface OpenSections {
  /** The release's own section if it has one, and then "Unreleased". */
  sections: ChangelogSection[];
  /** The ids of the commits that the sections' markers cover. */
  gathered: Set<string>;
  /** The gathered changes that still wait for an entry, each as `#12` or as the start of a hash. */
  waiting: string[];
  /** The commit that a marker names is no longer there. */
  isMarkerLost: boolean;
  /**
   * An "Unreleased" that has changes from beyond the end of the range. It is not among `sections`.
   */
  ahead?: ChangelogSection;
}

export const NO_SECTIONS: OpenSections = {
  sections: [],
  gathered: new Set(),
  waiting: [],
  isMarkerLost: false,
};

/** Gives the changelog's path as git writes it. */
export function pathInCheckout({ root, path }: OwnChangelog): string {
  return relative(root, path).replaceAll(sep, '/');
}

/** Gives the ids of the source's commits up to a marker's, or nothing if that commit is gone. */
async function gatheredUpTo(
  marker: Marker,
  { commits, git }: CommitSource,
): Promise<string[] | undefined> {
  const ids = commits.map(({ id }) => id);
  if (!git) {
    const index = ids.findIndex((id) => id.startsWith(marker.commit));
    return index < 0 ? undefined : ids.slice(index);
  }

  const lastGathered = await git.history.commitId(marker.commit);
  if (lastGathered === undefined) {
    return undefined;
  }
  const newerCommits = await git.history.log(git.to, [lastGathered, git.from]);
  const newerIds = new Set(newerCommits.map(({ id }) => id));
  return ids.filter((id) => !newerIds.has(id));
}

/** Tells whether a marker covers commits of the checked-out branch that come after `end`. */
async function isGatheredBeyond(marker: Marker, history: History, end: string): Promise<boolean> {
  const lastGathered = (await history.commitId(marker.commit)) ?? 'HEAD';
  // The section may have been written on a branch that was squashed, whose own commits do not
  // count.
  const lastOnBranch = (await history.mergeBase([lastGathered, 'HEAD'])) ?? lastGathered;
  const beyond = await history.log(lastOnBranch, [end], '--max-count=1');
  return beyond.length > 0;
}

/**
 * Tells whether a section has an entry that the top of the changelog did not have at the commit
 * `end`.
 */
async function hasLaterEntries(
  own: OwnChangelog,
  section: ChangelogSection,
  history: History,
  end: string,
): Promise<boolean> {
  const fileAtEnd = await changelogAt(history, end, pathInCheckout(own));
  if (!fileAtEnd) {
    return false;
  }
  const head = await history.commitId('HEAD');
  if (head === end) {
    return false;
  }

  const entriesAtEnd = new EntryIndex(fileAtEnd, fileAtEnd.sections.slice(0, 1));
  const { text } = own.file;
  return entriesIn(section).some((entry) => {
    const names = namesOfEntry(text, partsOf(text, entry));
    return !entriesAtEnd.has(names);
  });
}

/** Tells whether a section has changes that come after the end of the range. */
async function isAhead(
  own: OwnChangelog,
  section: ChangelogSection,
  range: ReleaseRange,
  { git }: CommitSource,
): Promise<boolean> {
  if (!git || range.to === 'HEAD') {
    return false;
  }
  if (section.marker) {
    return isGatheredBeyond(section.marker, git.history, git.to);
  }
  return hasEntries(section) && hasLaterEntries(own, section, git.history, git.to);
}

/**
 * Gives the release at the top of the file, if Relnote wrote it from commits of this range and it
 * has no tag yet.
 */
async function untaggedSection(
  own: OwnChangelog,
  range: ReleaseRange,
  source: CommitSource,
): Promise<ChangelogSection | undefined> {
  const [top] = releasesIn(own.file);
  if (!top?.marker || tagOf(range.tags, top.version)) {
    return undefined;
  }
  if (await isAhead(own, top, range, source)) {
    return undefined;
  }

  const gathered = await gatheredUpTo(top.marker, source);
  const isOfEarlierRange = gathered?.length === 0;
  return isOfEarlierRange ? undefined : top;
}

export async function openSectionsOf(
  own: OwnChangelog,
  range: ReleaseRange,
  source: CommitSource,
): Promise<OpenSections> {
  const sections: ChangelogSection[] = [];
  const named = range.named && sectionNamed(own.file, range.named.version);
  const release = named ?? (await untaggedSection(own, range, source));
  if (release) {
    sections.push(release);
  }

  let ahead: ChangelogSection | undefined;
  const unreleased = unreleasedSection(own.file);
  if (unreleased && (await isAhead(own, unreleased, range, source))) {
    ahead = unreleased;
  } else if (unreleased) {
    sections.push(unreleased);
  }

  const markers = sections.map(({ marker }) => marker).filter((marker) => marker !== undefined);
  const idsByMarker = await Promise.all(markers.map((marker) => gatheredUpTo(marker, source)));
  const gathered = idsByMarker.filter((ids) => ids !== undefined).flat();
  // "Unreleased" was written later, so its marker knows which of the release's changes have stopped
  // waiting.
  const waiting = markers.at(-1)?.waiting ?? [];
  return {
    sections,
    ahead,
    gathered: new Set(gathered),
    waiting: [...waiting],
    isMarkerLost: idsByMarker.includes(undefined),
  };
}
