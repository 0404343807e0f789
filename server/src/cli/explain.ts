/** `relnote explain`. */
import type { Report } from '../../../common/report';
import { checkInput, explain, explainNoteFile, kindOfFile, nameOfKind } from '../service';
import { noteFileAsText } from './explain-note';
import { inputsOf, type CommandInput } from './inputs';
import { Run, type CommandOptions } from './run';
import { asJson, colors, jsonList, printable, quotedLine } from './terminal';

type ExplainFormat = 'text' | 'json';

/** The width of the table's first column, which holds the names of the rows. */
const NAME_WIDTH = 11;

const VERDICT_COLORS = {
  clear: colors.green,
  unchecked: colors.cyan,
  flawed: colors.yellow,
  blocked: colors.red,
};

/** Puts items on one line, or gives no line if there are none. */
function listLines(items: readonly string[] = []): string[] {
  if (items.length === 0) {
    return [];
  }
  return [printable(items.join(', '))];
}

function mergeLines(report: Report): string[] {
  const paint = VERDICT_COLORS[report.verdict];
  const lines = [paint(colors.bold(report.headline))];
  for (const { line, message } of [...report.blockers, ...report.flaws]) {
    lines.push(`${paint('✗')} line ${line + 1}: ${printable(message)}`);
  }
  return lines;
}

function awaitedLines({ awaitedLabel }: Report): string[] {
  if (awaitedLabel === undefined) {
    return [];
  }
  return [`${awaitedLabel} (a maintainer gives this label)`];
}

function ownersLines({ ownersLabels = [] }: Report): string[] {
  return ownersLabels.map(({ file, labels }) => printable(`${labels.join(', ')} (${file})`));
}

function closesLines({ closes, closesNothingBecause = '' }: Report): string[] {
  if (closes.length > 0) {
    return listLines(closes);
  }
  return [`Nothing. ${closesNothingBecause}`.trim()];
}

function changelogLines({ changelog }: Report): string[] {
  if (!changelog) {
    return [];
  }
  if ('absent' in changelog) {
    return [changelog.absent];
  }
  const lines = [...changelog.entry.split(/\r?\n/), ...changelog.docs].map(quotedLine);
  if (changelog.section !== undefined) {
    lines.unshift(colors.bold(printable(changelog.section)));
  }
  return lines;
}

/**
 * Gives the lines of each row of the table, by the row's name. A row without lines is not shown.
 */
function rowsOf(report: Report): Record<string, string[]> {
  const { labels } = report;
  return {
    Merge: mergeLines(report),
    Unchecked: report.unchecked.map(({ file, message }) => printable(`${file}: ${message}`)),
    Awaits: awaitedLines(report),
    Labels: listLines(labels?.set),
    OWNERS: ownersLines(report),
    Rejected: listLines(labels?.rejected),
    Unlisted: listLines(labels?.unverified).map(
      (names) => `${names} (set only if the repository has them)`,
    ),
    Assignees: listLines(report.assignees),
    Reviewers: listLines(report.reviewers),
    Closes: closesLines(report),
    Changelog: changelogLines(report),
  };
}

function reportAsText(name: string, report: Report): string {
  const origin = [report.repository, `${report.dialect} conventions`].filter(Boolean).join(', ');
  const title = colors.bold(printable(name));
  const subtitle = colors.dim(`(${printable(origin)})`);

  let text = `${title} ${subtitle}\n`;
  for (const [rowName, lines] of Object.entries(rowsOf(report))) {
    for (const [index, line] of lines.entries()) {
      const firstColumn = index === 0 ? rowName : '';
      text += `  ${colors.dim(firstColumn.padEnd(NAME_WIDTH))}${line}\n`;
    }
  }
  return text;
}

async function explainNotes(
  run: Run,
  input: CommandInput,
  format: ExplainFormat,
): Promise<string[]> {
  const checked = await checkInput(run.service, input, 'note');
  run.tell(checked.notices);
  if (checked.kind !== 'note') {
    return [];
  }

  const explanation = explainNoteFile(checked);
  if (format === 'json') {
    return [asJson({ file: input.name, ...explanation })];
  }
  return [noteFileAsText(input.name, explanation)];
}

async function explainDescriptions(
  run: Run,
  input: CommandInput,
  format: ExplainFormat,
): Promise<string[]> {
  const checked = await checkInput(run.service, { ...input, title: run.options.title }, 'draft');
  run.tell(checked.notices);

  const results = explain(checked);
  return results.map(({ report, explanation }) => {
    if (format === 'json') {
      return asJson({ file: input.name, ...explanation });
    }
    // The descriptions of a log are told apart by their first lines.
    const name = results.length > 1 ? `${input.name}:${report.line + 1}` : input.name;
    return reportAsText(name, report);
  });
}

export async function explainCommand(
  files: string[],
  options: CommandOptions & { format: ExplainFormat },
): Promise<void> {
  const run = new Run(options);
  const { format } = options;

  const textsByInput: string[][] = [];
  for await (const input of inputsOf(run, files)) {
    const kind = await kindOfFile(run.service, input.path, input.text);
    if (kind === 'note') {
      textsByInput.push(await explainNotes(run, input, format));
    } else if (kind === 'draft' || kind === 'template') {
      textsByInput.push(await explainDescriptions(run, input, format));
    } else {
      run.fail(
        `${input.name} is ${nameOfKind(kind)}, not a description. Use relnote check for it.`,
      );
    }
  }

  const texts = textsByInput.flat();
  process.stdout.write(format === 'text' ? texts.join('\n') : jsonList(texts));
}
