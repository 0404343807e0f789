import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { closedIssues } from '../../../server/src/analysis/analysis';
import { fixDescriptions } from '../../../server/src/rules/descriptions';
import { isFixable } from '../../../server/src/rules/finding';
import { checkDescriptions } from '../../../server/src/rules/descriptions';
import { analysed, block, crlf, described } from '../../support/drafts';
import { STYLE_RULES } from '../../../server/src/rules/style/index';
import { contextWith } from '../../support/profiles';
import { growth } from '../../support/growth';
import { FUZZ } from '../../support/fuzz';

const STYLE_ONLY = { rules: STYLE_RULES };

const UNTOUCHABLE = ['`a_b pod`', 'https://example.com/a_b', '@some_one', '#12', '<gadget_name>', '[a pod](b_c)'];
const WORDS = `add Fixes fix fixing Support remove updates and to the a that is now bug flag pod k8s 1.40 beta kubectl get
  --limit max_size GadgetCacheSize fix: feat(cache): kubelet: we this PR action required no none e.g. /hold /var/lib
  new promoted deprecated removed been has BETA feature gate Added can don't & Set[T] kind: pour`;
const PIECES = [
  ...WORDS.split(/\s+/),
  ...UNTOUCHABLE,
  'This PR',
  'is now beta',
  'now lists',
  'and will be',
  'ACTION REQUIRED:',
  '"no pod"',
  '<!-- pod -->',
];
const JOINTS = [' ', ' ', ' ', ' ', ' ', ' ', ', ', '. ', ': ', '\n', '\n\n', '\n- ', ' (', ') '];

const notes = fc
  .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom(...JOINTS)), { minLength: 1, maxLength: 14 })
  .map((pairs) => pairs.flat().join('').trim());
const drafts = fc.tuple(notes, fc.boolean()).map(([note, isCrlf]) => (isCrlf ? crlf(block(note)) : block(note)));

const polish = (text: string) => fixDescriptions(analysed(text), 'style', STYLE_ONLY);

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
        expect(checkDescriptions(analysed(polish(text)), STYLE_ONLY).filter(isFixable)).toEqual([]);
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
        const strays = checkDescriptions(analysed(text), STYLE_ONLY).flatMap(({ span, fixes }) =>
          fixes()
            .filter(({ auto }) => auto)
            .flatMap(({ edits }) => edits.filter(({ start, end }) => start < span.start || end > span.end)),
        );
        expect(strays).toEqual([]);
      }),
      FUZZ,
    );
  });
});

describe('a note of 64 KB', { timeout: 120_000 }, () => {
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
    'this PR ',
    'now ',
    "don't ",
    '`a`, ',
    'a: b\n',
    'kubeclt ',
    'is now beta and ',
  ];

  it.each(UNITS)('is polished in linear time when it repeats %j', (unit) => {
    const draftOf = (size: number) => block(`add kubectl get ${unit.repeat(size / unit.length)} x`);
    expect(polish(draftOf(100))).not.toBe(draftOf(100));
    expect(growth(polish, draftOf)).toBe('linear');
  });
});

it('leaves a command and a closing keyword in the note as they are', () => {
  expect(polish(block('drop the cache\n/kind cleanup\nfixes #12'))).toBe(
    block('Dropped the cache.\n/kind cleanup\nfixes #12'),
  );
});

describe("a project's house style", () => {
  const polishIn = async (evidence: Parameters<typeof contextWith>[0], text: string) =>
    fixDescriptions(analysed(text, await contextWith(evidence)), 'style', STYLE_ONLY);

  it("keeps Prometheus' categories and imperative", async () => {
    const notes = (lines: string) => `\`\`\`release-notes\n${lines}\n\`\`\``;
    expect(
      await polishIn(
        { repository: 'prometheus/prometheus' },
        notes('[FEATURE] added --limit flag\n[BUGFIX] TSDB: Fix leak in gadgets. #12'),
      ),
    ).toBe(notes('[FEATURE] Add `--limit` flag.\n[BUGFIX] TSDB: Fix leak in gadgets. #12'));
  });

  it('changes no word where it is not known', async () => {
    const text = block('fix bug in gadgets');
    expect(await polishIn({ repository: 'cilium/cilium' }, text)).toBe(text);
  });

  it('is overridden key by key in the configuration', async () => {
    const config = { style: { stages: 'lower', component: 'capital', formulas: false } } as const;
    expect(
      await polishIn(
        { repository: 'kubernetes/kubernetes', config },
        block('kubelet: promote the flag `--limit` to Beta'),
      ),
    ).toBe(block('Kubelet: Promoted the flag `--limit` to beta.'));
  });
});
