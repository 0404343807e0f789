/** Checks a file that holds notes, and says what becomes of them. */
import { dirname } from 'node:path';
import { mayHoldNotes } from '../../../common/note-files';
import type { Context } from '../analysis/context';
import { shownTogether } from '../assist/note-files/changelog-entry';
import { keptFileOf } from '../note-files/branch';
import { firstLine } from '../note-files/faults';
import type { NoteStore } from '../note-files/store';
import { folderOf, pathBelow } from '../note-files/tree';
import type { ScopedNote } from '../profile/kept-notes';
import { configInvalid } from '../rules/configs';
import type { Finding } from '../rules/finding';
import { NOTE_FILES } from '../rules/note-files/index';
import { readNoteFile } from '../rules/note-files/subject';
import { storeFor } from '../workspace/note-files/branch-notes';
import { readGitFile } from '../workspace/git/checkout';
import { pathInTree } from '../workspace/note-files/checkout-tree';
import { configFailure, type Installation } from '../workspace/note-files/note-stores';
import type { Project } from '../workspace/project';
import type { ProjectNotes } from '../workspace/note-files/project-notes';
import { checkSubject, withoutFindings, type Checked, type CheckedNoteFile } from './checked';
import { loadProject, projectOnDisk } from './projects';
import type { Service } from './service';

export { noteSourcesOf, withNotesReread } from '../workspace/note-files/branch-notes';

/**
 * Matches the usual names of a folder of notes, such as `.changeset`, `newsfragments` or
 * `.chloggen`.
 */
const FOLDER_OF_NOTES = /change|news|notes|unreleased|chlog/i;

/** Rules most files out quickly, so that their project need not be read. */
export function mayBeNoteFile(service: Service, path: string): boolean {
  const { files } = service.system;
  return mayHoldNotes(path, {
    exists: (file) => files.info(file) !== undefined,
    namesIn: (folder) => files.namesIn(folder),
    read: (file) => readGitFile(files, file),
  });
}

/** Lists the files that the branch has changed or added, or none if git could not tell. */
export function changedFilesOf(notes: ProjectNotes | undefined): string[] {
  if (!notes || typeof notes.changes === 'string') {
    return [];
  }
  return [...notes.changes.changed, ...notes.changes.untracked];
}

/**
 * Gives what is known of a changelog before the branch changed it, which shows the lines that are
 * its notes.
 */
export function changelogBaseOf(
  notes: ProjectNotes,
  path: string,
): Parameters<NoteStore['read']>[0]['base'] {
  if (typeof notes.changes === 'string') {
    return undefined;
  }
  return notes.changes.changelogs.get(path);
}

/**
 * Finds the tool that a file seems to belong to, among those whose config does not load. Such a
 * tool cannot say which files are its notes, so the name of the file's folder must.
 */
function brokenToolOf(notes: ProjectNotes, path: string): Installation | undefined {
  const folder = folderOf(pathInTree(notes.root, path));
  return notes.installations.find(({ base, failure }) => {
    if (failure === undefined) {
      return false;
    }
    const belowTool = pathBelow(base, folder);
    return belowTool !== undefined && FOLDER_OF_NOTES.test(belowTool);
  });
}

/** Says whether a file holds notes, or supports them as a tool's template or README does. */
export function roleIn(project: Project | undefined, path: string): 'note' | 'support' | undefined {
  const notes = project?.notes;
  if (!notes) {
    return undefined;
  }

  const inTree = pathInTree(notes.root, path);
  const role = storeFor(notes, inTree)?.roleOf(inTree);
  if (role) {
    return role;
  }
  return brokenToolOf(notes, path) ? 'note' : undefined;
}

async function loadNoteProject(service: Service, folder: string): Promise<Project> {
  const { project } = await projectOnDisk(service, { folder });
  // Only in a changelog does it take git to tell which lines are notes.
  const needsGit = project.notes?.installations.some(({ store }) => store?.changelog !== undefined);
  return needsGit ? loadProject(service, project.query) : project;
}

/** Loads the project of a file that may hold notes. The files of one folder share it. */
export async function noteProjectOf(service: Service, path: string): Promise<Project | undefined> {
  const folder = dirname(path);
  const known = service.noteProjects.get(folder);
  if (known) {
    return known;
  }
  if (!mayBeNoteFile(service, path)) {
    return undefined;
  }

  const project = loadNoteProject(service, folder);
  service.noteProjects.set(folder, project);
  return project;
}

export async function isNoteFile(service: Service, path: string): Promise<boolean> {
  const project = await noteProjectOf(service, path);
  return roleIn(project, path) === 'note';
}

/**
 * Works like `isNoteFile`, but reads the project afresh, since files change while an editor runs.
 */
export async function holdsNotes(service: Service, path: string): Promise<boolean> {
  const { project } = await projectOnDisk(service, { folder: dirname(path) });
  return roleIn(project, path) === 'note';
}

/** Says which config does not load, if a note file cannot be read for that reason. */
export function whyUnread(project: Project, path: string): string | undefined {
  const { notes } = project;
  if (!notes || storeFor(notes, pathInTree(notes.root, path))) {
    return undefined;
  }
  const failure = brokenToolOf(notes, path)?.failure;
  return failure && configFailure(notes.root, failure);
}

/**
 * Gives a note file that cannot be read one finding that says so, since in an editor no findings
 * would look like no problems. A command fails instead.
 */
export function notChecked(text: string, cause: string): Checked {
  const finding: Finding = {
    rule: configInvalid.id,
    group: 'config',
    severity: 'warning',
    message: `This note is not checked. ${cause}.`,
    span: firstLine(text),
    fixes: () => [],
  };
  return { ...withoutFindings(text), findings: [finding] };
}

/** Throws if the config of the file's tool does not load. */
export function checkNoteFile(
  service: Service,
  path: string,
  text: string,
  project: Project,
  context: Context,
): CheckedNoteFile {
  const { notes } = project;
  const inTree = pathInTree(notes?.root ?? '', path);
  const store = notes && storeFor(notes, inTree);
  if (!notes || !store) {
    throw new Error(whyUnread(project, path));
  }

  const base = changelogBaseOf(notes, inTree);
  const file = readNoteFile(store, context.profile, { path: inTree, text, base });
  return { kind: 'note', ...checkSubject(service, NOTE_FILES, file), project, context, path, file };
}

/** The fields of `relnote explain --format json` for a note file. */
export interface NoteFileExplanation {
  tool: string;
  notes: readonly ScopedNote[];
  /** The changelog's entry, or null if nothing is published. */
  changelog: { section?: string; entry: string; isApproximate: boolean } | null;
  blockers: { message: string; line: number }[];
}

export function explainNoteFile({ file }: CheckedNoteFile): NoteFileExplanation {
  const { notes, entries, isApproximate, problems } = keptFileOf(file.store, file);
  const blockers = problems
    .filter(({ severity }) => severity === 'error')
    .map(({ message, line }) => ({ message, line }));

  const isPublished = entries.length > 0 && blockers.length === 0;
  const changelog = isPublished ? { ...shownTogether(entries), isApproximate } : null;
  return { tool: file.store.tool, notes, changelog, blockers };
}
