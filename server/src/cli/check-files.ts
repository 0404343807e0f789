/** Checks inputs of any kind in order, and fixes them first if asked. */
import { createColors } from 'picocolors';
import { causeOf } from '../node/read-text';
import { isFixable } from '../rules/finding';
import { fixDescriptions } from '../rules/descriptions';
import { kindOf, OTHER_DATA, type Checked, type Document } from '../service';
import { FORMATS, type Totals } from './check-formats';
import { inputsOf, type Input } from './inputs';
import type { Run, RunOptions } from './run';

export interface CheckFlags extends RunOptions {
  fix?: boolean;
  format: keyof typeof FORMATS;
  hasColor: boolean;
  /** The file to append Markdown to. */
  summary?: string;
}

export interface CheckResult {
  parts: string[];
  summaryParts: string[];
  totals: Totals;
  hasFailed: boolean;
}

async function save(input: Input, text: string): Promise<void> {
  const content = (input.hasBom && input.encoding === 'UTF-8' ? '\ufeff' : '') + text;
  if (input.notice !== undefined) {
    if (input.bytes) process.stdout.write(input.bytes);
    if (text !== input.text) throw new Error('the characters that could not be read would be lost');
  } else if (input.kind === 'standard-input') {
    process.stdout.write(content);
  } else if (text !== input.text) {
    if (input.kind === 'pull') throw new Error('--fix does not write to GitHub');
    if (input.encoding !== 'UTF-8') throw new Error(`it is ${input.encoding}, not UTF-8. Save it as UTF-8 first`);
    await (await import('../../../common/replace-file')).replaceFile(input.name, content);
  }
}

/** Whether the input now has another text. */
async function replaceText(run: Run, input: Input, text: string): Promise<boolean> {
  try {
    await save(input, text);
    return text !== input.text;
  } catch (error) {
    run.fail(`${input.name} is unchanged: ${causeOf(error)}`);
    return false;
  }
}

const documentOf = ({ path = '', text }: Input): Document => ({ path, text });

/** The input as it stands afterwards: fixed, or unchanged if it could not be written. */
async function checkInput(run: Run, input: Input, shouldFix: boolean): Promise<Checked> {
  const { service } = run;
  const document = documentOf(input);
  const kind = kindOf(document);
  if (kind) {
    const text = shouldFix ? await service.fix(document, kind) : input.text;
    const isFixed = shouldFix && (await replaceText(run, input, text));
    return service.check(isFixed ? { ...document, text } : document, kind);
  }
  const judged = await run.judge(input);
  if (!shouldFix) return judged;
  const text = fixDescriptions(judged.analysis, 'all', service.checkOptions);
  return (await replaceText(run, input, text)) ? service.judge(text, judged.project, judged.analysis.context) : judged;
}

export async function checkFiles(run: Run, files: readonly string[], flags: CheckFlags): Promise<CheckResult> {
  const colors = createColors(flags.hasColor);
  const summary = flags.summary === undefined ? undefined : await import('./summary');
  const parts: string[] = [];
  const summaryParts: string[] = [];
  const totals: Totals = { error: 0, warning: 0, info: 0, fixable: 0 };
  for await (const input of inputsOf(run, files)) {
    if (kindOf(documentOf(input)) === OTHER_DATA) {
      run.warn(`${input.name} is not checked, because it is neither a description nor a release's map or draft.`);
      continue;
    }
    const checked = await checkInput(run, input, flags.fix === true);
    const { text, lines, findings } = checked;
    if (summary) summaryParts.push(summary.summaryPart(input.name, checked));
    parts.push(FORMATS[flags.format].part({ input, text, lines, findings }, colors));
    for (const finding of findings) {
      totals[finding.severity]++;
      if (isFixable(finding)) totals.fixable++;
    }
  }
  return { parts, summaryParts, totals, hasFailed: run.hasFailed };
}
