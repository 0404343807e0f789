import { describe, expect, it } from 'vitest';
import { bareProfile } from '../../../../server/src/profile/built-in';
import { DIALECTS } from '../../../../server/src/profile/dialects';
import { NO_WORDS, polished } from './notes';

describe('the style rules in another project', () => {
  it.each([
    [
      'fix --limit for pods in kubelet on k8s 1.40 (e.g. beta)',
      'Fixed `--limit` for pods in kubelet on k8s 1.40 (e.g. beta).',
    ],
  ])("apply grammar and shapes, but none of Kubernetes' words: %j", (before, after) => {
    expect(polished(before, NO_WORDS)).toBe(after);
  });

  it("use the project's own vocabulary", () => {
    const vocabulary = { code: ['gadget sync'], plain: ['myGadget'], terms: { 'giz mo': 'Gizmo' } };
    const profile = { ...bareProfile(DIALECTS.prow), vocabulary };
    expect(polished('Sped up gadget sync for myGadget and giz mo.', { profile })).toBe(
      'Sped up `gadget sync` for myGadget and Gizmo.',
    );
  });

  it("keep Prometheus' categories and imperative", () => {
    const profile = bareProfile(DIALECTS.prometheus);
    expect(polished('[FEATURE] add --limit flag\n[BUGFIX] TSDB: Fix leak in gadgets. #12', { profile })).toBe(
      '[FEATURE] Add `--limit` flag.\n[BUGFIX] TSDB: Fix leak in gadgets. #12',
    );
  });
});
