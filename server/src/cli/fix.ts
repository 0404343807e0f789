import { analyse, type Analysis } from '../analysis/analysis';
import { fixAll } from '../rules/fix-all';
import { causeOf } from '../workspace/read-text';
import type { Input } from './inputs';
import type { Run } from './run';

async function save(input: Input, text: string): Promise<void> {
  const content = (input.hasBom && input.encoding === 'UTF-8' ? '\ufeff' : '') + text;
  if (input.kind === 'standard-input') {
    process.stdout.write(content);
  } else if (text !== input.text) {
    if (input.kind === 'pull') throw new Error('--fix does not write to GitHub');
    if (input.encoding !== 'UTF-8') throw new Error(`it is ${input.encoding}, not UTF-8. Save it as UTF-8 first`);
    await (await import('../../../common/replace-file')).replaceFile(input.name, content);
  }
}

/** The analysis of the input as it stands afterwards: fixed, or unchanged if it could not be written. */
export async function fixInput(run: Run, input: Input, analysis: Analysis): Promise<Analysis> {
  const text = fixAll(analysis, 'all', run.checkOptions);
  try {
    await save(input, text);
  } catch (error) {
    run.fail(`${input.name} is unchanged: ${causeOf(error)}`);
    return analysis;
  }
  return text === input.text ? analysis : analyse(text, analysis.context);
}
