import { describe, expect, it, onTestFinished } from 'vitest';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import { relnote } from '../../support/cli';
import { startGitHub } from '../../support/github/server';
import { commit, folderWith, git, repositoryWith, write } from '../../support/repositories';
import { credit, drafts, map, note } from '../../support/releases';

const KUBERNETES = 'kubernetes/kubernetes';
const block = (text: string, tag = 'release-note') => `\`\`\`${tag}\n${text}\n\`\`\`\n`;

function cloneOf(repository: string) {
  const root = commit(repositoryWith({}, { origin: `https://github.com/${repository}.git` }), 'Start');
  git(root, 'tag', 'v1');
  return root;
}

/** As GitHub's merge button does. The branch's own commit names a pull request that must not count. */
function merge(root: string, pull: number, message: string, branch = 'topic') {
  git(root, 'checkout', '--quiet', '-B', 'side');
  commit(root, 'Work in progress (#999)', { [`${pull}.txt`]: '' });
  git(root, 'checkout', '--quiet', '-');
  const subject = `Merge pull request #${pull} from example-author/${branch}`;
  git(root, 'merge', '--quiet', '--no-ff', '--cleanup=verbatim', '--message', `${subject}\n\n${message}`, 'side');
}

async function gitHubWith(
  pulls: Record<number, { body: string; labels?: string[]; title?: string }>,
  repository = KUBERNETES,
) {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  github.addRepository(repository);
  for (const [number, pull] of Object.entries(pulls))
    github.addPull(repository, { number: Number(number), state: 'merged', ...pull });
  const changelog = (cwd: string, ...args: string[]) =>
    relnote(['changelog', '--online', ...args], { cwd, env: { GITHUB_API_URL: github.url } });
  return { github, changelog };
}

const entries = (markdown: string) =>
  markdown
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('## '))
    .map((line) => line.split(' ([#')[0]);
const notices = (stderr: string) =>
  [...stderr.matchAll(/^relnote: ([a-z ]+: #?\w+)/gm)].map(([, start]) => start).sort();

describe('a range', () => {
  it('finds the pull requests of merges, squashes, reverts and cherry-picks', async () => {
    const root = cloneOf(KUBERNETES);
    merge(root, 1, 'Add a gadget');
    commit(root, 'Add a gizmo (#2)', { 'gizmo.txt': '' });
    git(root, 'revert', '--no-edit', 'HEAD');
    git(root, 'commit', '--quiet', '--amend', '--message', 'Revert "Add a gizmo (#2)" (#3)');
    git(root, 'checkout', '--quiet', '-b', 'old', 'v1');
    commit(root, 'Only on the old branch (#50)');
    git(root, 'checkout', '--quiet', 'main');
    merge(root, 4, 'Automated cherry pick of #40', 'automated-cherry-pick-of-#40-origin-release-1.99');
    commit(root, 'Fix a leak (#41) (#5)');
    const { changelog } = await gitHubWith({
      1: { body: block('added a gadget.'), labels: ['kind/feature', 'sig/node', 'sig/cli', 'area/kubelet'] },
      2: { body: block('Added a gizmo.'), labels: ['kind/feature'] },
      3: { body: block('NONE'), labels: ['release-note-none'] },
      4: { body: block('ACTION REQUIRED: Removed a flag.'), labels: ['kind/cleanup', 'release-note-action-required'] },
      5: { body: block('Fixed a leak.'), labels: ['kind/bug'] },
      ...Object.fromEntries([40, 41, 50, 999].map((number) => [number, { body: block('Not in the range.') }])),
    });
    const { stdout, stderr, code } = await changelog(root, 'old..main');
    const expected = drafts(
      note(1, 'added a gadget.', { sigs: ['node', 'cli'] }),
      note(2, 'Added a gizmo.'),
      note(4, 'Removed a flag.', { action_required: true }),
      note(5, 'Fixed a leak.', { kinds: ['bug'] }),
    );
    expect(stdout).toBe(expected[DRAFT_MARKDOWN]);
    expect([stderr, code]).toEqual(['relnote: reverted: #2 is still listed, though #3 reverts it.\n', 0]);

    const json = JSON.parse((await changelog(root, 'old..', '--format', 'json')).stdout) as Record<string, unknown>;
    expect(Object.keys(json)).toEqual(['1', '2', '4', '5']);
    const fields = { commit: git(root, 'rev-parse', 'main~4'), areas: ['kubelet'], feature: true, duplicate: true };
    expect(json[1]).toEqual(
      note(1, 'added a gadget.', { ...fields, sigs: ['node', 'cli'], pr_body: block('added a gadget.') }),
    );
  });

  it('names every change that gives no note, prints the rest, and exits 1', async () => {
    const root = cloneOf(KUBERNETES);
    for (const pull of [1, 2, 3, 4, 5, 6, 7, 8, 9]) commit(root, `Change (#${pull})`);
    commit(root, 'Revert "Change (#70)"');
    const { changelog } = await gitHubWith({
      1: { body: block('Added a gadget.', 'release-note ') },
      2: { body: block('') },
      3: { body: block('ACTION REQUIRED: Act.'), labels: ['kind/bug', 'kind/cleanup', 'release-note-action-required'] },
      5: { body: block('Added a gizmo.') },
      8: { body: block('N/A') },
      9: { body: '```release-note\nAdded a gasket.' },
      6: { body: block(''), labels: ['release-note-none'] },
      7: { body: `${block('Added a widget.')}/release-note-none` },
    });
    const { stdout, stderr, code } = await changelog(root, 'v1..HEAD');
    expect(entries(stdout)).toEqual(['### Bug or Regression', '- Act.', '### Uncategorized', '- Added a gizmo.']);
    const direct = git(root, 'rev-parse', '--short=10', 'HEAD');
    expect(notices(stderr)).toEqual([
      'buried: #3',
      'empty: #2',
      'lost: #1',
      'lost: #7',
      'lost: #9',
      `no pull request: ${direct}`,
      'unread: #4',
    ]);
    expect(code).toBe(1);
  });

  it('needs no network where the commits hold the descriptions', async () => {
    const root = cloneOf(KUBERNETES);
    merge(
      root,
      1,
      `Automatic merge from submit-queue.\n\nAdd a gadget\n\n/kind feature\n/sig node\n\n${block('Added a gadget.')}`,
    );
    commit(root, `Fix a leak (#2)\n\n/kind bug\n\n${block('Fixed a leak.')}`);
    const offline = await relnote(['changelog', 'v1..HEAD'], { cwd: root });
    expect(offline).toMatchObject({ code: 0, stderr: '' });
    expect(offline.stdout).toContain(`### Feature\n\n- Added a gadget.${credit(1)} [SIG Node]`);
    expect(offline.stdout).toContain(
      `### Bug or Regression\n\n- Fixed a leak. ([#2](https://github.com/${KUBERNETES}/pull/2))`,
    );

    const log = git(root, 'log', '--first-parent', '--stat', 'v1..HEAD');
    expect(await relnote(['changelog', '-'], { cwd: root, input: log })).toEqual(offline);

    merge(root, 3, 'Only a title');
    commit(root, 'Squash (#4)\n\n* One\n* Two');
    const { stderr, code } = await relnote(['changelog', 'v1..HEAD'], { cwd: root });
    expect([notices(stderr), code]).toEqual([['unread: #3', 'unread: #4'], 1]);
  });

  it('prints the notes of merge messages that name no pull request', async () => {
    const message = (title: string) => `Automatic merge from submit-queue.\n${title}\n/kind bug\n${block(`${title}.`)}`;
    const cwd = folderWith({
      'log.txt': `${message('Fixed a leak')}Merge pull request #2 from example-author/a\n\n${message('Fixed a race')}`,
    });
    const { stdout, stderr, code } = await relnote(['changelog', 'log.txt', '--repo', KUBERNETES], { cwd });
    expect(stdout).toBe(`## Changes by Kind\n\n### Bug or Regression\n\n- Fixed a leak.\n- Fixed a race.${credit(2)}`);
    expect([stderr, code]).toEqual(['', 0]);
    const json = await relnote(['changelog', 'log.txt', '--repo', KUBERNETES, '--format', 'json'], { cwd });
    expect([json.stderr, json.code]).toEqual([expect.stringContaining('lost: `Fixed a leak.` has no pull request'), 1]);
  });

  describe('of 240 pull requests among 480', () => {
    async function longRange() {
      const numbers = Array.from({ length: 480 }, (_, index) => index + 1);
      const merged = numbers.filter((number) => number % 2 === 0);
      const log = merged.map((number) => `Merge pull request #${number} from a/b\n\nTitle\n`).join('');
      const hub = await gitHubWith(
        Object.fromEntries(numbers.map((number) => [number, { body: block(`Added gadget ${number}.`) }])),
      );
      return { ...hub, run: (text = log) => hub.changelog(folderWith({ log: text }), 'log', '--repo', KUBERNETES) };
    }

    it('takes a request for each hundred, signed out', async () => {
      const { github, run } = await longRange();
      const { stdout, code } = await run();
      expect([entries(stdout).length - 1, github.requests.length, code]).toEqual([240, 5, 0]);
    });

    it('asks for an old one by its number, rather than page on', async () => {
      const { github, run } = await longRange();
      expect((await run('Merge pull request #2 from a/b\n')).stdout).toContain('Added gadget 2.');
      expect(github.requests.map(({ path }) => path.split('/').at(-1))).toEqual(['pulls', '2']);
    });

    it('prints nothing if the rate limit is reached midway', async () => {
      const { github, run } = await longRange();
      github.quota().remaining = 2;
      const { stdout, stderr, code } = await run();
      expect([stdout, code]).toEqual(['', 2]);
      expect(stderr).toContain('rate limit');
    });

    it.each([['cut-off'], ['reset'], [{ status: 502 }]] as const)('prints nothing after %j midway', async (fault) => {
      const { github, run } = await longRange();
      github.fault(`/repos/${KUBERNETES}/pulls/2`, fault);
      const { stdout, stderr, code } = await run('Merge pull request #480 from a/b\nMerge pull request #2 from a/b\n');
      expect([stdout, code]).toEqual(['', 2]);
      expect(stderr).toContain(`cannot fetch ${KUBERNETES}#2: `);
    });

    it('does not take a private repository for an empty one', async () => {
      const { github, run } = await longRange();
      github.addRepository(KUBERNETES, { private: true });
      expect(await run()).toMatchObject({ stdout: '', code: 2 });
    });
  });

  it.each([
    ['v0..HEAD', 'git knows no commit "v0"'],
    ['v1..--output=x', 'git knows no commit "--output=x"'],
    ['v1', 'is not a file, nor a range'],
    ['../absent.json', 'is not a file, nor a range'],
    ['notes.txt', 'is not a draft JSON, the output of git log, or merge messages'],
  ])('refuses %s', async (source, message) => {
    const { stdout, stderr, code } = await relnote(['changelog', source], {
      cwd: write(cloneOf(KUBERNETES), { 'notes.txt': 'Hello' }),
    });
    expect([stdout, code]).toEqual(['', 2]);
    expect(stderr).toContain(message);
  });
});

describe('other conventions', () => {
  it("group by the project's categories, in its order", async () => {
    const root = cloneOf('prometheus/prometheus');
    commit(
      root,
      `Two things (#1)\n\n${block('[BUGFIX] TSDB: Close files.\n[FEATURE] UI: Add a tab.', 'release-notes')}`,
    );
    commit(root, `Nothing (#2)\n\n${block('NONE', 'release-notes')}`);
    const { stdout, code } = await relnote(['changelog', 'v1..HEAD'], { cwd: root });
    expect([entries(stdout), code]).toEqual([
      ['### Feature', '- UI: Add a tab.', '### Bugfix', '- TSDB: Close files.'],
      0,
    ]);
    const json = JSON.parse(
      (await relnote(['changelog', 'v1..HEAD', '--format', 'json'], { cwd: root })).stdout,
    ) as unknown;
    expect(json).toMatchObject({ 1: { text: 'TSDB: Close files.\n\nUI: Add a tab.', kinds: ['BUGFIX', 'FEATURE'] } });
  });

  it("use a category's title, whatever alias the author wrote", async () => {
    const root = commit(
      cloneOf('gardener/gardener'),
      `Fix (#1)\n\n${block('Idle gadgets no longer leak.', 'fix operator')}`,
    );
    expect(entries((await relnote(['changelog', 'v1..HEAD'], { cwd: root })).stdout)).toEqual([
      '### Bug Fixes',
      '- Idle gadgets no longer leak.',
    ]);
  });

  it('list titles by label where a project has no notes', async () => {
    const root = cloneOf('example/project');
    merge(root, 1, 'Add a gadget');
    commit(root, 'Fix a leak (#2)');
    const offline = await relnote(['changelog', 'v1..HEAD'], { cwd: root });
    expect([entries(offline.stdout), offline.code]).toEqual([
      ['### Added', '- Add a gadget', '### Fixed', '- Fix a leak'],
      0,
    ]);
    const pulls = {
      1: { title: 'Add a gadget', body: '', labels: ['enhancement'] },
      2: { title: 'Fix two leaks', body: '', labels: ['bug'] },
    };
    const { stdout } = await (await gitHubWith(pulls, 'example/project')).changelog(root, 'v1..HEAD');
    expect(entries(stdout)).toEqual(['### Added', '- Add a gadget', '### Fixed', '- Fix two leaks']);
  });
});

it('writes a section, and fails on the notices that are asked for', async () => {
  const cwd = commit(commit(cloneOf('example/project'), 'Add a gadget (#1)'), 'Release 2.0.0');
  const args = ['changelog', 'v1..', '--write', '--release', 'v2.0.0', '--date', '2025-06-03', '--fail-on', 'info'];
  const { stdout, stderr, code } = await relnote(args, { cwd });
  expect([stdout, code]).toEqual(['', 1]);
  expect(stderr).toContain('Added 1 entry to 2.0.0 in CHANGELOG.md.');
});

describe('titles', () => {
  const PROJECT = 'example/project';

  it('are listed once each, for direct commits too, and stay text', async () => {
    const root = cloneOf(PROJECT);
    commit(root, 'Take Vec<T> in __init__ of @Bean <!-- \x1b[2J');
    commit(root, "Merge branch 'main' of example.com:a/b");
    commit(root, 'Land a change by hand (#1)');
    commit(root, 'Two labels (#2)');
    const pulls = {
      1: { title: 'Never merged', body: '', state: 'closed' },
      2: { title: 'Two labels', body: '', labels: ['bug', 'enhancement'] },
    };
    const { stdout, code } = await (await gitHubWith(pulls, PROJECT)).changelog(root, 'v1..HEAD');
    expect([entries(stdout), code]).toEqual([
      [
        '### Changed',
        '- Take Vec\\<T> in \\_\\_init\\_\\_ of `@Bean` \\<!-- [2J',
        '- Land a change by hand',
        '### Fixed',
        '- Two labels',
      ],
      0,
    ]);
    expect(stdout).toMatch(/[^\n]\n$/);
    expect(stdout).not.toContain('#1');
  });
});

describe('a draft JSON', () => {
  const base = drafts(note(1, 'Added a gadget.'), note(2, 'Hidden.', { do_not_publish: true }));

  it('gives its Markdown, and itself', async () => {
    const cwd = folderWith(base);
    expect(await relnote(['changelog', DRAFT_JSON], { cwd })).toEqual({
      stdout: base[DRAFT_MARKDOWN],
      stderr: '',
      code: 0,
    });
    expect((await relnote(['changelog', '-', '--format', 'json'], { input: base[DRAFT_JSON] })).stdout).toBe(
      base[DRAFT_JSON],
    );
  });

  it('takes the maps of each folder in turn', async () => {
    const cwd = folderWith({
      ...base,
      ...map(1, 'First.'),
      ...map(2, 'Shown.'),
      'late/a.yaml': 'pr: 1\nreleasenote:\n  text: Last.\n',
    });
    const { stdout } = await relnote(['changelog', DRAFT_JSON, '--maps', 'maps', '--maps', 'late'], { cwd });
    expect(entries(stdout)).toEqual(['### Feature', '- Last.', '- Shown.']);
  });

  it.each([
    [{ ...base, ...map(1, '`a` broke.') }, 'maps', 'maps/pr-1-map.yaml:3: It is not valid YAML'],
    [{ ...map(1, 'A.'), [DRAFT_JSON]: '{\n"1": }' }, 'maps', `${DRAFT_JSON}:2: It is not valid JSON`],
    [base, 'absent', '--maps needs a folder'],
  ])('prints nothing from files that do not load %#', async (files, maps, message) => {
    const { stdout, stderr, code } = await relnote(['changelog', DRAFT_JSON, '--maps', maps], {
      cwd: folderWith(files),
    });
    expect([stdout, code]).toEqual(['', 2]);
    expect(stderr).toContain(message);
  });
});
