/** A checkout on disk, as the pure readers of note files see it. No path or link leads out of it. */
import { join, relative, sep } from 'node:path';
import { folderOf, nameOf, type Tree } from '../note-files/tree';
import { isInside } from './checkout';
import type { Files } from './system';

const LARGEST_FILE = 2 * 1024 * 1024;

export const pathInTree = (root: string, path: string): string =>
  relative(root, path).split(sep).join('/');

export interface CheckoutTree extends Tree {
  /** The files and folders that have been read, whose change would change what was learnt from them. */
  readonly seen: ReadonlySet<string>;
}

/** A folder is listed only once, so that a keystroke costs no more beside thousands of other notes. */
export function checkoutTree(files: Files, root: string): CheckoutTree {
  const seen = new Set<string>();
  const listings = new Map<string, readonly string[]>();
  let realRoot: string | undefined;
  const staysInside = (path: string): boolean =>
    isInside((realRoot ??= files.realPath(root)), files.realPath(join(root, path)));
  const list = (folder: string): string[] => {
    const names = files.namesIn(join(root, folder));
    return names.length > 0 && staysInside(folder) ? names : [];
  };
  const isFile = (path: string): boolean => files.info(join(root, path))?.isFile ?? false;
  return {
    seen,
    isFile,
    read(path) {
      if (!isFile(path)) {
        return undefined;
      }
      seen.add(path);
      if (!staysInside(path)) {
        throw new Error('it links to a file outside the repository');
      }
      const { text, encoding } = files.read(join(root, path), LARGEST_FILE);
      if (encoding !== 'UTF-8') {
        throw new Error(`it is ${encoding}, and its tool reads only UTF-8`);
      }
      return text;
    },
    namesIn(folder) {
      const names = listings.get(folder) ?? list(folder);
      listings.set(folder, names);
      if (names.length > 0) {
        seen.add(folder);
      }
      return names;
    },
  };
}

/** A tree with a pull request's files laid over it. Those that it deletes have no text. */
export function withChanges(tree: Tree, texts: ReadonlyMap<string, string | undefined>): Tree {
  const stepsBelow = (folder: string, path: string): string[] => {
    if (path === '') {
      return [];
    }
    return folderOf(path) === folder ? [nameOf(path)] : stepsBelow(folder, folderOf(path));
  };
  const present = [...texts.keys()].filter((path) => texts.get(path) !== undefined);
  const isDeleted = (path: string): boolean => texts.has(path) && texts.get(path) === undefined;
  return {
    isFile: (path) => (texts.has(path) ? !isDeleted(path) : tree.isFile(path)),
    read: (path) => (texts.has(path) ? texts.get(path) : tree.read(path)),
    namesIn(folder) {
      const names = new Set([
        ...tree.namesIn(folder),
        ...present.flatMap((path) => stepsBelow(folder, path)),
      ]);
      return [...names]
        .filter((name) => !isDeleted(folder === '' ? name : `${folder}/${name}`))
        .sort();
    },
  };
}
