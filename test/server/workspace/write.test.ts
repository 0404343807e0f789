import { readdirSync, readFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { nodeSystem } from '../../../server/src/node/system';
import { checkInput, createService, fixInput } from '../../../server/src/service';
import { writeFiles } from '../../../server/src/workspace/write';
import { block, draft } from '../../support/drafts';
import { map, mapName } from '../../support/releases';
import { folderWith, write } from '../../support/repositories';
import { queryAt } from '../../support/service';

// Only Windows refuses to rename a file that is open, so that refusal is staged.
vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  return { ...real, rename: vi.fn(real.rename) };
});

it.each([
  ['a.pr.md', draft({ note: block('N/A') })],
  [mapName(1), map(1, 'Added a gadget')[mapName(1)] ?? ''],
])('does not fix %s if it has changed since it was read', async (name, text) => {
  const folder = folderWith({ [name]: text });
  const service = createService({ system: nodeSystem(), queryFor: () => Promise.resolve({ query: queryAt(folder) }) });
  const input = { path: join(folder, name), text };
  const checked = await checkInput(service, input);
  write(folder, { [name]: 'Newer words.' });
  await expect(fixInput(service, input, checked)).rejects.toThrow('has changed since it was read');
  expect(readFileSync(input.path, 'utf8')).toBe('Newer words.');
});

it('tries a rename again while another program holds the file', async () => {
  const folder = folderWith({ 'a.md': 'old' });
  const busy = Object.assign(new Error('busy'), { code: 'EPERM' });
  vi.mocked(rename).mockRejectedValueOnce(busy).mockRejectedValueOnce(busy);
  await writeFiles(nodeSystem().files, folder, [{ path: join(folder, 'a.md'), before: 'old', after: 'new' }]);
  expect([readFileSync(join(folder, 'a.md'), 'utf8'), readdirSync(folder)]).toEqual(['new', ['a.md']]);
});

/** Writes `a.md` and then fails on `b.md`, on a disk that refuses the writes with these numbers. */
function failingWrite(onDisk: string, refused: number[]) {
  const folder = folderWith({ 'a.md': onDisk });
  const { files } = nodeSystem();
  let count = 0;
  const replace = (path: string, content?: string) =>
    refused.includes(++count) ? Promise.reject(new Error('the disk is full')) : files.replace(path, content);
  const [a, b] = [join(folder, 'a.md'), join(folder, 'b.md')];
  const rewrites = [
    { path: a, before: 'old\n', after: 'new\n' },
    { path: b, after: 'new\n' },
  ];
  return { a, b, writing: writeFiles({ ...files, replace }, folder, rewrites) };
}

it('puts back the bytes that were on disk, though an editor had evened out their line ends', async () => {
  const { a, writing } = failingWrite('\ufeffold\r\n', [2]);
  await expect(writing).rejects.toThrow('Nothing was changed');
  expect(readFileSync(a, 'utf8')).toBe('\ufeffold\r\n');
});

it('names a file that could not be put back', async () => {
  const { a, b, writing } = failingWrite('old\n', [2, 3]);
  await expect(writing).rejects.toThrow(`cannot write ${b}: the disk is full. Written, and not put back: ${a}`);
});
