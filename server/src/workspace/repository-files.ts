/** Finds and reads the files that a repository supplies. A bad one is reported, and checking goes on without it. */
import { basename, join } from 'node:path';
import { CONFIG_NAMES, TEMPLATE_FOLDERS, TEMPLATE_NAME } from '../../../common/draft-files';
import { ancestors, isInside, type Checkout } from './git/checkout';
import { messageOf, type Files, type FileText } from './system';

/** A mistake in one of the repository's files. Lines count from 1. */
export interface FileProblem {
  file: string;
  line: number;
  message: string;
  /** The file, or a part of it, has no effect, so that a check which the team relies on may be off. */
  isIgnored?: boolean;
}

export const LARGEST_REPOSITORY_FILE = 64 * 1024;

/** Throws for a link out of the repository, which could copy a private file into a draft. */
export function readInside(
  files: Files,
  root: string,
  file: string,
  limit = LARGEST_REPOSITORY_FILE,
): FileText {
  if (!isInside(files.realPath(root), files.realPath(file))) {
    throw new Error('it links to a file outside the repository');
  }
  return files.read(file, limit);
}

/** A file's text. If it cannot be read, or only in part, that is added to `problems`. */
export function readOrReport(
  files: Files,
  root: string,
  file: string,
  problems: FileProblem[],
): string | undefined {
  try {
    const { text, notice } = readInside(files, root, file);
    if (notice !== undefined) {
      problems.push({ file, line: 1, message: `This file may be misread because ${notice}.` });
    }
    return text;
  } catch (error) {
    problems.push({
      file,
      line: 1,
      message: `This file is ignored because ${messageOf(error)}.`,
      isIgnored: true,
    });
    return undefined;
  }
}

/** Where a config file may be, from a folder up to the root of its repository. The first that exists applies. */
export function configCandidates(
  folder: string | undefined,
  checkout: Checkout | undefined,
): string[] {
  if (folder === undefined) {
    return [];
  }
  const upwards = [...ancestors(folder)];
  const count = checkout ? upwards.indexOf(checkout.root) + 1 : 1;
  const searched = upwards.slice(0, count);
  return searched.flatMap((parent) => CONFIG_NAMES.map((name) => join(parent, name)));
}

/** The paths from the root of all that is in one of the repository's folders. */
function pathsIn(files: Files, root: string, folder: string): string[] {
  const prefix = folder === '' ? '' : `${folder}/`;
  return files.namesIn(join(root, folder)).map((name) => prefix + name);
}

/** The paths of a repository's templates from its root, with forward slashes. The one GitHub fills in comes first. */
export function findTemplates(files: Files, root: string): string[] {
  const isFile = (path: string): boolean => files.info(join(root, path))?.isFile ?? false;
  // What is named like a template is either the default one, or a folder of others to choose from.
  const namedLikeTemplate = TEMPLATE_FOLDERS.flatMap((folder) =>
    pathsIn(files, root, folder),
  ).filter((path) => TEMPLATE_NAME.test(basename(path)));

  const defaultTemplate = namedLikeTemplate.find(isFile);
  const others = namedLikeTemplate
    .flatMap((folder) => pathsIn(files, root, folder))
    .filter((path) => /\.(?:md|txt)$/i.test(path) && isFile(path));
  return defaultTemplate === undefined ? others : [defaultTemplate, ...others];
}

/** The OWNERS files that may bear on a path, nearest first. All paths are from the root. */
export function ownersFilesAbove(path: string): string[] {
  const parts = path.split('/');
  const files: string[] = [];
  for (let depth = parts.length - 1; depth >= 0; depth -= 1) {
    files.push([...parts.slice(0, depth), 'OWNERS'].join('/'));
  }
  return files;
}
