import { fenced, type Dialect } from './dialect';

export const calico: Dialect = {
  id: 'calico',
  name: 'Calico',
  places: [{ repositories: ['projectcalico/calico'] }],
  note: { syntax: 'fence', marker: 'release-note', required: false, several: true },
  programs: ['calico-release'],
  verified: 'documents',
  about: 'Every block is published, else the title. A note is required only with the label `release-note-required`.',
  examples: { right: fenced('release-note', 'Fix a leak in the gadget cache.'), wrong: fenced('release-note', 'TBD') },
};
