import { RELEASE_TEAM_STYLE } from '../../prose/style';
import { fenced, NOTE_BLOCK, type Dialect } from '../dialect';
import { KUBERNETES_LABELS } from './labels';
import { KUBERNETES_VOCABULARY } from './vocabulary';

const RELEASE_BRANCH = /^release-/;

export const kubernetes: Dialect = {
  id: 'kubernetes',
  name: 'Kubernetes',
  places: [{ repositories: ['kubernetes/kubernetes'] }],
  note: NOTE_BLOCK,
  programs: [
    'prow-commands',
    'prow-commit-check',
    'prow-release-note',
    'prow-team-mentions',
    'krel',
  ],
  requiredLabels: [
    { groups: ['kind'] },
    { groups: ['sig', 'wg', 'committee'], comesFromOwners: true },
  ],
  branchRules: {
    refusesMergeCommits: true,
    blockedPaths: [
      { path: /^examples\//, advice: 'Examples belong in kubernetes/examples.' },
      { path: /^pkg\/util\/[^/]+\.go$/, advice: 'Put the code in a package below `pkg/util`.' },
      {
        path: /^test\/conformance\/testdata\/conformance\.yaml$/,
        base: RELEASE_BRANCH,
        advice: 'It must stay as it is on a release branch.',
      },
    ],
    approval: {
      base: RELEASE_BRANCH,
      label: 'cherry-pick-approved',
      pendingLabel: 'do-not-merge/cherry-pick-not-approved',
    },
  },
  style: RELEASE_TEAM_STYLE,
  vocabulary: KUBERNETES_VOCABULARY,
  labels: KUBERNETES_LABELS,
  sections: [
    { role: 'kind', title: 'What type of PR is this?', required: true },
    { role: 'description', title: 'What this PR does / why we need it:', required: true },
    { role: 'issues', title: 'Which issue(s) this PR is related to:', required: true },
    { role: 'reviewer-notes', title: 'Special notes for your reviewer:', required: false },
    {
      role: 'release-note',
      title: 'Does this PR introduce a user-facing change?',
      required: true,
      slot: `<!-- Tell users what changed, in the past tense. If they cannot notice it, write NONE. -->\n${fenced('release-note', '')}`,
    },
    {
      role: 'docs',
      title:
        'Additional documentation e.g., KEPs (Kubernetes Enhancement Proposals), usage docs, etc.:',
      required: false,
      slot: fenced('docs', ''),
    },
  ],
  keepOpen: { repositories: ['kubernetes/enhancements'], kinds: ['flake', 'failing-test'] },
  verified: 'answers',
  about:
    'Prow (kubernetes-sigs/prow a619408) sets the labels, and krel (kubernetes/release f618b2a) writes the changelog. It also applies to a draft outside any repository.',
  examples: {
    right: `/kind bug\n/sig node\n\n${fenced('release-note', 'Fixed a leak in the gadget cache.')}`,
    wrong: `/kind bug\n/sig node\n\n${fenced('release-note', '')}`,
  },
};
