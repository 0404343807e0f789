/** Checks a file that holds notes, and says what becomes of them. */
import { dirname } from 'node:path';
import { CompletionItemKind, type CompletionList } from 'vscode-languageserver-types';
import { mayHoldNotes } from '../../../common/note-files';
import type { Context } from '../analysis/context';
import { shownTogether } from '../assist/kept-notes';
import { placeInBrief } from '../assist/note-file';
import { keptFileOf } from '../note-files/branch';
import { firstLine } from '../note-files/faults';
import { folderOf, pathBelow } from '../note-files/tree';
import type { ScopedNote } from '../profile/kept-notes';
import { configInvalid } from '../rules/configs';
import { isPolishable, type Finding } from '../rules/finding';
import { NOTE_FILES } from '../rules/note-files/index';
import { readNoteFile } from '../rules/note-files/subject';
import { offsetOf, rangeOf, type Position, type Range } from '../text/lines';
import { textOf, touches } from '../text/span';
import { storeFor } from '../workspace/branch-notes';
import { readGitFile } from '../workspace/checkout';
import { pathInTree } from '../workspace/checkout-tree';
import { configFailure, type Installation } from '../workspace/note-stores';
import type { Project } from '../workspace/project';
import { checkSubject, withoutFindings, type Checked, type CheckedNoteFile } from './checked';
import { loadProject, projectOnDisk } from './projects';
import type { Service } from './service';

export { noteSourcesOf, withNotesReread } from '../workspace/branch-notes';

/** A quick test, which spares every other file the reading of its project. */
export function mayBeNoteFile({ system: { files } }: Service, path: string): boolean {
  return mayHoldNotes(path, {
    namesIn: (folder) => files.namesIn(folder),
    read: (file) => readGitFile(files, file),
  });
}

const FOLDER_OF_NOTES = /change|news|notes|unreleased|chlog/i;

/** A tool whose config does not load cannot say which files are its notes, so their folder's name must. */
function brokenToolOf({ notes }: Project, path: string): Installation | undefined {
  const folder = notes && folderOf(pathInTree(notes.root, path));
  const isOwn = ({ base, failure }: Installation): boolean =>
    failure !== undefined && FOLDER_OF_NOTES.test(pathBelow(base, folder ?? '') ?? '');
  return notes?.installations.find(isOwn);
}

export function roleIn(project: Project | undefined, path: string): 'note' | 'support' | undefined {
  if (!project?.notes) {
    return undefined;
  }
  const inTree = pathInTree(project.notes.root, path);
  const role = storeFor(project.notes, inTree)?.roleOf(inTree);
  return role ?? (brokenToolOf(project, path) && 'note');
}

async function loadNoteProject(service: Service, folder: string): Promise<Project> {
  const { project } = await projectOnDisk(service, { folder });
  // Only in a changelog does it take git to tell which lines are notes.
  const needsGit = project.notes?.installations.some(({ store }) => store?.changelog !== undefined);
  return needsGit ? loadProject(service, project.query) : project;
}

/** The project of a file that may hold notes. The files of one folder share it. */
export async function noteProjectOf(service: Service, path: string): Promise<Project | undefined> {
  const folder = dirname(path);
  if (!service.noteProjects.has(folder) && !mayBeNoteFile(service, path)) {
    return undefined;
  }
  const project = service.noteProjects.get(folder) ?? loadNoteProject(service, folder);
  service.noteProjects.set(folder, project);
  return project;
}

export async function isNoteFile(service: Service, path: string): Promise<boolean> {
  return roleIn(await noteProjectOf(service, path), path) === 'note';
}

/** The same for an editor, whose files change while it runs. */
export async function holdsNotes(service: Service, path: string): Promise<boolean> {
  return roleIn((await projectOnDisk(service, { folder: dirname(path) })).project, path) === 'note';
}

/** Says which config does not load, if a note cannot be read for that reason. */
export function whyUnread(project: Project, path: string): string | undefined {
  const { notes } = project;
  if (!notes || storeFor(notes, pathInTree(notes.root, path))) {
    return undefined;
  }
  const failure = brokenToolOf(project, path)?.failure;
  return failure && configFailure(notes.root, failure);
}

/** In an editor, where no findings would look like no problems. A command fails instead. */
export function notChecked(text: string, cause: string): Checked {
  const message = `This note is not checked. ${cause}.`;
  const finding: Finding = {
    rule: configInvalid.id,
    group: 'config',
    severity: 'warning',
    message,
    span: firstLine(text),
    fixes: () => [],
  };
  return { ...withoutFindings(text), findings: [finding] };
}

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
  const base = typeof notes.changes === 'string' ? undefined : notes.changes.changelogs.get(inTree);
  const file = readNoteFile(store, context.profile, { path: inTree, text, base });
  return { kind: 'note', ...checkSubject(service, NOTE_FILES, file), project, context, path, file };
}

/** The fields of `relnote explain --format json` for a note file. */
export interface NoteFileExplanation {
  tool: string;
  notes: readonly ScopedNote[];
  /** Null if nothing is published. */
  changelog: { section?: string; entry: string; isApproximate: boolean } | null;
  blockers: { message: string; line: number }[];
}

export function explainNoteFile({ file }: CheckedNoteFile): NoteFileExplanation {
  const { notes, entries, isApproximate, problems } = keptFileOf(file.store, file);
  const blockers = problems
    .filter(({ severity }) => severity === 'error')
    .map(({ message, line }) => ({ message, line }));
  const changelog =
    entries.length > 0 && blockers.length === 0
      ? { ...shownTogether(entries), isApproximate }
      : null;
  return { tool: file.store.tool, notes, changelog, blockers };
}

export function lensesInNoteFile({
  file,
  lines,
  findings,
}: CheckedNoteFile): { range: Range; fate: string; canPolish: boolean }[] {
  const polishable = findings.filter(isPolishable);
  const lenses = file.notes.map((note) => ({
    range: rangeOf(lines, note.place.span),
    fate: placeInBrief(file, note),
    canPolish: polishable.some(({ span }) => touches(note.place.span, span.start)),
  }));
  // A line of the changelog shows its place by itself.
  return lenses.filter(({ canPolish }) => canPolish || file.store.changelog === undefined);
}

const SUGGEST_AGAIN = { title: 'Suggest', command: 'editor.action.triggerSuggest' };

export function completeInNoteFile(
  { file, lines, text, project }: CheckedNoteFile,
  position: Position,
  isRelnoteClient: boolean,
): CompletionList | undefined {
  const changes = project.notes?.changes ?? '';
  const changed = typeof changes === 'string' ? [] : [...changes.changed, ...changes.untracked];
  const found = file.store.complete?.(text, offsetOf(lines, position), changed);
  if (!found) {
    return undefined;
  }
  const range = rangeOf(lines, found.span);
  // The editor filters by all that is typed, which may start with a quotation mark.
  const mark = /^["']?/.exec(textOf(text, found.span))?.[0] ?? '';
  const items = found.choices.map(
    ({ label, text: newText = label, detail, isFollowedByMore }, index) => ({
      label,
      kind: CompletionItemKind.EnumMember,
      labelDetails: detail === undefined ? undefined : { description: detail },
      filterText: mark + label,
      sortText: String(index).padStart(4, '0'),
      textEdit: { range, newText },
      command: isFollowedByMore && isRelnoteClient ? SUGGEST_AGAIN : undefined,
    }),
  );
  return { isIncomplete: false, items };
}
