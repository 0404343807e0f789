import { spawnSync } from 'node:child_process';
import { cleanEnvironment } from '../../test/support/repositories';

export interface Figure {
  work: string;
  measured: string;
}

export const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;

export function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Exit code 1 means findings. Anything higher is a failure, whose time would mean nothing. */
export const running = (cwd: string, program: string, args: string[]) => (): void => {
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    env: cleanEnvironment(),
    maxBuffer: 2 ** 30,
    encoding: 'utf8',
  });
  if (status === null || status > 1) {
    throw new Error(`${program} failed: ${stderr.slice(0, 500)}`);
  }
};

/** The median time of each piece of work. They take turns, so that a slow spell of the machine falls on all alike. */
export function medians(rounds: number, works: readonly (() => void)[]): number[] {
  const times = Array.from({ length: rounds }, () => works.map(timed));
  return works.map((_, index) =>
    percentile(
      times.map((round) => round[index] ?? NaN),
      0.5,
    ),
  );
}

export const ms = (time: number): string => `${time.toFixed(time < 20 ? 1 : 0)} ms`;
