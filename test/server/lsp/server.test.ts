import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterEach, describe, expect, it } from 'vitest';
import * as lsp from 'vscode-languageserver-protocol';
import { SERVER_COMMANDS } from '../../../common/protocol';
import { block, crlf, draft } from '../../support/drafts';
import { startGitHub, type FakeGitHub } from '../../support/github/server';
import { TestEditor } from '../../support/lsp';
import { folderWith, git, KUBERNETES_REMOTES, repositoryWith, standInGit, write } from '../../support/repositories';
import { TEMPLATES } from '../../support/templates';

const SOON = { timeout: 15_000 };
let editor: TestEditor;
let github: FakeGitHub | undefined;

afterEach(async () => {
  expect(await editor.stop()).toBe(0);
  await github?.close();
});

async function opened(text: string, folder = folderWith(), env?: NodeJS.ProcessEnv) {
  editor = await new TestEditor(env).start();
  return editor.open(join(folder, 'a.pr.md'), text);
}

async function actionsAt(uri: string, text: string, only?: string[]) {
  const { textDocument, position } = editor.after(uri, text);
  const params = { textDocument, range: { start: position, end: position }, context: { diagnostics: [], only } };
  return (await editor.connection.sendRequest(lsp.CodeActionRequest.type, params)) as lsp.CodeAction[];
}

const hoverAt = async (uri: string, text: string) =>
  ((await editor.connection.sendRequest(lsp.HoverRequest.type, editor.after(uri, text)))?.contents as lsp.MarkupContent)
    .value;

describe('a draft', () => {
  it('is judged as it is typed, in UTF-16 columns, and cleared when it closes', async () => {
    const uri = await opened(crlf(draft({ issues: '🐳 池 fixes #1, #2' })));
    expect(editor.diagnostics.get(uri)?.diagnostics).toMatchObject([
      { code: 'issue-list', severity: 2, range: lsp.Range.create(11, 15, 11, 17) },
    ]);
    await editor.edit(uri, lsp.Range.create(11, 15, 11, 15), 'fixes ');
    expect(editor.diagnostics.get(uri)).toMatchObject({ version: 2, diagnostics: [] });
    await editor.edit(uri, lsp.Range.create(2, 0, 3, 0), '');
    expect(editor.rules(uri)).toEqual(['kind-missing']);
    await editor.close(uri);
    expect(editor.rules(uri)).toEqual([]);
  });

  it("links each finding to its rule's line in the shipped reference", async () => {
    const uri = await opened(draft({ note: '' }));
    const link = new URL(editor.diagnostics.get(uri)?.diagnostics[0]?.codeDescription?.href ?? '');
    expect(readFileSync(fileURLToPath(link), 'utf8').split('\n')[Number(link.hash.slice(2)) - 1]).toBe(
      '### note-missing',
    );
  });

  it('has quick fixes, then ways to silence the rule', async () => {
    const uri = await opened(draft({ commands: '/kind bug\n/sig nod' }));
    const actions = await actionsAt(uri, '/sig no');
    expect(actions.map(({ title }) => title)).toEqual([
      'Change to sig/node',
      'Silence label-unknown here',
      'Silence label-unknown in this draft',
    ]);
    await editor.apply(actions[0]?.edit);
    expect(editor.document(uri).getText()).toBe(draft());
  });

  it('is fixed on save without rewording, and polished from a lens', async () => {
    const uri = await opened(
      crlf(draft({ commands: '/Kind bug\n/sig node', note: block('fix a leak in the gadget cache') })),
    );
    await editor.apply((await actionsAt(uri, '', ['source.fixAll']))[0]?.edit);
    expect(editor.document(uri).getText()).toBe(crlf(draft({ note: block('fix a leak in the gadget cache') })));
    const titles = async () =>
      (await editor.connection.sendRequest(lsp.CodeLensRequest.type, { textDocument: { uri } }))?.map(
        ({ command }) => command?.title,
      );
    expect(await titles()).toEqual(['release-note · changelog: Bug or Regression', 'Polish release note']);
    expect((await actionsAt(uri, 'a leak', ['refactor'])).map(({ kind }) => kind)).toEqual(['refactor.rewrite.polish']);
    await editor.connection.sendRequest(lsp.ExecuteCommandRequest.type, {
      command: SERVER_COMMANDS.polish,
      arguments: [uri],
    });
    expect([editor.document(uri).getText(), await titles()]).toEqual([
      crlf(draft()),
      ['release-note · changelog: Bug or Regression'],
    ]);
  });

  it('folds by section and comment, and links its references', async () => {
    const uri = await opened(
      draft({ description: '<!--\nWhy?\n-->\nSee GH-5 and a/b#6.' }),
      repositoryWith({}, KUBERNETES_REMOTES),
    );
    const folds = await editor.connection.sendRequest(lsp.FoldingRangeRequest.type, { textDocument: { uri } });
    expect(folds).toEqual(
      expect.arrayContaining([
        { startLine: 5, endLine: 10 },
        { startLine: 7, endLine: 9, kind: 'comment' },
      ]),
    );
    const links = await editor.connection.sendRequest(lsp.DocumentLinkRequest.type, { textDocument: { uri } });
    expect(links?.map(({ target }) => target)).toEqual(
      ['kubernetes/kubernetes/issues/5', 'a/b/issues/6', 'kubernetes/kubernetes/issues/77'].map(
        (path) => `https://github.com/${path}`,
      ),
    );
  });

  it('over 1 MiB gets one refusal', async () => {
    const uri = await opened('Fixes #\n'.repeat(140_000));
    expect(editor.diagnostics.get(uri)?.diagnostics.map(({ message }) => message)).toEqual([
      expect.stringContaining('larger than 1 MiB'),
    ]);
  });

  it('is served to an editor with no optional capability', async () => {
    editor = await new TestEditor().start(
      {},
      { settings: { rules: { 'section-missing': 'off', 'sig-missing': 'off' } } },
    );
    const uri = await editor.open(join(folderWith(), 'a.pr.md'), '/kind bug\nrel');
    expect(editor.rules(uri)).toEqual(['note-missing']);
    const { items } = (await editor.connection.sendRequest(
      lsp.CompletionRequest.type,
      editor.after(uri, 'rel'),
    )) as lsp.CompletionList;
    expect(items.map(({ textEdit }) => textEdit?.newText)).toEqual([block('')]);
    // It has not said that it can apply an edit in any way.
    expect(await actionsAt(uri, '/kind')).toEqual([]);
  });
});

describe('its surroundings', () => {
  it('apply without a reload: settings, template, remotes and config', async () => {
    const root = repositoryWith();
    const uri = await opened('/kind bug\n', root);
    expect(editor.rules(uri)).toEqual([]);
    write(root, { '.github/pull_request_template.md': TEMPLATES.podman });
    await expect.poll(() => editor.rules(uri), SOON).toEqual(['note-missing']);
    git(root, 'remote', 'add', 'upstream', KUBERNETES_REMOTES.upstream);
    await expect.poll(() => editor.rules(uri), SOON).toContain('sig-missing');
    await editor.configure({ rules: { 'sig-missing': 'off' } });
    await expect.poll(() => editor.rules(uri), SOON).toEqual(['note-missing']);

    const config = pathToFileURL(join(root, '.relnote.yaml')).href;
    write(root, { '.relnote.yaml': 'dialect: github\nlables: []\n' });
    await expect
      .poll(() => editor.diagnostics.get(config)?.diagnostics, SOON)
      .toMatchObject([{ range: { start: { line: 1 } } }]);
    expect(editor.rules(uri)).toEqual([]);
    rmSync(new URL(config));
    await expect.poll(() => editor.rules(config), SOON).toEqual([]);
  });

  it('do not hold up the first diagnostics when git hangs', async () => {
    // It ends only when told to. A server that waited for it would have killed it before sending any diagnostics.
    const hanging = standInGit(
      'cd "$(dirname "$0")"; while [ -e calls -a ! -e go ]; do sleep 0.05; done; echo "done $*" >> calls',
    );
    const root = repositoryWith({}, KUBERNETES_REMOTES);
    appendFileSync(join(root, '.git', 'config'), '[include]\npath = more\n');
    const uri = await opened(draft({ note: '' }), root, {
      PATH: hanging.folder + delimiter + (process.env.PATH ?? ''),
    });
    await expect.poll(() => readFileSync(hanging.calls, 'utf8'), SOON).toContain('config --list');
    expect(editor.rules(uri)).toEqual(['note-missing']);
    write(hanging.folder, { go: '' });
    await expect.poll(() => readFileSync(hanging.calls, 'utf8'), SOON).toMatch(/^done .* config --list/m);
  });
});

describe('with a token in the environment', () => {
  async function online(text: string) {
    const server = (github = await startGitHub());
    server.addUser('example-author', 'a-token');
    server.addLabels('kubernetes/kubernetes', ['kind/bug', 'sig/node', 'sig/brand-new']);
    server.addIssue('kubernetes/kubernetes', { number: 77, title: 'Gadgets leak', state: 'not-planned' });
    server.addIssue('kubernetes/kubernetes', { number: 78, title: 'Gadgets are slow' });
    const uri = await opened(text, folderWith(), {
      GITHUB_API_URL: server.url,
      GH_REPO: 'kubernetes/kubernetes',
      GH_TOKEN: 'a-token',
    });
    return { uri, server };
  }

  it('facts arrive after the first diagnostics, and serve hovers and completion', async () => {
    const { uri, server } = await online(draft({ commands: '/kind bug\n/sig brand-new', description: 'See #slow' }));
    expect(editor.rules(uri)).toEqual(['label-unknown']);
    await expect.poll(() => editor.rules(uri), SOON).toEqual(['issue-closed']);
    expect(await hoverAt(uri, 'Fixes #7')).toMatch(/Gadgets leak[^]*Closed as not planned/);
    const labelsAfter = async (text: string) =>
      (
        (await editor.connection.sendRequest(lsp.CompletionRequest.type, editor.after(uri, text))) as lsp.CompletionList
      ).items.map(({ label }) => label);
    expect([await labelsAfter('/sig '), await labelsAfter('#slow')]).toEqual([
      ['node', 'brand-new'],
      ['#slow', '#78 Gadgets are slow'],
    ]);
    expect(server.requests.filter(({ path }) => path.endsWith('/77'))).toMatchObject([
      { headers: { authorization: expect.stringContaining('a-token') as unknown } },
    ]);
  });

  it('typing does not wait for a GitHub that never answers', async () => {
    const { uri, server } = await online(draft());
    server.fault('*', 'hang');
    await expect.poll(() => server.requests.length, SOON).toBeGreaterThan(0);
    await editor.edit(uri, lsp.Range.create(2, 0, 3, 0), '');
    expect(editor.rules(uri)).toEqual(['kind-missing']);
    expect(await hoverAt(uri, 'Fixes #7')).toMatch(/did not answer/);
    expect(editor.messages).toEqual([]);
  });

  it('one setting turns all network use off', async () => {
    const { uri, server } = await online('');
    await editor.configure({ github: { enabled: false }, rules: { 'kind-missing': 'off' } });
    await expect.poll(() => editor.rules(uri), SOON).not.toContain('kind-missing');
    const before = server.requests.length;
    await editor.edit(uri, lsp.Range.create(0, 0, 0, 0), 'Fixes #77');
    expect(await hoverAt(uri, '#7')).toContain('Network use is off');
    expect(await editor.connection.sendRequest(lsp.CompletionRequest.type, editor.after(uri, '#7'))).toBeNull();
    expect(server.requests).toHaveLength(before);
  });
});
