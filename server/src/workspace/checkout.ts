/** Finds a git checkout on disk. No program is run, so this works without git and in an untrusted folder. */
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { namesOfBranch, type Naming } from './branch-names';
import type { Files } from './system';

export interface Checkout {
  root: string;
  /** Holds `HEAD`. */
  gitFolder: string;
  /** Holds `config`, and is shared by worktrees. */
  commonFolder: string;
}

const LARGEST_GIT_FILE = 256 * 1024;

/** The text of one of git's files, or none if it cannot be had. */
export function readGitFile(files: Files, ...path: string[]): string {
  try {
    return files.info(join(...path))?.isFile ? files.read(join(...path), LARGEST_GIT_FILE).text : '';
  } catch {
    return '';
  }
}

/** A folder and those above it, nearest first. */
export function* ancestors(folder: string): Generator<string> {
  for (let current = resolve(folder); ; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}

/** A folder counts as inside itself. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function findCheckout(files: Files, folder: string): Checkout | undefined {
  for (const root of ancestors(folder)) {
    // In a worktree or a submodule, `.git` is a file that points elsewhere.
    const pointer = /^gitdir: (.+)/.exec(readGitFile(files, root, '.git'))?.[1];
    const gitFolder = resolve(root, pointer?.trim() ?? '.git');
    if (!files.info(join(gitFolder, 'HEAD'))) continue;
    return { root, gitFolder, commonFolder: resolve(gitFolder, readGitFile(files, gitFolder, 'commondir').trim()) };
  }
  return undefined;
}

/** Nothing for a detached HEAD, and for the stand-in that git writes when it keeps references in a database. */
export function currentBranch(files: Files, { gitFolder }: Checkout): string | undefined {
  const branch = /^ref: refs\/heads\/(.+)/.exec(readGitFile(files, gitFolder, 'HEAD'))?.[1]?.trim();
  return branch === '.invalid' ? undefined : branch;
}

/** From the reflog's file, so that a draft follows its branch in an untrusted folder too. */
export const branchNames = (files: Files, { commonFolder }: Checkout, branch: string): [Naming, ...Naming[]] =>
  namesOfBranch(branch, readGitFile(files, commonFolder, 'logs/refs/heads', branch));

/** The default branch of a remote, as git noted it when cloning. */
export const remoteHead = (files: Files, { commonFolder }: Checkout, remote: string): string | undefined =>
  /^ref: refs\/remotes\/(.+)/
    .exec(readGitFile(files, commonFolder, 'refs', 'remotes', remote, 'HEAD'))?.[1]
    ?.trim()
    .slice(remote.length + 1);

/** The commits whose parents a shallow clone lacks. A whole clone has none. */
export function shallowCommits(files: Files, checkout: Checkout | undefined): Set<string> {
  const listing = checkout ? readGitFile(files, checkout.commonFolder, 'shallow') : '';
  return new Set(listing.match(/\w+/g));
}

const LARGEST_REF_LIST = 16 * 1024 * 1024;

function looseRefsIn(files: Files, folder: string): string[] {
  return files.namesIn(folder).flatMap((name) => {
    if (files.info(join(folder, name))?.isFile !== false) return name;
    return looseRefsIn(files, join(folder, name)).map((inner) => `${name}/${inner}`);
  });
}

/** Nothing if git keeps its references in a database, which only git can read. */
export function tagNames(files: Files, { commonFolder }: Checkout): string[] | undefined {
  if (files.info(join(commonFolder, 'reftable'))) return undefined;
  const packed = join(commonFolder, 'packed-refs');
  const listing = files.info(packed) ? files.read(packed, LARGEST_REF_LIST).text : '';
  return [...(listing.match(/(?<= refs\/tags\/).+/g) ?? []), ...looseRefsIn(files, join(commonFolder, 'refs', 'tags'))];
}
