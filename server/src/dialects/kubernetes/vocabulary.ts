import type { Vocabulary } from '../../prose/vocabulary';

const words = (text: string): string[] => text.split(/\s+/);

export const KUBERNETES_VOCABULARY: Vocabulary = {
  code: words(`kubelet kubectl kubeadm kube-apiserver kube-controller-manager kube-scheduler kube-proxy kube-aggregator
    kube-dns kube-system kube-public cloud-controller-manager apiextensions-apiserver sample-apiserver cri-api
    cri-client crictl etcdctl etcdutl nft`),

  plain:
    words(`etcd containerd runc crun cri-o cri-tools kustomize klog iptables nftables ipvs conntrack cgroup cgroups
    systemd sysctl hyperkube kubeconfig kuberc client-go CoreDNS AppArmor SELinux OpenStack CloudStack AzureFile
    AzureDisk GlusterFS CephFS ScaleIO StorageOS FlexVolume ClusterIP NodePort LoadBalancer ExternalName BestEffort
    emptyDir hostPath initContainer PreEnqueue PreFilter PostFilter PreScore PreBind PostBind QueueingHint PodSpec
    PodStatus`),

  kinds:
    words(`APIService CSIDriver CSINode CSIStorageCapacity CertificateSigningRequest ClusterRole
    ClusterRoleBinding ClusterTrustBundle ComponentStatus CompositePodGroup ConfigMap ControllerRevision CronJob
    CustomResource CustomResourceDefinition DaemonSet Deployment DeviceClass DeviceTaintRule Endpoints EndpointSlice
    Event Eviction EvictionRequest FlowSchema HorizontalPodAutoscaler IPAddress Ingress IngressClass Job Lease
    LeaseCandidate LimitRange LocalSubjectAccessReview MutatingAdmissionPolicy MutatingAdmissionPolicyBinding
    MutatingWebhookConfiguration Namespace NetworkPolicy Node PersistentVolume PersistentVolumeClaim Pod
    PodCertificateRequest PodDisruptionBudget PodGroup PodGroupTemplate PodSchedulingContext PodSecurityPolicy
    PodTemplate PriorityClass PriorityLevelConfiguration ReplicaSet ReplicationController ResourceClaim
    ResourceClaimTemplate ResourceClass ResourcePoolStatusRequest ResourceQuota ResourceSlice Role RoleBinding
    RuntimeClass Secret SelfSubjectAccessReview SelfSubjectReview SelfSubjectRulesReview Service ServiceAccount
    ServiceCIDR StatefulSet StorageClass StorageVersion StorageVersionMigration SubjectAccessReview TokenRequest
    TokenReview ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration
    VerticalPodAutoscaler VolumeAttachment VolumeAttributesClass VolumeGroupSnapshot VolumeSnapshot
    VolumeSnapshotClass VolumeSnapshotContent Workload`),

  terms: {
    k8s: 'Kubernetes',
    kubernetes: 'Kubernetes',
    pod: 'Pod',
    pods: 'Pods',
    "pod's": "Pod's",
    'pod group': 'PodGroup',
    'pod groups': 'PodGroups',
    'feature-gate': 'feature gate',
    'feature-gates': 'feature gates',
    'feature flag': 'feature gate',
    'feature flags': 'feature gates',
    'feature gate': 'feature gate',
    'feature gates': 'feature gates',
    featuregates: 'feature gates',
    'windows node': 'Windows node',
    'windows nodes': 'Windows nodes',
    featuregate: 'feature gate',
    'server side apply': 'Server-Side Apply',
    api: 'API',
    apis: 'APIs',
    cadvisor: 'cAdvisor',
    coredns: 'CoreDNS',
    golang: 'Go',
    grpc: 'gRPC',
    openapi: 'OpenAPI',
    selinux: 'SELinux',
    apparmor: 'AppArmor',
    linux: 'Linux',
    ipv4: 'IPv4',
    ipv6: 'IPv6',
    behaviour: 'behavior',
    behaviours: 'behaviors',
    ...Object.fromEntries(
      words('cdi cel cidr cni cpu crd cri csi dns dra hpa pvc rbac tls').map((name) => [
        name,
        name.toUpperCase(),
      ]),
    ),
  },

  commands: {
    kubectl: `alpha annotate api-resources api-versions apply attach auth autoscale certificate cluster-info completion
      config convert cordon cp create debug delete describe diff drain edit events exec explain expose get kuberc
      kustomize label logs patch plugin port-forward proxy replace rolling-update rollout run scale set taint top
      uncordon version wait`,
    'kubectl alpha': 'auth debug events kuberc',
    'kubectl apply': 'edit-last-applied set-last-applied view-last-applied',
    'kubectl auth': 'can-i reconcile whoami',
    'kubectl certificate': 'approve deny',
    'kubectl cluster-info': 'dump',
    'kubectl config':
      'current-context get-contexts set set-cluster set-context set-credentials unset use-context view',
    'kubectl create': 'token',
    'kubectl create secret': 'docker-registry generic tls',
    'kubectl kuberc': 'set view',
    'kubectl plugin': 'list',
    'kubectl rollout': 'history pause restart resume status undo',
    'kubectl set': 'env image resources selector serviceaccount subject',
    kubeadm: 'alpha certs config init join kubeconfig reset token upgrade version',
    'kubeadm alpha': 'certs kubeconfig phase',
    'kubeadm certs': 'certificate-key check-expiration generate-csr renew',
    'kubeadm config': 'images migrate print validate',
    'kubeadm config images': 'list pull',
    'kubeadm config print': 'init-defaults join-defaults reset-defaults upgrade-defaults',
    'kubeadm kubeconfig': 'user',
    'kubeadm token': 'create delete generate list',
    'kubeadm upgrade': 'apply diff node plan',
  },

  commandsOnKinds: words('autoscale create delete describe edit explain get patch scale top').map(
    (verb) => `kubectl ${verb}`,
  ),
  shortKinds: words('cm crd crds csr ds hpa ns pdb pv pvc rs sa sc sts svc'),
  codeNouns: [
    'feature gate',
    'admission plugin',
    'scheduler plugin',
    'extension point',
    'condition',
    'subresource',
  ],
  release: /^1\.[1-9]\d$/,
  avoidsLatin: true,
};
