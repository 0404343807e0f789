import { blockersOn } from '../placement';
import { issueRule, SOURCES, type Example } from '../rule';

const withCommit = (message: string): Example['given'] => ({
  text: `a commit "${message}"`,
  context: { branch: { commits: [{ id: '0123456789abcdef', message }] } },
});

export const commitBlocksMerge = issueRule({
  id: 'commit-blocks-merge',
  severity: 'error',
  scope: 'commits',
  summary:
    "One of the branch's commits has a closing keyword, starts with `fixup!`, `amend!` or `squash!`, is a merge commit, or changes a blocked path.",
  why: 'A keyword in a commit would close the issue again from every fork, so Prow blocks the merge, as it does for a commit that is still to be squashed. Some repositories also refuse merge commits, and changes to certain files. No edit of the description helps. The commits are known in a trusted checkout.',
  source: SOURCES.commandBots,
  explains: 'commit',
  examples: [
    {
      wrong: 'Frees idle gadgets.',
      right: 'Frees idle gadgets.\n\nFixes #77',
      given: withCommit('Free gadgets, fixes #77'),
      givenWhenRight: withCommit('Free gadgets'),
    },
  ],
  check: (description) => blockersOn(description, 'commit'),
});
