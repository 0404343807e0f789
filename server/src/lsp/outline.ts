import { FoldingRangeKind, SymbolKind, type DocumentSymbol, type FoldingRange } from 'vscode-languageserver/node';
import { foldsOf, outlineOf, type OutlineEntry } from '../assist/outline';
import { rangeIn, type Drafts } from './drafts';
import type { Editor } from './editor';

const KINDS = { message: SymbolKind.File, section: SymbolKind.String, note: SymbolKind.Key };

export function provideOutline(editor: Editor, drafts: Drafts): void {
  editor.connection.onDocumentSymbol(async ({ textDocument }) => {
    const judged = await drafts.judged(textDocument.uri);
    return judged?.analysis.descriptions.flatMap((description) => {
      const toSymbol = ({ name, kind, span, head, children }: OutlineEntry): DocumentSymbol => ({
        name,
        kind: KINDS[kind],
        range: rangeIn(judged, description, span),
        selectionRange: rangeIn(judged, description, head),
        children: children.map(toSymbol),
      });
      return outlineOf(description).map(toSymbol);
    });
  });

  editor.connection.onFoldingRanges(async ({ textDocument }) => {
    const judged = await drafts.judged(textDocument.uri);
    return judged?.analysis.descriptions.flatMap((description) =>
      foldsOf(description).flatMap((fold): FoldingRange[] => {
        const { start, end } = rangeIn(judged, description, fold);
        const kind = fold.isComment ? FoldingRangeKind.Comment : undefined;
        return end.line > start.line ? [{ startLine: start.line, endLine: end.line, kind }] : [];
      }),
    );
  });
}
