import { applyEdits, compatibleEdits, type Edit } from '../text/edits';
import { automaticFixOf } from './finding';
import type { SubjectKind } from './rule';
import { findingsIn, type RunOptions } from './runner';

/** `conventions` is what runs on save, `style` is "Polish", and `all` is `--fix`. */
export type FixScope = 'conventions' | 'style' | 'all';

/** One fix can uncover another. Real texts settle in three or four passes. */
const MOST_PASSES = 20;

/** A subject's text after every automatic fix in the scope. If the fixes undo or feed each other, it stays as it was. */
export function fixAll<Subject>(
  kind: SubjectKind<Subject>,
  subject: Subject,
  scope: FixScope,
  options: RunOptions<Subject> = {},
): string {
  let current = subject;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const findings = findingsIn(kind, current, { ...options, most: Infinity });
    const editsOf = (isStyle: boolean): Edit[] =>
      compatibleEdits(
        findings.filter(({ group }) => (group === 'style') === isStyle).flatMap((it) => automaticFixOf(it) ?? []),
      );
    // What holds a note is mended before its words, and apart from them, since that is how the fixes were tried.
    let edits = scope === 'style' ? [] : editsOf(false);
    if (edits.length === 0 && scope !== 'conventions') edits = editsOf(true);
    if (edits.length === 0) return kind.textOf(current);
    current = kind.withText(current, applyEdits(kind.textOf(current), edits));
  }
  return kind.textOf(subject);
}
