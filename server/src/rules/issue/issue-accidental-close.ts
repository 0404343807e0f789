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
      const span = reference.keyword && hedgeAround(draft, reference.keyword, reference);
      if (!span || !reference.keyword) continue;
      yield {
        span,
        message: `Merging will close ${quote(textOf(draft.text, reference))} because GitHub reads only the keyword. Use a word such as "addresses".`,
        fixes: [linkOnly(draft, reference.keyword)],
      };
    }
  },
});
