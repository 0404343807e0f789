import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import * as lsp from 'vscode-languageserver-protocol';
import { startGitHub, type FakeGitHub } from '../../support/github/server';
import { TestEditor } from '../../support/lsp';
import { KUBERNETES_REMOTES, removeFolders, repositoryWith } from '../../support/repositories';

let editor: TestEditor;
let github: FakeGitHub;
let folder = '';
let count = 0;

beforeAll(async () => {
  github = await startGitHub();
  github.addIssue('kubernetes/kubernetes', { number: 3, title: 'Pools are slow', state: 'closed' });
  github.addIssue('kubernetes/kubernetes', { number: 31, title: 'Pools have no size limit in 3 zones' });
  github.addIssue('example/gadgets', { number: 8, title: 'Gadgets leak' });
  folder = repositoryWith({}, KUBERNETES_REMOTES);
  editor = await new TestEditor({ GITHUB_API_URL: github.url }).start();
});

afterAll(async () => {
  await editor.stop();
  await github.close();
  removeFolders();
});

async function listAfter(text: string, triggerCharacter?: string) {
  const uri = await editor.open(join(folder, `${++count}.pr.md`), text);
  const context = triggerCharacter === undefined ? undefined : { triggerKind: 2 as const, triggerCharacter };
  const params = { ...editor.after(uri, text), context };
  return (await editor.connection.sendRequest(lsp.CompletionRequest.type, params)) as lsp.CompletionList | null;
}

const textsAfter = async (text: string) => (await listAfter(text))?.items.map(({ textEdit }) => textEdit?.newText);

it.each([
  ['Fixes #3', ['#3', '#31']],
  ['Fixes #31', ['#31']],
  ['See #pools size li', ['#pools size li', '#31']],
  ['Fixes #pools', ['#31', '#3']],
  ['Fixes #ools', []],
  ['#### Which issue(s) this PR is related to:\n\n#pools size', ['Fixes #31']],
  ['Fixes example/gadgets#', ['#', '#8']],
  ['Fixes example/gadgets#leak', ['#8']],
])('completes %j with %j', async (text, expected) => {
  expect(await textsAfter(text)).toEqual(expected);
});

it('gives lists of issues that no further digit matches', async () => {
  for (const [text, filters] of [
    ['Fixes #', ['#', '#']],
    ['Fixes #3', ['#3', '#3']],
  ] as const) {
    const list = await listAfter(text);
    expect([list?.isIncomplete, list?.items.map(({ filterText }) => filterText)]).toEqual([false, filters]);
  }
});

it('does not search for the sentence that follows a word which matches nothing', async () => {
  expect(await textsAfter('Ask in #sig-node about secret plans')).toEqual([]);
  expect(JSON.stringify(github.requests.map(({ query }) => query))).not.toMatch(/about|secret/);
});

const searches = () => github.requests.filter(({ path }) => path === '/search/issues');

it('searches only once the typing pauses', async () => {
  const uri = await editor.open(join(folder, 'typed.pr.md'), 'Fixes #');
  const before = searches().length;
  const lists = [];
  let text = 'Fixes #';
  for (const letter of 'size limit zones') {
    const { position } = editor.after(uri, text);
    await editor.edit(uri, { start: position, end: position }, letter);
    text += letter;
    lists.push(editor.connection.sendRequest(lsp.CompletionRequest.type, editor.after(uri, text)));
  }
  const last = (await Promise.all(lists)).at(-1) as lsp.CompletionList;
  expect(last.items.map(({ textEdit }) => textEdit?.newText)).toEqual(['#31']);
  expect(searches().length - before).toBeLessThanOrEqual(3);
});

it("says until when GitHub's limit is reached, in a row that changes nothing", async () => {
  github.quota('search').remaining = 0;
  const [row] = (await listAfter('Fixes #eviction'))?.items ?? [];
  expect([row?.label, row?.textEdit?.newText]).toEqual([
    expect.stringMatching(/limit is reached until \d/),
    '#eviction',
  ]);
});

it('offers a label after one space, and not again after the next', async () => {
  expect((await listAfter('/kind ', ' '))?.items[0]?.label).toBe('bug');
  expect(await listAfter('/kind bug ', ' ')).toBeNull();
});

it('completes the type of a title', async () => {
  const root = repositoryWith({ '.relnote.yaml': 'title: { types: [add, mend] }\n' });
  const uri = await editor.open(join(root, 'a.pr.md'), 'PR title: me\n\nCaps pools.');
  const list = await editor.connection.sendRequest(lsp.CompletionRequest.type, editor.after(uri, 'PR title: me'));
  const range = { start: { line: 0, character: 10 }, end: { line: 0, character: 12 } };
  expect(list).toMatchObject({ items: [{ textEdit: { range, newText: 'mend: ' } }] });
});
