import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import { relnote } from '../../support/cli';
import { drafts, map, mapName, note, type Files } from '../../support/releases';
import { commit, folderWith, git, repositoryWith, write } from '../../support/repositories';

const [OLD, MAPPED, CORRECTED] = ['Added a gadget.', 'Added a gasket.', 'Added a gusset.'];
const saying = (text: string, isMapped = true, other = 'Added a gizmo.') =>
  drafts(note(1, text, { is_mapped: isMapped }), note(2, other));
const KEPT = 'Kept 1 note against its map: #1\n';

/** One commit for each step. */
const history = (...steps: Files[]) => steps.reduce((root, files) => commit(root, 'Step', files), repositoryWith());

async function sync(cwd: string, ...flags: string[]) {
  const result = await relnote(['sync', '.', ...flags], { cwd });
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  const { text } = (JSON.parse(read(DRAFT_JSON)) as Record<string, { text: string }>)[1] ?? {};
  expect(read(DRAFT_MARKDOWN)).toContain(`- ${text ?? ''} (`);
  return { ...result, text };
}

const SYNCED = { ...saying(MAPPED), ...map(1, MAPPED) };

it.each<[string, Files[], Files, string]>([
  ['a map that was never applied', [{ ...saying(OLD, false), ...map(1, MAPPED) }], {}, MAPPED],
  ['a map from before its note was gathered', [map(1, MAPPED), saying(OLD, false)], {}, MAPPED],
  ['a later map', [saying(CORRECTED), map(1, MAPPED), saying(CORRECTED, true, 'Added a widget.')], {}, MAPPED],
  ['a map that is not committed', [SYNCED, saying(CORRECTED)], map(1, OLD), OLD],
  ['a later correction', [SYNCED, saying(CORRECTED)], {}, CORRECTED],
  ['a correction that is not committed', [SYNCED], saying(CORRECTED), CORRECTED],
  [
    'a correction of a note that an old krel mapped',
    [{ ...SYNCED, ...saying(MAPPED, false) }, saying(CORRECTED, false)],
    {},
    CORRECTED,
  ],
  [
    'a correction whose map was only reformatted',
    [SYNCED, saying(CORRECTED), map(1, `|-\n    ${MAPPED}`)],
    {},
    CORRECTED,
  ],
  ['the drafts, if one commit changed both', [SYNCED, { ...saying(CORRECTED), ...map(1, OLD) }], {}, CORRECTED],
  [
    'the correction of an entry with its first map, if neither is committed',
    [saying(OLD, false)],
    { ...saying(CORRECTED, false), ...map(1, MAPPED) },
    CORRECTED,
  ],
  [
    'the correction of an entry with its first map, if one commit has both',
    [saying(OLD, false), { ...saying(CORRECTED, false), ...map(1, MAPPED) }],
    {},
    CORRECTED,
  ],
])('takes %s', async (_, steps, uncommitted, expected) => {
  const { text, code, stdout } = await sync(write(history(...steps), uncommitted));
  expect([text, code, stdout]).toEqual([expected, 0, expected === CORRECTED ? KEPT : 'Updated 1 note: #1\n']);
});

it('shows both wordings of a kept note, and takes the map with --overwrite', async () => {
  const cwd = history(SYNCED, saying(CORRECTED));
  expect((await sync(cwd)).stderr).toContain(
    `${DRAFT_MARKDOWN}:6: the text of #1 is kept, because the drafts were changed after the map.\n  drafts: ${CORRECTED}\n  map:    ${MAPPED}\n`,
  );
  expect(await sync(cwd, '--overwrite')).toMatchObject({ text: MAPPED, stderr: '' });
});

it('does not take a renamed map, or one that --fix has polished, for a newer word', async () => {
  const cwd = history({ ...saying('Add a gasket.'), ...map(1, 'Add a gasket.') }, saying(CORRECTED));
  write(cwd, { '.relnote.yaml': 'dialect: kubernetes\n' });
  git(cwd, 'mv', mapName(1), 'maps/pr-01-map.yaml');
  commit(cwd, 'Rename');
  await relnote(['check', '--fix', '.'], { cwd });
  expect(readFileSync(join(cwd, 'maps/pr-01-map.yaml'), 'utf8')).toContain(MAPPED);
  expect(await sync(cwd)).toMatchObject({ text: CORRECTED, stdout: KEPT });
});

it('brings a polished map into drafts that have its old wording', async () => {
  const cwd = history({ ...saying('Add a gasket.'), ...map(1, 'Add a gasket.') });
  expect((await sync(write(cwd, { ...map(1, MAPPED), '.relnote.yaml': 'dialect: kubernetes\n' }))).text).toBe(MAPPED);
});

it("counts a change of the first letter's case as a correction", async () => {
  const cwd = history(saying('E2e tests run'), map(1, 'e2e tests run.'));
  const markdown = (saying('E2e tests run')[DRAFT_MARKDOWN] ?? '').replace('E2e', 'e2e');
  commit(cwd, 'Correct', { [DRAFT_MARKDOWN]: markdown });
  expect((await relnote(['sync', '.'], { cwd })).stdout).toBe(KEPT);
  await relnote(['sync', '.', '--overwrite'], { cwd });
  expect(readFileSync(join(cwd, DRAFT_MARKDOWN), 'utf8')).toBe(markdown.replace('run', 'run.'));
});

it('keeps a later correction of a field besides the text', async () => {
  const withKind = (kind: string) => drafts(note(1, OLD, { is_mapped: true, kinds: [kind] }));
  const cwd = history({ ...withKind('bug'), ...map(1, OLD, '  kinds: [bug]\n') }, withKind('cleanup'));
  expect(await sync(cwd)).toMatchObject({
    stdout: KEPT,
    stderr: expect.stringContaining('the kinds of #1 is kept') as string,
  });
});

it('keeps the drafts where git cannot tell', async () => {
  const parallel = history(SYNCED, saying(CORRECTED));
  git(parallel, 'switch', '--quiet', '--create', 'side', 'HEAD~');
  git(commit(parallel, 'Map', map(1, OLD)), 'merge', '--quiet', '--no-edit', 'main');
  const shallow = folderWith();
  git(shallow, 'clone', '--quiet', '--depth=1', pathToFileURL(history(saying(CORRECTED), map(1, MAPPED))).href, '.');
  const linked = write(repositoryWith(saying(CORRECTED)), { 'real/a.yaml': map(1, MAPPED)[mapName(1)] ?? '' });
  symlinkSync('real', join(linked, 'maps'));
  for (const cwd of [
    parallel,
    shallow,
    commit(linked, 'Link'),
    folderWith({ ...saying(CORRECTED), ...map(1, MAPPED) }),
  ]) {
    const { text, stderr } = await sync(cwd);
    expect([text, stderr]).toEqual([CORRECTED, expect.stringContaining('git cannot tell which is newer')]);
  }
});

it('keeps an entry against its first map where a shallow clone may hide a correction', async () => {
  const whole = history(saying(OLD, false), map(1, MAPPED), saying(CORRECTED, false));
  const shallow = folderWith();
  git(shallow, 'clone', '--quiet', '--depth=1', pathToFileURL(whole).href, '.');
  expect((await sync(shallow)).text).toBe(CORRECTED);
  expect((await sync(write(shallow, map(1, OLD)))).text).toBe(OLD);
});

it('moves an entry with its sub-items', async () => {
  const files = drafts(note(1, OLD), note(2, 'Added a gizmo.'));
  const below = '\n  - It is round.\n\n  See the manual.';
  const markdown = (files[DRAFT_MARKDOWN] ?? '').replace(/Added a gizmo.*/, `$&${below}`);
  const cwd = folderWith({ ...files, [DRAFT_MARKDOWN]: markdown, ...map(2, 'Added a gizmo.', '  kinds: [bug]\n') });
  await sync(cwd);
  const [features, bugs] = readFileSync(join(cwd, DRAFT_MARKDOWN), 'utf8').split('### Bug or Regression');
  expect(features).not.toContain('round');
  expect(bugs?.replace(/ \(\[#.*/, '')).toBe(`\n\n- Added a gizmo.${below}`);
});

it('says that all is in the drafts only if it is', async () => {
  expect((await sync(history(SYNCED))).stdout).toBe('The drafts have all that the maps say.\n');
  expect((await sync(history(SYNCED, map(9, OLD)))).stdout).toBe('The drafts have no note for the map of #9.\n');
});

it('keeps a correction if git lacks an older version of the map', async () => {
  const cwd = history(SYNCED, saying(CORRECTED), map(1, `|-\n    ${MAPPED}`));
  const id = git(cwd, 'rev-parse', `HEAD~:${mapName(1)}`).trim();
  rmSync(join(cwd, '.git', 'objects', id.slice(0, 2), id.slice(2)));
  const { text, code, stderr } = await sync(cwd);
  expect([text, code]).toEqual([CORRECTED, 2]);
  expect(stderr).toContain(`git lacks ${mapName(1)}`);
});

it('does not take a folder of maps that cannot be read for an empty one', async () => {
  const cwd = folderWith(saying(OLD));
  symlinkSync('maps', join(cwd, 'maps'));
  const { code, stdout, stderr } = await sync(cwd);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain('maps: its links form a loop');
});
