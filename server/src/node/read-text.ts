import { closeSync, openSync, readSync } from 'node:fs';
import type { FileText } from '../workspace/system';
import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';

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
  if (!(error instanceof Error)) {
    return String(error);
  }
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? error.message;
}

/** One buffer serves for all reads, since each needs room for the whole limit. */
let scratch: Buffer | undefined;

/** Reads no more than the limit, so that a huge file or an endless device is refused at once. */
export function readText(path: string, limit: number, tooLarge: string): FileText {
  if (!scratch || scratch.length <= limit) {
    scratch = Buffer.allocUnsafe(limit + 1);
  }
  const file = openSync(path, 'r');
  try {
    let size = 0;
    while (size <= limit) {
      const bytesRead = readSync(file, scratch, size, limit + 1 - size, null);
      if (bytesRead === 0) {
        break;
      }
      size += bytesRead;
    }
    if (size > limit) {
      throw new Error(tooLarge);
    }
    return decode(scratch.subarray(0, size));
  } finally {
    closeSync(file);
  }
}

const NOTICES = {
  'UTF-8': 'has bytes that are not UTF-8, as when a file is saved as Windows-1252',
  'UTF-16': 'has half of a UTF-16 character',
};

/** Whether the bytes decode without loss. A U+FFFD in the text does not tell, since the file may have that character. */
function isValid(bytes: Uint8Array, label: string): boolean {
  try {
    new TextDecoder(label, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** The number of the first line that has the character, counted from 1. */
function lineWith(character: string, text: string): number {
  const before = text.slice(0, text.indexOf(character));
  return before.split('\n').length;
}

/** Decodes as a browser does: by the byte-order mark, and as UTF-8 without one. Throws if it is not text. */
export function decode(bytes: Uint8Array): FileText {
  const mark = getBOMEncoding(bytes);
  const label = mark ?? 'utf-8';
  const text = legacyHookDecode(bytes, label);
  if (text.includes('\0')) {
    throw new Error(
      `it is binary, or UTF-16 without a byte-order mark: line ${lineWith('\0', text)} has a NUL character`,
    );
  }

  const decoded: FileText = {
    text,
    encoding: label === 'utf-8' ? 'UTF-8' : 'UTF-16',
    hasBom: mark !== null,
  };
  if (text.includes('\ufffd') && !isValid(bytes, label)) {
    decoded.notice = `line ${lineWith('\ufffd', text)} ${NOTICES[decoded.encoding]}`;
  }
  return decoded;
}
