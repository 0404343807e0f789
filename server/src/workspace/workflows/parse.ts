/** Turns a workflow's YAML into its jobs and steps. Loaded on demand, for its parser. */
// The `yaml` package takes seven times as long, which for a project's workflows is a tenth of a second.
import { FAILSAFE_SCHEMA, load, YAMLException, type Mark } from 'js-yaml';
import { messageOf } from '../system';
import { matrixValuesOf } from './matrix';
import { failedWorkflow, type Job, type Step, type Workflow } from './workflow';

const PULL_EVENTS = ['pull_request_target', 'pull_request'];
/** A workflow that waits for none of these acts on something else, such as a merge or a label for backports. */
const AUTHORS_ACTIVITIES = ['opened', 'reopened', 'edited', 'synchronize', 'ready_for_review'];

type Fields = Record<string, unknown>;

/** A job's YAML, with the workflow and the file that it is in. */
interface JobSource {
  file: string;
  workflow: Fields;
  job: Fields;
}

/** The fields of a mapping. Any other value has none. */
function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** A mapping, with each of its values as text. */
function textsOf(value: unknown): Record<string, string> {
  const entries = Object.entries(fieldsOf(value));
  return Object.fromEntries(entries.map(([name, text]) => [name, textOf(text)]));
}

/** Many keys of a workflow take either one value or a list. */
function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

/** The filters of each event. `on` is one name, a list of names, or a mapping from names to filters. */
function eventsOf(on: unknown): Map<string, Fields> {
  const events = new Map<string, Fields>();
  if (typeof on === 'string' || Array.isArray(on)) {
    for (const name of asList(on)) {
      events.set(textOf(name), {});
    }
  } else {
    for (const [name, filters] of Object.entries(fieldsOf(on))) {
      events.set(name, fieldsOf(filters));
    }
  }
  return events;
}

/** Whether an event's filters let through something that a pull request's author does. */
function followsAuthor(filters: Fields): boolean {
  const { types = AUTHORS_ACTIVITIES } = filters;
  return asList(types).some((type) => AUTHORS_ACTIVITIES.includes(textOf(type)));
}

/** The filters of each event by which the workflow runs on an open pull request. */
function pullTriggers(on: unknown): Fields[] {
  const triggers: Fields[] = [];
  for (const [name, filters] of eventsOf(on)) {
    if (PULL_EVENTS.includes(name) && followsAuthor(filters)) {
      triggers.push(filters);
    }
  }
  return triggers;
}

/** A filter on branches or paths lets some pull requests by. */
function isUnfiltered(filters: Fields): boolean {
  return Object.keys(filters).every((name) => name === 'types');
}

function continuesOnError(jobOrStep: Fields): boolean {
  if (!('continue-on-error' in jobOrStep)) {
    return false;
  }
  return textOf(jobOrStep['continue-on-error']).toLowerCase() !== 'false';
}

function inputsOf(step: Fields): Step['inputs'] {
  const inputs = Object.entries(textsOf(step.with));
  return Object.fromEntries(inputs.map(([name, text]) => [name.toLowerCase(), text]));
}

function stepOf(step: Fields, source: JobSource): Step {
  const { file, workflow, job } = source;
  const [action = '', version = ''] = textOf(step.uses).trim().split('@');
  const conditions = [textOf(job.if), textOf(step.if)].filter((condition) => condition !== '');
  const mayFail = continuesOnError(job) || continuesOnError(step);
  const runsOnEveryPull = pullTriggers(workflow.on).some(isUnfiltered);
  return {
    file,
    name: textOf(step.name),
    action,
    version,
    inputs: inputsOf(step),
    env: { ...textsOf(workflow.env), ...textsOf(job.env), ...textsOf(step.env) },
    script: textOf(step.run),
    conditions,
    mayFail,
    isCertain: runsOnEveryPull && conditions.length === 0 && !mayFail,
  };
}

/** A job that calls another workflow is like one step that uses an action. */
function stepFieldsOf(job: Fields): Fields[] {
  if ('uses' in job) {
    return [{ uses: job.uses, with: job.with }];
  }
  return Object.values(fieldsOf(job.steps)).map(fieldsOf);
}

function jobOf(id: string, source: JobSource): Job {
  const steps = stepFieldsOf(source.job).map((step) => stepOf(step, source));
  const matrix = matrixValuesOf(fieldsOf(source.job.strategy).matrix);
  return { id, name: textOf(source.job.name), steps, matrix };
}

function failureOf(error: unknown): string {
  // Despite its type, an error has no mark if it is about the whole file, as for several documents.
  const mark: Mark | undefined = error instanceof YAMLException ? error.mark : undefined;
  const line = mark?.line;
  if (line === undefined) {
    return messageOf(error);
  }
  return `line ${line + 1} is not valid YAML`;
}

export function parseWorkflow(file: string, text: string): Workflow {
  let workflow: Fields;
  try {
    workflow = fieldsOf(load(text, { schema: FAILSAFE_SCHEMA }));
  } catch (error) {
    return failedWorkflow(file, text, failureOf(error));
  }

  const jobsById = Object.entries(fieldsOf(workflow.jobs));
  const jobs = jobsById.map(([id, job]) => jobOf(id, { file, workflow, job: fieldsOf(job) }));
  const runsOnPulls = pullTriggers(workflow.on).length > 0;
  if (runsOnPulls && jobs.length === 0) {
    return failedWorkflow(file, text, 'it has no jobs');
  }
  return { file, name: textOf(workflow.name), text, runsOnPulls, jobs };
}
