/** A draft's structure: its outline, its folds, and a lens above each note. */
import { FoldingRangeKind, SymbolKind, type DocumentSymbol, type FoldingRange } from 'vscode-languageserver-types';
import { questionsLeft } from '../assist/form/progress';
import { fateInBrief } from '../assist/note-fate';
import { foldsOf, outlineOf, type OutlineEntry } from '../assist/outline';
import { isPolishable } from '../rules/finding';
import { spanInDocument } from '../text/excerpt';
import type { Range } from '../text/lines';
import { touches } from '../text/span';
import { rangeIn, type CheckedDraft } from './documents';

const KINDS = { message: SymbolKind.File, section: SymbolKind.String, note: SymbolKind.Key };

export const symbolsIn = (checked: CheckedDraft): DocumentSymbol[] =>
  checked.analysis.descriptions.flatMap((description) => {
    const toSymbol = ({ name, kind, span, head, children }: OutlineEntry): DocumentSymbol => ({
      name,
      kind: KINDS[kind],
      range: rangeIn(checked, description, span),
      selectionRange: rangeIn(checked, description, head),
      children: children.map(toSymbol),
    });
    return outlineOf(description).map(toSymbol);
  });

export const foldsIn = (checked: CheckedDraft): FoldingRange[] =>
  checked.analysis.descriptions.flatMap((description) =>
    foldsOf(description).flatMap((fold) => {
      const { start, end } = rangeIn(checked, description, fold);
      const kind = fold.isComment ? FoldingRangeKind.Comment : undefined;
      return end.line > start.line ? { startLine: start.line, endLine: end.line, kind } : [];
    }),
  );

/** `fate` says in brief what becomes of the note. */
export function lensesIn(checked: CheckedDraft): { range: Range; fate: string; canPolish: boolean }[] {
  const polishable = checked.findings.filter(isPolishable);
  return checked.analysis.descriptions.flatMap((description) => {
    const { draft, profile, excerpt } = description;
    // The lens is there from the start, so that the text does not move when the note is typed.
    const isAwaited = questionsLeft(description).some(({ asks }) => asks === 'note');
    return [...new Set(profile.note ? draft.notes.map(({ holder }) => holder) : [])].map((holder) => ({
      range: rangeIn(checked, description, holder.opening),
      fate: isAwaited ? 'not written yet' : fateInBrief(description, holder),
      canPolish: polishable.some(({ span }) => touches(spanInDocument(excerpt, holder), span.start)),
    }));
  });
}
