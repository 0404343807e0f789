import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BranchRequest, StatusRequest, type Home } from '../../../common/protocol';
import { explained, relnote } from '../../support/cli';
import { forked, run, urlOf } from '../../support/forks';
import { startGitHub } from '../../support/github/server';
import { TestEditor } from '../../support/lsp';
import { commit, folderWith, git, repositoryWith, standInGit, write } from '../../support/repositories';

const OFFLINE = { settings: { github: { enabled: false } } };
const files = { 'pull_request_template.md': '## Description\n\n## Related issues\n\n' };
let editor: TestEditor;

beforeAll(async () => {
  editor = await new TestEditor().start({}, OFFLINE);
});
afterAll(() => editor.stop());

const statusOf = (folder: string, home: Home = {}, trusted = true, server = editor) =>
  server.connection.sendRequest(StatusRequest, { home: { folder, ...home }, trusted });

/** What a pull request from here would compare, as `repository base...head`, once both programs agree on it. */
async function comparison(cwd: string, env?: NodeJS.ProcessEnv) {
  const server = env ? await new TestEditor(env).start({}, OFFLINE) : editor;
  const [{ repository, branch }, [entry]] = await Promise.all([
    statusOf(cwd, {}, true, server),
    explained([], { cwd, env }),
  ]);
  if (env) await server.stop();
  expect([entry?.repository, entry?.base, entry?.head]).toEqual([
    repository ?? null,
    branch?.base?.name ?? null,
    branch?.head?.name ?? null,
  ]);
  return `${repository ?? ''} ${branch?.base?.name ?? ''}...${branch?.head?.name ?? ''}`;
}

/** The text of a new draft, once both programs agree on it. */
async function newDraft(cwd: string) {
  const { text } = await editor.connection.sendRequest(BranchRequest, { home: { folder: cwd }, trusted: true });
  expect(await relnote(['new'], { cwd })).toEqual({ code: 0, stdout: text, stderr: '' });
  return text;
}

describe('in a fork with two remotes', () => {
  it.each(['develop', 'v1.17', 'release/1.7', 'winter-edition'])(
    'a branch that tracks upstream/%s and is pushed without -u is aimed there, from the fork',
    async (base) => {
      const { clone } = forked({ files, branches: [base] });
      run(clone, `switch -c fix upstream/${base}`, 'commit Free gadgets', 'push origin fix');
      expect(await comparison(clone)).toBe(`acme/p ${base}...ann:fix`);
      expect(await newDraft(clone)).toBe('## Description\n\nFree gadgets\n\n## Related issues\n\n');
    },
  );

  it.each([
    ['pushed with -u', ['switch -c fix upstream/winter', 'commit A', 'push -u origin fix'], 'winter...ann:fix'],
    ['not pushed yet', ['switch -c fix upstream/winter', 'commit A'], 'winter...ann:fix'],
    ['with no commit yet', ['switch -c fix --no-track upstream/release-1.36'], 'release-1.36...ann:fix'],
    ['cut from a local copy', ['switch -c winter upstream/winter', 'switch -c fix', 'commit A'], 'winter...ann:fix'],
    ['cut from a bare commit', ['switch --detach upstream/winter', 'switch -c fix', 'commit A'], 'winter...ann:fix'],
    ["cut from the fork's copy", ['switch -c fix origin/winter', 'commit A'], 'winter...ann:fix'],
    [
      'moved to a release line',
      ['switch -c fix upstream/main', 'commit A', 'rebase --onto upstream/release-1.36 HEAD~'],
      'release-1.36...ann:fix',
    ],
    [
      'moved back to main',
      ['switch -c fix upstream/release-1.36', 'commit A', 'rebase --onto upstream/main HEAD~'],
      'main...ann:fix',
    ],
    [
      'that is the release line',
      ['switch --track upstream/release-1.36', 'commit A', 'push origin release-1.36'],
      'release-1.36...ann:release-1.36',
    ],
    ['pushed under another name', ['switch -c fix', 'commit A', 'push -u origin fix:mend'], 'main...ann:mend'],
    ['pushed to the base repository', ['switch -c fix', 'commit A', 'push upstream fix'], 'main...acme:fix'],
    ["named like someone else's", ['switch -c winter --no-track upstream/main', 'commit A'], 'main...ann:winter'],
    ['with a backup', ['switch -c fix', 'commit A', 'push upstream fix:backup', 'commit B'], 'main...ann:fix'],
    ['with gh-merge-base', ['switch -c fix', 'config branch.fix.gh-merge-base winter'], 'winter...ann:fix'],
    [
      'with a push refspec',
      ['switch -c fix origin/main', 'config remote.origin.push refs/heads/*:refs/heads/ann/*'],
      'main...ann:ann/fix',
    ],
  ])('a branch %s', async (_how, commands, expected) => {
    const { clone } = forked({ branches: ['winter', 'release-1.36'] });
    expect(await comparison(run(clone, ...commands))).toBe(`acme/p ${expected}`);
  });

  it('a branch that is rebased onto a topic branch of the base repository is aimed there', async () => {
    const { clone } = forked({ branches: ['winter'] });
    run(clone, 'switch -c fix upstream/main', 'commit A', 'rebase --onto upstream/winter HEAD~');
    expect(await comparison(clone)).toBe('acme/p winter...ann:fix');
  });

  const toPush = { remote: 'origin', refspec: 'refs/heads/fix:refs/heads/fix' };
  it.each([
    ['was never pushed', [], { ...toPush, isAbsent: true, setsUpstream: true }],
    ['tracks its base', ['branch -u upstream/main'], { ...toPush, isAbsent: true, setsUpstream: false }],
    ['has a later commit', ['push origin fix', 'commit B'], { ...toPush, isAbsent: false, setsUpstream: true }],
    ['is pushed', ['push origin fix'], null],
    ['is behind its copy', ['commit B', 'push origin fix', 'reset --hard HEAD~'], null],
    ['is in a single-branch clone', ['remote set-branches origin main', 'push origin fix'], undefined],
  ])('tells what is left to push of a branch that %s', async (_how, commands, unpushed) => {
    const clone = run(forked().clone, 'switch -c fix', 'commit A', ...commands);
    expect((await statusOf(clone)).branch?.head?.unpushed).toEqual(unpushed);
  });

  it('says why, and lets the user choose another base', async () => {
    const { clone } = forked({ branches: ['winter', 'release-1.36'] });
    run(clone, 'switch -c fix --no-track upstream/release-1.36', 'commit A', 'push origin fix');
    expect((await statusOf(clone)).branch).toEqual({
      name: 'fix',
      base: { name: 'release-1.36', source: 'history', reason: 'the branch was cut from it', isDefault: false },
      baseChoices: ['main', 'release-1.36', 'winter'],
      head: { name: 'ann:fix', reason: 'it was pushed to "origin"', unpushed: null },
      commits: 1,
    });
    expect((await statusOf(clone, { base: 'main' })).branch).toMatchObject({
      base: { name: 'main', reason: 'you chose it', isDefault: true },
      commits: 2,
    });
    expect(await explained(['--base', 'main'], { cwd: clone })).toMatchObject([{ base: 'main' }]);
  });

  it("leaves others' commits out after the fork is synced", async () => {
    const { upstream, fork, clone } = forked({ files });
    run(upstream, 'commit Later work\n\nFixes #902', `push ${fork} main`);
    run(clone, 'pull --ff-only', 'switch -c fix', 'commit Free gadgets\n\nFixes #77');
    expect(await comparison(clone)).toBe('acme/p main...ann:fix');
    expect(await newDraft(clone)).toBe('## Description\n\nFree gadgets\n\n## Related issues\n\nFixes #77\n\n');
  });

  it('keeps every commit of a long branch, and no merge', async () => {
    const { upstream, clone } = forked({ files });
    const steps = Array.from({ length: 60 }, (_, index) => `Step ${index}`);
    run(upstream, 'commit Later work');
    run(clone, 'switch -c fix', ...steps.map((step) => `commit ${step}`), 'pull --no-rebase --no-edit upstream main');
    expect((await newDraft(clone)).match(/(?<=^- ).*/gm)).toEqual(steps);
  });

  it("a kept draft is not judged by another branch's history, but follows its own through a rename", async () => {
    const { clone } = forked({ branches: ['release-1.36'] });
    run(clone, 'switch -c fix upstream/release-1.36', 'commit A', 'branch -m mend');
    const known = async (branch: string) => {
      const { base, commits } = (await statusOf(clone, { branch })).branch ?? {};
      return [base?.name, commits];
    };
    expect([await known('fix'), await known('other')]).toEqual([
      ['release-1.36', 1],
      [undefined, undefined],
    ]);
  });

  it('runs no git in an untrusted folder, and goes by the settings', async () => {
    const { clone } = forked({ branches: ['develop'] });
    run(clone, 'switch -c fix-#12 upstream/develop', 'commit A');
    const { folder, calls } = standInGit('exit 1');
    const server = await new TestEditor({ PATH: folder }).start({}, OFFLINE);
    const { branch } = await statusOf(clone, {}, false, server);
    await server.stop();
    expect([branch?.base?.name, branch?.head?.name, branch?.commits]).toEqual(['develop', 'ann:fix-#12', undefined]);
    expect(readFileSync(calls, 'utf8')).toBe('');
  });

  it("counts no commit as the branch's own if git cannot say where the branch starts", async () => {
    const { clone } = forked({ files, branches: ['develop'] });
    run(clone, `switch -c fix ${git(clone, 'rev-parse', 'upstream/develop').trim()}`, 'commit A');
    const realGit = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
    const { folder } = standInGit(`case "$*" in *rev-list*) exit 1;; esac\nexec '${realGit}' "$@"`);
    expect(await newDraft(clone)).toContain('\nA\n');
    expect((await relnote(['new'], { cwd: clone, env: { PATH: folder } })).stdout).toBe(
      files['pull_request_template.md'],
    );
  });

  it('asks GitHub for a default branch that git does not know', async () => {
    const { clone } = forked({ files, branches: ['develop'] });
    run(
      clone,
      'switch -c fix upstream/develop',
      'commit A',
      'config remote.upstream.followRemoteHEAD never',
      'remote set-head upstream --delete',
    );
    expect((await statusOf(clone)).branch?.base?.isDefault).toBeUndefined();
    const github = await startGitHub();
    github.addRepository('acme/p', { defaultBranch: 'develop' });
    const server = await new TestEditor({ GITHUB_API_URL: github.url }).start();
    const { branch } = await statusOf(clone, {}, true, server);
    await Promise.all([server.stop(), github.close()]);
    expect(branch?.base).toMatchObject({ name: 'develop', isDefault: true });
  });
});

describe('in a fork that has fetched only the default branch from upstream', () => {
  const narrow = (...commands: string[]) =>
    run(forked({ files, branches: ['release-1.36', 'develop', '38-x-y'], isNarrow: true }).clone, ...commands);

  it.each([
    ['release-1.36', ['switch -c fix origin/release-1.36']],
    ['develop', ['switch -c fix --no-track origin/develop']],
    ['38-x-y', ['switch -c fix origin/38-x-y']],
    ['38-x-y', ['switch 38-x-y', 'switch -c fix']],
    ['38-x-y', ['switch --detach origin/38-x-y', 'switch -c fix']],
    ['38-x-y', ['switch -c fix', 'reset --hard origin/38-x-y', 'reflog expire --expire=all --all']],
    ['main', ['switch -c fix']],
  ])('a branch is aimed at %s after %j, and has only its own commits', async (base, commands) => {
    const clone = narrow(...commands, 'commit Free gadgets', 'push -u origin fix');
    expect(await comparison(clone)).toBe(`acme/p ${base}...ann:fix`);
    expect(await newDraft(clone)).toBe('## Description\n\nFree gadgets\n\n## Related issues\n\n');
  });

  it.each([
    ['has no commit yet', ['switch --detach origin/38-x-y', 'switch -c fix'], 0],
    [
      'tracks main and was rebased',
      ['switch -c fix upstream/main', 'commit A', 'rebase --onto origin/38-x-y HEAD~'],
      1,
    ],
    [
      "is built on the author's other work",
      ['switch -c first origin/38-x-y', 'commit A', 'push origin first first:copy', 'switch -c fix', 'commit B'],
      2,
    ],
  ])('the history tells the base of a branch that %s', async (_how, commands, commits) => {
    expect((await statusOf(narrow(...commands))).branch).toMatchObject({ base: { name: '38-x-y' }, commits });
  });

  it('work on the release line itself is aimed there', async () => {
    const { branch } = await statusOf(narrow('switch release-1.36', 'commit A'));
    expect([branch?.base?.name, branch?.commits]).toEqual(['release-1.36', 1]);
  });

  it.each([
    ["the author's own other work", ['switch -c first', 'commit A', 'push origin first', 'switch -c fix']],
    ["the default branch's former name", ['push origin main:master', 'switch -c fix origin/master']],
  ])('a branch is not aimed at %s', async (_what, commands) => {
    expect(await comparison(narrow(...commands, 'commit B'))).toBe('acme/p main...ann:fix');
  });

  it("the fork's branches can be chosen, which corrects the commits and the title", async () => {
    const folder = narrow('switch --detach origin/38-x-y', 'switch -c fix', 'commit Free gadgets');
    expect((await statusOf(folder)).branch?.baseChoices.toSorted()).toEqual([
      '38-x-y',
      'develop',
      'main',
      'release-1.36',
    ]);
    const draft = await editor.connection.sendRequest(BranchRequest, {
      home: { folder, base: '38-x-y' },
      trusted: true,
    });
    expect([draft.title, draft.text.includes('#900')]).toEqual(['Free gadgets', false]);
  });
});

describe('a remote', () => {
  const started = (origin: string, ...commands: string[]) =>
    run(repositoryWith({}, { origin }), 'commit Start', 'switch -c fix', ...commands);

  it.each([
    ['with a second url', urlOf('acme/p'), [`remote set-url --add origin ${urlOf('mirror/p')}`], 'acme'],
    ['with a pushurl', urlOf('acme/p'), [`remote set-url --push origin ${urlOf('ann/p')}`], 'ann'],
    [
      'with a pushInsteadOf',
      urlOf('acme/p'),
      ['config url.git@github.com:ann/.pushInsteadOf https://github.com/acme/'],
      'ann',
    ],
    ['with a slash after the colon', 'git@github.com:/acme/p', [], 'acme'],
    ['with no user', 'github.com:acme/p.git', [], 'acme'],
    [
      'behind the first of two insteadOf',
      'gh:acme/p',
      ['gh:', 'hub:'].map((it) => `config --add url.https://github.com/.insteadOf ${it}`),
      'acme',
    ],
  ])('%s is read alike by git and from the file', async (_how, origin, commands, owner) => {
    const root = started(origin, ...commands);
    expect(await comparison(root)).toBe(`acme/p main...${owner}:fix`);
    expect(await statusOf(root, {}, false)).toMatchObject({
      repository: 'acme/p',
      branch: { head: { name: `${owner}:fix` } },
    });
  });

  it('is pushed to if a global remote.pushDefault names it, and exists', async () => {
    const GIT_CONFIG_GLOBAL = join(folderWith({ config: '[remote]\npushDefault = mine\n' }), 'config');
    const root = started(urlOf('acme/p'));
    expect(await comparison(root, { GIT_CONFIG_GLOBAL })).toBe('acme/p main...acme:fix');
    git(root, 'remote', 'add', 'mine', urlOf('ann/p'));
    expect(await comparison(root, { GIT_CONFIG_GLOBAL })).toBe('acme/p main...ann:fix');
  });

  it('is looked up in the SSH configuration', async () => {
    // ssh finds its user's home without the environment, so the real one is given a file.
    const ssh = execFileSync('sh', ['-c', 'command -v ssh'], { encoding: 'utf8' }).trim();
    const folder = folderWith({ config: 'Host work\n  HostName github.com\nHost lab\n  HostName gitlab.example\n' });
    chmodSync(join(write(folder, { ssh: `#!/bin/sh\nexec '${ssh}' -F '${folder}/config' "$@"\n` }), 'ssh'), 0o755);
    const env = { PATH: folder + delimiter + (process.env.PATH ?? '') };
    expect(await comparison(started('git@work:acme/p'), env)).toBe('acme/p main...acme:fix');
    expect(await comparison(started('git@lab:acme/p'), env)).toBe(' main...');
  });
});

it('takes only the last commit where there is no branch to compare with', async () => {
  const root = run(commit(repositoryWith(files), 'Start'), 'branch -m solo', 'commit Free gadgets');
  expect(await newDraft(root)).toBe('## Description\n\nFree gadgets\n\n## Related issues\n\n');
});
