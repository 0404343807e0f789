import type { Obstacle, Report } from '../../../common/report';
import { checkInput, explain, kindOfFile, nameOfKind } from '../service';
import { noteFileExplained } from './explain-note';
import { inputsOf } from './inputs';
import { Run, type RunOptions } from './run';
import { asJson, colors, jsonList, printable } from './terminal';

const NAME_WIDTH = 11;

function changelogLines({ changelog }: Report): string[] {
  if (!changelog) return [];
  if ('absent' in changelog) return [changelog.absent];
  // The bar keeps a line of the note from starting like a CI command.
  const quoted = [...changelog.entry.split(/\r?\n/), ...changelog.docs].map(
    (line) => `${colors.dim('│')} ${printable(line)}`,
  );
  return changelog.section === undefined ? quoted : [colors.bold(printable(changelog.section)), ...quoted];
}

function reportAsText(name: string, report: Report): string {
  const { labels, verdict } = report;
  const paint = { clear: colors.green, unchecked: colors.cyan, flawed: colors.yellow, blocked: colors.red }[verdict];
  const obstacle = ({ line, message }: Obstacle): string => `${paint('✗')} line ${line + 1}: ${printable(message)}`;
  const list = (items: readonly string[] = []): string[] => (items.length > 0 ? [printable(items.join(', '))] : []);
  const rows = {
    Merge: [paint(colors.bold(report.headline)), ...[...report.blockers, ...report.flaws].map(obstacle)],
    Unchecked: report.unchecked.map(({ file, message }) => printable(`${file}: ${message}`)),
    Awaits: report.awaitedLabel === undefined ? [] : [`${report.awaitedLabel} (a maintainer gives this label)`],
    Labels: list(labels?.set),
    OWNERS: (report.ownersLabels ?? []).map(({ file, labels: given }) => printable(`${given.join(', ')} (${file})`)),
    Rejected: list(labels?.rejected),
    Unlisted: list(labels?.unverified).map((names) => `${names} (set only if the repository has them)`),
    Assignees: list(report.assignees),
    Reviewers: list(report.reviewers),
    Closes: report.closes.length > 0 ? list(report.closes) : [`Nothing. ${report.closesNothingBecause ?? ''}`.trim()],
    Changelog: changelogLines(report),
  };
  const lines = Object.entries(rows).flatMap(([row, values]) =>
    values.map((value, index) => `  ${colors.dim((index === 0 ? row : '').padEnd(NAME_WIDTH))}${value}\n`),
  );
  const where = [report.repository, `${report.dialect} conventions`].filter(Boolean).join(', ');
  return `${colors.bold(printable(name))} ${colors.dim(`(${printable(where)})`)}\n${lines.join('')}`;
}

export async function explainCommand(
  files: string[],
  options: RunOptions & { format: 'text' | 'json' },
): Promise<void> {
  const run = new Run(options);
  const texts: string[] = [];
  for await (const input of inputsOf(run, files)) {
    const kind = await kindOfFile(run.service, input.path, input.text);
    if (kind === 'note') {
      const checked = await checkInput(run.service, input, kind);
      run.tell(checked.notices);
      if (checked.kind === 'note') texts.push(noteFileExplained(input.name, checked, options.format));
      continue;
    }
    if (kind !== 'draft' && kind !== 'template') {
      run.fail(`${input.name} is ${nameOfKind(kind)}, not a description. Use relnote check for it.`);
      continue;
    }
    const checked = await checkInput(run.service, { ...input, title: options.title }, 'draft');
    run.tell(checked.notices);
    const results = explain(checked);
    for (const { report, explanation } of results) {
      const name = results.length > 1 ? `${input.name}:${report.line + 1}` : input.name;
      texts.push(options.format === 'text' ? reportAsText(name, report) : asJson({ file: input.name, ...explanation }));
    }
  }
  process.stdout.write(options.format === 'text' ? texts.join('\n') : jsonList(texts));
}
