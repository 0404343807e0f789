import { guideOf, noticesOf, projectIn } from '../service';
import { Run, type RunOptions } from './run';
import { print } from './terminal';

export async function guideCommand(options: RunOptions): Promise<number> {
  const run = new Run(options);
  const project = await projectIn(run.service);
  run.tell(noticesOf(project));
  print(guideOf(project));
  return run.exitCode();
}
