import type { Obstacle, Report } from '../../../common/report';
import { closedIssues, mayClose, type Analysis, type Description } from '../analysis/analysis';
import { HOLD_LABEL } from '../outcome/prow-blockers';
import { AUTHOR } from '../outcome/prow-commands';
import { knowsGroupOf, labellerOf, runs } from '../profile/profile';
import type { Blocker } from '../profile/program';
import type { Finding } from '../rules/finding';
import { anchorFor, openingLine } from '../rules/placement';
import { offsetInDocument } from '../text/excerpt';
import { groupBy } from '../text/group';
import { positionOf } from '../text/lines';
import { indexBefore, type Span } from '../text/span';
import { countOf } from '../text/words';
import { changelogOf } from './note-fate';

export const personOf = (login: string): string => (login === AUTHOR ? 'you' : `@${login}`);

function labelsOf({ outcome, profile }: Description): Report['labels'] {
  if (labellerOf(profile) === undefined) return undefined;
  const extras = [outcome.noteLabel ?? [], outcome.hold ? HOLD_LABEL : []].flat();
  return {
    set: [...new Set([...outcome.labels, ...extras])],
    rejected: outcome.rejectedLabels.filter((label) => knowsGroupOf(profile, label)),
    unverified: outcome.rejectedLabels.filter((label) => !knowsGroupOf(profile, label)),
  };
}

function ownersLabelsOf({ context, outcome, profile }: Description): Report['ownersLabels'] {
  const owners = runs(profile, 'prow-commands') ? context.owners : undefined;
  const given = owners?.labels.filter(({ label }) => outcome.labels.includes(label)) ?? [];
  return [...groupBy(given, ({ file }) => file)].map(([file, own]) => ({
    file,
    labels: own.map(({ label }) => label),
  }));
}

function whyNothingCloses({ draft, context }: Description): string | undefined {
  if (mayClose(draft, context) || !draft.references.some(({ keyword }) => keyword)) return undefined;
  const base = context.pull?.baseBranch ?? draft.cherryPick?.branch ?? context.branch?.base;
  return `Only a pull request to the default branch closes issues${base ? `, and this one goes to ${base}` : ''}.`;
}

function placeOf({ draft, title }: Description, { topic, span }: Blocker): Span {
  if (span) return span;
  if (topic === 'note') return draft.notes[0]?.holder.opening ?? anchorFor(draft, 'release-note');
  return topic === 'kind' || topic === 'label' ? anchorFor(draft, 'kind') : (title?.span ?? openingLine(draft));
}

function headlineOf(description: Description, blockers: number, flaws: number, isDoubtful: boolean): string {
  const { context, awaitedLabel } = description;
  if (blockers > 0) return `Blocked by ${countOf(blockers, 'problem')}`;
  if (context.hasGitFailed)
    return `${flaws === 0 ? 'No error' : countOf(flaws, 'error')} in the text, but the commits could not be read`;
  if (awaitedLabel !== undefined && !isDoubtful)
    return `Waits for a maintainer's ${awaitedLabel} label${flaws === 0 ? '' : `, with ${countOf(flaws, 'error')}`}`;
  if (flaws === 0) return 'Nothing here blocks the merge';
  return `${isDoubtful ? 'May be blocked' : 'Can merge'}, with ${countOf(flaws, 'error')}`;
}

function cannotClose(description: Description): Report['cannotClose'] {
  const states: Report['cannotClose'] = {};
  for (const name of closedIssues(description)) {
    const fact = description.context.issues?.get(name.toLowerCase());
    if (fact === 'absent') states[name] = 'missing';
    else if (fact?.state === 'merged') states[name] = 'merged';
    else if (fact?.state === 'closed' || fact?.state === 'not-planned') states[name] = 'closed';
  }
  return states;
}

/** The verdict rests on the outcome, so silencing a rule does not hide a blocker. `findings` are those of the whole file. */
export function reportOn(analysis: Analysis, description: Description, findings: readonly Finding[]): Report {
  const { draft, outcome, excerpt, title, context, profile } = description;
  const lineOf = (start: number): number => indexBefore(analysis.lines, start);
  const obstacle = ({ message, span, fixes, choices }: Finding): Obstacle => {
    const { line, character } = positionOf(analysis.lines, span.start);
    const titles = fixes().map((fix) => fix.title);
    return { message, line, quickFixes: { character, titles, hasMore: choices !== undefined } };
  };
  const [start, end] = [excerpt.start + Math.min(0, title?.span?.start ?? 0), excerpt.end];
  const isLast = description === analysis.descriptions.at(-1);
  let errors = findings.filter(
    (it) => it.severity === 'error' && it.span.start >= start && (it.span.start < end || isLast),
  );
  const inWords = (blocker: Blocker): Obstacle => {
    const finding = errors.find(({ explains }) => explains === blocker.topic);
    errors = errors.filter((it) => it !== finding);
    return finding
      ? obstacle(finding)
      : { message: blocker.message, line: lineOf(offsetInDocument(excerpt, placeOf(description, blocker).start)) };
  };
  const certain = description.blockers.filter(({ isDoubtful }) => !isDoubtful);
  const blockers = certain.map(inWords).sort((a, b) => a.line - b.line);
  const doubts = description.blockers.filter(({ isDoubtful }) => isDoubtful).map(inWords);
  const flaws = [...doubts, ...errors.map(obstacle)];
  const count = analysis.descriptions.length;
  return {
    line: lineOf(excerpt.start),
    placeInLog: count > 1 ? { number: analysis.descriptions.indexOf(description) + 1, count } : undefined,
    title: title?.text,
    repository: context.repository,
    host: context.host,
    dialect: profile.dialect.name,
    verdict: blockers.length > 0 ? 'blocked' : flaws.length > 0 || context.hasGitFailed ? 'flawed' : 'clear',
    headline: headlineOf(description, blockers.length, flaws.length, doubts.length > 0),
    blockers,
    awaitedLabel: description.awaitedLabel,
    flaws,
    labels: labelsOf(description),
    ownersLabels: ownersLabelsOf(description),
    assignees: outcome.assignees.map(personOf),
    reviewers: outcome.reviewers.map(personOf),
    closes: closedIssues(description),
    cannotClose: cannotClose(description),
    closesNothingBecause: whyNothingCloses(description),
    changelog: changelogOf(description),
    body: draft.text,
  };
}
