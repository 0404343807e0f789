/** A workflow of GitHub Actions, as far as it bears on pull requests. Every value is the text that the file has. */

export const WORKFLOWS = '.github/workflows';

export interface Step {
  /** The workflow's path from the root. */
  file: string;
  name: string;
  /** The action, or the workflow that a job calls, without its version. Empty for a script. */
  action: string;
  /** What follows the `@`. */
  version: string;
  /** The values under `with`, by their names in lower case, since GitHub ignores the case. */
  inputs: Readonly<Partial<Record<string, string>>>;
  /** The step's own variables, with those of its job and its workflow. */
  env: Readonly<Record<string, string>>;
  script: string;
  /** The `if` of its job and its own, where there are any. */
  conditions: readonly string[];
  /** It or its job has `continue-on-error`. */
  mayFail: boolean;
  /** It runs on every pull request, and its failure fails the check. Only then may a failure be claimed. */
  isCertain: boolean;
}

export interface Job {
  id: string;
  name: string;
  steps: Step[];
  /** The texts in its `strategy.matrix`, by the key that each stands under. */
  matrix: ReadonlyMap<string, ReadonlySet<string>>;
}

export interface Workflow {
  /** Its path from the root, with forward slashes. */
  file: string;
  name: string;
  /** The file's text, which has what parsing loses, such as the comment beside a pinned version. */
  text: string;
  /** It runs while a pull request is open, itself or called by one that does. */
  runsOnPulls: boolean;
  jobs: Job[];
  /** Why it does not load, as a clause. It has no jobs then. */
  failure?: string;
}

/** A workflow that could not be read. It may well run on pull requests, so that is assumed. */
export function failedWorkflow(file: string, text: string, failure: string): Workflow {
  return { file, name: '', text, runsOnPulls: true, jobs: [], failure };
}

export function stepsOf(workflows: readonly Workflow[]): Step[] {
  const jobs = workflows.flatMap((workflow) => workflow.jobs);
  return jobs.flatMap((job) => job.steps);
}

/** GitHub ignores the case of an owner's and a repository's name. */
export function usesAction(step: Step, action: string): boolean {
  return step.action.toLowerCase() === action.toLowerCase();
}

/** Whether a step calls another workflow of the same repository. */
export function callsLocalWorkflow(step: Step): boolean {
  return step.action.startsWith(`./${WORKFLOWS}/`);
}

/** Whether a value is worked out only when the workflow runs. */
export function isExpression(value: string): boolean {
  return value.includes('${{');
}
