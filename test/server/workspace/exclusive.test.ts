import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { nodeSystem } from '../../../server/src/node/system';
import { writeFiles } from '../../../server/src/workspace/write';
import { folderWith } from '../../support/repositories';

const { files } = nodeSystem();

it('lets only one of two writes over the same text succeed', async () => {
  const folder = folderWith({ 'a.md': 'old' });
  const path = join(folder, 'a.md');
  const texts = ['first', 'second'];
  const results = await Promise.allSettled(
    texts.map((after) => writeFiles(files, folder, [{ path, before: 'old', after }])),
  );
  const written = texts.filter((_, index) => results[index]?.status === 'fulfilled');
  expect(written).toEqual([readFileSync(path, 'utf8')]);
  expect(readdirSync(folder)).toEqual(['a.md']);
});

it('is not held up by the lock of a process that was killed', async () => {
  const folder = folderWith();
  mkdirSync(join(folder, '.relnote-lock'));
  utimesSync(join(folder, '.relnote-lock'), 0, 0);
  await writeFiles(files, folder, [{ path: join(folder, 'a.md'), after: 'new' }]);
  expect(readdirSync(folder)).toEqual(['a.md']);
});

it.skipIf(process.platform === 'win32')('finishes a write before a signal ends the process', async () => {
  const folder = folderWith({ 'a.md': 'old' });
  const program = `
    const { files } = require('./server/src/node/system.ts').nodeSystem();
    const { writeFiles } = require('./server/src/workspace/write.ts');
    const replace = (path, content) => {
      process.kill(process.pid, 'SIGTERM');
      return files.replace(path, content);
    };
    const folder = process.argv[1];
    writeFiles({ ...files, replace }, folder, [{ path: folder + '/a.md', before: 'old', after: 'new' }]);`;
  const child = spawn(process.execPath, ['--require', 'tsx/cjs', '-e', program, folder], { stdio: 'inherit' });
  expect(await once(child, 'exit')).toEqual([null, 'SIGTERM']);
  expect([readdirSync(folder), readFileSync(join(folder, 'a.md'), 'utf8')]).toEqual([['a.md'], 'new']);
});
