/**
 * Tries automatic fixes on a copy of the text. A fix passes if it does no harm there, and its
 * problem is gone.
 */
import { applyEdits, compatibleEdits, type Edit } from '../text/edits';
import { findOverlapping, spanAt, type Span } from '../text/span';
import type { Fix, Rule, SubjectKind } from './rule';

/** An automatic fix, with the rule and the message of the problem that it mends. */
export interface Candidate<Subject> {
  rule: Rule<Subject>;
  message: string;
  fix: Fix;
}

/** Each trial reads the whole text again, so without a limit many bad fixes take quadratic time. */
const MOST_TRIALS = 16;

/** Where an edit's text stands once all the edits are applied. */
interface AppliedEdit extends Span {
  edit: Edit;
}

const growthOf = ({ start, end, text }: Edit): number => text.length - (end - start);

function shortensText({ edits }: Fix): boolean {
  let growth = 0;
  for (const edit of edits) {
    growth += growthOf(edit);
  }
  return growth < 0;
}

function locateApplied(edits: readonly Edit[]): AppliedEdit[] {
  const applied: AppliedEdit[] = [];
  let growthSoFar = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    applied.push({ edit, ...spanAt(edit.start + growthSoFar, edit.text.length) });
    growthSoFar += growthOf(edit);
  }
  return applied;
}

/** Whether a problem is reported again where its fix was made, so that fixing might never end. */
function recurs<Subject>(
  after: Subject,
  candidates: readonly Candidate<Subject>[],
  edits: readonly Edit[],
): boolean {
  // A fix that shortens the text may be needed again, since that cannot go on for ever.
  const suspects = candidates.filter(({ fix }) => !shortensText(fix));
  const suspectsByEdit = new Map<Edit, Candidate<Subject>>();
  for (const suspect of suspects) {
    for (const edit of suspect.fix.edits) {
      suspectsByEdit.set(edit, suspect);
    }
  }

  const applied = locateApplied(edits);
  const rules = new Set(suspects.map(({ rule }) => rule));
  for (const rule of rules) {
    for (const { span, message } of rule.check(after)) {
      const appliedThere = findOverlapping(applied, span);
      const suspect = appliedThere && suspectsByEdit.get(appliedThere.edit);
      if (suspect?.rule === rule && suspect.message === message) {
        return true;
      }
    }
  }
  return false;
}

/** The fixes that pass. All are tried together, and if that fails, half by half. */
export function passingFixes<Subject>(
  kind: SubjectKind<Subject>,
  before: Subject,
  candidates: readonly Candidate<Subject>[],
  isStyle: boolean,
): Set<Fix> {
  function passTogether(tried: readonly Candidate<Subject>[]): boolean {
    const fixes = tried.map(({ fix }) => fix);
    const edits = compatibleEdits(fixes);
    const after = kind.withText(before, applyEdits(kind.textOf(before), edits));
    return kind.isHarmless(before, after, { fixes, isStyle }) && !recurs(after, tried, edits);
  }

  let passed: Candidate<Subject>[] = [];
  let trials = 0;
  function tryBatch(batch: readonly Candidate<Subject>[]): void {
    if (batch.length === 0 || trials >= MOST_TRIALS) {
      return;
    }
    trials += 1;

    const together = [...passed, ...batch];
    if (passTogether(together)) {
      passed = together;
    } else if (batch.length > 1) {
      const middle = Math.floor(batch.length / 2);
      tryBatch(batch.slice(0, middle));
      tryBatch(batch.slice(middle));
    }
  }

  tryBatch(candidates);
  return new Set(passed.map(({ fix }) => fix));
}
