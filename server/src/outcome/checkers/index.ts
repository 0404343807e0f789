import type { CheckerId, ProgramId } from '../../dialects/dialect';
import type { Checker } from '../../profile/program';
import { calicoRelease } from './calico-release';
import { chewbacca } from './chewbacca';
import { ciliumRelease } from './cilium-release';
import { clerk } from './clerk';
import { clickhouseCheck } from './clickhouse-check';
import { gardenerReleaseNotes } from './gardener-release-notes';
import { goChangelog } from './go-changelog';
import { kindLabeler } from './kind-labeler';
import { linkedIssueCheck } from './linked-issue-check';
import { prestoCheck } from './presto-check';
import { prometheusCheck } from './prometheus-check';
import { reactNativeDanger } from './react-native-danger';
import { rn2md } from './rn2md';
import { teleportBot } from './teleport-bot';
import { tidbFormatCheck } from './tidb-format-check';

const CHECKERS: Readonly<Record<CheckerId, Checker>> = {
  'calico-release': calicoRelease,
  chewbacca,
  'cilium-release': ciliumRelease,
  clerk,
  'clickhouse-check': clickhouseCheck,
  'gardener-release-notes': gardenerReleaseNotes,
  'go-changelog': goChangelog,
  'kind-labeler': kindLabeler,
  'linked-issue-check': linkedIssueCheck,
  'presto-check': prestoCheck,
  'prometheus-check': prometheusCheck,
  'react-native-danger': reactNativeDanger,
  rn2md,
  'teleport-bot': teleportBot,
  'tidb-format-check': tidbFormatCheck,
};

/** The model of a project's own program. Prow's plugins and krel have none here. */
export const checkerOf = (program: ProgramId): Checker | undefined =>
  (CHECKERS as Partial<Record<ProgramId, Checker>>)[program];

/** Whether a program reads a description's release note. */
export const readsNotes = (program: ProgramId): boolean =>
  program === 'prow-release-note' || program === 'krel' || checkerOf(program)?.notes !== undefined;
