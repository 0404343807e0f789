import { analyse, type Analysis } from '../analysis/analysis';
import { fixAll } from '../rules/fix-all';
import { check } from '../rules/runner';
import { causeOf } from '../workspace/read-text';
import { checkAsAnnotations, checkAsJson, checkAsText, type Checked } from './check-formats';
import { STANDARD_INPUT, type Input } from './inputs';
import { Run, type RunOptions } from './run';
import { inputsOf } from './sources';
import { terminalColors } from './terminal';

export interface CheckCommandOptions extends RunOptions {
  fix?: boolean;
  format: 'text' | 'json' | 'github';
}

async function save(input: Input, text: string): Promise<void> {
  const content = (input.hasBom && input.encoding === 'UTF-8' ? '\ufeff' : '') + text;
  if (input.kind === 'standard-input') {
    process.stdout.write(content);
  } else if (text !== input.text) {
    if (input.kind === 'pull') throw new Error('--fix does not write to GitHub');
    if (input.encoding !== 'UTF-8') throw new Error(`it is ${input.encoding}, not UTF-8. Save it as UTF-8 first`);
    await (await import('./rewrite')).rewrite(input.name, content);
  }
}

/** The analysis of the input as it stands afterwards: fixed, or unchanged if it could not be written. */
async function fixInput(run: Run, input: Input, analysis: Analysis): Promise<Analysis> {
  const text = fixAll(analysis, 'all', run.checkOptions);
  try {
    await save(input, text);
  } catch (error) {
    run.fail(`${input.name} is unchanged: ${causeOf(error)}`);
    return analysis;
  }
  return text === input.text ? analysis : analyse(text, analysis.context);
}

export async function checkCommand(files: string[], options: CheckCommandOptions): Promise<number> {
  const run = new Run(options);
  const results: Checked[] = [];
  for await (const input of inputsOf(run, files)) {
    if (input.kind === 'template') {
      results.push({ input, text: input.text, lines: [], findings: [] });
      continue;
    }
    const found = await run.analyse(input);
    const analysis = options.fix ? await fixInput(run, input, found) : found;
    results.push({ input, text: analysis.text, lines: analysis.lines, findings: check(analysis, run.checkOptions) });
  }
  const formats = {
    text: () => checkAsText(results, terminalColors()),
    json: () => checkAsJson(results),
    github: () => checkAsAnnotations(results),
  };
  // The fixed text has standard output to itself.
  const isPiping = options.fix && results.some(({ input }) => input.name === STANDARD_INPUT);
  (isPiping ? process.stderr : process.stdout).write(formats[options.format]());
  if (run.hasFailed) return 2;
  return results.some(({ findings }) => findings.some(({ severity }) => severity === 'error')) ? 1 : 0;
}
