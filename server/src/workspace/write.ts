/** The one way to write a user's files: inside the checkout, all or none, and only over the text that was read. */
import { dirname, relative, sep } from 'node:path';
import { LARGEST_RELEASE_FILE } from '../../../common/release-files';
import { ancestors, findCheckout, isInside } from './checkout';
import { messageOf, type Files } from './system';

/** A file's whole text before and after. It does not exist where one is absent. */
export interface Rewrite {
  path: string;
  before?: string;
  after?: string;
}

/** An editor evens out line ends, which is no change of the text. */
const evened = (text?: string): string | undefined => text?.replaceAll('\r\n', '\n');

/** The path itself, or else the nearest folder above it that exists. */
const nearestExisting = (files: Files, path: string): string =>
  [...ancestors(path)].find((it) => files.info(it)) ?? dirname(path);

/** A link that came with the repository must not lead a write to the user's other files, or to git's own. */
function verifyPlace(files: Files, root: string, path: string): void {
  const isGits = (from: string, to: string): boolean => relative(from, to).split(sep).includes('.git');
  const realRoot = files.realPath(root);
  const real = files.realPath(nearestExisting(files, path));
  if (!isInside(realRoot, real)) throw new Error(`a link leads from it to ${real}, which is outside ${root}`);
  if (isGits(realRoot, real) && !isGits(root, path)) throw new Error("a link leads from it to git's own files");
}

function verifyReadable(text: string, limit: number): void {
  const unreadable = text.search(/[\0\p{Cs}]/u);
  if (unreadable >= 0) {
    const line = text.slice(0, unreadable).split('\n').length;
    throw new Error(`line ${line} would have a NUL or half of a character, and the file could not be read again`);
  }
  if (new TextEncoder().encode(text).length > limit) throw new Error('it would be too large to be read again');
}

/** Throws unless the file is as it was read, and will be readable. Returns both texts as they are stored on disk. */
function verifyText(files: Files, { path, before, after }: Rewrite, limit: number): Rewrite {
  const found = files.info(path) ? files.read(path, LARGEST_RELEASE_FILE) : undefined;
  if (found?.notice !== undefined) throw new Error('the characters that could not be read would be lost');
  if (found && found.encoding !== 'UTF-8')
    throw new Error(`it is ${found.encoding}, not UTF-8. Save it as UTF-8 first`);
  if (evened(found?.text) !== evened(before))
    throw new Error('it has unsaved changes, or has changed since it was read');
  const stored = (text?: string): string | undefined => (text !== undefined && found?.hasBom ? `\ufeff${text}` : text);
  verifyReadable(stored(after) ?? '', limit);
  return { path, before: stored(found?.text), after: stored(after) };
}

function failureToWrite(path: string, cause: unknown, stuck: readonly string[] = []): Error {
  const result = stuck.length === 0 ? 'Nothing was changed' : `Written, and not put back: ${stuck.join(', ')}`;
  return new Error(`cannot write ${path}: ${messageOf(cause)}. ${result}`, { cause });
}

function namingFile<Result>(path: string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw failureToWrite(path, error);
  }
}

/** If one file fails, those before it are put back. */
async function replaceAll(files: Files, rewrites: readonly Rewrite[]): Promise<void> {
  for (const [index, { path, after }] of rewrites.entries()) {
    try {
      await files.replace(path, after);
    } catch (error) {
      const stuck: string[] = [];
      for (const written of rewrites.slice(0, index)) {
        await files.replace(written.path, written.before).catch(() => stuck.push(written.path));
      }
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
      const target = files.info(path) ? files.realPath(path) : path;
      return files.realPath(nearestExisting(files, dirname(target)));
    }),
  );
  // Without the lock, two runs could both find a file unchanged, and the later would overwrite the earlier.
  await files.exclusively(folders, () => {
    const verified = due.map((rewrite) => namingFile(rewrite.path, () => verifyText(files, rewrite, limit)));
    return replaceAll(files, verified);
  });
}
