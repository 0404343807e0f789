/** `relnote add`: writes a whole note where the project keeps it. */
import { join } from 'node:path';
import type { NoteAnswers } from '../../../common/note-files';
import type { NoteStore } from '../note-files/store';
import type { Project } from '../workspace/project';
import { writeFiles } from '../workspace/write';
import {
  destinationOf,
  planFile,
  requestFor,
  suggestedText,
  type Moment,
  type NoteDestination,
  type PlannedFile,
} from './new-note';
import type { Service } from './service';

export { Unanswered } from '../note-files/request';

export interface NoteToAdd extends NoteAnswers {
  text?: string;
  /** The change needs no note, and the file is to say so. */
  isNone?: boolean;
}

/**
 * Gives the note's text: none for `--none`, else the one given, else the one that the commit
 * suggests.
 */
function textFor(destination: NoteDestination, note: NoteToAdd): string {
  if (note.isNone) {
    if (destination.store.emptyNote === undefined) {
      throw new Error(
        '--none is of no use here, since the project has no file that says "no note"',
      );
    }
    if (note.text !== undefined || note.category !== undefined) {
      throw new Error('--none takes neither a text nor a category');
    }
    return '';
  }

  const text = (note.text ?? suggestedText(destination) ?? '').trim();
  if (text !== '') {
    return text.replace(/\r\n?/g, '\n');
  }
  const cause =
    note.text === undefined
      ? 'no single commit of the branch gives the note a TEXT'
      : "the note's TEXT is empty";
  throw new Error(`${cause}. Give it as in: relnote add "Fixed a leak."`);
}

function errorsIn(store: NoteStore, path: string, text: string): string[] {
  const { faults } = store.read({ path, text });
  const errors = faults.filter(({ severity = 'error' }) => severity === 'error');
  return errors.map(({ message }) => message);
}

/** Throws if the note would break its file, as a text does that closes the block around it. */
function requireNoNewError(store: NoteStore, { path, text, before }: PlannedFile): void {
  const oldErrors = before === undefined ? [] : errorsIn(store, path, before);
  const newError = errorsIn(store, path, text).find((message) => !oldErrors.includes(message));
  if (newError !== undefined) {
    throw new Error(`nothing is written, because the note would have an error. ${newError}`);
  }
}

/** Lists the options that were given, and that the project's notes have no place for. */
function unusedOptions(store: NoteStore, note: NoteToAdd): string[] {
  const { category, scopes = [], issue, fields = {} } = note;
  const given: string[] = [];
  if (category !== undefined && store.categories.length === 0) {
    given.push('--category');
  }
  if (scopes.length > 0) {
    given.push('--scope');
  }
  if (issue !== undefined) {
    given.push('--issue');
  }
  if (Object.keys(fields).length > 0) {
    given.push('--field');
  }

  const supported = Object.keys(store.options ?? {});
  return given.filter((option) => !supported.includes(option));
}

/**
 * Writes the note, and gives its file's path and what its author should know. Throws `Unanswered`
 * if the file needs something that neither the options nor the branch tell.
 */
export async function addNote(
  service: Service,
  project: Project,
  note: NoteToAdd,
  moment: Moment,
): Promise<{ path: string; remarks: string[] }> {
  const destination = destinationOf(project);
  const { store, notes } = destination;
  const text = textFor(destination, note);
  const request = await requestFor(service, destination, note, moment, text);
  const file = planFile(destination, { ...request, isNone: note.isNone === true });
  requireNoNewError(store, file);

  const path = join(notes.root, file.path);
  await writeFiles(service.system.files, notes.root, [
    { path, before: file.before, after: file.text },
  ]);

  const remarks = unusedOptions(store, note).map(
    (option) => `${option} was not used, since a ${store.what} has no place for it`,
  );
  return { path, remarks };
}
