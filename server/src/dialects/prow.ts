import { fenced, NOTE_BLOCK, type Dialect } from './dialect';

/** The full names of an owner's repositories, from a list that is parted by white space. */
const inOrganisation = (owner: string, names: string): string[] =>
  names.split(/\s+/).map((name) => `${owner}/${name}`);

export const prow: Dialect = {
  id: 'prow',
  name: 'Prow',
  places: [
    {
      repositories: [
        'kubernetes/*',
        'kubernetes-sigs/*',
        'kubernetes-csi/*',
        'kubernetes-client/*',
      ],
      programs: ['prow-commands', 'prow-commit-check'],
    },
    {
      repositories: [
        ...inOrganisation('kubernetes', 'kops kubeadm node-problem-detector release sig-release'),
        ...inOrganisation(
          'kubernetes-sigs',
          `aws-ebs-csi-driver cloud-provider-azure cluster-api-provider-aws dra-driver-nvidia-gpu etcd-manager
          image-builder kubectl-validate kubespray promo-tools scheduler-plugins security-profiles-operator`,
        ),
      ],
      branchRules: { refusesMergeCommits: true },
    },
    {
      repositories: [
        'kubernetes-csi/*',
        'kubernetes-client/python',
        ...inOrganisation(
          'kubernetes',
          'release autoscaler cloud-provider-aws cloud-provider-openstack',
        ),
        ...inOrganisation(
          'kubernetes-sigs',
          `aws-ebs-csi-driver cloud-provider-azure cluster-api-provider-aws cluster-api-provider-azure
          cluster-api-provider-digitalocean cluster-api-provider-gcp cluster-autoscaler dra-driver-nvidia-gpu dranet
          gateway-api gateway-api-conformance-images gcp-compute-persistent-disk-csi-driver gcp-filestore-csi-driver
          kjob kubespray kueue kwok promo-tools scheduler-plugins security-profiles-operator`,
        ),
      ],
      programs: ['prow-commands', 'prow-commit-check', 'prow-release-note'],
    },
    {
      repositories: ['kubernetes-sigs/cloud-provider-azure'],
      requiredLabels: [{ groups: ['kind'] }],
    },
    {
      repositories: ['kubernetes-sigs/cluster-api', 'kubernetes/autoscaler'],
      requiredLabels: [{ groups: ['area'] }],
    },
  ],
  note: NOTE_BLOCK,
  programs: ['prow-commands', 'prow-release-note'],
  verified: 'answers',
  about:
    "Prow without Kubernetes' changelog generator. In Kubernetes' organisations, its plugins and required labels follow kubernetes/test-infra 9cd5798. Elsewhere it applies to a repository that shows signs of using Prow.",

  examples: { right: fenced('release-note', 'NONE'), wrong: fenced('release-note', '') },
};
