/** A checkout on disk, as the pure readers of note files see it. No path or link leads out of it. */
import { join, relative, sep } from 'node:path';
import type { Tree } from '../note-files/tree';
import { isInside } from './checkout';
import type { Files } from './system';

const LARGEST_FILE = 1024 * 1024;

export const pathInTree = (root: string, path: string): string => relative(root, path).split(sep).join('/');

export function checkoutTree(files: Files, root: string): Tree {
  const realRoot = files.realPath(root);
  const staysInside = (path: string): boolean => isInside(realRoot, files.realPath(join(root, path)));
  return {
    read(path) {
      if (!files.info(join(root, path))?.isFile) return undefined;
      if (!staysInside(path)) throw new Error('it links to a file outside the repository');
      return files.read(join(root, path), LARGEST_FILE).text;
    },
    namesIn(folder) {
      const names = files.namesIn(join(root, folder));
      return names.length > 0 && staysInside(folder) ? names : [];
    },
    isFile: (path) => files.info(join(root, path))?.isFile ?? false,
  };
}
