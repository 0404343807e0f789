import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterEach, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { block, draft, NOTE } from '../../support/drafts';
import { closeAll, configure, eventually, open, rulesOn, run } from './helpers';

const SLOPPY = draft({
  commands: ' /kind bug\n/sig-node',
  note: '~~~release-note\nfix a leak in the gadget cache\n~~~',
});
const MENDED = draft({ note: block('fix a leak in the gadget cache') });

function killServer() {
  const server = execFileSync('pgrep', ['-P', String(process.pid), '-f', 'relnote.js lsp'], { encoding: 'utf8' });
  process.kill(Number(server), 'SIGKILL');
  return Number(server);
}

/** Blocks until a killed child has closed its pipes. It is then a zombie (Z) with no threads left (l). */
function blockUntilDead(pid: number) {
  const deadline = Date.now() + 30_000;
  while (Date.now() < deadline) {
    const state = execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
    if (state.includes('Z') && !state.includes('l')) return;
  }
  throw new Error(`Process ${pid} did not end.`);
}

describe('editing a draft', () => {
  afterEach(closeAll);

  it('fixes all as one undo step, and polishes as another', async () => {
    const { document } = await open('fix-all.pr.md', SLOPPY);
    await run('relnote.fixAll');
    await eventually(() => document.getText(), MENDED);
    await run('relnote.polish');
    await eventually(() => document.getText(), draft());
    await run('undo');
    await eventually(() => document.getText(), MENDED);
    await run('undo');
    await eventually(() => document.getText(), SLOPPY);
  });

  it('fixes on save, without rewording the note', async () => {
    await configure('editor.codeActionsOnSave', { 'source.fixAll.relnote': 'explicit' });
    const editor = await open('on-save.pr.md', SLOPPY.trimEnd());
    await editor.edit((edit) => edit.insert(editor.document.positionAt(Infinity), '\n'));
    await eventually(() => rulesOn(editor.document).includes('note-fence'), true);
    await run('workbench.action.files.save');
    await eventually(() => readFileSync(editor.document.uri.fsPath, 'utf8'), MENDED);
    await configure('editor.codeActionsOnSave', undefined);
  });

  it('follows a change of settings without a reload', async () => {
    const { document } = await open('settings.pr.md', draft({ commands: '/kind bug' }));
    const severities = () => vscode.languages.getDiagnostics(document.uri).map(({ severity }) => severity);
    await eventually(severities, [vscode.DiagnosticSeverity.Information]);
    await configure('relnote.rules', { 'sig-missing': 'error' });
    await eventually(severities, [vscode.DiagnosticSeverity.Error]);
    await configure('relnote.rules', { 'sig-missing': 'off' });
    await eventually(severities, []);
    await configure('relnote.rules', undefined);
  });

  it('inserts a release note once, and then selects it', async () => {
    const editor = await open('insert.pr.md', draft({ note: '' }));
    await run('relnote.insertReleaseNote');
    await run('type', { text: 'Added a cache.' });
    await run('leaveSnippet');
    const inserted = editor.document.getText();
    assert.equal(inserted.trimEnd(), draft({ note: block('Added a cache.') }).trimEnd());
    await run('relnote.insertReleaseNote');
    assert.equal(editor.document.getText(), inserted);
    assert.equal(editor.document.getText(editor.selection), 'Added a cache.');
  });

  it('fills an empty block', async () => {
    const { document } = await open('fill.pr.md', draft({ note: block('') }));
    await run('relnote.insertReleaseNote');
    await run('type', { text: 'Added a cache.' });
    assert.equal(document.getText(), draft({ note: block('Added a cache.') }));
  });

  it('has an outline by section', async () => {
    const { document } = await open('outline.pr.md', draft());
    const names = async () => {
      const symbols = await run<vscode.DocumentSymbol[] | undefined>(
        'vscode.executeDocumentSymbolProvider',
        document.uri,
      );
      return [symbols?.length, symbols?.at(-1)?.children[0]?.name];
    };
    await eventually(names, [4, NOTE]);
  });

  it('restarts a killed server with the open drafts', async function () {
    if (process.platform === 'win32') this.skip();
    const editor = await open('restart.pr.md', draft({ note: '' }));
    await eventually(() => rulesOn(editor.document), ['note-missing']);
    killServer();
    await editor.edit((edit) => edit.insert(editor.document.positionAt(Infinity), block('')));
    await eventually(() => rulesOn(editor.document), ['note-empty']);
  });

  it('restarts a server that dies while a change is being sent to it', async function () {
    if (process.platform === 'win32') this.skip();
    const editor = await open('broken-pipe.pr.md', draft({ note: '' }));
    await eventually(() => rulesOn(editor.document), ['note-missing']);
    const listener = vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document !== editor.document) return;
      listener.dispose();
      // Blocking keeps the client from seeing the end of the process before it writes.
      blockUntilDead(killServer());
    });
    await editor.edit((edit) => edit.insert(editor.document.positionAt(Infinity), block('')));
    await eventually(() => rulesOn(editor.document), ['note-empty']);
  });
});
