import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import * as lsp from 'vscode-languageserver-protocol/node';
import { SERVER_COMMANDS } from '../../../common/protocol';
import { ReviewRequest, StepRequest, SyncRequest, UndoRequest } from '../../../common/review-protocol';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import { startGitHub } from '../../support/github/server';
import { MODERN, TestEditor } from '../../support/lsp';
import { drafts, map, mapName, note, type Files } from '../../support/releases';
import { commit, folderWith, repositoryWith, write } from '../../support/repositories';

const BASE = drafts(note(1, 'Added a gadget.', { sigs: ['node'] }), note(2, 'Added a gizmo.'));
const CAPABILITIES: lsp.ClientCapabilities = {
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true, resourceOperations: ['create'] } },
  textDocument: { ...MODERN, hover: { contentFormat: ['markdown'] } },
};

async function editing(files: Files, env?: NodeJS.ProcessEnv) {
  const folder = folderWith(files);
  const editor = await new TestEditor(env).start(CAPABILITIES);
  onTestFinished(async () => {
    await editor.stop();
  });
  const open = (name: string) => editor.open(join(folder, name), files[name] ?? '');
  const actions = async (uri: string, after: string, only?: string[]) => {
    const { textDocument, position } = editor.after(uri, after);
    const params = { textDocument, range: { start: position, end: position }, context: { diagnostics: [], only } };
    return (await editor.connection.sendRequest(lsp.CodeActionRequest.type, params)) as lsp.CodeAction[];
  };
  const hover = async (uri: string, after: string) =>
    (
      (await editor.connection.sendRequest(lsp.HoverRequest.type, editor.after(uri, after)))
        ?.contents as lsp.MarkupContent
    ).value;
  return { folder, editor, open, actions, hover };
}

it('mends a map, and polishes it only when asked', async () => {
  const { editor, open, actions } = await editing({ ...BASE, ...map(1, 'Add a gadget: the --gadget flag # sic') });
  const uri = await open(mapName(1));
  expect(editor.rules(uri)).toEqual(['map-invalid']);
  await editor.edit(uri, lsp.Range.create(2, 39, 2, 45), '');
  await editor.apply((await actions(uri, 'Add', ['source.fixAll']))[0]?.edit);
  expect(editor.document(uri).getText()).toBe(map(1, '|-\n    Add a gadget: the --gadget flag.')[mapName(1)]);
  await editor.connection.sendRequest(lsp.ExecuteCommandRequest.type, {
    command: SERVER_COMMANDS.polish,
    arguments: [uri],
  });
  expect(editor.document(uri).getText()).toBe(map(1, '|-\n    Added a gadget: the `--gadget` flag.')[mapName(1)]);
});

it('shows the pull request on `pr`, and the entry on `text`', async () => {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  github.addPull('kubernetes/kubernetes', { number: 1, title: 'Bring gadgets', state: 'merged' });
  const { open, hover } = await editing(
    { ...BASE, ...map(1, 'added a gasket.', '  kinds: [bug]\n') },
    { GITHUB_API_URL: github.url },
  );
  const uri = await open(mapName(1));
  const card = await hover(uri, 'pr: 1');
  expect([card.includes('Bring gadgets'), card.includes('erging your')]).toEqual([true, false]);
  expect(await hover(uri, 'gasket')).toBe(
    'It will be published under **Bug or Regression**:\n\n````text\n- Added a gasket. (#1, @example-author) [SIG Node]\n````',
  );
});

it('offers to create a map from an entry that was edited by hand', async () => {
  const markdown = (BASE[DRAFT_MARKDOWN] ?? '').replace('gizmo', 'fine gizmo');
  const { folder, open, actions } = await editing({ ...BASE, [DRAFT_MARKDOWN]: markdown });
  const [action] = await actions(await open(DRAFT_MARKDOWN), 'fine');
  const uri = pathToFileURL(join(folder, mapName(2))).href;
  expect(action?.edit?.documentChanges).toMatchObject([
    { kind: 'create', uri },
    { textDocument: { uri, version: null }, edits: [{ newText: map(2, '|-\n    Added a fine gizmo.')[mapName(2)] }] },
    { textDocument: { uri: pathToFileURL(join(folder, DRAFT_JSON)).href } },
  ]);
});

it('judges a file again when another of its release changes, in the editor or on disk', async () => {
  const { folder, editor, open } = await editing({ ...BASE, ...map(1, 'Added a gadget.') });
  const [uri, json] = [await open(mapName(1)), await open(DRAFT_JSON)];
  expect(editor.rules(uri)).toEqual([]);
  const { position } = editor.after(json, '"text": "Added a ');
  await editor.edit(json, { start: position, end: position }, 'new ');
  await expect.poll(() => editor.rules(uri)).toEqual(['release-out-of-sync']);
  await editor.close(json);
  await expect.poll(() => editor.rules(uri)).toEqual([]);
  write(folder, drafts(note(2, 'Added a gizmo.')));
  await expect.poll(() => editor.rules(uri), { timeout: 10_000 }).toEqual(['map-unused']);
});

const draftsIn = (folder: string) =>
  Object.fromEntries(Object.keys(BASE).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

it('accepts a note into its map and both drafts, and takes that back whole or not at all', async () => {
  const { folder, editor } = await editing(BASE);
  const place = { folder, trusted: true };
  const step = { id: '2', action: 'accept', text: 'Added a gasket.' } as const;
  const accept = async () => (await editor.connection.sendRequest(StepRequest, { ...place, step })).undo ?? [];
  const undo = await accept();
  const accepted = drafts(
    note(1, 'Added a gadget.', { sigs: ['node'] }),
    note(2, 'Added a gasket.', { is_mapped: true }),
  );
  expect(draftsIn(folder)).toEqual(accepted);
  await editor.connection.sendRequest(UndoRequest, { ...place, undo });
  expect([draftsIn(folder), existsSync(join(folder, mapName(2)))]).toEqual([BASE, false]);

  const again = await accept();
  write(folder, map(2, 'Added a fine gasket.'));
  await expect(editor.connection.sendRequest(UndoRequest, { ...place, undo: again })).rejects.toThrow('has changed');
  expect(draftsIn(folder)).toEqual(accepted);
});

it('keeps a later correction in the review and in a sync, until the user chooses the map', async () => {
  const { editor } = await editing({});
  const wording = (text: string) => drafts(note(1, text, { is_mapped: true }));
  const folder = commit(repositoryWith({ ...wording('Added a gasket.'), ...map(1, 'Added a gasket.') }), 'Map');
  commit(folder, 'Correct', wording('Added a gusset.'));
  const place = { folder, trusted: true };
  expect(await editor.connection.sendRequest(ReviewRequest, place)).toMatchObject({
    sections: [{ items: [{ text: 'Added a gusset.' }] }],
    awaitingSync: 0,
  });
  const { changed, kept } = await editor.connection.sendRequest(SyncRequest, place);
  expect([changed, kept]).toMatchObject([[], [{ pull: 1, inMap: 'Added a gasket.', inDrafts: 'Added a gusset.' }]]);
  await editor.connection.sendRequest(SyncRequest, { ...place, overwrite: kept });
  expect(draftsIn(folder)).toEqual(wording('Added a gasket.'));
});

it('leaves other YAML and JSON alone', async () => {
  const { folder, editor } = await editing({});
  for (const [name, languageId] of [
    ['maps/world.yaml', 'yaml'],
    ['a.json', 'json'],
  ] as const) {
    const uri = pathToFileURL(join(folder, name)).href;
    await editor.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, {
      textDocument: { uri, languageId, version: 1, text: 'a: [' },
    });
    await expect.poll(() => editor.rules(uri)).toEqual([]);
  }
});

it('says so if a map is not checked because its draft cannot be read', async () => {
  const { folder, editor } = await editing({ ...BASE, [DRAFT_JSON]: '\0' });
  const textDocument = { uri: pathToFileURL(join(folder, mapName(1))).href, languageId: 'yaml', version: 1, text: '' };
  await editor.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
  await expect.poll(() => editor.messages.join('\n'), { timeout: 10_000 }).toContain('is not checked: cannot read');
});
