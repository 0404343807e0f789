/** What keeps Prow from merging, apart from the note. */
import { runs, type Profile } from '../profile/profile';
import type { Blocker, PullFacts } from '../profile/program';
import { matchesOf, type Span } from '../text/span';
import { quote } from '../text/words';
import { SPACE } from './go-text';
import { NOTE_NEEDED } from './prow-note';

export const HOLD_LABEL = 'do-not-merge/hold';

/** Looser than GitHub's: the keyword may end a word, and a name has no hyphens. */
const CLOSING = new RegExp(
  String.raw`(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?:${SPACE}|:)+((?:\w{1,100}/\w{1,100})?#\d+)`,
  'gi',
);

/** The closing keywords, each with its issue, that Prow refuses in a title or a commit message. */
export const refusedKeywords = (text: string): RegExpExecArray[] => matchesOf(CLOSING, text);

function commitBlockers({ commits }: PullFacts): Blocker[] {
  return commits.flatMap(({ id, message }): Blocker[] => {
    const [subject = ''] = message.split('\n', 1);
    const effect = `Prow will block the merge because commit ${id.slice(0, 7)} (${quote(subject)})`;
    const [keyword] = refusedKeywords(message);
    if (/^(?:fixup|amend|squash)!/.test(subject))
      return [{ topic: 'commit', message: `${effect} is still to be squashed. Run \`git rebase -i --autosquash\`.` }];
    const advice = 'Reword it, and close the issue from the description.';
    return keyword ? [{ topic: 'commit', message: `${effect} says ${quote(keyword[0])}. ${advice}` }] : [];
  });
}

/** What GitHub writes on a base branch. Among a branch's own commits, it shows that the base on disk is out of date. */
const MERGED_PULL = /^Merge pull request #\d/;

function branchBlockers({ branchRules }: Profile, { commits, changedFiles, baseBranch = '' }: PullFacts): Blocker[] {
  if (!changedFiles || commits.some(({ message }) => MERGED_PULL.test(message))) return [];
  const { refusesMergeCommits, blockedPaths = [] } = branchRules;
  const merge = refusesMergeCommits ? commits.find(({ isMerge }) => isMerge) : undefined;
  const causes = blockedPaths.flatMap(({ path, base, advice }) => {
    const file = base?.test(baseBranch) === false ? undefined : changedFiles.find((it) => path.test(it));
    return file === undefined ? [] : `the branch changes ${quote(file)}. ${advice}`;
  });
  if (merge) causes.unshift(`commit ${merge.id.slice(0, 7)} is a merge commit. Rebase the branch on its base.`);
  return causes.map((cause) => ({ topic: 'commit', message: `Prow will block the merge because ${cause}` }));
}

export function awaitedLabel(
  { branchRules: { approval } }: Profile,
  { baseBranch = '', labels }: PullFacts,
): string | undefined {
  const isDue = approval && (approval.base.test(baseBranch) || labels.includes(approval.pendingLabel));
  return isDue && !labels.includes(approval.label) ? approval.label : undefined;
}

/** `hold` is where the hold is asked for, if there is one. */
export function prowBlockers(profile: Profile, pull: PullFacts, hold: { span?: Span } | undefined): Blocker[] {
  const { title = '', labels, isDraft } = pull;
  const checksCommits = runs(profile, 'prow-commit-check');
  const isUnfinished = /^\W?WIP\b/i.test(title);
  const closes = checksCommits && refusedKeywords(title).length > 0;
  const commits = checksCommits ? commitBlockers(pull) : [];
  // These have a blocker of their own that names the cause, or the edited text decides them anew.
  const explained = [
    HOLD_LABEL,
    runs(profile, 'prow-release-note') && NOTE_NEEDED,
    (isUnfinished || isDraft) && 'do-not-merge/work-in-progress',
    (closes || commits.length > 0) && 'do-not-merge/invalid-commit-message',
    profile.branchRules.approval?.pendingLabel,
    ...profile.checkers.flatMap(({ blockingLabels = [] }) => blockingLabels),
    ...profile.requiredLabels.map(({ groups }) => `do-not-merge/needs-${groups[0] ?? ''}`),
  ];
  const blocking = labels.filter((label) => /^do-not-merge(?:\/|$)/.test(label) && !explained.includes(label));
  const blockers: (Blocker | false | undefined)[] = [
    closes && { topic: 'title', message: 'The title closes an issue.' },
    isUnfinished && { topic: 'state', message: 'The title marks it as work in progress.' },
    hold && { topic: 'state', message: 'It is on hold until someone comments `/unhold`.', span: hold.span },
    ...commits,
    ...branchBlockers(profile, pull),
    ...blocking.map((label): Blocker => ({
      topic: 'state',
      message: `It has the label ${quote(label)}, which no edit of the description clears.`,
    })),
  ];
  return blockers.filter((blocker) => blocker !== false && blocker !== undefined);
}
