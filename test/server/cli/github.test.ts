import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { checked, relnote } from '../../support/cli';
import { block, crlf, draft } from '../../support/drafts';
import { openApiViolations } from '../../support/github/openapi';
import { startGitHub, type FakeGitHub } from '../../support/github/server';
import { folderWith } from '../../support/repositories';

const REPOSITORY = 'kubernetes/kubernetes';
const TOKEN = 'secret-token-of-the-author';
let github: FakeGitHub;

beforeEach(async () => {
  github = await startGitHub();
  github.addUser('example-author', TOKEN);
  github.addLabels(REPOSITORY, [
    ...Array.from({ length: 120 }, (_, index) => `area/number-${index}`),
    'kind/bug',
    'sig/node',
    'sig/brand-new',
  ]);
  github.addIssue(REPOSITORY, { number: 1, state: 'closed' });
  github.addPull(REPOSITORY, {
    number: 2,
    title: 'Fixes #1',
    body: crlf('```\nlog\n```\n') + block(),
    labels: ['kind/bug', 'sig/node'],
  });
});
afterEach(() => github.close());

const env = (GH_TOKEN?: string) => ({ GITHUB_API_URL: github.url, GH_REPO: REPOSITORY, GH_TOKEN });

describe('--online', () => {
  const input = draft({
    commands: '/kind bug\n/sig brand-new\n/area unheard-of',
    issues: 'Fixes #1\nFixes #2\nFixes #3',
  });

  it('is the only way that a file causes a request', async () => {
    expect([(await checked([], { input, env: env(TOKEN) })).rules, github.requests]).toEqual([['label-unknown'], []]);
  });

  it('uses the real labels, from every page, and the real issues', async () => {
    const { files, stderr } = await checked(['--online'], { input, env: env(TOKEN) });
    expect(files[0]?.diagnostics.map(({ rule, severity }) => `${severity} ${rule}`)).toEqual([
      'warning label-unknown',
      'info issue-closed',
      'warning issue-is-pull',
      'warning issue-not-found',
    ]);
    expect([files[0]?.diagnostics[0]?.message, stderr]).toEqual([expect.stringContaining('area/unheard-of'), '']);
    expect(openApiViolations(github.requests)).toEqual([]);
  });

  it('does not call an issue missing when it may be private', async () => {
    expect((await checked(['--online'], { input, env: env() })).rules).not.toContain('issue-not-found');
  });

  it('says what it skipped when GitHub fails, without the token', async () => {
    github.fault('*', { status: 401, body: { message: `Bad credentials: ${TOKEN}` } });
    const { code, stdout, stderr } = await checked(['--online'], { input, env: env(TOKEN) });
    expect([code, stderr]).toEqual([0, expect.stringContaining('some checks were skipped')]);
    expect(stdout + stderr).not.toContain(TOKEN);
  });
});

describe('--pr', () => {
  it.each(['2', `https://github.com/${REPOSITORY}/pull/2/files`])(
    'judges %s raw, with its labels and title',
    async (name) => {
      const { code, files, rules } = await checked(['--pr', name], { env: env() });
      expect([code, files[0]?.file]).toEqual([1, `${REPOSITORY}#2`]);
      expect(rules).toEqual(expect.arrayContaining(['note-line-endings', 'title-closes-issue']));
      expect(rules).not.toContain('kind-missing');
    },
  );

  it.each([
    ['9', /cannot fetch/],
    ['https://example.com/a/b/pull/2', /not on github.com/],
    ['two', /by its number/],
  ])('says why %s cannot be had', async (name, cause) => {
    expect(await relnote(['check', '--pr', name], { env: env(TOKEN) })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(cause) as unknown,
    });
  });
});

describe('in GitHub Actions', () => {
  const run = (event: unknown) => {
    const cwd = folderWith({ 'event.json': typeof event === 'string' ? event : JSON.stringify(event) });
    return relnote(['check', '--format', 'github'], { cwd, env: { GITHUB_EVENT_PATH: 'event.json' } });
  };
  const pull = (body: string | null) => ({
    number: 5,
    title: 'Free',
    body,
    user: null,
    labels: [],
    base: { ref: 'master', repo: { full_name: REPOSITORY, default_branch: 'master' } },
  });

  it('runs the commands of a pull request that was just opened, and not after an edit', async () => {
    expect(await run({ action: 'opened', pull_request: pull(draft()) })).toEqual({ code: 0, stdout: '', stderr: '' });
    expect((await run({ action: 'edited', pull_request: pull(draft()) })).stdout).toMatch(
      /^::error title=kind-missing::Line 1 of the description: /,
    );
  });

  it('takes a null body for an empty one', async () => {
    expect((await run({ action: 'opened', pull_request: pull(null) })).stdout).toContain('title=note-missing');
  });

  it('names what is wrong with the event file', async () => {
    expect(await run('{')).toMatchObject({
      code: 2,
      stderr: 'relnote: cannot read the event file event.json: it is not valid JSON\n',
    });
  });

  it("escapes the author's text and the file's name", async () => {
    const cwd = folderWith({ 'a,b:c.md': draft({ commands: '/kind bug\n/sig node 100%0a::stop' }) });
    expect((await relnote(['check', '--format', 'github', 'a,b:c.md'], { cwd })).stdout).toMatch(
      /^::warning file=a%2Cb%3Ac.md,line=4,endLine=4,col=11,endColumn=23,title=label-unknown::Prow will reject `sig\/100%250a::stop`[^\n]*\n$/,
    );
  });
});
