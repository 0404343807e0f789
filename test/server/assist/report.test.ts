import { expect, it } from 'vitest';
import type { Issue } from '../../../common/github/types';
import type { Context, IssueFact } from '../../../server/src/analysis/context';
import { reportOn } from '../../../server/src/assist/report/report';
import { checkDescriptions } from '../../../server/src/rules/descriptions';
import { analysed, block, draft } from '../../support/drafts';

function reports(text: string, context: Partial<Context> = {}) {
  const analysis = analysed(text, context);
  return analysis.descriptions.map((description) => reportOn(analysis, description, checkDescriptions(analysis)));
}

it('marks only the issues that GitHub said are not open', () => {
  const facts = new Map<string, IssueFact>([['octo/gadgets#5', 'absent']]);
  for (const [index, state] of (['open', 'closed', 'not-planned', 'merged'] as const).entries()) {
    const address = { repository: 'Octo/Gadgets', number: index + 1 };
    const issue: Issue = {
      ...address,
      state,
      isPull: false,
      title: '',
      author: null,
      createdAt: '',
      labels: [],
      body: '',
    };
    facts.set(`octo/gadgets#${index + 1}`, issue);
  }
  const issues = [1, 2, 3, 4, 5, 6].map((number) => `Fixes #${number}`).join('\n');
  expect(reports(draft({ issues }), { repository: 'Octo/Gadgets', issues: facts })[0]?.cannotClose).toEqual({
    'Octo/Gadgets#2': 'closed',
    'Octo/Gadgets#3': 'closed',
    'Octo/Gadgets#4': 'merged',
    'Octo/Gadgets#5': 'missing',
  });
});

it("names a blocker's quick fixes", () => {
  const [report] = reports(draft({ note: '~~~release-note\nFixed a leak.\n~~~' }));
  expect(report?.blockers).toMatchObject([{ line: 15, quickFixes: { character: 0, titles: ['Correct the fences'] } }]);
});

it("counts a log's messages, and not a single description", () => {
  const log = `Automatic merge from submit-queue\nA title\n${block()}\n`.repeat(2);
  expect([...reports(log), ...reports(draft())].map(({ placeInLog }) => placeInLog)).toEqual([
    { number: 1, count: 2 },
    { number: 2, count: 2 },
    undefined,
  ]);
});
