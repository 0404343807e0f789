import { describe, expect, it } from 'vitest';
import { NO_WORDS, polished, reports } from './notes';

describe('style-code-span', () => {
  it.each([
    '--gadget-limit=4',
    'gadget_sync_total',
    'GADGET_HOME',
    'maxGadgets',
    'resourceClaims',
    '.spec.gadgets',
    'Gadget.Run()',
    'sets.Set[string]',
    'map[string]int',
    '[]byte',
    'SIGTERM',
    '/var/lib/gadgets',
    'example.io/gadgets',
    'gadgets/v2',
    'v2beta1',
    'v3.1.0-rc.1',
    'GadgetCacheWarming',
    'GadgetPolicy',
    'kube-proxy',
    'kubectl rollout restart',
    'kubectl describe pvc',
    'kubectl get pods -o wide',
    'kubectl create secret tls',
  ])('wraps %s', (term) => {
    expect(polished(`Changed how ${term} works.`)).toBe(`Changed how \`${term}\` works.`);
  });

  it.each([
    ['Removed the FastGadgets feature gate.', 'Removed the `FastGadgets` feature gate.'],
    ['Removed the gadget-limit flag.', 'Removed the `gadget-limit` flag.'],
    ['Kubelet counts gadgets.', '`kubelet` counts gadgets.'],
    ["Sped up kubelet's cache.", "Sped up `kubelet`'s cache."],
    ['Removed WideGizmo and `max_size`.', 'Removed `WideGizmo` and `max_size`.'],
    ["Removed the 'mode' field.", 'Removed the `mode` field.'],
    ['Moved the kubeadm config file.', 'Moved the `kubeadm` config file.'],
    ['Sped up "kubeadm reset" and \'--wipe\'.', 'Sped up `kubeadm reset` and `--wipe`.'],
  ])('reads the words around a name: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    'Sped up StatefulSets, NetworkPolicies and the GadgetPoolClaim API.',
    'Sped up gRPC on macOS, .NET, OpenTelemetry and NetApp for CRDs over IPv6.',
    'Sped up read/write and TCP/UDP/SCTP, e.g. with a command-line flag.',
    'Sped up gadgets.The cache is warm.',
  ])('leaves kinds, products and English bare: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });

  it.each([
    'Fixed `a --b_c` and `max_size`s for @some_one in some_org/some_repo#12.',
    'Linked [max_size](https://example.com/a_b) and https://example.com/--c_d.',
    "Removed the \"unknown flag --limit for pod\" and 'can't read max_size' errors.",
    'Renamed <gadget_name> for good. <!-- max_size -->',
    'Changed the output:\n\nmax_size: 4',
    'Changed the output.\n\n    pod max_size\n> pod max_size',
    'Fixed a lone ` before max_size.',
  ])('leaves code, links, mentions and output untouched: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });

  it('only offers backticks for a name that could be a kind of an unknown project', () => {
    expect(reports('Sped up GadgetPoolClaim.', NO_WORDS)).toEqual([
      { rule: 'style-code-span', marked: 'GadgetPoolClaim', isAuto: false, results: ['Sped up `GadgetPoolClaim`.'] },
    ]);
  });
});
