import { spawnSync } from 'node:child_process';
import which from 'which';

/** A program is missing and cannot be installed. Callers may skip their work on this, but on no other error. */
export class UnavailableError extends Error {}

export const findOnPath = (name: string): string | undefined =>
  which.sync(name, { nothrow: true }) ?? undefined;

/** Runs a package manager, whose output is shown only if it fails. */
export function runInstaller(program: string, args: readonly string[]): void {
  const { status, error, output } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status === 0) {
    return;
  }
  const reason = error?.message ?? output.join('').trim().split('\n').slice(-10).join('\n');
  throw new UnavailableError(`\`${program} ${args.join(' ')}\` failed:\n${reason}`);
}
