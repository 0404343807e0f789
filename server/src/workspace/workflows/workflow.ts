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
  /** By their names in lower case, since GitHub ignores the case. */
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
}

export interface Workflow {
  /** Its path from the root, with forward slashes. */
  file: string;
  name: string;
  /** For what a tree of values lacks, such as the comment beside a pinned version. */
  text: string;
  /** It runs while a pull request is open, itself or called by one that does. */
  runsOnPulls: boolean;
  jobs: Job[];
  /** Why it does not load, as a clause. It has no jobs then. */
  failure?: string;
}

export const stepsOf = (workflows: readonly Workflow[]): Step[] =>
  workflows.flatMap(({ jobs }) => jobs.flatMap(({ steps }) => steps));

/** GitHub ignores the case of an owner's and a repository's name. */
export const usesAction = (step: Step, action: string): boolean => step.action.toLowerCase() === action.toLowerCase();

/** Whether a value is worked out only when the workflow runs. */
export const isExpression = (value: string): boolean => value.includes('${{');
