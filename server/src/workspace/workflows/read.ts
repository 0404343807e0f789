/** Finds the workflows of a checkout that run on pull requests. */
import { join } from 'node:path';
import { readInside } from '../repository-files';
import { messageOf, type Files } from '../system';
import { callsLocalWorkflow, failedWorkflow, stepsOf, WORKFLOWS, type Workflow } from './workflow';

const LARGEST_WORKFLOW = 512 * 1024;
/** The name of a pull request's event, outside a comment. Parsing is slow, so a file without one is passed over. */
const PULL_EVENT = /^[^#\r\n]*\bpull_request(?:_target)?\b(?!\.)/m;

/** Nothing if the workflow does not run on pull requests. `isCalled` says that one which does calls it. */
async function readWorkflow(
  files: Files,
  root: string,
  file: string,
  isCalled: boolean,
): Promise<Workflow | undefined> {
  const path = join(root, file);
  if (!files.info(path)?.isFile) {
    return undefined;
  }

  let text: string;
  try {
    text = readInside(files, root, path, LARGEST_WORKFLOW).text;
  } catch (error) {
    return failedWorkflow(file, '', messageOf(error));
  }
  if (!isCalled && !PULL_EVENT.test(text)) {
    return undefined;
  }

  const { parseWorkflow } = await import('./parse');
  const workflow = parseWorkflow(file, text);
  return isCalled || workflow.runsOnPulls ? workflow : undefined;
}

function filesCalledBy(workflow: Workflow): string[] {
  const calls = stepsOf([workflow]).filter(callsLocalWorkflow);
  return calls.map((step) => step.action.slice('./'.length));
}

/** The workflows that run while a pull request is open, and those of the same repository that they call. */
export async function readWorkflows(files: Files, root: string): Promise<Workflow[]> {
  const found = new Map<string, Workflow>();

  async function addWithCalled(file: string, isCalled: boolean): Promise<void> {
    if (found.has(file)) {
      return;
    }
    const workflow = await readWorkflow(files, root, file, isCalled);
    if (!workflow) {
      return;
    }
    found.set(file, workflow);
    for (const called of filesCalledBy(workflow)) {
      await addWithCalled(called, true);
    }
  }

  for (const name of files.namesIn(join(root, WORKFLOWS))) {
    if (name.endsWith('.yml') || name.endsWith('.yaml')) {
      await addWithCalled(`${WORKFLOWS}/${name}`, false);
    }
  }
  return [...found.values()];
}
