import type { Edit } from '../../../text/edits';
import { isInCodeTerm } from '../code/terms';
import { oncePer } from '../../../text/lazy';
import type { Note } from '../reading/note';
import { placesIn } from './place';
import { forExample, spelling, stage } from './spellings';
import { version } from './versions';

/** The words to respell, in text order. */
export const respellings = oncePer((note: Note): Edit[] => {
  const edits: Edit[] = [];
  for (const place of placesIn(note)) {
    const { token } = place;
    if (token.kind !== 'word' || token.start < (edits.at(-1)?.end ?? 0)) continue;
    const edit = spelling(place) ?? stage(place) ?? version(place) ?? forExample(place);
    if (edit && !isInCodeTerm(note, token)) edits.push(edit);
  }
  return edits;
});
