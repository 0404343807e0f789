/** Finds and reads a project's changelog, and the other files that bear on it. */
import { basename, extname, join, relative, resolve, sep } from 'node:path';
import { CHANGELOG_NAMES } from '../../../../common/changelog-files';
import { DRAFT_JSON, LARGEST_RELEASE_FILE } from '../../../../common/release-files';
import { readChangelog } from '../../formats/changelog/document';
import { releaseConfigOf, type ReleaseConfig } from '../../formats/changelog/release-config';
import { ancestors, isInside } from '../git/checkout';
import { sequenceOf } from '../../text/patterns';
import { readOrReport, type FileProblem } from '../repository-files';
import { messageOf, type Files } from '../system';

/** The files that show a folder to be a package. */
const MANIFEST_NAMES = [
  'package.json',
  'Cargo.toml',
  'go.mod',
  'pyproject.toml',
  'setup.py',
  'pom.xml',
  'pubspec.yaml',
  'composer.json',
  'Chart.yaml',
];
const MANIFEST_EXTENSIONS = ['.gemspec', '.csproj'];
/** A project's web site has a manifest too, and often the changelog of the whole. */
const SITE = /^(?:docs?|documentation|website|site|www)$/i;

function isManifest(name: string): boolean {
  return MANIFEST_NAMES.includes(name) || MANIFEST_EXTENSIONS.includes(extname(name));
}

/** The folder's path from the root, if it holds one package of several. */
export function packageAt(files: Files, root: string, folder: string): string | undefined {
  const parts = relative(root, folder).split(sep);
  const isBelowRoot = parts[0] !== '' && parts[0] !== '..';
  if (!isBelowRoot || parts.some((part) => SITE.test(part))) {
    return undefined;
  }
  return files.namesIn(folder).some(isManifest) ? parts.join('/') : undefined;
}

/** `"name": "pools"` in JSON, or `name = "pools"` in TOML. A package's own name is the first. */
const NAME_IN_MANIFEST = /(?:"name"\s*:|^name\s*=)\s*"(?<name>[^"\s]+)"/m;
const LARGEST_MANIFEST = 1024 * 1024;

/** What the tags of the package in a folder may be named after: its manifest's name, its path and its folder. */
export function packageNamesAt(files: Files, root: string, path: string): string[] {
  const names: string[] = [];
  for (const manifest of ['package.json', 'Cargo.toml', 'pyproject.toml']) {
    const file = join(root, path, manifest);
    if (!files.info(file)?.isFile) {
      continue;
    }
    const { text } = files.read(file, LARGEST_MANIFEST);
    const declared = NAME_IN_MANIFEST.exec(text)?.groups?.name;
    if (declared !== undefined) {
      names.push(declared);
    }
  }
  names.push(path);
  return [...names, ...names.map((name) => basename(name))];
}

const MARKDOWN_EXTENSION = /\.(?:md|markdown|mdx)$/i;
const MARKDOWN_CHANGELOG = sequenceOf(
  [
    /^(?:change-?log|changes|history|news|releases|release[-_]?notes)/,
    // A language or a version, as in `CHANGELOG.en-US.md`.
    /(?:[._-][\w.-]{1,12}?)?/,
    MARKDOWN_EXTENSION,
  ],
  'i',
);
/** A name such as `CHANGES.rst`, or `NEWS` without an extension. */
const OTHER_CHANGELOG = sequenceOf(
  [/^(?:change-?log|changes|history|news|release[-_]?notes)/, /(?:\.(?:rst|txt|adoc|rdoc|org))?$/],
  'i',
);
const FOLDER_OF_CHANGELOGS = /^change-?logs?$/i;
/** A name such as `CHANGELOG-1.30.md`. */
const NAMED_FOR_VERSION = /\d\.\d.*\.md$/;
const DOCS_FOLDERS = ['docs', 'doc', 'docs/source', 'docs/en', 'doc/en', '.github'];

/** The first of the usual names for a changelog that a folder has. */
function usualNameIn(files: Files, folder: string): string | undefined {
  const names = files.namesIn(folder);
  return CHANGELOG_NAMES.find((name) => names.includes(name));
}

/** The changelog of the nearest package around `folder` that has one. */
function packageChangelog(files: Files, root: string, folder: string): string | undefined {
  for (const current of ancestors(folder)) {
    if (packageAt(files, root, current) === undefined) {
      continue;
    }
    const name = usualNameIn(files, current);
    if (name !== undefined) {
      return join(current, name);
    }
  }
  return undefined;
}

/** The files with such a name at the root and in the usual folders for docs. */
function filesNamed(files: Files, root: string, pattern: RegExp): string[] {
  const paths: string[] = [];
  for (const folder of ['', ...DOCS_FOLDERS]) {
    const names = files.namesIn(join(root, folder)).filter((name) => pattern.test(name));
    paths.push(...names.map((name) => join(root, folder, name)));
  }
  return paths.filter((path) => files.info(path)?.isFile);
}

/** A page on how to make a release, or a pointer to the real changelog, may have a changelog's name too. */
function listsReleases(files: Files, path: string): boolean {
  const text = readChangelogText(files, path) ?? '';
  return readChangelog(text, 1).sections.length > 0;
}

/** Where the changelog is, or is to be. `obstacle` is a clause that says why nothing may be written there. */
export interface ChangelogPlace {
  path: string;
  obstacle?: string;
}

const CHOOSE_FILE = 'Set changelog.file in .relnote.yaml';

/** A folder such as Kubernetes' `CHANGELOG`, with a file for each version. */
function changelogFolderIn(files: Files, root: string): string | undefined {
  const folders = files.namesIn(root).filter((name) => FOLDER_OF_CHANGELOGS.test(name));
  return folders.find((folder) =>
    files.namesIn(join(root, folder)).some((name) => NAMED_FOR_VERSION.test(name)),
  );
}

/** The changelog of the whole repository. No second one is started beside one that has another name, or is not Markdown. */
function repositoryChangelog(files: Files, root: string): ChangelogPlace {
  const usualName = usualNameIn(files, root);
  const path = join(root, usualName ?? 'CHANGELOG.md');
  if (usualName !== undefined && listsReleases(files, path)) {
    return { path };
  }

  const candidates = filesNamed(files, root, MARKDOWN_CHANGELOG);
  const [first, second] = candidates.filter((file) => listsReleases(files, file));
  if (first !== undefined && second !== undefined) {
    const both = `${relative(root, first)} and ${relative(root, second)}`;
    return { path: first, obstacle: `${both} both list releases. ${CHOOSE_FILE}` };
  }
  if (first !== undefined) {
    return { path: first };
  }

  const folder = changelogFolderIn(files, root);
  if (folder !== undefined) {
    return { path, obstacle: `the releases have their own files in ${folder}. ${CHOOSE_FILE}` };
  }
  if (usualName !== undefined) {
    return { path };
  }

  const [inOtherMarkup] = filesNamed(files, root, OTHER_CHANGELOG);
  return { path: inOtherMarkup ?? path };
}

function isMarkdown(files: Files, path: string): boolean {
  const realPath = files.info(path) ? files.realPath(path) : path;
  if (extname(realPath) !== '') {
    return MARKDOWN_EXTENSION.test(realPath);
  }

  // A file without an extension may be anything, so it must be new or have a heading that is surely Markdown's.
  const text = readChangelogText(files, realPath);
  return text === undefined || /^#{1,3} /m.test(text);
}

function leadsOutside(files: Files, root: string, path: string): boolean {
  if (!isInside(root, path)) {
    return true;
  }
  return files.info(path) !== undefined && !isInside(files.realPath(root), files.realPath(path));
}

/** The changelog for someone who works in `folder`: the configured one, their package's, or the repository's. */
export function findChangelog(
  files: Files,
  root: string,
  folder: string,
  configured?: string,
): ChangelogPlace {
  const named =
    configured === undefined ? packageChangelog(files, root, folder) : resolve(root, configured);
  const place = named === undefined ? repositoryChangelog(files, root) : { path: named };

  const { path } = place;
  if (leadsOutside(files, root, path)) {
    throw new Error(`the changelog ${path} is outside the repository, or links to a file that is`);
  }
  if (!isMarkdown(files, path)) {
    return { path, obstacle: 'it is not Markdown' };
  }
  return place;
}

/** Nothing if there is no such file. */
export function readChangelogText(files: Files, path: string): string | undefined {
  if (!files.info(path)) {
    return undefined;
  }
  try {
    return files.read(path, LARGEST_RELEASE_FILE).text;
  } catch (error) {
    throw new Error(`cannot read ${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** Whether the repository keeps krel's draft JSON for any release, as kubernetes/sig-release does. */
export function hasKrelDrafts(files: Files, root: string): boolean {
  const releases = join(root, 'releases');
  return files
    .namesIn(releases)
    .some((name) => files.info(join(releases, name, 'release-notes', DRAFT_JSON)));
}

/** Reads `.github/release.yml`, by which GitHub sorts the release notes that it generates. */
export async function readReleaseConfig(
  files: Files,
  root: string,
  problems: FileProblem[],
): Promise<ReleaseConfig | undefined> {
  const candidates = ['release.yml', 'release.yaml'].map((name) => join(root, '.github', name));
  const file = candidates.find((path) => files.info(path));
  if (file === undefined) {
    return undefined;
  }
  const text = readOrReport(files, root, file, problems);
  if (text === undefined) {
    return undefined;
  }

  const { parse } = await import('yaml');
  try {
    return releaseConfigOf(parse(text.replace(/\r\n?/g, '\n'), { logLevel: 'error' }));
  } catch {
    problems.push({
      file,
      line: 1,
      message: 'This file is ignored because it is not valid YAML.',
      isIgnored: true,
    });
    return undefined;
  }
}

/** The configs by which other programs sort or word a release's notes. */
const OTHER_CONFIGS = {
  '.github/release-drafter.yml': 'Release Drafter',
  '.github/release-drafter.yaml': 'Release Drafter',
  'cliff.toml': 'git-cliff',
  'release-please-config.json': 'release-please',
};

/** A sentence for each config of another release tool that the project has, to say that it is not followed. */
export function unfollowedConfigs(files: Files, root: string): string[] {
  const present = Object.entries(OTHER_CONFIGS).filter(([path]) => files.info(join(root, path)));
  return present.map(
    ([path, tool]) =>
      `${path}, the config of ${tool}, is not followed. The look comes from the changelog.`,
  );
}
