import type { Severity } from '../profile/profile';
import { spanAt } from '../text/span';
import type { Fix, Problem, Rule } from './rule';

/** A problem as it is reported. */
export interface Finding extends Omit<Problem, 'fixes'>, Pick<Rule, 'group' | 'explains'> {
  rule: string;
  severity: Severity;
  /** The fixes are made on demand: trying the automatic ones would slow every keystroke. */
  fixes: () => Fix[];
}

export const automaticFixOf = ({ fixes }: Finding): Fix | undefined =>
  fixes().find((fix) => fix.auto);

export const isFixable = (finding: Finding): boolean => automaticFixOf(finding) !== undefined;

/** A finding's fixes, followed by its further choices. */
export function everyFixOf({ fixes, choices }: Finding): Fix[] {
  return choices ? [...fixes(), ...choices()] : [...fixes()];
}

/** Whether "Polish" mends the finding. */
export const isPolishable = (finding: Finding): boolean =>
  finding.group === 'style' && isFixable(finding);

const SEVERITY_ORDER: Readonly<Record<Severity, number>> = { error: 0, warning: 1, info: 2 };

/** Sorts errors first. */
export const bySeverity = (a: Finding, b: Finding): number =>
  SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity];

export const MOST_FINDINGS = 500;

export const TOO_MANY_FINDINGS: Finding = {
  rule: 'too-many-findings',
  group: 'structure',
  severity: 'info',
  message: `Only the ${MOST_FINDINGS - 1} gravest findings are shown. Fix some to see the rest.`,
  span: spanAt(0),
  fixes: () => [],
};

/** A file's findings in text order. If there are too many, the most severe are kept. */
export function limitFindings(findings: readonly Finding[]): Finding[] {
  let kept = findings;
  if (findings.length > MOST_FINDINGS) {
    const mostSevere = findings.toSorted(bySeverity).slice(0, MOST_FINDINGS - 1);
    kept = [TOO_MANY_FINDINGS, ...mostSevere];
  }
  return kept.toSorted((a, b) => a.span.start - b.span.start);
}
