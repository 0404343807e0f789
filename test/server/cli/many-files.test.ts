import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { checked, PROGRAM, relnote, type FileResult } from '../../support/cli';
import { block, draft } from '../../support/drafts';
import { cleanEnvironment, folderWith } from '../../support/repositories';

const [RIGHT, WRONG] = [draft(), draft({ note: '' })];

function manyDrafts(count: number) {
  const names = Array.from({ length: count }, (_, index) => `${index}.pr.md`);
  const cwd = folderWith(Object.fromEntries(names.map((name, index) => [name, index % 7 ? RIGHT : WRONG])));
  return { cwd, names, counts: names.map((name, index) => [name, index % 7 ? 0 : 1]) };
}

const countsIn = (files: FileResult[]) => files.map(({ file, diagnostics }) => [file, diagnostics.length]);

describe('many files', () => {
  it('get the findings that each gets alone, in their order', async () => {
    const merged = (note: string) => `Automatic merge from submit-queue\n\nFree gadgets\n\n${block(note)}\n`;
    const files = {
      'style.pr.md': draft({ note: block('free the gadgets'), issues: 'Fixes #' }),
      'wrong.pr.md': WRONG,
      '.relnote.yaml': 'dialect: kubernetes\ndialekt: prow\n',
      'log.txt': merged('add a limit') + merged('TBD'),
      'right.pr.md': RIGHT,
    };
    const [cwd, names] = [folderWith(files), Object.keys(files)];
    const alone = await Promise.all(names.map(async (name) => (await checked([name], { cwd })).files));
    expect(alone.flat().map(({ diagnostics }) => diagnostics.length > 0)).toEqual([true, true, true, true, false]);
    expect((await checked(names, { cwd })).files).toEqual(alone.flat());
  });

  it('have their fixes counted only up to a hundred', async () => {
    const names = Array.from({ length: 120 }, (_, index) => `${index}.pr.md`);
    const cwd = folderWith(Object.fromEntries(names.map((name) => [name, draft({ note: block('N/A') })])));
    const summary = async (count: number) => (await relnote(['check', ...names.slice(0, count)], { cwd })).stdout;
    expect(await summary(100)).toMatch(/100 warnings\. --fix mends 100\.\n$/);
    expect(await summary(120)).toMatch(/120 warnings\. --fix mends over 100\.\n$/);
  });

  it.skipIf(process.platform !== 'linux')('are checked under a limit on address space', () => {
    const { cwd, names, counts } = manyDrafts(1430);
    const command = [
      '-c',
      'ulimit -v 1500000; exec "$@"',
      'sh',
      process.execPath,
      PROGRAM,
      'check',
      '--format',
      'json',
    ];
    const { status, stdout, stderr } = spawnSync('sh', [...command, ...names], {
      cwd,
      encoding: 'utf8',
      env: cleanEnvironment(),
    });
    expect([status, stderr]).toEqual([1, '']);
    expect(countsIn(JSON.parse(stdout) as FileResult[])).toEqual(counts);
  });
});
