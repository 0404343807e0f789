import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { nodeSystem } from '../../../server/src/node/system';
import { rulesOutPulls } from '../../../server/src/workspace/workflows/conditions';
import { readWorkflows } from '../../../server/src/workspace/workflows/read';
import { findUnchecked } from '../../../server/src/workspace/workflows/unchecked';
import { explained, relnote } from '../../support/cli';
import { block, crlf } from '../../support/drafts';
import { folderWith, removeFolders, repositoryWith } from '../../support/repositories';

afterAll(removeFolders);

const FILE = '.github/workflows/gate.yml';
const indented = (text: string, blanks: number) => text.replace(/^/gm, ' '.repeat(blanks));
const withJob = (job: string, on = 'pull_request') => `on: ${on}\njobs:\n${indented(job, 2)}\n`;
const withSteps = (steps: string, on?: string) => withJob(`one:\n  steps:\n${indented(steps, 4)}`, on);
const running = (...lines: string[]) => withSteps(`- run: |\n${indented(lines.join('\n'), 4)}`);
const scripting = (code: string) =>
  withSteps(`- uses: actions/github-script@v7\n  with:\n    script: |\n${indented(code, 6)}`);
const withMatrix = (matrix: string, steps: string) =>
  withJob(`one:\n  strategy:\n    matrix: ${matrix}\n  steps:\n${indented(steps, 4)}`);
const READS_BODY = '- env:\n    BODY: ${{ github.event.pull_request.body }}\n  run: grep -q Signed <<< "$BODY"';

async function listedIn(root: string) {
  const { files } = nodeSystem();
  return findUnchecked(files, root, await readWorkflows(files, root), { steps: [], files: [], programs: [] });
}
const listed = (files: Record<string, string>) => listedIn(folderWith(files));

describe('a workflow', () => {
  it.each([
    ['the description', withSteps(READS_BODY)],
    ['the description', crlf(`\ufeff${withSteps(READS_BODY, '[push, pull_request_target]')}`)],
    ['the description', `env:\n  BODY: \${{ github.event.pull_request.body }}\n${running('make gate')}`],
    ['the description', running('jq -r .pull_request.body "$GITHUB_EVENT_PATH" | grep -q Signed')],
    ['the description', running('gh api "repos/$REPO/pulls/$NUMBER" \\', '  --jq .body | grep -q Signed')],
    ['the description', running('npx danger ci')],
    ['the title and the description', running('gh pr view "$NUMBER" --json title,body | ./judge')],
    ['the title and the description', scripting('const { title, body } = context.payload.pull_request;')],
    ['the title', scripting('const { data: pr } = await github.rest.pulls.get(where);\njudge(pr.title);')],
    ['the title', withSteps("- if: contains(github.event.pull_request.title, 'WIP')\n  run: exit 1")],
    ['the title', withSteps('- uses: example/pr-title-checker@v1')],
    ['the labels', withSteps('- uses: example/github-action-required-labels@v5')],
    ['the labels', withSteps('- if: "!contains(github.event.pull_request.labels.*.name, \'ok\')"\n  run: exit 1')],
    ['the labels', scripting("if (context.payload.pull_request.labels.length === 0) core.setFailed('No label');")],
    ['the changelog', running('git diff --name-only origin/main | grep CHANGELOG.md')],
    ['the changelog', running('git diff --name-only origin/main | grep ^news/')],
    ['the changelog', running('reno lint')],
    [
      'the changelog',
      withMatrix(
        '{ task: [{ run: nox -e lint }, { run: nox -e check_newsfragment }] }',
        '- run: ${{ matrix.task.run }}',
      ),
    ],
    ['the changelog', withMatrix('{ include: [{ goal: verify-changelog }] }', '- run: make ${{matrix.goal}}')],
    ['the changelog', withMatrix('{ task: [Types, Release note] }', '- name: ${{ matrix.task }}\n  run: make gate')],
    ['the changelog', withSteps('- name: Look for a release note\n  run: make gate')],
    ['the changelog', withJob('changelog:\n  steps:\n    - run: make gate')],
    ['the changelog', withJob('gate:\n  uses: example/shared/.github/workflows/changelog-exists.yml@main')],
  ])('looks at %s: %j', async (topics, text) => {
    expect(await listed({ [FILE]: text })).toEqual([{ file: FILE, message: `This workflow looks at ${topics}.` }]);
  });

  it.each([
    running('npm test'),
    withMatrix('{ node: [20], other: [verify-changelog] }', '- run: make test-${{ matrix.node }}'),
    withMatrix('{ goal: [test], exclude: [{ goal: verify-changelog }] }', '- run: make ${{ matrix.goal }}'),
    withMatrix('&all { again: *all }', '- run: make ${{ matrix.again }}'),
    running('wanted=(', '  "CHANGELOG.md"', ')', 'has-all "${wanted[@]}" || exit 1'),
    scripting('await comment("Did you check the changelog?");'),
    running('tox run -e docs,changelog'),
    running('skipped=(".changes/")', 'sync-files'),
    running('# CHANGELOG.md is not needed', 'cp README.md CHANGELOG.md dist/', 'echo "See CHANGELOG.md"'),
    withSteps(READS_BODY, 'push'),
    withSteps(READS_BODY, '{ pull_request: { types: [closed] } }'),
    withSteps(READS_BODY, 'pull_request_review'),
    withSteps(`${READS_BODY}\n  continue-on-error: true`),
    withSteps(`${READS_BODY}\n  if: github.event.pull_request.merged`),
    withSteps('- if: "!contains(github.event.pull_request.title, \'[skip ci]\')"\n  run: npm test'),
    withSteps(
      "- if: contains(github.event.pull_request.labels.*.name, 'full')\n  run: |\n    make\n    test -f out || exit 1",
    ),
    withSteps('- uses: example/slack-action@v1\n  with:\n    text: ${{ github.event.pull_request.title }}'),
    withSteps('- name: Render the changelog\n  run: towncrier build --draft'),
    withSteps('- uses: example/relnote@v1'),
  ])('is not listed: %j', async (text) => {
    expect(await listed({ [FILE]: text })).toEqual([]);
  });

  it('loads with a closing bracket that is not indented, as on GitHub', async () => {
    expect(await listed({ [FILE]: withJob('one:\n  needs: [\n    two\n  ]\n  steps:\n    - run: make') })).toEqual([]);
  });

  it('is followed into the scripts, actions and workflows of its repository', async () => {
    const script = { 'tools/gate.py': 'title = event["pull_request"]["title"]\n' };
    const action = { '.github/gate/action.yml': `runs:\n  steps:\n${indented(READS_BODY, 4)}\n` };
    const called = { '.github/workflows/inner.yml': withSteps(READS_BODY, 'workflow_call') };
    expect(await listed({ ...script, [FILE]: running('python ./tools/gate.py') })).toMatchObject([{ file: FILE }]);
    expect(await listed({ ...action, [FILE]: withSteps('- uses: ./.github/gate') })).toMatchObject([{ file: FILE }]);
    expect(await listed({ ...called, [FILE]: withJob('one:\n  uses: ./.github/workflows/inner.yml') })).toMatchObject([
      { file: '.github/workflows/inner.yml' },
    ]);
    expect(await listed(called)).toEqual([]);
  });

  it.each([
    [`${running('npm test')}  : [`, /line \d+ is not valid YAML/],
    [`${running('npm test')}jobs: {}\n`, /line \d+ is not valid YAML/],
    ['on: pull_request\n', /it has no jobs/],
    [`${running('npm test')}#${'x'.repeat(600_000)}`, /larger than 512 KiB/],
  ])('that does not load is listed with the cause: %#', async (text, cause) => {
    const [entry] = await listed({ [FILE]: text });
    expect(entry?.message).toMatch(cause);
  });

  it('that links out of the repository is not read', async () => {
    const root = folderWith({ '.github/workflows/README': '' });
    symlinkSync(join(folderWith({ 'other.yml': running('npm test') }), 'other.yml'), join(root, FILE));
    expect((await listedIn(root))[0]?.message).toContain('outside the repository');
  });
});

it.each([
  ["github.event_name == 'push'", true],
  ["${{ always() && (startsWith(github.ref, 'refs/tags/') || github.event_name != 'pull_request') }}", true],
  ["github.actor == 'dependabot[bot]'", true],
  ["github.actor != 'dependabot[bot]'", false],
  ["github.event_name == 'push' || github.event_name == 'pull_request'", false],
  ["!(github.event_name == 'push' && always())", false],
  ["contains(github.head_ref, 'a && b') || github.ref_type == 'tag'", false],
])('the condition %s rules pull requests out: %s', (condition, expected) => {
  expect(rulesOutPulls(condition)).toBe(expected);
});

it.each([
  ['.github/semantic.yml', 'titleOnly: true\n', 'Semantic PRs looks at the title.'],
  ['.github/semantic.yml', 'enabled: false\n', undefined],
  ['.github/config.yml', 'chronographer:\n  enforce_name: {}\n', 'Chronographer looks at the changelog.'],
  ['dangerfile.js', 'if (!danger.github.pr.body) fail("Empty");\n', 'Danger looks at the description.'],
  [
    '.mergify.yml',
    'merge_protections:\n  - success_conditions:\n      - title ~= ^fix\n',
    'Mergify looks at the title.',
  ],
  ['.mergify.yml', 'pull_request_rules:\n  - conditions:\n      - label=backport\n', undefined],
])("an app's config %s with %j gives %s", async (file, text, message) => {
  expect(await listed({ [file]: text })).toEqual(message ? [{ file, message }] : []);
});

describe('a check that has no model', () => {
  const checkout = () =>
    repositoryWith({ [FILE]: withSteps(READS_BODY) }, { origin: 'https://github.com/example/pools' });
  const input = 'Caps the pools.';

  it('is named by explain, which never says that nothing blocks the merge', async () => {
    const cwd = checkout();
    const { stdout } = await relnote(['explain', '-'], { cwd, input });
    expect(stdout).toContain('No blocker found; not checked: gate.yml');
    expect(stdout).toContain(`${FILE}: This workflow looks at the description.`);
    expect(await explained(['-'], { cwd, input })).toMatchObject([{ blockers: [], unchecked: [{ file: FILE }] }]);
  });

  it('is linked in the summary, and is no finding', async () => {
    const cwd = checkout();
    const summary = join(folderWith(), 'summary.md');
    const { code } = await relnote(['check', '-', '--fail-on', 'info', '--summary', summary], { cwd, input });
    expect(code).toBe(0);
    expect(readFileSync(summary, 'utf8')).toContain(
      `[\`${FILE}\`](<https://github.com/example/pools/blob/HEAD/${FILE}>)`,
    );
  });

  it('is in the guide', async () => {
    expect((await relnote(['guide'], { cwd: checkout() })).stdout).toContain(`- \`${FILE}\`: This workflow looks at`);
  });
});

it("a project's own check has a model only in that project", async () => {
  const files = { [FILE]: withSteps(`${READS_BODY} && ./scripts/check_release_notes.sh`) };
  const uncheckedIn = async (name: string) => {
    const cwd = repositoryWith(files, { origin: `https://github.com/${name}` });
    return (await explained(['-', '--repo', name], { cwd, input: block('NONE') }))[0]?.unchecked;
  };
  expect(await uncheckedIn('prometheus/prometheus')).toEqual([]);
  expect(await uncheckedIn('example/pools')).toHaveLength(1);
});

it('says that the workflows of a repository that is not on disk were not read', async () => {
  const uncheckedIn = async (name: string) =>
    (await explained(['-', '--repo', name], { input: 'Caps.' }))[0]?.unchecked;
  expect(await uncheckedIn('example/pools')).toMatchObject([{ file: '.github/workflows' }]);
  expect(await uncheckedIn('kubernetes/kubernetes')).toEqual([]);
});
