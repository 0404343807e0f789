/** Lists the checks of a repository that have no model here, so that no verdict claims to know their result. */
import { join } from 'node:path';
import type { Unchecked } from '../../../../common/report';
import type { ProgramId } from '../../dialects/dialect';
import { WITHOUT_WORKFLOWS } from '../../dialects/index';
import { listOf } from '../../text/words';
import { readOrReport } from '../repository-files';
import type { Files } from '../system';
import { APPS } from './apps';
import { rulesOutPulls } from './conditions';
import { codeOf, isNamedForChangelog, TOPICS, topicsOf, topicsOfFile, type Topic } from './topics';
import { WORKFLOWS, type Job, type Step, type Workflow } from './workflow';

/** What has a model, and so is not listed. */
export interface Modelled {
  steps: readonly Step[];
  /** The configs of apps, by their paths from the root. */
  files: readonly string[];
  /** The project's own programs. A job that runs one is modelled as a whole. */
  programs: readonly ProgramId[];
}

/** The text of a file by its path from the root, or none if it cannot be had. */
type Read = (path: string) => string | undefined;

const SCRIPT_PATH = /(?<![\w./-])[\w./-]{1,200}\.(?:sh|bash|py|[cm]?[jt]s|rb|pl|ps1)\b/g;
const RUNS_RELNOTE = /(?:^|\/)relnote$|\brelnote(?:@\S+|\.js)? check\b/im;

/** How a workflow runs each of the programs that have a model. */
const INVOCATIONS: Partial<Record<ProgramId, RegExp>> = {
  'calico-release': /tigera\/check-release-notes/,
  'go-changelog': /go-changelog|changelog-pr-body-check/,
  'kind-labeler': /pr-kind-labeler/,
  'presto-check': /check-release-notes/,
  'prometheus-check': /check_release_notes\.sh/,
  'react-native-danger': /validatePRBody/,
  'teleport-bot': /-workflow=changelog/,
};

function sentenceOn(subject: string, topics: readonly Topic[]): string {
  const names = TOPICS.filter((topic) => topics.includes(topic)).map((topic) => `the ${topic}`);
  return `${subject} looks at ${listOf(names)}.`;
}

/** The repository's own scripts and actions that a step runs. */
function filesRunBy(step: Step): string[] {
  const isLocalAction = step.action.startsWith('./') && !step.action.includes(WORKFLOWS);
  if (isLocalAction) return ['action.yml', 'action.yaml'].map((name) => join(step.action, name));
  return [...new Set(codeOf(step).match(SCRIPT_PATH))];
}

function topicsOfJob(job: Job, workflow: Workflow, modelled: Modelled, read: Read): Topic[] {
  const invokes = (program: RegExp | undefined): boolean =>
    job.steps.some((step) => program?.test(`${step.action}\n${codeOf(step)}`));
  if (invokes(RUNS_RELNOTE) || modelled.programs.some((program) => invokes(INVOCATIONS[program]))) return [];

  const running = job.steps.filter((step) => !step.mayFail && !step.conditions.some(rulesOutPulls));
  // A workflow of the same repository that is called is listed by itself.
  const unknown = running.filter(
    (step) => !modelled.steps.includes(step) && !step.action.startsWith(`./${WORKFLOWS}/`),
  );
  const topics = unknown.flatMap((step) => [
    ...topicsOf(step),
    ...filesRunBy(step).flatMap((path) => topicsOfFile(read(path) ?? '')),
  ]);
  // A job called "changelog" may run no more than `make check`.
  const isOpaque = topics.length === 0 && unknown.length > 0 && unknown.length === running.length;
  const name = job.name || (workflow.jobs.length === 1 ? `${workflow.name} ${job.id}` : job.id);
  return isOpaque && isNamedForChangelog(name) ? ['changelog'] : topics;
}

function uncheckedWorkflow(workflow: Workflow, modelled: Modelled, read: Read): Unchecked[] {
  const { file, failure, jobs } = workflow;
  if (failure !== undefined) return [{ file, message: `This workflow does not load, because ${failure}.` }];
  const topics = jobs.flatMap((job) => topicsOfJob(job, workflow, modelled, read));
  return topics.length === 0 ? [] : [{ file, message: sentenceOn('This workflow', topics) }];
}

function uncheckedApps(modelled: Modelled, read: Read): Unchecked[] {
  return APPS.flatMap(({ name, files, judges }) =>
    files.flatMap((file) => {
      const config = modelled.files.includes(file) ? undefined : read(file);
      const topics = config === undefined ? [] : TOPICS.filter((topic) => judges[topic]?.test(config));
      return topics.length === 0 ? [] : [{ file, message: sentenceOn(name, topics) }];
    }),
  );
}

export function findUnchecked(
  files: Files,
  root: string,
  workflows: readonly Workflow[],
  modelled: Modelled,
): Unchecked[] {
  const read: Read = (path) => {
    const file = join(root, path);
    return files.info(file)?.isFile ? readOrReport(files, root, file, []) : undefined;
  };
  const ofWorkflows = workflows.flatMap((workflow) => uncheckedWorkflow(workflow, modelled, read));
  return [...ofWorkflows, ...uncheckedApps(modelled, read)];
}

/** For a repository that is known by its name alone. */
export function unreadWorkflows(repository: string | undefined): Unchecked[] {
  if (repository === undefined || WITHOUT_WORKFLOWS.includes(repository.toLowerCase())) return [];
  return [{ file: WORKFLOWS, message: 'The repository is not on disk, so its workflows were not read.' }];
}
