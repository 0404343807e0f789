/**
 * Works out the next section of a project's own changelog, in four steps: range, changes, entries
 * and text.
 */
import type { MissingEntry } from '../../../../common/review';
import { missingEntries, noticesOn } from '../../assist/release/summary';
import type { EntryDecision } from '../../assist/release/decide';
import { remark, type ReleaseNotice } from '../../assist/release/notices';
import { hasEntries } from '../../formats/changelog/document';
import { learnLook } from '../../formats/changelog/learn';
import type { Merge } from '../../notes/merges';
import { splitHistory } from '../../notes/split-history';
import { unfollowedConfigs } from '../../workspace/release/changelog-files';
import { pastMerges } from '../../workspace/release/changelog-history';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import { decideChanges, type ChangesQuery } from './changes';
import { commitsOf, historyOf } from './checkout';
import type { ReleaseQuery } from './format';
import { lateChangeNotices } from './late-changes';
import { NO_SECTIONS, openSectionsOf, type OpenSections, type CommitSource } from './open-sections';
import { EMPTY_RANGE, rangeInWords, rangeOf, type ReleaseRange } from './range';

/** What goes into the next section. Only its text is still to be written. */
export interface SectionPlan extends ChangesQuery {
  range: ReleaseRange;
  decisions: EntryDecision[];
  missing: MissingEntry[];
  notices: ReleaseNotice[];
}

async function commitSourceOf(
  service: Service,
  own: OwnChangelog,
  range: ReleaseRange,
  query: ReleaseQuery,
): Promise<CommitSource> {
  if (query.commits) {
    return { commits: query.commits };
  }
  const { commits, from, to } = await commitsOf(service, own, range);
  return { commits, git: { history: historyOf(service, own), from, to } };
}

/** Gives the changes of earlier releases, whose entries show how this project writes them. */
async function pastMergesOf(
  service: Service,
  own: OwnChangelog,
  range: ReleaseRange,
): Promise<readonly Merge[]> {
  if (!own.project.checkout) {
    return [];
  }
  return pastMerges(historyOf(service, own), {
    file: own.file,
    tags: range.tags,
    version: range.named?.version,
    repository: own.context.repository,
    paths: own.configured?.paths,
  });
}

/** Tells the user of a range that was worked out, and not given. */
function announceRange(query: ReleaseQuery, range: ReleaseRange, merges: readonly Merge[]): void {
  if (range.reason === undefined) {
    return;
  }
  // A merged branch whose commits are changes of their own is not counted as one more.
  const changes = merges.filter(({ isOpened }) => !isOpened);
  query.onStart?.(rangeInWords(range, changes.length));
}

/** Entries without Relnote's marker are the contributors', unless the config says otherwise. */
function isKeptByContributors({ entriesBy }: OwnChangelog, open: OpenSections): boolean {
  if (entriesBy !== undefined) {
    return entriesBy === 'contributors';
  }
  const sections = [...open.sections];
  if (open.ahead) {
    sections.push(open.ahead);
  }
  return sections.some(hasEntries) && !sections.some(({ marker }) => marker);
}

/** Gives the remarks that concern the whole run, and no single change. */
function remarksOn(
  service: Service,
  own: OwnChangelog,
  query: ReleaseQuery,
  changes: ChangesQuery,
): ReleaseNotice[] {
  const messages = changes.addsNone ? [] : unfollowedConfigs(service.system.files, own.root);
  if (query.range && changes.merges.length === 0) {
    messages.push(EMPTY_RANGE);
  }
  if (changes.open.isMarkerLost) {
    messages.push(
      'The commit that was gathered last is gone, so entries that were deleted may be back.',
    );
  }
  return messages.map(remark);
}

/**
 * Reads the range's changes, and learns the look, without regard to what the next section has
 * already.
 */
async function gatherChanges(
  service: Service,
  own: OwnChangelog,
  range: ReleaseRange,
  query: ReleaseQuery,
): Promise<ChangesQuery> {
  const [source, past] = await Promise.all([
    commitSourceOf(service, own, range, query),
    pastMergesOf(service, own, range),
  ]);
  const merges = splitHistory(source.commits, {
    repository: own.context.repository,
    opensBranches: true,
  });
  announceRange(query, range, merges);

  const look = learnLook(own, range.named?.version, { tags: range.tags, merges: past });
  return { source, merges, past, look, open: NO_SECTIONS, addsNone: false, remote: query.remote };
}

/**
 * Takes the first three steps. A section that `isForFile` takes account of what the changelog has
 * already. Any other lists the whole range.
 */
export async function planSection(
  service: Service,
  own: OwnChangelog,
  query: ReleaseQuery,
  isForFile: boolean,
): Promise<SectionPlan> {
  const range = await rangeOf(service, own, query);
  const changes = await gatherChanges(service, own, range, query);
  if (isForFile) {
    changes.open = await openSectionsOf(own, range, changes.source);
    changes.previous = range.previous?.version;
    changes.addsNone = isKeptByContributors(own, changes.open);
  }

  const { decisions, criteria } = await decideChanges(service, own, changes);
  const late = isForFile ? await lateChangeNotices(service, own, changes, range.previous) : [];
  const notices = [
    ...noticesOn(decisions, criteria),
    ...late,
    ...remarksOn(service, own, query, changes),
  ];
  return { ...changes, range, decisions, missing: missingEntries(decisions), notices };
}
