import { fenced, type Dialect } from './dialect';

export const calico: Dialect = {
  id: 'calico',
  name: 'Calico',
  places: [{ repositories: ['projectcalico/calico'] }],
  note: { syntax: 'fence', marker: 'release-note', required: false, several: true },
  programs: ['calico-release'],
  verified: 'documents',
  about:
    'Only with the label `release-note-required` is a note checked and published. Then the first block must have text other than `TBD`, except in a draft. Every block is published on one line, else the title.',
  examples: {
    right: fenced('release-note', 'Fix a leak in the gadget cache.'),
    wrong: fenced('release-note', 'TBD'),
  },
};
