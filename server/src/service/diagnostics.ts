/** Findings by line and column, as editors and terminals show them. */
import type { TextEdit } from 'vscode-languageserver-types';
import type { Severity } from '../profile/profile';
import { isFixable, type Finding } from '../rules/finding';
import type { Edit } from '../text/edits';
import { lineAt, rangeOf, type Line, type TextRange } from '../text/lines';
import { textOf } from '../text/span';
import { countOf, listOf } from '../text/words';
import type { Checked } from './checked';

/** A fix that changes no other file than the finding's own. */
interface FixInFile {
  title: string;
  automatic: boolean;
  edits: TextEdit[];
  /** The file's new path, from the folder that it is in. */
  renameTo?: string;
}

export interface Diagnostic extends Pick<Finding, 'rule' | 'severity' | 'message' | 'pull'> {
  range: TextRange;
  /** The text of the line on which the range starts. */
  lineText: string;
  /** This and `fixes` are functions because they try each fix out, which takes time. */
  isFixable: () => boolean;
  /** The best fix comes first. */
  fixes: () => FixInFile[];
}

export function asTextEdits(lines: readonly Line[], edits: readonly Edit[]): TextEdit[] {
  return edits.map((edit) => ({ range: rangeOf(lines, edit), newText: edit.text }));
}

function fixesInFile(lines: readonly Line[], finding: Finding): FixInFile[] {
  const fixes = finding.fixes().filter(({ elsewhere = [] }) => elsewhere.length === 0);
  return fixes.map((fix) => ({
    title: fix.title,
    automatic: fix.auto ?? false,
    edits: asTextEdits(lines, fix.edits),
    renameTo: fix.renameTo,
  }));
}

export function diagnosticOf({ text, lines }: Checked, finding: Finding): Diagnostic {
  const { rule, severity, message, pull, span } = finding;
  return {
    rule,
    severity,
    message,
    pull,
    range: rangeOf(lines, span),
    lineText: textOf(text, lineAt(lines, span.start)),
    isFixable: () => isFixable(finding),
    fixes: () => fixesInFile(lines, finding),
  };
}

export function diagnosticsOf(checked: Checked): Diagnostic[] {
  return checked.findings.map((finding) => diagnosticOf(checked, finding));
}

/** Gives the fields of a diagnostic that scripts and agents get as JSON. */
export function diagnosticAsData(diagnostic: Diagnostic): object {
  const { rule, severity, message, range, pull } = diagnostic;
  const fixable = diagnostic.isFixable();
  const fixes = diagnostic.fixes();
  return { rule, severity, message, range, fixable, fixes, pull };
}

/**
 * Gives a sentence such as "2 errors and 1 suggestion.", or an empty string if all counts are 0.
 */
export function countsInWords(counts: Record<Severity, number>): string {
  const phrases: string[] = [];
  if (counts.error > 0) {
    phrases.push(countOf(counts.error, 'error'));
  }
  if (counts.warning > 0) {
    phrases.push(countOf(counts.warning, 'warning'));
  }
  if (counts.info > 0) {
    phrases.push(countOf(counts.info, 'suggestion'));
  }
  return phrases.length === 0 ? '' : `${listOf(phrases)}.`;
}
