import { fenced, NOTE_BLOCK, type Dialect } from './dialect';

const KINDS =
  'fix feature breaking_change bump cleanup deprecation design documentation flake install test';

export const kgateway: Dialect = {
  id: 'kgateway',
  name: 'kgateway',
  places: [{ repositories: ['kgateway-dev/kgateway'] }],
  note: NOTE_BLOCK,
  programs: ['kind-labeler'],
  requiredLabels: [{ groups: ['kind'] }],
  labels: {
    names: KINDS.split(' ').map((kind) => `kind/${kind}`),
    completeGroups: ['kind'],
    renamed: { 'kind/bug_fix': 'kind/fix', 'kind/new_feature': 'kind/feature' },
  },
  verified: 'source',
  about:
    'kgateway-dev/pr-kind-labeler reads `/kind` and the block on every edit, and fails on an unknown kind. It still takes `bug_fix` and `new_feature`.',
  examples: {
    right: `/kind fix\n\n${fenced('release-note', 'NONE')}`,
    wrong: `/kind bug\n\n${fenced('release-note', 'NONE')}`,
  },
};
