/**
 * `new` and `guide`, which print what the repository in the working folder asks of a description.
 */
import { branchDraft, guideOf, noticesOf, projectIn } from '../service';
import { Run, type CommandOptions } from './run';
import { complain, print } from './terminal';

export async function newCommand(options: CommandOptions): Promise<void> {
  const run = new Run(options);
  const project = await projectIn(run.service);
  run.tell(noticesOf(project));

  const [template, ...otherTemplates] = project.templates;
  if (template !== undefined && otherTemplates.length > 0 && options.template === undefined) {
    complain(`using ${template}. With --template you can choose: ${otherTemplates.join(', ')}`);
  }
  print(branchDraft(run.service, project).text);
}

export async function guideCommand(options: CommandOptions): Promise<void> {
  const run = new Run(options);
  const project = await projectIn(run.service);
  run.tell(noticesOf(project));
  print(guideOf(project));
}
