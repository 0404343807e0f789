import { execFile } from 'node:child_process';
import type { Checkout } from './checkout';

const TIME_LIMIT_MS = 5000;

/** What git prints, or nothing if it is absent, fails or takes too long. Call it only for a trusted folder. */
export function git({ root }: Checkout, ...args: string[]): Promise<string | undefined> {
  // `-C` and not `cwd`, since Windows would look for the program in the repository first.
  const command = ['-C', root, '-c', 'core.fsmonitor=false', ...args];
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', GIT_NO_LAZY_FETCH: '1' };
  const options = {
    env,
    timeout: TIME_LIMIT_MS,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 24,
    windowsHide: true,
  } as const;
  return new Promise((resolve) => {
    execFile('git', command, options, (error, output) => resolve(error ? undefined : output));
  });
}
