import type { Analysis, Description } from '../analysis/analysis';
import type { Draft } from '../draft/draft';
import type { Profile, Severity } from '../profile/profile';
import { oncePer } from '../text/lazy';
import { shift, spanAt, touches, type Span } from '../text/span';
import { byGravity, inFile, isFixable, withLineEnds, type Finding } from './finding';
import { RULES } from './index';
import { isStyleRule, SCOPES, type Fix, type Problem, type Rule } from './rule';
import { provenSafe } from './safe-fixes';

export interface CheckOptions {
  /** In place of those that apply to the profile. */
  rules?: readonly Rule[];
  /** Called when a rule throws, which costs only that rule's findings. */
  onRuleError?: (rule: string, error: unknown) => void;
}

export const MOST_FINDINGS = 500;
export const TOO_MANY_FINDINGS = 'too-many-findings';

const rulesFor = oncePer((profile: Profile) => RULES.filter(({ scope }) => SCOPES[scope].includes(profile)));

function problemsOf(rule: Rule, description: Description, most: number, { onRuleError }: CheckOptions): Problem[] {
  const problems: Problem[] = [];
  try {
    for (const problem of rule.check(description)) {
      if (problems.push(problem) > most) break;
    }
    return problems;
  } catch (error) {
    if (!onRuleError) throw error;
    onRuleError(rule.id, error);
    return [];
  }
}

const isSuppressed = ({ suppressions }: Draft, rule: string, { start }: Span): boolean =>
  suppressions.some((it) => touches(it, Math.max(start, 0)) && (it.rules.length === 0 || it.rules.includes(rule)));

const isNoteError = (rule: string, severity: Severity): boolean => severity === 'error' && rule.startsWith('note-');

/** The findings in one description, with offsets from its own start. A rule is stopped once it has over `most`. */
export function findingsIn(description: Description, options: CheckOptions, most: number): Finding[] {
  const { draft, profile } = description;
  const findings: Finding[] = [];
  const finish = (fix: Fix): Fix => withLineEnds(fix, draft);
  let noteCause: string | undefined;
  for (const rule of options.rules ?? rulesFor(profile)) {
    for (const problem of problemsOf(rule, description, most, options)) {
      const { span, message, severity = rule.severity, fixes = [], choices } = problem;
      // The first note error is the cause of any others, even if it is silenced.
      if (isNoteError(rule.id, severity) && (noteCause ??= rule.id) !== rule.id) continue;
      const chosen = profile.severities[rule.id] ?? severity;
      if (chosen === 'off' || isSuppressed(draft, rule.id, span)) continue;
      findings.push({
        rule: rule.id,
        severity: chosen,
        message,
        span,
        fixes: fixes.map(finish),
        choices: choices && (() => choices().map(finish)),
      });
    }
  }
  // Style fixes stay within the note's words, where they cannot change how anything else is read.
  const claimed = findings.flatMap(({ rule, fixes }) => (isStyleRule(rule) ? [] : fixes.filter((fix) => fix.auto)));
  const safe = new Set(provenSafe(description, claimed));
  for (const fix of claimed) fix.auto = safe.has(fix);
  return findings;
}

function reportedIn(description: Description, options: CheckOptions): Finding[] {
  const all = findingsIn(description, options, MOST_FINDINGS);
  // Of one rule's several note errors, one is shown: one that Fix All would act on, if any is.
  const cause = all.find(({ rule, severity }) => isNoteError(rule, severity))?.rule;
  const repeats = new Set(all.filter(({ rule, severity }) => rule === cause && severity === 'error'));
  const shown = [...repeats].find(isFixable) ?? [...repeats][0];
  const findings = all.filter((finding) => finding === shown || !repeats.has(finding));
  if (description.offset === 0) return findings;
  const move = (fix: Fix): Fix => inFile(fix, description);
  return findings.map(({ rule, severity, message, span, fixes, choices }) => ({
    rule,
    severity,
    message,
    span: shift(span, description.offset),
    fixes: fixes.map(move),
    choices: choices && (() => choices().map(move)),
  }));
}

function capped(findings: Finding[]): Finding[] {
  if (findings.length <= MOST_FINDINGS) return findings;
  const gravest = findings.toSorted(byGravity);
  const message = `Only the ${MOST_FINDINGS - 1} gravest findings are shown. Fix some to see the rest.`;
  const notice: Finding = { rule: TOO_MANY_FINDINGS, severity: 'info', message, span: spanAt(0), fixes: [] };
  return [notice, ...gravest.slice(0, MOST_FINDINGS - 1)];
}

/** Every finding in a file, in text order. */
export function check(analysis: Analysis, options: CheckOptions = {}): Finding[] {
  const findings = analysis.descriptions.flatMap((description) => reportedIn(description, options));
  return capped(findings).sort((a, b) => a.span.start - b.span.start);
}
