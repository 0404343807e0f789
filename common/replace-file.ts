import { randomUUID } from 'node:crypto';
import { access, constants, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const WRITE_BITS = 0o222;
const MODE_BITS = 0o7777;

const PAUSES_MS = [20, 50, 100, 200, 400, 800];

/** On Windows a rename fails while another program, such as a virus scanner, has either file open. */
async function renamePatiently(from: string, to: string): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      await rename(from, to);
      return;
    } catch (error) {
      if (!['EPERM', 'EACCES', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await delay(pause);
    }
  }
  await rename(from, to);
}

/**
 * Writes a file all at once or not at all, keeping its mode, its owner and any link to it. The usual package for this
 * takes a short write on a full disk for a whole one, and so would leave half a file.
 */
export async function replaceFile(path: string, content: string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  if (old && !old.isFile()) throw new Error('it is not a regular file');
  // Renaming over a read-only file would succeed, against its owner's wish.
  if (old && (old.mode & WRITE_BITS) === 0) throw new Error('it is read-only');
  if (old) await access(target, constants.W_OK);

  const partial = join(dirname(target), `.relnote-${randomUUID()}`);
  const file = await open(partial, 'wx', old?.mode);
  try {
    try {
      await file.writeFile(content);
      // Only root may give a file away, and for anyone else it is usually theirs already.
      if (old) await file.chown(old.uid, old.gid).catch(() => undefined);
      if (old) await file.chmod(old.mode & MODE_BITS);
      await file.sync();
    } finally {
      await file.close();
    }
    await renamePatiently(partial, target);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
}
