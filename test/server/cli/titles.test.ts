import { afterAll, describe, expect, it } from 'vitest';
import { TextDocument, type TextEdit } from 'vscode-languageserver-textdocument';
import { checked, explained, relnote } from '../../support/cli';
import { block, crlf } from '../../support/drafts';
import { commit, git, removeFolders, repositoryWith } from '../../support/repositories';

afterAll(removeFolders);

const STEP = '      - uses: amannn/action-semantic-pull-request@v6\n';
const workflow = (rest = '', on = 'pull_request_target') => `on: ${on}\njobs:\n  title:\n    steps:\n${STEP}${rest}`;
const inputs = (...lines: string[]) => workflow(`        with:\n${lines.map((it) => `          ${it}\n`).join('')}`);
const withWorkflow = (text: string, more = {}) => repositoryWith({ '.github/workflows/title.yml': text, ...more });

async function verdict(cwd: string, title: string, input = 'Caps pools.') {
  const { files } = await checked(['-', '--title', title], { cwd, input });
  return files[0]?.diagnostics.find(({ rule }) => rule === 'title-format')?.severity ?? 'right';
}

describe("a workflow's rule", () => {
  it.each([
    [workflow(), 'feat(pools)!: cap them', 'Cap them'],
    [crlf(`\ufeff${workflow()}`), 'fix: cap them', 'Fix: cap them'],
    [inputs('types: |', '  add', '  JIRA_\\d+'), 'JIRA_12: cap them', 'feat: cap them'],
    [inputs('scopes: |', '  api', '  ui'), 'fix(api, ui): cap them', 'fix(api,db): cap them'],
    [inputs('requireScope: true'), 'fix(api): cap them', 'fix: cap them'],
    [inputs('requireScope: True'), 'fix(api): cap them', 'fix: cap them'],
    [inputs('scopes: api|ui'), 'fix(api-v2): cap them', 'fix(db): cap them'],
    [inputs('disallowScopes: "[A-Z]+"'), 'fix(api): cap them', 'fix(API): cap them'],
    [inputs('subjectPattern: ^[a-z].+$'), 'fix: cap them', 'fix: Cap them'],
    [inputs('subjectPattern: ^(?![A-Z]).+$'), 'fix: cap them', 'fix: Cap them'],
    [
      inputs("headerPattern: '^(\\w+): #\\d+ (.+)$'", 'headerPatternCorrespondence: type, subject'),
      'fix: #3 cap',
      'fix: cap',
    ],
    [inputs("headerPattern: '^(?<subject>.+) - (?<type>\\w+)$'"), 'cap - fix', 'fix: cap'],
    // From version 6 a breaking change in the usual form passes any pattern.
    [inputs("headerPattern: '^(\\w+)()/(.+)$'"), 'fix!: cap', 'fix: cap'],
    [inputs("headerPattern: '^(\\w+)()/(.+)$'").replace('@v6', '@v5'), 'fix/cap', 'fix!: cap'],
    [inputs('types: feat, fix docs').replace('@v6', '@v4'), 'docs: cap them', 'ci: cap them'],
    [inputs('types: feat, fix').replace('@v6', `@${'1a'.repeat(20)} # v4.6.0`), 'fix: cap them', 'ci: cap them'],
    [inputs('types: feat, fix').replace('@v6', `@${'1a'.repeat(20)}`), 'fix: cap them', 'ci: cap them'],
    [inputs('types: |', '  fix', '  f..t').replace('@v6', '@v5'), 'fix: cap them', 'feat: cap them'],
    [inputs('RequireScope: true'), 'fix(api): cap them', 'fix: cap them'],
    [inputs('wip: true'), '[WIP] Cap them', 'WIP Cap them'],
    [
      inputs("headerPattern: '^\\[(\\w+)\\] (.+)$'", 'headerPatternCorrespondence: type, subject'),
      '[fix] cap',
      '[mend] cap',
    ],
  ])('%j takes %j and refuses %j', async (text, right, wrong) => {
    const cwd = withWorkflow(text);
    expect([await verdict(cwd, right), await verdict(cwd, wrong)]).toEqual(['right', 'error']);
  });

  it.each([
    [inputs('types: ${{ vars.TYPES }}', 'subjectPattern: ${{ x }}'), '`types` and `subjectPattern`'],
    [inputs('validateSingleCommit: true'), 'the commits are not known'],
    [inputs('subjectPattern: "^(a"'), '`subjectPattern`'],
    [inputs('subjectPattern: ^(?=(.+)+x)'), 'take too long'],
  ])('does not judge what it cannot run, and says so: %j', async (text, cause) => {
    const title = `fix: Cap ${'them '.repeat(20)}`;
    const [outcome] = await explained(['-', '--title', title], { cwd: withWorkflow(text), input: 'Caps pools.' });
    expect(outcome).toMatchObject({
      blockers: [],
      unchecked: [{ message: expect.stringContaining(cause) as unknown }],
    });
  });

  it('is not checked without a title, and is with one', async () => {
    const options = { cwd: withWorkflow(workflow()), input: 'Caps pools.' };
    expect(await explained(['-'], options)).toMatchObject([{ unchecked: [{ file: '.github/workflows/title.yml' }] }]);
    expect(await explained(['-', '--title', 'fix: cap'], options)).toMatchObject([{ unchecked: [] }]);
  });

  it('refuses an emptied title line', async () => {
    const { rules } = await checked(['-'], { cwd: withWorkflow(workflow()), input: 'PR title: \n\nCaps pools.' });
    expect(rules).toEqual(['title-format']);
  });

  it('judges --title in place of a title line', async () => {
    const cwd = withWorkflow(workflow());
    expect(await verdict(cwd, 'Cap', 'PR title: fix: cap\n\nCaps pools.')).toBe('error');
    expect(await verdict(cwd, 'fix: cap', 'PR title: Cap\n\nCaps pools.')).toBe('right');
  });

  it("holds a sole commit's subject to be the title, where it is asked to", async () => {
    const cwd = withWorkflow(inputs('validateSingleCommit: true', 'validateSingleCommitMatchesPrTitle: true'));
    git(commit(cwd, 'Start'), 'switch', '--quiet', '--create', 'topic');
    commit(cwd, 'fix: cap the pools\n\nThey grew.');
    expect([await verdict(cwd, 'fix: cap the pools'), await verdict(cwd, 'fix: cap them')]).toEqual(['right', 'error']);
    commit(cwd, 'Tidy up');
    expect(await verdict(cwd, 'fix: cap them')).toBe('right');
  });

  it('may block the merge where it is not sure to run', async () => {
    const cwd = withWorkflow(workflow('        if: github.actor != github.repository_owner\n'));
    const { stdout } = await relnote(['explain', '-', '--title', 'Cap'], { cwd, input: 'Caps pools.' });
    expect(stdout).toContain('May be blocked by 1 problem');
  });

  it.each([
    workflow('        if: github.actor != github.repository_owner\n'),
    workflow('        continue-on-error: true\n'),
    workflow('', '{ pull_request: { branches: [release] } }'),
  ])('only warns where the check may not run or not count: %j', async (text) => {
    expect(await verdict(withWorkflow(text), 'Cap them')).toBe('warning');
  });

  it.each([workflow().replace('- uses', '# - uses'), `${workflow()}  : [`])('finds none in %j', async (text) => {
    expect(await verdict(withWorkflow(text), 'Cap them')).toBe('right');
  });

  it('only warns in a workflow that another calls, and not at all if none does', async () => {
    const called = workflow('', 'workflow_call');
    const caller = 'on: pull_request\njobs:\n  all:\n    uses: ./.github/workflows/title.yml\n';
    expect(await verdict(withWorkflow(called, { '.github/workflows/all.yml': caller }), 'Cap')).toBe('warning');
    expect(await verdict(withWorkflow(called), 'Cap')).toBe('right');
  });

  it('is a blocker', async () => {
    const [outcome] = await explained(['-', '--title', 'Cap'], { cwd: withWorkflow(workflow()), input: 'Caps pools.' });
    expect(outcome?.blockers).toEqual([
      { line: 0, message: expect.stringContaining('will refuse the title') as unknown },
    ]);
  });
});

it('takes the rule from the config before a workflow, and claims a check only if one is named', async () => {
  const cwd = withWorkflow(workflow(), { '.relnote.yaml': 'title:\n  types: [add]\n' });
  expect([await verdict(cwd, 'add: a cap'), await verdict(cwd, 'feat: a cap')]).toEqual(['right', 'warning']);
  const named = repositoryWith({ '.relnote.yaml': 'title:\n  checkedBy: the title job\n' });
  expect(await verdict(named, 'A cap')).toBe('error');
});

it("holds TiDB's titles to a package and a colon", async () => {
  const cwd = repositoryWith({}, { origin: 'https://github.com/pingcap/tidb.git' });
  const titles = ['planner, executor: cap pools', '*: cap pools', 'Cap pools'];
  expect(await Promise.all(titles.map((it) => verdict(cwd, it, block('None'))))).toEqual(['right', 'right', 'error']);
});

it('gives the fix of a title in the file as an edit', async () => {
  const { files } = await checked(['-'], {
    cwd: withWorkflow(workflow()),
    input: 'PR title: feature: cap\n\nCaps pools.',
  });
  const range = { start: { line: 0, character: 10 }, end: { line: 0, character: 17 } };
  expect(files[0]?.diagnostics).toMatchObject([
    { rule: 'title-format', fixes: [{ automatic: false, edits: [{ range, newText: 'feat' }] }] },
  ]);
});

describe('the first fix', () => {
  const LOWER_CASE = 'subjectPattern: ^(?![A-Z]).+[^.]$';

  it.each([
    ['bugfix: add x', 'fix: add x', []],
    ['Fix: add x', 'fix: add x', []],
    ['pools: add x', 'feat: add x', []],
    ['fix(api) add x', 'fix(api): add x', []],
    ['fix (api)! : add x', 'fix(api)!: add x', []],
    ['feat(api):add x', 'feat(api): add x', []],
    ['[Fix] add x', 'fix: add x', []],
    ['docs - add x', 'docs: add x', []],
    ['chore add x', 'chore: add x', []],
    ['Fixed a leak', 'fix: Fixed a leak', []],
    ['Add x', 'feat: Add x', []],
    ['fix(apy): add x', 'fix(api): add x', ['scopes: api']],
    ['fix!: add x', 'fix(api)!: add x', ['scopes: api', 'requireScope: true']],
    ['fix: Add x', 'fix: add x', [LOWER_CASE]],
    ['fix: Add x.', 'fix: add x', [LOWER_CASE]],
    ['fix: API is capped', undefined, [LOWER_CASE]],
    ['add x', undefined, ["headerPattern: '^(\\w+)()/(.+)$'"]],
  ])('makes %j into %j', async (title, expected, lines) => {
    const cwd = withWorkflow(inputs('wip: false', ...lines));
    const line = `PR title: ${title}`;
    const { stdout } = await relnote(['check', '--format', 'json', '-'], { cwd, input: `${line}\n\nCaps pools.` });
    const [file] = JSON.parse(stdout) as { diagnostics: { fixes: { edits: TextEdit[] }[] }[] }[];
    const edits = file?.diagnostics[0]?.fixes[0]?.edits;
    const fixed = edits && TextDocument.applyEdits(TextDocument.create('', '', 0, line), edits);
    expect(fixed?.slice('PR title: '.length)).toBe(expected);
  });
});

describe('a title line', () => {
  const options = (input: string) => ({ cwd: withWorkflow(workflow()), input });

  it.each(['PR Title: Cap', ' \n\npr title : Cap', '\ufeffPR TITLE:Cap\r'])(
    'is read when typed as %j',
    async (line) => {
      expect((await checked(['-'], options(`${line}\n\nCaps pools.`))).rules).toEqual(['title-format']);
    },
  );

  it('is reported below the first line, unless it is in a block or a comment', async () => {
    const rules = async (input: string) => (await checked(['-'], options(input))).rules;
    expect(await rules('<!-- mine -->\nPR title: fix: cap\n\nCaps pools.')).toEqual(['title-misplaced']);
    expect(await rules('Caps pools.\n\n```\nPR title: fix: cap\n```')).toEqual([]);
    expect(await rules('Caps pools.\n\n<!--\nPR title: fix: cap\n-->')).toEqual([]);
  });

  it('may have 256 characters, however many places each takes', async () => {
    const title = (length: number) => `PR title: fix: ${'😀'.repeat(length - 'fix: '.length)}\n\nCaps pools.`;
    expect((await checked(['-'], options(title(256)))).rules).toEqual([]);
    expect((await checked(['-'], options(title(257)))).rules).toEqual(['title-too-long']);
    expect((await explained(['-'], options(title(257))))[0]?.blockers).toHaveLength(1);
  });
});
