/** The protocol's own requests about a document. */
import { SERVER_COMMANDS } from '../../../common/protocol';
import {
  actionsAt,
  completeAt,
  completeInNoteFile,
  cursorAt,
  cursorInTitle,
  foldsIn,
  hoverAt,
  lensesIn,
  lensesInNoteFile,
  linksIn,
  POLISH_TITLE,
  symbolsIn,
  type Completer,
} from '../service';
import {
  takesCodeActions,
  toCodeAction,
  toCompletionItem,
  toMarkup,
  toSymbols,
} from './capabilities';
import type { Documents } from './documents';
import type { Editor } from './editor';
import { SearchPause } from './search-pause';

export function provideFeatures(editor: Editor, documents: Documents): void {
  const { connection } = editor;
  connection.onCodeAction(async ({ textDocument, range, context }, token) => {
    const checked = await documents.checked(textDocument.uri, token);
    if (!checked || !takesCodeActions(editor.capabilities)) {
      return [];
    }
    return actionsAt(checked, range, context.only)
      .map((action) => toCodeAction(editor, checked, action))
      .filter((action) => action !== undefined);
  });

  const pause = new SearchPause();
  connection.onCompletion(async ({ textDocument, position, context }, token) => {
    const { capabilities, isRelnoteClient } = editor;
    const checked = await documents.checked(textDocument.uri, token);
    const cursor = checked && (cursorInTitle(checked, position) ?? cursorAt(checked, position));
    const hasSnippets =
      capabilities.textDocument?.completion?.completionItem?.snippetSupport === true;
    const { uri } = textDocument;
    const isUnchanged = (): boolean => documents.get(uri)?.document.version === checked?.version;
    const completer: Completer = {
      isRelnoteClient,
      hasSnippets,
      triggerCharacter: context?.triggerCharacter,
      hasPaused: ({ start, query }) => pause.wait(`${uri} ${start}`, query, isUnchanged),
    };
    const list =
      checked?.kind === 'note'
        ? completeInNoteFile(checked, position, isRelnoteClient)
        : cursor && (await completeAt(cursor, completer));
    return (
      list && { ...list, items: list.items.map((item) => toCompletionItem(capabilities, item)) }
    );
  });

  connection.onHover(async ({ textDocument, position }, token) => {
    const checked = await documents.checked(textDocument.uri, token);
    const hover = checked && (await hoverAt(checked, position, !editor.isRelnoteClient));
    return hover && { contents: toMarkup(editor.capabilities, hover.markdown), range: hover.range };
  });

  connection.onCodeLens(async ({ textDocument: { uri } }, token) => {
    const checked = await documents.checked(uri, token);
    if (checked?.kind !== 'draft' && checked?.kind !== 'note') {
      return undefined;
    }
    const lenses = checked.kind === 'draft' ? lensesIn(checked) : lensesInNoteFile(checked);
    return lenses.flatMap(({ range, fate, canPolish }) =>
      [
        { title: fate, command: editor.isRelnoteClient ? 'relnote.showPreview' : '' },
        ...(canPolish ? [{ title: POLISH_TITLE, command: SERVER_COMMANDS.polish }] : []),
      ].map((command) => ({ range, command: { ...command, arguments: [uri, range.start] } })),
    );
  });

  connection.onDocumentLinks(async ({ textDocument }, token) => {
    const draft = await documents.draft(textDocument.uri, token);
    const tooltip = editor.capabilities.textDocument?.documentLink?.tooltipSupport
      ? 'Open on GitHub'
      : undefined;
    return draft && linksIn(draft).map((link) => ({ ...link, tooltip }));
  });

  connection.onDocumentSymbol(async ({ textDocument: { uri } }, token) => {
    const draft = await documents.draft(uri, token);
    return draft && toSymbols(editor.capabilities, uri, symbolsIn(draft));
  });

  connection.onFoldingRanges(async ({ textDocument }, token) => {
    const draft = await documents.draft(textDocument.uri, token);
    return draft && foldsIn(draft);
  });
}
