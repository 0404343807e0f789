/** The notes that wait for a release, as a preview of the section that their tool will write. */
import { APPROXIMATE } from '../assist/kept-notes';
import { keptFileOf } from '../note-files/branch';
import type { NoteStore } from '../note-files/store';
import { pathIn, type Tree } from '../note-files/tree';
import type { KeptFile, ShownEntry } from '../profile/kept-notes';
import { groupBy } from '../text/group';
import { configFailure, OWN_ARRANGEMENT } from '../workspace/note-stores';
import { GitError, messageOf } from '../workspace/system';
import { projectOnDisk } from './projects';
import type { Service } from './service';

export interface PendingNotes {
  /** Markdown. Empty if no note waits. */
  text: string;
  /** What the reader should know of the preview. */
  notices: string[];
  /** The notes that the tool will refuse or drop, each with its file and line. */
  errors: string[];
}

/** With those one folder further down, which are misplaced or of a pre-release. */
function notePathsIn(tree: Tree, store: NoteStore): string[] {
  const childrenOf = (folder: string): string[] =>
    tree.namesIn(folder).map((name) => pathIn(folder, name));
  const paths = store.folders
    .flatMap(childrenOf)
    .flatMap((path) => (tree.isFile(path) ? path : childrenOf(path)));
  return [...new Set(paths)].filter((path) => store.roleOf(path) === 'note' && tree.isFile(path));
}

/** The names of the files that the latest tag has in the folders. */
async function releasedNames(
  { system }: Service,
  root: string,
  folders: readonly string[],
): Promise<Set<string>> {
  const ask = async (...args: string[]): Promise<string> =>
    new TextDecoder().decode(await system.git(root, args));
  if ((await ask('rev-parse', '--is-shallow-repository')).trim() === 'true') {
    throw new GitError(
      'the clone is shallow, so the last release cannot be found. Run git fetch --unshallow --tags',
    );
  }
  if ((await ask('tag', '--merged', 'HEAD')) === '') {
    return new Set();
  }
  const tag = (await ask('describe', '--tags', '--abbrev=0')).trim();
  return new Set(
    (await ask('ls-tree', '-r', '-z', '--name-only', `refs/tags/${tag}`, '--', ...folders)).split(
      '\0',
    ),
  );
}

/** A section's title ends with its category's, and may start with a package's name. */
function inSections(
  entries: readonly ShownEntry[],
  { categories, sectionOrder }: NoteStore,
): string[] {
  const titles = sectionOrder ?? categories.map(({ name, title }) => title ?? name);
  const sections = [...groupBy(entries, ({ section }) => section)].map(([section, own]) => {
    const rank = titles.findIndex((title) => section === title || section.endsWith(`: ${title}`));
    const scope = section.slice(0, section.length - (titles[rank] ?? section).length);
    return { section, own, rank, scope };
  });
  sections.sort((a, b) => a.scope.localeCompare(b.scope, 'en') || a.rank - b.rank);
  return sections.map(({ section, own }) =>
    [section && `### ${section}\n`, ...own.map(({ entry }) => entry)].filter(Boolean).join('\n'),
  );
}

/** Nothing unless a tool whose notes are read writes the changelog of `folder`. Throws if its config does not load. */
export async function pendingNotes(
  service: Service,
  folder: string,
): Promise<PendingNotes | undefined> {
  const { notes } = (await projectOnDisk(service, { folder })).project;
  const tool = notes?.installations.find(
    ({ releaseCommand, name }) => releaseCommand !== undefined || name === OWN_ARRANGEMENT,
  );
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

  const released = store.keepsReleased
    ? await releasedNames(service, notes.root, store.folders)
    : new Set();
  const errors: string[] = [];
  const sound: KeptFile[] = [];
  for (const path of notePathsIn(notes.tree, store).filter((it) => !released.has(it))) {
    try {
      const file = keptFileOf(store, { path, text: notes.tree.read(path) ?? '' });
      const own = file.problems.filter(({ severity }) => severity === 'error');
      errors.push(...own.map(({ line, message }) => `${path}:${line + 1}: ${message}`));
      if (own.length === 0) {
        sound.push(file);
      }
    } catch (error) {
      errors.push(`${path} was not read, because ${messageOf(error)}.`);
    }
  }
  const sections = inSections(
    sound.flatMap(({ entries }) => entries),
    store,
  );
  const writer =
    tool.releaseCommand === undefined ? "The project's own script" : `"${tool.releaseCommand}"`;
  const preview =
    sections.length > 0
      ? `this is a preview of the pending notes. ${writer} writes the changelog.`
      : `no note is pending in ${store.folders.join(', ')}.`;
  return {
    text: sections.length > 0 ? `${['## Unreleased', ...sections].join('\n\n')}\n` : '',
    notices: [preview, ...(store.isApproximate && sections.length > 0 ? [APPROXIMATE] : [])],
    errors,
  };
}
