/** The description's side: the branch's notes, and what is said when there is none. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { guideOf, projectIn } from '../../../server/src/service';
import { checked, explained } from '../../support/cli';
import { openApiViolations } from '../../support/github/openapi';
import { startGitHub } from '../../support/github/server';
import * as samples from '../../support/note-files';
import {
  branchOf,
  changeset,
  checkNote,
  described,
  manifest,
  NOTE,
  RELEASED,
  workflow,
} from '../../support/note-files';
import { commit, git, write } from '../../support/repositories';

const { CHANGESETS, TOWNCRIER, UNRELEASED, CHLOGGEN } = samples;
const IN_POOL = { 'packages/pool/a.js': '1' };
const SOUND = changeset('"@example/pool": patch');
const CHANGELOG = UNRELEASED['CHANGELOG.md'] ?? '';
const hasLabel = (label: string) => `contains(github.event.pull_request.labels.*.name, '${label}')`;
const OWN_CHECK = workflow(
  '- run: git diff --name-only origin/main | grep ^.chloggen/',
  `!${hasLabel('Skip Changelog')} && !contains(github.event.pull_request.title, '[chore]')`,
);
const template = (line: string) => ({
  'CHANGELOG.md': CHANGELOG,
  '.github/pull_request_template.md': `## What\n\n${line}\n`,
});

describe('a branch with no note', () => {
  it.each([
    ['error', CHANGESETS, 'relnote add --none'],
    ['warning', { ...CHANGESETS, ...workflow('- run: changeset status') }, 'may fail'],
    ['warning', { ...CHANGESETS, ...workflow('- run: changeset status --since=main || true') }, 'may fail'],
    ['info', { ...CHANGESETS, ...workflow('- run: npm test') }, 'will not mention'],
    ['error', TOWNCRIER, 'an empty `misc` fragment'],
    [
      'warning',
      { ...TOWNCRIER, ...workflow('- run: towncrier check', `! (${hasLabel('trivial')} || false)`) },
      '`trivial`',
    ],
    [
      'warning',
      { ...TOWNCRIER, ...workflow('- run: make'), '.github/chronographer.yml': 'a: b' },
      'bot:chronographer:skip',
    ],
    ['warning', UNRELEASED, '`Skip-Changelog`'],
    [
      'warning',
      { 'CHANGES.md': CHANGELOG, ...workflow('- uses: tarides/changelog-check-action@v3') },
      '`no changelog`',
    ],
    ['warning', { ...CHLOGGEN, ...OWN_CHECK }, '`[chore]` in the title or ask for the label `Skip Changelog`'],
    ['info', template('- [ ] I have updated `CHANGELOG.md`'), 'line under "Unreleased"'],
    ['error', { '.relnote.yaml': 'noteFiles: { folder: notes, checkedBy: The notes job }' }, 'The notes job will fail'],
    ['warning', { '.relnote.yaml': 'noteFiles: { changelog: A.md, checkedBy: CI, noneLabel: quiet }' }, '`quiet`'],
  ])('gets one %s that says how to go without: %#', async (severity, files, words) => {
    const { found, messages, report } = await described(branchOf(files, 'Change', IN_POOL));
    expect(found).toEqual([`${severity} note-missing`]);
    expect(messages).toContain(words);
    expect(report.blockers).toHaveLength(severity === 'error' ? 1 : 0);
  });

  it.each([
    ['the title excuses it', { ...CHLOGGEN, ...OWN_CHECK }, IN_POOL],
    ['it has an empty changeset', CHANGESETS, { ...IN_POOL, '.changeset/a.md': '---\n---\n' }],
    ["it changes towncrier's news file", TOWNCRIER, { 'NEWS.rst': '1.0' }],
    ['the template forbids the edit', template('Do not edit `CHANGELOG.md`.'), IN_POOL],
    ['the template does not ask', template('Say why.'), IN_POOL],
    ['the only config is a sample', {}, { 'test/fixtures/a/towncrier.toml': '[tool.towncrier]' }],
  ])('is not asked for one if %s', async (_, files, changes) => {
    expect((await described(branchOf(files, 'Change', changes), '[chore] Tidy up')).found).toEqual([]);
  });

  it('is asked by the tool of the package that it changes', async () => {
    const root = branchOf({ 'py/towncrier.toml': '[tool.towncrier]\ndirectory = "news"' }, 'Change', {
      'py/a.py': '1',
    });
    expect((await described(root)).messages).toContain('`py/news`');
  });

  it('is not said to be clear while its base is unknown', async () => {
    const root = branchOf(CHANGESETS, 'Change', IN_POOL);
    git(root, 'branch', '--delete', 'main');
    rmSync(join(root, '.git/refs/remotes'), { recursive: true });
    expect(await described(root)).toMatchObject({ found: [], report: { verdict: 'unchecked' } });
  });

  it("lists a known check as not checked if its tool's config is not found", async () => {
    const { report } = await described(branchOf(workflow('- run: towncrier check --config etc/news.toml'), 'Change'));
    expect(report.unchecked.map(({ file }) => file)).toEqual(['.github/workflows/notes.yml']);
  });
});

it("counts the branch's own notes, committed or not, and an error in one blocks", async () => {
  const root = branchOf({ ...CHANGESETS, '.changeset/old.md': 'Broken.' }, 'Change', {
    ...IN_POOL,
    '.changeset/a.md': SOUND,
  });
  expect(await described(root)).toMatchObject({
    found: [],
    explanation: { notes: [{ text: NOTE, categories: ['patch'], scopes: ['@example/pool'] }] },
    report: { verdict: 'clear', changelog: { section: '@example/pool: Patch Changes', entry: `- ${NOTE}`, docs: [] } },
  });
  const { found, report } = await described(write(root, { '.changeset/b.md': changeset('pool: patch') }));
  expect(found).toEqual(['error note-file-fails']);
  expect(report.changelog).toMatchObject({ docs: ['.changeset/b.md is not committed yet.'] });
  expect(report).toMatchObject({
    blockers: [{ message: expect.stringContaining('.changeset/b.md:2') as string }],
    flaws: [],
  });
});

it('reads a note with CRLF as any other, and does not pass one in UTF-16', async () => {
  const text = changeset('"@example/pool": patch', 'One.\nTwo.').replaceAll('\n', '\r\n');
  const root = write(branchOf(CHANGESETS, 'Change', IN_POOL), { '.changeset/a.md': text });
  expect((await described(root)).report.changelog).toMatchObject({ entry: '- One.\n  Two.' });
  write(root, { '.changeset/a.md': Buffer.from(`\ufeff${text}`, 'utf16le') });
  expect((await described(root)).report.unchecked[0]?.message).toContain('UTF-16');
});

it('tells in the guide where the note goes', async () => {
  const guide = guideOf(await projectIn(samples.serviceAt(branchOf(TOWNCRIER))));
  for (const words of ['news fragment in `news`', 'relnote add --category', '`bugfix`', 'reStructuredText', '--none'])
    expect(guide).toContain(words);
});

describe('a changelog', () => {
  const LINE = `- ${NOTE} (#9)\n`;
  const found = async (text: string, files = UNRELEASED) =>
    (await checkNote(branchOf(files), 'CHANGELOG.md', text)).found;

  it('has a line moved out of a released section as it is written, with a group that it leaves empty', async () => {
    const { found: findings, mended } = await checkNote(
      branchOf(UNRELEASED),
      'CHANGELOG.md',
      `${CHANGELOG}\n### Fixed\n\n- it's\n  closed #9\n`,
    );
    expect(findings).toEqual(['warning note-already-released']);
    expect(mended[0]?.replace("- it's\n  closed #9\n", '')).toBe(CHANGELOG);
    expect(mended[0]?.split('## 1.0.0')[0]).toContain("- it's\n  closed #9\n");
  });

  it.each([
    ['a correction', CHANGELOG.replace('Pools exist', 'Pools now exist')],
    ['a line that is wrapped anew', CHANGELOG.replace('Pools exist', 'Pools\n  exist')],
    ['a release', CHANGELOG.replace('## Unreleased', '## 1.1.0 - 2026-02-01').replace('(#8)\n', `(#8)\n${LINE}`)],
  ])('is not reported for %s', async (_, text) => expect(await found(text)).toEqual([]));

  it('has an error for a bullet that the branch leaves empty', async () => {
    const text = CHANGELOG.replace('(#8)\n', '(#8)\n- \n');
    expect(await found(text)).toEqual(['error note-file-empty']);
    expect(await found(`${text}\n`, { ...UNRELEASED, 'CHANGELOG.md': text })).toEqual([]);
  });

  it('may collect lines under the next version until that is tagged', async () => {
    const next = '# Changelog\n\n## 1.1.0\n\n- A.\n';
    const root = branchOf({ ...UNRELEASED, 'CHANGELOG.md': `${next}\n${RELEASED}` });
    const text = `${next}${LINE}\n${RELEASED}`;
    expect((await checkNote(root, 'CHANGELOG.md', text)).found).toEqual([]);
    git(root, 'tag', 'v1.1.0');
    expect((await checkNote(root, 'CHANGELOG.md', text)).found).toEqual(['warning note-already-released']);
  });

  it('warns an open branch when a release is cut, before and after the merge', async () => {
    const root = branchOf(UNRELEASED, 'Change', { 'CHANGELOG.md': CHANGELOG.replace('(#8)\n', `(#8)\n${LINE}`) });
    expect((await described(root)).found).toEqual([]);
    git(root, 'switch', '--quiet', 'main');
    commit(root, 'Release', {
      'CHANGELOG.md': CHANGELOG.replace('## Unreleased', '## Unreleased\n\n## 1.1.0 - 2026-02-01'),
    });
    git(root, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
    git(root, 'switch', '--quiet', 'idle-gadgets');
    expect((await described(root)).messages).toContain('`main` has released `1.1.0`');
    git(root, 'merge', '--quiet', '--no-edit', 'main');
    expect((await described(root)).messages).toContain('stands under `1.1.0`');
  });
});

describe("an open pull request's notes come from GitHub", () => {
  async function judged(base: samples.Files, files: samples.Files, labels: string[] = []) {
    const github = await startGitHub();
    onTestFinished(() => github.close());
    github.addFiles(samples.REPOSITORY, base);
    github.addPull(samples.REPOSITORY, { number: 9, body: samples.DESCRIPTION, labels, files });
    const options = { cwd: branchOf(base), env: { GITHUB_API_URL: github.url } };
    const { rules } = await checked(['--pr', '9', '--online'], options);
    expect(openApiViolations(github.requests)).toEqual([]);
    return { rules, github, explain: async () => (await explained(['--pr', '9', '--online'], options))[0] };
  }

  const many = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`docs/${index}.md`, '1']));
  const newPackage = { 'packages/new/package.json': manifest('new'), '.changeset/a.md': changeset('new: minor') };
  const ignoringPool = { '.changeset/config.json': '{ "ignore": ["@example/pool"] }' };

  it.each([
    ['none', CHANGESETS, IN_POOL, ['note-missing']],
    ['one on the second page', CHANGESETS, { ...many, ...IN_POOL, '.changeset/a.md': SOUND }, []],
    ['a broken one', CHANGESETS, { '.changeset/a.md': changeset('pool: patch') }, ['note-file-fails']],
    ['one for a package that it adds', CHANGESETS, newPackage, []],
    ['a config that would excuse it', CHANGESETS, { ...IN_POOL, ...ignoringPool }, ['note-missing']],
    ['a line in a released section', UNRELEASED, { 'CHANGELOG.md': `${CHANGELOG}- ${NOTE}\n` }, ['note-file-fails']],
  ])('with %s', async (_, base, files, rules) => expect((await judged(base, files)).rules).toEqual(rules));

  it('with a label that excuses it', async () => {
    expect((await judged(UNRELEASED, IN_POOL, ['Skip-Changelog'])).rules).toEqual([]);
  });

  it('with a line, which is its note, until GitHub does not answer', async () => {
    const { github, explain } = await judged(UNRELEASED, {
      'CHANGELOG.md': CHANGELOG.replace('(#8)\n', `(#8)\n- ${NOTE}\n`),
    });
    expect(await explain()).toMatchObject({ notes: [{ text: NOTE, categories: ['Fixed'] }], unchecked: [] });
    github.fault(`/repos/${samples.REPOSITORY}/pulls/9/files`, { status: 500 });
    expect(await explain()).toMatchObject({ notes: [], blockers: [], unchecked: [{ file: 'CHANGELOG.md' }] });
  });
});
