import { issueRule } from '../rule';
import { givenIssue, lookedUpIssues } from './references';

export const issueNotFound = issueRule({
  id: 'issue-not-found',
  severity: 'warning',
  summary: 'A closing keyword names an issue that does not exist. This asks GitHub.',
  why: 'The number is probably mistyped, so the real issue stays open. GitHub answers alike for a missing issue and a private one, so this is reported only if the issue was deleted, or if you are signed in and can read its repository.',
  examples: [
    { wrong: 'Fixes #77', right: 'Fixes #78', given: givenIssue('no issue 77', 'absent') },
  ],
  *check(description) {
    for (const { reference: span, name, fact } of lookedUpIssues(description)) {
      if (fact !== 'absent') {
        continue;
      }
      yield {
        span,
        message: `This will close nothing because \`${name}\` does not exist. Check the number.`,
      };
    }
  },
});
