import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkDescriptions } from '../../server/src/rules/descriptions';
import { analysed, described, findings, fixed } from '../support/drafts';
import { FUZZ, FUZZ_TIME_LIMIT_MS } from '../support/fuzz';
import { growth } from '../support/growth';
import { contextWith, HOMES } from '../support/profiles';

const ODD_LINES = [
  '',
  '',
  '```',
  '<!--',
  '-->',
  'NONE',
  'N/A',
  '- none',
  '* TBD',
  'Some text:',
  '## Other',
  '[BUGFIX]',
  '- Fix a.',
];
const SLIPS = [
  String,
  String,
  String,
  String,
  (line: string) => ` ${line}`,
  (line: string) => `${line} `,
  (line: string) => line.toUpperCase(),
  (line: string) => `**${line}**`,
  (line: string) => line.replace(': ', ':'),
];

const words = (text: string) => [...(text.toLowerCase().match(/[a-z]+/g) ?? [])];
/** What a fix may drop: a way to say "none", or a misspelt tag. */
const isFiller = (word: string) => /^(?:n|a|none|no|releases?|notes?)$/.test(word);

describe.each(HOMES)('$dialect.id', async ({ dialect: { examples }, repository }) => {
  const context = await contextWith({ repository });
  const own = `${examples.right}\n${examples.wrong}`.split('\n');
  const line = fc
    .tuple(fc.constantFrom(...own, ...own, ...ODD_LINES), fc.constantFrom(...SLIPS))
    .map(([text, slip]) => slip(text));
  const text = fc
    .tuple(
      fc.array(fc.oneof(line, fc.constantFrom(examples.right, examples.wrong)), { maxLength: 8 }),
      fc.constantFrom('\n', '\r\n'),
    )
    .map(([lines, end]) => lines.join('\n').replaceAll('\n', end));

  it(
    'settles in one run, keeps every word, and explains every refusal with one error',
    () =>
      fc.assert(
        fc.property(text, (body) => {
          const [found, { blockers }, once] = [
            findings(body, context),
            described(body, context),
            fixed(body, 'conventions', context),
          ];
          expect(findings(once, context).filter((it) => it.group !== 'style' && it.fixable)).toEqual([]);
          if (!found.some(({ rule }) => rule === 'issue-empty'))
            expect(words(body).filter((word) => !isFiller(word) && !words(once).includes(word))).toEqual([]);
          const errors = found.filter(({ group, severity }) => group === 'note' && severity === 'error');
          expect(errors.length).toBeLessThanOrEqual(1);
          if (blockers.some(({ topic }) => topic === 'note')) expect(errors).toHaveLength(1);
          for (const { start, end } of found.flatMap(({ span, fixes }) => [
            span,
            ...fixes.flatMap(({ edits }) => edits),
          ]))
            expect(start >= 0 && start <= end && end <= body.length).toBe(true);
        }),
        FUZZ,
      ),
    FUZZ_TIME_LIMIT_MS,
  );

  it.each([`${examples.wrong}\n`, `${own.at(-2) ?? ''}\n`, '- a\n'])(
    'takes linear time on a long run of %j',
    (unit) => {
      const opening = examples.right.replace(/```$/, '');
      const input = (size: number) => `${opening}\n${unit.repeat(size / unit.length)}\`\`\`\n`;
      expect(growth((body: string) => checkDescriptions(analysed(body, context)), input)).toBe('linear');
    },
  );
});
