/**
 * The result of `check` as Markdown, for a job summary. All that an author wrote is escaped or set
 * as code.
 */
import { appendFileSync } from 'node:fs';
import {
  codeSpan,
  escapeMarkdown,
  fileLink,
  messageAsMarkdown,
} from '../../../common/markdown-text';
import { addressOfFile, type Report, type Unchecked } from '../../../common/report';
import { causeOf } from '../node/read-text';
import { countsInWords, diagnosticsOf, explain, type Checked, type Diagnostic } from '../service';
import type { FindingTotals } from './check-formats';
import { printable } from './terminal';

/** GitHub drops a whole summary that is larger than 1 MiB. */
const LARGEST_SUMMARY = 1_000_000;
const MOST_FINDINGS = 200;

const VERDICT_ICONS = { clear: '✅', unchecked: 'ℹ️', flawed: '⚠️', blocked: '⛔' };
const SEVERITY_NAMES = { error: 'Error', warning: 'Warning', info: 'Suggestion' };

/** The block is indented because, unlike a fenced one, it then cannot be closed from within. */
function codeBlock(text: string): string {
  const lines = text.split(/\r\n?|\n/);
  return lines.map((line) => `    ${printable(line)}`).join('\n');
}

function codeList(items: readonly string[] = []): string {
  return items.map(codeSpan).join(', ');
}

function changelogBlocks({ changelog }: Report): string[] {
  if (!changelog) {
    return [];
  }
  if ('absent' in changelog) {
    return [`**Changelog:** ${messageAsMarkdown(changelog.absent)}`];
  }
  const place = changelog.section === undefined ? '' : ` under ${codeSpan(changelog.section)}`;
  const entry = [changelog.entry, ...changelog.docs].join('\n');
  return [`**Changelog:**${place}`, codeBlock(entry)];
}

function uncheckedLine({ file, message }: Unchecked, report: Report): string {
  const address = addressOfFile(report, file);
  const name = fileLink(file, address);
  return `**Not checked:** ${name}. ${messageAsMarkdown(message)}`;
}

/** Gives a line for each thing that the bots will do, such as ``**Labels:** `kind/bug` ``. */
function effectLines(report: Report): string[] {
  const closesNothing = `Nothing. ${messageAsMarkdown(report.closesNothingBecause ?? '')}`;
  const rows = {
    Labels: codeList(report.labels?.set),
    'Rejected labels': codeList(report.labels?.rejected),
    'Set only if the repository has them': codeList(report.labels?.unverified),
    Assignees: codeList(report.assignees),
    Reviewers: codeList(report.reviewers),
    Closes: codeList(report.closes) || closesNothing,
  };
  return Object.entries(rows)
    .filter(([, value]) => value !== '')
    .map(([name, value]) => `**${name}:** ${value}`);
}

function outcomeBlocks(report: Report): string[] {
  return [
    `${VERDICT_ICONS[report.verdict]} **${escapeMarkdown(report.headline)}**`,
    ...report.blockers.map(({ message }) => `- ${messageAsMarkdown(message)}`),
    ...report.unchecked.map((check) => uncheckedLine(check, report)),
    ...effectLines(report),
    ...changelogBlocks(report),
  ];
}

function findingItem({ severity, range, message, rule }: Diagnostic): string {
  const lead = `**${SEVERITY_NAMES[severity]}**, line ${range.start.line + 1}`;
  return `- ${lead}: ${messageAsMarkdown(message)} ${codeSpan(rule)}`;
}

function findingList(findings: readonly Diagnostic[]): string {
  const items = findings.slice(0, MOST_FINDINGS).map(findingItem);
  if (findings.length > MOST_FINDINGS) {
    items.push(`- And ${findings.length - MOST_FINDINGS} more.`);
  }
  return items.join('\n');
}

/** Sums one document up. The part is empty if the document has neither an outcome nor a finding. */
export function summaryPart(name: string, checked: Checked): string {
  const blocks = explain(checked).flatMap(({ report }) => outcomeBlocks(report));
  const findings = diagnosticsOf(checked);
  if (findings.length > 0) {
    blocks.push(findingList(findings));
  }

  if (blocks.length === 0) {
    return '';
  }
  return `### ${codeSpan(name)}\n\n${blocks.join('\n\n')}\n\n`;
}

function headlineOf(parts: readonly string[], totals: FindingTotals, hasFailed: boolean): string {
  const counts = countsInWords(totals);
  if (hasFailed) {
    return `${counts} Something could not be checked, and the log says why.`.trim();
  }
  if (counts !== '') {
    return counts;
  }
  return parts.length === 0 ? 'Nothing to check.' : 'No findings.';
}

/** Joins as many of the parts as a summary has room for. */
function joinWithinLimit(parts: readonly string[]): string {
  let text = '';
  let size = 0;
  for (const part of parts) {
    size += Buffer.byteLength(part);
    if (size > LARGEST_SUMMARY) {
      return `${text}The rest is left out, since a summary can be no longer.\n\n`;
    }
    text += part;
  }
  return text;
}

export function appendSummary(
  file: string,
  parts: readonly string[],
  totals: FindingTotals,
  hasFailed: boolean,
): void {
  const headline = headlineOf(parts, totals, hasFailed);
  try {
    appendFileSync(file, `## Relnote\n\n${headline}\n\n${joinWithinLimit(parts)}`);
  } catch (error) {
    throw new Error(`cannot write the summary to ${file}: ${causeOf(error)}`, { cause: error });
  }
}
