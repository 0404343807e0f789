import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { findOnPath, runInstaller, UnavailableError } from './programs';

function cacheFolder(): string {
  const configured = process.env.XDG_CACHE_HOME ?? '';
  return join(isAbsolute(configured) ? configured : join(homedir(), '.cache'), 'relnote');
}

/** Installs a conda-forge package into the cache, once, and returns its folder. Its programs are in `bin` there. */
export function provideCondaPackage(name: string, version?: string): string {
  const prefix = join(cacheFolder(), `${name}-${version ?? 'latest'}`);
  // An installed package has its own path written into it, so it cannot be built aside and renamed when whole.
  const receipt = join(prefix, '.installed');
  if (existsSync(receipt)) {
    return prefix;
  }

  const micromamba = findOnPath('micromamba');
  if (micromamba === undefined) {
    throw new UnavailableError(`Installing ${name} needs micromamba, which is not on PATH.`);
  }
  console.error(`Installing ${name} into ${prefix} ...`);
  rmSync(prefix, { recursive: true, force: true });
  const wanted = version === undefined ? name : `${name}==${version}`;
  runInstaller(micromamba, [
    'create',
    '--yes',
    '--prefix',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    wanted,
  ]);
  writeFileSync(receipt, '');
  return prefix;
}
