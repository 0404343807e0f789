/** The result of `check` as Markdown, for a job summary. All that an author wrote is escaped or set as code. */
import { appendFileSync } from 'node:fs';
import { codeSpan, escapeMarkdown, messageAsMarkdown } from '../../../common/markdown-text';
import { addressOfFile, type Report, type Unchecked } from '../../../common/report';
import { causeOf } from '../node/read-text';
import { diagnosticsOf, explain, tally, type Checked, type Diagnostic } from '../service';
import type { Totals } from './check-formats';
import { printable } from './terminal';

/** GitHub drops a whole summary that is larger than 1 MiB. */
const LARGEST_SUMMARY = 1_000_000;
const MOST_FINDINGS = 200;

const VERDICTS = { clear: '✅', unchecked: 'ℹ️', flawed: '⚠️', blocked: '⛔' };
const SEVERITIES = { error: 'Error', warning: 'Warning', info: 'Suggestion' };

/** An indented block, unlike a fenced one, cannot be closed from within. */
const codeBlock = (text: string): string =>
  text
    .split(/\r\n?|\n/)
    .map((line) => `    ${printable(line)}`)
    .join('\n');

function changelogBlocks({ changelog }: Report): string[] {
  if (!changelog) return [];
  if ('absent' in changelog) return [`**Changelog:** ${messageAsMarkdown(changelog.absent)}`];
  const place = changelog.section === undefined ? '' : ` under ${codeSpan(changelog.section)}`;
  return [`**Changelog:**${place}`, codeBlock([changelog.entry, ...changelog.docs].join('\n'))];
}

function uncheckedLine({ file, message }: Unchecked, report: Report): string {
  const address = addressOfFile(report, file);
  const name = address === undefined ? codeSpan(file) : `[${codeSpan(file)}](<${address}>)`;
  return `**Not checked:** ${name}. ${messageAsMarkdown(message)}`;
}

function outcomeBlocks(report: Report): string[] {
  const names = (items: readonly string[] = []): string => items.map(codeSpan).join(', ');
  const rows = {
    Labels: names(report.labels?.set),
    'Rejected labels': names(report.labels?.rejected),
    'Set only if the repository has them': names(report.labels?.unverified),
    Assignees: names(report.assignees),
    Reviewers: names(report.reviewers),
    Closes: names(report.closes) || `Nothing. ${messageAsMarkdown(report.closesNothingBecause ?? '')}`,
  };
  return [
    `${VERDICTS[report.verdict]} **${escapeMarkdown(report.headline)}**`,
    ...report.blockers.map(({ message }) => `- ${messageAsMarkdown(message)}`),
    ...report.unchecked.map((check) => uncheckedLine(check, report)),
    ...Object.entries(rows).flatMap(([row, value]) => (value === '' ? [] : `**${row}:** ${value}`)),
    ...changelogBlocks(report),
  ];
}

function findingBlocks(findings: readonly Diagnostic[]): string[] {
  const item = ({ severity, range, message, rule }: Diagnostic): string =>
    `- **${SEVERITIES[severity]}**, line ${range.start.line + 1}: ${messageAsMarkdown(message)} ${codeSpan(rule)}`;
  const more = findings.length > MOST_FINDINGS ? [`- And ${findings.length - MOST_FINDINGS} more.`] : [];
  return findings.length === 0 ? [] : [[...findings.slice(0, MOST_FINDINGS).map(item), ...more].join('\n')];
}

/** A document that has neither an outcome nor a finding gets no part. */
export function summaryPart(name: string, checked: Checked): string {
  const outcomes = explain(checked).flatMap(({ report }) => outcomeBlocks(report));
  const blocks = [...outcomes, ...findingBlocks(diagnosticsOf(checked))];
  return blocks.length === 0 ? '' : `### ${codeSpan(name)}\n\n${blocks.join('\n\n')}\n\n`;
}

export function appendSummary(file: string, parts: readonly string[], totals: Totals, hasFailed: boolean): void {
  const counts = `${tally(totals)} ${hasFailed ? 'Something could not be checked, and the log says why.' : ''}`.trim();
  const head = `## Relnote\n\n${counts || (parts.length === 0 ? 'Nothing to check.' : 'No findings.')}`;
  let room = LARGEST_SUMMARY;
  const shown = parts.filter((part) => (room -= Buffer.byteLength(part)) >= 0);
  const rest = shown.length < parts.length ? 'The rest is left out, since a summary can be no longer.\n\n' : '';
  try {
    appendFileSync(file, `${head}\n\n${shown.join('')}${rest}`);
  } catch (error) {
    throw new Error(`cannot write the summary to ${file}: ${causeOf(error)}`, { cause: error });
  }
}
