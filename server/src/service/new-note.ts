/** Works out a new note's file, for the command line and for the editor. */
import type { NoteAnswers } from '../../../common/note-files';
import { noteFromCommit } from '../assist/note-files/from-commit';
import { cluesOf, soleTitle, type BranchStory } from '../note-files/clues';
import type { NoteRequest } from '../note-files/request';
import type { NewNote, NoteStore } from '../note-files/store';
import { presentText } from '../workspace/note-files/branch-notes';
import type { Project } from '../workspace/project';
import type { ProjectNotes } from '../workspace/note-files/project-notes';
import { changedFilesOf } from './note-files';
import { requireConventions } from './projects';
import type { Service } from './service';

/**
 * The time and a random id, for a new file's name. The caller gives them, since the service has no
 * clock.
 */
export type Moment = Pick<NoteRequest, 'time' | 'randomId'>;

/** Where a project's new notes go. */
export interface NoteDestination {
  project: Project;
  notes: ProjectNotes;
  store: NoteStore;
}

/** A note's file as it will be written. */
export interface PlannedFile extends NewNote {
  /** The file's present text, if the note is added to one that exists. */
  before?: string;
}

function whyNoDestination({ notes, profile }: Project): string {
  const problem = notes?.problems[0];
  if (problem) {
    return `nothing is written until ${problem.file}:${problem.line} is mended`;
  }
  const tool = notes?.installations[0];
  if (tool) {
    return `this project keeps its notes with ${tool.name}, whose files Relnote does not write`;
  }
  if (profile.note) {
    return 'this project keeps its note in the description. See relnote guide';
  }
  return 'this project shows no place for notes. Name one under noteFiles in .relnote.yaml';
}

/** Throws, with the reason, if Relnote cannot write a note file in the project. */
export function destinationOf(project: Project): NoteDestination {
  requireConventions(project);
  const { notes } = project;
  if (!notes?.main) {
    throw new Error(whyNoDestination(project));
  }
  return { project, notes, store: notes.main.store };
}

/**
 * Finds the number of the branch's open pull request, which may name the file or end the note.
 * If it is not found, the author is asked for it later.
 */
async function findPullNumber({ query, base, branch }: Project): Promise<number | undefined> {
  if (branch?.pullNumber !== undefined) {
    return branch.pullNumber;
  }
  if (!query.isOnline || !base || !branch?.head) {
    return undefined;
  }

  const reply = await query.github.findPull(base.repository, branch.head.name);
  if (!reply.ok) {
    return undefined;
  }
  return reply.value ?? undefined;
}

/** Gathers what the branch tells of a change: its name, its commits and its files. */
function storyOf(destination: NoteDestination): BranchStory {
  const { branch, base, query } = destination.project;
  // Without a base, git gives the latest commit, which may be anyone's.
  const ownCommits = branch?.baseRefs.length ? branch.commits : undefined;
  return {
    name: branch?.name,
    commits: ownCommits ?? [],
    changedFiles: changedFilesOf(destination.notes),
    host: query.host,
    repository: base?.repository,
  };
}

/** Words a note from the branch's commit, if it has only one. */
export function suggestedText(destination: NoteDestination): string | undefined {
  const { notes, store, project } = destination;
  const title = soleTitle(storyOf(destination));
  if (title === undefined) {
    return undefined;
  }
  return noteFromCommit(title, notes.tree, store, project.profile);
}

/** Puts the author's answers and the branch's clues together, for the tool that makes the file. */
export async function requestFor(
  service: Service,
  destination: NoteDestination,
  answers: NoteAnswers,
  moment: Moment,
  text: string,
): Promise<NoteRequest> {
  const { project, notes, store } = destination;
  const needsNumber = store.options?.['--issue'] !== undefined && answers.issue === undefined;
  const pull = needsNumber ? await findPullNumber(project) : undefined;
  return {
    ...moment,
    text,
    category: answers.category,
    scopes: answers.scopes ?? [],
    issue: answers.issue,
    fields: answers.fields ?? {},
    isNone: false,
    opensInEditor: false,
    branch: cluesOf({ ...storyOf(destination), pull }, text),
    site: project.base && `https://${project.query.host}/${project.base.repository}`,
    textOf: (path) => presentText(service, notes, path),
  };
}

/** Throws `Unanswered` if the file needs something that the request does not tell. */
export function planFile(destination: NoteDestination, request: NoteRequest): PlannedFile {
  const file = destination.store.make(request);
  const before = request.textOf(file.path);
  if (before !== undefined && !file.isAddedTo) {
    throw new Error(`${file.path} exists already, and is not overwritten`);
  }
  return { ...file, before };
}
