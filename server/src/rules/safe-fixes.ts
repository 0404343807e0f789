import { closedIssues, withBody, type Description } from '../analysis/analysis';
import type { Draft } from '../draft/draft';
import { NOTE_NEEDED } from '../outcome/prow-note';
import { applyEdits, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { findCovering, textOf } from '../text/span';
import type { Fix } from './rule';

/** Beyond this many, trying fixes one by one would make checking quadratic. */
const MOST_TRIED_SINGLY = 6;

/** No command, reference or markup. */
const PLAIN_WORDS = /^[a-z][a-z #/:]*$/i;

/** The edits of as many fixes as can be applied together. Fixes that touch wait for a later pass. */
export function compatibleEdits(fixes: readonly Fix[]): Edit[] {
  const reach = ({ edits }: Fix): { start: number; end: number; edits: Edit[] } => ({
    start: edits.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: edits.reduce((most, { end }) => Math.max(most, end), -Infinity),
    edits,
  });
  let done = -Infinity;
  return fixes
    .map(reach)
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, end, edits }) => {
      if (start < done || (start === done && start === end)) return [];
      done = end;
      return edits;
    });
}

/** Swapping a whole line of plain words for another, outside the note, needs no trial. */
function staysInPlainLine({ text, lines, noteBlocks }: Draft, { edits }: Fix): boolean {
  return edits.every((edit) => {
    const { start, end } = lineAt(lines, edit.start);
    const isWholeLine = start === edit.start && end === edit.end && !findCovering(noteBlocks, start);
    return isWholeLine && PLAIN_WORDS.test(textOf(text, edit)) && PLAIN_WORDS.test(edit.text);
  });
}

function keepsMeaning(before: Description, fixes: readonly Fix[]): boolean {
  const after = withBody(before, applyEdits(before.draft.text, compatibleEdits(fixes)));
  const labels = new Set(after.outcome.labels);
  return (
    closedIssues(before).join() === closedIssues(after).join() &&
    before.outcome.labels.every((label) => labels.has(label)) &&
    (after.outcome.noteLabel !== NOTE_NEEDED || before.outcome.noteLabel === NOTE_NEEDED)
  );
}

/**
 * The fixes that, tried on the text, lose no label, close the same issues and do not block the merge. A small edit
 * can change how everything after it is read, so this is checked here once and not argued in each rule.
 */
export function provenSafe(description: Description, fixes: readonly Fix[]): readonly Fix[] {
  if (fixes.every((fix) => staysInPlainLine(description.draft, fix)) || keepsMeaning(description, fixes)) return fixes;
  if (fixes.length > MOST_TRIED_SINGLY) return [];
  return fixes.reduce<Fix[]>((safe, fix) => (keepsMeaning(description, [...safe, fix]) ? [...safe, fix] : safe), []);
}
