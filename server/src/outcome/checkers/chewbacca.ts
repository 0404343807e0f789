import { matchSpan } from '../../text/span';
import { findProwNote } from '../prow-note';
import { absence, foundAt, noteChecker } from './raw-notes';

const name = "Mattermost's bot";
const blocks = `${name} will block the merge`;

export const chewbacca = noteChecker(name, {
  consequences: { missing: blocks, refused: blocks },
  read(body) {
    // It was made from Prow's plugin, and finds the block in the same way.
    const source = findProwNote(body);
    const note = source && foundAt(body, source);
    if (!note || note.text === '') return { found: [], refusals: [absence('release note')] };
    const marker = /action required/i.exec(note.text);
    const refusal = marker && {
      span: matchSpan(marker, note.start),
      cause: 'the note says "action required"',
      advice: 'Reword it, or ask a maintainer to review it.',
    };
    const isNone = note.text.replace(/\W+/g, ' ').trim().toLowerCase() === 'none';
    return { found: [{ ...note, isNone }], refusals: refusal ? [refusal] : [] };
  },
});
