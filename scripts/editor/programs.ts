import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A program is missing and cannot be installed. Callers may skip their work on this, but on no other error. */
export class UnavailableError extends Error {}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findOnPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffixes = process.platform === 'win32' ? ['.exe', '.cmd', '.bat'] : [''];
  return folders.flatMap((folder) => suffixes.map((suffix) => join(folder, name + suffix))).find(isProgram);
}

/** Runs a package manager, whose output is shown only if it fails. */
export function runInstaller(program: string, args: readonly string[]): void {
  const { status, error, output } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
  if (status === 0) return;
  const reason = error?.message ?? output.join('').trim().split('\n').slice(-10).join('\n');
  throw new UnavailableError(`\`${program} ${args.join(' ')}\` failed:\n${reason}`);
}
