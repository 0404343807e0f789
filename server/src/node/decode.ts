/** Turns bytes into text as a browser does: by the byte-order mark, and as UTF-8 without one. */
import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import type { FileText } from '../workspace/system';

const NOTICES = {
  'UTF-8': 'has bytes that are not UTF-8, as when a file is saved as Windows-1252',
  'UTF-16': 'has half of a UTF-16 character',
};

/** U+FFFD may also be in the file as itself. */
function isValid(bytes: Uint8Array, label: string): boolean {
  try {
    new TextDecoder(label, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

const lineWith = (character: string, text: string): number => text.slice(0, text.indexOf(character)).split('\n').length;

/** Throws if it is not text. */
export function decode(bytes: Uint8Array): FileText {
  const mark = getBOMEncoding(bytes);
  const label = mark ?? 'utf-8';
  const text = legacyHookDecode(bytes, label);
  if (text.includes('\0')) {
    throw new Error(
      `it is binary, or UTF-16 without a byte-order mark: line ${lineWith('\0', text)} has a NUL character`,
    );
  }
  const decoded: FileText = { text, encoding: label === 'utf-8' ? 'UTF-8' : 'UTF-16', hasBom: mark !== null };
  if (text.includes('\ufffd') && !isValid(bytes, label)) {
    decoded.notice = `line ${lineWith('\ufffd', text)} ${NOTICES[decoded.encoding]}`;
  }
  return decoded;
}
