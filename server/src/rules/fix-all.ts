import { applyEdits, compatibleEdits, type Edit } from '../text/edits';
import { automaticFixOf, type Finding } from './finding';
import type { SubjectKind } from './rule';
import { findingsIn, type RunOptions } from './runner';

/** `conventions` is what runs on save, `style` is "Polish", and `all` is `--fix`. */
export type FixScope = 'conventions' | 'style' | 'all';

/** One fix can uncover another. Real texts settle in three or four passes. */
const MOST_PASSES = 20;

function automaticEdits(findings: readonly Finding[]): Edit[] {
  const fixes = findings.map(automaticFixOf).filter((fix) => fix !== undefined);
  return compatibleEdits(fixes);
}

/** The edits of one pass. Style fixes come last and by themselves, as they were tried. */
function nextEdits(findings: readonly Finding[], scope: FixScope): Edit[] {
  if (scope !== 'style') {
    const edits = automaticEdits(findings.filter(({ group }) => group !== 'style'));
    if (edits.length > 0 || scope === 'conventions') {
      return edits;
    }
  }
  return automaticEdits(findings.filter(({ group }) => group === 'style'));
}

/**
 * A subject's text after every automatic fix in the scope. If the fixes never settle, because
 * they undo or cause each other, the text stays as it was.
 */
export function fixAll<Subject>(
  kind: SubjectKind<Subject>,
  subject: Subject,
  scope: FixScope,
  options: RunOptions<Subject> = {},
): string {
  let current = subject;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const findings = findingsIn(kind, current, { ...options, most: Infinity });
    const edits = nextEdits(findings, scope);
    if (edits.length === 0) {
      return kind.textOf(current);
    }
    current = kind.withText(current, applyEdits(kind.textOf(current), edits));
  }
  return kind.textOf(subject);
}
