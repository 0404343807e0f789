import type { Draft } from '../draft/draft';
import { runs } from '../profile/profile';
import type { PullFacts } from '../profile/program';
import { commandsWillRun, issueKey, type Context } from './context';

/** What the project's programs would know of a pull request, besides its description. */
export function pullFactsOf(draft: Draft, title: string | undefined, context: Context): PullFacts {
  const { pull, issues, profile } = context;
  // The branch that is checked out says nothing of a change that is already merged.
  const branch = draft.isMergeMessage ? undefined : context.branch;
  const owners =
    runs(profile, 'prow-commands') && !draft.isMergeMessage ? context.owners : undefined;

  const givenLabels = pull?.labels ?? [];
  const ownersLabels = owners?.labels.map(({ label }) => label) ?? [];
  const commits = branch?.commits ?? [];
  const isOpen = !commandsWillRun(context);

  return {
    repository: context.repository,
    title,
    labels: [...givenLabels, ...ownersLabels],
    knowsOwners: isOpen || (owners !== undefined && commits.length > 0),
    isOpen,
    isDraft: pull?.state === 'draft',
    // A cherry-pick's text says where it goes, whichever branch is checked out.
    baseBranch: pull?.baseBranch ?? draft.cherryPick?.branch ?? branch?.base,
    commits,
    changedFiles: branch?.changedFiles,
    labelsOf(number) {
      const fact = issues?.get(issueKey(context, { number }));
      return fact === 'absent' ? [] : fact?.labels;
    },
  };
}
