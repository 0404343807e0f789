/** The notes that wait for a release, as a preview of the section that their tool will write. */
import { APPROXIMATE } from '../assist/note-files/changelog-entry';
import { keptFileOf } from '../note-files/branch';
import type { NoteStore } from '../note-files/store';
import { pathIn, type Tree } from '../note-files/tree';
import type { KeptFile, ShownEntry } from '../profile/kept-notes';
import { groupBy } from '../text/group';
import {
  configFailure,
  OWN_ARRANGEMENT,
  type Installation,
} from '../workspace/note-files/note-stores';
import { GitError, messageOf } from '../workspace/system';
import { projectOnDisk } from './projects';
import type { Service } from './service';

export interface PendingNotes {
  /** The section as Markdown, or an empty string if no note waits. */
  text: string;
  /** What the reader should know of the preview. */
  notices: string[];
  /** The notes that the tool will refuse or drop, each with its file and line. */
  errors: string[];
}

/**
 * Lists the note files in a tool's folders, and those one folder down, which are misplaced or of a
 * pre-release.
 */
function notePathsIn(tree: Tree, store: NoteStore): string[] {
  const childrenOf = (folder: string): string[] =>
    tree.namesIn(folder).map((name) => pathIn(folder, name));

  const children = store.folders.flatMap(childrenOf);
  const paths = children.flatMap((path) => (tree.isFile(path) ? [path] : childrenOf(path)));
  return [...new Set(paths)].filter((path) => store.roleOf(path) === 'note' && tree.isFile(path));
}

/**
 * Lists the notes that the latest tag has already, for a tool that keeps its notes after a release.
 */
async function releasedPaths(
  service: Service,
  root: string,
  store: NoteStore,
): Promise<Set<string>> {
  if (!store.keepsReleased) {
    return new Set();
  }
  const git = async (...args: string[]): Promise<string> =>
    new TextDecoder().decode(await service.system.git(root, args));

  const isShallow = await git('rev-parse', '--is-shallow-repository');
  if (isShallow.trim() === 'true') {
    throw new GitError(
      'the clone is shallow, so the last release cannot be found. Run git fetch --unshallow --tags',
    );
  }
  const tags = await git('tag', '--merged', 'HEAD');
  if (tags === '') {
    return new Set();
  }

  const latestTag = await git('describe', '--tags', '--abbrev=0');
  const ref = `refs/tags/${latestTag.trim()}`;
  const listing = await git('ls-tree', '-r', '-z', '--name-only', ref, '--', ...store.folders);
  return new Set(listing.split('\0'));
}

/** Gives the entries of the files that have no error, and the errors of the others. */
function readNotes(
  tree: Tree,
  store: NoteStore,
  paths: readonly string[],
): { entries: ShownEntry[]; errors: string[] } {
  const soundFiles: KeptFile[] = [];
  const errors: string[] = [];
  for (const path of paths) {
    try {
      const file = keptFileOf(store, { path, text: tree.read(path) ?? '' });
      const problems = file.problems.filter(({ severity }) => severity === 'error');
      for (const { line, message } of problems) {
        errors.push(`${path}:${line + 1}: ${message}`);
      }
      if (problems.length === 0) {
        soundFiles.push(file);
      }
    } catch (error) {
      errors.push(`${path} was not read, because ${messageOf(error)}.`);
    }
  }
  return { entries: soundFiles.flatMap((file) => file.entries), errors };
}

/**
 * Splits a title such as "spout: Bug Fixes" into its package, and its category's place among the
 * titles.
 */
function sortKeyOf(
  title: string,
  categoryTitles: readonly string[],
): { scope: string; rank: number } {
  const rank = categoryTitles.findIndex(
    (category) => title === category || title.endsWith(`: ${category}`),
  );
  const category = categoryTitles[rank] ?? title;
  return { scope: title.slice(0, title.length - category.length), rank };
}

/**
 * Writes one block of Markdown for each section, by package and then in the tool's order of
 * categories.
 */
function sectionsOf(entries: readonly ShownEntry[], store: NoteStore): string[] {
  const categoryTitles =
    store.sectionOrder ?? store.categories.map(({ name, title }) => title ?? name);
  const byTitle = groupBy(entries, ({ section }) => section);
  const sections = [...byTitle].map(([title, members]) => ({
    title,
    members,
    ...sortKeyOf(title, categoryTitles),
  }));
  sections.sort((a, b) => a.scope.localeCompare(b.scope, 'en') || a.rank - b.rank);

  return sections.map(({ title, members }) => {
    const lines = members.map(({ entry }) => entry).filter((entry) => entry !== '');
    if (title !== '') {
      lines.unshift(`### ${title}\n`);
    }
    return lines.join('\n');
  });
}

function previewOf(
  entries: readonly ShownEntry[],
  tool: Installation,
  store: NoteStore,
): Omit<PendingNotes, 'errors'> {
  if (entries.length === 0) {
    return { text: '', notices: [`no note is pending in ${store.folders.join(', ')}.`] };
  }

  const writer =
    tool.releaseCommand === undefined ? "The project's own script" : `"${tool.releaseCommand}"`;
  const notices = [`this is a preview of the pending notes. ${writer} writes the changelog.`];
  if (store.isApproximate) {
    notices.push(APPROXIMATE);
  }
  const sections = sectionsOf(entries, store);
  return { text: `## Unreleased\n\n${sections.join('\n\n')}\n`, notices };
}

function writesChangelog(tool: Installation): boolean {
  return tool.releaseCommand !== undefined || tool.name === OWN_ARRANGEMENT;
}

/**
 * Gives nothing unless the folder's changelog is written by a tool whose notes Relnote can read.
 * Throws if that tool's config does not load.
 */
export async function pendingNotes(
  service: Service,
  folder: string,
): Promise<PendingNotes | undefined> {
  const { project } = await projectOnDisk(service, { folder });
  const { notes } = project;
  const tool = notes?.installations.find(writesChangelog);
  if (!notes || !tool) {
    return undefined;
  }
  const { store, failure } = tool;
  if (failure) {
    throw new Error(configFailure(notes.root, failure));
  }
  if (!store) {
    return undefined;
  }

  const released = await releasedPaths(service, notes.root, store);
  const paths = notePathsIn(notes.tree, store).filter((path) => !released.has(path));
  const { entries, errors } = readNotes(notes.tree, store, paths);
  return { ...previewOf(entries, tool, store), errors };
}
