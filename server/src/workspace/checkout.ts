/** Finds a git checkout on disk. No program is run, so this works without git and in an untrusted folder. */
import { realpathSync, statSync, type Stats } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readText } from './read-text';

export interface Checkout {
  root: string;
  /** Holds `HEAD`. */
  gitFolder: string;
  /** Holds `config`, and is shared by worktrees. */
  commonFolder: string;
}

const LARGEST_SMALL_FILE = 256 * 1024;

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The text of one of git's files, or nothing if it cannot be had. */
export function readSmallFile(path: string): string | undefined {
  try {
    return statOf(path)?.isFile() ? readText(path, LARGEST_SMALL_FILE, '').text : undefined;
  } catch {
    return undefined;
  }
}

/** Reads a file that a repository supplies. A link out of it could copy a private file into a draft. */
export function readInside(root: string, path: string, limit: number): string {
  const target = relative(realpathSync(root), realpathSync(path));
  if (target.split(sep)[0] === '..' || isAbsolute(target)) throw new Error('it links to a file outside the repository');
  return readText(path, limit, `it is larger than ${limit / 1024} KiB`).text;
}

/** A folder and those above it, nearest first. */
export function* ancestors(folder: string): Generator<string> {
  for (let current = resolve(folder); ; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}

export function findCheckout(folder: string): Checkout | undefined {
  for (const root of ancestors(folder)) {
    const marker = join(root, '.git');
    // In a worktree or a submodule, `.git` is a file that points elsewhere.
    const pointer = /^gitdir: (.+)/.exec(readSmallFile(marker) ?? '')?.[1];
    const gitFolder = pointer === undefined ? marker : resolve(root, pointer.trim());
    if (!statOf(join(gitFolder, 'HEAD'))) continue;
    const commonFolder = resolve(gitFolder, readSmallFile(join(gitFolder, 'commondir'))?.trim() ?? '.');
    return { root, gitFolder, commonFolder };
  }
  return undefined;
}

/** Nothing for a detached HEAD, and for the stand-in that git writes when it keeps references in a database. */
export function currentBranch({ gitFolder }: Checkout): string | undefined {
  const branch = /^ref: refs\/heads\/(.+)/.exec(readSmallFile(join(gitFolder, 'HEAD')) ?? '')?.[1]?.trim();
  return branch === '.invalid' ? undefined : branch;
}
