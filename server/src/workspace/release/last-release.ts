/** Finds the release that a new one follows, by the tags and by the changelog. */
import type { ReleaseTag, ReleaseTags } from '../../formats/changelog/tags';
import { tagOf } from '../../formats/changelog/tags';
import {
  compareVersions,
  isPrerelease,
  isSameSeries,
  isSameVersion,
} from '../../formats/changelog/versions';
import type { History } from '../git/history';

export interface LastReleaseQuery {
  tags: ReleaseTags;
  /** The versions that have a section, in the file's order. The next section, which has no tag yet, is not among them. */
  written: readonly string[];
  /** The commit that the new release ends at. */
  end: string;
  /** The new release, if it is named. */
  version?: string;
}

export type LastRelease =
  /** The tags and the file agree. Without a `tag`, there has been no release. */
  | { kind: 'agreed'; tag?: ReleaseTag; hasSection: boolean }
  /** The file's last release has no tag. */
  | { kind: 'untagged'; version: string; tag?: undefined }
  /** A release was tagged after the file's last one. */
  | { kind: 'unwritten'; version: string; tag: ReleaseTag };

/**
 * The highest of the tags that the new release builds on: one in its history, one on a branch that left its history after
 * `base`, or a patch of its own series. A tag that `base` has already is older, whatever its number.
 */
async function highestSince(
  history: History,
  base: ReleaseTag | undefined,
  higher: readonly ReleaseTag[],
  query: LastReleaseQuery,
): Promise<ReleaseTag | undefined> {
  if (higher.length === 0) {
    return undefined;
  }

  const { end, version } = query;
  const firstCommit = await history.firstCommitAfter(base?.commit, end);
  const none = new Set<string>();
  const [withinEnd, withinBase, branchedSince] = await Promise.all([
    history.tagsWithin(end),
    base ? history.tagsWithin(base.commit) : none,
    firstCommit === undefined ? none : history.tagsContaining(firstCommit),
  ]);

  return higher.find((candidate) => {
    if (withinBase.has(candidate.tag)) {
      return false;
    }
    const isEarlierPatch = version !== undefined && isSameSeries(candidate.version, version);
    return withinEnd.has(candidate.tag) || branchedSince.has(candidate.tag) || isEarlierPatch;
  });
}

/** The versions below the new release's: those with a section, and those with a tag, the highest first. */
interface EarlierReleases {
  written: string[];
  tagged: ReleaseTag[];
}

function earlierReleases(query: LastReleaseQuery): EarlierReleases {
  const isEarlier = (version: string): boolean =>
    query.version === undefined || compareVersions(version, query.version) < 0;
  return {
    written: query.written.filter(isEarlier),
    tagged: query.tags.tags.filter((tag) => isEarlier(tag.version)),
  };
}

function hasSection(earlier: EarlierReleases, tag: ReleaseTag): boolean {
  return earlier.written.some((version) => isSameVersion(version, tag.version));
}

/** The tags above `base`, or all of them without one. */
function tagsAbove(earlier: EarlierReleases, base?: ReleaseTag): ReleaseTag[] {
  const { tagged } = earlier;
  const higher = base ? tagged.slice(0, tagged.indexOf(base)) : tagged;
  // A prerelease counts only if it has a section, since the final release lists its changes again otherwise.
  return higher.filter((tag) => !isPrerelease(tag.version) || hasSection(earlier, tag));
}

/** For a changelog that has no release yet, the search starts at the highest tag in the new release's history. */
async function lastByTagsAlone(
  history: History,
  query: LastReleaseQuery,
  earlier: EarlierReleases,
): Promise<ReleaseTag | undefined> {
  if (earlier.tagged.length === 0) {
    return undefined;
  }
  const inHistory = await history.tagsWithin(query.end);
  const base = tagsAbove(earlier).find(({ tag }) => inHistory.has(tag));
  const later = await highestSince(history, base, tagsAbove(earlier, base), query);
  return later ?? base;
}

export async function findLastRelease(
  history: History,
  query: LastReleaseQuery,
): Promise<LastRelease> {
  const earlier = earlierReleases(query);
  const [version] = earlier.written;
  if (version === undefined) {
    const tag = await lastByTagsAlone(history, query, earlier);
    return { kind: 'agreed', tag, hasSection: false };
  }

  const base = tagOf(query.tags, version);
  if (!base) {
    return { kind: 'untagged', version };
  }

  const later = await highestSince(history, base, tagsAbove(earlier, base), query);
  const tag = later ?? base;
  if (hasSection(earlier, tag)) {
    return { kind: 'agreed', tag, hasSection: true };
  }
  return { kind: 'unwritten', version, tag };
}
