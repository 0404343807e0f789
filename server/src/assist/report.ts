import type { Obstacle, Report, Unchecked } from '../../../common/report';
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
import { keptChangelog } from './kept-notes';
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

/** A status bar has room for one name. */
function uncheckedInShort(unchecked: readonly Unchecked[]): string {
  const [first = '', ...others] = new Set(unchecked.map(({ file }) => file));
  const name = first.slice(first.lastIndexOf('/') + 1);
  return others.length === 0 ? name : `${name} and ${others.length} more`;
}

function headlineOf(description: Description, blockers: number, doubts: number, flaws: number): string {
  const { context, awaitedLabel, unchecked } = description;
  const withErrors = flaws === 0 ? '' : `, with ${countOf(flaws, 'error')}`;
  if (context.pull?.state === 'merged') return `Merged${withErrors}`;
  if (blockers > 0) return `Blocked by ${countOf(blockers, 'problem')}`;
  if (context.hasGitFailed)
    return `${flaws === 0 ? 'No error' : countOf(flaws, 'error')} in the text, but the commits could not be read`;
  if (doubts > 0) return `May be blocked by ${countOf(doubts, 'problem')}`;
  if (awaitedLabel !== undefined) return `Waits for a maintainer's ${awaitedLabel} label${withErrors}`;
  if (unchecked.length > 0) return `No blocker found${withErrors}; not checked: ${uncheckedInShort(unchecked)}`;
  return flaws === 0 ? 'Nothing here blocks the merge' : `Can merge${withErrors}`;
}

function verdictOf({ context, unchecked }: Description, blockers: number, flaws: number): Report['verdict'] {
  if (blockers > 0) return 'blocked';
  if (flaws > 0 || context.hasGitFailed) return 'flawed';
  return unchecked.length > 0 ? 'unchecked' : 'clear';
}

/** Where a project takes notes both from files and from descriptions, the branch's files come first. */
function entryOf(description: Description): Report['changelog'] {
  const { keptNotes } = description.context;
  const isKept =
    keptNotes && !description.draft.isMergeMessage && (!description.profile.note || keptNotes.files?.length);
  return isKept ? keptChangelog(keptNotes) : changelogOf(description);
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
  const isInside = ({ span }: Finding): boolean => span.start >= start && (span.start < end || isLast);
  let unused = findings.filter((finding) => finding.severity !== 'info' && isInside(finding));
  const inWords = (blocker: Blocker): Obstacle => {
    const mayExplain = ({ severity }: Finding): boolean => severity === 'error' || blocker.isDoubtful === true;
    const finding = unused.find((it) => it.explains === blocker.topic && mayExplain(it));
    unused = unused.filter((it) => it !== finding);
    const { message, inFile } = blocker;
    if (finding) return { ...obstacle(finding), inFile };
    return { message, inFile, line: lineOf(offsetInDocument(excerpt, placeOf(description, blocker).start)) };
  };
  // Nothing blocks a merge that is done, though the changelog can still go wrong.
  const pending = context.pull?.state === 'merged' ? [] : description.blockers;
  const certain = pending.filter(({ isDoubtful }) => !isDoubtful);
  const blockers = certain.map(inWords).sort((a, b) => a.line - b.line);
  const doubts = pending.filter(({ isDoubtful }) => isDoubtful).map(inWords);
  const errors = unused.filter(({ severity }) => severity === 'error');
  const flaws = [...doubts, ...errors.map(obstacle)];
  const count = analysis.descriptions.length;
  return {
    line: lineOf(excerpt.start),
    placeInLog: count > 1 ? { number: analysis.descriptions.indexOf(description) + 1, count } : undefined,
    title: title?.text,
    repository: context.repository,
    host: context.host,
    dialect: profile.dialect.name,
    verdict: verdictOf(description, blockers.length, flaws.length),
    headline: headlineOf(description, blockers.length, doubts.length, flaws.length),
    blockers,
    awaitedLabel: description.awaitedLabel,
    flaws,
    unchecked: description.unchecked,
    labels: labelsOf(description),
    ownersLabels: ownersLabelsOf(description),
    assignees: outcome.assignees.map(personOf),
    reviewers: outcome.reviewers.map(personOf),
    closes: closedIssues(description),
    cannotClose: cannotClose(description),
    closesNothingBecause: whyNothingCloses(description),
    changelog: entryOf(description),
    body: draft.text,
  };
}
