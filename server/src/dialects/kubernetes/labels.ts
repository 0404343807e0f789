import type { DeclaredLabels } from '../dialect';

/** The labels of kubernetes/kubernetes in August 2026. */
const NAMES: Readonly<Record<string, string>> = {
  kind: `bug feature cleanup documentation dependency api-change deprecation failing-test flake regression design
    support`,
  sig: `api-machinery apps architecture auth autoscaling cli cloud-provider cluster-lifecycle
    contributor-experience docs etcd instrumentation k8s-infra multicluster network node release scalability
    scheduling security service-catalog storage testing ui usability windows`,
  wg: `ai-conformance api-expression batch checkpoint-restore cluster-api component-standard data-protection
    device-management iot-edge lts machine-learning multitenancy naming node-lifecycle policy reliability
    security-audit serving structured-logging workload-aware-scheduling`,
  committee: `code-of-conduct security-response steering`,
  priority: `awaiting-more-evidence backlog critical-urgent important-longterm important-soon`,
  triage: `accepted duplicate needs-information not-reproducible unresolved`,
  area: `admin admission-control api api-validation apiserver app-lifecycle artifacts audit batch build-release
    cadvisor client-libraries cloudprovider code-generation code-organization
    code-organization/future-dependencies community-meeting configmap-api conformance controller-manager
    custom-resources declarative-configuration deflake dependency dns docker downward-api e2e-test-framework
    ecosystem etcd example example/cassandra extensibility federation ha hw-accelerators images-registry
    ingress introspection ipv6 ipvs isolation kro kube-proxy kubeadm kubectl kubelet kubelet-api logging
    monitoring network-policy node-e2e node-lifecycle nodecontroller os/coreos os/fedora os/ubuntu
    platform/gce platform/mesos platform/vagrant pod-lifecycle provider/aws provider/azure
    provider/digitalocean provider/gcp provider/ibmcloud provider/openstack provider/vmware release-eng
    reliability rkt secret-api security stable-metrics stateful-apps swagger system-requirement teardown
    test test-infra ui upgrade usability workload-api/cronjob workload-api/daemonset workload-api/deployment
    workload-api/job workload-api/replicaset`,
};

export const KUBERNETES_LABELS: DeclaredLabels = {
  names: Object.entries(NAMES).flatMap(([group, names]) =>
    names.split(/\s+/).map((name) => `${group}/${name}`),
  ),
  // The repository has more areas than any published list.
  completeGroups: ['kind', 'sig', 'wg', 'committee', 'priority', 'triage', 'language'],
  renamed: {
    'kind/enhancement': 'kind/feature',
    'kind/new-api': 'kind/api-change',
    'kind/technical-debt': 'kind/cleanup',
    'sig/federation': 'sig/multicluster',
  },
};
