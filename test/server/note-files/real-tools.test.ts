/** The real programs judge what `add` writes and the seeded mistakes. Relnote gives an error exactly where the note is not published. */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { assembleReleasePlan } from 'changesets-3-plan';
import { readChangesets } from 'changesets-3-read';
import { beforeAll, describe, expect, it } from 'vitest';
import { provideCondaPackage } from '../../../scripts/editor/conda';
import { ROOT } from '../../../scripts/editor/paths';
import * as samples from '../../support/note-files';
import { added, branchOf, changeset, checkNote, described, manifest, NOTE, textIn } from '../../support/note-files';
import { cleanEnvironment, commit } from '../../support/repositories';
import { CHANGESET_CASES, CHANGIE_CASES, TOWNCRIER_CASES, type Case } from './mistakes';

const MODULES = join(ROOT, 'node_modules');
const CHANGESET = '.changeset/owls.md';
const AWKWARD = '`pool`: it\'s "closed" # as in #7, _at_ {last}';

function run(cwd: string, program: string, ...args: string[]) {
  const { status, stdout } = spawnSync(program, args, { cwd, encoding: 'utf8', env: cleanEnvironment() });
  return { passes: status === 0, stdout };
}

async function agrees(
  root: string,
  path: string,
  { text }: Pick<Case, 'text'>,
  publish: () => Promise<string> | string,
) {
  const { found } = await checkNote(root, path, text);
  commit(root, 'Add a note', { [path]: text });
  expect((await publish()).includes(NOTE)).toBe(!found.some((it) => it.startsWith('error')));
}

describe('changesets 2', () => {
  const changesets = (root: string, ...args: string[]) =>
    run(root, process.execPath, join(MODULES, '@changesets/cli/bin.js'), ...args);
  function publish(root: string) {
    // It looks for its changelog's generator from the project's folder.
    symlinkSync(MODULES, join(root, 'node_modules'));
    const changelog = 'packages/pool/CHANGELOG.md';
    return changesets(root, 'version').passes && existsSync(join(root, changelog)) ? textIn(root, changelog) : '';
  }

  it.each(CHANGESET_CASES)('agrees on $what', async (one) => {
    const root = branchOf(samples.CHANGESETS);
    await agrees(root, one.path ?? CHANGESET, one, () => publish(root));
  });

  it.each([
    ['a package', 'packages/pool/a.js'],
    ['a private package', 'packages/site/a.js'],
    ['an ignored package', 'packages/old/a.js'],
    ['no package', 'docs/a.md'],
  ])('agrees on whether a change of %s needs one', async (_, path) => {
    const root = branchOf(samples.CHANGESETS, 'Change', { [path]: '1' });
    expect((await described(root)).found.length === 0).toBe(changesets(root, 'status', '--since=main').passes);
  });

  it.each([{ text: `${AWKWARD}\n\nMore.` }, { isNone: true }])('accepts what add writes for %j', async (note) => {
    const root = branchOf(samples.CHANGESETS, 'fix: close', { 'packages/pool/a.js': '1' });
    await added(root, note);
    expect(changesets(commit(root, 'Note'), 'status', '--since=main').passes).toBe(true);
    const { changelog } = (await described(root)).report;
    const entry = changelog && 'entry' in changelog ? changelog.entry : '';
    expect(/^- [^]*/m.exec(publish(root).replace(/- [\da-f]{7}: /, '- '))?.[0].trim() ?? '').toBe(entry);
  });
});

describe('changesets 3', () => {
  const FILES: samples.Files = { ...samples.CHANGESETS, 'package.json': samples.rootManifest('^3.0.0') };
  const CONFIG = {
    ignore: ['@example/old'],
    fixed: [],
    linked: [],
    privatePackages: { version: false, tag: false },
    updateInternalDependencies: 'patch',
    ___experimentalUnsafeOptions_WILL_CHANGE_IN_PATCH: {},
    snapshot: {},
  };

  /** Its command needs a newer Node, and its libraries do not. */
  async function publish(root: string) {
    const at = (dir: string) => ({
      dir,
      packageJson: JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8')) as object,
    });
    const packages = ['pool', 'cache', 'site', 'old'].map((name) => at(join(root, 'packages', name)));
    const workspace = { rootDir: root, rootPackage: at(root), tool: { type: 'npm' }, packages };
    try {
      const read = await readChangesets(root);
      const plan = assembleReleasePlan(read, workspace as never, CONFIG as never, undefined);
      const ids = plan.releases.filter(({ type }) => type !== 'none').flatMap((release) => release.changesets);
      return read.flatMap(({ id, summary }) => (ids.includes(id) ? summary : [])).join();
    } catch {
      return '';
    }
  }

  it.each<Case>([
    ...CHANGESET_CASES,
    { what: 'a private package', text: changeset('"@example/site": patch') },
    { what: 'metadata', text: changeset('"@example/pool": patch\n_: { by: ada }') },
    { what: 'a pre-release', path: '.changeset/pre/owls.md', text: changeset('"@example/pool": patch') },
  ])('agrees on $what', async (one) => {
    const root = branchOf(FILES);
    await agrees(root, one.path ?? CHANGESET, one, () => publish(root));
  });

  it('accepts what add writes, which leaves a private package out', async () => {
    const changes = {
      'packages/pool/a.js': '1',
      'packages/site/package.json': manifest('@example/site', { private: true, a: 1 }),
    };
    const root = branchOf(FILES, 'fix: close', changes);
    await added(root, { text: AWKWARD });
    expect(await publish(root)).toBe(AWKWARD);
  });
});

describe('towncrier', () => {
  let program = '';
  beforeAll(() => void (program = join(provideCondaPackage('towncrier', '24.8.0'), 'bin', 'towncrier')), 300_000);
  const publish = (root: string) => run(root, program, 'build', '--draft', '--version', '1.0').stdout;
  const passes = (root: string) => run(root, program, 'check', '--compare-with', 'main').passes;

  it.each(TOWNCRIER_CASES)('agrees on $what', async (one) => {
    const root = branchOf(samples.TOWNCRIER);
    await agrees(root, one.path ?? '', one, () => publish(root));
  });

  it.each([{ text: NOTE }, { text: `${NOTE}\nMore.`, issue: 'none' }, { text: NOTE, category: 'feature', issue: '7' }])(
    'accepts what add writes for %j, and shows it as the preview does',
    async (note) => {
      const root = branchOf(samples.TOWNCRIER, 'fix: close\n\nFixes #310');
      expect([passes(root), (await described(root)).found]).toEqual([false, ['error note-missing']]);
      await added(root, note);
      expect(passes(commit(root, 'Note'))).toBe(true);
      const { section, entry } = { section: '?', entry: '?', ...(await described(root)).report.changelog };
      expect(publish(root).split(`\n${section}\n`)[1]).toContain(`\n${entry}\n`);
    },
  );

  it('accepts the note that says there is none', async () => {
    const root = branchOf(samples.TOWNCRIER, 'Tidy up');
    expect(await added(root, { isNone: true, issue: '310' })).toEqual({ path: 'news/310.misc.rst', text: '' });
    expect([passes(commit(root, 'Note')), (await described(root)).found]).toEqual([true, []]);
  });
});

describe('changie', () => {
  const publish = (root: string) =>
    run(root, process.execPath, join(MODULES, 'changie/npm/changie.js'), 'batch', '1.0.0', '--dry-run').stdout;

  it.each(CHANGIE_CASES)('agrees on $what', async (one) => {
    const root = branchOf(samples.CHANGIE);
    await agrees(root, one.path ?? '.changes/unreleased/a.yaml', one, () => publish(root));
  });

  it.each([AWKWARD, 'no', '1:30', `${NOTE}\n  More.`])('publishes %j from add as the preview does', async (text) => {
    const root = branchOf(samples.CHANGIE, 'fix: close\n\nFixes #310');
    await added(root, { text });
    expect((await described(root)).report.changelog).toMatchObject({ section: 'Fixed', entry: `* ${text} (#310)` });
    expect(publish(root)).toContain(`### Fixed\n* ${text} (#310)`);
  });
});
