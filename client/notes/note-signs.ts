/**
 * Runs for every file that is opened, so it only looks for signs. The server is started only where
 * there is one.
 */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import type { TextDocument } from 'vscode';
import { mayHoldNotes } from '../../common/note-files';
import { LANGUAGE } from '../drafts/recognise';

const LARGEST_CONFIG = 256 * 1024;

/** A file or folder that cannot be read counts as empty. */
const disk = {
  exists: existsSync,
  namesIn(folder: string): string[] {
    try {
      return readdirSync(folder);
    } catch {
      return [];
    }
  },
  read(path: string): string {
    try {
      const stats = statSync(path);
      return stats.isFile() && stats.size <= LARGEST_CONFIG ? readFileSync(path, 'utf8') : '';
    } catch {
      return '';
    }
  },
};

export function mayBeNoteDocument({ uri, languageId }: TextDocument): boolean {
  return uri.scheme === 'file' && languageId !== LANGUAGE && mayHoldNotes(uri.fsPath, disk);
}
