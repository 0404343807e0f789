/** Finds and reads a project's changelog, and the other files that bear on it. */
import { dirname, join, relative, resolve, sep } from 'node:path';
import { CHANGELOG_NAMES } from '../../../common/changelog-files';
import { DRAFT_JSON, LARGEST_RELEASE_FILE } from '../../../common/release-files';
import { notesInFragment } from '../formats/changelog/fragments';
import { releaseConfigOf, type ReleaseConfig } from '../formats/changelog/release-config';
import type { NoteText } from '../notes/note';
import { isInside } from './checkout';
import type { History } from './history';
import type { Range } from './range';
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

/** That of the package which `folder` is in, else the repository's. */
function nearestChangelog(files: Files, root: string, folder: string): string {
  const names = files.namesIn(folder);
  const name = CHANGELOG_NAMES.find((it) => names.includes(it));
  if (folder === root) return name ?? 'CHANGELOG.md';
  if (name !== undefined && packageAt(files, root, folder) !== undefined) return join(folder, name);
  return nearestChangelog(files, root, isInside(root, folder) ? dirname(folder) : root);
}

/** Where it is, or is to be, for someone who works in `folder`. */
export function changelogPath(files: Files, root: string, folder: string, configured?: string): string {
  const path = resolve(root, configured ?? nearestChangelog(files, root, folder));
  if (!isInside(root, path) || (files.info(path) && !isInside(files.realPath(root), files.realPath(path))))
    throw new Error(`the changelog ${path} is outside the repository, or links to a file that is`);
  return path;
}

export function readChangelogText(files: Files, path: string): string | undefined {
  try {
    return files.info(path) && files.read(path, LARGEST_RELEASE_FILE).text;
  } catch (error) {
    throw new Error(`cannot read ${path}: ${messageOf(error)}`, { cause: error });
  }
}

const NOT_MARKDOWN = /^(?:changelog|changes|history|news)(?:\.(?:rst|txt|adoc|rdoc))?$/i;

/** A changelog that is not Markdown, beside which no second one should be started. */
export const otherChangelogIn = (files: Files, root: string): string | undefined =>
  files.namesIn(root).find((name) => NOT_MARKDOWN.test(name) && files.info(join(root, name))?.isFile);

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

const FRAGMENTS = '.changelog';
const pullOfFragment = (path: string): number => Number(/(?:^|\/)_?(\d{1,9})\.txt$/.exec(path)?.[1]);

interface Fragments {
  /** Nothing for a file that has no block. */
  notes: Map<number, NoteText[] | undefined>;
  /** The pull requests whose files the range adds, whether or not a commit names them. */
  added: number[];
}

/** go-changelog's files, as they are at the end of a resolved range. Nothing if the project has none. */
export async function readFragments(
  files: Files,
  history: History,
  root: string,
  { from, to }: Range,
  pulls: readonly number[],
): Promise<Fragments | undefined> {
  if (!files.namesIn(join(root, FRAGMENTS)).some(pullOfFragment)) return undefined;
  const listed = async (commit?: string): Promise<{ pull: number; id: string }[]> =>
    (commit === undefined ? [] : await history.filesIn(commit, [FRAGMENTS]))
      .map(({ path, id, isLink }) => ({ pull: isLink ? NaN : pullOfFragment(path), id }))
      .filter(({ pull }) => pull > 0);
  const [old, now] = await Promise.all([listed(from), listed(to)]);
  const known = new Set(old.map(({ pull }) => pull));
  const added = now.map(({ pull }) => pull).filter((pull) => !known.has(pull));
  const wanted = new Set([...pulls, ...added]);
  const found = now.filter(({ pull }) => wanted.has(pull));
  const texts = await history.texts(found.map(({ id }) => id));
  return { notes: new Map(found.map(({ pull, id }) => [pull, notesInFragment(texts.get(id) ?? '')])), added };
}

const isFragment = (name: string): boolean => !/^(?:\.|readme|config|_?template)/i.test(name);

const OTHER_TOOLS = {
  '.changeset': 'changesets',
  newsfragments: 'towncrier',
  'changelog.d': 'towncrier',
  '.changes/unreleased': 'changie',
  'releasenotes/notes': 'reno',
};

/** A sentence for each folder in which another tool keeps notes. */
export const unreadFragments = (files: Files, root: string): string[] =>
  Object.entries(OTHER_TOOLS)
    .filter(([folder]) => files.namesIn(join(root, folder)).some(isFragment))
    .map(([folder, tool]) => `${folder} has notes in the format of ${tool}, which were not read.`);
