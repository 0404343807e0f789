import { calico } from './calico';
import { cilium } from './cilium';
import { clickhouse } from './clickhouse';
import type { Dialect } from './dialect';
import { electron } from './electron';
import { falco } from './falco';
import { gardener } from './gardener';
import { github } from './github';
import { goChangelog } from './go-changelog';
import { kgateway } from './kgateway';
import { knative } from './knative';
import { kubernetes } from './kubernetes/index';
import { mattermost } from './mattermost';
import { presto } from './presto';
import { prometheus } from './prometheus';
import { prow } from './prow';
import { reactNative } from './react-native';
import { redpanda } from './redpanda';
import { teleport } from './teleport';
import { tidb } from './tidb';
import { zed } from './zed';

/** Where two match a repository or a template, the earlier one applies. */
export const DIALECTS: readonly Dialect[] = [
  kubernetes,
  prow,
  knative,
  tidb,
  falco,
  mattermost,
  kgateway,
  calico,
  prometheus,
  cilium,
  goChangelog,
  gardener,
  electron,
  teleport,
  zed,
  reactNative,
  clickhouse,
  presto,
  redpanda,
  github,
];

/** What applies where no dialect names the repository. */
export const FALLBACKS = { outsideRepository: kubernetes, withProw: prow, plain: github };

/** The repositories whose checks all run outside GitHub Actions, so no workflow need be read. */
export const WITHOUT_WORKFLOWS: readonly string[] = ['kubernetes/kubernetes'];
