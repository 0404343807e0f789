import { spawnSync } from 'node:child_process';
import { findOnPath } from './programs';

export function hasDisplay(): boolean {
  return (
    process.platform !== 'linux' || [process.env.DISPLAY, process.env.WAYLAND_DISPLAY].some(Boolean)
  );
}

/** Runs the user's own `code`. Returns false if there is none, or if it fails. */
export function openDesktopEditor(args: readonly string[]): boolean {
  const code = findOnPath('code');
  if (code === undefined) {
    return false;
  }
  // On Windows it is a batch file, which only a shell can run. No path there can contain a double quote.
  const { status } =
    process.platform === 'win32'
      ? spawnSync([code, ...args].map((word) => `"${word}"`).join(' '), {
          shell: true,
          stdio: 'inherit',
        })
      : spawnSync(code, args, { stdio: 'inherit' });
  return status === 0;
}
