import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { provideCondaPackage } from '../../../scripts/editor/conda';
import { createTemporaryFolder, removeFolder } from '../../../scripts/editor/profile';
import { UnavailableError } from '../../../scripts/editor/programs';

describe('a package from conda-forge', () => {
  let folder: string;
  let prefix: string;

  /** Stands in for micromamba: adds a line to a file in the prefix, then ends with this code. */
  function useInstaller(line: string, exitCode: number): void {
    const script = `#!/bin/sh\nmkdir -p "$4"\necho ${line} | tee -a "$4/log"\nexit ${exitCode}\n`;
    writeFileSync(join(folder, 'micromamba'), script, { mode: 0o755 });
  }

  beforeEach(() => {
    folder = createTemporaryFolder('cache');
    prefix = join(folder, 'relnote', 'tool-1.2');
    vi.stubEnv('XDG_CACHE_HOME', folder);
    vi.stubEnv('PATH', [folder, process.env.PATH].join(delimiter));
    return () => {
      vi.unstubAllEnvs();
      removeFolder(folder);
    };
  });

  it('is installed once', () => {
    useInstaller('first', 0);
    expect(provideCondaPackage('tool', '1.2')).toBe(prefix);
    useInstaller('second', 0);
    expect(provideCondaPackage('tool', '1.2')).toBe(prefix);
    expect(readFileSync(join(prefix, 'log'), 'utf8')).toBe('first\n');
  });

  it('is installed afresh after an install that broke off', () => {
    useInstaller('interrupted', 1);
    expect(() => provideCondaPackage('tool', '1.2')).toThrow('interrupted');
    useInstaller('whole', 0);
    provideCondaPackage('tool', '1.2');
    expect(readFileSync(join(prefix, 'log'), 'utf8')).toBe('whole\n');
  });

  it('is unavailable without micromamba', () => {
    vi.stubEnv('PATH', folder);
    expect(() => provideCondaPackage('tool', '1.2')).toThrow(UnavailableError);
    expect(existsSync(prefix)).toBe(false);
  });
});
