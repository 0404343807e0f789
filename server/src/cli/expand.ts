/** Turns the folders and patterns among `check`'s arguments into files. */
import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isYamlPath, isReleaseFile } from '../../../common/release-files';
import { contributes } from '../../../package.json';
import { isNoteFile } from '../service';
import type { Run } from './run';

const SKIPPED = ['.git', 'node_modules'];
const START_LENGTH = 4096;

function startOf(path: string): string {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(START_LENGTH);
    return bytes.toString('utf8', 0, readSync(file, bytes)).replace(/^\ufeff/, '');
  } finally {
    closeSync(file);
  }
}

/** By the same names and first line as in the editor. */
function isChecked(path: string): boolean {
  const name = basename(path);
  const { extensions = [], filenames = [], firstLine = '(?!)' } = contributes.languages[0] ?? {};
  if (isReleaseFile(resolve(path), '') || filenames.includes(name) || extensions.some((it) => name.endsWith(it)))
    return true;
  try {
    if (isYamlPath(name)) return isReleaseFile(resolve(path), startOf(path));
    return /\.(?:md|txt|log)$/.test(name) && new RegExp(firstLine).test(startOf(path));
  } catch {
    // Nothing shows that it is one of ours.
    return false;
  }
}

/** Links to folders are not followed, since they may loop. */
const filesIn = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return SKIPPED.includes(entry.name) ? [] : filesIn(path);
      return (entry.isFile() || entry.isSymbolicLink()) && isChecked(path) ? path : [];
    });

/** Only those of the very folder that is named, since earlier notes are not the business of `relnote check .`. */
async function noteFilesIn(run: Run, folder: string): Promise<{ paths: string[]; isNoteFolder: boolean }> {
  const isNote = (name: string): Promise<boolean> => isNoteFile(run.service, resolve(folder, name));
  // An empty folder of notes is no mistake, so it is asked about a name that any tool would take for a note.
  const isNoteFolder = await isNote('1.note');
  const paths: string[] = [];
  for (const entry of isNoteFolder ? readdirSync(folder, { withFileTypes: true }) : [])
    if (!entry.isDirectory() && (await isNote(entry.name))) paths.push(join(folder, entry.name));
  return { paths: paths.sort(), isNoteFolder };
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** What a shell would have given. */
async function matchesOf(name: string): Promise<string[]> {
  const { globSync } = await import('tinyglobby');
  const pattern = process.platform === 'win32' ? name.replaceAll('\\', '/') : name;
  const matches = globSync(pattern, {
    ignore: SKIPPED.map((it) => `**/${it}/**`),
    followSymbolicLinks: false,
    onlyFiles: false,
    expandDirectories: false,
    absolute: resolve(name) === name,
  });
  return matches.sort().flatMap((path) => (isFolder(path) ? filesIn(path) : path));
}

/**
 * A pattern reaches here when it is quoted, and from every shell on Windows. A file of that very name wins. A folder or
 * pattern that gives nothing is a failure, or a mistyped path would pass every check.
 */
export async function expandAll(run: Run, names: readonly string[]): Promise<string[]> {
  const lists: string[][] = [];
  for (const name of names) {
    const isPattern = /[*?[{]/.test(name) && !existsSync(name);
    const found = isFolder(name) ? filesIn(name) : isPattern ? await matchesOf(name) : [name];
    const notes = isFolder(name) ? await noteFilesIn(run, name) : undefined;
    if (found.length === 0 && !notes?.isNoteFolder)
      run.fail(isPattern ? `no file matches ${name}` : `${name} holds no description, map or release draft`);
    lists.push(found, notes?.paths ?? []);
  }
  return lists.flat();
}
