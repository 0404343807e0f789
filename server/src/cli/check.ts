import { causeOf } from '../node/read-text';
import { checkInput, diagnosticsOf, fixInput, kindOfFile, nameOfKind, type Checked } from '../service';
import { FORMATS, MOST_COUNTED, type Totals } from './check-formats';
import { expandAll } from './expand';
import { inputsOf, STANDARD_INPUT, type Input } from './inputs';
import { Run, type RunOptions } from './run';
import { appendSummary, summaryPart } from './summary';
import { complain } from './terminal';

/** The severities that fail, by the lowest that does. */
export const FAILING = {
  error: ['error'],
  warning: ['error', 'warning'],
  info: ['error', 'warning', 'info'],
  never: [],
} as const;

interface CheckOptions extends RunOptions {
  fix?: boolean;
  format: keyof typeof FORMATS;
  failOn: keyof typeof FAILING;
  /** The file to append Markdown to. */
  summary?: string;
}

/** The input as it stands afterwards. Standard input is passed on, fixed or as it came. */
async function fixed(run: Run, input: Input, checked: Checked): Promise<Checked> {
  const { bytes, notice, hasBom, encoding } = input;
  let result = checked;
  try {
    result = await fixInput(run.service, input, checked);
  } catch (error) {
    run.fail(`${input.name} is unchanged: ${causeOf(error instanceof Error ? (error.cause ?? error) : error)}`);
  }
  const mark = hasBom && encoding === 'UTF-8' ? '\ufeff' : '';
  if (bytes) process.stdout.write(notice === undefined ? mark + result.text : bytes);
  return result;
}

async function checkOrSkip(run: Run, input: Input): Promise<Awaited<ReturnType<typeof checkInput>> | undefined> {
  const kind = await kindOfFile(run.service, input.path, input.text);
  if (kind === 'data')
    complain(`${input.name} is not checked, because it is neither a description nor a release's map or draft.`);
  else if (kind === 'support') complain(`${input.name} is not checked, because it is ${nameOfKind(kind)}.`);
  else return checkInput(run.service, { ...input, title: run.options.title }, kind);
  return undefined;
}

export async function checkCommand(names: string[], options: CheckOptions): Promise<void> {
  const run = new Run(options);
  const format = FORMATS[options.format];
  const files = await expandAll(run, names);
  const [parts, summaryParts]: [string[], string[]] = [[], []];
  const totals: Totals = { error: 0, warning: 0, info: 0, fixable: 0 };
  for await (const input of files.length === 0 && names.length > 0 ? [] : inputsOf(run, files)) {
    // One file that cannot be checked must not cost the findings of the others.
    const found = await checkOrSkip(run, input).catch((error: unknown) => run.fail(error));
    if (!found) continue;
    run.tell(found.notices);
    const checked = options.fix ? await fixed(run, input, found) : found;
    const diagnostics = diagnosticsOf(checked);
    parts.push(format.part(input, diagnostics));
    if (options.summary !== undefined) summaryParts.push(summaryPart(input.name, checked));
    for (const { severity, isFixable } of diagnostics) {
      totals[severity]++;
      if (totals.fixable <= MOST_COUNTED && isFixable()) totals.fixable++;
    }
  }
  // A fixed text has standard output to itself.
  const isPiping = options.fix && (files.length === 0 || files.includes(STANDARD_INPUT));
  (isPiping ? process.stderr : process.stdout).write(format.whole(parts, totals, run.hasFailed));
  if (options.summary !== undefined) appendSummary(options.summary, summaryParts, totals, run.hasFailed);
  run.failIf(FAILING[options.failOn].some((severity) => totals[severity] > 0));
}
