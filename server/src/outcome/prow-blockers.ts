/** What keeps Prow from merging, apart from the note. */
import { runs, type Profile } from '../profile/profile';
import type { Blocker, PullFacts } from '../profile/program';
import { matchesOf, type Span } from '../text/span';
import { quote } from '../text/words';
import { SPACE } from './go-text';
import { NOTE_NEEDED } from './prow-note';

export const HOLD_LABEL = 'do-not-merge/hold';

/** `#1` or `owner/name#1`. Unlike GitHub, Prow allows no hyphen in the names. */
const ISSUE = String.raw`(?:\w{1,100}/\w{1,100})?#\d+`;
/** `Fixes #1`. For Prow the keyword may also end a longer word, such as "Hotfix". */
const CLOSING = new RegExp(
  `(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?:${SPACE}|:)+(?<issue>${ISSUE})`,
  'gi',
);
const TO_BE_SQUASHED = /^(?:fixup|amend|squash)!/;
/** The message that GitHub writes when it merges a pull request into its base. */
const MERGED_PULL = /^Merge pull request #\d/;
const WORK_IN_PROGRESS = /^\W?WIP\b/i;
const BLOCKING_LABEL = /^do-not-merge(?:\/|$)/;

/**
 * The closing keywords, each with its `issue`, that Prow refuses in a title or a commit message.
 */
export const refusedKeywords = (text: string): RegExpExecArray[] => matchesOf(CLOSING, text);

function commitBlocker(cause: string): Blocker {
  return { topic: 'commit', message: `Prow will block the merge because ${cause}` };
}

function commitMessageBlockers({ commits }: PullFacts): Blocker[] {
  const causes: string[] = [];
  for (const { id, message } of commits) {
    const [subject = ''] = message.split('\n', 1);
    const commit = `commit ${id.slice(0, 7)} (${quote(subject)})`;
    const [keyword] = refusedKeywords(message);
    if (TO_BE_SQUASHED.test(subject)) {
      causes.push(`${commit} is still to be squashed. Run \`git rebase -i --autosquash\`.`);
    } else if (keyword) {
      causes.push(
        `${commit} says ${quote(keyword[0])}. Reword it, and close the issue from the description.`,
      );
    }
  }
  return causes.map(commitBlocker);
}

/** The merge commits and the changed files that the repository refuses. */
function branchBlockers({ branchRules }: Profile, pull: PullFacts): Blocker[] {
  const { commits, changedFiles, baseBranch = '' } = pull;
  // With an outdated base on disk, other people's commits and files seem to be the branch's own.
  const isBaseOutdated = commits.some(({ message }) => MERGED_PULL.test(message));
  if (!changedFiles || isBaseOutdated) {
    return [];
  }

  const causes: string[] = [];
  const merge = commits.find(({ isMerge }) => isMerge);
  if (merge && branchRules.refusesMergeCommits) {
    causes.push(`commit ${merge.id.slice(0, 7)} is a merge commit. Rebase the branch on its base.`);
  }
  for (const { path, base, advice } of branchRules.blockedPaths ?? []) {
    if (base && !base.test(baseBranch)) {
      continue;
    }
    const file = changedFiles.find((changed) => path.test(changed));
    if (file !== undefined) {
      causes.push(`the branch changes ${quote(file)}. ${advice}`);
    }
  }
  return causes.map(commitBlocker);
}

/** The label that a maintainer has yet to give, as to a cherry-pick for a release branch. */
export function awaitedLabel(
  profile: Profile,
  { baseBranch = '', labels }: PullFacts,
): string | undefined {
  const { approval } = profile.branchRules;
  if (!approval || labels.includes(approval.label)) {
    return undefined;
  }
  const needsApproval = approval.base.test(baseBranch) || labels.includes(approval.pendingLabel);
  return needsApproval ? approval.label : undefined;
}

/** The blocking labels that need no blocker: another names their cause, or an edit resets them. */
function explainedLabels(profile: Profile, pull: PullFacts, hasInvalidMessage: boolean): string[] {
  const labels = [HOLD_LABEL];
  if (runs(profile, 'prow-release-note')) {
    labels.push(NOTE_NEEDED);
  }
  if (pull.isDraft || WORK_IN_PROGRESS.test(pull.title ?? '')) {
    labels.push('do-not-merge/work-in-progress');
  }
  if (hasInvalidMessage) {
    labels.push('do-not-merge/invalid-commit-message');
  }
  if (profile.branchRules.approval) {
    labels.push(profile.branchRules.approval.pendingLabel);
  }
  for (const { blockingLabels = [] } of profile.checkers) {
    labels.push(...blockingLabels);
  }
  for (const { groups } of profile.requiredLabels) {
    labels.push(`do-not-merge/needs-${groups[0] ?? ''}`);
  }
  return labels;
}

/** All that blocks the merge but the note. `hold` is given if the pull request is on hold. */
export function prowBlockers(
  profile: Profile,
  pull: PullFacts,
  hold: { span?: Span } | undefined,
): Blocker[] {
  const { title = '', labels } = pull;
  const checksCommits = runs(profile, 'prow-commit-check');
  const titleClosesIssue = checksCommits && refusedKeywords(title).length > 0;
  const badCommits = checksCommits ? commitMessageBlockers(pull) : [];

  const blockers: Blocker[] = [];
  if (titleClosesIssue) {
    blockers.push({ topic: 'title', message: 'The title closes an issue.' });
  }
  if (WORK_IN_PROGRESS.test(title)) {
    blockers.push({ topic: 'state', message: 'The title marks it as work in progress.' });
  }
  if (hold) {
    const message = 'It is on hold until someone comments `/unhold`.';
    blockers.push({ topic: 'state', message, span: hold.span });
  }
  blockers.push(...badCommits, ...branchBlockers(profile, pull));

  const explained = explainedLabels(profile, pull, titleClosesIssue || badCommits.length > 0);
  for (const label of labels) {
    if (!BLOCKING_LABEL.test(label) || explained.includes(label)) {
      continue;
    }
    const message = `It has the label ${quote(label)}, which no edit of the description clears.`;
    blockers.push({ topic: 'state', message });
  }
  return blockers;
}
