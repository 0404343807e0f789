import { isFixable, type Finding } from '../rules/runner';
import { lineAt, rangeOf, type Line } from '../text/lines';
import { countOf, listOf } from '../text/words';
import type { Input } from './inputs';
import { asJson, printable, type Colors } from './terminal';

export interface Checked {
  input: Input;
  text: string;
  lines: readonly Line[];
  findings: Finding[];
}

export function checkAsJson(results: readonly Checked[]): string {
  return asJson(
    results.map(({ input, lines, findings }) => ({
      file: input.name,
      diagnostics: findings.map((finding) => {
        const { rule, severity, message, span } = finding;
        return { rule, severity, message, range: rangeOf(lines, span), fixable: isFixable(finding) };
      }),
    })),
  );
}

const EXCERPT_WIDTH = 100;
const WIDE = /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/gu;

/** The columns that text takes in a terminal. */
const widthOf = (text: string): number =>
  /[^ -~]/.test(text)
    ? text
        .replace(/\p{Mark}/gu, '')
        .replace(WIDE, '  ')
        .replace(/./gu, ' ').length
    : text.length;

function findingAsText({ input, text, lines }: Checked, finding: Finding, colors: Colors): string {
  const { span, severity, rule, message } = finding;
  const paint = { error: colors.red, warning: colors.yellow, info: colors.blue }[severity];
  const { start } = rangeOf(lines, span);
  const line = lineAt(lines, span.start);
  const from = span.start - line.start > EXCERPT_WIDTH * 0.7 ? span.start - EXCERPT_WIDTH * 0.3 : line.start;
  const to = Math.min(line.end, from + EXCERPT_WIDTH);
  const piece = (pieceStart: number, pieceEnd: number): string =>
    printable(text.slice(pieceStart, Math.min(pieceEnd, to)));
  const lead = from > line.start ? '…' : '';
  const carets = '^'.repeat(Math.max(1, widthOf(piece(span.start, span.end))));
  const number = String(start.line + 1).padStart(4);
  const place = `${printable(input.name)}:${start.line + 1}:${start.character + 1}`;
  return [
    `${colors.bold(place)}: ${paint(colors.bold(severity))}: ${printable(message)} ${colors.dim(`[${rule}]`)}`,
    `${colors.dim(`${number} |`)} ${lead}${piece(from, to)}${to < line.end ? '…' : ''}`,
    `${colors.dim(`${' '.repeat(number.length)} |`)} ${' '.repeat(widthOf(lead + piece(from, span.start)))}${paint(carets)}`,
    '',
  ].join('\n');
}

function summary(findings: readonly Finding[]): string {
  if (findings.length === 0) return 'No problems.';
  const counts = Object.entries({ error: 'error', warning: 'warning', info: 'suggestion' }).flatMap(
    ([severity, noun]) => {
      const count = findings.filter((finding) => finding.severity === severity).length;
      return count > 0 ? [countOf(count, noun)] : [];
    },
  );
  const fixable = findings.filter(isFixable).length;
  return `${listOf(counts)}.${fixable > 0 ? ` --fix mends ${fixable}.` : ''}`;
}

export function checkAsText(results: readonly Checked[], colors: Colors): string {
  if (results.length === 0) return '';
  const blocks = results.flatMap((result) => result.findings.map((finding) => findingAsText(result, finding, colors)));
  return [...blocks, `${summary(results.flatMap(({ findings }) => findings))}\n`].join('\n');
}

const escapeData = (text: string): string => printable(text).replaceAll('%', '%25');
const escapeProperty = (text: string): string => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** Workflow commands that GitHub Actions shows as annotations. */
export function checkAsAnnotations(results: readonly Checked[]): string {
  const commands = results.flatMap(({ input, lines, findings }) =>
    findings.map(({ rule, severity, message, span }) => {
      const { start, end } = rangeOf(lines, span);
      const columns = start.line === end.line ? `,col=${start.character + 1},endColumn=${end.character + 1}` : '';
      // A description is not a file of the repository, so its line goes in the message.
      const isFile = input.kind === 'file';
      const place = isFile
        ? `file=${escapeProperty(input.name)},line=${start.line + 1},endLine=${end.line + 1}${columns},`
        : '';
      const text = isFile ? message : `Line ${start.line + 1} of the description: ${message}`;
      return `::${severity === 'info' ? 'notice' : severity} ${place}title=${escapeProperty(rule)}::${escapeData(text)}\n`;
    }),
  );
  return commands.join('');
}
