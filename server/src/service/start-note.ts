/** "Add Release Note": makes the place for a note, whose text its author then types. */
import { join } from 'node:path';
import type { AddNoteParams, AddNoteResult } from '../../../common/note-protocol';
import { STAND_IN } from '../note-files/entries';
import { Unanswered } from '../note-files/request';
import { applyEdits, difference, replace } from '../text/edits';
import { spanAt } from '../text/span';
import { presentText, storeFor } from '../workspace/note-files/branch-notes';
import type { Project } from '../workspace/project';
import { writeFiles } from '../workspace/write';
import {
  destinationOf,
  planFile,
  requestFor,
  suggestedText,
  type Moment,
  type NoteDestination,
} from './new-note';
import { changelogBaseOf } from './note-files';
import type { Service } from './service';

/** Matches a YAML block with only its indent, as in `body: |-` and then a line of spaces. */
const EMPTY_YAML_BLOCK = /\|-?\r?\n +(?=\r?\n|$)/;
/** Matches the line that opens a block, such as "```release-note:bug". */
const OPENING_FENCE = /^```release-note:.*\r?\n/;
/** Matches a line that holds only a bullet, such as "- ". */
const EMPTY_BULLET = /^ {0,3}[-*+] (?=\r?$)/;
const LEAD_TO_TEXT = new RegExp(
  `${EMPTY_YAML_BLOCK.source}|${OPENING_FENCE.source}|${EMPTY_BULLET.source}`,
  'm',
);

/**
 * Finds where the text of an empty note belongs: in its block, after its bullet, or else on the
 * last line.
 */
function offsetForText(fileText: string): number {
  const lead = LEAD_TO_TEXT.exec(fileText);
  if (lead) {
    return lead.index + lead[0].length;
  }
  return fileText.replace(/\r?\n$/, '').length;
}

/**
 * Finds the note that the branch has already, and puts the cursor at its first fault or at the end
 * of its text.
 */
function existingNote(service: Service, { notes }: NoteDestination): AddNoteResult | undefined {
  const files = notes.kept?.files ?? [];
  const keptFile = files.find(({ problems }) => problems.length > 0) ?? files[0];
  if (!keptFile) {
    return undefined;
  }
  const path = keptFile.file;
  const text = presentText(service, notes, path);
  if (text === undefined) {
    return undefined;
  }

  const base = changelogBaseOf(notes, path);
  const reading = storeFor(notes, path)?.read({ path, text, base });
  const note = reading?.notes[0];
  // A branch may change a changelog without adding a note to it.
  if (base && !note && reading?.faults.length === 0) {
    return undefined;
  }

  const fault = reading?.faults.find(
    ({ kind, severity }) => kind !== 'empty' && severity !== 'info',
  );
  const cursor = fault?.span.start ?? note?.place.span.end ?? offsetForText(text);
  return { kind: 'existing', path: join(notes.root, path), selection: spanAt(cursor) };
}

/**
 * Suggests a text only for the branch's first note, since that is the one which the commit
 * describes.
 */
function suggestionFor(destination: NoteDestination): string {
  const hasNote = destination.notes.kept?.files?.some(({ notes }) => notes.length > 0);
  if (hasNote) {
    return '';
  }
  return suggestedText(destination) ?? '';
}

async function newNote(
  service: Service,
  destination: NoteDestination,
  params: AddNoteParams,
  moment: Moment,
): Promise<AddNoteResult> {
  const { root } = destination.notes;
  const suggestion = suggestionFor(destination);
  const request = await requestFor(service, destination, params.answers, moment, suggestion);

  // The file is made with a stand-in for the text, which shows where the selection goes.
  const file = planFile(destination, { ...request, text: STAND_IN, opensInEditor: true });
  const start = file.text.search(new RegExp(STAND_IN, 'i'));
  const after = applyEdits(file.text, [replace(spanAt(start, STAND_IN.length), suggestion)]);
  const selection = spanAt(start, suggestion.length);

  // The editor changes a file that exists, since its text may be unsaved and the change must be one
  // to undo.
  const path = join(root, file.path);
  const { before } = file;
  if (before !== undefined) {
    return { kind: 'edit', path, before, edit: difference(before, after), selection };
  }
  await writeFiles(service.system.files, root, [{ path, after }]);
  return { kind: 'written', path, selection };
}

/** Leads to the branch's note or makes a new one, or says what the author must be asked first. */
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
  if (existing) {
    return existing;
  }

  try {
    return await newNote(service, destination, params, moment);
  } catch (error) {
    if (error instanceof Unanswered) {
      return { kind: 'question', question: error.question, cause: error.message };
    }
    throw error;
  }
}
