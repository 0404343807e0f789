/** Finds a git checkout on disk. No program is run, so this works without git and in an untrusted folder. */
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { namesOfBranch, type Naming } from './branch-names';
import type { Files } from '../system';

export interface Checkout {
  root: string;
  /** The folder that holds `HEAD`. */
  gitFolder: string;
  /** The folder that holds `config`, and that worktrees share. */
  commonFolder: string;
}

const LARGEST_GIT_FILE = 256 * 1024;
const LARGEST_REF_LIST = 16 * 1024 * 1024;
/** The name of a tag, in a line of `packed-refs` such as `1a2b3c… refs/tags/v1.0.0`. */
const PACKED_TAG = /(?<= refs\/tags\/).+/g;

/** The text of one of git's files. It is empty if the file cannot be read. */
export function readGitFile(files: Files, ...path: string[]): string {
  const file = join(...path);
  try {
    return files.info(file)?.isFile ? files.read(file, LARGEST_GIT_FILE).text : '';
  } catch {
    return '';
  }
}

/** The rest of the first line of one of git's files, if that starts with the prefix. */
function valueAfter(prefix: string, text: string): string | undefined {
  if (!text.startsWith(prefix)) {
    return undefined;
  }
  return /^.+/.exec(text.slice(prefix.length))?.[0].trim();
}

/** A folder and those above it, nearest first. */
export function* ancestors(folder: string): Generator<string> {
  let current = resolve(folder);
  yield current;
  while (dirname(current) !== current) {
    current = dirname(current);
    yield current;
  }
}

/** A folder counts as inside itself. */
export function isInside(folder: string, path: string): boolean {
  const relativePath = relative(folder, path);
  return relativePath.split(sep)[0] !== '..' && !isAbsolute(relativePath);
}

export function findCheckout(files: Files, folder: string): Checkout | undefined {
  for (const root of ancestors(folder)) {
    // In a worktree or a submodule, `.git` is a file that points elsewhere.
    const pointer = valueAfter('gitdir: ', readGitFile(files, root, '.git'));
    const gitFolder = resolve(root, pointer ?? '.git');
    if (!files.info(join(gitFolder, 'HEAD'))) {
      continue;
    }

    const pathToCommon = readGitFile(files, gitFolder, 'commondir').trim();
    return { root, gitFolder, commonFolder: resolve(gitFolder, pathToCommon) };
  }
  return undefined;
}

/** Nothing for a detached HEAD, and for the stand-in that git writes when it keeps references in a database. */
export function currentBranch(files: Files, checkout: Checkout): string | undefined {
  const head = readGitFile(files, checkout.gitFolder, 'HEAD');
  const branch = valueAfter('ref: refs/heads/', head);
  return branch === '.invalid' ? undefined : branch;
}

/** The names that a branch has had. The reflog's file is read, so that this works in an untrusted folder too. */
export function branchNames(
  files: Files,
  checkout: Checkout,
  branch: string,
): [Naming, ...Naming[]] {
  const reflog = readGitFile(files, checkout.commonFolder, 'logs/refs/heads', branch);
  return namesOfBranch(branch, reflog);
}

/** The default branch of a remote, as git noted it when cloning. */
export function remoteHead(files: Files, checkout: Checkout, remote: string): string | undefined {
  const head = readGitFile(files, checkout.commonFolder, 'refs', 'remotes', remote, 'HEAD');
  const remoteAndBranch = valueAfter('ref: refs/remotes/', head);
  return remoteAndBranch?.slice(`${remote}/`.length);
}

/** The commits whose parents a shallow clone lacks. A whole clone has none. */
export function shallowCommits(files: Files, checkout: Checkout | undefined): Set<string> {
  if (!checkout) {
    return new Set();
  }
  const listing = readGitFile(files, checkout.commonFolder, 'shallow');
  return new Set(listing.match(/\w+/g));
}

/** The names of the refs that have a file of their own. A name with a slash lies in a subfolder. */
function looseRefsIn(files: Files, folder: string): string[] {
  return files.namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    const isFolder = files.info(path)?.isFile === false;
    if (!isFolder) {
      return [name];
    }
    return looseRefsIn(files, path).map((inner) => `${name}/${inner}`);
  });
}

/** Nothing if git keeps its references in a database, which only git can read. */
export function tagNames(files: Files, checkout: Checkout): string[] | undefined {
  const { commonFolder } = checkout;
  if (files.info(join(commonFolder, 'reftable'))) {
    return undefined;
  }

  const packedFile = join(commonFolder, 'packed-refs');
  const listing = files.info(packedFile) ? files.read(packedFile, LARGEST_REF_LIST).text : '';
  const packed = listing.match(PACKED_TAG) ?? [];
  return [...packed, ...looseRefsIn(files, join(commonFolder, 'refs', 'tags'))];
}
