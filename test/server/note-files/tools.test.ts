import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { NOTE_FILE_RULES } from '../../../server/src/rules/note-files/faults';
import { kindOfFile, pendingNotes } from '../../../server/src/service';
import { checked, relnote } from '../../support/cli';
import { crlf } from '../../support/drafts';
import * as samples from '../../support/note-files';
import { branchOf, changeset, checkNote, described, manifest, NOTE, serviceAt } from '../../support/note-files';
import { commit, folderWith, git, repositoryWith, write } from '../../support/repositories';
import * as mistakes from './mistakes';

const { CHANGESETS, CHANGIE, RENO, TOWNCRIER } = samples;
const CHANGESET = '.changeset/owls.md';
const CHANGE = '.changes/unreleased/a.yaml';
const RENO_NOTE = 'releasenotes/notes/pools-0123456789abcdef.yaml';

describe.each([
  ['changesets', CHANGESETS, CHANGESET, mistakes.CHANGESET_CASES],
  ['towncrier', TOWNCRIER, '', mistakes.TOWNCRIER_CASES],
  ['changie', CHANGIE, CHANGE, mistakes.CHANGIE_CASES],
  ['reno', RENO, RENO_NOTE, mistakes.RENO_CASES],
  ['chloggen', samples.CHLOGGEN, '.chloggen/a.yaml', mistakes.CHLOGGEN_CASES],
  ['go-changelog', samples.GO_CHANGELOG, '.changelog/310.txt', mistakes.GO_CHANGELOG_CASES],
  ["a project's own arrangement", samples.OWN_ARRANGEMENT, 'changes/310-fixed.md', mistakes.OWN_CASES],
])('%s', (_, files, usualPath, cases) => {
  it.each(cases)('judges $what, in either kind of line end', async ({ path = usualPath, text, found, mended }) => {
    const root = repositoryWith(files);
    const result = await checkNote(root, path, text);
    expect(result.checked.kind).toBe('note');
    expect(result.found).toEqual(found === undefined ? [] : [found]);
    if (mended !== undefined) expect(result.mended).toEqual([mended]);
    if (text.includes('\r')) return;
    const withCrlf = await checkNote(root, path, crlf(text));
    expect(withCrlf.found).toEqual(result.found);
    if (mended !== undefined) expect(withCrlf.mended).toEqual([crlf(mended)]);
  });
});

describe.each(NOTE_FILE_RULES)('$id', ({ id, examples, fix }) => {
  it.each(examples)('reports its wrong example, and not the right one', async (example) => {
    const { file = '', rightFile = file, wrong, right, given } = example;
    const root = branchOf(given?.files ?? {});
    const { checked: result, mended } = await checkNote(root, file, wrong);
    expect(result.findings.map(({ rule }) => rule)).toEqual([id]);
    expect(mended.length > 0).toBe(fix !== undefined);
    expect((await checkNote(root, rightFile, right)).found).toEqual([]);
  });
});

describe('a workspace', () => {
  const pool = { 'libs/a/pool/package.json': manifest('pool'), '.changeset/config.json': '{}' };
  const knowsPool = async (files: samples.Files, config = CHANGESET) =>
    (await checkNote(repositoryWith({ ...pool, ...files }), config, changeset('pool: patch'))).found.length === 0;

  it.each([
    ['pnpm', { 'pnpm-workspace.yaml': 'packages:\n  - libs/**\n' }, true],
    ['pnpm with an exclusion', { 'pnpm-workspace.yaml': 'packages:\n  - libs/**\n  - "!**/a/**"\n' }, false],
    ['yarn', { 'package.json': JSON.stringify({ workspaces: { packages: ['./libs/*/*/'] } }) }, true],
    ['npm, one level too high', { 'package.json': JSON.stringify({ workspaces: ['libs/*'] }) }, false],
    ['lerna', { 'lerna.json': JSON.stringify({ packages: ['libs/{a,b}/*'] }) }, true],
    ['Rush', { 'rush.json': '// Ours\n{ "projects": [{ "projectFolder": "libs/a/pool" }] }' }, true],
    ['one package, with pnpm settings', { 'pnpm-workspace.yaml': 'a: b\n', 'package.json': manifest('pool') }, true],
  ])('of %s has its members', async (_, files, isKnown) => expect(await knowsPool(files)).toBe(isKnown));

  it('may lie below the root', async () => {
    const files = { 'js/.changeset/config.json': '{}', 'js/package.json': manifest('pool') };
    expect(await knowsPool(files, 'js/.changeset/owls.md')).toBe(true);
  });

  it('is found outside a checkout too', async () => {
    const { found } = await checkNote(folderWith(CHANGESETS), CHANGESET, changeset('pol: patch'));
    expect(found).toEqual(['error note-file-value']);
  });
});

it("follows towncrier's sections, own types, pattern and ignored files", async () => {
  const config = [
    '[tool.towncrier]\npackage = "pools"\npackage_dir = "src"\nissue_pattern = "[A-Z]+-\\\\d+"\nignore = ["*.j2"]',
    '[[tool.towncrier.section]]\nname = "Web"\npath = "web"',
    '[tool.towncrier.fragment.sec]\nname = "Security"',
  ];
  const root = repositoryWith({ 'towncrier.toml': config.join('\n') });
  const at = (name: string) => checkNote(root, `src/pools/web/newsfragments/${name}`, NOTE);
  expect((await at('GAD-7.sec')).checked).toMatchObject({
    findings: [],
    file: { notes: [{ scopes: ['Web'], entries: [{ section: 'Web: Security', entry: `- ${NOTE} (GAD-7)` }] }] },
  });
  expect((await at('7.sec')).messages).toContain('does not match the pattern');
  expect((await at('GAD-7.bugfix')).messages).toContain('Use `sec`');
  expect((await at('notes.j2')).checked.kind).toBe('plain');
});

it.each([
  [CHANGESETS, CHANGESET, 'note'],
  [CHANGESETS, '.changeset/README.md', 'support'],
  [CHANGESETS, 'docs/owls.md', 'draft'],
  [{ 'news/a.md': '', 'pyproject.toml': '[project]\n' }, 'news/310.bugfix.md', 'draft'],
  [{ '.changelog/README.md': '' }, '.changelog/a.md', 'draft'],
  [{ 'releasenotes/notes/pools.yaml': 'kind: bug' }, 'releasenotes/notes/pools.yaml', 'data'],
])('takes a file for a note only by the config: %#', async (files, path, kind) => {
  const root = repositoryWith(files);
  expect(await kindOfFile(serviceAt(root), join(root, path), '')).toBe(kind);
});

describe('Polish', () => {
  const STYLE = { '.relnote.yaml': 'style: { tense: past, period: true }\n' };
  const polished = async (files: samples.Files, path: string, text: string) =>
    (await checkNote(repositoryWith({ ...files, ...STYLE }), path, text)).checked.fixedText('all');

  it.each([
    ['Add --max-idle to :func:`pools.start`', 'Added ``--max-idle`` to :func:`pools.start`.'],
    [
      'Add ``--max-idle`` and `a_b <https://example.com/a_b>`__',
      'Added ``--max-idle`` and `a_b <https://example.com/a_b>`__.',
    ],
    ['Add |pool_name| to the pool_docs_', 'Added |pool_name| to the pool_docs_.'],
    ['Add a flag, as in::\n\n    pools --max-idle 3', 'Added a flag, as in::\n\n    pools --max-idle 3'],
    ['Add a flag.\n\n.. code:: sh\n\n   pools --max-idle', 'Added a flag.\n\n.. code:: sh\n\n   pools --max-idle'],
  ])('keeps to reStructuredText in %j', async (before, after) => {
    expect(await polished(TOWNCRIER, 'news/310.feature.rst', before)).toBe(after);
  });

  it.each([
    ['--max-idle is the new flag', '"`--max-idle` is the new flag."'],
    ["'Add the pool''s --max-idle flag'", "'Added the pool''s `--max-idle` flag.'"],
    ['>-\n  Add the\n  --max-idle flag', '>-\n  Added the\n  `--max-idle` flag.'],
  ])('quotes %j as YAML needs', async (before, after) => {
    const file = (body: string) => `kind: Added\nbody: ${body}\ncustom: { Issue: 1 }\n`;
    expect(await polished(CHANGIE, CHANGE, file(before))).toBe(file(after));
  });

  it('quotes every bare name, and guesses no package or bump', async () => {
    const fixed = await polished(CHANGESETS, CHANGESET, changeset('@example/pol: patch\n@example/cache: pach'));
    expect(fixed).toBe(changeset('"@example/pol": patch\n"@example/cache": pach'));
  });
});

describe('a config that does not load', () => {
  it.each([
    ['.changeset/config.json', '{\n"a": 1,\n}', 3, CHANGESET],
    ['packages/pool/package.json', '{\n"name" "a"}', 2, CHANGESET],
    ['pyproject.toml', '[tool.towncrier]\ndirectory = "news"\nname = \n', 3, 'news/310.bugfix.rst'],
    ['.changie.yaml', 'changesDir: .changes\nkinds: a: b\n', 2, CHANGE],
  ])('is named with its line, and is not checked: %s', async (file, text, line, note) => {
    const root = branchOf({ ...(note === CHANGESET && CHANGESETS), [file]: text, [note]: NOTE }, 'Change');
    const { code, stderr } = await relnote(['check', note], { cwd: root });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(`${file}:${line}: `) as string });
    const { report, found } = await described(root);
    expect(found).toEqual([]);
    expect(report.unchecked).toEqual([{ file, message: expect.stringContaining(`line ${line}`) as string }]);
    await expect(samples.added(root, { text: NOTE })).rejects.toThrow(`${file}:${line}`);
  });

  it.each([
    ['towncrier.toml', '[tool.towncrier]\ndirectory = "../out"'],
    ['towncrier.toml', '[tool.towncrier]\ndirectory = ".git/hooks"'],
    ['.changie.yaml', 'changesDir: /out\n'],
    ['reno.yaml', 'notesdir: ../../out\n'],
    ['.relnote.yaml', 'noteFiles: { folder: ../out }\n'],
    ['.relnote.yaml', 'noteFiles: { folder: a, name: "../../{slug}" }\n'],
  ])('includes one that leads out of the checkout: %s %#', async (file, text) => {
    const root = branchOf({ [file]: text }, 'fix: close\n\nFixes #1');
    await expect(samples.added(root, { text: NOTE })).rejects.toThrow('nothing is written until');
  });

  it('is not read or written through a link that leaves the checkout', async () => {
    const outside = folderWith({ '1.bugfix.rst': 'Private.' });
    const root = branchOf({ 'towncrier.toml': '[tool.towncrier]\ndirectory = "news"' }, 'fix: close\n\nFixes #2');
    symlinkSync(outside, join(root, 'news'));
    expect((await pendingNotes(serviceAt(root), root))?.text).toBe('');
    await expect(samples.added(root, { text: NOTE })).rejects.toThrow('outside');
  });
});

describe('pending notes', () => {
  it('are printed by package and bump, and a broken one is named', async () => {
    const root = write(branchOf(CHANGESETS), {
      '.changeset/a.md': changeset('"@example/pool": patch', 'Pools close.'),
      '.changeset/b.md': changeset('"@example/pool": minor\n"@example/cache": patch', 'Pools grow.'),
      '.changeset/c.md': changeset('"@example/pool": pach'),
    });
    const pending = await pendingNotes(serviceAt(root), root);
    expect(pending?.text.split('\n').filter(Boolean)).toEqual([
      '## Unreleased',
      '### @example/cache: Patch Changes',
      '- Pools grow.',
      '### @example/pool: Minor Changes',
      '- Pools grow.',
      '### @example/pool: Patch Changes',
      '- Pools close.',
    ]);
    expect(pending?.errors).toEqual([expect.stringContaining('.changeset/c.md:2: ')]);
    expect((await checked(['.changeset'], { cwd: root })).rules).toEqual(['note-file-value']);
  });

  it("are those since the last tag, where released ones stay in reno's folder", async () => {
    const root = branchOf(RENO);
    git(root, 'tag', '1.0.0');
    commit(root, 'Mend', { [RENO_NOTE]: `fixes:\n  - ${NOTE}\n` });
    expect((await pendingNotes(serviceAt(root), root))?.text).toBe(`## Unreleased\n\n### Bug Fixes\n\n- ${NOTE}\n`);
  });
});
