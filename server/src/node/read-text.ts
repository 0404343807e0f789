import { closeSync, openSync, readSync } from 'node:fs';
import type { FileText } from '../workspace/system';
import { decode } from './decode';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would exceed the limit on file size',
  ELOOP: 'its links form a loop',
};

/** Why a file operation failed, as a clause. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? error.message;
}

let scratch: Buffer | undefined;

/** Reads no more than the limit, so that a huge file or an endless device is refused at once. */
export function readText(path: string, limit: number, tooLarge: string): FileText {
  if (!scratch || scratch.length <= limit) scratch = Buffer.allocUnsafe(limit + 1);
  const file = openSync(path, 'r');
  try {
    let size = 0;
    for (let read = 1; read > 0 && size <= limit; size += read)
      read = readSync(file, scratch, size, limit + 1 - size, null);
    if (size > limit) throw new Error(tooLarge);
    return decode(scratch.subarray(0, size));
  } finally {
    closeSync(file);
  }
}
