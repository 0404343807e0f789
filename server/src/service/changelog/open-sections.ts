/** Which sections of a changelog belong to the release that is being made, and which of its commits they have dealt with. */
import { relative, sep } from 'node:path';
import {
  entriesIn,
  hasEntries,
  releasesIn,
  sectionNamed,
  unreleasedSection,
  type Section,
} from '../../formats/changelog/document';
import { partsOf } from '../../formats/changelog/entry-parts';
import type { Marker } from '../../formats/changelog/marker';
import { EntryIndex, namesOfEntry } from '../../formats/changelog/matching';
import { tagOf } from '../../formats/changelog/tags';
import type { Commit } from '../../notes/commit-log';
import { changelogAt } from '../../workspace/changelog-history';
import type { History } from '../../workspace/history';
import type { OwnChangelog } from '../own-changelog';
import type { ReleaseRange } from './range';

/** The commits of a range, or those of a saved log, which has no history to ask. */
export interface Source {
  /** Newest first. */
  commits: readonly Commit[];
  git?: { history: History; from?: string; to: string };
}

export interface OpenSections {
  /** The section of the release that is named, or a draft that is to get its name. Then "Unreleased". */
  sections: Section[];
  /** The ids of the commits up to their markers. */
  gathered: Set<string>;
  /** The changes among those that are looked at again, as markers name them. */
  waiting: string[];
  /** The commit that a marker names is no longer there. */
  isMarkerLost: boolean;
  /** An "Unreleased" that goes on beyond the end of the range. */
  ahead?: Section;
}

export const NO_SECTIONS: OpenSections = { sections: [], gathered: new Set(), waiting: [], isMarkerLost: false };

export const pathInCheckout = ({ root, path }: OwnChangelog): string => relative(root, path).replaceAll(sep, '/');

/** The ids of the source's commits up to a marker. Nothing if its commit is gone. */
async function gatheredUpTo({ commit }: Marker, { commits, git }: Source): Promise<string[] | undefined> {
  const ids = commits.map(({ id }) => id);
  if (!git) {
    const index = ids.findIndex((id) => id.startsWith(commit));
    return index < 0 ? undefined : ids.slice(index);
  }
  const last = await git.history.commitId(commit);
  if (last === undefined) return undefined;
  const newer = new Set((await git.history.log(git.to, [last, git.from])).map(({ id }) => id));
  return ids.filter((id) => !newer.has(id));
}

/** Whether a draft has commits of the checked-out branch that the range does not reach. */
async function isDraftedBeyond({ commit }: Marker, history: History, end: string): Promise<boolean> {
  // A draft may have been made on a branch that was squashed, whose own commits say nothing.
  const last = (await history.commitId(commit)) ?? 'HEAD';
  const onBranch = (await history.mergeBase([last, 'HEAD'])) ?? last;
  return (await history.log(onBranch, [end], '--max-count=1')).length > 0;
}

/** Whether "Unreleased" has an entry that it did not have at the end of the range. */
async function hasLaterEntries(own: OwnChangelog, section: Section, history: History, end: string): Promise<boolean> {
  const earlier = await changelogAt(history, end, pathInCheckout(own));
  if (!earlier || (await history.commitId('HEAD')) === end) return false;
  const known = new EntryIndex(earlier, earlier.sections.slice(0, 1));
  const { text } = own.file;
  return entriesIn(section).some((entry) => !known.has(namesOfEntry(text, partsOf(text, entry))));
}

async function isAhead(own: OwnChangelog, section: Section, range: ReleaseRange, { git }: Source): Promise<boolean> {
  if (!git || range.to === 'HEAD') return false;
  if (section.marker) return isDraftedBeyond(section.marker, git.history, git.to);
  return hasEntries(section) && hasLaterEntries(own, section, git.history, git.to);
}

/** The release at the top of the file, if it was drafted from commits of this range and has no tag yet. */
async function untaggedDraft(own: OwnChangelog, range: ReleaseRange, source: Source): Promise<Section | undefined> {
  const [top] = releasesIn(own.file);
  if (!top?.marker || tagOf(range.tags, top.version) || (await isAhead(own, top, range, source))) return undefined;
  const gathered = await gatheredUpTo(top.marker, source);
  return gathered?.length === 0 ? undefined : top;
}

export async function openSectionsOf(own: OwnChangelog, range: ReleaseRange, source: Source): Promise<OpenSections> {
  const named = range.named && sectionNamed(own.file, range.named.version);
  const release = named ?? (await untaggedDraft(own, range, source));
  const unreleased = unreleasedSection(own.file);
  const ahead = unreleased && (await isAhead(own, unreleased, range, source)) ? unreleased : undefined;
  const sections = [release, ahead ? undefined : unreleased].filter((section) => section !== undefined);

  const markers = sections.flatMap(({ marker }) => marker ?? []);
  const upToEach = await Promise.all(markers.map((marker) => gatheredUpTo(marker, source)));
  return {
    sections,
    ahead,
    gathered: new Set(upToEach.flatMap((ids) => ids ?? [])),
    // "Unreleased" was written later, so it knows which of the release's changes have stopped waiting.
    waiting: [...(markers.at(-1)?.waiting ?? [])],
    isMarkerLost: upToEach.includes(undefined),
  };
}
