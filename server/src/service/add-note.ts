/** `relnote add`: writes a whole note where the project keeps it. */
import { join } from 'node:path';
import type { Answers } from '../../../common/note-files';
import type { NoteStore } from '../note-files/store';
import type { Project } from '../workspace/project';
import { writeFiles } from '../workspace/write';
import { destinationOf, planFile, requestFor, suggestedText, type Destination, type Moment } from './new-note';
import type { Service } from './service';

export { Unanswered } from '../note-files/request';

export interface NoteToAdd extends Answers {
  text?: string;
  isNone?: boolean;
}

function textFor(destination: Destination, { text, isNone, category }: NoteToAdd): string {
  if (isNone) {
    if (destination.store.emptyNote === undefined)
      throw new Error('--none is of no use here, since the project has no file that says "no note"');
    if ((text ?? category) !== undefined) throw new Error('--none takes neither a text nor a category');
    return '';
  }
  const note = (text ?? suggestedText(destination))?.trim().replace(/\r\n?/g, '\n');
  if (note) return note;
  const cause =
    text === undefined ? 'no single commit of the branch gives the note a TEXT' : "the note's TEXT is empty";
  throw new Error(`${cause}. Give it as in: relnote add "Fixed a leak."`);
}

function errorsIn(store: NoteStore, path: string, text: string): string[] {
  const errors = store.read({ path, text }).faults.filter(({ severity = 'error' }) => severity === 'error');
  return errors.map(({ message }) => message);
}

/** The options that were given, and that the project's notes have no place for. */
function unusedOptions({ options = {}, categories }: NoteStore, note: NoteToAdd): string[] {
  const isGiven = {
    '--category': note.category !== undefined && categories.length === 0,
    '--scope': (note.scopes ?? []).length > 0,
    '--issue': note.issue !== undefined,
    '--field': Object.keys(note.fields ?? {}).length > 0,
  };
  return Object.entries(isGiven).flatMap(([option, given]) => (given && !(option in options) ? option : []));
}

/** Gives the file's path, and what its author should know. Throws `Unanswered` for what the branch does not tell. */
export async function addNote(
  service: Service,
  project: Project,
  note: NoteToAdd,
  moment: Moment,
): Promise<{ path: string; remarks: string[] }> {
  const destination = destinationOf(project);
  const { store, notes } = destination;
  const request = await requestFor(service, destination, note, moment, textFor(destination, note));
  const { path, text, before } = planFile(destination, { ...request, isNone: note.isNone === true });
  // A text can end its own block, for one.
  const oldErrors = before === undefined ? [] : errorsIn(store, path, before);
  const error = errorsIn(store, path, text).find((message) => !oldErrors.includes(message));
  if (error !== undefined) throw new Error(`nothing is written, because the note would have an error. ${error}`);
  await writeFiles(service.system.files, notes.root, [{ path: join(notes.root, path), before, after: text }]);
  const remarks = unusedOptions(store, note).map(
    (option) => `${option} was not used, since a ${store.what} has no place for it`,
  );
  return { path: join(notes.root, path), remarks };
}
