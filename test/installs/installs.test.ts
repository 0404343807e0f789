/** Each way to install Relnote, outside the checkout, with the commands that the docs print. */
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { OLDEST_VERSION } from '../../scripts/editor/code-server';
import { provideCondaPackage } from '../../scripts/editor/conda';
import { ROOT, VSIX } from '../../scripts/editor/paths';
import { startWorkbench } from '../../scripts/editor/workbench';
import { EditorPage } from '../editor/harness/editor-page';
import { draft } from '../support/drafts';
import { commit, folderWith, repositoryWith } from '../support/repositories';
import { copySource, shellEnvironment } from './source';

const SLOPPY = draft({ commands: ' /kind bug\n/sig node' });
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

const shell = (command: string, cwd: string, env?: NodeJS.ProcessEnv) =>
  execSync(command, { cwd, env: shellEnvironment(env), encoding: 'utf8', stdio: 'pipe' });

/** The config file and the fix each need a bundle that is loaded on demand. */
function expectToWork(program: string) {
  const cwd = folderWith({ 'a.pr.md': SLOPPY, '.relnote.yaml': 'dialect: kubernetes\n' });
  const run = (...args: string[]) => spawnSync(program, args, { cwd, env: shellEnvironment(), encoding: 'utf8' });
  expect(run('check', 'a.pr.md')).toMatchObject({
    status: 1,
    stderr: '',
    stdout: expect.stringContaining('[kind-missing]') as unknown,
  });
  expect([run('check', '--fix', 'a.pr.md').status, read(cwd, 'a.pr.md')]).toEqual([0, draft()]);
}

const sourceRepository = () => commit(copySource(repositoryWith()), 'Snapshot');

function installPacked() {
  const project = folderWith({ 'package.json': '{}' });
  const tarball = shell(`npm pack --silent --pack-destination "${project}"`, ROOT).trim().split('\n').at(-1) ?? '';
  shell(`npm install ./${tarball}`, project);
  rmSync(join(project, tarball));
  return project;
}

let packedInstall: string | undefined;
const projectWithPacked = () => (packedInstall ??= installPacked());

it('a prebuilt release has a command that installs, and the extension', () => {
  const release = folderWith();
  shell(`npx tsx scripts/release.ts "${release}"`, ROOT);
  const project = folderWith({ 'package.json': '{}' });
  shell(`npm install --offline "${join(release, `relnote-${version}.tgz`)}"`, project);
  expectToWork(join(project, 'node_modules', '.bin', 'relnote'));
  // The tests of the .vsix below use these very bytes.
  expect(readFileSync(join(release, `relnote-${version}.vsix`)).equals(readFileSync(VSIX))).toBe(true);
});

describe('the command line', () => {
  it('installs from npm pack, with only what it needs', () => {
    const project = projectWithPacked();
    expectToWork(join(project, 'node_modules', '.bin', 'relnote'));
    const has = (name: string) => existsSync(join(project, 'node_modules', 'relnote', name));
    expect(
      ['docs/rules.md', 'dist/THIRD-PARTY-NOTICES.txt', 'dist/extension.js', 'server', 'test', 'node_modules'].filter(
        has,
      ),
    ).toEqual(['docs/rules.md', 'dist/THIRD-PARTY-NOTICES.txt']);
  });

  it('installs from a git URL into a project', () => {
    const project = folderWith({ 'package.json': '{}' });
    shell(`npm install "git+${pathToFileURL(sourceRepository()).href}"`, project);
    expectToWork(join(project, 'node_modules', '.bin', 'relnote'));
  });

  it("installs globally by the README's command", () => {
    const [command = 'the README has no such command'] = /^npm install -g .*/m.exec(read(ROOT, 'README.md')) ?? [];
    const [prefix, source] = [folderWith(), sourceRepository()];
    shell(command, source, { npm_config_prefix: prefix });
    rmSync(source, { recursive: true });
    expectToWork(join(prefix, 'bin', 'relnote'));
  });
});

it('the server checks and fixes in Neovim, with the configuration in the docs', () => {
  const [, configuration = 'error("the docs have no Lua")'] =
    /```lua\n([^]*?)```/.exec(read(ROOT, 'docs', 'other-editors.md')) ?? [];
  const session = `
    vim.cmd('filetype on')
    vim.cmd.edit('a.pr.md')
    assert(vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 end), 'no diagnostics')
    for _, diagnostic in ipairs(vim.diagnostic.get(0)) do io.write(diagnostic.code, ' ') end
    vim.lsp.buf.code_action({ context = { only = { 'source.fixAll' }, diagnostics = {} }, apply = true })
    assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == 0 end), 'not fixed')
    vim.cmd('silent write')`;
  const cwd = folderWith({ 'a.pr.md': SLOPPY, 'init.lua': configuration + session });
  const PATH = [join(projectWithPacked(), 'node_modules', '.bin'), shellEnvironment().PATH].join(delimiter);
  const nvim = join(provideCondaPackage('nvim'), 'bin', 'nvim');
  const env = shellEnvironment({ PATH, XDG_STATE_HOME: cwd });
  const codes = execFileSync(nvim, ['--headless', '--clean', '-l', 'init.lua'], { cwd, env, encoding: 'utf8' });
  expect([codes, read(cwd, 'a.pr.md')]).toEqual(['kind-missing command-ignored ', draft()]);
});

it.each([
  ['the newest', undefined],
  ['the oldest', OLDEST_VERSION],
])('the .vsix checks, fixes and previews in %s supported VS Code', async (_name, editorVersion) => {
  const folder = folderWith({ 'a.pr.md': SLOPPY });
  const workbench = await startWorkbench({ vsix: VSIX, version: editorVersion });
  try {
    const editor = new EditorPage(workbench.page);
    await workbench.open(folder, 'a.pr.md');
    await editor.waitForSquiggle('error');
    await editor.runCommand('Relnote: Fix All');
    await editor.waitForSquiggle('error', 'detached');
    await editor.save();
    expect(read(folder, 'a.pr.md')).toBe(draft());
    await editor.runCommand('Relnote: Show Outcome Preview');
    await editor.webview().getByText('Bug or Regression').waitFor();
  } finally {
    await workbench.stop();
  }
});
