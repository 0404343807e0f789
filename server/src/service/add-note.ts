/** Puts a new note where the project keeps it. */
import { join } from 'node:path';
import type { Answers } from '../../../common/note-files';
import type { AddNoteParams, AddNoteResult } from '../../../common/note-protocol';
import { cluesOf } from '../note-files/clues';
import { Unanswered, type NoteRequest } from '../note-files/request';
import type { NewNote, NoteStore } from '../note-files/store';
import { fixAll } from '../rules/fix-all';
import { NOTE_FILES } from '../rules/note-files/index';
import { readNoteFile } from '../rules/note-files/subject';
import { difference } from '../text/edits';
import { spanAt } from '../text/span';
import { capitalise } from '../text/words';
import { presentText } from '../workspace/branch-notes';
import type { Project } from '../workspace/project';
import type { ProjectNotes } from '../workspace/project-notes';
import { writeFiles } from '../workspace/write';
import { requireConventions } from './projects';
import type { Service } from './service';

export { Unanswered } from '../note-files/request';

/** What only the entry points know. */
export type Moment = Pick<NoteRequest, 'time' | 'randomId'>;

export interface NoteToAdd extends Answers {
  text?: string;
  isNone?: boolean;
}

/** A note's file before and after. Its path is from the root. */
interface Plan extends NewNote {
  before?: string;
}

interface Destination {
  project: Project;
  notes: ProjectNotes;
  store: NoteStore;
}

function destinationOf(project: Project): Destination {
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
async function pullOf({ query, base, branch, pull }: Project): Promise<number | undefined> {
  const known = pull?.number ?? branch?.pullNumber;
  if (known !== undefined || !query.isOnline || !base || !branch?.head) return known;
  const reply = await query.github.findPull(base.repository, branch.head.name);
  return reply.ok ? (reply.value ?? undefined) : undefined;
}

async function requestFor(
  service: Service,
  { project, notes }: Destination,
  given: NoteToAdd,
  moment: Moment,
): Promise<NoteRequest & { subject?: string }> {
  const { branch, base, query } = project;
  const { changes } = notes;
  const story = {
    name: branch?.name,
    // Without a base, git gives the latest commit, which may be anyone's.
    commits: branch?.baseRefs.length ? (branch.commits ?? []) : [],
    pull: await pullOf(project),
    changedFiles: typeof changes === 'string' ? [] : [...changes.changed, ...changes.untracked],
    host: query.host,
    repository: base?.repository,
  };
  const { subject, ...clues } = cluesOf(story, given.text);
  return {
    ...moment,
    subject,
    text: given.text?.trim() ?? '',
    category: given.category,
    scopes: given.scopes ?? [],
    issue: given.issue,
    fields: given.fields ?? {},
    isNone: given.isNone === true,
    isTypedLater: false,
    branch: clues,
    site: base && `https://${query.host}/${base.repository}`,
    textOf: (path) => presentText(service, notes, path),
  };
}

function planOf({ store }: Destination, request: NoteRequest): Plan {
  const made = store.make(request);
  const before = request.textOf(made.path);
  if (before !== undefined && !made.isAddedTo) throw new Error(`${made.path} exists already, and is not overwritten`);
  return { ...made, before };
}

/** A commit's subject as a note in the house style. A changelog's own look is applied when the line is written. */
function polished(destination: Destination, request: NoteRequest, subject: string): string {
  const { store, project } = destination;
  if (store.changelog !== undefined) return subject;
  const startsWithWord = /^[a-z]+ /.test(subject) && project.profile.style.capital !== false;
  const text = startsWithWord ? capitalise(subject) : subject;
  const file = readNoteFile(store, project.profile, planOf(destination, { ...request, text }));
  return NOTE_FILES.withText(file, fixAll(NOTE_FILES, file, 'style')).notes.at(-1)?.text ?? text;
}

/** A text can end its own block, or be one that the project's limits refuse. */
function requireSound({ store }: Destination, { path, text, before }: Plan): void {
  const errorsIn = (it: string): string[] =>
    store
      .read({ path, text: it })
      .faults.filter(({ severity = 'error' }) => severity === 'error')
      .map(({ message }) => message);
  const old = before === undefined ? [] : errorsIn(before);
  const error = errorsIn(text).find((message) => !old.includes(message));
  if (error !== undefined) throw new Error(`nothing is written, because the note would have an error. ${error}`);
}

/** An option that the project has no use for would be dropped without a word. */
function refuseUnused(
  { store }: Destination,
  { category, scopes = [], issue, fields = {}, isNone, text }: NoteToAdd,
): void {
  const given = {
    '--scope': scopes.length > 0,
    '--issue': issue !== undefined,
    '--field': Object.keys(fields).length > 0,
  };
  const unused = Object.entries(given).find(([option, isGiven]) => isGiven && !store.options?.[option])?.[0];
  if (unused !== undefined) throw new Error(`${unused} has no place in a ${store.what}. Say it in the text`);
  if (!isNone) return;
  if (store.emptyNote === undefined)
    throw new Error('--none is of no use here, since the project has no file that says "no note"');
  if ((text ?? category) !== undefined) throw new Error('--none takes neither a text nor a category');
}

/** Writes the note and gives its file's path. Throws `Unanswered` for what the branch does not tell. */
export async function addNote(service: Service, project: Project, given: NoteToAdd, moment: Moment): Promise<string> {
  const destination = destinationOf(project);
  refuseUnused(destination, given);
  const request = await requestFor(service, destination, given, moment);
  if (request.text === '' && !request.isNone) {
    if (request.subject === undefined || given.text !== undefined)
      throw new Error(
        'the note needs a text, and no single commit of the branch gives one. Write it as in: relnote add "Fixed a leak."',
      );
    request.text = polished(destination, request, request.subject);
  }
  const plan = planOf(destination, request);
  requireSound(destination, plan);
  const path = join(destination.notes.root, plan.path);
  await writeFiles(service.system.files, destination.notes.root, [{ path, before: plan.before, after: plan.text }]);
  return path;
}

/** It holds the text's place until the file is made, so that the place can be found again. */
const STAND_IN = 'Relnote9text9';

function ownNote(service: Service, { notes, store, project }: Destination): AddNoteResult | undefined {
  const [own] = notes.kept?.files ?? [];
  const text = own && presentText(service, notes, own.file);
  if (!own || text === undefined) return undefined;
  const base = typeof notes.changes === 'string' ? undefined : notes.changes.changelogs.get(own.file);
  const file = store.roleOf(own.file)
    ? readNoteFile(store, project.profile, { path: own.file, text, base })
    : undefined;
  const end = file?.notes[0]?.place.span.end ?? file?.faults[0]?.span.start ?? text.trimEnd().length;
  return { kind: 'existing', path: join(notes.root, own.file), selection: spanAt(end) };
}

/** For the editor, which asks the questions and leaves the cursor in the text. A file that exists is edited by the editor. */
export async function startNote(
  service: Service,
  project: Project,
  params: AddNoteParams,
  moment: Moment,
): Promise<AddNoteResult> {
  if (!project.notes?.installations.length) return { kind: 'description' };
  const destination = destinationOf(project);
  const existing = params.isAnother ? undefined : ownNote(service, destination);
  if (existing) return existing;
  const request = { ...(await requestFor(service, destination, params.answers, moment)), isTypedLater: true };
  try {
    const suggestion = request.subject === undefined ? '' : polished(destination, request, request.subject);
    const plan = planOf(destination, { ...request, text: suggestion || STAND_IN });
    const { before = '' } = plan;
    const found = plan.text
      .toLowerCase()
      .indexOf((suggestion || STAND_IN).toLowerCase(), difference(before, plan.text).start - suggestion.length);
    const selection = found < 0 ? spanAt(difference(before, plan.text).start) : spanAt(found, suggestion.length);
    const after = suggestion === '' ? plan.text.replace(new RegExp(STAND_IN, 'i'), '') : plan.text;
    const path = join(destination.notes.root, plan.path);
    if (plan.before !== undefined) return { kind: 'edit', path, before, edit: difference(before, after), selection };
    await writeFiles(service.system.files, destination.notes.root, [{ path, after }]);
    return { kind: 'written', path, selection };
  } catch (error) {
    if (error instanceof Unanswered) return { kind: 'question', question: error.question, cause: error.message };
    throw error;
  }
}
