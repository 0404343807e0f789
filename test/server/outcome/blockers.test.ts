import { describe, expect, it } from 'vitest';
import type { Issue, Pull } from '../../../common/github/types';
import type { Context } from '../../../server/src/analysis/context';
import { reportOn } from '../../../server/src/assist/report/report';
import { checkDescriptions } from '../../../server/src/rules/descriptions';
import { analysed, block, described, draft, findings } from '../../support/drafts';
import { contextWith } from '../../support/profiles';

function report(text: string, context: Partial<Context> = {}) {
  const analysis = analysed(text, context);
  const result = reportOn(analysis, described(text, context), checkDescriptions(analysis));
  // The verdict never says that it can merge beside a finding that says it cannot.
  if (result.headline.startsWith('Can merge') || result.verdict === 'clear')
    expect(findings(text, context).filter(({ message }) => message.includes('will block'))).toEqual([]);
  return result;
}
const blockers = (text: string, context: Partial<Context> = {}) =>
  report(text, context).blockers.map(({ message }) => message);
const saying = (...parts: string[]) => parts.map((part) => expect.stringContaining(part) as unknown);
const open = (facts: Partial<Pull>): Partial<Context> => ({
  pull: {
    repository: 'a/b',
    number: 1,
    title: 'T',
    body: '',
    author: null,
    state: 'open',
    baseBranch: 'master',
    defaultBranch: 'master',
    ...facts,
    labels: ['kind/bug', 'sig/node', ...(facts.labels ?? [])],
  },
});
const withCommits = (...messages: string[]) => ({
  branch: { commits: messages.map((message, at) => ({ id: `abcdef${at}99`, message })) },
});

it('names each commit that blocks the merge', () => {
  expect(blockers(draft(), withCommits('Free gadgets', 'Test them\n\nCloses: #5', 'fixup! Free gadgets'))).toEqual(
    saying('abcdef1 (`Test them`) says `Closes: #5`', 'abcdef2'),
  );
});

it.each([
  ['Hotfix #5', true],
  ['Fixes: owner/name#5', true],
  ['Fixes my-org/name#5', false],
  ['Prefix for #5', false],
])("judges the title %j by Prow's own pattern", async (title, blocks) => {
  expect(blockers(draft(), { title })).toHaveLength(Number(blocks));
  expect(blockers('', { ...(await contextWith({ repository: 'kubernetes-sigs/gadgets' })), title })).toHaveLength(
    Number(blocks),
  );
  expect(
    blockers('', { ...(await contextWith({ repository: 'knative/gadgets' })), title, ...withCommits(title) }),
  ).toEqual([]);
});

it('needs an area or a kind where the repository requires one', async () => {
  const [area, kind] = await Promise.all(
    ['cluster-api', 'cloud-provider-azure'].map((name) => contextWith({ repository: `kubernetes-sigs/${name}` })),
  );
  expect([blockers('Text.', area), blockers('/area machine', area)]).toEqual([saying('no `area/` label'), []]);
  expect([blockers(block(), kind), blockers(`/kind bug\n${block()}`, kind)]).toEqual([saying('no kind'), []]);
});

it('needs a SIG once it is known that OWNERS supply none', () => {
  const text = draft({ commands: '/kind bug' });
  const known = { ...withCommits('Free gadgets'), owners: { labels: [], approvers: [], reviewers: [] } };
  expect([blockers(text), blockers(text, known)]).toEqual([[], saying('`sig/`')]);
});

it.each([
  [{ state: 'draft' as const, labels: ['do-not-merge/work-in-progress'] }, ['It is a draft']],
  [{ labels: ['do-not-merge/blocked-paths', 'do-not-merge'] }, ['blocked-paths', '`do-not-merge`']],
  [{ labels: ['do-not-merge/cherry-pick-not-approved'] }, []],
  [{ labels: ['do-not-merge/release-note-label-needed', 'do-not-merge/needs-kind'] }, []],
  [{ labels: ['do-not-merge/hold'] }, ['on hold']],
])('an open pull request with %j is blocked by %j', (facts, parts) => {
  expect(blockers(draft(), open(facts))).toEqual(saying(...parts));
});

it('lifts a hold whatever space stands before "cancel"', () => {
  expect(blockers(draft({ commands: '/kind bug\n/sig node\n/hold\n/hold  cancel' }))).toEqual([]);
});

it('does not let an earlier "none" label excuse a deprecation', () => {
  const text = draft({ note: block('') });
  expect(blockers(text, open({ labels: ['release-note-none'] }))).toEqual([]);
  expect(blockers(text, open({ labels: ['release-note-none', 'kind/deprecation'] }))).toEqual(
    saying('Prow will block'),
  );
});

describe('a cherry-pick without a note', () => {
  const parent = (...labels: string[]) => ({ issues: new Map([['#5', { labels } as Issue]]) });
  const ONE = 'Cherry pick of #5 on release-1.30.';

  it.each([
    [ONE, parent('release-note'), "Waits for a maintainer's cherry-pick-approved label, with 1 error"],
    [ONE, {}, 'May be blocked by 1 problem'],
    [ONE, parent('release-note-none'), 'Blocked by 1 problem'],
    [ONE, { ...parent('release-note'), ...open({}) }, 'Blocked by 1 problem'],
    ['Cherry pick of #5 #6 on release-1.30.', parent('release-note'), 'Blocked by 1 problem'],
    ['This is an automated cherry-pick of #5', parent('release-note'), 'Blocked by 1 problem'],
  ])('%j is excused only as Prow excuses it %#', (line, context, headline) => {
    expect(report(`${line}\n\n/kind bug\n/sig node\n`, context).headline).toBe(headline);
  });
});

it('judges a merged message without the branch that is checked out', () => {
  const context = {
    branch: { isBaseDefault: false, commits: [{ id: 'abcdef0', message: 'fixup! a' }] },
    owners: { labels: [{ label: 'kind/bug', file: 'OWNERS' }], approvers: [], reviewers: [] },
  };
  const text = `Automatic merge from submit-queue\nA title\nFixes #77\n${block()}`;
  expect(report(text, context)).toMatchObject({ blockers: [], closes: ['#77'], labels: { set: ['release-note'] } });
});

it('claims no block for a kind that only the template lacks', async () => {
  const template = `/kind bug\n/kind feature\n/kind cleanup\n/kind design\n\n${block('')}`;
  const context = await contextWith({ repository: 'kubernetes-sigs/cloud-provider-azure', template });
  const text = `/kind testing\n\n${block('NONE')}`;
  expect(described(text, context).outcome).toMatchObject({ labels: ['kind/testing'], rejectedLabels: [] });
  expect(blockers(text, context)).toEqual([]);
  expect(blockers(block('NONE'), context)).toEqual(saying('no kind will be set'));
});
