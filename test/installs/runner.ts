/** As much of GitHub's runner as a composite action with `run` steps needs. What it does not know, it refuses. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import * as z from 'zod';
import { folderWith } from '../support/repositories';
import { shellEnvironment } from './source';

const ACTION = z.object({
  inputs: z.record(z.string(), z.object({ default: z.string() })),
  runs: z.strictObject({
    using: z.literal('composite'),
    steps: z.array(
      z.strictObject({
        name: z.string(),
        id: z.string().optional(),
        shell: z.literal('bash'),
        'working-directory': z.string().optional(),
        env: z.record(z.string(), z.string()).optional(),
        run: z.string(),
      }),
    ),
  }),
});

export const readAction = (folder: string) => ACTION.parse(parse(readFileSync(join(folder, 'action.yml'), 'utf8')));

export interface Job {
  actionPath: string;
  inputs: Record<string, string>;
  event: object;
  token: string;
  /** The `GITHUB_` variables that name the site, the repository and the commit. */
  env: NodeJS.ProcessEnv;
  /** The names of steps whose work is already done. */
  skippedSteps: readonly string[];
}

/** An expression here is a path into the contexts, and one that leads nowhere is empty. */
function expand(template: string, contexts: object) {
  return template.replace(/\$\{\{(.*?)}}/g, (_whole, expression: string) => {
    if (!/^ [\w.-]+ $/.test(expression)) throw new Error(`cannot evaluate ${expression}`);
    let value: unknown = contexts;
    for (const key of expression.trim().split('.')) value = (value as Record<string, unknown> | undefined)?.[key];
    return typeof value === 'string' ? value : '';
  });
}

const expandAll = (templates: Record<string, string>, contexts: object) =>
  Object.fromEntries(Object.entries(templates).map(([name, template]) => [name, expand(template, contexts)]));

/** Runs the steps until one fails. `log` is the output of the last one that ran. */
export async function runAction({ actionPath, inputs, event, token, env, skippedSteps }: Job) {
  const action = readAction(actionPath);
  const workspace = folderWith();
  const github = { action_path: actionPath, event, token };
  const defaults = Object.fromEntries(Object.entries(action.inputs).map(([name, input]) => [name, input.default]));
  const steps: Record<string, { outputs: object }> = {};
  const contexts = { github, steps, inputs: { ...expandAll(defaults, { github }), ...inputs } };
  const result = { code: 0, step: '', log: '', summary: '', workspace };
  for (const step of action.runs.steps.filter(({ name }) => !skippedSteps.includes(name))) {
    const files = folderWith({ 'event.json': JSON.stringify(event), output: '', summary: '' });
    const child = spawn('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', expand(step.run, contexts)], {
      cwd: expand(step['working-directory'] ?? workspace, contexts),
      stdio: ['ignore', 'pipe', 'pipe'],
      env: shellEnvironment({
        CI: 'true',
        GITHUB_ACTIONS: 'true',
        GITHUB_ACTION_PATH: actionPath,
        GITHUB_WORKSPACE: workspace,
        GITHUB_EVENT_PATH: join(files, 'event.json'),
        GITHUB_OUTPUT: join(files, 'output'),
        GITHUB_STEP_SUMMARY: join(files, 'summary'),
        RUNNER_TEMP: files,
        ...env,
        ...expandAll(step.env ?? {}, contexts),
      }),
    });
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    Object.assign(result, { code: child.exitCode, step: step.name, log: stdout + stderr });
    result.summary += readFileSync(join(files, 'summary'), 'utf8');
    if (result.code !== 0) break;
    const outputs = readFileSync(join(files, 'output'), 'utf8').matchAll(/^(.+?)=(.*)$/gm);
    steps[step.id ?? ''] = { outputs: Object.fromEntries([...outputs].map(([, name = '', value]) => [name, value])) };
  }
  return result;
}
