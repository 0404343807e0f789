import { appendFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checked, explained, relnote } from '../../support/cli';
import { block, draft, fixed, rulesIn } from '../../support/drafts';
import { commit, folderWith, git, KUBERNETES_REMOTES, repositoryWith, write } from '../../support/repositories';
import { projectAt } from '../../support/service';
import { TEMPLATES } from '../../support/templates';

const load = (folder: string, template?: string) => projectAt(folder, { template });
const baseOf = async (folder: string) => (await load(folder)).base?.repository;
const url = (name: string) => `https://github.com/${name}.git`;

describe('the base repository', () => {
  it.each([
    ['git@github.com:a/b.js.git', 'a/b.js'],
    ['ssh://git@ssh.github.com:443/a/b', 'a/b'],
    ['https://user:secret@github.com/a/b/', 'a/b'],
    ['git@github.com-work:a/b.git', 'a/b'],
    ['https://github.com.example.org/a/b', undefined],
    ['git@gitlab.com:a/b.git', undefined],
    ['../elsewhere', undefined],
  ])('of the remote %s is %s', async (origin, expected) =>
    expect(await baseOf(repositoryWith({}, { origin }))).toBe(expected),
  );

  it("is gh's default, then upstream, then origin", async () => {
    const root = repositoryWith({}, { 'my.fork': url('me/b'), origin: url('origin/b') });
    expect(await baseOf(root)).toBe('origin/b');
    git(root, 'remote', 'add', 'upstream', url('upstream/b'));
    expect(await baseOf(root)).toBe('upstream/b');
    git(root, 'config', 'remote.my.fork.gh-resolved', 'base');
    expect(await baseOf(root)).toBe('me/b');
  });

  it('is named by --repo, then GH_REPO, over the remotes', async () => {
    const cwd = repositoryWith({}, { origin: url('a/b') });
    const closes = async (args: string[], GH_REPO: string) =>
      (await explained(args, { cwd, input: 'Fixes #1', env: { GH_REPO } }))[0]?.closes;
    expect([await closes([], ''), await closes([], 'github.com/c/d'), await closes(['--repo', 'e/f'], 'c/d')]).toEqual([
      ['a/b#1'],
      ['c/d#1'],
      ['e/f#1'],
    ]);
  });

  it('is asked of git when an include hides it', async () => {
    const cwd = repositoryWith({ 'more.config': `[remote "origin"]\nurl = ${url('a/b')}\n` });
    appendFileSync(join(cwd, '.git', 'config'), '[include]\npath = ../more.config\n');
    expect((await explained([], { cwd, input: 'Fixes #1' }))[0]?.closes).toEqual(['a/b#1']);
  });

  it("is a worktree's main repository's, and a submodule's own", async () => {
    const inner = commit(repositoryWith({ 'pull_request_template.md': TEMPLATES.cilium }), 'Start');
    const outer = commit(
      repositoryWith({ 'docs/pull_request_template.txt': TEMPLATES.tekton }, { origin: url('a/outer') }),
      'Start',
    );
    const worktree = join(folderWith(), 'tree');
    git(outer, 'worktree', 'add', '--quiet', '--detach', worktree);
    git(outer, 'submodule', '--quiet', 'add', inner, 'inner');
    git(join(outer, 'inner'), 'remote', 'set-url', 'origin', url('a/inner'));
    const facts = async (folder: string) => [await baseOf(folder), (await load(folder)).profile.dialect.id];
    expect([await facts(join(worktree, 'docs')), await facts(join(outer, 'inner'))]).toEqual([
      ['a/outer', 'prow'],
      ['a/inner', 'cilium'],
    ]);
  });

  it.each([
    [{ remote: 'upstream', merge: 'refs/heads/master' }, { name: 'example-author:v1.2/fix' }],
    [{ remote: 'origin', merge: 'refs/heads/pushed' }, { name: 'example-author:pushed' }],
    [{ remote: 'upstream', merge: 'refs/heads/master', pushRemote: 'team' }, { name: 'team:v1.2/fix' }],
    [
      { remote: url('other/kubernetes'), pushRemote: url('other/kubernetes'), merge: 'refs/heads/theirs' },
      { name: 'other:theirs' },
    ],
    [{ remote: 'upstream', merge: 'refs/pull/5/head' }, { pullNumber: 5 }],
  ])('gets a branch with %j from %j', async (settings, head) => {
    const root = repositoryWith({}, { ...KUBERNETES_REMOTES, team: url('team/kubernetes') });
    for (const [key, value] of Object.entries(settings)) git(root, 'config', `branch.v1.2/fix.${key}`, value);
    git(root, 'switch', '--quiet', '--create', 'v1.2/fix');
    const { branch } = await load(root);
    expect({ name: branch?.head?.name, pullNumber: branch?.pullNumber }).toMatchObject(head);
  });
});

describe('the template', () => {
  it("is found in GitHub's order, and another can be picked", async () => {
    const root = repositoryWith({
      PULL_REQUEST_TEMPLATE: TEMPLATES.plain,
      '.github/Pull_Request_Template.md': TEMPLATES.tekton,
      'docs/PULL_REQUEST_TEMPLATE/b.md': TEMPLATES.cilium,
    });
    expect((await load(root)).templates).toEqual([
      '.github/Pull_Request_Template.md',
      'docs/PULL_REQUEST_TEMPLATE/b.md',
    ]);
    expect((await load(root, 'docs/PULL_REQUEST_TEMPLATE/b.md')).profile.dialect.id).toBe('cilium');
  });

  it('is refused if it is too large, or links out of the repository', async () => {
    const linked = repositoryWith();
    symlinkSync(join(folderWith({ secret: 'private' }), 'secret'), join(linked, 'pull_request_template.md'));
    const large = repositoryWith({ 'pull_request_template.md': 'a'.repeat(70_000) });
    expect((await load(linked)).problems).toMatchObject([
      { message: expect.stringContaining('outside the repository') as unknown },
    ]);
    expect(await load(large)).toMatchObject({
      profile: { template: '' },
      problems: [{ message: 'This file is ignored because it is larger than 64 KiB.' }],
    });
  });

  it('is not judged itself', async () => {
    const cwd = repositoryWith({ '.github/pull_request_template.md': TEMPLATES.crio });
    expect(await checked(['.github/pull_request_template.md'], { cwd })).toMatchObject({ code: 0, rules: [] });
  });
});

describe('.relnote.yaml', () => {
  const withConfig = (config: string) => load(repositoryWith({ '.relnote.yaml': config }));

  it('sets the dialect, sections, labels, severities and vocabulary', async () => {
    const { profile, problems } = await withConfig(
      'version: 1\ndialect: prow\nstyle: { tense: past, period: true }\nrequiredSections: [kind, Testing]\nlabels: [kind/fix, area/ui]\nrules:\n  note-expected: off\n  style-period: off\nvocabulary:\n  code: [gadgetctl]\n  terms: {gizmo: gadget}\n',
    );
    expect(problems).toEqual([]);
    expect(rulesIn(`/area ux\n${block('NONE')}`, { profile })).toEqual([
      'kind-missing',
      'section-missing',
      'label-unknown',
    ]);
    expect(fixed(block('Fix a gizmo in gadgetctl on k8s'), 'all', { profile })).toBe(
      block('Fixed a gadget in `gadgetctl` on k8s'),
    );
  });

  it.each([
    ['dialect: prow\nrules:\n  sig-missing: loud\n', 3, '"rules.sig-missing" must be one of error, warning, info, off'],
    ['dialect: prow\n\nrules:\n  sig-mising: off\n', 4, 'did you mean "sig-missing"'],
    ['dialect: prow\nhost: example.com\n', 2, '"host" is not a known setting'],
    ['dialect: prow\nlabels:\n  - kind/a\n  - [b]\n', 4, '"labels.1" must be text'],
  ])('names the line and cause in %j, and uses the rest', async (config, line, cause) => {
    const { profile, problems } = await withConfig(config);
    expect(problems).toMatchObject([{ line, message: expect.stringContaining(cause) as unknown }]);
    expect(profile.dialect.id).toBe('prow');
  });

  it.each([
    ['dialect: prow\nrules: [\n', 'not valid YAML'],
    ['- prow\n', 'must be a mapping'],
    [
      `a: &a [x, x]\n${['b', 'c', 'd'].map((key, at) => `${key}: &${key} [${`*${'abc'.charAt(at)}, `.repeat(9)}x]`).join('\n')}\n`,
      'too many aliases',
    ],
    [`dialect: prow\n#${'a'.repeat(70_000)}`, 'larger than 64 KiB'],
    [`dialect: ${'['.repeat(30_000)}`, 'ignored'],
  ])('falls back to the defaults for unreadable file %#', async (config, cause) => {
    const { profile, problems } = await withConfig(config);
    expect([profile.dialect.id, problems.map(({ message }) => message)]).toEqual([
      'github',
      [expect.stringContaining(cause)],
    ]);
  });

  it('is reported by the command line, which checks on', async () => {
    const cwd = folderWith({ '.relnote.yaml': '\ndialect: nope\n', 'a.pr.md': draft({ note: '' }) });
    const { stderr, rules } = await checked(['a.pr.md'], { cwd });
    expect([stderr, rules]).toEqual([
      expect.stringMatching(/\.relnote\.yaml:2: "dialect" must be one of/),
      ['note-missing'],
    ]);
  });
});

describe('relnote new', () => {
  const TEMPLATE = `## Description\n<!-- Why? -->\n\n## Related issues\n\nFixes #\n\n${block('')}\n`;
  const started = () => repositoryWith({ 'pull_request_template.md': TEMPLATE });

  it("fills the template with the branch's own commits and their issues", async () => {
    const cwd = commit(started(), 'Start, fixes #1');
    git(cwd, 'switch', '--quiet', '--create', 'work');
    commit(cwd, 'Free gadgets\n\nThey leaked, as #5 shows.\n\nFixes #77\nSigned-off-by: Example <author@example.com>');
    commit(cwd, `Test it\n\n${block('Fixed a leak.')}`);
    expect((await relnote(['new'], { cwd })).stdout).toBe(
      `## Description\n<!-- Why? -->\n\n- Free gadgets\n\n  They leaked, as #5 shows.\n\n- Test it\n\n## Related issues\n\nRelated to #5\nFixes #77\n\n${block('Fixed a leak.')}\n`,
    );
  });

  it('works on a detached HEAD, with no commits, and with no git', async () => {
    const cwd = started();
    expect(await relnote(['new'], { cwd })).toEqual({ code: 0, stdout: TEMPLATE, stderr: '' });
    git(commit(cwd, 'Start'), 'switch', '--quiet', '--detach');
    commit(cwd, 'Free gadgets');
    expect((await relnote(['new'], { cwd })).stdout).toContain('-->\n\nFree gadgets\n');
    expect(await relnote(['new'], { cwd, env: { PATH: '' } })).toEqual({
      code: 0,
      stdout: TEMPLATE,
      stderr: "relnote: the branch's commits are not known, because git is not installed\n",
    });
  });
});

it("counts the SIG that OWNERS gives the branch's changes", async () => {
  const cwd = commit(
    repositoryWith(
      { OWNERS: '', 'pkg/OWNERS': 'reviewers:\n  - a\nlabels:\n  - area/x\n  - sig/apps\n' },
      KUBERNETES_REMOTES,
    ),
    'Start',
  );
  git(cwd, 'switch', '--quiet', '--create', 'work');
  const rules = async () => (await checked([], { cwd, input: draft({ commands: '/kind bug' }) })).rules;
  commit(write(cwd, { 'other/a.go': '' }), 'Elsewhere');
  expect(await rules()).toEqual(['sig-missing']);
  commit(write(cwd, { 'pkg/deep/a.go': '' }), 'Owned');
  expect(await rules()).toEqual([]);
});
