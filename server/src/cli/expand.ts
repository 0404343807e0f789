/** Turns the folders and patterns among `check`'s arguments into files. */
import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isYamlPath, isReleaseFile } from '../../../common/release-files';
import { contributes } from '../../../package.json';
import { isNoteFile } from '../service';
import type { Run } from './run';

const SKIPPED_FOLDERS = ['.git', 'node_modules'];
/** A file is recognised by this many bytes at its start. */
const START_LENGTH = 4096;
/** Files with these endings may be a description or a log, which their first line then shows. */
const TEXT_EXTENSIONS = ['.md', '.txt', '.log'];
/** Matches a character that makes a name a pattern, as in `drafts/*.md`. */
const GLOB_CHARACTER = /[*?[{]/;
/** Every tool would take a file of this name for a note, if it lay in the tool's folder. */
const SAMPLE_NOTE_NAME = '1.note';

/** How the extension tells VS Code which files are descriptions. */
const DESCRIPTION_LANGUAGE = contributes.languages[0];

function readStart(path: string): string {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(START_LENGTH);
    const length = readSync(file, bytes);
    return new TextDecoder().decode(bytes.subarray(0, length));
  } finally {
    closeSync(file);
  }
}

function hasDescriptionName(name: string): boolean {
  const { extensions = [], filenames = [] } = DESCRIPTION_LANGUAGE ?? {};
  return filenames.includes(name) || extensions.some((extension) => name.endsWith(extension));
}

function startsLikeDescription(path: string): boolean {
  const firstLine = DESCRIPTION_LANGUAGE?.firstLine;
  const isText = TEXT_EXTENSIONS.some((extension) => path.endsWith(extension));
  return isText && firstLine !== undefined && new RegExp(firstLine).test(readStart(path));
}

/** Tells whether a file in a folder is one to check, by the same signs as in the editor. */
function isCheckable(path: string): boolean {
  const name = basename(path);
  if (isReleaseFile(resolve(path), '') || hasDescriptionName(name)) {
    return true;
  }
  try {
    if (isYamlPath(name)) {
      return isReleaseFile(resolve(path), readStart(path));
    }
    return startsLikeDescription(path);
  } catch {
    // Nothing shows that a file which cannot be read is one to check.
    return false;
  }
}

/** Searches a folder and all below it. Links to folders are not followed, since they may loop. */
function checkableFilesIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  entries.sort((a, b) => (a.name < b.name ? -1 : 1));

  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !SKIPPED_FOLDERS.includes(entry.name)) {
      return checkableFilesIn(path);
    }
    const isFile = entry.isFile() || entry.isSymbolicLink();
    return isFile && isCheckable(path) ? [path] : [];
  });
}

/**
 * Lists the notes in a folder of notes, and gives nothing for any other folder. It does not look
 * further down, since earlier notes are not the business of `relnote check .`.
 */
async function noteFilesIn(run: Run, folder: string): Promise<string[] | undefined> {
  const isNote = (name: string): Promise<boolean> => isNoteFile(run.service, resolve(folder, name));
  if (!(await isNote(SAMPLE_NOTE_NAME))) {
    return undefined;
  }

  const paths: string[] = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (!entry.isDirectory() && (await isNote(entry.name))) {
      paths.push(join(folder, entry.name));
    }
  }
  return paths.sort();
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

async function expandFolder(run: Run, folder: string): Promise<string[]> {
  const files = checkableFilesIn(folder);
  const noteFiles = await noteFilesIn(run, folder);
  // An empty folder of notes is no mistake.
  if (noteFiles) {
    return [...files, ...noteFiles];
  }
  if (files.length === 0) {
    run.fail(`${folder} holds no description, map or release draft`);
  }
  return files;
}

/** Gives the files that a shell would have given for a pattern. */
async function expandPattern(run: Run, pattern: string): Promise<string[]> {
  const { globSync } = await import('tinyglobby');
  const withSlashes = process.platform === 'win32' ? pattern.replaceAll('\\', '/') : pattern;
  const matches = globSync(withSlashes, {
    ignore: SKIPPED_FOLDERS.map((folder) => `**/${folder}/**`),
    followSymbolicLinks: false,
    onlyFiles: false,
    expandDirectories: false,
    absolute: resolve(pattern) === pattern,
  });

  const files = matches
    .sort()
    .flatMap((path) => (isFolder(path) ? checkableFilesIn(path) : [path]));
  if (files.length === 0) {
    run.fail(`no file matches ${pattern}`);
  }
  return files;
}

async function expand(run: Run, name: string): Promise<string[]> {
  if (isFolder(name)) {
    return expandFolder(run, name);
  }
  // A pattern comes here when it is quoted, and from every shell on Windows. A file of that very
  // name wins.
  if (GLOB_CHARACTER.test(name) && !existsSync(name)) {
    return expandPattern(run, name);
  }
  return [name];
}

/**
 * A folder or pattern that gives nothing fails the run, or a mistyped path would pass every check.
 */
export async function expandAll(run: Run, names: readonly string[]): Promise<string[]> {
  const lists: string[][] = [];
  for (const name of names) {
    lists.push(await expand(run, name));
  }
  return lists.flat();
}
