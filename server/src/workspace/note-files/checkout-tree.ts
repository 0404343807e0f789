/** A checkout on disk, as the pure readers of note files see it. No path or link leads out of it. */
import { join, relative, sep } from 'node:path';
import { folderOf, nameOf, type Tree } from '../../note-files/tree';
import { isInside } from '../git/checkout';
import type { Files } from '../system';

const LARGEST_FILE = 2 * 1024 * 1024;

/** A full path as a tree names it: from the root, with forward slashes. */
export function pathInTree(root: string, path: string): string {
  return relative(root, path).split(sep).join('/');
}

export interface CheckoutTree extends Tree {
  /** The files and folders that have been read, whose change would change what was learnt from them. */
  readonly seen: ReadonlySet<string>;
}

/** A folder is listed only once, so that a keystroke costs no more beside thousands of other notes. */
export function checkoutTree(files: Files, root: string): CheckoutTree {
  const seen = new Set<string>();
  const listings = new Map<string, readonly string[]>();
  let realRoot: string | undefined;

  function staysInside(path: string): boolean {
    realRoot ??= files.realPath(root);
    return isInside(realRoot, files.realPath(join(root, path)));
  }

  function isFile(path: string): boolean {
    return files.info(join(root, path))?.isFile ?? false;
  }

  function read(path: string): string | undefined {
    if (!isFile(path)) {
      return undefined;
    }
    seen.add(path);
    if (!staysInside(path)) {
      throw new Error('it links to a file outside the repository');
    }
    return readUtf8(files, join(root, path));
  }

  function namesIn(folder: string): readonly string[] {
    const known = listings.get(folder);
    if (known) {
      return known;
    }
    const listed = files.namesIn(join(root, folder));
    const names = listed.length > 0 && staysInside(folder) ? listed : [];
    listings.set(folder, names);
    if (names.length > 0) {
      seen.add(folder);
    }
    return names;
  }

  return { seen, isFile, read, namesIn };
}

function readUtf8(files: Files, path: string): string {
  const { text, encoding } = files.read(path, LARGEST_FILE);
  if (encoding !== 'UTF-8') {
    throw new Error(`it is ${encoding}, and its tool reads only UTF-8`);
  }
  return text;
}

/** The name in `folder` that leads to a path: `b` for the folder `a` and the path `a/b/c.md`. */
function nameTowards(folder: string, path: string): string | undefined {
  if (path === '') {
    return undefined;
  }
  if (folderOf(path) === folder) {
    return nameOf(path);
  }
  return nameTowards(folder, folderOf(path));
}

/** A tree with a pull request's files laid over it. Those that it deletes have no text. */
export function withChanges(tree: Tree, texts: ReadonlyMap<string, string | undefined>): Tree {
  const isDeleted = (path: string): boolean => texts.has(path) && texts.get(path) === undefined;
  const written = [...texts.keys()].filter((path) => !isDeleted(path));
  return {
    isFile: (path) => (texts.has(path) ? !isDeleted(path) : tree.isFile(path)),
    read: (path) => (texts.has(path) ? texts.get(path) : tree.read(path)),
    namesIn(folder) {
      const names = new Set(tree.namesIn(folder));
      for (const path of written) {
        const name = nameTowards(folder, path);
        if (name !== undefined) {
          names.add(name);
        }
      }
      const prefix = folder === '' ? '' : `${folder}/`;
      return [...names].filter((name) => !isDeleted(prefix + name)).sort();
    },
  };
}
