/** Turns a workflow's YAML into its jobs and steps. Loaded on demand, for its parser. */
// The `yaml` package takes seven times as long, which for a project's workflows is a tenth of a second.
import { FAILSAFE_SCHEMA, load, YAMLException } from 'js-yaml';
import { messageOf } from '../system';
import type { Job, Step, Workflow } from './workflow';

const PULL_EVENTS = ['pull_request_target', 'pull_request'];
/** A workflow that waits for none of these acts on something else, such as a merge or a label for backports. */
const AUTHORS_ACTIVITIES = ['opened', 'reopened', 'edited', 'synchronize', 'ready_for_review'];

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? { ...value } : {});

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

function textsOf(value: unknown): Record<string, string> {
  const entries = Object.entries(fieldsOf(value));
  return Object.fromEntries(entries.map(([name, text]) => [name, textOf(text)]));
}

/** `on` is one name, a list of names, or a mapping from names to filters. */
function eventsOf(on: unknown): Map<string, Fields> {
  if (typeof on === 'string' || Array.isArray(on)) return new Map([on].flat().map((name) => [textOf(name), {}]));
  return new Map(Object.entries(fieldsOf(on)).map(([name, filters]) => [name, fieldsOf(filters)]));
}

function followsAuthor({ types = AUTHORS_ACTIVITIES }: Fields): boolean {
  return [types].flat().some((type) => AUTHORS_ACTIVITIES.includes(textOf(type)));
}

/** The filters of each event by which the workflow runs on an open pull request. */
function pullTriggers(on: unknown): Fields[] {
  const events = eventsOf(on);
  return [...events]
    .filter(([name]) => PULL_EVENTS.includes(name))
    .map(([, filters]) => filters)
    .filter(followsAuthor);
}

/** A filter on branches or paths lets some pull requests by. */
const isUnfiltered = (filters: Fields): boolean => Object.keys(filters).every((name) => name === 'types');

const continuesOnError = (part: Fields): boolean =>
  'continue-on-error' in part && textOf(part['continue-on-error']).toLowerCase() !== 'false';

interface Enclosure {
  file: string;
  workflow: Fields;
  job: Fields;
}

function stepOf(step: Fields, { file, workflow, job }: Enclosure): Step {
  const [action = '', version = ''] = textOf(step.uses).trim().split('@');
  const inputs = Object.entries(textsOf(step.with)).map(([name, text]) => [name.toLowerCase(), text] as const);
  const conditions = [textOf(job.if), textOf(step.if)].filter((condition) => condition !== '');
  const mayFail = continuesOnError(job) || continuesOnError(step);
  const runsOnEveryPull = pullTriggers(workflow.on).some(isUnfiltered);
  return {
    file,
    name: textOf(step.name),
    action,
    version,
    inputs: Object.fromEntries(inputs),
    env: { ...textsOf(workflow.env), ...textsOf(job.env), ...textsOf(step.env) },
    script: textOf(step.run),
    conditions,
    mayFail,
    isCertain: runsOnEveryPull && conditions.length === 0 && !mayFail,
  };
}

function jobOf(id: string, enclosure: Enclosure): Job {
  const { job } = enclosure;
  // A job that calls another workflow is like one step that uses an action.
  const steps = 'uses' in job ? [{ uses: job.uses, with: job.with }] : Object.values(fieldsOf(job.steps));
  return { id, name: textOf(job.name), steps: steps.map((step) => stepOf(fieldsOf(step), enclosure)) };
}

function failureOf(error: unknown): string {
  const line = error instanceof YAMLException ? error.mark?.line : undefined;
  return line === undefined ? messageOf(error) : `line ${line + 1} is not valid YAML`;
}

export function parseWorkflow(file: string, text: string): Workflow {
  const unloaded = (failure: string): Workflow => ({ file, name: '', text, runsOnPulls: true, jobs: [], failure });
  let workflow: Fields;
  try {
    workflow = fieldsOf(load(text, { schema: FAILSAFE_SCHEMA }));
  } catch (error) {
    return unloaded(failureOf(error));
  }
  const jobs = Object.entries(fieldsOf(workflow.jobs)).map(([id, job]) =>
    jobOf(id, { file, workflow, job: fieldsOf(job) }),
  );
  const runsOnPulls = pullTriggers(workflow.on).length > 0;
  if (runsOnPulls && jobs.length === 0) return unloaded('it has no jobs');
  return { file, name: textOf(workflow.name), text, runsOnPulls, jobs };
}
