/** The second and third steps of a release: its commits as changes, and a decision on each. */
import {
  decideEach,
  type ChangelogCriteria,
  type EntryDecision,
} from '../../assist/release/decide';
import { hasEntries, releasesIn, type ChangelogSection } from '../../formats/changelog/document';
import type { Look } from '../../formats/changelog/look';
import { compareVersions, isSameSeries } from '../../formats/changelog/versions';
import { mergeOf, type Merge } from '../../notes/merges';
import { entriesWrittenBy, idsOutside } from '../../workspace/release/changelog-history';
import {
  hasGoChangelogFiles,
  readGoChangelogFiles,
} from '../../workspace/release/go-changelog-files';
import { traceBackports, tracePulls, type PullSource } from '../../workspace/release/pulls';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import { pathInCheckout, type OpenSections, type CommitSource } from './open-sections';

/** The changes of a release, and what is needed to decide on them. */
export interface ChangesQuery {
  source: CommitSource;
  /** The source's commits as changes, oldest first. */
  merges: readonly Merge[];
  open: OpenSections;
  /** The version of the last release. */
  previous?: string;
  look: Look;
  /** The changes of earlier releases. */
  past: readonly Merge[];
  /** Contributors write the entries, so Relnote adds none. */
  addsNone: boolean;
  /** Absent if GitHub is not asked. */
  remote?: PullSource;
}

export interface DecidedChanges {
  decisions: EntryDecision[];
  criteria: ChangelogCriteria;
}

/** A marker names a pull request as `#12`, and a commit without one by the start of its hash. */
function isPullName(name: string): boolean {
  return name.startsWith('#');
}

function pullNameOf({ pull }: Merge): string {
  return `#${pull ?? ''}`;
}

/**
 * Gives the commit ids of the changes that an earlier run gathered, and that do not still wait for
 * an entry.
 */
function doneIds(merges: readonly Merge[], open: OpenSections): Set<string> {
  const waitingNames = new Set(open.waiting);
  const waitingHashes = open.waiting.filter((name) => !isPullName(name));

  const done = new Set<string>();
  for (const merge of merges) {
    const { id } = merge.commit;
    if (!open.gathered.has(id)) {
      continue;
    }
    const isWaiting =
      waitingNames.has(pullNameOf(merge)) || waitingHashes.some((hash) => id.startsWith(hash));
    if (!isWaiting) {
      done.add(id);
    }
  }
  return done;
}

/**
 * Makes a change for each pull request that a marker waits for and no commit names, as after a
 * rebase.
 */
function waitingWithoutCommits(merges: readonly Merge[], waiting: readonly string[]): Merge[] {
  const named = new Set(merges.map(pullNameOf));
  const unnamed = waiting.filter((name) => isPullName(name) && !named.has(name));
  return unnamed.map((name) => mergeOf({ id: '', message: `(${name})`, parents: [] }));
}

/**
 * Gives the sections of the last release and of the earlier ones in its series, such as 1.2.1 and
 * 1.2.0.
 */
function lastSeriesIn({ file }: OwnChangelog, previous: string | undefined): ChangelogSection[] {
  if (previous === undefined) {
    return [];
  }
  return releasesIn(file).filter(
    ({ version }) => isSameSeries(version, previous) && compareVersions(version, previous) <= 0,
  );
}

/** Finds the changes whose own commits wrote an entry, where people write the entries by hand. */
async function changesThatWroteEntries(
  own: OwnChangelog,
  query: ChangesQuery,
): Promise<ChangelogCriteria['wroteEntry']> {
  const { git } = query.source;
  const { sections } = query.open;
  // Where Relnote has written too, a commit that changed the file may only have committed its
  // entries.
  const isWrittenByHand = sections.some(hasEntries) && !sections.some(({ marker }) => marker);
  if (!git || !isWrittenByHand) {
    return new Map();
  }
  return entriesWrittenBy(git.history, query.merges, pathInCheckout(own), own.file, sections);
}

type TracedChanges = Pick<ChangelogCriteria, 'pulls' | 'noteFiles' | 'done' | 'outside'> & {
  merges: readonly Merge[];
};

/**
 * Reads the pull requests and note files of the changes that are neither done nor outside the
 * changelog's paths.
 */
async function traceChanges(
  service: Service,
  own: OwnChangelog,
  query: ChangesQuery,
): Promise<TracedChanges> {
  const { open, look, remote } = query;
  const { git } = query.source;
  const all = [...waitingWithoutCommits(query.merges, open.waiting), ...query.merges];

  const done = doneIds(all, open);
  const notDone = all.filter(({ commit }) => !done.has(commit.id));
  const outside = git ? await idsOutside(git.history, notDone, look.paths) : new Set<string>();
  const isWanted = ({ commit }: Merge): boolean => !done.has(commit.id) && !outside.has(commit.id);

  const withPulls = await tracePulls(all, remote, isWanted);
  const { merges, pulls } = await traceBackports(withPulls, remote, isWanted);
  if (!git || !hasGoChangelogFiles(service.system.files, own.root)) {
    return { merges, pulls, done, outside };
  }
  const noteFiles = await readGoChangelogFiles(git.history, git, merges, isWanted);
  return { merges, pulls, noteFiles, done, outside };
}

/** Decides for each change whether it gets an entry, has one, waits for one or is left out. */
export async function decideChanges(
  service: Service,
  own: OwnChangelog,
  query: ChangesQuery,
): Promise<DecidedChanges> {
  const { merges, ...traced } = await traceChanges(service, own, query);
  const criteria: ChangelogCriteria = {
    ...traced,
    context: own.context,
    releaseConfig: own.releaseConfig,
    file: own.file,
    open: query.open.sections,
    lastSeries: lastSeriesIn(own, query.previous),
    past: query.past,
    addsNone: query.addsNone,
    titles: query.look.titles,
    look: query.look,
    wroteEntry: await changesThatWroteEntries(own, query),
  };
  return { decisions: decideEach(merges, criteria), criteria };
}
