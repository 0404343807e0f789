/** The report on a description: whether it can merge, and all that will happen because of it. */
import type { Report, Unchecked } from '../../../../common/report';
import { closedIssues, mayClose, type Analysis, type Description } from '../../analysis/analysis';
import { HOLD_LABEL } from '../../outcome/prow-blockers';
import { AUTHOR } from '../../outcome/prow-commands';
import { knowsGroupOf, labellerOf, runs } from '../../profile/profile';
import type { Finding } from '../../rules/finding';
import { groupBy } from '../../text/group';
import { indexBefore } from '../../text/span';
import { countOf } from '../../text/words';
import { keptChangelog } from '../note-files/changelog-entry';
import { changelogOf } from './changelog-entry';
import { obstaclesOf, type Obstacles } from './obstacles';

/** A login as it is shown: `@name`, or "you" for the pull request's author. */
export function personOf(login: string): string {
  return login === AUTHOR ? 'you' : `@${login}`;
}

function labelsOf({ outcome, profile }: Description): Report['labels'] {
  if (labellerOf(profile) === undefined) {
    return undefined;
  }

  const labels = new Set(outcome.labels);
  if (outcome.noteLabel) {
    labels.add(outcome.noteLabel);
  }
  if (outcome.hold) {
    labels.add(HOLD_LABEL);
  }
  return {
    set: [...labels],
    rejected: outcome.rejectedLabels.filter((label) => knowsGroupOf(profile, label)),
    unverified: outcome.rejectedLabels.filter((label) => !knowsGroupOf(profile, label)),
  };
}

/** The labels that OWNERS files give the pull request, by file. */
function ownersLabelsOf({ context, outcome, profile }: Description): Report['ownersLabels'] {
  if (!context.owners || !runs(profile, 'prow-commands')) {
    return [];
  }

  const given = context.owners.labels.filter(({ label }) => outcome.labels.includes(label));
  const byFile = groupBy(given, ({ file }) => file);
  return [...byFile].map(([file, inFile]) => ({ file, labels: inFile.map(({ label }) => label) }));
}

/** Why a description's closing keywords will close nothing, if that is so. */
function whyNothingCloses({ draft, context }: Description): string | undefined {
  const hasKeyword = draft.references.some((reference) => reference.keyword);
  if (!hasKeyword || mayClose(draft, context)) {
    return undefined;
  }

  const rule = 'Only a pull request to the default branch closes issues';
  const base = context.pull?.baseBranch ?? draft.cherryPick?.branch ?? context.branch?.base;
  return base ? `${rule}, and this one goes to ${base}.` : `${rule}.`;
}

/** The files of the checks that were not judged, for a status bar that has room for one name. */
function uncheckedInShort(unchecked: readonly Unchecked[]): string {
  const [first = '', ...others] = new Set(unchecked.map((check) => check.file));
  const name = first.slice(first.lastIndexOf('/') + 1);
  return others.length === 0 ? name : `${name} and ${others.length} more`;
}

/** The verdict in one line, which names the gravest thing that is known. */
function headlineOf(description: Description, { blockers, doubts, errors }: Obstacles): string {
  const { context, awaitedLabel, unchecked } = description;
  const flawCount = doubts.length + errors.length;
  const withErrors = flawCount === 0 ? '' : `, with ${countOf(flawCount, 'error')}`;

  if (context.pull?.state === 'merged') {
    return `Merged${withErrors}`;
  }
  if (blockers.length > 0) {
    return `Blocked by ${countOf(blockers.length, 'problem')}`;
  }
  if (context.hasGitFailed) {
    const inText = flawCount === 0 ? 'No error' : countOf(flawCount, 'error');
    return `${inText} in the text, but the commits could not be read`;
  }
  if (doubts.length > 0) {
    return `May be blocked by ${countOf(doubts.length, 'problem')}`;
  }
  if (awaitedLabel !== undefined) {
    return `Waits for a maintainer's ${awaitedLabel} label${withErrors}`;
  }
  if (unchecked.length > 0) {
    return `No blocker found${withErrors}; not checked: ${uncheckedInShort(unchecked)}`;
  }
  return flawCount === 0 ? 'Nothing here blocks the merge' : `Can merge${withErrors}`;
}

function verdictOf(
  { context, unchecked }: Description,
  { blockers, doubts, errors }: Obstacles,
): Report['verdict'] {
  if (blockers.length > 0) {
    return 'blocked';
  }
  if (doubts.length > 0 || errors.length > 0 || context.hasGitFailed) {
    return 'flawed';
  }
  return unchecked.length > 0 ? 'unchecked' : 'clear';
}

/**
 * The changelog's entry. Where notes may be in files or in the description, the files come first.
 */
function entryOf(description: Description): Report['changelog'] {
  const { draft, profile, context } = description;
  const { keptNotes } = context;
  if (!keptNotes || draft.isMergeMessage) {
    return changelogOf(description);
  }

  const hasFiles = (keptNotes.files ?? []).length > 0;
  return hasFiles || !profile.note ? keptChangelog(keptNotes) : changelogOf(description);
}

/** Of the issues that the description would close, those that are missing or no longer open. */
function cannotClose(description: Description): Report['cannotClose'] {
  const states: Report['cannotClose'] = {};
  for (const name of closedIssues(description)) {
    const issue = description.context.issues?.get(name.toLowerCase());
    if (issue === 'absent') {
      states[name] = 'missing';
    } else if (issue?.state === 'merged') {
      states[name] = 'merged';
    } else if (issue?.state === 'closed' || issue?.state === 'not-planned') {
      states[name] = 'closed';
    }
  }
  return states;
}

/** Which message of a log a description is, if the file has several. */
function placeInLog({ descriptions }: Analysis, description: Description): Report['placeInLog'] {
  if (descriptions.length <= 1) {
    return undefined;
  }
  return { number: descriptions.indexOf(description) + 1, count: descriptions.length };
}

/** The report on one description of a file. `findings` are those of the whole file. */
export function reportOn(
  analysis: Analysis,
  description: Description,
  findings: readonly Finding[],
): Report {
  const { draft, outcome, excerpt, title, context, profile } = description;
  const obstacles = obstaclesOf(analysis, description, findings);
  return {
    line: indexBefore(analysis.lines, excerpt.start),
    placeInLog: placeInLog(analysis, description),
    title: title?.text,
    repository: context.repository,
    host: context.host,
    dialect: profile.dialect.name,
    verdict: verdictOf(description, obstacles),
    headline: headlineOf(description, obstacles),
    blockers: obstacles.blockers,
    awaitedLabel: description.awaitedLabel,
    flaws: [...obstacles.doubts, ...obstacles.errors],
    unchecked: description.unchecked,
    labels: labelsOf(description),
    ownersLabels: ownersLabelsOf(description),
    assignees: outcome.assignees.map(personOf),
    reviewers: outcome.reviewers.map(personOf),
    closes: closedIssues(description),
    cannotClose: cannotClose(description),
    closesNothingBecause: whyNothingCloses(description),
    changelog: entryOf(description),
    body: draft.text,
  };
}
