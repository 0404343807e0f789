/** The guesses by which the rules tell what an author meant. */
import { describe, expect, it } from 'vitest';
import { draft, findingsOf } from '../../support/drafts';

const fixesFor = (rule: string, text: string) => findingsOf(rule, text).flatMap(({ fixes }) => fixes);
const titlesFor = (rule: string, text: string) => fixesFor(rule, text).map(({ title }) => title);

describe('a command that Prow ignores', () => {
  it.each([
    ['A small fix.\n\n  /assign', 'automatic'],
    ['The routes are\n\n  /assign', 'offered'],
    ['A small fix\n\n  /area kubelet', 'automatic'],
    ['A small fix\n  /area kubelet', 'offered'],
    ['A small fix.\n\n    /area kubelet', 'automatic'],
    ['A small fix.\n\n    /assign', 'offered'],
    ['A small fix.\n\n`/area kubelet`', 'offered'],
  ])('in %j has a fix that is %s', (description, expected) => {
    const fixes = fixesFor('command-ignored', draft({ description }));
    expect(fixes.map((fix) => (fix.auto ? 'automatic' : 'offered'))).toEqual([expected]);
  });

  it.each([
    'For example:\n\n    /area kubelet',
    'A script.\n\n    /area kubelet\n    echo done',
    '/area/tmp/x',
    'Someone should comment /area kubelet',
  ])('is not seen in %j', (description) => {
    expect(findingsOf('command-ignored', draft({ description }))).toEqual([]);
  });
});

describe('an unknown label', () => {
  it.each([
    ['/kind docs', 'kind/documentation'],
    ['/kind bugfix', 'kind/bug'],
    ['/kind "bug"', 'kind/bug'],
    ['/kind kind/bug', 'kind/bug'],
    ['/sig api machinery', 'sig/api-machinery'],
    ['/sig kubelet', 'area/kubelet'],
  ])('in %j is taken for %s', (commands, label) => {
    expect(titlesFor('label-unknown', draft({ commands }))[0]).toBe(`Change to ${label}`);
  });
});

describe('an unknown command', () => {
  it.each([
    ['/big node', ['Change to /sig']],
    ['/big thing', []],
    ['/knid thing', ['Change to /kind']],
    ['/knid', []],
  ])('%j gets the fixes %j', (commands, titles) => {
    expect(titlesFor('command-unknown', draft({ commands }))).toEqual(titles);
  });
});

describe('a closing keyword', () => {
  it.each([
    ['Fix for #77', ['Write Fix #77']],
    ['This is one more fix for #77', []],
    ['See the closed issue #77', []],
    ['Fixes 77', ['Write Fixes #77']],
    ['This fixes 77', []],
    ['This fixes issue 77', ['Write fixes #77']],
  ])('in %j gets the fixes %j', (issues, titles) => {
    expect(titlesFor('issue-keyword', draft({ issues }))).toEqual(titles);
  });

  it('without its owner is completed only where the repository is known', () => {
    const text = draft({ issues: 'Fixes widgets#77' });
    const [finding] = findingsOf('issue-keyword', text, { repository: 'example/gadgets' });
    expect(finding?.results[0]).toContain('Fixes example/widgets#77');
    expect(findingsOf('issue-keyword', text)).toEqual([]);
  });
});
