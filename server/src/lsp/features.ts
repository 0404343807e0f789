/** Answers the standard requests of the Language Server Protocol about a document. */
import type { CodeLens, CompletionList, CompletionParams } from 'vscode-languageserver/node';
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
  linksIn,
  POLISH_TITLE,
  symbolsIn,
  type Checked,
  type NoteLens,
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
import type { DocumentVersion } from './open-document';
import { SearchPause } from './search-pause';

function provideCodeActions(editor: Editor, documents: Documents): void {
  editor.connection.onCodeAction(async ({ textDocument, range, context }, token) => {
    const checked = await documents.checked(textDocument.uri, token);
    if (!checked || !takesCodeActions(editor.capabilities)) {
      return [];
    }
    return actionsAt(checked, range, context.only)
      .map((action) => toCodeAction(editor, checked, action))
      .filter((action) => action !== undefined);
  });
}

function provideCompletion(editor: Editor, documents: Documents): void {
  const searchPause = new SearchPause();

  async function complete(
    checked: Checked & DocumentVersion,
    { position, context }: CompletionParams,
  ): Promise<CompletionList | undefined> {
    const { capabilities, isRelnoteClient } = editor;
    if (checked.kind === 'note') {
      return completeInNoteFile(checked, position, isRelnoteClient);
    }
    const cursor = cursorInTitle(checked, position) ?? cursorAt(checked, position);
    if (!cursor) {
      return undefined;
    }

    const { uri, version } = checked;
    const isUnchanged = (): boolean => documents.get(uri)?.document.version === version;
    return completeAt(cursor, {
      isRelnoteClient,
      hasSnippets: capabilities.textDocument?.completion?.completionItem?.snippetSupport === true,
      triggerCharacter: context?.triggerCharacter,
      hasPaused: ({ start, query }) => searchPause.wait(`${uri} ${start}`, query, isUnchanged),
    });
  }

  editor.connection.onCompletion(async (params, token) => {
    const checked = await documents.checked(params.textDocument.uri, token);
    const list = checked && (await complete(checked, params));
    if (!list) {
      return undefined;
    }
    const items = list.items.map((item) => toCompletionItem(editor.capabilities, item));
    return { ...list, items };
  });
}

function provideHovers(editor: Editor, documents: Documents): void {
  editor.connection.onHover(async ({ textDocument, position }, token) => {
    const checked = await documents.checked(textDocument.uri, token);
    // Relnote's own client shows its own card for an issue.
    const wantsIssueCards = !editor.isRelnoteClient;
    const hover = checked && (await hoverAt(checked, position, wantsIssueCards));
    if (!hover) {
      return undefined;
    }
    return { contents: toMarkup(editor.capabilities, hover.markdown), range: hover.range };
  });
}

/** A note gets a lens that says what becomes of it, and a second one if it can be polished. */
function toCodeLenses(editor: Editor, uri: string, lens: NoteLens): CodeLens[] {
  const { range, title, canPolish } = lens;
  // Other editors have no preview, and show a lens with an empty command as plain text.
  const commands = [{ title, command: editor.isRelnoteClient ? 'relnote.showPreview' : '' }];
  if (canPolish) {
    commands.push({ title: POLISH_TITLE, command: SERVER_COMMANDS.polish });
  }
  return commands.map((command) => ({
    range,
    command: { ...command, arguments: [uri, range.start] },
  }));
}

function provideCodeLenses(editor: Editor, documents: Documents): void {
  editor.connection.onCodeLens(async ({ textDocument }, token) => {
    const checked = await documents.checked(textDocument.uri, token);
    const lenses = checked && lensesIn(checked);
    return lenses?.flatMap((lens) => toCodeLenses(editor, textDocument.uri, lens));
  });
}

function provideLinks(editor: Editor, documents: Documents): void {
  editor.connection.onDocumentLinks(async ({ textDocument }, token) => {
    const draft = await documents.draft(textDocument.uri, token);
    const showsTooltips = editor.capabilities.textDocument?.documentLink?.tooltipSupport;
    const tooltip = showsTooltips ? 'Open on GitHub' : undefined;
    return draft && linksIn(draft).map((link) => ({ ...link, tooltip }));
  });
}

function provideOutline(editor: Editor, documents: Documents): void {
  editor.connection.onDocumentSymbol(async ({ textDocument }, token) => {
    const draft = await documents.draft(textDocument.uri, token);
    return draft && toSymbols(editor.capabilities, textDocument.uri, symbolsIn(draft));
  });

  editor.connection.onFoldingRanges(async ({ textDocument }, token) => {
    const draft = await documents.draft(textDocument.uri, token);
    return draft && foldsIn(draft);
  });
}

export function provideFeatures(editor: Editor, documents: Documents): void {
  provideCodeActions(editor, documents);
  provideCompletion(editor, documents);
  provideHovers(editor, documents);
  provideCodeLenses(editor, documents);
  provideLinks(editor, documents);
  provideOutline(editor, documents);
}
