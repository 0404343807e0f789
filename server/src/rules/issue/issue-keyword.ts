import { mayClose } from '../../analysis/analysis';
import { issueKey } from '../../analysis/context';
import { issueRule } from '../rule';
import { hiddenKeywords } from './hidden-keywords';
import { miswrittenKeywords } from './miswritten-keywords';
import { unlinkedAnswers } from './unlinked-answers';

export const issueKeyword = issueRule({
  id: 'issue-keyword',
  severity: 'warning',
  summary:
    'A closing keyword is nearly right, as in `Fixes issue #1`, `Fixes 1` or `Fixes#1`, or stands alone in a code span or a comment; or an answer links nothing, as with `Fixes #N/A` or a bare number.',
  why: 'GitHub documents one form only: the keyword, an optional colon, a space and the reference, on one line.',
  fix: 'Offered: the plain form.',
  examples: [{ wrong: 'Closes issue #77', right: 'Closes #77' }],
  *check(description) {
    const { draft, context, closing } = description;
    yield* unlinkedAnswers(draft);
    if (!mayClose(draft, context)) {
      return;
    }

    const closed = new Set(closing.map((reference) => issueKey(context, reference)));
    yield* hiddenKeywords(description, closed);
    yield* miswrittenKeywords(description, closed);
  },
});
