import { basename, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { block } from '../../support/drafts';
import { commit, folderWith, repositoryWith, write } from '../../support/repositories';
import { TEMPLATES } from '../../support/templates';
import { useWindow } from './window';

const TEAM_TEMPLATE = '## Risks\n\n## Roll-out\n';

const window = useWindow();
let workspaceFile = '';
let secondName = '';

const { statusBar } = window;
const ghBuffer = (name: string) => join(write(window.temp, { [name]: `Fixes #5\n\n${block('NONE')}\n` }), name);

beforeAll(() => {
  const first = repositoryWith(
    { 'pull_request_template.md': TEMPLATES.podman, '.relnote.yaml': 'dialect: prow\n' },
    { origin: 'git@github.com:example/first.git' },
  );
  const second = repositoryWith(
    {
      '.github/PULL_REQUEST_TEMPLATE/code.md': TEMPLATES.prometheus,
      '.github/PULL_REQUEST_TEMPLATE/docs.md': TEMPLATES.plain,
      '.vscode/settings.json': JSON.stringify({ 'relnote.repository': 'example/second' }),
    },
    { origin: 'https://github.com/example-author/second' },
  );
  const third = repositoryWith(
    { 'pull_request_template.md': TEAM_TEMPLATE },
    { origin: 'git@github.com:example/third.git' },
  );
  const folders = [first, commit(second, 'Start'), third].map((path) => ({ path }));
  workspaceFile = join(folderWith({ 'both.code-workspace': JSON.stringify({ folders }) }), 'both.code-workspace');
  secondName = basename(second);
});

it("recognises gh's buffer in a window with no folder", async () => {
  await window.open(undefined, ghBuffer('1001.md'));
  await statusBar('No repository').waitFor();
  expect(await window.editor.hover('#5', 'No GitHub repository is known')).toContain('relnote.repository');
});

it("takes gh's buffer for the first folder that an empty workspace gains", async () => {
  const holder = folderWith({ 'empty.code-workspace': JSON.stringify({ folders: [] }) });
  const buffer = ghBuffer('1004.md');
  const open = () => window.open(join(holder, 'empty.code-workspace'), buffer);
  await open();
  await statusBar('No repository').waitFor();
  // A reload stores the window's state. It is then left, or it would reload itself in the middle of the next opening.
  await window.reload();
  await window.page.goto('about:blank');
  const path = repositoryWith({}, { origin: 'git@github.com:example/late.git' });
  write(holder, { 'empty.code-workspace': JSON.stringify({ folders: [{ path }] }) });
  await open();
  await statusBar('example/late').waitFor();
});

it("shows which of the window's repositories gh's buffer is taken for, and changes it", async () => {
  await window.open(workspaceFile, ghBuffer('1002.md'));
  await statusBar('Nothing here blocks the merge').waitFor();
  await window.page.getByText('release-note-none').waitFor();
  await statusBar('example/first').click();
  await window.editor.pick('example/second');
  await statusBar('example/second').waitFor();
  await statusBar('Can merge, with 1 error').waitFor();
  await window.page.getByText('release-note-none').waitFor({ state: 'detached' });
  await window.editor.screenshot('gh-buffer');
  await window.reload();
  await statusBar('example/second').waitFor();
  await window.editor.runCommand('View: Close All Editors');
});

it("takes gh's buffer for the repository whose template it holds", async () => {
  await window.show(workspaceFile, join(write(window.temp, { '1003.md': TEAM_TEMPLATE }), '1003.md'));
  await statusBar('example/third').waitFor();
  await window.editor.runCommand('View: Close All Editors');
});

it("takes gh's buffer for that repository though it would pass for a description in the first too", async () => {
  await window.show(workspaceFile, join(write(window.temp, { '1005.md': TEMPLATES.prometheus }), '1005.md'));
  await statusBar('example/second').waitFor();
  await window.editor.runCommand('View: Close All Editors');
});

it("starts a draft in the chosen folder, from the chosen template, under that folder's settings", async () => {
  const { editor, page } = window;
  await editor.runCommand('Relnote: New PR Description');
  await editor.pick(secondName);
  await editor.pick('.github/PULL_REQUEST_TEMPLATE/docs.md');
  await editor.editor.getByText('Summary').waitFor();
  await editor.runCommand('Relnote: Show Status');
  const status = page.locator('.quick-input-widget');
  await status.getByText('Because you picked it.').waitFor();
  expect(await status.innerText()).toMatch(/example\/second[^]*relnote\.repository names it[^]*plain GitHub/);
});
