import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, afterEach, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { block } from '../../support/drafts';
import { startGitHub } from '../../support/github/server';
import { commit, git, removeFolders, repositoryWith, write } from '../../support/repositories';
import { TEMPLATES } from '../../support/templates';
import { closeAll, configure, eventually, open, rulesOn, run, WORKSPACE } from './helpers';

const TEMPLATE = '.github/pull_request_template.md';

async function hoverText({ uri }: vscode.TextDocument) {
  const hovers = await run<vscode.Hover[]>('vscode.executeHoverProvider', uri, new vscode.Position(0, 8));
  return hovers.flatMap(({ contents }) => contents.map((content) => (content as vscode.MarkdownString).value)).join();
}

describe('drafts in repositories', () => {
  afterEach(closeAll);
  after(removeFolders);

  it('judges each draft by its own repository, and follows a new config', async () => {
    const [prometheus, plain] = [repositoryWith({ [TEMPLATE]: TEMPLATES.prometheus }), repositoryWith()];
    const first = (await open('a.pr.md', '```release-notes\nClose idle files.\n```\n', prometheus)).document;
    await eventually(() => rulesOn(first).includes('note-category'), true);
    const second = (await open('a.pr.md', 'Fixes issue #5\n', plain)).document;
    await eventually(() => rulesOn(second), ['issue-keyword']);

    write(plain, { '.relnote.yaml': 'dialect: prow\nrules:\n  issue-keyword: loud\n' });
    await eventually(() => rulesOn(second), ['issue-keyword', 'note-missing']);
    const config = vscode.Uri.file(join(plain, '.relnote.yaml'));
    await eventually(() => vscode.languages.getDiagnostics(config).map(({ range }) => range.start.line), [2]);
  });

  it('keeps one draft for each branch, started from its commits, and never overwrites it', async () => {
    const root = join(WORKSPACE, 'project');
    write(root, { [TEMPLATE]: `## Changes\n\n${block('')}\n` });
    git(root, 'init', '--quiet', '--initial-branch=main');
    commit(root, 'Start');
    const newDraft = async () => {
      await closeAll();
      await open('file.txt', '', root);
      await run('relnote.newDescription');
      assert.ok(vscode.window.activeTextEditor);
      return vscode.window.activeTextEditor;
    };
    git(root, 'switch', '--quiet', '--create', 'first');
    commit(root, 'Free idle gadgets\n\nFixes #77');
    const first = await newDraft();
    assert.equal(
      first.document.getText(),
      `PR title: Free idle gadgets\n\n## Changes\n\nFree idle gadgets\n\nFixes #77\n\n${block('')}\n`,
    );
    assert.ok(!first.document.uri.fsPath.startsWith(root));
    await eventually(() => rulesOn(first.document), ['note-empty']);
    await first.edit((edit) => edit.insert(new vscode.Position(2, 0), 'Mine\n'));
    await first.document.save();

    git(root, 'switch', '--quiet', '--create', 'second');
    assert.doesNotMatch((await newDraft()).document.getText(), /Mine/);
    git(root, 'switch', '--quiet', 'first');
    commit(root, 'Another commit');
    assert.match(
      (await newDraft()).document.getText(),
      /^PR title: Free idle gadgets\n\nMine\n## Changes\n\nFree idle gadgets\n/,
    );
  });

  it('asks an Enterprise host named in the user settings, and nothing once the network is off', async () => {
    const github = await startGitHub();
    try {
      github.addIssue('team/gadgets', { number: 7, title: 'Gadgets leak', state: 'closed' });
      await configure('relnote.github.enterpriseUrl', github.url);
      const root = repositoryWith({}, { origin: `${github.url}/team/gadgets.git` });
      const { document } = await open('a.pr.md', 'Fixes #7\n', root);
      await eventually(() => rulesOn(document), ['issue-closed']);
      assert.match(await hoverText(document), /Gadgets leak/);
      assert.equal(github.requests.filter(({ path }) => path.includes('/issues/')).length, 1);

      await configure('relnote.github.enabled', false);
      await eventually(() => rulesOn(document), []);
      const sent = github.requests.length;
      assert.match(await hoverText(document), /Network use is off/);
      const another = (await open('b.pr.md', 'Fixes #8\nFixes issue #5\n', root)).document;
      await eventually(() => rulesOn(another), ['issue-keyword']);
      assert.match(await hoverText(another), /Network use is off/);
      assert.equal(github.requests.length, sent);
    } finally {
      await configure('relnote.github.enabled', undefined);
      await configure('relnote.github.enterpriseUrl', undefined);
      await github.close();
    }
  });
});
