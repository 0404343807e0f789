import type { NoteSource, NoteStore, Reading } from '../../note-files/store';
import type { Profile } from '../../profile/profile';

/** One version of a note file, as its tool reads it. */
export interface NoteDocument extends NoteSource, Reading {
  store: NoteStore;
  profile: Profile;
}

export const readNoteFile = (store: NoteStore, profile: Profile, source: NoteSource): NoteDocument => ({
  ...source,
  ...store.read(source),
  store,
  profile,
});
