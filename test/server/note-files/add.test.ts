import { describe, expect, it } from 'vitest';
import { relnote } from '../../support/cli';
import * as samples from '../../support/note-files';
import { added, branchOf, changeset, described, NOTE, textIn } from '../../support/note-files';
import { commit, git, write } from '../../support/repositories';

const { CHANGESETS, CHANGIE, TOWNCRIER, UNRELEASED } = samples;
const FIX = 'fix: close idle gadgets\n\nFixes #310';
const IN_POOL = { 'packages/pool/a.js': '1', 'pkg/pool/a.go': '1' };
const SUBJECT = 'Close idle gadgets';

it.each([
  ['changesets', CHANGESETS, '.changeset/idle-gadgets.md', changeset('"@example/pool": patch', SUBJECT)],
  ['towncrier', TOWNCRIER, 'news/310.bugfix.rst', `${SUBJECT}\n`],
  [
    'changie',
    CHANGIE,
    '.changes/unreleased/Fixed-20260304-100000.yaml',
    `kind: Fixed\nbody: ${SUBJECT}\ntime: 2026-03-04T10:00:00Z\ncustom:\n  Issue: "310"\n`,
  ],
  [
    'reno',
    samples.RENO,
    'releasenotes/notes/idle-gadgets-0123456789abcdef.yaml',
    `---\nfixes:\n  - |\n    ${SUBJECT}\n`,
  ],
  [
    'chloggen',
    samples.CHLOGGEN,
    '.chloggen/idle-gadgets.yaml',
    `# The kind.\nchange_type: bug_fix\n\n# Where.\ncomponent: pkg/pool\nnote: ${SUBJECT}\nissues: [310]\nsubtext:\n`,
  ],
  ["a project's own arrangement", samples.OWN_ARRANGEMENT, 'changes/310-fixed.md', `${SUBJECT}\n`],
])('takes all from the branch for %s, and then the branch has its note', async (_, files, path, text) => {
  const root = branchOf(files, FIX, IN_POOL);
  expect((await described(root)).found).toEqual([expect.stringContaining('note-missing')]);
  expect(await added(root)).toEqual({ path, text });
  expect(await described(root)).toMatchObject({ found: [], explanation: { notes: [{ text: SUBJECT }] } });
});

it.each([
  [['feat: share gadgets'], 'minor'],
  [['feat!: drop gadgets'], 'major'],
  [['fix: close gadgets\n\nBREAKING CHANGE: they close'], 'major'],
  [['Fix a leak', 'test: cover it', 'fixup! Fix a leak'], 'patch'],
  [['feat: share gadgets', 'fix: a slip in that'], 'minor'],
])('reads the bump of %j', async (messages, bump) => {
  const root = write(branchOf(CHANGESETS), IN_POOL);
  for (const message of messages) commit(root, message);
  expect((await added(root, { text: NOTE })).text).toContain(`: ${bump}\n`);
});

it('words a note like those in the folder', async () => {
  const others = ['a', 'b', 'c'].map((name) => [
    `.changeset/${name}.md`,
    changeset('"@example/pool": patch', `fix: mend ${name}.`),
  ]);
  const root = branchOf({ ...CHANGESETS, ...Object.fromEntries(others as [string, string][]) }, FIX, IN_POOL);
  expect((await added(root)).text).toContain('\nfix: close idle gadgets.\n');
});

describe('a second note overwrites nothing', () => {
  it.each([
    [CHANGESETS, '.changeset/idle-gadgets-2.md'],
    [TOWNCRIER, 'news/310.bugfix.1.rst'],
    [CHANGIE, '.changes/unreleased/Fixed-20260304-100000-2.yaml'],
  ])('and gets a name of its own: %#', async (files, path) => {
    const root = branchOf(files, FIX, IN_POOL);
    const first = await added(root);
    expect((await added(root, { text: NOTE })).path).toBe(path);
    expect(textIn(root, first.path)).toBe(first.text);
  });

  it("and joins the first in go-changelog's file, unless that is another pull request's", async () => {
    const root = branchOf(samples.GO_CHANGELOG, FIX);
    await added(root, { issue: '12' });
    const { text } = await added(root, { issue: '12', category: 'feature', text: NOTE });
    expect(text).toBe(`\`\`\`release-note:bug\n${SUBJECT}\n\`\`\`\n\n\`\`\`release-note:feature\n${NOTE}\n\`\`\`\n`);
    await expect(added(root, { issue: '7' })).rejects.toThrow('exists already');
  });
});

describe('a line under Unreleased', () => {
  it('goes under its group, with the line ends of the file', async () => {
    const root = branchOf(
      { ...UNRELEASED, 'CHANGELOG.md': UNRELEASED['CHANGELOG.md']?.replaceAll('\n', '\r\n') ?? '' },
      FIX,
    );
    const { text } = await added(root, { text: NOTE, issue: '12' });
    expect(text.split('## 1.0.0')[0]).toMatch(/### Fixed\r\n\r\n(- .*\r\n){2}\r\n$/);
    expect(text).toContain(`- ${NOTE} (#12)\r\n`);
  });

  it('is not put under a new "Fixed" where the groups are topics', async () => {
    const changelog = '## Unreleased\n\n### Parser\n\n- A.\n\n### Output\n\n- B.\n\n## 1.0.0\n\n### Parser\n\n- C.\n';
    const root = branchOf({ ...UNRELEASED, 'CHANGELOG.md': changelog }, FIX);
    await expect(added(root)).rejects.toThrow('does not tell the group');
    expect((await added(root, { category: 'output', text: NOTE })).text).toMatch(/### Output\n\n(- .*\n){2}\n## 1/);
  });
});

it.each([
  [
    CHANGESETS,
    [NOTE, '--category', 'patch'],
    'the package. Give --scope one of: @example/cache, @example/pool, @example/site\n',
  ],
  [CHANGESETS, [NOTE, '--scope', 'pool'], '`pool` is not a package here. Give --scope one of: '],
  [CHANGESETS, [NOTE, '--scope', '@example/pool'], 'the bump. Give --category one of: patch, minor, major\n'],
  [CHANGESETS, [' '], 'TEXT is empty'],
  [CHANGESETS, [NOTE, '--none'], '--none takes neither'],
  [TOWNCRIER, [NOTE, '--category', 'bugfix'], 'Give it with --issue, or say --issue none'],
  [TOWNCRIER, [NOTE, '--category', 'bugfix', '--issue', '../1'], 'does not name an issue'],
  [
    CHANGIE,
    [NOTE, '--category', 'Fixed', '--field', 'Issue=0'],
    'must be at least 1. Give it with --field Issue=VALUE',
  ],
  [CHANGIE, ['--none'], '--none is of no use here'],
  [samples.GO_CHANGELOG, ['A ``` B', '--category', 'bug', '--issue', '9'], 'the note would have an error'],
  [{ 'setup.cfg': '[scriv]\n' }, [NOTE], 'with scriv'],
  [{ '.relnote.yaml': 'dialect: prow\n' }, [NOTE], 'in the description'],
  [{ 'news/launch.md': '' }, [NOTE], 'noteFiles'],
])('exits 2 and writes nothing where it cannot know: %# %j', async (files, args, cause) => {
  const cwd = branchOf(files, 'Rework the gadgets');
  const { code, stdout, stderr } = await relnote(['add', ...args], { cwd });
  expect({ code, stdout, status: git(cwd, 'status', '--porcelain') }).toEqual({ code: 2, stdout: '', status: '' });
  expect(stderr).toContain(cause);
});

it('prints the path from the working folder, and says which option it had no use for', async () => {
  const root = branchOf(CHANGESETS, FIX, IN_POOL);
  const { code, stdout, stderr } = await relnote(['add', '--issue', '7'], { cwd: `${root}/packages/pool` });
  expect({ code, stdout }).toEqual({ code: 0, stdout: '../../.changeset/idle-gadgets.md\n' });
  expect(stderr).toContain('--issue was not used');
});
