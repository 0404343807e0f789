/** "Add Release Note": makes the place for a note, whose text its author then types. */
import { join } from 'node:path';
import type { AddNoteParams, AddNoteResult } from '../../../common/note-protocol';
import { STAND_IN } from '../note-files/entries';
import { Unanswered } from '../note-files/request';
import { applyEdits, difference, replace } from '../text/edits';
import { spanAt } from '../text/span';
import { presentText, storeFor } from '../workspace/branch-notes';
import type { Project } from '../workspace/project';
import { writeFiles } from '../workspace/write';
import {
  destinationOf,
  planFile,
  requestFor,
  suggestedText,
  type Destination,
  type Moment,
} from './new-note';
import type { Service } from './service';

/** The note that the branch has already, with the cursor at its first fault or at the end of its text. */
function existingNote(service: Service, { notes }: Destination): AddNoteResult | undefined {
  const files = notes.kept?.files ?? [];
  const path = (files.find(({ problems }) => problems.length > 0) ?? files[0])?.file;
  const text = path === undefined ? undefined : presentText(service, notes, path);
  if (path === undefined || text === undefined) {
    return undefined;
  }
  const base = typeof notes.changes === 'string' ? undefined : notes.changes.changelogs.get(path);
  const reading = storeFor(notes, path)?.read({ path, text, base });
  const [note] = reading?.notes ?? [];
  // A changelog may be changed without getting a note.
  if (base && !note && reading?.faults.length === 0) {
    return undefined;
  }
  const fault = reading?.faults.find(
    ({ kind, severity }) => kind !== 'empty' && severity !== 'info',
  );
  const cursor = fault?.span.start ?? note?.place.span.end ?? emptyTextAt(text);
  return { kind: 'existing', path: join(notes.root, path), selection: spanAt(cursor) };
}

/** Where the text of a note that is still empty belongs: in its block or after its bullet, else on the last line. */
function emptyTextAt(text: string): number {
  const emptyBlock = /\|-?\r?\n +(?=\r?\n|$)|^```release-note:.*\r?\n|^ {0,3}[-*+] (?=\r?$)/m.exec(
    text,
  );
  return emptyBlock ? emptyBlock.index + emptyBlock[0].length : text.replace(/\r?\n$/, '').length;
}

async function newNote(
  service: Service,
  destination: Destination,
  params: AddNoteParams,
  moment: Moment,
): Promise<AddNoteResult> {
  // The commit is the first note's, so it suggests nothing for another.
  const hasNote = destination.notes.kept?.files?.some(({ notes }) => notes.length > 0);
  const suggestion = (hasNote ? undefined : suggestedText(destination)) ?? '';
  const request = await requestFor(service, destination, params.answers, moment, suggestion);
  const {
    path: inTree,
    text,
    before,
  } = planFile(destination, { ...request, text: STAND_IN, isTypedLater: true });
  const start = text.search(new RegExp(STAND_IN, 'i'));
  const after = applyEdits(text, [replace(spanAt(start, STAND_IN.length), suggestion)]);
  const selection = spanAt(start, suggestion.length);
  const path = join(destination.notes.root, inTree);
  // The editor changes a file that exists, since its text may be unsaved and the change must be one to undo.
  if (before !== undefined) {
    return { kind: 'edit', path, before, edit: difference(before, after), selection };
  }
  await writeFiles(service.system.files, destination.notes.root, [{ path, after }]);
  return { kind: 'written', path, selection };
}

export async function startNote(
  service: Service,
  project: Project,
  params: AddNoteParams,
  moment: Moment,
): Promise<AddNoteResult> {
  if (!project.notes?.installations.length) {
    return { kind: 'description' };
  }
  const destination = destinationOf(project);
  const existing = params.isAnother ? undefined : existingNote(service, destination);
  try {
    return existing ?? (await newNote(service, destination, params, moment));
  } catch (error) {
    if (error instanceof Unanswered) {
      return { kind: 'question', question: error.question, cause: error.message };
    }
    throw error;
  }
}
