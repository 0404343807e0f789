import { describe, expect, it } from 'vitest';
import type { Pull } from '../../../common/github/types';
import { reportOn } from '../../../server/src/assist/report/report';
import { silencingFixes } from '../../../server/src/assist/fixes/silence';
import { checkDescriptions } from '../../../server/src/rules/descriptions';
import { analysed, block, described, draft, findings } from '../../support/drafts';

const DISABLE = '<!-- relnote-disable -->\n';
const PULL: Pull = {
  repository: 'kubernetes/kubernetes',
  number: 1,
  title: 'Free gadgets',
  body: '',
  author: 'example-author',
  state: 'open',
  labels: ['kind/bug', 'sig/node'],
  baseBranch: 'master',
  defaultBranch: 'master',
};

const errorsIn = (text: string, pull?: Pull) => findings(text, { pull }).filter(({ severity }) => severity === 'error');

describe('a comment in a pull request', () => {
  it.each([
    ['note-missing', draft({ note: '' }), PULL],
    ['note-empty', draft({ note: block('') }), PULL],
    ['note-fence', draft({ note: '```release note\nFixed a leak.\n```' }), PULL],
    ['kind-missing', draft({ commands: '' }), { ...PULL, labels: ['sig/node'] }],
    ['title-closes-issue', draft(), { ...PULL, title: 'Fixes #5' }],
  ])('does not silence %s, which blocks the merge', (rule, text, pull) => {
    for (const comment of [DISABLE, `<!-- relnote-disable ${rule} -->\n`]) {
      const message = expect.stringContaining('No comment silences this') as unknown;
      expect(errorsIn(comment + text, pull)).toMatchObject([{ rule, message }]);
    }
  });

  it('is not offered for a blocker', () => {
    const text = draft({ note: block('') });
    const start = findings(text)[0]?.span.start ?? 0;
    expect(silencingFixes(described(text), 'note-empty', start)).not.toEqual([]);
    expect(silencingFixes(described(text, { pull: PULL }), 'note-empty', start)).toEqual([]);
  });

  it('silences what does not block, and a blocker in a draft that is not yet sent', () => {
    const unpolished = draft({ note: block('fix a leak') });
    expect(findings(unpolished, { pull: PULL })).not.toEqual([]);
    expect(findings(DISABLE + unpolished, { pull: PULL })).toEqual([]);
    expect(errorsIn(DISABLE + draft({ note: block('') }))).toEqual([]);
  });
});

it.each([
  [draft(), 'Merged'],
  [draft({ note: block('') }), 'Merged, with 1 error'],
])('the verdict on a merged pull request says that it is merged %#', (text, headline) => {
  const context = { pull: { ...PULL, state: 'merged' as const } };
  const analysis = analysed(text, context);
  const report = reportOn(analysis, described(text, context), checkDescriptions(analysis));
  expect(report).toMatchObject({ headline, blockers: [] });
});
