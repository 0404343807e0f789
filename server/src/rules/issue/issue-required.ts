import { blockersOn } from '../placement';
import { issueRule, SOURCES } from '../rule';

export const issueRequired = issueRule({
  id: 'issue-required',
  severity: 'error',
  scope: 'template',
  summary: "The project's check requires a linked issue, and finds none.",
  why: 'The merge is blocked until the description links one in the way that the check reads.',
  source: SOURCES.conventions,
  explains: 'issue',
  examples: [
    {
      wrong: 'Issue Number: #77',
      right: 'Issue Number: ref #77',
      given: { text: "TiDB's conventions", repository: 'pingcap/tidb' },
    },
  ],
  check: (description) => blockersOn(description, 'issue', 'issues'),
});
