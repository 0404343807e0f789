import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { closedIssues } from '../../../../server/src/analysis/analysis';
import { fixAll } from '../../../../server/src/rules/fix-all';
import { isFixable } from '../../../../server/src/rules/finding';
import { check } from '../../../../server/src/rules/runner';
import { analysed, block, crlf, described } from '../../../support/drafts';
import { polished, STYLE_ONLY } from './notes';
import { FUZZ } from '../../../support/fuzz';

const UNTOUCHABLE = ['`a_b pod`', 'https://example.com/a_b', '@some_one', '#12', '<gadget_name>', '[a pod](b_c)'];
const WORDS = `add Fixes fix fixing Support remove updates and to the a that is now bug flag pod k8s 1.40 beta kubectl get
  --limit max_size GadgetCacheSize fix: feat(cache): kubelet: we this PR action required no none e.g. /hold /var/lib`;
const PIECES = [...WORDS.split(/\s+/), ...UNTOUCHABLE, 'This PR', 'ACTION REQUIRED:', '"no pod"', '<!-- pod -->'];
const JOINTS = [' ', ' ', ' ', ' ', ' ', ' ', ', ', '. ', ': ', '\n', '\n\n', '\n- ', ' (', ') '];

const notes = fc
  .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom(...JOINTS)), { minLength: 1, maxLength: 14 })
  .map((pairs) => pairs.flat().join('').trim());
const drafts = fc.tuple(notes, fc.boolean()).map(([note, isCrlf]) => (isCrlf ? crlf(block(note)) : block(note)));

const polish = (text: string) => fixAll(analysed(text), 'style', STYLE_ONLY);

function effectsOf(text: string) {
  const description = described(text);
  const { noteLabel, labels, hold, changelog } = description.outcome;
  const kept = [...UNTOUCHABLE, '"no pod"', '<!-- pod -->', '\r\n', '\n', '```'].map((it) => text.split(it).length);
  return { noteLabel, labels, hold, isPublished: Boolean(changelog), closes: closedIssues(description), kept };
}

describe('polishing any note', { timeout: 600_000 }, () => {
  it('leaves nothing to fix', () => {
    fc.assert(
      fc.property(drafts, (text) => {
        expect(check(analysed(polish(text)), STYLE_ONLY).filter(isFixable)).toEqual([]);
      }),
      FUZZ,
    );
  });

  it('changes neither what the bots do nor code, links, mentions, quotations or line ends', () => {
    fc.assert(
      fc.property(drafts, (text) => {
        expect(effectsOf(polish(text))).toEqual(effectsOf(text));
      }),
      FUZZ,
    );
  });

  it('keeps an automatic fix within the span of its finding', () => {
    fc.assert(
      fc.property(drafts, (text) => {
        const strays = check(analysed(text), STYLE_ONLY).flatMap(({ span, fixes }) =>
          fixes
            .filter(({ auto }) => auto)
            .flatMap(({ edits }) => edits.filter(({ start, end }) => start < span.start || end > span.end)),
        );
        expect(strays).toEqual([]);
      }),
      FUZZ,
    );
  });
});

describe('a note of 64 KB', () => {
  const UNITS = [
    'a',
    'a_',
    'Ab',
    '(',
    ')',
    '.',
    '"',
    " 'a",
    '[',
    '<a',
    'a: ',
    'and add ',
    'that is ',
    'fix it. ',
    'we ',
    '-v ',
    'pod ',
    '- add x\n',
    '\n',
    'ab://',
  ];

  it.each(UNITS)('is polished in linear time when it repeats %j', (unit) => {
    const note = `add kubectl get ${unit.repeat(64_000 / unit.length)} x`;
    const started = performance.now();
    expect(polished(note)).toMatch(/^Add/);
    // A quadratic scan of this much text takes many seconds.
    expect(performance.now() - started).toBeLessThan(2_000);
  });
});
