import { fenced, NOTE_BLOCK, type Dialect } from './dialect';

export const knative: Dialect = {
  id: 'knative',
  name: 'Knative',
  places: [{ repositories: ['knative/*', 'knative-extensions/*'] }],
  note: { ...NOTE_BLOCK, required: false },
  programs: ['prow-commands'],
  verified: 'documents',
  about:
    'Prow runs the commands, but not its release-note plugin (knative/infra), so the block may stay empty.',
  examples: { right: fenced('release-note', ''), wrong: fenced('release-note', 'TODO') },
};
