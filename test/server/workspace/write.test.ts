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
