/** Finds the workflows of a checkout that run on pull requests. */
import { join } from 'node:path';
import { readInside } from '../repository-files';
import { messageOf, type Files } from '../system';
import { stepsOf, WORKFLOWS, type Workflow } from './workflow';

const LARGEST_WORKFLOW = 512 * 1024;
/** Parsing is the slow part, so a file that does not name such an event outside a comment is passed over. */
const PULL_EVENT = /^[^#\r\n]*\bpull_request(?:_target)?\b(?!\.)/m;
const LOCAL_CALL = `./${WORKFLOWS}/`;

async function readWorkflow(
  files: Files,
  root: string,
  file: string,
  isCalled: boolean,
): Promise<Workflow | undefined> {
  if (!files.info(join(root, file))?.isFile) return undefined;
  let text: string;
  try {
    text = readInside(files, root, join(root, file), LARGEST_WORKFLOW).text;
  } catch (error) {
    return { file, name: '', text: '', runsOnPulls: true, jobs: [], failure: messageOf(error) };
  }
  if (!isCalled && !PULL_EVENT.test(text)) return undefined;
  const workflow = (await import('./parse')).parseWorkflow(file, text);
  return isCalled || workflow.runsOnPulls ? workflow : undefined;
}

const calledBy = (workflow: Workflow): string[] =>
  stepsOf([workflow])
    .filter(({ action }) => action.startsWith(LOCAL_CALL))
    .map(({ action }) => action.slice('./'.length));

/** Those that run while a pull request is open, and those of the same repository that they call. */
export async function readWorkflows(files: Files, root: string): Promise<Workflow[]> {
  const found = new Map<string, Workflow>();
  const add = async (file: string, isCalled: boolean): Promise<void> => {
    const workflow = found.has(file) ? undefined : await readWorkflow(files, root, file, isCalled);
    if (!workflow) return;
    found.set(file, workflow);
    for (const called of calledBy(workflow)) await add(called, true);
  };
  const names = files.namesIn(join(root, WORKFLOWS)).filter((name) => /\.ya?ml$/.test(name));
  for (const name of names) await add(`${WORKFLOWS}/${name}`, false);
  return [...found.values()];
}
