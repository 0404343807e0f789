/** A checkout's files. Paths start at its root, which is `''`, and have forward slashes. */
export interface Tree {
  /**
   * Nothing if there is no such file. Throws if it cannot be read, or if a link leads out of the
   * checkout.
   */
  read(path: string): string | undefined;
  /** Sorted, and empty for anything but a folder. */
  namesIn(folder: string): readonly string[];
  isFile(path: string): boolean;
}

export const pathIn = (...parts: string[]): string => parts.filter((part) => part !== '').join('/');

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

/** The rest of a path that lies in a folder, at any depth. */
export function pathBelow(folder: string, path: string): string | undefined {
  if (folder === '') {
    return path;
  }
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** The folders above a path, nearest first and the root last. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let current = path; current !== ''; current = folderOf(current)) {
    folders.push(folderOf(current));
  }
  return folders;
}

/**
 * Follows a path that a config gives. Nothing if it leads out of the checkout or into git's own
 * files.
 */
export function resolvePath(folder: string, path: string): string | undefined {
  const isAbsolute = /^(?:[\\/]|[a-z]:)/i.test(path);
  if (isAbsolute) {
    return undefined;
  }
  const steps: string[] = [];
  for (const step of pathIn(folder, path).split(/[\\/]/)) {
    if (step === '' || step === '.') {
      continue;
    }
    if (step !== '..') {
      steps.push(step);
    } else if (steps.pop() === undefined) {
      return undefined;
    }
  }
  return steps.some((step) => step.toLowerCase() === '.git') ? undefined : steps.join('/');
}
