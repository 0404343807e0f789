import { matchSpan } from '../../text/span';
import { findProwNote } from '../prow-note';
import { absence, foundAt, noteChecker, refusal, refusing } from './raw-notes';

const name = "Mattermost's bot";
const blocks = `${name} will block the merge`;

export const chewbacca = noteChecker(name, {
  consequences: { missing: blocks, refused: blocks },
  read(body) {
    // It was made from Prow's plugin, and finds the block in the same way.
    const source = findProwNote(body);
    const note = source && foundAt(body, source);
    if (!note || note.text === '') return refusing(absence('release note'));
    const marker = /action required/i.exec(note.text);
    const advice = 'Reword it, or ask a maintainer to review it.';
    const refusals = marker ? [refusal(matchSpan(marker, note.start), 'the note says "action required"', advice)] : [];
    const isNone = note.text.replace(/\W+/g, ' ').trim().toLowerCase() === 'none';
    return { found: [{ ...note, isNone }], refusals };
  },
});
