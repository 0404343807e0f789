/** `relnote check`. */
import { causeOf } from '../node/read-text';
import {
  checkInput,
  diagnosticsOf,
  fixInput,
  kindOfFile,
  nameOfKind,
  type Checked,
  type Diagnostic,
} from '../service';
import { FORMATS, MOST_FIXES_COUNTED, type FindingTotals } from './check-formats';
import { expandAll } from './expand';
import { inputsOf, STANDARD_INPUT, type CommandInput } from './inputs';
import { FAILING_SEVERITIES, Run, type FailOn, type CommandOptions } from './run';
import { appendSummary, summaryPart } from './summary';
import { complain } from './terminal';

interface CheckCommandOptions extends CommandOptions {
  fix?: boolean;
  format: keyof typeof FORMATS;
  failOn: FailOn;
  /** The file to append a Markdown summary to. */
  summary?: string;
}

/**
 * Gives nothing, and says why, if the input is of a kind that has no rules or if the check fails.
 */
async function checkOrSkip(run: Run, input: CommandInput): Promise<Checked | undefined> {
  try {
    const kind = await kindOfFile(run.service, input.path, input.text);
    if (kind === 'data') {
      complain(
        `${input.name} is not checked, because it is ` +
          `neither a description nor a release's map or draft.`,
      );
      return undefined;
    }
    if (kind === 'support') {
      complain(`${input.name} is not checked, because it is ${nameOfKind(kind)}.`);
      return undefined;
    }

    const checked = await checkInput(run.service, { ...input, title: run.options.title }, kind);
    run.tell(checked.notices);
    return checked;
  } catch (error) {
    // One file that cannot be checked must not cost the findings of the others.
    run.fail(error);
    return undefined;
  }
}

/** Makes the automatic fixes, and gives the input as it stands afterwards, even if they failed. */
async function tryToFix(run: Run, input: CommandInput, checked: Checked): Promise<Checked> {
  try {
    return await fixInput(run.service, input, checked);
  } catch (error) {
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    run.fail(`${input.name} is unchanged: ${causeOf(cause)}`);
    return checked;
  }
}

/** With `--fix`, standard input goes to standard output. If it was misread, it goes as it came. */
function passOnStandardInput(input: CommandInput, fixedText: string): void {
  if (!input.bytes) {
    return;
  }
  if (input.notice !== undefined) {
    process.stdout.write(input.bytes);
    return;
  }
  const byteOrderMark = input.hasBom && input.encoding === 'UTF-8' ? '\ufeff' : '';
  process.stdout.write(byteOrderMark + fixedText);
}

/** Checks each input that the arguments stand for, and with `--fix` also fixes it. */
async function* checkAll(
  run: Run,
  files: readonly string[],
  options: CheckCommandOptions,
): AsyncGenerator<{ input: CommandInput; checked: Checked }> {
  for await (const input of inputsOf(run, files)) {
    let checked = await checkOrSkip(run, input);
    if (!checked) {
      continue;
    }
    if (options.fix) {
      checked = await tryToFix(run, input, checked);
      passOnStandardInput(input, checked.text);
    }
    yield { input, checked };
  }
}

function addToTotals(totals: FindingTotals, diagnostics: readonly Diagnostic[]): void {
  for (const { severity, isFixable } of diagnostics) {
    totals[severity]++;
    if (totals.fixable <= MOST_FIXES_COUNTED && isFixable()) {
      totals.fixable++;
    }
  }
}

export async function checkCommand(names: string[], options: CheckCommandOptions): Promise<void> {
  const run = new Run(options);
  const format = FORMATS[options.format];
  const files = await expandAll(run, names);
  // Names that match no file must not make the command read standard input instead.
  const matchesNothing = names.length > 0 && files.length === 0;
  const results = matchesNothing ? [] : checkAll(run, files, options);

  const parts: string[] = [];
  const summaryParts: string[] = [];
  const totals: FindingTotals = { error: 0, warning: 0, info: 0, fixable: 0 };
  for await (const { input, checked } of results) {
    const diagnostics = diagnosticsOf(checked);
    parts.push(format.part(input, diagnostics));
    if (options.summary !== undefined) {
      summaryParts.push(summaryPart(input.name, checked));
    }
    addToTotals(totals, diagnostics);
  }

  // A fixed text has standard output to itself.
  const readsStandardInput = files.length === 0 || files.includes(STANDARD_INPUT);
  const stream = options.fix && readsStandardInput ? process.stderr : process.stdout;
  stream.write(format.whole(parts, totals, run.hasFailed));
  if (options.summary !== undefined) {
    appendSummary(options.summary, summaryParts, totals, run.hasFailed);
  }
  run.failIf(FAILING_SEVERITIES[options.failOn].some((severity) => totals[severity] > 0));
}
