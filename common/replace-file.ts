import { randomUUID } from 'node:crypto';
import { access, constants, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const WRITE_BITS = 0o222;
const MODE_BITS = 0o7777;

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
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
}
