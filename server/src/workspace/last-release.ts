/** Finds the release that a new one follows, by the tags and by the changelog. */
import type { ReleaseTag, ReleaseTags } from '../formats/changelog/tags';
import { tagOf } from '../formats/changelog/tags';
import { compareVersions, isPrerelease, isSameSeries, isSameVersion } from '../formats/changelog/versions';
import type { History } from './history';

export interface LastReleaseQuery {
  tags: ReleaseTags;
  /** The versions that have a section, in the file's order. A draft that is not tagged is not among them. */
  written: readonly string[];
  /** The commit that the new release ends at. */
  end: string;
  /** The new release, if it is named. */
  version?: string;
}

export type LastRelease =
  /** Without a tag, there has been no release. */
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
  { end, version }: LastReleaseQuery,
): Promise<ReleaseTag | undefined> {
  if (higher.length === 0) return undefined;
  const firstCommit = await history.firstCommitAfter(base?.commit, end);
  const none = new Set<string>();
  const [withinEnd, withinBase, branchedSince] = await Promise.all([
    history.tagsWithin(end),
    base ? history.tagsWithin(base.commit) : none,
    firstCommit === undefined ? none : history.tagsContaining(firstCommit),
  ]);
  return higher.find((it) => {
    const isEarlierPatch = version !== undefined && isSameSeries(it.version, version);
    return !withinBase.has(it.tag) && (withinEnd.has(it.tag) || branchedSince.has(it.tag) || isEarlierPatch);
  });
}

export async function findLastRelease(history: History, query: LastReleaseQuery): Promise<LastRelease> {
  const isEarlier = (it: string): boolean => query.version === undefined || compareVersions(it, query.version) < 0;
  const written = query.written.filter(isEarlier);
  const hasSection = ({ version }: ReleaseTag): boolean => written.some((it) => isSameVersion(it, version));
  const earlier = query.tags.tags.filter(({ version }) => isEarlier(version));
  const higherThan = (base?: ReleaseTag): ReleaseTag[] => {
    const higher = base ? earlier.slice(0, earlier.indexOf(base)) : earlier;
    // A prerelease counts only if it has a section, since the final release lists its changes again otherwise.
    return higher.filter((tag) => !isPrerelease(tag.version) || hasSection(tag));
  };

  const [version] = written;
  if (version === undefined) {
    const within = earlier.length > 0 ? await history.tagsWithin(query.end) : undefined;
    const base = higherThan().find(({ tag }) => within?.has(tag));
    const tag = (await highestSince(history, base, higherThan(base), query)) ?? base;
    return { kind: 'agreed', tag, hasSection: false };
  }

  const base = tagOf(query.tags, version);
  if (!base) return { kind: 'untagged', version };
  const tag = (await highestSince(history, base, higherThan(base), query)) ?? base;
  return hasSection(tag) ? { kind: 'agreed', tag, hasSection: true } : { kind: 'unwritten', version, tag };
}
