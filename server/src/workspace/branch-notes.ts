/** Learns where a project keeps its notes, and then which of them are its branch's. */
import { join } from 'node:path';
import type { Unchecked } from '../../../common/report';
import { howToAdd, keptFileOf, type BranchChanges } from '../note-files/branch';
import { isModelledNoteStep } from '../note-files/check-commands';
import type { NoteStore } from '../note-files/store';
import { foldersAbove, nameOf, pathBelow, resolvePath } from '../note-files/tree';
import type { KeptFile, KeptNotes } from '../profile/kept-notes';
import { changesInCheckout, changesInPull } from './branch-changes';
import { ancestors } from './checkout';
import { checkoutTree, pathInTree, withChanges } from './checkout-tree';
import { changelogOfAction, demandFor } from './note-checks';
import { hasSign, installationsFor, toolsIn, type Installation } from './note-stores';
import type { Project } from './project';
import type { ProjectNotes } from './project-notes';
import { GitError, messageOf, type Files, type System } from './system';
import { stepsOf } from './workflows/workflow';

/** The disk, and what an editor has that is newer. Paths are in full. */
export interface Workspace {
  system: System;
  openText?: (path: string) => string | undefined;
  openPaths?: () => Iterable<string>;
}

type Known = Pick<ProjectNotes, 'root' | 'disk' | 'tree' | 'installations' | 'changes'>;

/** A config in such a folder is a sample, and no place for the branch's note. */
const SAMPLES =
  /(?:^|\/)_*(?:fixtures?|tests?|testdata|examples?|samples?|templates?|vendor|third.party)_*(?:\/|$)/i;
const MOST_FOLDERS = 300;

const storesOf = (installations: readonly Installation[]): NoteStore[] =>
  installations.flatMap(({ store }) => store ?? []);

/** The store that has a say on a path from the root. A tool's own files are no notes of another's. */
export const storeFor = (
  { installations }: Pick<Known, 'installations'>,
  path: string,
): NoteStore | undefined =>
  storesOf(installations).find((store) => store.roleOf(path) !== undefined);

const isNote = (known: Known, path: string): boolean =>
  storeFor(known, path)?.roleOf(path) === 'note';

export const presentText = (
  { openText }: Workspace,
  { root, tree, disk }: Known,
  path: string,
): string | undefined =>
  (tree === disk ? openText?.(join(root, path)) : undefined) ?? tree.read(path);

const evened = (text?: string): string | undefined => text?.replace(/^\ufeff|\r(?=\n)/g, '');

function keptFile(
  workspace: Workspace,
  known: Known,
  changes: BranchChanges,
  path: string,
): KeptFile[] {
  const store = storeFor(known, path);
  const text = presentText(workspace, known, path);
  if (!store || text === undefined) {
    return [];
  }
  const base = changes.changelogs.get(path);
  const isListed = changes.changed.includes(path) || changes.untracked.includes(path);
  const isUntouched = base
    ? evened(text) === evened(base.atFork)
    : !isListed && evened(text) === evened(known.tree.read(path));
  return isUntouched
    ? []
    : [
        {
          ...keptFileOf(store, { path, text, base }),
          isUncommitted: !changes.committed.includes(path),
        },
      ];
}

function keptFiles(
  workspace: Workspace,
  known: Known,
  changes: BranchChanges,
): { files: KeptFile[]; unread: Unchecked[] } {
  const open = [...(workspace.openPaths?.() ?? [])].flatMap(
    (path) => resolvePath('', pathInTree(known.root, path)) ?? [],
  );
  const paths = new Set([...changes.changed, ...changes.untracked, ...open]);
  const files: KeptFile[] = [];
  const unread: Unchecked[] = [];
  for (const path of [...paths].filter((it) => isNote(known, it)).sort()) {
    try {
      files.push(...keptFile(workspace, known, changes, path));
    } catch (error) {
      unread.push({ file: path, message: `This note was not read, because ${messageOf(error)}.` });
    }
  }
  return { files, unread };
}

function needsNote(
  { base, store, demand }: NonNullable<ProjectNotes['main']>,
  changes: BranchChanges,
): boolean {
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

function keptNotesOf(
  workspace: Workspace,
  known: Known,
  main: NonNullable<ProjectNotes['main']>,
): KeptNotes {
  const { changes } = known;
  const { store, demand } = main;
  const told = { what: store.what, demand, howToAdd: howToAdd(store) };
  if (typeof changes === 'string') {
    const message = `The branch's notes were not read. ${changes}`;
    return {
      ...told,
      isMissing: false,
      unchecked: [{ file: store.changelog ?? store.folders[0] ?? '', message }],
    };
  }
  const { files, unread } = keptFiles(workspace, known, changes);
  const isMissing = files.length + unread.length === 0 && needsNote(main, changes);
  return { ...told, files, isMissing, unchecked: unread };
}

/** The first store that the branch's changes concern, else the nearest. */
async function mainOf(
  { installations, changes, disk }: Known,
  project: Project,
): Promise<ProjectNotes['main']> {
  const candidates: NonNullable<ProjectNotes['main']>[] = [];
  for (const { base, store } of installations) {
    if (store) {
      candidates.push({
        base,
        store,
        demand: await demandFor(store, disk, project.workflows, project.config.noteFiles),
      });
    }
  }
  return (
    candidates.find((it) => typeof changes !== 'string' && needsNote(it, changes)) ?? candidates[0]
  );
}

/** Checks that are known by name, and whose tool's config was not found or has a setting without a model. */
function unmodelledSteps(
  { workflows }: Project,
  installations: readonly Installation[],
): Unchecked[] {
  const isUnderstood = ({ store, failure }: Installation, script: string): boolean =>
    failure !== undefined || store?.check?.command.test(script) === true;
  return stepsOf(workflows)
    .filter(isModelledNoteStep)
    .filter((step) => {
      if (step.script !== '') {
        return !installations.some((it) => isUnderstood(it, step.script));
      }
      return changelogOfAction(step) === undefined || Boolean(step.inputs.expectedlatestversion);
    })
    .map(({ file }) => ({ file, message: 'This workflow looks at the changelog.' }));
}

async function withNotes(workspace: Workspace, project: Project, known: Known): Promise<Project> {
  const failures = known.installations.flatMap(({ name, failure }) => {
    if (!failure) {
      return [];
    }
    const { file, line } = failure;
    return {
      file,
      line,
      message: `The notes of ${name} are not checked, because of line ${line}: ${failure.message}.`,
    };
  });
  const main = await mainOf(known, project);
  const notes: ProjectNotes = {
    ...known,
    main,
    kept: main && keptNotesOf(workspace, known, main),
    problems: failures.map((it) => ({ ...it, file: join(known.root, it.file) })),
    unchecked: [
      ...failures.map(({ file, message }) => ({ file, message })),
      ...unmodelledSteps(project, known.installations),
    ],
  };
  return { ...project, notes };
}

function rootOf(files: Files, { checkout, folder }: Project): string | undefined {
  if (checkout || folder === undefined) {
    return checkout?.root;
  }
  return [...ancestors(folder)].find((it) => hasSign(checkoutTree(files, it), ''));
}

async function installationsOf(
  project: Project,
  root: string,
  tree: Known['tree'],
): Promise<Installation[]> {
  const { folder = root, configFile } = project;
  const conventions = { ...project, configFile: configFile && pathInTree(root, configFile) };
  return installationsFor(tree, resolvePath('', pathInTree(root, folder)) ?? '', conventions);
}

/** The first step, from files alone. A project that keeps no notes in files is returned as it is. */
export async function withNoteStores(workspace: Workspace, project: Project): Promise<Project> {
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

/** Those of packages further down, in a repository that has several. */
async function withNested(known: Known, changed: readonly string[]): Promise<Known> {
  const bases = new Set(known.installations.map(({ base }) => base));
  const folders = [...new Set(changed.flatMap(foldersAbove))].filter(
    (it) => it !== '' && !bases.has(it) && !SAMPLES.test(it),
  );
  const shallowest = folders.toSorted((a, b) => a.length - b.length).slice(0, MOST_FOLDERS);
  return {
    ...known,
    installations: [...known.installations, ...(await toolsIn(known.tree, shallowest))],
  };
}

const changelogsOf = ({ installations }: Known): string[] =>
  storesOf(installations).flatMap(({ changelog }) => changelog ?? []);

async function fromCheckout(
  { system }: Workspace,
  { branch }: Project,
  first: Known,
): Promise<Known> {
  if (!branch?.commits) {
    return first;
  }
  const known = await withNested(first, branch.changedFiles ?? []);
  if (storesOf(known.installations).length === 0) {
    return known;
  }
  try {
    const changes = await changesInCheckout(system, known.root, branch, changelogsOf(known));
    return {
      ...known,
      changes:
        changes ??
        'Git does not know where the branch left its base. Fetch the base, with its history.',
    };
  } catch (error) {
    if (!(error instanceof GitError)) {
      throw error;
    }
    return { ...known, changes: `Git gave no answer: ${error.message}.` };
  }
}

/** A pull request does not get to move the notes' folder, or to say that its own changes need no note. */
function asInPull(onBase: Installation, inPull: readonly Installation[]): Installation {
  const old = onBase.store;
  const store = inPull.find(
    ({ base, name }) => base === onBase.base && name === onBase.name,
  )?.store;
  if (!old || store?.folders.join() !== old.folders.join()) {
    return onBase;
  }
  return { ...onBase, store: { ...store, needsNote: (paths) => old.needsNote?.(paths) ?? true } };
}

/**
 * The base says which tools there are and what the checks demand. The tools' own files are taken from the pull request,
 * as data, since it may add the very package or component that its note names.
 */
async function fromPull(project: Project, known: Known): Promise<Known> {
  const { pull, query } = project;
  if (!pull || storesOf(known.installations).length === 0) {
    return known;
  }
  if (!query.isOnline) {
    return { ...known, changes: "Only GitHub knows a pull request's files, and it was not asked." };
  }
  const configNames = new Set(
    [...known.disk.seen].filter((path) => known.disk.isFile(path)).map(nameOf),
  );
  const isWanted = (path: string): boolean => isNote(known, path) || configNames.has(nameOf(path));
  try {
    const changes = await changesInPull(query.github, pull, known.disk, {
      isWanted,
      changelogPaths: changelogsOf(known),
    });
    const tree = withChanges(known.disk, changes.texts);
    const reopened = await toolsIn(tree, [...new Set(known.installations.map(({ base }) => base))]);
    const installations = known.installations.map((onBase) => asInPull(onBase, reopened));
    return { ...known, tree, installations, changes };
  } catch (error) {
    return { ...known, changes: messageOf(error) };
  }
}

/** The second step, which waits for git, or for GitHub if the pull request is open. */
export async function withBranchNotes(workspace: Workspace, project: Project): Promise<Project> {
  const root = project.checkout?.root;
  if (root === undefined) {
    return project;
  }
  const disk = project.notes?.disk ?? checkoutTree(workspace.system.files, root);
  const first = { root, disk, installations: [], changes: '', ...project.notes, tree: disk };
  const known = project.pull
    ? await fromPull(project, first)
    : await fromCheckout(workspace, project, first);
  return known.installations.length === 0 ? project : withNotes(workspace, project, known);
}

/** After a note was edited. Neither git nor GitHub is asked again. */
export function withNotesReread(workspace: Workspace, project: Project): Project {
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
  return [...new Set([...notes.disk.seen, ...places])].map((path) => join(notes.root, path));
}
