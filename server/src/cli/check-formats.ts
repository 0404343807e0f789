import stringWidth from 'fast-string-width';
import { asData, tally, type Diagnostic } from '../service';
import type { Input } from './inputs';
import { asJson, colors, jsonList, printable } from './terminal';

export type Totals = Record<Diagnostic['severity'] | 'fixable', number>;

/** To count a fix it must be tried, which was a third of the time for 1,430 drafts. */
export const MOST_COUNTED = 100;

/** Each input's findings become text as they come, so that a long run holds no parsed drafts. */
interface Format {
  part(input: Input, diagnostics: readonly Diagnostic[]): string;
  whole(parts: readonly string[], totals: Totals, hasFailed: boolean): string;
}

const json: Format = {
  part: ({ name }, diagnostics) => asJson({ file: name, diagnostics: diagnostics.map(asData) }),
  whole: jsonList,
};

const EXCERPT_WIDTH = 100;

function findingAsText(input: Input, diagnostic: Diagnostic): string {
  const { range, lineText, severity, rule, message } = diagnostic;
  const { start, end } = range;
  const paint = { error: colors.red, warning: colors.yellow, info: colors.blue }[severity];
  const from = start.character > EXCERPT_WIDTH * 0.7 ? start.character - EXCERPT_WIDTH * 0.3 : 0;
  const to = from + EXCERPT_WIDTH;
  const piece = (pieceStart: number, pieceEnd: number): string =>
    printable(lineText.slice(pieceStart, Math.min(pieceEnd, to)));
  const lead = from > 0 ? '…' : '';
  const marked = piece(start.character, end.line > start.line ? to : end.character);
  const carets = '^'.repeat(Math.max(1, stringWidth(marked)));
  const number = String(start.line + 1).padStart(4);
  const place = `${printable(input.name)}:${start.line + 1}:${start.character + 1}`;
  return [
    `${colors.bold(place)}: ${paint(colors.bold(severity))}: ${printable(message)} ${colors.dim(`[${rule}]`)}`,
    `${colors.dim(`${number} |`)} ${lead}${piece(from, to)}${to < lineText.length ? '…' : ''}`,
    `${colors.dim(`${' '.repeat(number.length)} |`)} ${' '.repeat(stringWidth(lead + piece(from, start.character)))}${paint(carets)}`,
    '\n',
  ].join('\n');
}

const text: Format = {
  part: (input, diagnostics) => diagnostics.map((it) => findingAsText(input, it)).join(''),
  whole(parts, totals, hasFailed) {
    const counts = tally(totals);
    if (counts === '') return parts.length === 0 || hasFailed ? '' : 'No problems.\n';
    const mended = totals.fixable > MOST_COUNTED ? `over ${MOST_COUNTED}` : totals.fixable;
    return `${parts.join('')}${counts}${mended === 0 ? '' : ` --fix mends ${mended}.`}\n`;
  },
};

const escapeData = (text: string): string => printable(text).replaceAll('%', '%25');
const escapeProperty = (text: string): string => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** A workflow command that GitHub Actions shows as an annotation. */
function annotation(input: Input, { rule, severity, message, range: { start, end } }: Diagnostic): string {
  const command = (place: string, text: string): string =>
    `::${severity === 'info' ? 'notice' : severity} ${place}title=${escapeProperty(rule)}::${escapeData(text)}\n`;
  // A description is not a file of the repository, so its line goes in the message.
  if (input.path === undefined) return command('', `Line ${start.line + 1} of the description: ${message}`);
  const columns = start.line === end.line ? `,col=${start.character + 1},endColumn=${end.character + 1}` : '';
  return command(
    `file=${escapeProperty(input.name)},line=${start.line + 1},endLine=${end.line + 1}${columns},`,
    message,
  );
}

const github: Format = {
  part: (input, diagnostics) => diagnostics.map((it) => annotation(input, it)).join(''),
  whole: (parts) => parts.join(''),
};

export const FORMATS = { text, json, github };
