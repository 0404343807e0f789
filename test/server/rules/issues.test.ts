import { describe, expect, it } from 'vitest';
import { closedIssues } from '../../../server/src/analysis/analysis';
import { described, draft, findings, findingsOf, fixed, rulesIn } from '../../support/drafts';

const withIssues = (issues: string) => draft({ issues });
const closes = (text: string) => closedIssues(described(text, { repository: 'a/b' }));

describe('what merging closes', () => {
  it.each([
    ['fixed: #1', ['a/b#1']],
    ['Closes GH-2, resolves c/d.js#3', ['a/b#2', 'c/d.js#3']],
    ['Fix https://github.com/c/d/pull/4#issuecomment-9.', ['c/d#4']],
    ['Fixes #1\nFixes A/B#1', ['a/b#1']],
    ['- (fixes #1)', ['a/b#1']],
    ['Fixes\n#1', []],
    ['Fixes#1 hotfix #2 Fixes #3a', []],
    ['`Fixes #1` <!-- Fixes #2 -->\n\n    Fixes #3\n\n~~~\nFixes #4\n~~~', []],
    ['Fixes `x` #1', []],
    ['Fixes https://example.com/c/d/issues/4', []],
    ['Cherry pick of #9 on release-1.30.\n\nFixes #1', []],
  ])('%j closes %j', (text, expected) => expect(closes(text)).toEqual(expected));

  it('leaves the repository out where it is unknown', () => {
    expect(closedIssues(described('Fixes #1'))).toEqual(['#1']);
  });
});

describe('wording', () => {
  const url = 'https://github.com/a/b/issues/77';

  it.each([
    ['Fixes # 77', 'Fixes #77', 'issue-keyword'],
    ['Fixes:#77', 'Fixes #77', 'issue-keyword'],
    ['Fixes\u00a0#77', 'Fixes #77', 'issue-keyword'],
    ['Resolves the bug #77', 'Resolves #77', 'issue-keyword'],
    ['Fixes #\n77', 'Fixes #77', 'issue-keyword'],
    ['Fixes #\n#77', 'Fixes #77', 'issue-keyword'],
    ['Fixes #<77>', 'Fixes #77', 'issue-keyword'],
    ['77', 'Fixes #77', 'issue-keyword'],
    ['Related to 77', 'Related to #77', 'issue-keyword'],
    ['Fixes ##77', 'Fixes #77', 'issue-keyword'],
    ['Fixes #N/A', 'N/A', 'issue-keyword'],
    ['See #5\nFixes #N/A', 'See #5', 'issue-keyword'],
    ['Fixes [#77]', 'Fixes #77', 'issue-keyword'],
    ['Fixes `#77`', 'Fixes #77', 'issue-keyword'],
    ['Fixes github.com/a/b/issues/77', 'Fixes a/b#77', 'issue-keyword'],
    ['Fixes #77 and also #78', 'Fixes #77 and fixes #78', 'issue-list'],
    ['Fixes #77/#78', 'Fixes #77, fixes #78', 'issue-list'],
    ['Fixes #77, 78 and 79.', 'Fixes #77, fixes #78 and fixes #79.', 'issue-list'],
    ['Fixes #77, 78, #79', 'Fixes #77, fixes #78, fixes #79', 'issue-list'],
    ['A first step to fix #77.', 'A first step to address #77.', 'issue-accidental-close'],
    ['Fixes (#77)', 'Fixes #77', 'issue-keyword'],
    ['Fixes:\n- #77', 'Fixes #77', 'issue-keyword'],
    [`Fixes #${url}`, `Fixes ${url}`, 'issue-keyword'],
    [`Fixes [the leak](${url})`, `Fixes ${url}`, 'issue-keyword'],
    ['Closes #77 #78 & c/d#9', 'Closes #77, closes #78, closes c/d#9', 'issue-list'],
    ["This doesn't fully fix #77.", "This doesn't fully address #77.", 'issue-accidental-close'],
    ['Fixes #77 (partially)', 'Related to #77 (partially)', 'issue-accidental-close'],
    ['A follow-up will resolve #77.', 'A follow-up will address #77.', 'issue-accidental-close'],
    ['Closes kubernetes/enhancements#5', 'Related to kubernetes/enhancements#5', 'issue-keep-open'],
  ])('%j may become %j', (wrong, right, rule) => {
    expect(findings(withIssues(wrong)).map((it) => [it.rule, it.results[0]])).toEqual([[rule, withIssues(right)]]);
  });

  it.each([
    'Fixes 12 flaky tests.',
    'None that I know of.',
    'See #77, which failed in run\n4711',
    'An earlier fix (#77) was reverted.',
    'Fixes #77, #78 is related.',
    'Fixes #77 and 3 flaky tests.',
    'Fixes #77, 1.30 included.',
    'Fixes #77, 3/4 of the leak.',
    'Does not fix issue #77.',
    'Fixes issue #77. Fixes #77',
  ])('%j is left alone', (text) => expect(rulesIn(withIssues(text))).toEqual([]));

  it.each(['Fixes #soft eviction', 'Related to #', 'Related to #eviction', '#soft eviction'])(
    '%j links nothing',
    (text) => {
      expect(rulesIn(withIssues(text))).toEqual(['issue-keyword']);
    },
  );

  it('words an undocumented form with doubt', () => {
    expect(findings(withIssues('Fixes#77'))[0]?.message).toMatch(/^GitHub may not close/);
  });

  it.each([
    ['Fixes #', 'N/A'],
    ['- Closes #xxx', 'N/A'],
    ['See #5\nFixes #NONE', 'See #5'],
  ])('%j becomes %j unseen', (wrong, right) => expect(fixed(withIssues(wrong))).toBe(withIssues(right)));
});

it.each(['It does **not** fix #77.', '_Does not_ resolve #77.', 'This *partly* **fixes #77**.'])(
  'sees the denial in %j',
  (issues) => {
    expect(findingsOf('issue-accidental-close', draft({ issues }))).toHaveLength(1);
  },
);

it.each([
  ['- `Closes #77`', '- Closes #77'],
  ['<!-- Fixes #77 -->', 'Fixes #77'],
  ['<!--\nFixes #77\n-->', '<!--\n\n-->\nFixes #77'],
  ['Write `Closes #77` to close it.', undefined],
  ['<!-- For example:\nFixes #1234\n-->', undefined],
  ['N/A\n<!--\nFixes #77\n-->', undefined],
])('brings the hidden keyword of %j into view', (issues, mended) => {
  const results = findingsOf('issue-keyword', draft({ issues })).flatMap((finding) => finding.results);
  expect(results).toEqual(mended === undefined ? [] : [draft({ issues: mended })]);
});
