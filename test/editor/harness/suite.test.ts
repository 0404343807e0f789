import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { TEST_OUTPUT } from '../../../scripts/editor/paths';
import { bundleSuite, runSuite, type SuiteRun } from '../../../scripts/editor/suite';
import { buildFixtureExtension } from './fixture-extension';

describe('a suite run in code-server', () => {
  let run: SuiteRun;
  let output = '';

  beforeAll(async () => {
    const bundle = await bundleSuite([join(__dirname, 'fixtures', 'outcomes.ts')], join(TEST_OUTPUT, 'fixture-suite'));
    run = { bundle, extensionFolder: await buildFixtureExtension(), env: { GH_REPO: 'given/repo' } };
    vi.stubEnv('GH_TOKEN', 'inherited');
    // The fixture's failures would look like real ones in the log.
    vi.spyOn(process.stdout, 'write').mockImplementation((chunk) => {
      output += String(chunk);
      return true;
    });
  });

  afterAll(() => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
  });

  it('passes in an empty folder, with the variables given and no inherited token', async () => {
    await runSuite({ ...run, filter: 'passes' }).catch(() => expect.unreachable(output));
    expect(output).toContain('1 passing');
  });

  it('fails when a test fails', async () => {
    await expect(runSuite({ ...run, filter: 'fails' })).rejects.toThrow('failed with code 1');
    expect(output).toContain('This failure is expected.');
  });

  it('fails when the extension host dies', async () => {
    await expect(runSuite({ ...run, filter: 'kills its host' })).rejects.toThrow('ended before the suite did');
  });
});
