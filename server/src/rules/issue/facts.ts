import type { Issue } from '../../../../common/github/types';
import type { Description } from '../../analysis/analysis';
import { issueKey, issueName, type IssueFact } from '../../analysis/context';
import type { Reference } from '../../draft/references';
import type { Example } from '../rule';

/** The closing references of which GitHub has given an answer. */
export function* answered({
  closing,
  context,
}: Description): Generator<{ reference: Reference; name: string; fact: IssueFact }> {
  for (const reference of closing) {
    const fact = context.issues?.get(issueKey(context, reference));
    if (fact) yield { reference, name: issueName(context, reference), fact };
  }
}

const OPEN_ISSUE: Issue = {
  repository: 'example/gadgets',
  number: 77,
  isPull: false,
  title: 'The cache leaks',
  state: 'open',
  author: null,
  createdAt: '2026-01-01T00:00:00Z',
  labels: [],
  body: '',
};

/** For examples: what GitHub says of `#77`. */
export const givenIssue = (text: string, fact: 'absent' | Partial<Issue>): Example['given'] => ({
  text,
  context: { issues: new Map([['#77', fact === 'absent' ? fact : { ...OPEN_ISSUE, ...fact }]]) },
});
