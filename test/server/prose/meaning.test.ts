import { describe, expect, it } from 'vitest';
import { offers, polished, reports } from './notes';

describe('polishing keeps the meaning of', () => {
  it.each([
    'Erase stale gadgets before upgrading.',
    'Drop unused gizmos prior to the upgrade.',
    'Rename the gizmo folder before restarting the node.',
    'Remove the gizmo setting when upgrading.',
    'Remove the gizmo setting from your files.',
    'Update manifests to the second format.',
    'Upgrade to the second format first.',
    'Upgrade all clusters to `v2.1.0`.',
    'Enable the `FastGadgets` feature gate to share gadgets.',
    'Add the `--legacy` flag to keep the old order.',
    'Add the `--legacy` flag if the node runs Windows.',
    'Avoid using gizmos on small nodes.',
    'Restart the node.',
    'Remove the cache and restart the node.',
    'Remove the cache, or the node will not start.',
    'Remove the cache. Otherwise the node hangs.',
    'WARNING: Drop old gizmos.',
    '**Breaking change**: Rename the gizmo folder.',
    '[BREAKING] Drop the gizmo folder.',
    'Upgrade note: Update the gizmo spec.',
    'Cluster admins: Remove the gizmo role.',
    '`kubeadm`: Use the `--legacy` flag for old nodes.',
    '1. Drop the gizmos.\n2. Add the gadgets.',
    'Gizmos are gone.\n\n- Remove the gizmo folder.\n- Update the node.',
  ])('an instruction: %j', (note) => {
    expect(polished(note)).toBe(note);
  });

  it.each([
    'This change needs a new gadget driver.',
    'This fix only applies to shared gadgets.',
    'This change affects small nodes.',
    'Requires a new gadget driver.',
    'Applies to shared gadgets.',
  ])('a statement about the change: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });

  it.each([
    ['Add a cache to cut the wait and improve throughput.', 'Added a cache to cut the wait and improve throughput.'],
    ['Added a cache to cut the wait and fix timeouts.', 'Added a cache to cut the wait and fix timeouts.'],
    ['Add retries to avoid flakes and fix timeouts.', 'Add retries to avoid flakes and fix timeouts.'],
    ['Adds a check that finds leaks and fixes them.', 'Adds a check that finds leaks and fixes them.'],
  ])('a verb in a purpose or relative clause: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    '`--prune`: Remove idle gadgets.',
    '`--prune` flag: Removes idle gadgets.',
    'gadget-fit plugin: Allow spare gadgets.',
    '`maxGadgets` option: Limit the gadgets on a node.',
    'skip-idle: Skip the idle gadgets.',
    'Add the `--prune` flag. Removes idle gadgets.',
  ])('what a named thing does: %j', (note) => {
    expect(polished(note)).toBe(note);
  });

  it.each([
    'Support continues until spring.',
    'Support wanes next year.',
    'Support dropped for gizmos.',
    'Fix lands in spring.',
    'Update frequency drops to once a day.',
    'Report generation speeds up.',
    'Retry logic waits longer.',
    'Updates roll out gradually.',
    'Removing gadgets hurts old clients.',
  ])('a noun that looks like a verb: %j', (note) => {
    expect(polished(note)).toBe(note);
  });

  it.each([
    'Fix pour les nouveaux gadgets',
    'Update der Gadgets',
    'Fix del bug en el kubelet',
    'Fix voor de kubelet crash',
    'Perbaiki bug pada kubelet',
    'Add поддержку gadgets',
    'kubelet のバグを修正',
    '修复 kubelet 的 bug',
  ])('a note in another language: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });

  it('a note that shows no language, for which fixes are only offered', () => {
    expect(reports('Gadgetlista snabbare')).toMatchObject([{ rule: 'style-period', isAuto: false }]);
  });

  it.each([
    'Added a sample.\n\nkind: pod\nmaxGadgets: 4',
    'Added a sample.\nspec:\n  usage: use pod\n  gadgets:\n  - name: k8s',
    'Added a sample.\n\n- name: pod\n  stage: beta',
    'Added a sample.\n\nresources:\n- pods\n- daemonsets',
    'Added a sample.\n\n~~~\nadd pod\n~~~',
    'maxGadgets: 4\nstage: beta',
  ])('a sample of data: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });
});

describe('a note of several entries', () => {
  it.each([
    ['Fix the gadget count. Expand the gadget status.', 'Fixed the gadget count. Expanded the gadget status.'],
    ['Add a gadget role. Add a gizmo role.', 'Added a gadget role. Added a gizmo role.'],
    ['Drop gizmos. Also, deprecate their flags.', 'Dropped gizmos. Also, deprecated their flags.'],
    ['Drop gizmos. See the gadget guide.', 'Dropped gizmos. See the gadget guide.'],
  ])('is converted whole: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    'Add gadgets. Remove the gizmo folder.',
    'Fix the gadget count. Delete the stale cache.',
    'Fix the gadget count. Frobnicate the cache.',
    'Fix the gadget count. Do not retry.',
    'This PR adds gadgets. Remove the gizmo folder.',
    'The `--limit` flag has been removed. Add a gadget column.',
  ])('or not at all: %j', (note) => {
    expect(polished(note)).toBe(note);
    expect(offers(note)).not.toEqual([]);
  });
});

describe('evidence that a verb of advice records a change', () => {
  it.each([
    ['Upgrade CoreDNS to `v2.1.0`.', 'Upgraded CoreDNS to `v2.1.0`.'],
    ['Migrate `pkg/gadgets` to the new logger.', 'Migrated `pkg/gadgets` to the new logger.'],
    ['Stop logging idle gadgets.', 'Stopped logging idle gadgets.'],
    ['`kubeadm`: Use a shorter timeout.', '`kubeadm`: Used a shorter timeout.'],
  ])('%j', (before, after) => {
    expect(polished(before)).toBe(after);
  });
});

describe('an offered rewording', () => {
  it.each([
    ['Restart the\nnode. It is quick.', ['Restarted the node.']],
    [
      'Add a way to limit gadgets and remove the cache.',
      ['Added a way to limit gadgets and removed the cache.', 'Added a way to limit gadgets and remove the cache.'],
    ],
    ['Gadgets are shared as of this PR.', ['Gadgets are shared as of this release.']],
    ['This PR needs a new driver.', ['This change needs a new driver.']],
    ['feat!: Removed gizmos.', ['Removed gizmos.']],
    ['Support for gadgets is now GA.', ['Promoted support for gadgets to GA.']],
  ])('has the resulting sentence as its title: %j', (note, titles) => {
    expect(offers(note)).toEqual(titles);
  });
});
