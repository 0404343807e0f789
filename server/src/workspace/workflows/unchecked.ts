/** Lists the checks of a repository that have no model here, so that no verdict claims to know their result. */
import { join } from 'node:path';
import type { Unchecked } from '../../../../common/report';
import type { ProgramId } from '../../dialects/dialect';
import { WITHOUT_WORKFLOWS } from '../../dialects/index';
import { listOf } from '../../text/words';
import { unique } from '../lists';
import { readOrReport } from '../repository-files';
import type { Files } from '../system';
import { APPS } from './apps';
import { canFailPull } from './conditions';
import { variantsOf } from './matrix';
import { codeOf, isNamedForChangelog, TOPICS, topicsOf, topicsOfFile, type Topic } from './topics';
import { callsLocalWorkflow, WORKFLOWS, type Job, type Step, type Workflow } from './workflow';

/** The checks whose result Relnote predicts, and which are therefore not listed. */
export interface Modelled {
  steps: readonly Step[];
  /** The configs of apps, by their paths from the root. */
  files: readonly string[];
  /** The project's own programs. A job that runs one is modelled as a whole. */
  programs: readonly ProgramId[];
}

/** The text of a file by its path from the root, or none if it cannot be had. */
type ReadFile = (path: string) => string | undefined;

/** A path such as `./hack/verify.sh` or `scripts/check.mjs`. */
const SCRIPT_PATH = /(?<![\w./-])[\w./-]{1,200}\.(?:sh|bash|py|[cm]?[jt]s|rb|pl|ps1)\b/g;
/** Relnote's own action, or a command such as `npx relnote@1 check`. */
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

/** A sentence such as "This workflow looks at the title and the labels." */
function describeTopics(subject: string, topics: readonly Topic[]): string {
  const inOrder = TOPICS.filter((topic) => topics.includes(topic));
  const names = inOrder.map((topic) => `the ${topic}`);
  return `${subject} looks at ${listOf(names)}.`;
}

/** The repository's own scripts and actions that a step runs. */
function filesRunBy(step: Step): string[] {
  const isLocalAction = step.action.startsWith('./') && !step.action.includes(WORKFLOWS);
  if (isLocalAction) {
    return [join(step.action, 'action.yml'), join(step.action, 'action.yaml')];
  }
  return unique(codeOf(step).match(SCRIPT_PATH) ?? []);
}

/** Whether a job runs Relnote itself, or a program that has a model. */
function runsModelledProgram(job: Job, modelled: Modelled): boolean {
  const invocations = [RUNS_RELNOTE, ...modelled.programs.map((program) => INVOCATIONS[program])];
  return job.steps.some((step) => {
    const text = `${step.action}\n${codeOf(step)}`;
    return invocations.some((invocation) => invocation?.test(text));
  });
}

/** The only job of a workflow often has an id such as `build`, and is named by the workflow. */
function nameOfJob(job: Job, workflow: Workflow): string {
  if (job.name !== '') {
    return job.name;
  }
  return workflow.jobs.length === 1 ? `${workflow.name} ${job.id}` : job.id;
}

function topicsOfJob(job: Job, workflow: Workflow, modelled: Modelled, read: ReadFile): Topic[] {
  if (runsModelledProgram(job, modelled)) {
    return [];
  }

  const blocking = job.steps.filter(canFailPull);
  // A workflow of the same repository that is called is listed by itself.
  const unmodelled = blocking.filter(
    (step) => !modelled.steps.includes(step) && !callsLocalWorkflow(step),
  );

  const topics: Topic[] = [];
  const variants = unmodelled.flatMap((step) => variantsOf(step, job.matrix));
  for (const step of [...unmodelled, ...variants]) {
    topics.push(...topicsOf(step));
    for (const path of filesRunBy(step)) {
      topics.push(...topicsOfFile(read(path) ?? ''));
    }
  }
  if (topics.length > 0) {
    return topics;
  }

  // A job called "changelog" may run no more than `make check`, so that only its name tells.
  const isWhollyUnmodelled = unmodelled.length > 0 && unmodelled.length === blocking.length;
  if (isWhollyUnmodelled && isNamedForChangelog(nameOfJob(job, workflow))) {
    return ['changelog'];
  }
  return [];
}

function uncheckedWorkflow(workflow: Workflow, modelled: Modelled, read: ReadFile): Unchecked[] {
  const { file, failure, jobs } = workflow;
  if (failure !== undefined) {
    return [{ file, message: `This workflow does not load, because ${failure}.` }];
  }

  const topics = jobs.flatMap((job) => topicsOfJob(job, workflow, modelled, read));
  if (topics.length === 0) {
    return [];
  }
  return [{ file, message: describeTopics('This workflow', topics) }];
}

function uncheckedApps(modelled: Modelled, read: ReadFile): Unchecked[] {
  const unchecked: Unchecked[] = [];
  for (const app of APPS) {
    const unmodelledFiles = app.files.filter((file) => !modelled.files.includes(file));
    for (const file of unmodelledFiles) {
      const config = read(file);
      if (config === undefined) {
        continue;
      }
      const topics = TOPICS.filter((topic) => app.judges[topic]?.test(config));
      if (topics.length > 0) {
        unchecked.push({ file, message: describeTopics(app.name, topics) });
      }
    }
  }
  return unchecked;
}

/** The workflows and apps of a checkout that judge a pull request in a way that is not predicted. */
export function findUnchecked(
  files: Files,
  root: string,
  workflows: readonly Workflow[],
  modelled: Modelled,
): Unchecked[] {
  const read: ReadFile = (path) => {
    const file = join(root, path);
    if (!files.info(file)?.isFile) {
      return undefined;
    }
    return readOrReport(files, root, file, []);
  };

  const ofWorkflows = workflows.flatMap((workflow) => uncheckedWorkflow(workflow, modelled, read));
  return [...ofWorkflows, ...uncheckedApps(modelled, read)];
}

/** Says that the workflows of a repository that is known by its name alone were not read. */
export function unreadWorkflows(repository: string | undefined): Unchecked[] {
  if (repository === undefined || WITHOUT_WORKFLOWS.includes(repository.toLowerCase())) {
    return [];
  }
  return [
    { file: WORKFLOWS, message: 'The repository is not on disk, so its workflows were not read.' },
  ];
}
