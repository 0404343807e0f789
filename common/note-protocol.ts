/** The messages about notes that are kept in files. */
import { RequestType } from 'vscode-languageserver-protocol';
import type { Edit, Span } from './edits';
import type { NoteAnswers, NoteQuestion } from './note-files';
import type { HomeAndTrust } from './protocol';

export interface AddNoteParams extends HomeAndTrust {
  answers: NoteAnswers;
  /** A new note is wanted even if the branch has one. */
  isAnother?: boolean;
}

/** Paths are in full. `selection` is the note's text in the file as it then is. */
export type AddNoteResult =
  | { kind: 'description' }
  | { kind: 'question'; question: NoteQuestion; cause: string }
  | { kind: 'existing' | 'written'; path: string; selection: Span }
  | { kind: 'edit'; path: string; before: string; edit: Edit; selection: Span };

/** Adds a note for the branch. It is sent again with each answer, until nothing is left to ask. */
export const AddNoteRequest = new RequestType<AddNoteParams, AddNoteResult, void>(
  'relnote/addNote',
);

/** Whether a file, by its full path, is one that the project keeps notes in. */
export const HoldsNotesRequest = new RequestType<{ path: string }, boolean, void>(
  'relnote/holdsNotes',
);
