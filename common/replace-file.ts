import { randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import {
  access,
  constants,
  open,
  realpath,
  rename,
  rm,
  stat,
  type FileHandle,
} from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const WRITE_BITS = 0o222;
const MODE_BITS = 0o7777;

const BUSY_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const PAUSES_MS = [20, 50, 100, 200, 400, 800];

/** On Windows a rename fails while another program, such as a virus scanner, has either file open. */
async function renamePatiently(from: string, to: string): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      await rename(from, to);
      return;
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (!BUSY_CODES.includes(code)) {
        throw error;
      }
      await delay(pause);
    }
  }
  await rename(from, to);
}

async function verifyReplaceable(path: string, stats: Stats): Promise<void> {
  if (!stats.isFile()) {
    throw new Error('it is not a regular file');
  }
  // Renaming over a read-only file would succeed, against its owner's wish.
  if ((stats.mode & WRITE_BITS) === 0) {
    throw new Error('it is read-only');
  }
  await access(path, constants.W_OK);
}

/** Fills a new file, and gives it the owner and the mode of the `old` one that it is to replace. */
async function fillAndClose(
  file: FileHandle,
  content: string,
  old: Stats | undefined,
): Promise<void> {
  try {
    await file.writeFile(content);
    if (old) {
      // Only root may give a file away, and for anyone else it is usually theirs already.
      await file.chown(old.uid, old.gid).catch(() => undefined);
      await file.chmod(old.mode & MODE_BITS);
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

/**
 * Writes a file all at once or not at all, keeping its mode, its owner and any link to it. The usual package for this
 * takes a short write on a full disk for a whole one, and so would leave half a file.
 */
export async function replaceFile(path: string, content: string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  if (old) {
    await verifyReplaceable(target, old);
  }

  const partial = join(dirname(target), `.relnote-${randomUUID()}`);
  const file = await open(partial, 'wx', old?.mode);
  try {
    await fillAndClose(file, content, old);
    await renamePatiently(partial, target);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
}
