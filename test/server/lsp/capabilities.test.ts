import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import * as lsp from 'vscode-languageserver-protocol/node';
import { block, draft } from '../../support/drafts';
import { TestEditor } from '../../support/lsp';
import { folderWith } from '../../support/repositories';

const SLOPPY = draft({ note: block('N/A') });

async function opened(capabilities: lsp.ClientCapabilities) {
  const editor = await new TestEditor().start(capabilities);
  onTestFinished(async () => {
    await editor.stop();
  });
  const uri = await editor.open(join(folderWith(), 'a.pr.md'), SLOPPY);
  const { textDocument, position } = editor.after(uri, 'N/');
  const range = { start: position, end: position };
  const actions = await editor.connection.sendRequest(lsp.CodeActionRequest.type, {
    textDocument,
    range,
    context: { diagnostics: [] },
  });
  return { editor, uri, textDocument, actions };
}

it('sends an editor that declares nothing only what the first version of the protocol has', async () => {
  const { editor, uri, textDocument } = await opened({});
  const { connection } = editor;
  const list = (await connection.sendRequest(
    lsp.CompletionRequest.type,
    editor.after(uri, '/kind '),
  )) as lsp.CompletionList;
  const symbols = await connection.sendRequest(lsp.DocumentSymbolRequest.type, { textDocument });
  const links = await connection.sendRequest(lsp.DocumentLinkRequest.type, { textDocument });
  expect(JSON.stringify([editor.diagnostics.get(uri), list, links])).not.toMatch(
    /"(?:codeDescription|version|labelDetails|tooltip)"/,
  );
  expect(Math.max(...[...list.items, ...(symbols ?? [])].map(({ kind = 0 }) => kind))).toBeLessThanOrEqual(18);
  expect([list.items[0]?.detail, editor.rules(uri)]).toEqual([expect.any(String), ['note-none-spelling']]);
});

it('gives plain edits, and no preference, to an editor that declares only code action literals', async () => {
  const codeActionLiteralSupport = { codeActionKind: { valueSet: [] } };
  const { uri, actions } = await opened({ textDocument: { codeAction: { codeActionLiteralSupport } } });
  const { edit, ...rest } = actions?.[0] as lsp.CodeAction;
  expect([Object.keys(edit?.changes ?? {}), Object.keys(rest)]).toEqual([[uri], ['title', 'kind', 'diagnostics']]);
});

it('offers no code actions to an editor without code action literals', async () => {
  const { editor, uri, actions } = await opened({
    workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } },
  });
  expect(editor.rules(uri)).toEqual(['note-none-spelling']);
  expect(actions).toEqual([]);
});
