/** Learns where a project keeps its notes, and then which of them are its branch's. */
import { join } from 'node:path';
import type { Unchecked } from '../../../../common/report';
import { howToAdd, keptFileOf, type BranchChanges } from '../../note-files/branch';
import { isModelledNoteStep } from '../../note-files/check-commands';
import type { NoteStore } from '../../note-files/store';
import { foldersAbove, nameOf, pathBelow, resolvePath } from '../../note-files/tree';
import type { KeptFile, KeptNotes } from '../../profile/kept-notes';
import { changesInCheckout, changesInPull } from './branch-changes';
import { ancestors } from '../git/checkout';
import { checkoutTree, pathInTree, withChanges } from './checkout-tree';
import { unique } from '../lists';
import { changelogOfAction, demandFor } from './note-checks';
import { hasSign, installationsFor, toolsIn, type Installation } from './note-stores';
import type { Project } from '../project';
import type { MainStore, ProjectNotes } from './project-notes';
import type { FileProblem } from '../repository-files';
import { GitError, messageOf, type Files, type System } from '../system';
import { stepsOf, type Step } from '../workflows/workflow';

/** The disk, and what an editor has that is newer. Paths are in full. */
export interface NoteWorkspace {
  system: System;
  openText?: (path: string) => string | undefined;
  openPaths?: () => Iterable<string>;
}

/** What has been read so far, from which the rest of `ProjectNotes` follows. */
type NoteSetup = Pick<ProjectNotes, 'root' | 'disk' | 'tree' | 'installations' | 'changes'>;

const SAMPLE_NAMES = 'fixtures?|tests?|testdata|examples?|samples?|templates?|vendor|third.party';
/** A path through a folder such as `examples` or `__tests__`. A config there is no place for the branch's note. */
const SAMPLE_FOLDER = new RegExp(`(?:^|/)_*(?:${SAMPLE_NAMES})_*(?:/|$)`, 'i');
const MOST_FOLDERS = 300;
const BOM_OR_CARRIAGE_RETURN = /^\ufeff|\r(?=\n)/g;

function storesOf(installations: readonly Installation[]): NoteStore[] {
  return installations.map(({ store }) => store).filter((store) => store !== undefined);
}

/** The store that has a say on a path from the root. A tool's own files are no notes of another's. */
export function storeFor(
  setup: Pick<NoteSetup, 'installations'>,
  path: string,
): NoteStore | undefined {
  return storesOf(setup.installations).find((store) => store.roleOf(path) !== undefined);
}

function isNote(setup: NoteSetup, path: string): boolean {
  return storeFor(setup, path)?.roleOf(path) === 'note';
}

/** A file's text as the editor has it, or else as the tree has. The editor has no say on an open pull request's files. */
export function presentText(
  workspace: NoteWorkspace,
  setup: NoteSetup,
  path: string,
): string | undefined {
  const isCheckout = setup.tree === setup.disk;
  const inEditor = isCheckout ? workspace.openText?.(join(setup.root, path)) : undefined;
  return inEditor ?? setup.tree.read(path);
}

function isSameText(a: string, b: string | undefined): boolean {
  return a.replace(BOM_OR_CARRIAGE_RETURN, '') === b?.replace(BOM_OR_CARRIAGE_RETURN, '');
}

/** Whether the branch has changed a file, or the editor is about to. `text` is its present text. */
function isChanged(setup: NoteSetup, changes: BranchChanges, path: string, text: string): boolean {
  const changelogOnBase = changes.changelogs.get(path);
  if (changelogOnBase) {
    return !isSameText(text, changelogOnBase.atFork);
  }
  if (changes.changed.includes(path) || changes.untracked.includes(path)) {
    return true;
  }
  return !isSameText(text, setup.tree.read(path));
}

/** Nothing if the file is gone, or is as the base has it. */
function readBranchNote(
  workspace: NoteWorkspace,
  setup: NoteSetup,
  changes: BranchChanges,
  path: string,
): KeptFile | undefined {
  const store = storeFor(setup, path);
  const text = presentText(workspace, setup, path);
  if (!store || text === undefined || !isChanged(setup, changes, path, text)) {
    return undefined;
  }

  const file = keptFileOf(store, { path, text, base: changes.changelogs.get(path) });
  return { ...file, isUncommitted: !changes.committed.includes(path) };
}

/** The note files that the branch adds or changes, and those of them that cannot be read. */
function readBranchNotes(
  workspace: NoteWorkspace,
  setup: NoteSetup,
  changes: BranchChanges,
): { files: KeptFile[]; unread: Unchecked[] } {
  const paths = new Set([...changes.changed, ...changes.untracked]);
  for (const openPath of workspace.openPaths?.() ?? []) {
    const path = resolvePath('', pathInTree(setup.root, openPath));
    if (path !== undefined) {
      paths.add(path);
    }
  }
  const notePaths = [...paths].filter((path) => isNote(setup, path)).sort();

  const files: KeptFile[] = [];
  const unread: Unchecked[] = [];
  for (const path of notePaths) {
    try {
      const file = readBranchNote(workspace, setup, changes, path);
      if (file) {
        files.push(file);
      }
    } catch (error) {
      unread.push({ file: path, message: `This note was not read, because ${messageOf(error)}.` });
    }
  }
  return { files, unread };
}

/** Whether the branch changes anything for which the store wants a note. */
function needsNote(main: MainStore, changes: BranchChanges): boolean {
  const { base, store, demand } = main;
  const changed = changes.changed.filter(
    (path) => pathBelow(base, path) !== undefined && (demand.concerns?.(path) ?? true),
  );
  if (changed.includes(store.check?.passesWith ?? '')) {
    return false;
  }

  // A release turns the notes into a changelog, and only a check that is sure to run asks it for one more.
  const isRelease = changes.deleted.some((path) => store.roleOf(path) === 'note');
  if (changed.length === 0 || (isRelease && demand.severity !== 'error')) {
    return false;
  }
  return store.needsNote?.(changed) ?? true;
}

function keptNotesOf(workspace: NoteWorkspace, setup: NoteSetup, main: MainStore): KeptNotes {
  const { changes } = setup;
  const { store, demand } = main;
  const aboutStore = { what: store.what, demand, howToAdd: howToAdd(store) };
  if (typeof changes === 'string') {
    const message = `The branch's notes were not read. ${changes}`;
    return {
      ...aboutStore,
      isMissing: false,
      unchecked: [{ file: store.changelog ?? store.folders[0] ?? '', message }],
    };
  }

  const { files, unread } = readBranchNotes(workspace, setup, changes);
  const isMissing = files.length + unread.length === 0 && needsNote(main, changes);
  return { ...aboutStore, files, isMissing, unchecked: unread };
}

/** The first store that the branch's changes need a note in, or else the nearest. */
async function mainStoreOf(setup: NoteSetup, project: Project): Promise<MainStore | undefined> {
  const candidates: MainStore[] = [];
  for (const { base, store } of setup.installations) {
    if (!store) {
      continue;
    }
    const demand = await demandFor(store, setup.disk, project.workflows, project.config.noteFiles);
    candidates.push({ base, store, demand });
  }

  const { changes } = setup;
  if (typeof changes === 'string') {
    return candidates[0];
  }
  return candidates.find((candidate) => needsNote(candidate, changes)) ?? candidates[0];
}

/** A check that is known by name still has no model if its tool's config was not found, or it has an unknown setting. */
function lacksModel(step: Step, installations: readonly Installation[]): boolean {
  const isAction = step.script === '';
  if (isAction) {
    return changelogOfAction(step) === undefined || Boolean(step.inputs.expectedlatestversion);
  }

  // A config that does not load is listed by itself.
  const isAccountedFor = installations.some(
    ({ store, failure }) =>
      failure !== undefined || store?.check?.command.test(step.script) === true,
  );
  return !isAccountedFor;
}

function unmodelledChecks(project: Project, installations: readonly Installation[]): Unchecked[] {
  const noteSteps = stepsOf(project.workflows).filter(isModelledNoteStep);
  const unmodelled = noteSteps.filter((step) => lacksModel(step, installations));
  return unmodelled.map(({ file }) => ({ file, message: 'This workflow looks at the changelog.' }));
}

/** The configs that do not load, by their paths from the root. */
function configProblems(installations: readonly Installation[]): FileProblem[] {
  const problems: FileProblem[] = [];
  for (const { name, failure } of installations) {
    if (!failure) {
      continue;
    }
    const { file, line } = failure;
    const message = `The notes of ${name} are not checked, because of line ${line}: ${failure.message}.`;
    problems.push({ file, line, message });
  }
  return problems;
}

async function withNotes(
  workspace: NoteWorkspace,
  project: Project,
  setup: NoteSetup,
): Promise<Project> {
  const problems = configProblems(setup.installations);
  const main = await mainStoreOf(setup, project);
  const notes: ProjectNotes = {
    ...setup,
    main,
    kept: main && keptNotesOf(workspace, setup, main),
    problems: problems.map((problem) => ({ ...problem, file: join(setup.root, problem.file) })),
    unchecked: [
      ...problems.map(({ file, message }) => ({ file, message })),
      ...unmodelledChecks(project, setup.installations),
    ],
  };
  return { ...project, notes };
}

/** The checkout's root, or without one the nearest folder that has a sign of a tool. */
function rootOf(files: Files, project: Project): string | undefined {
  if (project.checkout) {
    return project.checkout.root;
  }
  if (project.folder === undefined) {
    return undefined;
  }
  return [...ancestors(project.folder)].find((folder) => hasSign(checkoutTree(files, folder), ''));
}

async function installationsOf(
  project: Project,
  root: string,
  tree: NoteSetup['tree'],
): Promise<Installation[]> {
  const folder = resolvePath('', pathInTree(root, project.folder ?? root)) ?? '';
  const configFile = project.configFile && pathInTree(root, project.configFile);
  return installationsFor(tree, folder, { ...project, configFile });
}

/** The first step, from files alone. A project that keeps no notes in files is returned as it is. */
export async function withNoteStores(workspace: NoteWorkspace, project: Project): Promise<Project> {
  const root = rootOf(workspace.system.files, project);
  if (root === undefined) {
    return project;
  }
  const disk = checkoutTree(workspace.system.files, root);
  const installations = await installationsOf(project, root, disk);
  if (installations.length === 0 && !stepsOf(project.workflows).some(isModelledNoteStep)) {
    return project;
  }

  const changes = project.query.trusted
    ? 'Git has not told what the branch changes.'
    : 'Git is not run in Restricted Mode.';
  return withNotes(workspace, project, { root, disk, tree: disk, installations, changes });
}

/** Adds the tools of the packages that the branch changes, in a repository that has several. */
async function withToolsOfPackages(
  setup: NoteSetup,
  changed: readonly string[],
): Promise<NoteSetup> {
  const searched = new Set(setup.installations.map(({ base }) => base));
  const changedFolders = unique(changed.flatMap(foldersAbove));
  const folders = changedFolders.filter(
    (folder) => folder !== '' && !searched.has(folder) && !SAMPLE_FOLDER.test(folder),
  );
  const shallowest = folders.toSorted((a, b) => a.length - b.length).slice(0, MOST_FOLDERS);
  const found = await toolsIn(setup.tree, shallowest);
  return { ...setup, installations: [...setup.installations, ...found] };
}

/** The changelogs in which contributors write their own lines. */
function changelogsOf(setup: NoteSetup): string[] {
  const paths = storesOf(setup.installations).map((store) => store.changelog);
  return paths.filter((path) => path !== undefined);
}

async function withChangesFromGit(
  system: System,
  project: Project,
  first: NoteSetup,
): Promise<NoteSetup> {
  const { branch } = project;
  if (!branch?.commits) {
    return first;
  }
  const setup = await withToolsOfPackages(first, branch.changedFiles ?? []);
  if (storesOf(setup.installations).length === 0) {
    return setup;
  }

  try {
    const changes = await changesInCheckout(system, setup.root, branch, changelogsOf(setup));
    if (changes) {
      return { ...setup, changes };
    }
    return {
      ...setup,
      changes:
        'Git does not know where the branch left its base. Fetch the base, with its history.',
    };
  } catch (error) {
    if (!(error instanceof GitError)) {
      throw error;
    }
    return { ...setup, changes: `Git gave no answer: ${error.message}.` };
  }
}

/** A tool as a pull request configures it. That may neither move the notes' folder, nor say that its own changes need no note. */
function asInPull(onBase: Installation, inPull: readonly Installation[]): Installation {
  const baseStore = onBase.store;
  const counterpart = inPull.find(({ base, name }) => base === onBase.base && name === onBase.name);
  const pullStore = counterpart?.store;
  if (!baseStore || pullStore?.folders.join() !== baseStore.folders.join()) {
    return onBase;
  }

  const store: NoteStore = {
    ...pullStore,
    needsNote: (paths) => baseStore.needsNote?.(paths) ?? true,
  };
  return { ...onBase, store };
}

/**
 * The base says which tools there are and what the checks demand. The tools' own files are taken from the pull request,
 * as data, since it may add the very package or component that its note names.
 */
async function withChangesFromPull(project: Project, setup: NoteSetup): Promise<NoteSetup> {
  const { pull, query } = project;
  if (!pull || storesOf(setup.installations).length === 0) {
    return setup;
  }
  if (!query.isOnline) {
    return { ...setup, changes: "Only GitHub knows a pull request's files, and it was not asked." };
  }

  const filesRead = [...setup.disk.seen].filter((path) => setup.disk.isFile(path));
  const configNames = new Set(filesRead.map(nameOf));
  const isWanted = (path: string): boolean => isNote(setup, path) || configNames.has(nameOf(path));
  try {
    const changes = await changesInPull(query.github, pull, setup.disk, {
      isWanted,
      changelogPaths: changelogsOf(setup),
    });
    const tree = withChanges(setup.disk, changes.texts);
    const folders = unique(setup.installations.map(({ base }) => base));
    const reopened = await toolsIn(tree, folders);
    const installations = setup.installations.map((onBase) => asInPull(onBase, reopened));
    return { ...setup, tree, installations, changes };
  } catch (error) {
    return { ...setup, changes: messageOf(error) };
  }
}

/** The second step, which waits for git, or for GitHub if the pull request is open. */
export async function withBranchNotes(
  workspace: NoteWorkspace,
  project: Project,
): Promise<Project> {
  const root = project.checkout?.root;
  if (root === undefined) {
    return project;
  }
  const disk = project.notes?.disk ?? checkoutTree(workspace.system.files, root);
  const first = { root, disk, installations: [], changes: '', ...project.notes, tree: disk };
  const setup = project.pull
    ? await withChangesFromPull(project, first)
    : await withChangesFromGit(workspace.system, project, first);

  if (setup.installations.length === 0) {
    return project;
  }
  return withNotes(workspace, project, setup);
}

/** Reads the branch's notes again after one was edited. Neither git nor GitHub is asked again. */
export function withNotesReread(workspace: NoteWorkspace, project: Project): Project {
  const { notes } = project;
  if (!notes?.main) {
    return project;
  }
  return { ...project, notes: { ...notes, kept: keptNotesOf(workspace, notes, notes.main) } };
}

/** The files and folders whose change on disk bears on the notes. */
export function noteSourcesOf({ notes }: Project): string[] {
  if (!notes) {
    return [];
  }
  const places = storesOf(notes.installations).flatMap(
    ({ folders, changelog }) => changelog ?? folders,
  );
  return unique([...notes.disk.seen, ...places]).map((path) => join(notes.root, path));
}
