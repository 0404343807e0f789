/** The action's own steps, from a copy with nothing installed, on GitHub's example events. */
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import EXAMPLES from '@octokit/webhooks-examples';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../../scripts/editor/paths';
import { block, crlf, draft } from '../support/drafts';
import { startGitHost } from '../support/github/git-host';
import { startGitHub } from '../support/github/server';
import { changeset, CHANGESETS } from '../support/note-repositories';
import { commit, folderWith, git, repositoryWith } from '../support/repositories';
import { runAction, type Job } from './runner';
import { copySource } from './source';

const REPOSITORY = 'kubernetes/kubernetes';
const TOKEN = 'token-of-the-workflow';
const LABELS = ['kind/bug', 'sig/node', 'release-note'];
const BUILD_STEP = 'Build Relnote';
const RELEASE = 'releases/release 1.0/release-notes';

type Files = Record<string, string>;
type Payload = Record<string, Record<string, object> | undefined>;

function example(name: string, action?: string) {
  const examples = (EXAMPLES.find((it) => it.name === name)?.examples ?? []) as object[];
  const found = examples.find((it) => action === undefined || ('action' in it && it.action === action));
  if (!found) throw new Error(`GitHub has no example of ${name} ${action ?? ''}`);
  return found as Payload;
}

let actionPath: string;
beforeAll(() => void (actionPath = copySource(folderWith())));

let isBuilt = false;

/** The build depends on neither the event nor the inputs, so later jobs use that of the first. */
async function runJob(job: Omit<Job, 'skippedSteps'>) {
  const result = await runAction({ ...job, skippedSteps: isBuilt ? [BUILD_STEP] : [] });
  isBuilt = result.step !== BUILD_STEP;
  return result;
}

/** A repository whose pull request comes from a fork, so that its head is on no branch. */
async function hosted({ base = {}, head = {}, prebuilt }: { base?: Files; head?: Files; prebuilt?: string } = {}) {
  const root = commit(repositoryWith(), 'Start', { 'README.md': 'Gadgets\n', ...base });
  const baseSha = git(root, 'rev-parse', 'HEAD');
  git(root, 'switch', '--quiet', '--detach');
  const headSha = git(commit(root, 'Change', head), 'rev-parse', 'HEAD');
  git(root, 'update-ref', 'refs/pull/2/head', headSha);
  const site = folderWith();
  mkdirSync(join(site, 'kubernetes'));
  symlinkSync(root, join(site, REPOSITORY));

  const github = await startGitHub();
  onTestFinished(() => github.close());
  github.addUser('github-actions', TOKEN);
  github.addLabels(REPOSITORY, LABELS);
  github.addIssue(REPOSITORY, { number: 77 });
  github.addIssue(REPOSITORY, { number: 78, state: 'closed' });
  const env = {
    GITHUB_SERVER_URL: await startGitHost(site, TOKEN),
    GITHUB_API_URL: github.url,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_SHA: headSha,
  };
  function run(event: object, inputs: Files = {}) {
    const job = { inputs, event, token: TOKEN, env };
    return prebuilt ? runAction({ ...job, actionPath: prebuilt, skippedSteps: [] }) : runJob({ ...job, actionPath });
  }

  function onPull(action: string, body: string | null, inputs: Files = {}, title = 'Free gadgets') {
    const event = example('pull_request', action);
    const pull = event.pull_request;
    const repository = { ...event.repository, full_name: REPOSITORY };
    const changes = {
      title,
      body: body && crlf(body),
      labels: action === 'opened' ? [] : LABELS.map((name) => ({ name })),
      base: { ...pull?.base, sha: baseSha, repo: repository },
      head: {
        ...pull?.head,
        sha: headSha,
        repo: { ...repository, full_name: 'example-author/kubernetes', fork: true },
      },
    };
    return run({ ...event, repository, pull_request: { ...pull, ...changes } }, inputs);
  }
  return { github, run, onPull };
}

describe('the action', () => {
  it.each(['opened', 'synchronize', 'labeled', 'reopened'])('passes a right description on %s', async (action) => {
    const { github, onPull } = await hosted();
    const { code, log, summary, workspace } = await onPull(action, draft());
    expect([code, log, readdirSync(workspace)]).toEqual([0, '', []]);
    expect(summary).toContain('Fixed a leak in the gadget cache.');
    expect(summary).toContain(`${REPOSITORY}#77`);
    const requests = github.requests.map(({ method, headers }) => `${method} ${headers.authorization ?? ''}`);
    expect(new Set(requests)).toEqual(new Set([`GET Bearer ${TOKEN}`]));
  });

  it('builds over an earlier build, as when one job uses it twice', async () => {
    const { onPull } = await hosted();
    await onPull('opened', draft());
    isBuilt = false;
    expect(await onPull('opened', draft())).toMatchObject({ code: 0, step: 'Check', log: '' });
  });

  it('installs only what a build needs', async () => {
    await (await hosted()).onPull('opened', draft());
    const has = (name: string) => existsSync(join(actionPath, 'node_modules', name));
    expect(['esbuild', 'playwright-core', 'vitest', 'typescript'].filter(has)).toEqual(['esbuild']);
  });

  it('runs from a prebuilt release with no install', async () => {
    const release = folderWith();
    execSync(`npx tsx scripts/release.ts "${release}"`, { cwd: ROOT });
    const prebuilt = join(release, 'action');
    const { code, log } = await (await hosted({ prebuilt })).onPull('opened', null);
    expect([code, log]).toEqual([1, expect.stringContaining('::error title=note-missing::')]);
    expect(readdirSync(prebuilt).sort()).toEqual(['LICENSE', 'action.yml', 'dist']);
  });

  it('annotates an error, sums it up and fails', async () => {
    const { code, step, log, summary } = await (await hosted()).onPull('opened', null);
    expect([code, step]).toEqual([1, 'Check']);
    expect(log).toMatch(/^::error title=note-missing::/m);
    expect(summary).toContain('`note-missing`');
  });

  it("judges the pull request's note files, which the checkout of its base lacks", async () => {
    const { github, onPull } = await hosted({ base: CHANGESETS });
    github.addPull(REPOSITORY, { number: 2, files: { '.changeset/a.md': changeset('"@example/pool": pach') } });
    const { code, log, summary } = await onPull('opened', draft());
    expect([code, log]).toEqual([1, expect.stringMatching(/^::error title=note-file-fails::.*a\.md:2.*pach/m)]);
    expect(summary).toContain('Blocked by 1 problem');
  });

  it.each([
    [undefined, 0],
    ['warning', 0],
    ['info', 1],
    ['$(touch x)', 2],
  ])('with fail-on %s, ends with %i for a closed issue', async (level, code) => {
    const inputs: Files = level === undefined ? {} : { 'fail-on': level };
    const result = await (await hosted()).onPull('opened', draft({ issues: 'Fixes #78' }), inputs);
    expect([result.code, result.log]).toEqual([code, expect.stringContaining(code === 2 ? '$(touch x)' : '::notice')]);
  });

  it("judges by the base's conventions, not by the pull request's", async () => {
    const lenient = { '.relnote.yaml': 'rules:\n  kind-missing: off\n' };
    const body = draft({ commands: '/sig node' });
    expect((await (await hosted({ base: lenient })).onPull('opened', body)).log).not.toContain('kind-missing');
    expect((await (await hosted({ head: lenient })).onPull('opened', body)).log).toContain('kind-missing');
  });

  it("lets nothing of the author's act as a command in the log", async () => {
    const text = '::add-mask::x ##[error]y $(exit 9) ${{ github.token }}';
    const body = draft({ commands: `/kind bug\n/sig node ${text}`, note: block(`Fixed\n${text}`) });
    const { log, summary } = await (await hosted()).onPull('opened', body, {}, `"; exit 9 #\n${text}`);
    expect(log).toMatch(/^(::(warning|notice) title=[a-z-]+::.*\n)+$/);
    expect(log + summary).not.toContain(TOKEN);
    expect(log).not.toContain('##[');
  });

  it.each(['merge_group', 'push'])('passes on %s, which has no description', async (name) => {
    expect(await (await hosted()).run(example(name))).toMatchObject({ code: 0, step: 'Check' });
  });

  it('stops, without showing the token, if it may not read the repository', async () => {
    const { code, step, log } = await (await hosted()).onPull('opened', draft(), { token: 'another-token' });
    expect([code, step, log]).toEqual([128, 'Fetch the repository', expect.stringContaining('403')]);
    expect(log).not.toContain('another-token');
  });
});

describe('the action on a release folder', () => {
  const MAP = `${RELEASE}/maps/pr-7-map.yaml`;
  const map = (text: string) => ({ [MAP]: `pr: 7\nreleasenote:\n  text: ${text}\n` });
  const inputs = { 'release-folder': RELEASE };

  it("marks the line that the pull request's head breaks", async () => {
    const { onPull } = await hosted({ base: map('Fixed a leak.'), head: map('`kubelet` no longer leaks.') });
    const { code, log, summary } = await onPull('synchronize', draft(), inputs);
    expect([code, log]).toEqual([1, expect.stringContaining(`::error file=${MAP},line=3,`)]);
    expect(summary).toContain(MAP);
  });

  it('passes a right folder, whatever the description', async () => {
    const { onPull, run } = await hosted({ head: map('Fixed a leak.') });
    expect(await onPull('opened', null, inputs)).toMatchObject({ code: 0, log: '' });
    expect(await run(example('push'), inputs)).toMatchObject({ code: 0, log: '' });
  });

  it('fails for a folder that is not there, even with fail-on never', async () => {
    const { code, log } = await (await hosted()).onPull('opened', draft(), { ...inputs, 'fail-on': 'never' });
    expect([code, log]).toEqual([2, expect.stringContaining(RELEASE)]);
  });
});
