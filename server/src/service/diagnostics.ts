/** Findings by line and column, as editors and terminals show them. */
import type { Severity } from '../profile/profile';
import { isFixable, type Finding } from '../rules/finding';
import { lineAt, rangeOf, type Range } from '../text/lines';
import { textOf } from '../text/span';
import { countOf, listOf } from '../text/words';
import type { Checked } from './documents';

export interface Diagnostic extends Pick<Finding, 'rule' | 'severity' | 'message' | 'pull'> {
  range: Range;
  /** The line on which it starts. */
  lineText: string;
  isFixable: () => boolean;
}

export function diagnosticOf({ text, lines }: Checked, finding: Finding): Diagnostic {
  const { rule, severity, message, pull, span } = finding;
  const lineText = textOf(text, lineAt(lines, span.start));
  return { rule, severity, message, pull, range: rangeOf(lines, span), lineText, isFixable: () => isFixable(finding) };
}

export const diagnosticsOf = (checked: Checked): Diagnostic[] =>
  checked.findings.map((it) => diagnosticOf(checked, it));

/** As a sentence, or empty if there is no finding. */
export function tally({ error, warning, info }: Record<Severity, number>): string {
  const counts = Object.entries({ error, warning, suggestion: info }).flatMap(([noun, count]) =>
    count > 0 ? [countOf(count, noun)] : [],
  );
  return counts.length === 0 ? '' : `${listOf(counts)}.`;
}
