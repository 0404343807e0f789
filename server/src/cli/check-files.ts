import { createColors } from 'picocolors';
import { isFixable } from '../rules/finding';
import { check } from '../rules/runner';
import { FORMATS, type Totals } from './check-formats';
import { fixInput } from './fix';
import type { Run, RunOptions } from './run';
import { inputsOf } from './sources';

export interface CheckFlags extends RunOptions {
  fix?: boolean;
  format: keyof typeof FORMATS;
  hasColor: boolean;
}

export interface CheckResult {
  parts: string[];
  totals: Totals;
  hasFailed: boolean;
}

export async function checkFiles(run: Run, files: readonly string[], flags: CheckFlags): Promise<CheckResult> {
  const colors = createColors(flags.hasColor);
  const parts: string[] = [];
  const totals: Totals = { error: 0, warning: 0, info: 0, fixable: 0 };
  for await (const input of inputsOf(run, files)) {
    const isJudged = input.kind !== 'template';
    const found = await run.analyse(input);
    const analysis = flags.fix && isJudged ? await fixInput(run, input, found) : found;
    const findings = isJudged ? check(analysis, run.checkOptions) : [];
    parts.push(FORMATS[flags.format].part({ input, text: analysis.text, lines: analysis.lines, findings }, colors));
    for (const finding of findings) {
      totals[finding.severity]++;
      if (isFixable(finding)) totals.fixable++;
    }
  }
  return { parts, totals, hasFailed: run.hasFailed };
}
