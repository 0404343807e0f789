/** Finds and reads the files that a repository supplies. A bad one is reported, and checking goes on without it. */
import { join } from 'node:path';
import { CONFIG_NAMES, TEMPLATE_FOLDERS, TEMPLATE_NAME } from '../../../common/draft-files';
import { ancestors, isInside, type Checkout } from './checkout';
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
export function readInside(files: Files, root: string, file: string, limit = LARGEST_REPOSITORY_FILE): FileText {
  if (!isInside(files.realPath(root), files.realPath(file)))
    throw new Error('it links to a file outside the repository');
  return files.read(file, limit);
}

export function readOrReport(files: Files, root: string, file: string, problems: FileProblem[]): string | undefined {
  try {
    const { text, notice } = readInside(files, root, file);
    if (notice !== undefined) problems.push({ file, line: 1, message: `This file may be misread because ${notice}.` });
    return text;
  } catch (error) {
    problems.push({ file, line: 1, message: `This file is ignored because ${messageOf(error)}.`, isIgnored: true });
    return undefined;
  }
}

/** Where a config file may be, from a folder up to the root of its repository. The first that exists applies. */
export function configCandidates(folder: string | undefined, checkout: Checkout | undefined): string[] {
  const folders = folder === undefined ? [] : [...ancestors(folder)];
  return folders
    .slice(0, checkout ? folders.indexOf(checkout.root) + 1 : 1)
    .flatMap((it) => CONFIG_NAMES.map((name) => join(it, name)));
}

/** The paths of a repository's templates from its root, with forward slashes. The one GitHub fills in comes first. */
export function findTemplates(files: Files, root: string): string[] {
  const entries = TEMPLATE_FOLDERS.flatMap((folder) =>
    files
      .namesIn(join(root, folder))
      .filter((name) => TEMPLATE_NAME.test(name))
      .map((name) => (folder === '' ? name : `${folder}/${name}`)),
  );
  const isFile = (path: string): boolean => files.info(join(root, path))?.isFile ?? false;
  const alternatives = entries.flatMap((entry) => files.namesIn(join(root, entry)).map((name) => `${entry}/${name}`));
  return [
    ...entries.filter(isFile).slice(0, 1),
    ...alternatives.filter((path) => /\.(?:md|txt)$/i.test(path) && isFile(path)),
  ];
}

/** The OWNERS files that may bear on a path, nearest first. All paths are from the root. */
export const ownersFilesAbove = (path: string): string[] =>
  path
    .split('/')
    .map((_, depth, parts) => [...parts.slice(0, depth), 'OWNERS'].join('/'))
    .reverse();
