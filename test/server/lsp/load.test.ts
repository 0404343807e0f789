/** The server under load, and with editors that offer or answer less than VS Code. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, it } from 'vitest';
import * as lsp from 'vscode-languageserver-protocol';
import { draft } from '../../support/drafts';
import { TestEditor } from '../../support/lsp';
import { folderWith, repositoryWith } from '../../support/repositories';

const SOON = { timeout: 20_000 };
let editor: TestEditor;

afterEach(async () => expect(await editor.stop()).toBe(0));

async function opened(text: string, capabilities?: lsp.ClientCapabilities) {
  editor = await new TestEditor().start(capabilities);
  return editor.open(join(folderWith(), 'a.pr.md'), text);
}

/** In one write, so that all of them are queued when the server reads the first. */
function queue(messages: object[]) {
  const bodies = messages.map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }));
  editor.server.stdin.write(bodies.map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`).join(''));
}

const typing = (uri: string, version: number, text: string) => ({
  method: 'textDocument/didChange',
  params: { textDocument: { uri, version }, contentChanges: [{ range: lsp.Range.create(7, 0, 7, 0), text }] },
});

/** The server's replies to requests that the test's connection did not send. */
function replies() {
  let output = '';
  editor.server.stdout.on('data', (chunk: Buffer) => (output += chunk.toString()));
  return () =>
    output
      .split(/Content-Length: \d+\r\n\r\n/)
      .filter((body) => body.includes('"id":"') && body.endsWith('}'))
      .map((body) => JSON.parse(body) as lsp.ResponseMessage);
}

describe('of queued messages', () => {
  it('only the newest of 1,000 edits is analysed', async () => {
    const uri = await opened(draft({ description: 'Frees gadgets, as #5 asks.\n'.repeat(2300) }));
    const versions: unknown[] = [];
    editor.connection.onNotification(lsp.PublishDiagnosticsNotification.type, (it) => void versions.push(it.version));
    queue(Array.from({ length: 1000 }, (_, index) => typing(uri, index + 2, 'a')));
    await expect.poll(() => versions.at(-1), SOON).toBe(1001);
    // The pipe holds a third of them at a time, and on a busy machine it can run empty in between.
    expect(versions.length).toBeLessThanOrEqual(4);
  });

  it('a cancelled request gets no result, and another is answered for the text that it was about', async () => {
    const uri = await opened(draft());
    const hover = (id: string) => ({ id, method: 'textDocument/hover', params: editor.after(uri, '```release') });
    const received = replies();
    queue([hover('a'), { method: '$/cancelRequest', params: { id: 'a' } }, hover('b'), typing(uri, 2, '\n\n\n\n\n\n')]);
    await expect.poll(received, SOON).toMatchObject([
      { id: 'a', error: { code: lsp.LSPErrorCodes.RequestCancelled } },
      { id: 'b', result: { contents: { value: expect.stringContaining('release-note') as unknown } } },
    ]);
  });
});

describe('an editor', () => {
  it('that fails to give its settings gets diagnostics, by the settings that it sent', async () => {
    editor = new TestEditor();
    editor.connection.onRequest(lsp.ConfigurationRequest.type, () => new lsp.ResponseError(-32601, 'Not here'));
    await editor.start(undefined, { settings: { rules: { 'kind-missing': 'off' } } });
    const uri = await editor.open(join(folderWith(), 'a.pr.md'), draft({ commands: '/sig node', note: '' }));
    expect(editor.rules(uri)).toEqual(['note-missing']);
  });

  const hoverAndSymbols = async (uri: string) => ({
    hover: (await editor.connection.sendRequest(lsp.HoverRequest.type, editor.after(uri, '/kind b')))?.contents,
    symbols: await editor.connection.sendRequest(lsp.DocumentSymbolRequest.type, { textDocument: { uri } }),
  });

  it('that declares them gets Markdown and nested symbols', async () => {
    const { hover, symbols } = await hoverAndSymbols(await opened(draft()));
    expect(hover).toEqual({ kind: 'markdown', value: expect.stringMatching(/[`*]/) as unknown });
    expect(symbols?.at(-1)).toMatchObject({ children: [{ kind: lsp.SymbolKind.Key }] });
  });

  it('that does not gets plain text and a flat list', async () => {
    const uri = await opened(draft(), {});
    const { hover, symbols } = await hoverAndSymbols(uri);
    expect(hover).toEqual({
      kind: 'plaintext',
      value: expect.stringMatching(/^[^`*\\]*kind\/bug[^`*\\]*$/) as unknown,
    });
    expect(symbols?.filter((symbol) => 'children' in symbol)).toEqual([]);
    expect(symbols?.at(-1)).toMatchObject({
      kind: lsp.SymbolKind.Field,
      location: { uri },
      containerName: symbols?.at(-2)?.name,
    });
  });
});

describe.each(['.relnote.yaml', '.relnote.yml'])('%s', (name) => {
  const MISTAKEN = 'dialect: prow\nlables: []\n';

  it('is checked as it is typed, with no draft open', async () => {
    editor = await new TestEditor().start();
    const uri = await editor.open(join(folderWith(), name), MISTAKEN);
    expect(editor.diagnostics.get(uri)?.diagnostics).toMatchObject([
      { code: 'config-invalid', severity: 1, range: lsp.Range.create(1, 0, 1, 10) },
    ]);
    await editor.edit(uri, lsp.Range.create(1, 0, 1, 6), 'labels');
    expect(editor.rules(uri)).toEqual([]);
  });

  it('is judged by its buffer while it is open, and by the disk for a draft otherwise', async () => {
    const root = repositoryWith({ [name]: MISTAKEN });
    editor = await new TestEditor().start();
    const draftUri = await editor.open(join(root, 'a.pr.md'), '');
    const config = pathToFileURL(join(root, name)).href;
    await expect.poll(() => editor.rules(config), SOON).toHaveLength(1);
    await editor.open(join(root, name), 'dialect: prow\n');
    await editor.edit(draftUri, lsp.Range.create(0, 0, 0, 0), 'a');
    await editor.edit(draftUri, lsp.Range.create(0, 0, 0, 0), 'b');
    expect(editor.rules(config)).toEqual([]);
    await editor.close(config);
    await expect.poll(() => editor.rules(config), SOON).toHaveLength(1);
  });
});
