import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Mocha from 'mocha';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createTemporaryFolder, removeFolder } from '../../../scripts/editor/profile';
import { runMocha } from './mocha-entry';

it('fails a suite in which no test runs, and leaves no proof', async () => {
  const folder = createTemporaryFolder('proof');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    removeFolder(folder);
  });
  vi.stubEnv('RELNOTE_TEST_PROOF', join(folder, 'passed'));
  vi.stubEnv('RELNOTE_TEST_FILTER', 'no such title');
  const loadTests = () => Promise.resolve(void Mocha.it('passes', () => undefined));
  await expect(runMocha(loadTests)).rejects.toThrow('No test ran.');
  expect(existsSync(join(folder, 'passed'))).toBe(false);
});
