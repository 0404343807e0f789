/** The second and third steps of a release: its commits as changes, and a decision on each. */
import { decideEach, type Criteria, type EntryDecision } from '../../assist/release/decide';
import { hasEntries, releasesIn, type Section } from '../../formats/changelog/document';
import type { Look } from '../../formats/changelog/look';
import { compareVersions, isSameSeries } from '../../formats/changelog/versions';
import { mergeOf, type Merge } from '../../notes/merges';
import { entriesWrittenBy, idsOutside } from '../../workspace/changelog-history';
import { hasGoChangelogFiles, readGoChangelogFiles } from '../../workspace/go-changelog-files';
import { traceBackports, tracePulls, type PullSource } from '../../workspace/pulls';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import { pathInCheckout, type OpenSections, type Source } from './open-sections';

export interface ChangesQuery {
  source: Source;
  /** The source's commits as changes, oldest first. */
  merges: readonly Merge[];
  open: OpenSections;
  /** The version of the last release. */
  previous?: string;
  look: Look;
  past: readonly Merge[];
  addsNone: boolean;
  remote?: PullSource;
}

export interface DecidedChanges {
  decisions: EntryDecision[];
  criteria: Criteria;
}

function isWaiting({ pull, commit }: Merge, waiting: ReadonlySet<string>, hashes: readonly string[]): boolean {
  return waiting.has(`#${pull ?? ''}`) || hashes.some((hash) => commit.id.startsWith(hash));
}

/** The ids of the changes that an earlier run gathered, and does not wait for. */
function doneIds(merges: readonly Merge[], { gathered, waiting }: OpenSections): Set<string> {
  const names = new Set(waiting);
  const hashes = waiting.filter((name) => !name.startsWith('#'));
  const done = merges.filter((merge) => gathered.has(merge.commit.id) && !isWaiting(merge, names, hashes));
  return new Set(done.map(({ commit }) => commit.id));
}

/** A marker may wait for a pull request that no commit names, such as one that was rebased. */
function withoutCommits(merges: readonly Merge[], waiting: readonly string[]): Merge[] {
  const named = new Set(merges.map(({ pull }) => `#${pull ?? ''}`));
  const numbers = waiting.filter((name) => name.startsWith('#') && !named.has(name));
  return numbers.map((number) => mergeOf({ id: '', message: `(${number})`, parents: [] }));
}

function lastSeriesIn({ file }: OwnChangelog, previous: string | undefined): Section[] {
  if (previous === undefined) return [];
  return releasesIn(file).filter(
    ({ version }) => isSameSeries(version, previous) && compareVersions(version, previous) <= 0,
  );
}

export async function decideChanges(service: Service, own: OwnChangelog, query: ChangesQuery): Promise<DecidedChanges> {
  const { source, open, look, remote } = query;
  const { git } = source;
  const all = [...withoutCommits(query.merges, open.waiting), ...query.merges];
  const done = doneIds(all, open);
  const fresh = all.filter(({ commit }) => !done.has(commit.id));
  const outside = git ? await idsOutside(git.history, fresh, look.paths) : new Set<string>();
  const isWanted = ({ commit }: Merge): boolean => !done.has(commit.id) && !outside.has(commit.id);

  const { merges, pulls } = await traceBackports(await tracePulls(all, remote, isWanted), remote, isWanted);
  const usesNoteFiles = git && hasGoChangelogFiles(service.system.files, own.root);
  const noteFiles = usesNoteFiles ? await readGoChangelogFiles(git.history, git, merges, isWanted) : undefined;
  // Where Relnote has written too, a commit that changed the file may only have committed that.
  const isWrittenByHand = open.sections.some(hasEntries) && !open.sections.some(({ marker }) => marker);
  const wroteEntry =
    git && isWrittenByHand
      ? await entriesWrittenBy(git.history, query.merges, pathInCheckout(own), own.file, open.sections)
      : new Map<string, object>();

  const criteria: Criteria = {
    context: own.context,
    releaseConfig: own.releaseConfig,
    file: own.file,
    open: open.sections,
    lastSeries: lastSeriesIn(own, query.previous),
    past: query.past,
    addsNone: query.addsNone,
    titles: look.titles,
    look,
    pulls,
    noteFiles,
    done,
    outside,
    wroteEntry,
  };
  return { decisions: decideEach(merges, criteria), criteria };
}
