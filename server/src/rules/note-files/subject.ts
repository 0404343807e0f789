import { plainText } from '../../note-files/entries';
import type { NoteFileText, NoteStore, Reading } from '../../note-files/store';
import type { Profile } from '../../profile/profile';
import { spanAt } from '../../text/span';

/** One version of a note file, as its tool reads it. */
export interface NoteDocument extends NoteFileText, Reading {
  store: NoteStore;
  profile: Profile;
}

export const readNoteFile = (
  store: NoteStore,
  profile: Profile,
  source: NoteFileText,
): NoteDocument => ({
  ...source,
  ...store.read(source),
  store,
  profile,
});

/** A text by itself as a note in a store's markup, to polish it before it has a file. */
export function plainNoteFile(store: NoteStore, profile: Profile, text: string): NoteDocument {
  const read = (source: NoteFileText): Reading => {
    const content = plainText(source.text, spanAt(0, source.text.length));
    return { notes: [{ ...content, categories: [], scopes: [], entries: [] }], faults: [] };
  };
  return readNoteFile({ ...store, read }, profile, { path: '', text });
}
