/** The formats in which `relnote check` prints its findings. */
import stringWidth from 'fast-string-width';
import { countsInWords, diagnosticAsData, type Diagnostic } from '../service';
import type { CommandInput } from './inputs';
import { asJson, colors, jsonList, printable } from './terminal';

export type FindingTotals = Record<Diagnostic['severity'] | 'fixable', number>;

/**
 * Fixable findings are counted only up to here. To count a fix it must be tried, which took a
 * third of the time for 1,430 descriptions.
 */
export const MOST_FIXES_COUNTED = 100;

/** Each input's findings become text as they come, so that a long run holds no parsed documents. */
interface FindingsFormat {
  /** Formats the findings of one input. */
  part(input: CommandInput, diagnostics: readonly Diagnostic[]): string;
  /** Puts the parts of all inputs together. */
  whole(parts: readonly string[], totals: FindingTotals, hasFailed: boolean): string;
}

/** At most this many characters of a finding's line are shown. */
const EXCERPT_WIDTH = 100;
/** If a finding starts beyond this column, the start of its line is cut off. */
const LAST_UNCUT_COLUMN = 70;
/** A line that is cut keeps this many characters before the finding. */
const KEPT_BEFORE_FINDING = 30;

const SEVERITY_COLORS = { error: colors.red, warning: colors.yellow, info: colors.blue };

/** Gives the part of a finding's line to show, and the carets that go under the finding. */
function excerptOf(diagnostic: Diagnostic): { excerpt: string; carets: string } {
  const { lineText, severity } = diagnostic;
  const { start, end } = diagnostic.range;
  const from = start.character > LAST_UNCUT_COLUMN ? start.character - KEPT_BEFORE_FINDING : 0;
  const to = from + EXCERPT_WIDTH;
  const opening = from > 0 ? '…' : '';
  const closing = to < lineText.length ? '…' : '';
  const excerpt = opening + printable(lineText.slice(from, to)) + closing;

  const markEnd = end.line > start.line ? to : Math.min(end.character, to);
  const before = opening + printable(lineText.slice(from, start.character));
  const marked = printable(lineText.slice(start.character, markEnd));
  const indent = ' '.repeat(stringWidth(before));
  const carets = '^'.repeat(Math.max(1, stringWidth(marked)));
  return { excerpt, carets: indent + SEVERITY_COLORS[severity](carets) };
}

/** Writes a finding as a compiler would: its place and message, then its line with carets. */
function findingAsText(input: CommandInput, diagnostic: Diagnostic): string {
  const { severity, rule, message } = diagnostic;
  const { line, character } = diagnostic.range.start;
  const place = colors.bold(`${printable(input.name)}:${line + 1}:${character + 1}`);
  const label = SEVERITY_COLORS[severity](colors.bold(severity));
  const ruleTag = colors.dim(`[${rule}]`);

  const lineNumber = String(line + 1).padStart(4);
  const gutter = colors.dim(`${lineNumber} |`);
  const emptyGutter = colors.dim(`${' '.repeat(lineNumber.length)} |`);
  const { excerpt, carets } = excerptOf(diagnostic);

  return (
    `${place}: ${label}: ${printable(message)} ${ruleTag}\n` +
    `${gutter} ${excerpt}\n` +
    `${emptyGutter} ${carets}\n\n`
  );
}

function fixHint(fixableCount: number): string {
  if (fixableCount === 0) {
    return '';
  }
  if (fixableCount > MOST_FIXES_COUNTED) {
    return ` --fix mends over ${MOST_FIXES_COUNTED}.`;
  }
  return ` --fix mends ${fixableCount}.`;
}

const text: FindingsFormat = {
  part(input, diagnostics) {
    return diagnostics.map((diagnostic) => findingAsText(input, diagnostic)).join('');
  },
  whole(parts, totals, hasFailed) {
    const counts = countsInWords(totals);
    if (counts !== '') {
      return `${parts.join('')}${counts}${fixHint(totals.fixable)}\n`;
    }
    const isAllChecked = parts.length > 0 && !hasFailed;
    return isAllChecked ? 'No problems.\n' : '';
  },
};

const json: FindingsFormat = {
  part(input, diagnostics) {
    return asJson({ file: input.name, diagnostics: diagnostics.map(diagnosticAsData) });
  },
  whole: jsonList,
};

function escapeCommandData(data: string): string {
  return printable(data).replaceAll('%', '%25');
}

function escapeCommandProperty(value: string): string {
  return escapeCommandData(value).replaceAll(':', '%3A').replaceAll(',', '%2C');
}

/**
 * Writes a finding as a workflow command, which GitHub Actions shows as an annotation:
 * `::error file=a.md,line=3,endLine=3,col=1,endColumn=5,title=note-empty::The message`.
 */
function findingAsAnnotation(input: CommandInput, diagnostic: Diagnostic): string {
  const { start, end } = diagnostic.range;
  let { message } = diagnostic;
  const properties: string[] = [];
  if (input.path === undefined) {
    // A description is not a file of the repository, so its line goes in the message.
    message = `Line ${start.line + 1} of the description: ${message}`;
  } else {
    properties.push(`file=${escapeCommandProperty(input.name)}`);
    properties.push(`line=${start.line + 1}`, `endLine=${end.line + 1}`);
    if (start.line === end.line) {
      properties.push(`col=${start.character + 1}`, `endColumn=${end.character + 1}`);
    }
  }
  properties.push(`title=${escapeCommandProperty(diagnostic.rule)}`);

  const level = diagnostic.severity === 'info' ? 'notice' : diagnostic.severity;
  return `::${level} ${properties.join(',')}::${escapeCommandData(message)}\n`;
}

const github: FindingsFormat = {
  part(input, diagnostics) {
    return diagnostics.map((diagnostic) => findingAsAnnotation(input, diagnostic)).join('');
  },
  whole: (parts) => parts.join(''),
};

export const FORMATS = { text, json, github };
