/** A draft as a form: its stops, what its keys do, and how much of it is left to answer. */
import type { FormView, KeyPress, Sheet, ShownStop } from '../../../common/form';
import type { Obstacle, Report } from '../../../common/report';
import type { Description } from '../analysis/analysis';
import { foldedGuidance, guidanceAsMarkdown, hintFor, keyHintFor, nameOf, questionAt } from '../assist/form/hints';
import { pressKey } from '../assist/form/keys';
import { awaitsAnswer, questionsLeft } from '../assist/form/progress';
import { isLeftToAnswer, type Stop } from '../assist/form/stop';
import { stopsIn } from '../assist/form/stops';
import { reportOn } from '../assist/report';
import type { Finding } from '../rules/finding';
import { sectionEmpty } from '../rules/structure/section-empty';
import { templateLeftover } from '../rules/structure/template-leftover';
import { spanInDocument } from '../text/excerpt';
import { indexBefore, shift, type Span } from '../text/span';
import { countOf } from '../text/words';
import type { CheckedDraft, Cursor } from './documents';

/** A log holds several descriptions, and none of them is a form. */
function formOf({ analysis }: CheckedDraft): Description | undefined {
  const [description, another] = analysis.descriptions;
  return another || description?.draft.isMergeMessage ? undefined : description;
}

function shownStop(description: Description, stop: Stop): ShownStop {
  const { excerpt } = description;
  return {
    ...spanInDocument(excerpt, stop),
    state: stop.state,
    isLeftToAnswer: isLeftToAnswer(stop),
    reach: spanInDocument(excerpt, stop.reach),
    hint: hintFor(description, stop),
    keyHint: keyHintFor(stop),
    guidance: guidanceAsMarkdown(questionAt(description, stop)?.guidance ?? ''),
  };
}

export function formViewOf(checked: CheckedDraft, version: number): FormView | null {
  const description = formOf(checked);
  if (!description) return null;
  const lineOf = (offset: number): number => indexBefore(checked.lines, description.excerpt.start + offset);
  // The middle is still inside if a line or two are added above before the editor folds it.
  const middleLine = ({ start, end }: Span): number => Math.floor((lineOf(start) + lineOf(end)) / 2);
  return {
    version,
    stops: stopsIn(description).map((stop) => shownStop(description, stop)),
    foldedLines: foldedGuidance(description).map(middleLine),
  };
}

export const afterFormKey = ({ analysis }: CheckedDraft, press: KeyPress): Sheet => pressKey(press, analysis.context);

/** The findings that only say that a question is still open. An instruction that is left in view is not one of them. */
export function findingsThatWait(checked: CheckedDraft): Set<Finding> {
  const description = formOf(checked);
  if (!description || checked.findings.length === 0) return new Set();
  const open = questionsLeft(description);
  const waits = ({ rule, explains, span }: Finding): boolean => {
    if (rule === sectionEmpty.id) return open.some(({ asks }) => asks === 'text');
    return rule !== templateLeftover.id && awaitsAnswer(open, explains, shift(span, -description.excerpt.start));
  };
  return new Set(checked.findings.filter(waits));
}

function asQuestion({ lines }: CheckedDraft, description: Description, stop: Stop): Obstacle {
  const line = indexBefore(lines, description.excerpt.start + stop.start);
  return { message: nameOf(description, stop), line };
}

/** Prow reads whatever follows a bare command as its labels, and marks an empty note as one that is needed. */
function labelsSoFar(labels: NonNullable<Report['labels']>, open: readonly Stop[]): Report['labels'] {
  const lacksNote = open.some(({ asks }) => asks === 'note');
  const lacksLabel = open.some(({ asks }) => asks === 'label');
  const set = labels.set.filter((label) => !(lacksNote && label.includes('release-note')));
  return lacksLabel ? { set, rejected: [], unverified: [] } : { ...labels, set };
}

/** While questions are left, the editor counts those. It speaks of blockers only if something else is wrong. */
export function reportAt({ checked, description }: Cursor): Report {
  const open = description === formOf(checked) ? questionsLeft(description) : [];
  if (open.length === 0) return reportOn(checked.analysis, description, checked.findings);

  const waiting = findingsThatWait(checked);
  const findings = checked.findings.filter((finding) => !waiting.has(finding));
  const blockers = description.blockers.filter(({ topic }) => !awaitsAnswer(open, topic));
  const soFar = { ...description, blockers };
  const report = reportOn({ ...checked.analysis, descriptions: [soFar] }, soFar, findings);
  const labels = report.labels && labelsSoFar(report.labels, open);
  const questions = open.map((stop) => asQuestion(checked, description, stop));
  const left = `${countOf(open.length, 'question')} left`;
  const isWrong = report.blockers.length + report.flaws.length > 0;
  if (isWrong) return { ...report, labels, questions, headline: `${report.headline}, and ${left}` };
  return { ...report, labels, questions, headline: left };
}
