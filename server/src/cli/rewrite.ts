/** Loaded only when a file has something to fix. */
import { accessSync, constants } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';

/** Replaces a file's content all at once or not at all, keeping its mode, its owner and any link to it. */
export async function rewrite(path: string, content: string): Promise<void> {
  // Renaming over a read-only file would succeed, against its owner's wish.
  accessSync(path, constants.W_OK);
  await writeFileAtomic(path, content);
}
