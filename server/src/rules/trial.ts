/** The one trial of automatic fixes: they are applied to a copy, which must show no harm and no need to apply them again. */
import { applyEdits, compatibleEdits, type Edit } from '../text/edits';
import { indexBefore, overlaps, spanAt } from '../text/span';
import type { Fix, Rule, SubjectKind } from './rule';

/** An automatic fix, with the rule and the message of the problem that it mends. */
export interface Candidate<Subject> {
  rule: Rule<Subject>;
  message: string;
  fix: Fix;
}

/** Each trial reads the whole text again, so without a limit many bad fixes would take quadratic time. */
const MOST_TRIALS = 16;

const growthOf = ({ start, end, text }: Edit): number => text.length - (end - start);

/** Whether a problem is reported again where its fix was made. A fix that shortens the text cannot go on for ever. */
function recurs<Subject>(after: Subject, candidates: readonly Candidate<Subject>[], edits: readonly Edit[]): boolean {
  const growing = candidates.filter(({ fix }) => fix.edits.reduce((sum, edit) => sum + growthOf(edit), 0) >= 0);
  const owners = new Map(growing.flatMap((it) => it.fix.edits.map((edit) => [edit, it] as const)));
  let shift = 0;
  const written = edits
    .toSorted((a, b) => a.start - b.start)
    .map((edit) => {
      const span = spanAt(edit.start + shift, edit.text.length);
      shift += growthOf(edit);
      return { ...span, owner: owners.get(edit) };
    });
  return [...new Set(growing.map(({ rule }) => rule))].some((rule) =>
    Array.from(rule.check(after)).some(({ span, message }) => {
      const place = written[indexBefore(written, span.end)];
      return place?.owner?.rule === rule && place.owner.message === message && overlaps(place, span);
    }),
  );
}

/** The fixes that pass. All are tried together, and if that fails, half by half. */
export function passingFixes<Subject>(
  kind: SubjectKind<Subject>,
  before: Subject,
  candidates: readonly Candidate<Subject>[],
  isStyle: boolean,
): Set<Fix> {
  function pass(tried: readonly Candidate<Subject>[]): boolean {
    const fixes = tried.map(({ fix }) => fix);
    const edits = compatibleEdits(fixes);
    const after = kind.withText(before, applyEdits(kind.textOf(before), edits));
    return kind.isHarmless(before, after, { fixes, isStyle }) && !recurs(after, tried, edits);
  }
  let passed: Candidate<Subject>[] = [];
  let trials = 0;
  function admit(some: readonly Candidate<Subject>[]): void {
    if (some.length === 0 || trials++ >= MOST_TRIALS) return;
    const together = [...passed, ...some];
    if (pass(together)) passed = together;
    else if (some.length > 1)
      for (const half of [some.slice(0, some.length >> 1), some.slice(some.length >> 1)]) admit(half);
  }
  admit(candidates);
  return new Set(passed.map(({ fix }) => fix));
}
