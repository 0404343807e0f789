/** Matches a changelog's releases with the repository's tags. */
import type { ChangelogFile, Section } from '../formats/changelog/document';
import { compareVersions, isPrerelease, isSameSeries, splitTag } from '../formats/changelog/versions';
import { groupBy } from '../text/group';
import { textOf } from '../text/span';
import type { History } from './history';

export interface ReleaseTag {
  tag: string;
  version: string;
  date: string;
}

export interface ReleaseTags {
  /** What stands before the version in a tag. */
  prefix: string;
  /** The highest version first. */
  tags: ReleaseTag[];
}

/** A repository may tag several packages. The changelog's is the one that its links name, or its versions fit. */
export async function releaseTagsOf(history: History, file: ChangelogFile, named?: string): Promise<ReleaseTags> {
  const all = [...(await history.tags())].flatMap(([tag, date]) => {
    const parts = splitTag(tag);
    return parts ? { tag, date, ...parts } : [];
  });
  const headings = file.sections.map(({ heading }) => textOf(file.text, heading)).join('\n');
  const versions = file.sections.map(({ version }) => version);
  const families = [...groupBy(all, ({ prefix }) => prefix)].map(([prefix, tags]) => {
    const listed = tags.filter(({ version }) => versions.includes(version));
    const isLinked = listed.some(({ tag }) => headings.includes(`..${tag})`));
    const newest = Math.min(...listed.map(({ version }) => versions.indexOf(version)), versions.length);
    const merits = [prefix === named && prefix !== '', isLinked, -newest, /^v?$/.test(prefix), tags.length].map(Number);
    return { prefix, tags, merits };
  });
  const [best] = families.sort(
    (a, b) => b.merits.map((merit, index) => merit - (a.merits[index] ?? 0)).find(Boolean) ?? 0,
  );
  return { prefix: best?.prefix ?? '', tags: (best?.tags ?? []).sort((a, b) => compareVersions(b.version, a.version)) };
}

/**
 * The release before `version`, or the last of all. One that has no section counts only if it is final, and of the same
 * series or in the history of `to`, since it may belong to another branch.
 */
export async function previousRelease(
  history: History,
  { tags }: ReleaseTags,
  sections: readonly Section[],
  to: string,
  version?: string,
): Promise<ReleaseTag | undefined> {
  let merged: ReadonlyMap<string, string> | undefined;
  for (const candidate of tags) {
    if (version !== undefined && compareVersions(candidate.version, version) >= 0) continue;
    if (sections.some((section) => section.version === candidate.version)) return candidate;
    if (isPrerelease(candidate.version)) continue;
    if (isSameSeries(candidate.version, version) || (merged ??= await history.tags(to)).has(candidate.tag))
      return candidate;
  }
  return undefined;
}
