import { spawn } from 'node:child_process';
import { once } from 'node:events';

const START_LIMIT_MS = 120_000;
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Daemon {
  /** Resolves with the first text in the program's output that matches. Call it before anything is awaited. */
  waitForOutput: (pattern: RegExp) => Promise<string>;
  stop: () => void;
}

/** Starts a program that, with all its descendants, ends no later than this process does. */
export function startDaemon(
  program: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv,
  cleanUp: () => void,
): Daemon {
  // Detaching makes a process group, which one signal ends as a whole.
  const child = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const exit = (): never => process.exit(1);
  const stop = (): void => {
    process.off('exit', stop);
    for (const signal of ENDING_SIGNALS) {
      process.off(signal, exit);
    }
    try {
      if (child.pid !== undefined) {
        process.kill(-child.pid, 'SIGKILL');
      }
    } catch {
      // No process is left in the group.
    }
    cleanUp();
  };
  process.on('exit', stop);
  for (const signal of ENDING_SIGNALS) {
    process.on(signal, exit);
  }

  const waitForOutput = (pattern: RegExp): Promise<string> =>
    new Promise((resolve, reject) => {
      let output = '';
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding('utf8').on('data', (text: string) => {
          output += text;
          const match = pattern.exec(output);
          if (match) {
            resolve(match[0]);
          }
        });
      }
      const fail = (cause: unknown): void =>
        reject(new Error(`${program} did not start:\n${output}`, { cause }));
      once(child, 'close', { signal: AbortSignal.timeout(START_LIMIT_MS) }).then(fail, fail);
    });

  return { waitForOutput, stop };
}
