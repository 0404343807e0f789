/** The one place where a description is searched for notes. Others choose from what it finds. */
import { NOTE_BLOCK, PLAIN_NOTE, type NoteForm } from '../dialects/dialect';
import { once } from '../text/lazy';
import { notesInBlocks } from './fenced-notes';
import { findMarkedNotes } from './marked-notes';
import type { DraftNote } from './note';
import { findNoteBlocks, type NoteBlock } from './note-blocks';
import type { NoteSource } from './note-source';

/** Everything in a description that may be a note. */
export interface NoteCandidates {
  /** The notes in the project's form, or nearly in it. */
  notes: DraftNote[];
  /**
   * Every block that a reader or a bot could take for a note's. There are none if the project's
   * notes are not fenced.
   */
  noteBlocks: NoteBlock[];
  /** What the author may have written from habit, in a way that is common in other projects. */
  byHabit: NotesByHabit;
}

export interface NotesByHabit {
  /** The `release-note` blocks, if the description has no block in the project's own form. */
  blocks: NoteBlock[];
  /** The notes in those blocks. */
  fencedNotes: DraftNote[];
  /**
   * The notes after a common prefix or heading, such as `Changelog:` or `## Release notes`. They
   * are found when first asked for, since the search adds a tenth to a usual check.
   */
  markedNotes: () => DraftNote[];
}

function findNotesByHabit(source: NoteSource, hasOwnBlocks: boolean): NotesByHabit {
  const blocks = hasOwnBlocks ? [] : findNoteBlocks(source, NOTE_BLOCK);
  return {
    blocks,
    fencedNotes: notesInBlocks(source, blocks, NOTE_BLOCK),
    markedNotes: once(() => findMarkedNotes(source, PLAIN_NOTE)),
  };
}

export function findNoteCandidates(source: NoteSource, form: NoteForm): NoteCandidates {
  if (form.syntax !== 'fence') {
    const notes = findMarkedNotes(source, form);
    return { notes, noteBlocks: [], byHabit: findNotesByHabit(source, false) };
  }

  const noteBlocks = findNoteBlocks(source, form);
  const notes = notesInBlocks(source, noteBlocks, form);
  return { notes, noteBlocks, byHabit: findNotesByHabit(source, noteBlocks.length > 0) };
}
