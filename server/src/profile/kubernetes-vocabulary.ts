import type { Vocabulary } from './vocabulary';

export const KUBERNETES_VOCABULARY: Vocabulary = { code: [], plain: [], terms: { k8s: 'Kubernetes' } };
