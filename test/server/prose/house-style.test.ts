import { describe, expect, it } from 'vitest';
import { RELEASE_TEAM_STYLE, type HouseStyle } from '../../../server/src/prose/style';
import { NO_VOCABULARY } from '../../../server/src/prose/vocabulary';
import { inStyle, KUBERNETES, NO_WORDS, offers, polished } from './notes';

const only = (style: HouseStyle) => ({ style, vocabulary: NO_VOCABULARY });

describe('an unknown house style', () => {
  it.each(['fix(cache): drop idle gadgets', 'Fixed bug in gadgets.', 'This PR adds gadgets', 'The flag is deprecated'])(
    'changes no word, capital or period: %j',
    (note) => {
      expect(polished(note, only({}))).toBe(note);
    },
  );

  it('keeps the tense and the case in what it offers', () => {
    expect(offers('this PR adds gadgets', only({}))).toEqual(['adds gadgets']);
  });

  it('keeps the case where only the tense is known', () => {
    expect(polished('drop idle gadgets', only({ tense: 'past' }))).toBe('dropped idle gadgets');
  });
});

describe('the imperative', () => {
  const guide = only({ tense: 'imperative', capital: true, period: true });

  it.each([
    ['add --limit flag', 'Add `--limit` flag.'],
    ['Fixed leak in gadgets.', 'Fix leak in gadgets.'],
    ['Adds gadgets and removes gizmos.', 'Add gadgets and remove gizmos.'],
    ['Added gadgets and removed the cache.', 'Add gadgets and remove the cache.'],
    ['This PR adds gadgets.', 'Add gadgets.'],
  ])('is written: %j', (before, after) => {
    expect(polished(before, guide)).toBe(after);
  });

  it.each([
    'Deprecated flags are now refused.',
    'Fixed a bug where gadgets hung and leaked.',
    'BREAKING: Removed the gizmo folder.',
    'Deleted the gizmo folder.',
  ])('is not written where it would mislead: %j', (note) => {
    expect(polished(note, guide)).toBe(note);
  });
});

describe('lower case without a final period', () => {
  const guide = only({ tense: 'past', capital: false, period: false });

  it.each([
    ['storage: Fixed a leak in gadgets.', 'storage: fixed a leak in gadgets'],
    ['storage: Fix a leak. It was slow.', 'storage: fixed a leak. It was slow'],
    ['storage: Cloud Gadgets are shared', 'storage: Cloud Gadgets are shared'],
    ['storage: added sizes, colours, etc.', 'storage: added sizes, colours, etc.'],
  ])('%j', (before, after) => {
    expect(polished(before, guide)).toBe(after);
  });
});

describe('what the release team changes between releases', () => {
  it.each([
    [{}, '`kubelet`: Promoted gadgets from Alpha to Beta.'],
    [{ stages: 'lower' }, '`kubelet`: Promoted gadgets from alpha to beta.'],
    [{ component: 'plain' }, 'kubelet: Promoted gadgets from Alpha to Beta.'],
    [{ component: 'capital' }, 'Kubelet: Promoted gadgets from Alpha to Beta.'],
  ] as const)('is a choice: %j', (choice, after) => {
    const guide = inStyle({ ...RELEASE_TEAM_STYLE, ...choice });
    for (const prefix of ['kubelet', 'Kubelet', '`kubelet`']) {
      expect(polished(`${prefix}: promote gadgets from alpha to BETA`, guide)).toBe(after);
    }
  });
});

describe('another project', () => {
  it("gets grammar and shapes, but none of Kubernetes' words", () => {
    expect(polished('fix --limit for pods in kubelet on k8s 1.40 (e.g. beta)', NO_WORDS)).toBe(
      'Fixed `--limit` for pods in kubelet on k8s 1.40 (e.g. beta).',
    );
  });

  it('gets its own vocabulary', () => {
    const vocabulary = { code: ['gadget sync'], plain: ['myGadget'], terms: { 'giz mo': 'Gizmo' } };
    expect(polished('Sped up gadget sync for myGadget and giz mo.', { ...NO_WORDS, vocabulary })).toBe(
      'Sped up `gadget sync` for myGadget and Gizmo.',
    );
  });
});

it('polishes only the topics that are asked for', () => {
  expect(polished('Drop --limit', KUBERNETES, ['style-code-span'])).toBe('Dropped --limit.');
});
