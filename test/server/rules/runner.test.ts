import { describe, expect, it } from 'vitest';
import { silencingFixes } from '../../../server/src/assist/fixes/silence';
import { KUBERNETES } from '../../../server/src/profile/built-in';
import { kindMissing } from '../../../server/src/rules/command/kind-missing';
import { checkDescriptions } from '../../../server/src/rules/descriptions';
import { applyEdits } from '../../../server/src/text/edits';
import { analysed, block, described, draft, findings, findingsOf, fixed, rulesIn } from '../../support/drafts';

const TWO_TYPOS = '/kind bug\n/sig nod\n/sig app';

it('gives a rule the severity of the profile, or turns it and its fix off', () => {
  const context = { profile: { ...KUBERNETES, severities: { 'sig-missing': 'error', 'issue-empty': 'off' } as const } };
  const text = draft({ commands: '/kind bug', issues: 'Fixes #' });
  expect(findings(text, context)).toMatchObject([{ rule: 'sig-missing', severity: 'error' }]);
  expect(fixed(text, 'all', context)).toBe(text);
});

describe('a comment', () => {
  it.each([
    ['<!-- relnote-disable label-unknown -->', 0],
    ['<!-- relnote-disable -->', 0],
    ['<!-- relnote-disable note-empty, label-unknown -- new SIGs -->', 0],
    ['<!-- relnote-disable-next-line label-unknown -->', 1],
    ['<!-- relnote-disable-next-line label-unknown -->\n<!-- relnote-disable-next-line docs-link -->', 1],
    ['<!-- relnote-disable docs-link -->', 2],
    ['`<!-- relnote-disable -->`', 2],
  ])('%j leaves %i findings', (comment, count) => {
    expect(rulesIn(draft({ commands: TWO_TYPOS.replace('\n', `\n${comment}\n`) }))).toHaveLength(count);
  });

  const silenced = (rule: string, text: string) =>
    silencingFixes(described(text), rule, findingsOf(rule, text)[0]?.span.start ?? 0).map(({ edits }) =>
      applyEdits(text, edits),
    );

  it('is written above the block for a finding in the note', () => {
    const text = draft({ note: block('Fixed a leak') });
    expect(silenced('style-period', text)).toEqual([
      draft({ note: `<!-- relnote-disable-next-line style-period -->\n${block('Fixed a leak')}` }),
      `<!-- relnote-disable style-period -->\n${text}`,
    ]);
  });

  it('is not offered where it would change what Prow reads', () => {
    const text = '**Release note**:\n<!-- a hint -->\n```\nNONE\n```\n';
    expect(silenced('note-fence', text)).toEqual([`<!-- relnote-disable note-fence -->\n${text}`]);
  });
});

it('caps the findings, keeps the gravest, says so, and still fixes all', () => {
  const text = `${'Fixes #\n'.repeat(900)}${block('')}`;
  const rules = rulesIn(text);
  expect(rules).toHaveLength(500);
  expect(rules).toEqual(expect.arrayContaining(['too-many-findings', 'note-empty']));
  expect(fixed(text)).toBe(block(''));
});

it('still finds the errors at the end of a log that has too many warnings', () => {
  const message = (note: string) => `Automatic merge from submit-queue\nA title\n${block(note)}\n`;
  const log = message('N/A').repeat(600) + message('') + message('Fixed a leak in the gadget cache');
  const context = { profile: { ...KUBERNETES, severities: { 'style-period': 'error' } as const } };
  const rules = rulesIn(log, context);
  expect(rules).toHaveLength(500);
  expect(rules.slice(-3)).toEqual(['note-none-spelling', 'note-empty', 'style-period']);
});

it('logs a rule that throws, and loses only its findings', () => {
  const failures: string[] = [];
  const broken = { ...kindMissing, id: 'broken', check: () => JSON.parse('{') as [] };
  const found = checkDescriptions(analysed(''), {
    rules: [broken, kindMissing],
    onRuleError: (rule) => failures.push(rule),
  });
  expect([found.map(({ rule }) => rule), failures]).toEqual([['kind-missing'], ['broken']]);
});

it('judges and fixes a log message by message, with positions in the whole file', () => {
  const message = (note: string) =>
    `Automatic merge from submit-queue (batch tested with PRs 11, 12)\nA title\n${note}\n`;
  const log = message(block()) + message(block('N/A')) + message('');
  expect(findings(log).map(({ rule, span }) => [rule, span.start])).toEqual([
    ['note-none-spelling', log.indexOf('N/A')],
    ['note-missing', log.lastIndexOf('Automatic')],
  ]);
  expect(fixed(log)).toBe(log.replace('N/A', 'NONE'));
  expect(described(log).draft.references.map(({ number }) => number)).toEqual([11, 12]);
});
