/** A draft as a form: its stops, what its keys do, and how much of it is left to answer. */
import type { FormView, KeyPress, FormText, ShownStop } from '../../../common/form';
import type { Report } from '../../../common/report';
import type { Description } from '../analysis/analysis';
import {
  foldedGuidance,
  guidanceAsMarkdown,
  hintFor,
  keyHintFor,
  nameOfStop,
  questionAt,
} from '../assist/form/hints';
import { pressKey } from '../assist/form/keys';
import { awaitsAnswer, questionsLeft } from '../assist/form/progress';
import { isLeftToAnswer, type Stop } from '../assist/form/stop';
import { stopsIn } from '../assist/form/stops';
import { reportOn } from '../assist/report/report';
import type { Finding } from '../rules/finding';
import { sectionEmpty } from '../rules/structure/section-empty';
import { templateLeftover } from '../rules/structure/template-leftover';
import { spanInDocument } from '../text/excerpt';
import { indexBefore, shift } from '../text/span';
import { countOf } from '../text/words';
import type { CheckedDraft } from './checked';
import type { DescriptionCursor } from './cursor';

/**
 * Gives the description that is filled in as a form. A log has none, even if it holds only one
 * message.
 */
function formOf({ analysis }: CheckedDraft): Description | undefined {
  const [description, another] = analysis.descriptions;
  if (another || description?.draft.isMergeMessage) {
    return undefined;
  }
  return description;
}

/** Gives the document's line for an offset in one of its descriptions. */
function lineOf(checked: CheckedDraft, description: Description, offset: number): number {
  return indexBefore(checked.lines, description.excerpt.start + offset);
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

/** Gives what the editor draws of the form: its stops, and the guidance to fold away. */
export function formViewOf(checked: CheckedDraft, version: number): FormView | null {
  const description = formOf(checked);
  if (!description) {
    return null;
  }

  // A fold is named by its middle line, which stays inside it if a line or two are added above.
  const foldedLines = foldedGuidance(description).map(({ start, end }) => {
    const firstLine = lineOf(checked, description, start);
    const lastLine = lineOf(checked, description, end);
    return Math.floor((firstLine + lastLine) / 2);
  });
  const stops = stopsIn(description).map((stop) => shownStop(description, stop));
  return { version, stops, foldedLines };
}

/** Gives the text and the selection after a key of the form, such as Tab, is pressed. */
export function afterFormKey(checked: CheckedDraft, press: KeyPress): FormText {
  return pressKey(press, checked.analysis.context);
}

function isAboutOpenQuestion(
  finding: Finding,
  description: Description,
  questions: readonly Stop[],
): boolean {
  // An instruction that is left in view is a mistake, whatever is still to be answered.
  if (finding.rule === templateLeftover.id) {
    return false;
  }
  if (finding.rule === sectionEmpty.id) {
    return questions.some(({ asks }) => asks === 'text');
  }
  const spanInDescription = shift(finding.span, -description.excerpt.start);
  return awaitsAnswer(questions, finding.explains, spanInDescription);
}

/** Gives the findings that only say that a question of the form has not been answered yet. */
export function findingsOnOpenQuestions(checked: CheckedDraft): Set<Finding> {
  const description = formOf(checked);
  if (!description || checked.findings.length === 0) {
    return new Set();
  }
  const questions = questionsLeft(description);
  return new Set(
    checked.findings.filter((finding) => isAboutOpenQuestion(finding, description, questions)),
  );
}

/** Leaves out the labels that Prow would give only because a question is still open. */
function labelsSoFar(
  labels: NonNullable<Report['labels']>,
  questions: readonly Stop[],
): Report['labels'] {
  // Prow marks an empty note as one that is needed.
  const lacksNote = questions.some(({ asks }) => asks === 'note');
  const set = lacksNote
    ? labels.set.filter((label) => !label.includes('release-note'))
    : labels.set;

  // Prow reads whatever follows a bare `/kind` as its labels.
  const lacksLabel = questions.some(({ asks }) => asks === 'label');
  if (lacksLabel) {
    return { set, rejected: [], unverified: [] };
  }
  return { ...labels, set };
}

/** Reports on a form without the findings, blockers and labels that its open questions cause. */
function reportSoFar(
  checked: CheckedDraft,
  description: Description,
  questions: readonly Stop[],
): Report {
  const onOpenQuestions = findingsOnOpenQuestions(checked);
  const findings = checked.findings.filter((finding) => !onOpenQuestions.has(finding));
  const blockers = description.blockers.filter(({ topic }) => !awaitsAnswer(questions, topic));
  const soFar = { ...description, blockers };

  const report = reportOn({ ...checked.analysis, descriptions: [soFar] }, soFar, findings);
  return { ...report, labels: report.labels && labelsSoFar(report.labels, questions) };
}

/**
 * Gives the report that the editor shows. While questions are open, its headline counts those,
 * and speaks of blockers only if something else is wrong.
 */
export function reportAt({ checked, description }: DescriptionCursor): Report {
  const openStops = description === formOf(checked) ? questionsLeft(description) : [];
  if (openStops.length === 0) {
    return reportOn(checked.analysis, description, checked.findings);
  }

  const report = reportSoFar(checked, description, openStops);
  const questions = openStops.map((stop) => ({
    message: nameOfStop(description, stop),
    line: lineOf(checked, description, stop.start),
  }));
  const countLeft = `${countOf(questions.length, 'question')} left`;
  const hasMistakes = report.blockers.length > 0 || report.flaws.length > 0;
  const headline = hasMistakes ? `${report.headline}, and ${countLeft}` : countLeft;
  return { ...report, questions, headline };
}
