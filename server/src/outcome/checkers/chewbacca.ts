import { matchSpan } from '../../text/span';
import { findProwNote } from '../prow-note';
import { absence, foundAt, noteChecker, refusal, refusing } from './raw-notes';

const name = "Mattermost's bot";
const blocks = `${name} will block the merge`;

export const chewbacca = noteChecker(name, {
  consequences: { missing: blocks, refused: blocks },
  read(body) {
    // The bot was made from Prow's plugin, and finds the block in the same way.
    const source = findProwNote(body);
    const note = source && foundAt(body, source);
    if (!note || note.text === '') {
      return refusing(absence('release note'));
    }

    const words = note.text.replace(/\W+/g, ' ').trim();
    const found = [{ ...note, isNone: words.toLowerCase() === 'none' }];
    const marker = /action required/i.exec(note.text);
    if (!marker) {
      return { found, refusals: [] };
    }

    const cause = 'the note says "action required"';
    const advice = 'Reword it, or ask a maintainer to review it.';
    return { found, refusals: [refusal(matchSpan(marker, note.start), cause, advice)] };
  },
});
