import { issueRule } from '../rule';
import { givenIssue, linkOnly, lookedUpIssues } from './references';

export const issueIsPull = issueRule({
  id: 'issue-is-pull',
  severity: 'warning',
  summary: 'A closing keyword names a pull request. This asks GitHub.',
  why: 'Merging closes that pull request if it is open, and the issue that was meant stays open.',
  fix: 'Offered: a word that only links.',
  examples: [
    {
      wrong: 'Fixes #77',
      right: 'Related to #77',
      given: givenIssue('a pull request 77', { isPull: true }),
    },
  ],
  *check(description) {
    for (const { reference, name, fact } of lookedUpIssues(description)) {
      if (fact === 'absent' || !fact.isPull || !reference.keyword) {
        continue;
      }
      const isOpen = fact.state === 'open' || fact.state === 'draft';
      const effect = isOpen ? 'Merging will close' : 'No issue will be closed by';
      yield {
        span: reference,
        message: `${effect} \`${name}\`, which is a pull request. Name the issue, or only link to it.`,
        fixes: [linkOnly(description.draft, reference.keyword)],
      };
    }
  },
});
