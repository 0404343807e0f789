import { issueRule } from '../rule';
import { givenIssue, lookedUpIssues } from './references';

export const issueClosed = issueRule({
  id: 'issue-closed',
  severity: 'info',
  summary: 'A closing keyword names an issue that is closed already. This asks GitHub.',
  why: 'The number may be wrong, or someone else may have done the work.',
  examples: [
    {
      wrong: 'Fixes #77',
      right: 'Follows up on #77',
      given: givenIssue('a closed issue 77', { state: 'closed' }),
    },
  ],
  *check(description) {
    // A merged pull request has closed its issues itself.
    if (description.context.pull?.state === 'merged' || description.draft.isMergeMessage) {
      return;
    }

    for (const { reference, name, fact } of lookedUpIssues(description)) {
      if (fact === 'absent' || fact.isPull || fact.state === 'open') {
        continue;
      }
      const how = fact.state === 'not-planned' ? 'was closed as not planned' : 'is closed already';
      yield {
        span: reference,
        message: `\`${name}\` ${how}. Check that it is the issue you mean.`,
      };
    }
  },
});
