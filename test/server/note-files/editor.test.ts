/** Note files over the protocol, as any editor has them. */
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import * as lsp from 'vscode-languageserver-protocol';
import { mayBeNoteFile } from '../../../server/src/service';
import { MODERN, TestEditor } from '../../support/lsp';
import * as samples from '../../support/note-files';
import { branchOf, changeset, NOTE } from '../../support/note-files';
import { repositoryWith, write } from '../../support/repositories';

const { CHANGESETS, CHANGIE, TOWNCRIER } = samples;

async function started(resourceOperations: lsp.ResourceOperationKind[] = []) {
  const workspace = { workspaceEdit: { documentChanges: true, resourceOperations } };
  const editor = await new TestEditor().start({
    workspace,
    textDocument: { ...MODERN, hover: { contentFormat: ['markdown'] } },
  });
  onTestFinished(async () => {
    await editor.stop();
  });
  return editor;
}

it.each([
  [
    CHANGESETS,
    '.changeset/a.md',
    '---\n"@example/cache": patch\n"@ex|\n---\n',
    ['"@example/pool": ', '"@example/site": '],
  ],
  [CHANGESETS, '.changeset/a.md', '---\npool: |\n---\n', ['patch', 'minor', 'major', 'none']],
  [CHANGESETS, '.changeset/a.md', changeset('pool: patch', 'Text|'), undefined],
  [CHANGIE, '.changes/unreleased/a.yaml', 'kind: Fi|', ['Added', 'Fixed']],
  [CHANGIE, '.changes/unreleased/a.yaml', 'kind: Fixed\ntime: 1\n|', ['body: ', 'custom:\n  ']],
  [CHANGIE, '.changes/unreleased/a.yaml', 'custom:\n  |', ['Issue: ']],
  [CHANGIE, '.changes/unreleased/a.yaml', 'body: >-\n  |', []],
  [samples.CHLOGGEN, '.chloggen/a.yaml', 'component: |', ['pkg/pool', 'pkg/cache']],
  [{ 'reno.yaml': 'sections: [[api, API]]' }, 'releasenotes/notes/a.yaml', 'a|: b', ['api', 'prelude']],
  [samples.GO_CHANGELOG, '.changelog/1.txt', '```release-note:|', ['feature', 'bug']],
])('completes %#', async (files, path, marked, texts) => {
  const editor = await started();
  const uri = await editor.open(join(repositoryWith(files), path), marked.replace('|', ''), 'plaintext');
  const position = editor.document(uri).positionAt(marked.indexOf('|'));
  const list = await editor.connection.sendRequest(lsp.CompletionRequest.type, { textDocument: { uri }, position });
  expect((list as lsp.CompletionList | null)?.items.map(({ textEdit }) => textEdit?.newText)).toEqual(texts);
});

it('explains a bump, and shows the entry without images or links to commands', async () => {
  const editor = await started();
  const text = changeset('"@example/pool": minor', 'See ![a](https://example.com/a.png) and [b](command:c).');
  const uri = await editor.open(join(repositoryWith(CHANGESETS), '.changeset/a.md'), text, 'markdown');
  const hover = async (after: string) =>
    (
      (await editor.connection.sendRequest(lsp.HoverRequest.type, editor.after(uri, after)))
        ?.contents as lsp.MarkupContent
    ).value;
  expect(await hover('min')).toContain('An addition that breaks nothing');
  expect(await hover('See')).toMatch(/Minor Changes\n\n- See !\\\[a\]\(https.* and \[b\\\]\(command/);
});

it.each([
  [['rename' as const], 'news/310.bugfix.rst'],
  [[], undefined],
])('offers a rename only to an editor that can: %j', async (operations, renamed) => {
  const editor = await started(operations);
  const root = repositoryWith(TOWNCRIER);
  const uri = await editor.open(join(root, 'news/310.fix.rst'), NOTE, 'restructuredtext');
  const params = { textDocument: { uri }, range: lsp.Range.create(0, 0, 0, 0), context: { diagnostics: [] } };
  const [first] = (await editor.connection.sendRequest(lsp.CodeActionRequest.type, params)) as lsp.CodeAction[];
  expect(first?.edit?.documentChanges).toEqual(
    renamed && [{ kind: 'rename', oldUri: uri, newUri: `file://${root}/${renamed}` }],
  );
});

it("keeps a description up with its branch's notes, in the editor and on disk", async () => {
  const editor = await started();
  const root = branchOf(CHANGESETS, 'Change', { 'packages/pool/a.js': '1' });
  const description = await editor.open(join(root, 'a.pr.md'), samples.DESCRIPTION);
  const rules = () => expect.poll(() => editor.rules(description), { timeout: 10_000 });
  await rules().toEqual(['note-missing']);
  const note = await editor.open(join(root, '.changeset/a.md'), '', 'markdown');
  await editor.edit(note, lsp.Range.create(0, 0, 0, 0), changeset('pool: patch'));
  await rules().toEqual(['note-file-fails']);
  await editor.close(note);
  await rules().toEqual(['note-missing']);
  write(root, { '.changeset/b.md': changeset('"@example/pool": patch') });
  await rules().toEqual([]);
});

it('counts a note that is opened with unsaved text', async () => {
  const editor = await started();
  const root = branchOf(CHANGESETS, 'Change', { 'packages/pool/a.js': '1' });
  const description = await editor.open(join(root, 'a.pr.md'), samples.DESCRIPTION);
  await expect.poll(() => editor.rules(description), { timeout: 10_000 }).toEqual(['note-missing']);
  await editor.open(join(root, '.changeset/a.md'), changeset('"@example/pool": patch'), 'markdown');
  await expect.poll(() => editor.rules(description), { timeout: 10_000 }).toEqual([]);
});

it('says that a note is not checked while its config does not load', async () => {
  const editor = await started();
  const root = branchOf({ ...CHANGESETS, '.changeset/config.json': '{\n,}' });
  const uri = await editor.open(join(root, '.changeset/a.md'), changeset('pool: patch'), 'markdown');
  expect(editor.diagnostics.get(uri)?.diagnostics[0]?.message).toContain('config.json:2: ');
  write(root, CHANGESETS);
  await expect.poll(() => editor.rules(uri), { timeout: 10_000 }).toEqual(['note-file-value']);
});

it('checks a note anew when a package is added', async () => {
  const editor = await started();
  const root = branchOf(CHANGESETS);
  const uri = await editor.open(join(root, '.changeset/a.md'), changeset('fresh: patch'), 'markdown');
  expect(editor.rules(uri)).toEqual(['note-file-value']);
  write(root, { 'packages/fresh/package.json': samples.manifest('fresh') });
  await expect.poll(() => editor.rules(uri), { timeout: 10_000 }).toEqual([]);
});

it.each([
  [{ 'pyproject.toml': '[project]\ndirectory = "news"' }, 'news/1.bugfix.md'],
  [{ 'CHANGELOG.md': '## Unreleased', ...samples.workflow('- run: npm test') }, 'CHANGELOG.md'],
  [CHANGESETS, 'README.md'],
  [TOWNCRIER, 'src/pools.py'],
])('sees no sign of notes, so that nothing starts: %#', (files, path) => {
  const root = repositoryWith(files);
  expect(mayBeNoteFile(samples.serviceAt(root), join(root, path))).toBe(false);
});

it('looks for signs without listing the folder of the file, which may hold thousands', () => {
  const root = repositoryWith({ 'drafts/1.pr.md': '' });
  const service = samples.serviceAt(root);
  const namesIn = vi.spyOn(service.system.files, 'namesIn');
  onTestFinished(() => namesIn.mockRestore());
  expect(mayBeNoteFile(service, join(root, 'drafts/1.pr.md'))).toBe(false);
  expect(namesIn).not.toHaveBeenCalled();
});
