import type { Severity } from '../profile/profile';
import { spanAt } from '../text/span';
import type { Fix, Problem, Rule } from './rule';

/** A problem as it is reported. */
export interface Finding extends Omit<Problem, 'fixes'>, Pick<Rule, 'group' | 'explains'> {
  rule: string;
  severity: Severity;
  /** A function, since the automatic ones are tried first, and a keystroke's diagnostics should not wait for that. */
  fixes: () => Fix[];
}

export const automaticFixOf = ({ fixes }: Finding): Fix | undefined => fixes().find((fix) => fix.auto);

export const isFixable = (finding: Finding): boolean => automaticFixOf(finding) !== undefined;

export const everyFixOf = ({ fixes, choices }: Finding): Fix[] => [...fixes(), ...(choices?.() ?? [])];

export const isPolishable = (finding: Finding): boolean => finding.group === 'style' && isFixable(finding);

const GRAVITY: Readonly<Record<Severity, number>> = { error: 0, warning: 1, info: 2 };

/** Sorts errors first. */
export const bySeverity = (a: Finding, b: Finding): number => GRAVITY[a.severity] - GRAVITY[b.severity];

export const MOST_FINDINGS = 500;

export const TOO_MANY_FINDINGS: Finding = {
  rule: 'too-many-findings',
  group: 'structure',
  severity: 'info',
  message: `Only the ${MOST_FINDINGS - 1} gravest findings are shown. Fix some to see the rest.`,
  span: spanAt(0),
  fixes: () => [],
};

/** A file's findings in text order. Of too many, the gravest are kept. */
export function limited(findings: readonly Finding[]): Finding[] {
  const kept =
    findings.length > MOST_FINDINGS
      ? [TOO_MANY_FINDINGS, ...findings.toSorted(bySeverity).slice(0, MOST_FINDINGS - 1)]
      : findings;
  return kept.toSorted((a, b) => a.span.start - b.span.start);
}
