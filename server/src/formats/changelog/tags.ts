/** Picks, from all the tags of a repository, those that are the releases of one changelog. */
import { groupBy } from '../../text/group';
import { textOf } from '../../text/span';
import { RECENT_SECTIONS, releasesIn, type ChangelogFile } from './document';
import { compareVersions, isSameVersion, numbersOf, splitTag } from './versions';

export interface Tag {
  tag: string;
  /** `YYYY-MM-DD`. */
  date: string;
  commit: string;
}

export interface ReleaseTag extends Tag {
  prefix: string;
  version: string;
}

export interface ReleaseTags {
  /** What stands before the version in a new tag. */
  prefix: string;
  /** The highest version first. */
  tags: ReleaseTag[];
  /** One tag of each of several families, if nothing tells which of them is the changelog's. */
  rivals: string[];
}

export interface TagClues {
  file: ChangelogFile;
  /** The names of the package, if the changelog is that of one among several. */
  packageNames: readonly string[];
  /** The prefix of the tag that the user named. */
  named?: string;
}

/**
 * The family of a tag's prefix: `spout` for `spout-v` and `spout@`. It is empty for `v`, so that
 * `v1.0` and `1.1` are of one family.
 */
const familyOf = (prefix: string): string => prefix.replace(/(?:^|[-_/@])v?$/i, '');

/** A tag such as `v1.2` that is moved along with its patches is no release of its own. */
function withoutMovingTags(tags: readonly ReleaseTag[]): ReleaseTag[] {
  const longer = tags.filter(({ version }) => numbersOf(version).length > 2);
  return tags.filter(({ version, commit }) => {
    if (!/^\d+\.\d+$/.test(version)) {
      return true;
    }
    const patches = longer.filter((patch) => patch.version.startsWith(`${version}.`));
    return !patches.some((patch) => patch.commit === commit || patch.version === `${version}.0`);
  });
}

/**
 * Of the families that have a tag for a recent release, the one whose release is the newest. A
 * plain `v` wins a tie.
 */
function familyByVersions(
  families: ReadonlyMap<string, ReleaseTag[]>,
  file: ChangelogFile,
): string | undefined {
  for (const { version, heading } of releasesIn(file).slice(0, RECENT_SECTIONS)) {
    const fitting = [...families.values()].flat().filter((tag) => tag.version === version);
    const written = textOf(file.text, heading);
    const linked = fitting.find(({ tag }) => written.includes(`..${tag})`));
    const found = linked ?? fitting.find(({ prefix }) => familyOf(prefix) === '') ?? fitting[0];
    if (found) {
      return familyOf(found.prefix);
    }
  }
  return undefined;
}

/** The family of tags that are this changelog's releases. */
function chooseFamily(
  families: ReadonlyMap<string, ReleaseTag[]>,
  { file, packageNames, named = '' }: TagClues,
): string {
  if (familyOf(named) !== '') {
    return familyOf(named);
  }
  // A package's tags have its name. Without such tags it has the repository's, and never a
  // neighbour's.
  if (packageNames.length > 0) {
    return packageNames.find((name) => families.has(name)) ?? '';
  }
  const [onlyFamily = ''] = families.size === 1 ? families.keys() : [];
  return familyByVersions(families, file) ?? onlyFamily;
}

export function releaseTagsAmong(all: readonly Tag[], clues: TagClues): ReleaseTags {
  const versioned = all.flatMap((tag): ReleaseTag[] => {
    const parts = splitTag(tag.tag);
    return parts ? [{ ...tag, ...parts }] : [];
  });
  const families = groupBy(versioned, ({ prefix }) => familyOf(prefix));
  const own = families.get(chooseFamily(families, clues)) ?? [];
  const tags = withoutMovingTags(own).sort((a, b) => compareVersions(b.version, a.version));
  const isUndecided =
    tags.length === 0 && clues.packageNames.length === 0 && familyOf(clues.named ?? '') === '';
  const rivals = isUndecided ? Array.from(families.values(), ([{ tag }]) => tag) : [];
  return { prefix: tags[0]?.prefix ?? '', tags, rivals };
}

export const tagOf = ({ tags }: ReleaseTags, version: string | undefined): ReleaseTag | undefined =>
  tags.find((tag) => isSameVersion(tag.version, version));
