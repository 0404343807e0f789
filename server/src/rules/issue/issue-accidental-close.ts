import { textOf } from '../../text/span';
import { quote } from '../../text/words';
import { issueRule } from '../rule';
import { hedgeAround, linkOnly } from './references';

export const issueAccidentalClose = issueRule({
  id: 'issue-accidental-close',
  severity: 'warning',
  summary: 'A sentence says that an issue is not done, in words that close it.',
  why: 'GitHub sees the keyword and the reference, and not the "not" or "partially" beside them.',
  fix: 'Offered: a word that only links.',
  examples: [{ wrong: 'This only partly resolves #77.', right: 'This only partly addresses #77.' }],
  *check({ draft, closing }) {
    for (const reference of closing) {
      const { keyword } = reference;
      if (!keyword) {
        continue;
      }
      const hedge = hedgeAround(draft, keyword, reference);
      if (!hedge) {
        continue;
      }

      const issue = quote(textOf(draft.text, reference));
      yield {
        span: hedge,
        message: `Merging will close ${issue} because GitHub reads only the keyword. Use a word such as "addresses".`,
        fixes: [linkOnly(draft, keyword)],
      };
    }
  },
});
