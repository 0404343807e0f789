/** A description's structure, for the editor's outline and for folding. */
import {
  FoldingRangeKind,
  SymbolKind,
  type DocumentSymbol,
  type FoldingRange,
} from 'vscode-languageserver-types';
import type { Description } from '../analysis/analysis';
import { foldsOf, outlineOf, type OutlineEntry } from '../assist/navigation/outline';
import type { CheckedDraft } from './checked';
import { rangeIn } from './cursor';

const SYMBOL_KINDS = { message: SymbolKind.File, section: SymbolKind.String, note: SymbolKind.Key };

function toSymbol(
  checked: CheckedDraft,
  description: Description,
  entry: OutlineEntry,
): DocumentSymbol {
  return {
    name: entry.name,
    kind: SYMBOL_KINDS[entry.kind],
    range: rangeIn(checked, description, entry.span),
    selectionRange: rangeIn(checked, description, entry.head),
    children: entry.children.map((child) => toSymbol(checked, description, child)),
  };
}

export function symbolsIn(checked: CheckedDraft): DocumentSymbol[] {
  const symbols: DocumentSymbol[] = [];
  for (const description of checked.analysis.descriptions) {
    for (const entry of outlineOf(description)) {
      symbols.push(toSymbol(checked, description, entry));
    }
  }
  return symbols;
}

export function foldsIn(checked: CheckedDraft): FoldingRange[] {
  const ranges: FoldingRange[] = [];
  for (const description of checked.analysis.descriptions) {
    for (const fold of foldsOf(description)) {
      const { start, end } = rangeIn(checked, description, fold);
      const kind = fold.isComment ? FoldingRangeKind.Comment : undefined;
      if (end.line > start.line) {
        ranges.push({ startLine: start.line, endLine: end.line, kind });
      }
    }
  }
  return ranges;
}
