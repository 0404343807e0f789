/** What git knows of a changelog: the changes behind its last releases, its earlier versions, and who wrote its lines. */
import type { LastCut } from '../../formats/changelog/cut';
import {
  hasEntries,
  readChangelog,
  releasesIn,
  sectionNamed,
  type ChangelogFile,
  type ChangelogSection,
} from '../../formats/changelog/document';
import { modelSections } from '../../formats/changelog/learn';
import { tagOf, type ReleaseTag, type ReleaseTags } from '../../formats/changelog/tags';
import type { Merge } from '../../notes/merges';
import { splitHistory } from '../../notes/split-history';
import type { History } from '../git/history';

/** How far back the commits are compared with their sections. */
const RELEASES_TO_LEARN_FROM = 5;
const MOST_CHANGES_TO_LEARN_FROM = 600;
/** A change that was merged with its branch has several commits. */
const MOST_COMMITS_TO_LEARN_FROM = 2 * MOST_CHANGES_TO_LEARN_FROM;
/** How many commits may have polished the last release's section between its cut and its tag. */
const MOST_COMMITS_AFTER_CUT = 5;

/** The ids of those changes that touch nothing at or below the paths. With no paths, there are none. */
export async function idsOutside(
  history: History,
  merges: readonly Merge[],
  paths: readonly string[] = [],
): Promise<Set<string>> {
  const commits = merges.map(({ commit }) => commit).filter(({ id }) => id !== '');
  if (paths.length === 0 || commits.length === 0) {
    return new Set();
  }

  const inside = await history.thatChange(commits, paths);
  const ids = commits.map((commit) => commit.id);
  return new Set(ids.filter((id) => !inside.has(id)));
}

/** From the tag before the oldest release that is learnt from, to the newest. Nothing if no such release is tagged. */
function rangeToLearnFrom(
  sections: readonly ChangelogSection[],
  tags: ReleaseTags,
): { from?: ReleaseTag; to: ReleaseTag } | undefined {
  // A section such as "Released as 2.0.0" does not show what the project leaves out.
  const firstWithEntries = Math.max(sections.findIndex(hasEntries), 0);
  const samples = sections.slice(firstWithEntries);
  const tagsOfSamples = new Set(samples.map((section) => tagOf(tags, section.version)));
  const tagged = tags.tags.filter((tag) => tagsOfSamples.has(tag));
  const [newest] = tagged;
  const oldest = tagged.at(-1);
  if (!newest || !oldest) {
    return undefined;
  }

  // With few releases the oldest counts too, from the tag before it or from the start.
  const tagBeforeOldest = tags.tags[tags.tags.indexOf(oldest) + 1];
  const from = tagged[RELEASES_TO_LEARN_FROM] ?? tagBeforeOldest;
  if (from) {
    return { from, to: newest };
  }
  const isFirstRelease = tagOf(tags, samples.at(-1)?.version) === oldest;
  return { from: isFirstRelease ? undefined : oldest, to: newest };
}

export interface PastQuery {
  file: ChangelogFile;
  tags: ReleaseTags;
  /** The release to come. */
  version?: string;
  repository?: string;
  paths?: readonly string[];
}

/** The changes of the last few releases before a version. */
export async function pastMerges(history: History, query: PastQuery): Promise<Merge[]> {
  const { file, tags, version, repository, paths } = query;
  const range = rangeToLearnFrom(modelSections(file, version), tags);
  if (!range) {
    return [];
  }

  const commits = await history.log(
    range.to.commit,
    [range.from?.commit],
    `--max-count=${MOST_COMMITS_TO_LEARN_FROM}`,
  );
  const merges = splitHistory(commits, { repository, opensBranches: true }).slice(
    -MOST_CHANGES_TO_LEARN_FROM,
  );
  const outside = await idsOutside(history, merges, paths);
  // The newest come first, so that they win where the project has changed its mind.
  return merges.filter(({ commit }) => !outside.has(commit.id)).reverse();
}

/** The top of the changelog as a commit has it. `path` counts from the root. */
export async function changelogAt(
  history: History,
  commit: string,
  path: string,
): Promise<ChangelogFile | undefined> {
  const texts = await history.textsAt(commit, [path]);
  const text = texts.get(path);
  if (text === undefined) {
    return undefined;
  }
  return readChangelog(text.replaceAll('\r\n', '\n'), 2);
}

/** The changelog just before it got the last release's section. */
async function changelogBeforeCut(
  history: History,
  path: string,
  last: ReleaseTag,
): Promise<ChangelogFile | undefined> {
  for (const commit of await history.commitsChanging(
    path,
    last.commit,
    [],
    MOST_COMMITS_AFTER_CUT,
  )) {
    const before = await changelogAt(history, `${commit}^`, path);
    if (before && !sectionNamed(before, last.version)) {
      return before;
    }
  }
  return undefined;
}

/** The changelog as the first change after the last release left it. */
async function changelogAfterFirstChange(
  history: History,
  path: string,
  last: ReleaseTag,
): Promise<ChangelogFile | undefined> {
  const newestFirst = await history.commitsChanging(path, 'HEAD', [last.commit]);
  const first = newestFirst.at(-1);
  if (first === undefined) {
    return undefined;
  }
  return changelogAt(history, first, path);
}

/** The changelog before, at and after the last release, which shows how the project cuts one. */
export async function lastCutOf(
  history: History,
  path: string,
  last: ReleaseTag | undefined,
): Promise<LastCut> {
  if (!last) {
    return {};
  }
  const [before, after, restarted] = await Promise.all([
    changelogBeforeCut(history, path, last),
    changelogAt(history, last.commit, path),
    changelogAfterFirstChange(history, path, last),
  ]);
  return { before, after, restarted };
}

const LIST_ITEM = /^\s*[-*+] \S/;

/**
 * The changes that added a list item to the changelog, by id. `open` are the sections that are not released. A change
 * whose items are all under the last release put them there by mistake, and has that version as `misplacedIn`.
 */
export async function entriesWrittenBy(
  history: History,
  merges: readonly Merge[],
  path: string,
  file: ChangelogFile,
  open: readonly ChangelogSection[],
): Promise<Map<string, { misplacedIn?: string }>> {
  const textOf = (section: ChangelogSection): string =>
    file.text.slice(section.heading.start, section.end);
  const openText = open.map(textOf).join('\n');
  const lastRelease = releasesIn(file).find((release) => !open.includes(release));
  const releasedText = lastRelease ? textOf(lastRelease) : '';

  const commits = merges.map((merge) => merge.commit);
  const written = new Map<string, { misplacedIn?: string }>();
  for (const [id, lines] of await history.addedLines(commits, path)) {
    const items = lines.filter((line) => LIST_ITEM.test(line)).map((line) => line.trim());
    if (items.length === 0) {
      continue;
    }
    const isMisplaced = items.every(
      (item) => releasedText.includes(item) && !openText.includes(item),
    );
    written.set(id, isMisplaced ? { misplacedIn: lastRelease?.version } : {});
  }
  return written;
}
