/** Works out a new note's file, for the command line and for the editor. */
import type { Answers } from '../../../common/note-files';
import { noteFromCommit } from '../assist/note-from-commit';
import { cluesOf, soleTitle, type BranchStory } from '../note-files/clues';
import type { NoteRequest } from '../note-files/request';
import type { NewNote, NoteStore } from '../note-files/store';
import { presentText } from '../workspace/branch-notes';
import type { Project } from '../workspace/project';
import type { ProjectNotes } from '../workspace/project-notes';
import { requireConventions } from './projects';
import type { Service } from './service';

/** What only the entry points know. */
export type Moment = Pick<NoteRequest, 'time' | 'randomId'>;

export interface Destination {
  project: Project;
  notes: ProjectNotes;
  store: NoteStore;
}

export function destinationOf(project: Project): Destination {
  requireConventions(project);
  const { notes } = project;
  if (notes?.main) return { project, notes, store: notes.main.store };
  const [problem] = notes?.problems ?? [];
  if (problem) throw new Error(`nothing is written until ${problem.file}:${problem.line} is mended`);
  const [tool] = notes?.installations ?? [];
  if (tool) throw new Error(`this project keeps its notes with ${tool.name}, whose files Relnote does not write`);
  if (project.profile.note) throw new Error('this project keeps its note in the description. See relnote guide');
  throw new Error('this project shows no place for notes. Name one under noteFiles in .relnote.yaml');
}

/** The open pull request's number names a file, or ends a line. Without an answer the author is asked for it. */
async function pullOf({ query, base, branch }: Project): Promise<number | undefined> {
  if (branch?.pullNumber !== undefined || !query.isOnline || !base || !branch?.head) return branch?.pullNumber;
  const reply = await query.github.findPull(base.repository, branch.head.name);
  return reply.ok ? (reply.value ?? undefined) : undefined;
}

function storyOf({ project: { branch, base, query }, notes: { changes } }: Destination): BranchStory {
  return {
    name: branch?.name,
    // Without a base, git gives the latest commit, which may be anyone's.
    commits: branch?.baseRefs.length ? (branch.commits ?? []) : [],
    changedFiles: typeof changes === 'string' ? [] : [...changes.changed, ...changes.untracked],
    host: query.host,
    repository: base?.repository,
  };
}

/** The note that the branch's one commit suggests. */
export function suggestedText(destination: Destination): string | undefined {
  const { notes, store, project } = destination;
  const title = soleTitle(storyOf(destination));
  return title === undefined ? undefined : noteFromCommit(title, notes.tree, store, project.profile);
}

export async function requestFor(
  service: Service,
  destination: Destination,
  answers: Answers,
  moment: Moment,
  text: string,
): Promise<NoteRequest> {
  const { project, notes, store } = destination;
  const citesNumber = store.options?.['--issue'] !== undefined && answers.issue === undefined;
  const pull = citesNumber ? await pullOf(project) : undefined;
  return {
    ...moment,
    text,
    category: answers.category,
    scopes: answers.scopes ?? [],
    issue: answers.issue,
    fields: answers.fields ?? {},
    isNone: false,
    isTypedLater: false,
    branch: cluesOf({ ...storyOf(destination), pull }, text),
    site: project.base && `https://${project.query.host}/${project.base.repository}`,
    textOf: (path) => presentText(service, notes, path),
  };
}

/** A note's file as it will be, and its text `before`. Throws `Unanswered` for what the branch does not tell. */
export function planFile({ store }: Destination, request: NoteRequest): NewNote & { before?: string } {
  const made = store.make(request);
  const before = request.textOf(made.path);
  if (before !== undefined && !made.isAddedTo) throw new Error(`${made.path} exists already, and is not overwritten`);
  return { ...made, before };
}
