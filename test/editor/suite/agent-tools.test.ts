import assert from 'node:assert/strict';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import * as vscode from 'vscode';
import { git, write } from '../../support/repositories';
import { WORKSPACE } from './helpers';

async function ask(name: string, input: object) {
  const { content } = await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined });
  return (content[0] as vscode.LanguageModelTextPart).value;
}

describe("the tools for the editor's agent", () => {
  it('give the guide and the findings of an open repository, and of no other', async () => {
    const folder = join(WORKSPACE, 'for-agents');
    write(folder, { '.relnote.yaml': 'title: { types: [add, mend] }\n' });
    git(folder, 'init', '--quiet');
    assert.match(await ask('relnote_guide', { folder }), /`add` or `mend`/);
    const answer = await ask('relnote_check', { folder, title: 'Cap', description: 'Caps pools.\\n\\nThey grew.' });
    const { diagnostics } = JSON.parse(answer) as { diagnostics: { rule: string }[] };
    assert.deepEqual(diagnostics.map(({ rule }) => rule).sort(), ['body-escaped', 'title-format']);
    await assert.rejects(ask('relnote_guide', { folder: tmpdir() }), /Give "folder" as one of/);
  });
});
