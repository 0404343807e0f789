/** Lets one process at a time write in a folder, and lets it finish. */
import { mkdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const LOCK_NAME = '.relnote-lock';
const POLL_MS = 20;
/** A write takes milliseconds, so an older lock was left by a process that was killed. */
const ABANDONED_AFTER_MS = 10_000;

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

async function isAbandoned(lock: string): Promise<boolean> {
  const stats = await stat(lock).catch(() => undefined);
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > ABANDONED_AFTER_MS;
}

/** Returns false if the folder takes no new file. The write will then fail too, and say why. */
async function acquire(lock: string): Promise<boolean> {
  for (;;) {
    try {
      await mkdir(lock);
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') {
        return false;
      }
    }
    if (await isAbandoned(lock)) {
      await rm(lock, { recursive: true, force: true });
    } else {
      await delay(POLL_MS);
    }
  }
}

/** A signal that would end the process is sent again afterwards, so that no file is left half done. */
async function withSignalsHeld(work: () => Promise<void>): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => {
    received = signal;
  };
  for (const signal of ENDING_SIGNALS) {
    process.on(signal, hold);
  }
  try {
    await work();
  } finally {
    for (const signal of ENDING_SIGNALS) {
      process.off(signal, hold);
    }
    if (received) {
      process.kill(process.pid, received);
    }
  }
}

export function exclusively(folders: readonly string[], work: () => Promise<void>): Promise<void> {
  // Every process takes its locks in one order, so that none waits for another that waits for it.
  const locks = [...new Set(folders)].sort().map((folder) => join(folder, LOCK_NAME));
  return withSignalsHeld(async () => {
    const held: string[] = [];
    try {
      for (const lock of locks) {
        if (await acquire(lock)) {
          held.push(lock);
        }
      }
      await work();
    } finally {
      for (const lock of held) {
        await rm(lock, { recursive: true, force: true });
      }
    }
  });
}
