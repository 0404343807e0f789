/** Turns the decisions on a range into what is said of them, and into what the next run must look at again. */
import type { MissingEntry } from '../../../../common/review';
import { nameOf } from '../../notes/ledger';
import { mergeOf, shortId, type Merge } from '../../notes/merges';
import { revertsIn } from '../../notes/reverts';
import { groupBy } from '../../text/group';
import { countOf, listOf } from '../../text/words';
import type { Criteria, EntryDecision } from './decide';
import { remark, stillListed, type ReleaseNotice } from './notices';

/** Enough of a hash to stay unique within one release. */
const HASH_LENGTH = 8;

const briefName = ({ pull, commit }: Merge): string => (pull === undefined ? shortId(commit) : `#${pull}`);

/** No entry is taken out of the file, so one whose change was reverted can only be pointed out. */
function revertNotices(decisions: readonly EntryDecision[]): ReleaseNotice[] {
  const listed = new Set(decisions.filter(({ state }) => state === 'listed').map(({ merge }) => merge));
  return revertsIn(decisions.map(({ merge }) => merge)).flatMap(({ revert, targets }) =>
    targets.filter((target) => listed.has(target)).map((target) => stillListed(target, revert)),
  );
}

/** Where contributors write the entries, a reason is only a guess at why they wrote none, so the changes are named too. */
function leftOutNotices(decisions: readonly EntryDecision[], namesEach: boolean): ReleaseNotice[] {
  const tallies = groupBy(
    decisions.filter(({ tally }) => tally),
    ({ tally = '' }) => tally,
  );
  const counts = Array.from(tallies, ([tally, list]) => {
    const count = `${countOf(list.length, 'change')} ${tally}`;
    const isNamed = namesEach && !tally.startsWith('outside');
    return isNamed ? `${count} (${list.map(({ merge }) => briefName(merge)).join(', ')})` : count;
  });
  const guessed = namesEach ? [] : decisions.filter(({ isGuess }) => isGuess).map(({ merge }) => nameOf(merge));
  const messages: string[] = [];
  if (counts.length > 0) messages.push(`${listOf(counts)}.`);
  if (guessed.length > 0) messages.push(`${listOf(guessed)}, by a guess from the title's words.`);
  return messages.map((message) => ({ kind: 'left out', message }));
}

/** What the new entries lack for want of GitHub, where no other notice says so. */
function offlineNotices(decisions: readonly EntryDecision[], criteria: Criteria): ReleaseNotice[] {
  const { look, releaseConfig, context, pulls } = criteria;
  const changes = decisions.flatMap(({ entries, gathered }) => (entries.length > 0 ? (gathered?.change ?? []) : []));
  if (pulls || changes.length === 0) return [];
  const lacking: string[] = [];
  if (look.titles && context.profile.note) lacking.push('notes, for which titles stand in');
  const citesAuthors = (look.opening + look.citation).includes('{author}');
  if (citesAuthors && changes.some(({ pull, author, isBot }) => pull && !author && !isBot))
    lacking.push('some authors');
  const goesByLabels = releaseConfig && releaseConfig.categories.length + releaseConfig.exclude.labels.length > 0;
  if (goesByLabels) lacking.push('the labels that release.yml goes by');
  return lacking.length > 0 ? [remark(`GitHub was not asked, so the entries lack ${listOf(lacking)}.`)] : [];
}

export function noticesOn(decisions: readonly EntryDecision[], criteria: Criteria): ReleaseNotice[] {
  return [
    ...decisions.flatMap(({ notice }) => notice ?? []),
    ...revertNotices(decisions),
    ...leftOutNotices(decisions, criteria.addsNone),
    ...offlineNotices(decisions, criteria),
  ];
}

/** How a marker names each change: by its number if its commit alone has that, and else by its commits' hashes. */
function markerNamer(decisions: readonly EntryDecision[]): (merge: Merge) => string[] {
  const byNumber = groupBy(decisions, ({ merge }) => merge.pull);
  return ({ pull, commit, parts }) => {
    const isNamedByCommit = pull !== undefined && mergeOf(commit).pull === pull && byNumber.get(pull)?.length === 1;
    if (isNamedByCommit || commit.id === '') return pull === undefined ? [] : [`#${pull}`];
    const commits = commit.isMerge ? [commit] : [commit, ...parts];
    return commits.map(({ id }) => id.slice(0, HASH_LENGTH));
  };
}

export function waitingNames(decisions: readonly EntryDecision[]): string[] {
  const namesOf = markerNamer(decisions);
  return decisions.filter(({ state }) => state === 'waiting').flatMap(({ merge }) => namesOf(merge));
}

/** The changes that may need an entry and have none, with the entry that the review offers for each. */
export function missingEntries(decisions: readonly EntryDecision[]): MissingEntry[] {
  const namesOf = markerNamer(decisions);
  return decisions.flatMap(({ merge, state, offer, notice, gathered }): MissingEntry[] => {
    if (!offer) return [];
    const { group, opening, words, tail } = offer;
    const missing = {
      id: `missing ${merge.commit.id || nameOf(merge)}`,
      names: namesOf(merge),
      pull: merge.pull,
      title: gathered?.change.title ?? merge.title,
      reason: state === 'waiting' ? (notice?.message ?? '') : 'Nobody wrote an entry for it.',
      written: gathered?.lostNote?.text,
      offer: { group, opening, words, tail },
    };
    return [missing];
  });
}
