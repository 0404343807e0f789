/** The first step of a release: which commits belong to it. */
import { basename } from 'node:path';
import { releasesIn, type ChangelogFile } from '../../formats/changelog/document';
import { releaseTagsAmong, tagOf, type ReleaseTag, type ReleaseTags } from '../../formats/changelog/tags';
import { isOldestFirst } from '../../formats/changelog/trial';
import { compareVersions, splitTag } from '../../formats/changelog/versions';
import { listOf } from '../../text/words';
import { shallowCommits } from '../../workspace/checkout';
import type { History } from '../../workspace/history';
import { findLastRelease, type LastRelease } from '../../workspace/last-release';
import { UNSHALLOW, type Range } from '../../workspace/range';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import { historyOf } from './checkout';
import type { ReleaseQuery } from './format';

/** What `--release` takes in place of a tag. */
export const NEXT = 'next';

export interface ReleaseRange extends Range {
  tags: ReleaseTags;
  /** The release that was named. */
  named?: { prefix: string; version: string };
  /** Its tag, if that exists. */
  tagged?: ReleaseTag;
  previous?: ReleaseTag;
  /** Why the range starts where it does, as a clause. Absent if the user gave it. */
  reason?: string;
}

/** The tags and the file do not show where the range starts. */
export class UnclearRange extends Error {
  constructor(
    message: string,
    /** The likeliest start. */
    readonly from?: string,
  ) {
    super(message);
  }
}

function namedRelease(release: string | undefined): ReleaseRange['named'] {
  if (release === undefined || release === NEXT) return undefined;
  const named = /\s/.test(release) ? undefined : splitTag(release);
  if (!named) throw new Error(`a release is named by its tag, such as v1.2.0, and "${release}" has no version`);
  return named;
}

/** The versions that the file gives as released, newest first. A draft at its top is not, until it has its tag. */
function writtenVersions(file: ChangelogFile, tags: ReleaseTags): string[] {
  const versions = releasesIn(file).map(({ version }) => version);
  if (isOldestFirst(file)) return versions.reverse();
  const [top] = releasesIn(file);
  return top?.marker && !tagOf(tags, top.version) ? versions.slice(1) : versions;
}

export async function tagsFor(history: History | undefined, own: OwnChangelog, named?: string): Promise<ReleaseTags> {
  const { file, packageNames } = own;
  return releaseTagsAmong((await history?.tags()) ?? [], { file, packageNames, named });
}

function requireAgreement(last: LastRelease, { path }: OwnChangelog, tags: ReleaseTags, isShallow: boolean): void {
  const file = basename(path);
  if (last.kind === 'unwritten') {
    const { tag } = last.tag;
    const advice = `Write its section with --release ${tag}, or give a range such as ${tag}..HEAD`;
    throw new UnclearRange(
      `the last release in ${file} is ${last.version}, but ${tag} is tagged since. ${advice}`,
      tag,
    );
  }
  if (last.kind === 'untagged') {
    const fetching = isShallow ? `The clone is shallow. ${UNSHALLOW}` : 'Run "git fetch --tags"';
    const problem = `the last release in ${file} is ${last.version}, which has no tag`;
    throw new UnclearRange(`${problem}. ${fetching}, or give a range such as abc1234..HEAD`, tags.tags[0]?.tag);
  }
  if (tags.rivals.length > 0) {
    const advice = 'Name the release by its whole tag, or give a range';
    throw new UnclearRange(`the tags are of several packages, such as ${listOf(tags.rivals.slice(0, 3))}. ${advice}`);
  }
}

function reasonFor(last: LastRelease, { path, packageNames }: OwnChangelog): string {
  const whose = packageNames[0] === undefined ? '' : ` of ${packageNames[0]}`;
  if (!last.tag) return `no tag names an earlier release${whose}`;
  const hasSection = last.kind === 'agreed' && last.hasSection;
  return `${last.tag.tag} is the last release ${hasSection ? `in ${basename(path)}` : `that is tagged${whose}`}`;
}

/** A release in the file with a higher number, which the new one would follow in time and stand below in the file. */
export async function overtakenBy(
  history: History,
  file: ChangelogFile,
  range: ReleaseRange,
): Promise<string | undefined> {
  const { named, tagged, tags, to } = range;
  if (!named) return undefined;
  const higher = writtenVersions(file, tags).filter((version) => compareVersions(version, named.version) > 0);
  if (higher.length === 0) return undefined;
  const within = await history.tagsWithin(to);
  const version = higher.find((it) => {
    const tag = tagOf(tags, it);
    return tag ? within.has(tag.tag) : !tagged;
  });
  return version && `${named.version} is a lower number than ${version}, which was released before it`;
}

export async function rangeOf(service: Service, own: OwnChangelog, query: ReleaseQuery): Promise<ReleaseRange> {
  const named = namedRelease(query.release);
  const history = query.commits && !own.project.checkout ? undefined : historyOf(service, own);
  const tags = await tagsFor(history, own, named?.prefix);
  const tagged = tagOf(tags, named?.version);
  const to = query.range?.to ?? tagged?.tag ?? 'HEAD';
  const range = { tags, named, tagged, to, from: query.range?.from };
  const given = tags.tags.find(({ tag }) => tag === query.range?.from);
  if (!history || given) return { ...range, previous: given };

  const written = writtenVersions(own.file, tags);
  const isEndKnown = to === 'HEAD' || (await history.commitId(to)) !== undefined;
  const last = await findLastRelease(history, {
    tags,
    written,
    end: isEndKnown ? to : 'HEAD',
    version: named?.version,
  });
  if (query.range ?? query.commits) return { ...range, previous: last.tag };

  requireAgreement(last, own, tags, shallowCommits(service.system.files, own.project.checkout).size > 0);
  const overtaken = await overtakenBy(history, own.file, range);
  if (overtaken !== undefined) throw new UnclearRange(`${overtaken}. Name a higher one, or give its range`);
  return { ...range, from: last.tag?.tag, previous: last.tag, reason: reasonFor(last, own) };
}

/** What a run says first. */
export function rangeInWords({ from, to, reason }: ReleaseRange, changes: number): string {
  const count = changes === 1 ? '1 change' : `${changes} changes`;
  const span = `${count} from ${from ?? 'the first commit'} to ${to}`;
  return reason === undefined ? `${span}.` : `${span}, because ${reason}.`;
}
