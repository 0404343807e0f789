/** The one way to write a user's files: inside the checkout, all or none, and only over the text that was read. */
import { dirname, relative, sep } from 'node:path';
import { LARGEST_RELEASE_FILE } from '../../../common/release-files';
import { ancestors, findCheckout, isInside } from './git/checkout';
import { messageOf, type Files, type FileText } from './system';

/** A file's whole text before and after. It does not exist where one is absent. */
export interface Rewrite {
  path: string;
  before?: string;
  after?: string;
}

/** A NUL, or a surrogate without its partner. */
const UNREADABLE_CHARACTER = /[\0\p{Cs}]/u;

/** An editor evens out line ends, which is no change of the text. */
function isSameText(a: string | undefined, b: string | undefined): boolean {
  return a?.replaceAll('\r\n', '\n') === b?.replaceAll('\r\n', '\n');
}

/** The path itself, or else the nearest folder above it that exists. */
function nearestExisting(files: Files, path: string): string {
  const existing = [...ancestors(path)].find((candidate) => files.info(candidate));
  return existing ?? dirname(path);
}

function isInGitFolder(root: string, path: string): boolean {
  return relative(root, path).split(sep).includes('.git');
}

/** A link that came with the repository must not lead a write to the user's other files, or to git's own. */
function verifyPlace(files: Files, root: string, path: string): void {
  const realRoot = files.realPath(root);
  const real = files.realPath(nearestExisting(files, path));
  if (!isInside(realRoot, real)) {
    throw new Error(`a link leads from it to ${real}, which is outside ${root}`);
  }
  if (isInGitFolder(realRoot, real) && !isInGitFolder(root, path)) {
    throw new Error("a link leads from it to git's own files");
  }
}

/** The real folder in which a write to a path takes place. */
function folderToLock(files: Files, path: string): string {
  const target = files.info(path) ? files.realPath(path) : path;
  return files.realPath(nearestExisting(files, dirname(target)));
}

function verifyReadable(text: string, limit: number): void {
  const unreadable = text.search(UNREADABLE_CHARACTER);
  if (unreadable >= 0) {
    const line = text.slice(0, unreadable).split('\n').length;
    throw new Error(
      `line ${line} would have a NUL or half of a character, and the file could not be read again`,
    );
  }
  if (new TextEncoder().encode(text).length > limit) {
    throw new Error('it would be too large to be read again');
  }
}

/** A text as it is stored in a file, which keeps its byte-order mark if it has one. */
function asStored(text: string | undefined, file: FileText | undefined): string | undefined {
  if (text === undefined || !file?.hasBom) {
    return text;
  }
  return `\ufeff${text}`;
}

/** Throws unless the file is as it was read, and will be readable. Returns both texts as they are stored on disk. */
function verifyText(files: Files, rewrite: Rewrite, limit: number): Rewrite {
  const { path } = rewrite;
  const onDisk = files.info(path) ? files.read(path, LARGEST_RELEASE_FILE) : undefined;
  if (onDisk?.notice !== undefined) {
    throw new Error('the characters that could not be read would be lost');
  }
  if (onDisk && onDisk.encoding !== 'UTF-8') {
    throw new Error(`it is ${onDisk.encoding}, not UTF-8. Save it as UTF-8 first`);
  }
  if (!isSameText(onDisk?.text, rewrite.before)) {
    throw new Error('it has unsaved changes, or has changed since it was read');
  }

  const after = asStored(rewrite.after, onDisk);
  verifyReadable(after ?? '', limit);
  return { path, before: asStored(onDisk?.text, onDisk), after };
}

/** `stuck` are the files that were written before the failure, and could not be restored. */
function failureToWrite(path: string, cause: unknown, stuck: readonly string[] = []): Error {
  const result =
    stuck.length === 0 ? 'Nothing was changed' : `Written, and not put back: ${stuck.join(', ')}`;
  return new Error(`cannot write ${path}: ${messageOf(cause)}. ${result}`, { cause });
}

/** Runs a check, and puts the file's name into any error that it throws. */
function namingFile<Result>(path: string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw failureToWrite(path, error);
  }
}

/** Restores the earlier texts, and returns the paths for which that fails. */
async function putBack(files: Files, written: readonly Rewrite[]): Promise<string[]> {
  const stuck: string[] = [];
  for (const { path, before } of written) {
    try {
      await files.replace(path, before);
    } catch {
      stuck.push(path);
    }
  }
  return stuck;
}

/** If one file fails, those before it are put back. */
async function replaceAll(files: Files, rewrites: readonly Rewrite[]): Promise<void> {
  for (const [index, { path, after }] of rewrites.entries()) {
    try {
      await files.replace(path, after);
    } catch (error) {
      const stuck = await putBack(files, rewrites.slice(0, index));
      throw failureToWrite(path, error, stuck);
    }
  }
}

/**
 * `folder` is the one that the user named: nothing is written outside its checkout, or outside itself if it is in none.
 * `limit` is the size up to which such files are read.
 */
export async function writeFiles(
  files: Files,
  folder: string,
  rewrites: readonly Rewrite[],
  limit = LARGEST_RELEASE_FILE,
): Promise<void> {
  const root = findCheckout(files, folder)?.root ?? folder;
  const due = rewrites.filter(({ before, after }) => before !== after);
  const folders = due.map(({ path }) =>
    namingFile(path, () => {
      verifyPlace(files, root, path);
      return folderToLock(files, path);
    }),
  );

  // Without the lock, two runs could both find a file unchanged, and the later would overwrite the earlier.
  await files.exclusively(folders, () => {
    const verified = due.map((rewrite) =>
      namingFile(rewrite.path, () => verifyText(files, rewrite, limit)),
    );
    return replaceAll(files, verified);
  });
}
