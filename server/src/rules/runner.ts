/** Runs the rules on any kind of subject, and turns the problems that they report into findings. */
import type { Suppression } from '../draft/suppressions';
import type { Severity } from '../profile/profile';
import { applyEdits } from '../text/edits';
import { withLineEnds } from '../text/fix';
import { once } from '../text/lazy';
import { covers, touches } from '../text/span';
import { MOST_FINDINGS, type Finding } from './finding';
import { fixesOf, type Fix, type Problem, type Rule, type SubjectKind } from './rule';
import { passingFixes, type Candidate } from './trial';

export interface CheckOptions {
  /** Called when a rule throws, which costs only that rule's findings. */
  onRuleError?: (rule: string, error: unknown) => void;
}

export interface RunOptions<Subject> extends CheckOptions {
  /** Only these rules run, in place of all that apply to the subject. */
  rules?: readonly Rule<Subject>[];
  /** A rule is stopped once it has found more than this. */
  most?: number;
}

/** A problem with the rule that reported it. */
interface RuleReport<Subject> {
  rule: Rule<Subject>;
  problem: Problem;
}

/** A report that is shown, with the severity that the project gives it. */
interface ShownReport<Subject> extends RuleReport<Subject> {
  severity: Severity;
  message: string;
  /** The problem's fixes, before the automatic ones are tried. */
  untriedFixes: () => Fix[];
}

const CANNOT_BE_SILENCED = 'No comment silences this, because it blocks the merge.';

/** Whether a report is an error before the project's settings change its severity. */
function isError<Subject>({ rule, problem }: RuleReport<Subject>): boolean {
  return (problem.severity ?? rule.severity) === 'error';
}

function runRule<Subject>(
  rule: Rule<Subject>,
  subject: Subject,
  options: RunOptions<Subject>,
): RuleReport<Subject>[] {
  const { most = MOST_FINDINGS, onRuleError } = options;
  const reports: RuleReport<Subject>[] = [];
  try {
    for (const problem of rule.check(subject)) {
      reports.push({ rule, problem });
      if (reports.length > most) {
        break;
      }
    }
    return reports;
  } catch (error) {
    if (!onRuleError) {
      throw error;
    }
    onRuleError(rule.id, error);
    return [];
  }
}

/**
 * Runs the rules. If one that `causesOthers` reports, the rules run again on the text as its fix
 * would leave it, and only the problems that are still there are kept beside it.
 */
function runRules<Subject>(
  kind: SubjectKind<Subject>,
  subject: Subject,
  options: RunOptions<Subject>,
): RuleReport<Subject>[] {
  const reportsIn = (checked: Subject): RuleReport<Subject>[] => {
    const rules = options.rules ?? kind.rulesFor(checked);
    return rules.flatMap((rule) => runRule(rule, checked, options));
  };
  const reports = reportsIn(subject);
  const severities = kind.severitiesOf(subject);
  const cause = reports.find(({ rule }) => rule.causesOthers && severities[rule.id] !== 'off');
  if (!cause) {
    return reports;
  }

  const [fix] = fixesOf(cause.problem);
  const fixed = kind.withText(subject, applyEdits(kind.textOf(subject), fix?.edits ?? []));
  const remaining = new Set(reportsIn(fixed).map(({ problem }) => problem.message));
  return reports.filter((report) => report === cause || remaining.has(report.problem.message));
}

/** Whether an error of `rule` explains an error of `other`, directly or through a third rule. */
export function supersedes<Subject>(rule: Rule<Subject>, other: Rule<Subject>): boolean {
  return rule.supersedes?.some((named) => named === other || supersedes(named, other)) ?? false;
}

/** Drops each error that another error explains, even if that one is silenced. */
function withoutSuperseded<Subject>(
  reports: readonly RuleReport<Subject>[],
): RuleReport<Subject>[] {
  const errors = reports.filter(isError);
  const rulesWithErrors = [...new Set(errors.map(({ rule }) => rule))];
  const isExplained = (report: RuleReport<Subject>): boolean =>
    rulesWithErrors.some((rule) => supersedes(rule, report.rule));
  return reports.filter((report) => !isError(report) || !isExplained(report));
}

/** Whether a comment such as `<!-- relnote-disable -->` applies to a report. */
function silences<Subject>(suppression: Suppression, report: RuleReport<Subject>): boolean {
  const { start } = report.problem.span;
  if (suppression.keepsErrors) {
    return covers(suppression, start) && !isError(report);
  }
  const namesRule = suppression.rules.length === 0 || suppression.rules.includes(report.rule.id);
  // A span in a title, which stands above the subject's text, has a negative start.
  return namesRule && touches(suppression, Math.max(start, 0));
}

function changesSomething({ edits, elsewhere = [], renameTo }: Fix): boolean {
  return edits.length > 0 || elsewhere.length > 0 || renameTo !== undefined;
}

/** The fixes that change something, with the line ends that the text uses. */
function usableFixes(fixes: readonly Fix[], text: string): Fix[] {
  return fixes.filter(changesSomething).map((fix) => withLineEnds(fix, text));
}

/** Applies the project's severities and the text's silencing comments. */
function reportsToShow<Subject>(
  kind: SubjectKind<Subject>,
  subject: Subject,
  reports: readonly RuleReport<Subject>[],
): ShownReport<Subject>[] {
  const severities = kind.severitiesOf(subject);
  const suppressions = kind.suppressionsIn(subject);
  const shown: ShownReport<Subject>[] = [];
  for (const report of reports) {
    const { rule, problem } = report;
    const severity = severities[rule.id] ?? problem.severity ?? rule.severity;
    if (severity === 'off') {
      continue;
    }

    let { message } = problem;
    const silencers = suppressions.filter((suppression) => silences(suppression, report));
    if (silencers.length > 0) {
      const mayBlock = silencers.some(({ blockingRules }) => blockingRules?.includes(rule.id));
      const blocksMerge = mayBlock && (severity === 'error' || isError(report));
      if (!blocksMerge) {
        continue;
      }
      message = `${message} ${CANNOT_BE_SILENCED}`;
    }

    const untriedFixes = once(() => usableFixes(fixesOf(problem), kind.textOf(subject)));
    shown.push({ rule, problem, severity, message, untriedFixes });
  }
  return shown;
}

/**
 * Tries the automatic fixes of the style rules, or else of all others, and gives those that pass.
 */
function tryFixes<Subject>(
  kind: SubjectKind<Subject>,
  subject: Subject,
  reports: readonly ShownReport<Subject>[],
  isStyle: boolean,
): Set<Fix> {
  const candidates: Candidate<Subject>[] = [];
  for (const { rule, problem, untriedFixes } of reports) {
    if ((rule.group === 'style') !== isStyle) {
      continue;
    }
    for (const fix of untriedFixes()) {
      if (fix.auto) {
        candidates.push({ rule, message: problem.message, fix });
      }
    }
  }
  return passingFixes(kind, subject, candidates, isStyle);
}

function findingOf<Subject>(
  report: ShownReport<Subject>,
  text: string,
  passedFixes: () => Set<Fix>,
): Finding {
  const { rule, severity, message, untriedFixes } = report;
  const { span, pull, choices } = report.problem;
  // An automatic fix that fails its trial is still offered.
  const afterTrial = (fix: Fix): Fix =>
    fix.auto && !passedFixes().has(fix) ? { ...fix, auto: false } : fix;
  return {
    rule: rule.id,
    group: rule.group,
    explains: rule.explains,
    severity,
    message,
    span,
    pull,
    fixes: () => untriedFixes().map(afterTrial),
    choices: choices && (() => usableFixes(choices(), text)),
  };
}

/** The findings in one subject, with offsets from the start of its text. */
export function findingsIn<Subject>(
  kind: SubjectKind<Subject>,
  subject: Subject,
  options: RunOptions<Subject> = {},
): Finding[] {
  const reports = withoutSuperseded(runRules(kind, subject, options));
  const shown = reportsToShow(kind, subject, reports);

  // The trials run only once someone asks for a fix.
  const passedStyleFixes = once(() => tryFixes(kind, subject, shown, true));
  const passedOtherFixes = once(() => tryFixes(kind, subject, shown, false));
  const text = kind.textOf(subject);
  return shown.map((report) => {
    const passedFixes = report.rule.group === 'style' ? passedStyleFixes : passedOtherFixes;
    return findingOf(report, text, passedFixes);
  });
}
