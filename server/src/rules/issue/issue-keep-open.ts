import { textOf } from '../../text/span';
import { quote } from '../../text/words';
import { issueRule, SOURCES } from '../rule';
import { hedgeAround, linkOnly, reasonToKeepOpen } from './references';

export const issueKeepOpen = issueRule({
  id: 'issue-keep-open',
  severity: 'warning',
  summary:
    'The description closes a KEP, or closes an issue from a `flake` or `failing-test` pull request.',
  why: 'A KEP is tracked across releases, and a test issue is closed only once the test has stayed green.',
  source: SOURCES.template,
  fix: 'Offered: a word that only links.',
  examples: [{ wrong: '/kind flake\n\nFixes #77', right: '/kind flake\n\nRelated to #77' }],
  *check(description) {
    const { draft, closing } = description;
    for (const reference of closing) {
      const { keyword } = reference;
      const reason = reasonToKeepOpen(description, reference);
      if (!keyword || reason === undefined) {
        continue;
      }
      // `issue-accidental-close` reports a keyword after "not" or "partly".
      if (hedgeAround(draft, keyword, reference)) {
        continue;
      }

      yield {
        span: { start: keyword.start, end: reference.end },
        message: `Merging will close ${quote(textOf(draft.text, reference))}, but ${reason}. Link it without a closing keyword.`,
        fixes: [linkOnly(draft, keyword)],
      };
    }
  },
});
