import { describe, expect, it } from 'vitest';
import { PAST_SENTENCES } from '../../../server/src/prose/style';
import { inStyle, polished, reports } from './notes';

describe('style-wording', () => {
  it.each([
    ['The gadget API is promoted to BETA.', 'Promoted the gadget API to Beta.'],
    ['FastGadgets feature has graduated to GA', 'Graduated the `FastGadgets` feature to GA.'],
    ['`FastGadgets` is now beta and is enabled by default.', 'Promoted `FastGadgets` to Beta, enabled by default.'],
    ['The gadget feature is now generally available.', 'Promoted the gadget feature to GA.'],
    ['The `gadget_total` metric has been removed.', 'Removed the `gadget_total` metric.'],
    ['The gadget flags were removed and cannot be set.', 'Removed the gadget flags; they cannot be set.'],
    ['A new field is added to gadgets.', 'Added a new field to gadgets.'],
    ['The `FastGadgets` gate is now enabled by default.', 'Enabled the `FastGadgets` gate by default.'],
    ['Adding a limit to gadgets.', 'Added a limit to gadgets.'],
  ])('starts with what was done: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    'The gadget order is now stable.',
    'The `owner` label is added to each node.',
    'The `owner` field is removed when a gadget stops.',
    'The `--limit` flag was removed in `v1.20`.',
    'The `--limit` flag has been removed and no longer works.',
    'Added gadgets. The `--limit` flag has been removed.',
    'The gadget API is promoted to Beta and the gate is on.',
    'The `--limit` flag has <!-- why? --> been removed.',
  ])('leaves behaviour, history and what would not survive: %j', (note) => {
    expect(polished(note)).toBe(note);
  });

  it.each([
    'The `kubelet` now lists gadgets.',
    'The `--limit` flag is deprecated.',
    'Added a new `--limit` flag. Lists are now shorter.',
    'Removed the flag `--limit`.',
  ])('leaves other wording to the author: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });

  it('is silent in a house style without formulas', () => {
    expect(reports('The `--limit` flag has been removed.', inStyle(PAST_SENTENCES))).toEqual([]);
  });
});

describe('style-spelling', () => {
  it.each([
    ['apisrver', 'apiserver'],
    ['`kube-schedular`', '`kube-scheduler`'],
    ['Kuberentes', 'Kubernetes'],
    ['kubeclt', 'kubectl'],
    ['deployement', 'deployment'],
  ])('offers the name that %s misses', (typed, meant) => {
    expect(reports(`Sped up ${typed}.`)).toMatchObject([
      { rule: 'style-spelling', isAuto: false, results: [`Sped up ${meant}.`] },
    ]);
  });

  it('leaves other words that are as close', () => {
    expect(reports('Sped up container, scheduled, controlled, customize, ip6tables and `kubeproxy`.')).toEqual([]);
  });
});
