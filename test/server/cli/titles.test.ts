import { afterAll, describe, expect, it } from 'vitest';
import { checked, explained } from '../../support/cli';
import { block, crlf } from '../../support/drafts';
import { removeFolders, repositoryWith } from '../../support/repositories';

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

  it.each([inputs('subjectPattern: ^(?![A-Z]).+$'), inputs('types: ${{ vars.TYPES }}', 'subjectPattern: ${{ x }}')])(
    'does not judge what it cannot run: %j',
    async (text) => {
      expect(await verdict(withWorkflow(text), 'fix: Cap them')).toBe('right');
    },
  );

  it.each([
    workflow('        if: github.actor != github.repository_owner\n'),
    workflow('        continue-on-error: true\n'),
    workflow('', '{ pull_request: { branches: [release] } }'),
    workflow('', 'workflow_call'),
  ])('only warns where the check may not run or not count: %j', async (text) => {
    expect(await verdict(withWorkflow(text), 'Cap them')).toBe('warning');
  });

  it.each([workflow().replace('- uses', '# - uses'), `${workflow()}  : [`])('finds none in %j', async (text) => {
    expect(await verdict(withWorkflow(text), 'Cap them')).toBe('right');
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
