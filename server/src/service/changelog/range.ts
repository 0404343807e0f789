/** The first step of a release: which commits belong to it. */
import { basename } from 'node:path';
import { releasesIn, type ChangelogFile } from '../../formats/changelog/document';
import {
  releaseTagsAmong,
  tagOf,
  type ReleaseTag,
  type ReleaseTags,
} from '../../formats/changelog/tags';
import { isOldestFirst } from '../../formats/changelog/trial';
import { compareVersions, splitTag } from '../../formats/changelog/versions';
import { listOf } from '../../text/words';
import { shallowCommits } from '../../workspace/git/checkout';
import type { History } from '../../workspace/git/history';
import { findLastRelease, type LastRelease } from '../../workspace/release/last-release';
import { UNSHALLOW, type CommitRange } from '../../workspace/git/range';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import { historyOf } from './checkout';
import type { ReleaseQuery } from './format';

/** What `--release` takes in place of a tag. */
export const NEXT = 'next';

export const EMPTY_RANGE = 'The range has no commits. The older release goes first.';

export interface ReleaseRange extends CommitRange {
  tags: ReleaseTags;
  /** The release that the user named, split as in `v` and `1.2.0`. */
  named?: { prefix: string; version: string };
  /** The named release's tag, if that exists. */
  tagged?: ReleaseTag;
  /** The tag of the release before. */
  previous?: ReleaseTag;
  /** Why the range starts where it does, as a clause. Absent if the user gave it. */
  reason?: string;
}

/** Is thrown when the tags and the changelog do not show where the range starts. */
export class UnclearRange extends Error {
  constructor(
    message: string,
    /** The tag at which the range most likely starts. */
    readonly from?: string,
  ) {
    super(message);
  }
}

function namedRelease(release: string | undefined): ReleaseRange['named'] {
  if (release === undefined || release === NEXT) {
    return undefined;
  }
  const named = /\s/.test(release) ? undefined : splitTag(release);
  if (!named) {
    throw new Error(
      `a release is named by its tag, such as v1.2.0, and "${release}" has no version`,
    );
  }
  return named;
}

/** Lists the versions that the changelog gives as released, newest first. */
function writtenVersions(file: ChangelogFile, tags: ReleaseTags): string[] {
  const releases = releasesIn(file);
  const versions = releases.map(({ version }) => version);
  if (isOldestFirst(file)) {
    return versions.reverse();
  }

  // A section that Relnote wrote at the top is not released until it has its tag.
  const [top] = releases;
  if (top?.marker && !tagOf(tags, top.version)) {
    return versions.slice(1);
  }
  return versions;
}

/**
 * Picks the tags that name this changelog's releases. `prefix` is that of the tag that the user
 * named.
 */
export async function tagsFor(
  history: History | undefined,
  own: OwnChangelog,
  prefix?: string,
): Promise<ReleaseTags> {
  const allTags = (await history?.tags()) ?? [];
  return releaseTagsAmong(allTags, {
    file: own.file,
    packageNames: own.packageNames,
    named: prefix,
  });
}

/** Throws unless the changelog and the tags agree on which release was the last. */
function requireAgreement(
  last: LastRelease,
  own: OwnChangelog,
  tags: ReleaseTags,
  isShallow: boolean,
): void {
  const file = basename(own.path);
  if (last.kind === 'unwritten') {
    const { tag } = last.tag;
    const problem = `the last release in ${file} is ${last.version}, but ${tag} is tagged since`;
    const advice = `Write its section with --release ${tag}, or give a range such as ${tag}..HEAD`;
    throw new UnclearRange(`${problem}. ${advice}`, tag);
  }

  if (last.kind === 'untagged') {
    const problem = `the last release in ${file} is ${last.version}, which has no tag`;
    const fetching = isShallow ? `The clone is shallow. ${UNSHALLOW}` : 'Run "git fetch --tags"';
    const advice = `${fetching}, or give a range such as abc1234..HEAD`;
    throw new UnclearRange(`${problem}. ${advice}`, tags.tags[0]?.tag);
  }

  if (tags.rivals.length > 0) {
    const problem = `the tags are of several packages, such as ${listOf(tags.rivals.slice(0, 3))}`;
    throw new UnclearRange(`${problem}. Name the release by its whole tag, or give a range`);
  }
}

/** Says, as a clause, why the range starts at the last release that was found. */
function reasonFor(last: LastRelease, own: OwnChangelog): string {
  const [packageName] = own.packageNames;
  const ofPackage = packageName === undefined ? '' : ` of ${packageName}`;
  if (!last.tag) {
    return `no tag names an earlier release${ofPackage}`;
  }
  if (last.kind === 'agreed' && last.hasSection) {
    return `${last.tag.tag} is the last release in ${basename(own.path)}`;
  }
  return `${last.tag.tag} is the last release that is tagged${ofPackage}`;
}

/**
 * Gives a clause that says so if the named release has a lower number than one that came before
 * it. Its section would then stand below that of an older release.
 */
export async function versionOrderFault(
  history: History,
  file: ChangelogFile,
  range: ReleaseRange,
): Promise<string | undefined> {
  const { named, tagged, tags, to } = range;
  if (!named) {
    return undefined;
  }
  const higherVersions = writtenVersions(file, tags).filter(
    (version) => compareVersions(version, named.version) > 0,
  );
  if (higherVersions.length === 0) {
    return undefined;
  }

  const earlierTags = await history.tagsWithin(to);
  const earlier = higherVersions.find((version) => {
    const tag = tagOf(tags, version);
    if (tag) {
      return earlierTags.has(tag.tag);
    }
    // A release without a tag cannot be placed in history, but it is older than one not yet made.
    return !tagged;
  });
  return (
    earlier && `${named.version} is a lower number than ${earlier}, which was released before it`
  );
}

async function lastReleaseBefore(
  history: History,
  file: ChangelogFile,
  range: ReleaseRange,
): Promise<LastRelease> {
  const { tags, to, named } = range;
  // An end that git does not know is reported later, when the range's commits are read.
  const isEndKnown = to === 'HEAD' || (await history.commitId(to)) !== undefined;
  return findLastRelease(history, {
    tags,
    written: writtenVersions(file, tags),
    end: isEndKnown ? to : 'HEAD',
    version: named?.version,
  });
}

/**
 * Completes the range that the user gave, or works one out that starts at the last release.
 * Throws `UnclearRange` if it cannot be sure where that is.
 */
export async function rangeOf(
  service: Service,
  own: OwnChangelog,
  query: ReleaseQuery,
): Promise<ReleaseRange> {
  const named = namedRelease(query.release);
  const isLogWithoutGit = query.commits !== undefined && !own.project.checkout;
  const history = isLogWithoutGit ? undefined : historyOf(service, own);
  const tags = await tagsFor(history, own, named?.prefix);
  const tagged = tagOf(tags, named?.version);
  const to = query.range?.to ?? tagged?.tag ?? 'HEAD';
  const range = { tags, named, tagged, to, from: query.range?.from };

  const startTag = tags.tags.find(({ tag }) => tag === range.from);
  if (!history || startTag) {
    return { ...range, previous: startTag };
  }
  const last = await lastReleaseBefore(history, own.file, range);
  const isSourceGiven = query.range !== undefined || query.commits !== undefined;
  if (isSourceGiven) {
    return { ...range, previous: last.tag };
  }

  const isShallow = shallowCommits(service.system.files, own.project.checkout).size > 0;
  requireAgreement(last, own, tags, isShallow);
  const fault = await versionOrderFault(history, own.file, range);
  if (fault !== undefined) {
    throw new UnclearRange(`${fault}. Name a higher one, or give its range`);
  }
  return { ...range, from: last.tag?.tag, previous: last.tag, reason: reasonFor(last, own) };
}

/** Gives a sentence such as "3 changes from v1.1.0 to HEAD, because …". */
export function rangeInWords(
  range: CommitRange & Pick<ReleaseRange, 'reason'>,
  changeCount: number,
): string {
  const count = changeCount === 1 ? '1 change' : `${changeCount} changes`;
  const extent = `${count} from ${range.from ?? 'the first commit'} to ${range.to}`;
  if (range.reason === undefined) {
    return `${extent}.`;
  }
  return `${extent}, because ${range.reason}.`;
}
