/** Turns the decisions on a range of changes into notices, and into what is still to be done. */
import type { MissingEntry } from '../../../../common/review';
import type { NewEntry } from '../../formats/changelog/entries';
import { nameOfChange } from '../../notes/ledger';
import { mergeOf, shortId, type Merge } from '../../notes/merges';
import type { MergedChange } from '../../notes/note';
import { revertsIn } from '../../notes/reverts';
import { groupBy } from '../../text/group';
import { countOf, listOf } from '../../text/words';
import type { ChangelogCriteria, EntryDecision } from './decide';
import { remark, stillListed, type ReleaseNotice } from './notices';

/** Enough of a hash to stay unique within one release. */
const HASH_LENGTH = 8;

function briefName({ pull, commit }: Merge): string {
  return pull === undefined ? shortId(commit) : `#${pull}`;
}

function mergesOf(decisions: readonly EntryDecision[]): Merge[] {
  return decisions.map((decision) => decision.merge);
}

/** No entry is taken out of the file, so one whose change was reverted can only be pointed out. */
function revertNotices(decisions: readonly EntryDecision[]): ReleaseNotice[] {
  const listed = new Set(mergesOf(decisions.filter(({ state }) => state === 'listed')));
  const notices: ReleaseNotice[] = [];
  for (const { revert, targets } of revertsIn(mergesOf(decisions))) {
    for (const target of targets) {
      if (listed.has(target)) {
        notices.push(stillListed(target, revert));
      }
    }
  }
  return notices;
}

/** Says how many changes were left out for one reason: "2 changes made by a bot (#1, #2)". */
function countLeftOut(
  tally: string,
  decisions: readonly EntryDecision[],
  namesEach: boolean,
): string {
  const count = `${countOf(decisions.length, 'change')} ${tally}`;
  // Changes outside the changelog's paths belong to another changelog, and need no second look.
  if (!namesEach || tally.startsWith('outside')) {
    return count;
  }
  return `${count} (${mergesOf(decisions).map(briefName).join(', ')})`;
}

/**
 * Counts the changes that were left out. Where contributors write the entries, a reason is only a
 * guess at why they wrote none, so `namesEach` has the changes named too.
 */
function leftOutNotices(decisions: readonly EntryDecision[], namesEach: boolean): ReleaseNotice[] {
  const tallied = decisions.filter((decision) => decision.tally);
  const byTally = groupBy(tallied, (decision) => decision.tally ?? '');
  const counts = [...byTally].map(([tally, alike]) => countLeftOut(tally, alike, namesEach));
  const guessed = mergesOf(decisions.filter((decision) => decision.isGuess)).map((merge) =>
    nameOfChange(merge),
  );

  const messages: string[] = [];
  if (counts.length > 0) {
    messages.push(`${listOf(counts)}.`);
  }
  if (guessed.length > 0 && !namesEach) {
    messages.push(`${listOf(guessed)}, by a guess from the title's words.`);
  }
  return messages.map((message) => ({ kind: 'left out', message }));
}

/** What the entries for these changes lack if GitHub was not asked about them. */
function lackedOffline(changes: readonly MergedChange[], criteria: ChangelogCriteria): string[] {
  const { look, releaseConfig, context } = criteria;
  const lacking: string[] = [];
  if (look.titles && context.profile.note) {
    lacking.push('notes, for which titles stand in');
  }

  const citesAuthors = (look.opening + look.citation).includes('{author}');
  const lacksAuthor = changes.some((change) => change.pull && !change.author && !change.isBot);
  if (citesAuthors && lacksAuthor) {
    lacking.push('some authors');
  }

  const goesByLabels =
    releaseConfig &&
    (releaseConfig.categories.length > 0 || releaseConfig.exclude.labels.length > 0);
  if (goesByLabels) {
    lacking.push('the labels that release.yml goes by');
  }
  return lacking;
}

/** Says what the new entries lack for want of GitHub, where no other notice says so. */
function offlineNotices(
  decisions: readonly EntryDecision[],
  criteria: ChangelogCriteria,
): ReleaseNotice[] {
  const changes = decisions
    .filter((decision) => decision.entries.length > 0)
    .map((decision) => decision.gathered?.change)
    .filter((change) => change !== undefined);
  if (criteria.pulls || changes.length === 0) {
    return [];
  }

  const lacking = lackedOffline(changes, criteria);
  if (lacking.length === 0) {
    return [];
  }
  return [remark(`GitHub was not asked, so the entries lack ${listOf(lacking)}.`)];
}

/** All that a run says of its decisions: first of single changes, and then of the whole range. */
export function noticesOn(
  decisions: readonly EntryDecision[],
  criteria: ChangelogCriteria,
): ReleaseNotice[] {
  const own = decisions.map((decision) => decision.notice);
  return [
    ...own.filter((notice) => notice !== undefined),
    ...revertNotices(decisions),
    ...leftOutNotices(decisions, criteria.addsNone),
    ...offlineNotices(decisions, criteria),
  ];
}

/**
 * Gives the function that names a change in the section's comment. That uses the pull request's
 * number if only this change's commit has it, and otherwise the hashes of its commits.
 */
function markerNamer(decisions: readonly EntryDecision[]): (merge: Merge) => string[] {
  const byNumber = groupBy(decisions, (decision) => decision.merge.pull);
  return ({ pull, commit, parts }) => {
    const hasHash = commit.id !== '';
    if (pull !== undefined) {
      const isUnambiguous = mergeOf(commit).pull === pull && byNumber.get(pull)?.length === 1;
      if (isUnambiguous || !hasHash) {
        return [`#${pull}`];
      }
    }
    if (!hasHash) {
      return [];
    }

    const commits = commit.isMerge ? [commit] : [commit, ...parts];
    return commits.map(({ id }) => id.slice(0, HASH_LENGTH));
  };
}

/** The names of the changes that the next run must look at again, for the section's comment. */
export function waitingNames(decisions: readonly EntryDecision[]): string[] {
  const namesOf = markerNamer(decisions);
  const waiting = decisions.filter((decision) => decision.state === 'waiting');
  return waiting.flatMap((decision) => namesOf(decision.merge));
}

function missingEntry(decision: EntryDecision, offer: NewEntry, names: string[]): MissingEntry {
  const { merge, state, notice, gathered } = decision;
  const { group, opening, words, tail } = offer;
  return {
    id: `missing ${merge.commit.id || nameOfChange(merge)}`,
    names,
    pull: merge.pull,
    title: gathered?.change.title ?? merge.title,
    reason: state === 'waiting' ? (notice?.message ?? '') : 'Nobody wrote an entry for it.',
    written: gathered?.lostNote?.text,
    offer: { group, opening, words, tail },
  };
}

/** The changes that may need an entry and have none, each with the entry that the review offers. */
export function missingEntries(decisions: readonly EntryDecision[]): MissingEntry[] {
  const namesOf = markerNamer(decisions);
  const missing: MissingEntry[] = [];
  for (const decision of decisions) {
    if (decision.offer) {
      missing.push(missingEntry(decision, decision.offer, namesOf(decision.merge)));
    }
  }
  return missing;
}
