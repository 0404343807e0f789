/** Which release a section is for, which commits belong to it, and how the file's sections stand to it. */
import { basename } from 'node:path';
import { MOST_SECTIONS, type ChangelogFile, type Section } from '../formats/changelog/document';
import { sectionNamed } from '../formats/changelog/update';
import { compareVersions, isSameSeries, splitTag, type ReleaseName } from '../formats/changelog/versions';
import type { Commit } from '../notes/commit-log';
import { textOf } from '../text/span';
import type { History } from '../workspace/history';
import type { Range } from '../workspace/range';
import { previousRelease, releaseTagsOf, type ReleaseTags } from '../workspace/release-tags';
import type { OwnChangelog } from './own-changelog';

export interface TargetQuery {
  /** By default, from the last release. */
  range?: Range;
  /** A log's, in place of a range. */
  commits?: readonly Commit[];
  /** Its tag. */
  release?: string;
  date?: string;
  today: string;
}

export interface Target {
  tags: ReleaseTags;
  range: Range;
  release?: ReleaseName;
  isTagged: boolean;
}

export async function targetOf(own: OwnChangelog, history: History | undefined, query: TargetQuery): Promise<Target> {
  const { sections, text } = own.file;
  // A heading such as "1.3.0 (Unreleased)" names the release to come.
  const coming = sections[0] && /unreleased/i.test(textOf(text, sections[0].heading)) ? sections[0].version : undefined;
  const named = splitTag(query.release ?? coming ?? '');
  if (query.release !== undefined && (!named || /\s/.test(query.release)))
    throw new Error(`a release is named by its tag, such as v1.2.0, and "${query.release}" has no version`);
  const tags = history ? await releaseTagsOf(history, own.file, named?.prefix) : { prefix: '', tags: [] };
  const tagged = tags.tags.find(({ version }) => version === named?.version);
  const to = query.range?.to ?? tagged?.tag ?? 'HEAD';
  const previous = history && (await previousRelease(history, tags, sections, to, named?.version));
  const hasOlder = sections.some(
    ({ version, marker }) => version && !marker && (!named || compareVersions(version, named.version) < 0),
  );
  if (!previous && hasOlder && !query.range && !query.commits)
    throw new Error(
      `no tag matches a release in ${basename(own.path)}. Run "git fetch --tags", or give a range such as abc1234..HEAD`,
    );
  const release = named && {
    version: named.version,
    tag: tagged?.tag ?? (named.prefix || tags.prefix) + named.version,
    previousTag: previous?.tag,
    date: query.date ?? tagged?.date ?? query.today,
  };
  return { tags, release, range: query.range ?? { from: previous?.tag, to }, isTagged: tagged !== undefined };
}

/** "Unreleased", and the sections that are newer than the last release. */
export function openSections({ sections }: ChangelogFile, { release, range }: Target): Section[] {
  const last = splitTag(release?.previousTag ?? range.from ?? '')?.version;
  const isOpen = ({ version, marker }: Section): boolean => {
    if (version === undefined || version === release?.version) return true;
    if (release && compareVersions(version, release.version) > 0) return false;
    return last === undefined ? marker !== undefined : compareVersions(version, last) > 0;
  };
  return sections.filter(isOpen);
}

/** The last release and the patches before it, which a fix may have reached as a copy. */
export function lastSeries({ sections }: ChangelogFile, { range }: Target): Section[] {
  const last = splitTag(range.from ?? '')?.version ?? '';
  return sections.filter(
    ({ version }) => version && isSameSeries(version, last) && compareVersions(version, last) <= 0,
  );
}

/** Why the file cannot take the section, as a clause. */
export function obstacleIn(file: ChangelogFile, { release, isTagged }: Target): string | undefined {
  const section = sectionNamed(file, release?.version);
  if (!release) return file.fault;
  if (section && isTagged && !section.marker) return `${release.tag} is released, and has its section`;
  const isNewer = ({ version }: Section): boolean => !version || compareVersions(version, release.version) > 0;
  const isBeyond = file.sections.length === MOST_SECTIONS && file.sections.every(isNewer);
  return isBeyond ? `${release.tag} is older than its newest ${MOST_SECTIONS} sections` : file.fault;
}
