import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ApplyWorkspaceEditRequest, ExecuteCommandRequest } from 'vscode-languageserver-protocol';
import { ReportRequest, SERVER_COMMANDS } from '../../../common/protocol';
import { DRAFT_MARKDOWN } from '../../../common/release-files';
import { relnote } from '../../support/cli';
import { block, draft } from '../../support/drafts';
import { TestEditor } from '../../support/lsp';
import { drafts, map, mapName, note } from '../../support/releases';
import { commit, folderWith, KUBERNETES_REMOTES, repositoryWith, standInGit, write } from '../../support/repositories';

const BASE = drafts(note(1, 'Added a gadget.', { is_mapped: true }));
const checkout = (files = {}) => commit(repositoryWith({ 'a.pr.md': draft(), ...files }, KUBERNETES_REMOTES), 'Start');

describe('when git refuses the checkout', () => {
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };

  it.each([['check', 'a.pr.md'], ['explain', 'a.pr.md'], ['new'], ['changelog', 'HEAD..HEAD'], ['sync', '.']])(
    '%s says its words and exits 2',
    async (...args) => {
      const cwd = checkout({ ...BASE, ...map(1, 'Added a gasket.') });
      const { code, stdout, stderr } = await relnote(args, { cwd, env });
      expect([code, stderr]).toEqual([2, expect.stringContaining('dubious ownership')]);
      expect(stdout).not.toMatch(/No problems|Nothing here blocks|Updated/);
    },
  );

  it('the editor says it once, and the verdict says what is unknown', async () => {
    const root = checkout();
    const editor = await new TestEditor(env).start();
    onTestFinished(async () => {
      await editor.stop();
    });
    for (const name of ['a.pr.md', 'b.pr.md']) {
      const textDocument = { uri: await editor.open(join(root, name), draft()) };
      const report = () =>
        editor.connection.sendRequest(ReportRequest, { textDocument, position: { line: 0, character: 0 } });
      await expect.poll(report, { timeout: 15_000 }).toMatchObject({
        verdict: 'flawed',
        headline: 'No error in the text, but the commits could not be read',
      });
    }
    expect(editor.messages).toEqual([expect.stringContaining('dubious ownership')]);
  });
});

it('exits 2 when git takes too long', { timeout: 60_000 }, async () => {
  const realGit = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const { folder } = standInGit(`case "$*" in *for-each-ref*) exec sleep 40;; esac\nexec '${realGit}' "$@"`);
  const env = { PATH: folder + delimiter + (process.env.PATH ?? '') };
  const { code, stderr } = await relnote(['check', 'a.pr.md'], { cwd: checkout(), env });
  expect([code, stderr]).toEqual([2, expect.stringContaining('git gave no answer in 15 seconds')]);
});

it.each(['rules: [', 'dialekt: prow\n', 'rules:\n  note-missng: error\n'])(
  'exits 2 and writes nothing under the config %j',
  async (config) => {
    const sloppy = draft({ note: block('N/A') });
    const cwd = checkout({ '.relnote.yaml': config, 'b.pr.md': sloppy });
    const { code, stdout, stderr } = await relnote(['check', 'a.pr.md'], { cwd });
    expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining('.relnote.yaml:')]);
    expect((await relnote(['check', '--fix', 'b.pr.md'], { cwd })).code).toBe(2);
    expect(readFileSync(join(cwd, 'b.pr.md'), 'utf8')).toBe(sloppy);
  },
);

it('exits 2 for a base that git does not know', async () => {
  const { code, stdout, stderr } = await relnote(['check', '--base', 'mian', 'a.pr.md'], { cwd: checkout() });
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining('git knows no base branch "mian"')]);
});

describe('a write', () => {
  const SLOPPY = map(1, 'add a gadget')[mapName(1)] ?? '';

  it.each([
    ['out of the checkout', () => join(folderWith({ 'a.yaml': SLOPPY }), 'a.yaml'), 'which is outside'],
    ["into git's folder", (root: string) => join(write(root, { '.git/a': SLOPPY }), '.git/a'), "git's own files"],
  ])('follows no link %s', async (_, targetIn, cause) => {
    const cwd = checkout({ 'maps/keep': '' });
    const target = targetIn(cwd);
    symlinkSync(target, join(cwd, mapName(1)));
    const { code, stderr } = await relnote(['check', '--fix', 'maps'], { cwd });
    expect([code, stderr, readFileSync(target, 'utf8')]).toEqual([2, expect.stringContaining(cause), SLOPPY]);
  });

  it('never makes a file that cannot be read back', async () => {
    const files = drafts(note(1, 'Added a gadget.'));
    const cwd = folderWith({ ...files, ...map(1, '"Added a \\0 gadget."') });
    const { code, stderr } = await relnote(['sync', '.'], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining('line 5 would have a NUL')]);
    expect(readFileSync(join(cwd, DRAFT_MARKDOWN), 'utf8')).toBe(files[DRAFT_MARKDOWN]);
  });
});

it("keeps the other files' findings when one cannot be checked", async () => {
  const unreadable = { ...BASE, ...map(1, 'Added a gadget.'), [DRAFT_MARKDOWN]: '\0' };
  const cwd = folderWith({ ...unreadable, 'a.pr.md': draft({ note: block('') }) });
  const { code, stdout, stderr } = await relnote(['check', 'a.pr.md', mapName(1)], { cwd });
  expect([code, stdout, stderr]).toEqual([
    2,
    expect.stringContaining('note-empty'),
    expect.stringContaining(DRAFT_MARKDOWN),
  ]);
});

it('says when the editor turns a change down', async () => {
  const editor = await new TestEditor().start();
  onTestFinished(async () => {
    await editor.stop();
  });
  editor.connection.onRequest(ApplyWorkspaceEditRequest.type, () => ({
    applied: false,
    failureReason: 'it is locked',
  }));
  const uri = await editor.open(join(checkout(), 'a.pr.md'), draft({ note: block('fix a leak in the gadget cache') }));
  await editor.connection.sendRequest(ExecuteCommandRequest.type, {
    command: SERVER_COMMANDS.polish,
    arguments: [uri],
  });
  await expect.poll(() => editor.messages).toEqual([expect.stringContaining('it is locked')]);
});

it('reads each map once, whatever links lead back to its folder', async () => {
  const cwd = folderWith({ ...BASE, ...map(1, 'Added a gadget.') });
  for (const name of 'abcdef') symlinkSync('.', join(cwd, 'maps', name));
  expect(await relnote(['check', '.'], { cwd })).toEqual({ code: 0, stdout: 'No problems.\n', stderr: '' });
});
