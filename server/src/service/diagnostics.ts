/** Findings by line and column, as editors and terminals show them. */
import type { TextEdit } from 'vscode-languageserver-types';
import type { Severity } from '../profile/profile';
import { isFixable, type Finding } from '../rules/finding';
import type { Edit } from '../text/edits';
import { lineAt, rangeOf, type Line, type Range } from '../text/lines';
import { textOf } from '../text/span';
import { countOf, listOf } from '../text/words';
import type { Checked } from './documents';

export interface Diagnostic extends Pick<Finding, 'rule' | 'severity' | 'message' | 'pull'> {
  range: Range;
  /** The line on which it starts. */
  lineText: string;
  isFixable: () => boolean;
  /** Those that change no other file, best first. `renameTo` counts from the file's folder. */
  fixes: () => { title: string; automatic: boolean; edits: TextEdit[]; renameTo?: string }[];
}

export const asTextEdits = (lines: readonly Line[], edits: readonly Edit[]): TextEdit[] =>
  edits.map((edit) => ({ range: rangeOf(lines, edit), newText: edit.text }));

export function diagnosticOf({ text, lines }: Checked, finding: Finding): Diagnostic {
  const { rule, severity, message, pull, span } = finding;
  const lineText = textOf(text, lineAt(lines, span.start));
  const fixes: Diagnostic['fixes'] = () =>
    finding
      .fixes()
      .filter(({ elsewhere = [] }) => elsewhere.length === 0)
      .map(({ title, auto = false, edits, renameTo }) => ({
        title,
        automatic: auto,
        edits: asTextEdits(lines, edits),
        renameTo,
      }));
  const range = rangeOf(lines, span);
  return { rule, severity, message, pull, range, lineText, isFixable: () => isFixable(finding), fixes };
}

export const diagnosticsOf = (checked: Checked): Diagnostic[] =>
  checked.findings.map((it) => diagnosticOf(checked, it));

/** The fields that scripts and agents get. */
export const asData = ({ rule, severity, message, range, isFixable, fixes, pull }: Diagnostic): object => ({
  rule,
  severity,
  message,
  range,
  fixable: isFixable(),
  fixes: fixes(),
  pull,
});

/** As a sentence, or empty if there is no finding. */
export function tally({ error, warning, info }: Record<Severity, number>): string {
  const counts = Object.entries({ error, warning, suggestion: info }).flatMap(([noun, count]) =>
    count > 0 ? [countOf(count, noun)] : [],
  );
  return counts.length === 0 ? '' : `${listOf(counts)}.`;
}
