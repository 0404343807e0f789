/** Runs the rules on a subject of any kind, and applies severities, silencing comments and the trial of fixes. */
import type { Suppression } from '../draft/suppressions';
import { applyEdits } from '../text/edits';
import { withLineEnds } from '../text/fix';
import { once } from '../text/lazy';
import { covers, touches } from '../text/span';
import { MOST_FINDINGS, type Finding } from './finding';
import { fixesOf, type Fix, type Problem, type Rule, type SubjectKind } from './rule';
import { passingFixes } from './trial';

export interface CheckOptions {
  /** Called when a rule throws, which costs only that rule's findings. */
  onRuleError?: (rule: string, error: unknown) => void;
}

export interface RunOptions<Subject> extends CheckOptions {
  /** In place of all that apply. */
  rules?: readonly Rule<Subject>[];
  /** A rule is stopped once it has found more than this. */
  most?: number;
}

interface Reported<Subject> {
  rule: Rule<Subject>;
  problem: Problem;
}

function reportsOf<Subject>(rule: Rule<Subject>, subject: Subject, options: RunOptions<Subject>): Reported<Subject>[] {
  const { most = MOST_FINDINGS, onRuleError } = options;
  const reports: Reported<Subject>[] = [];
  try {
    for (const problem of rule.check(subject)) if (reports.push({ rule, problem }) > most) break;
    return reports;
  } catch (error) {
    if (!onRuleError) throw error;
    onRuleError(rule.id, error);
    return [];
  }
}

export const supersedes = <Subject>(rule: Rule<Subject>, other: Rule<Subject>): boolean =>
  rule.supersedes?.some((it) => it === other || supersedes(it, other)) ?? false;

/** An error that another explains is dropped, even if that one is silenced. */
function withoutConsequences<Subject>(reports: readonly Reported<Subject>[]): Reported<Subject>[] {
  const isError = ({ rule, problem }: Reported<Subject>): boolean => (problem.severity ?? rule.severity) === 'error';
  const causes = [...new Set(reports.filter(isError).map(({ rule }) => rule))];
  return reports.filter((it) => !isError(it) || !causes.some((cause) => supersedes(cause, it.rule)));
}

const OVERRULED = 'No comment silences this, because it blocks the merge.';

function silences<Subject>(suppression: Suppression, { rule, problem }: Reported<Subject>): boolean {
  const { start } = problem.span;
  if (suppression.keepsErrors) return covers(suppression, start) && (problem.severity ?? rule.severity) !== 'error';
  const namesRule = suppression.rules.length === 0 || suppression.rules.includes(rule.id);
  return namesRule && touches(suppression, Math.max(start, 0));
}

/** The findings in one subject, with offsets from the start of its text. */
export function findingsIn<Subject>(
  kind: SubjectKind<Subject>,
  subject: Subject,
  options: RunOptions<Subject> = {},
): Finding[] {
  const text = kind.textOf(subject);
  const severities = kind.severitiesOf(subject);
  const suppressions = kind.suppressionsIn(subject);
  const finished = (fixes: readonly Fix[]): Fix[] =>
    fixes
      .filter(({ edits, elsewhere = [], renameTo }) => edits.length + elsewhere.length > 0 || renameTo !== undefined)
      .map((fix) => withLineEnds(fix, text));
  const reportsIn = (it: Subject): Reported<Subject>[] =>
    (options.rules ?? kind.rulesFor(it)).flatMap((rule) => reportsOf(rule, it, options));
  let reports = reportsIn(subject);
  const cause = reports.find(({ rule }) => rule.causesOthers && severities[rule.id] !== 'off');
  if (cause) {
    const left = reportsIn(kind.withText(subject, applyEdits(text, fixesOf(cause.problem)[0]?.edits ?? [])));
    const messages = new Set(left.map(({ problem }) => problem.message));
    reports = reports.filter((it) => it === cause || messages.has(it.problem.message));
  }
  const shown = withoutConsequences(reports).flatMap(({ rule, problem }) => {
    const severity = severities[rule.id] ?? problem.severity ?? rule.severity;
    const silencers = suppressions.filter((it) => silences(it, { rule, problem }));
    const isError = [severity, problem.severity ?? rule.severity].includes('error');
    const isOverruled = isError && silencers.some(({ blockingRules }) => blockingRules?.includes(rule.id));
    if (severity === 'off' || (silencers.length > 0 && !isOverruled)) return [];
    return { rule, problem, severity, isOverruled, untried: once(() => finished(fixesOf(problem))) };
  });

  function trial(isStyle: boolean): Set<Fix> {
    const candidates = shown
      .filter(({ rule }) => (rule.group === 'style') === isStyle)
      .flatMap(({ rule, problem: { message }, untried }) =>
        untried().flatMap((fix) => (fix.auto ? { rule, message, fix } : [])),
      );
    return passingFixes(kind, subject, candidates, isStyle);
  }
  const [passedStyle, passedOthers] = [once(() => trial(true)), once(() => trial(false))];
  return shown.map(({ rule, problem: { message, span, pull, choices }, severity, isOverruled, untried }) => {
    const passed = rule.group === 'style' ? passedStyle : passedOthers;
    return {
      rule: rule.id,
      group: rule.group,
      explains: rule.explains,
      severity,
      message: isOverruled ? `${message} ${OVERRULED}` : message,
      span,
      pull,
      fixes: () => untried().map((fix) => (fix.auto && !passed().has(fix) ? { ...fix, auto: false } : fix)),
      choices: choices && (() => finished(choices())),
    };
  });
}
