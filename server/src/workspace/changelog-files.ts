/** Finds and reads a project's changelog, and the other files that bear on it. */
import { basename, extname, join, relative, resolve, sep } from 'node:path';
import { CHANGELOG_NAMES } from '../../../common/changelog-files';
import { DRAFT_JSON, LARGEST_RELEASE_FILE } from '../../../common/release-files';
import { readChangelog } from '../formats/changelog/document';
import { releaseConfigOf, type ReleaseConfig } from '../formats/changelog/release-config';
import { ancestors, isInside } from './checkout';
import { readOrReport, type FileProblem } from './repository-files';
import { messageOf, type Files } from './system';

const MANIFEST =
  /^(?:package\.json|Cargo\.toml|go\.mod|pyproject\.toml|setup\.py|pom\.xml|pubspec\.yaml|composer\.json|Chart\.yaml|.+\.(?:gemspec|csproj))$/;
/** A project's web site has a manifest too, and often the changelog of the whole. */
const SITE = /^(?:docs?|documentation|website|site|www)$/i;

/** The folder's path from the root, if it holds one package of several. */
export function packageAt(files: Files, root: string, folder: string): string | undefined {
  const steps = relative(root, folder).split(sep);
  const isPackage = !['', '..'].includes(steps[0] ?? '') && !steps.some((step) => SITE.test(step));
  return isPackage && files.namesIn(folder).some((name) => MANIFEST.test(name)) ? steps.join('/') : undefined;
}

/** `"name": "pools"` in JSON, or `name = "pools"` in TOML. A package's own name is the first. */
const NAME_IN_MANIFEST = /(?:"name"\s*:|^name\s*=)\s*"([^"\s]+)"/m;
const LARGEST_MANIFEST = 1024 * 1024;

/** What the tags of the package in a folder may be named after: its manifest's name, its path and its folder. */
export function packageNamesAt(files: Files, root: string, path: string): string[] {
  const manifests = ['package.json', 'Cargo.toml', 'pyproject.toml'].map((name) => join(root, path, name));
  const texts = manifests.filter((it) => files.info(it)?.isFile).map((it) => files.read(it, LARGEST_MANIFEST).text);
  const declared = texts.flatMap((text) => NAME_IN_MANIFEST.exec(text)?.[1] ?? []);
  const names = [...declared, path];
  return [...names, ...names.map((name) => basename(name))];
}

/** A usual name, perhaps with a language or a version, as in `CHANGELOG.en-US.md`. */
const CHANGELOG_STEM = String.raw`(?:change-?log|changes|history|news|releases|release[-_]?notes)(?:[._-][\w.-]{1,12}?)?`;
const IN_MARKDOWN = new RegExp(String.raw`^${CHANGELOG_STEM}\.(?:md|markdown|mdx)$`, 'i');
const IN_OTHER_MARKUP = /^(?:change-?log|changes|history|news|release[-_]?notes)(?:\.(?:rst|txt|adoc|rdoc|org))?$/i;
const FOLDER_OF_CHANGELOGS = /^change-?logs?$/i;
const DOCS_FOLDERS = ['docs', 'doc', 'docs/source', 'docs/en', 'doc/en', '.github'];

const usualNameIn = (files: Files, folder: string): string | undefined => {
  const names = files.namesIn(folder);
  return CHANGELOG_NAMES.find((name) => names.includes(name));
};

/** That of the package which `folder` is in, if it has one. */
function packageChangelog(files: Files, root: string, folder: string): string | undefined {
  for (const current of ancestors(folder)) {
    const name = packageAt(files, root, current) && usualNameIn(files, current);
    if (name) return join(current, name);
  }
  return undefined;
}

function filesNamed(files: Files, root: string, pattern: RegExp): string[] {
  const folders = [root, ...DOCS_FOLDERS.map((it) => join(root, it))];
  const paths = folders.flatMap((folder) =>
    files
      .namesIn(folder)
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name)),
  );
  return paths.filter((path) => files.info(path)?.isFile);
}

/** A page on how to make a release, or a pointer to the real changelog, may have a changelog's name too. */
const listsReleases = (files: Files, path: string): boolean =>
  readChangelog(readChangelogText(files, path) ?? '', 1).sections.length > 0;

/** Where the changelog is, or is to be. `obstacle` is a clause that says why nothing may be written there. */
export interface ChangelogPlace {
  path: string;
  obstacle?: string;
}

const CHOOSE_FILE = 'Set changelog.file in .relnote.yaml';

function changelogFolderIn(files: Files, root: string): string | undefined {
  const holdsVersions = (name: string): boolean =>
    files.namesIn(join(root, name)).some((it) => /\d\.\d.*\.md$/.test(it));
  return files.namesIn(root).find((name) => FOLDER_OF_CHANGELOGS.test(name) && holdsVersions(name));
}

/** No second changelog is started beside one that has another name, or is not Markdown. */
function repositoryChangelog(files: Files, root: string): ChangelogPlace {
  const usual = usualNameIn(files, root);
  const path = join(root, usual ?? 'CHANGELOG.md');
  if (usual !== undefined && listsReleases(files, path)) return { path };

  const [first, second] = filesNamed(files, root, IN_MARKDOWN).filter((it) => listsReleases(files, it));
  if (first !== undefined && second !== undefined) {
    const both = [first, second].map((it) => relative(root, it)).join(' and ');
    return { path: first, obstacle: `${both} both list releases. ${CHOOSE_FILE}` };
  }
  if (first !== undefined) return { path: first };
  const folder = changelogFolderIn(files, root);
  if (folder !== undefined) return { path, obstacle: `the releases have their own files in ${folder}. ${CHOOSE_FILE}` };
  return { path: usual === undefined ? (filesNamed(files, root, IN_OTHER_MARKUP)[0] ?? path) : path };
}

/** A file without an extension may be anything, so it counts only if it has a heading that is surely Markdown's. */
function isMarkdown(files: Files, path: string): boolean {
  const real = files.info(path) ? files.realPath(path) : path;
  if (extname(real) !== '') return /\.(?:md|markdown|mdx)$/i.test(real);
  return /^#{1,3} /m.test(readChangelogText(files, real) ?? '# ');
}

/** For someone who works in `folder`. */
export function findChangelog(files: Files, root: string, folder: string, configured?: string): ChangelogPlace {
  const named = configured === undefined ? packageChangelog(files, root, folder) : resolve(root, configured);
  const place = named === undefined ? repositoryChangelog(files, root) : { path: named };
  const { path } = place;
  if (!isInside(root, path) || (files.info(path) && !isInside(files.realPath(root), files.realPath(path))))
    throw new Error(`the changelog ${path} is outside the repository, or links to a file that is`);
  return isMarkdown(files, path) ? place : { path, obstacle: 'it is not Markdown' };
}

export function readChangelogText(files: Files, path: string): string | undefined {
  try {
    return files.info(path) && files.read(path, LARGEST_RELEASE_FILE).text;
  } catch (error) {
    throw new Error(`cannot read ${path}: ${messageOf(error)}`, { cause: error });
  }
}

export const hasKrelDrafts = (files: Files, root: string): boolean =>
  files
    .namesIn(join(root, 'releases'))
    .some((name) => files.info(join(root, 'releases', name, 'release-notes', DRAFT_JSON)));

export async function readReleaseConfig(
  files: Files,
  root: string,
  problems: FileProblem[],
): Promise<ReleaseConfig | undefined> {
  const file = ['release.yml', 'release.yaml'].map((name) => join(root, '.github', name)).find((it) => files.info(it));
  const text = file && readOrReport(files, root, file, problems);
  if (!file || text === undefined) return undefined;
  const { parse } = await import('yaml');
  try {
    return releaseConfigOf(parse(text.replace(/\r\n?/g, '\n'), { logLevel: 'error' }));
  } catch {
    problems.push({ file, line: 1, message: 'This file is ignored because it is not valid YAML.', isIgnored: true });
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

/** A sentence for each such config that the project has. */
export function unfollowedConfigs(files: Files, root: string): string[] {
  const present = Object.entries(OTHER_CONFIGS).filter(([path]) => files.info(join(root, path)));
  return present.map(
    ([path, tool]) => `${path}, the config of ${tool}, is not followed. The look comes from the changelog.`,
  );
}
