/** The lens above each note, which says what will become of it. */
import type { Description } from '../analysis/analysis';
import { questionsLeft } from '../assist/form/progress';
import { noteLensText } from '../assist/report/changelog-entry';
import { noteFileLensText } from '../assist/note-files/hover';
import { isPolishable, type Finding } from '../rules/finding';
import { spanInDocument } from '../text/excerpt';
import { rangeOf, type TextRange } from '../text/lines';
import { touches, type Span } from '../text/span';
import type { Checked, CheckedDraft, CheckedNoteFile } from './checked';
import { rangeIn } from './cursor';

export interface NoteLens {
  range: TextRange;
  /** Says in a few words what will become of the note. */
  title: string;
  canPolish: boolean;
}

function anyStartsIn(findings: readonly Finding[], span: Span): boolean {
  return findings.some((finding) => touches(span, finding.span.start));
}

function lensesInDescription(
  checked: CheckedDraft,
  description: Description,
  polishable: readonly Finding[],
): NoteLens[] {
  const { draft, profile, excerpt } = description;
  if (!profile.note) {
    return [];
  }

  // The lens is there from the start, so that the text does not move when the note is typed.
  const isUnwritten = questionsLeft(description).some(({ asks }) => asks === 'note');
  // Notes that are written in one block or section share a lens.
  const holders = new Set(draft.notes.map(({ holder }) => holder));
  return [...holders].map((holder) => ({
    range: rangeIn(checked, description, holder.opening),
    title: isUnwritten ? 'not written yet' : noteLensText(description, holder),
    canPolish: anyStartsIn(polishable, spanInDocument(excerpt, holder)),
  }));
}

function lensesInNoteFile(
  { file, lines }: CheckedNoteFile,
  polishable: readonly Finding[],
): NoteLens[] {
  const lenses = file.notes.map((note) => ({
    range: rangeOf(lines, note.place.span),
    title: noteFileLensText(file, note),
    canPolish: anyStartsIn(polishable, note.place.span),
  }));
  // A note that is a line of the changelog shows its place by itself, so it needs a lens only for
  // Polish.
  const isChangelog = file.store.changelog !== undefined;
  return isChangelog ? lenses.filter(({ canPolish }) => canPolish) : lenses;
}

/** Gives nothing for a document that is neither a description nor a note file. */
export function lensesIn(checked: Checked): NoteLens[] | undefined {
  if (checked.kind !== 'draft' && checked.kind !== 'note') {
    return undefined;
  }
  const polishable = checked.findings.filter(isPolishable);
  if (checked.kind === 'note') {
    return lensesInNoteFile(checked, polishable);
  }
  return checked.analysis.descriptions.flatMap((description) =>
    lensesInDescription(checked, description, polishable),
  );
}
