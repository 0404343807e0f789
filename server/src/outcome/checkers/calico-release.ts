import { FENCE } from '../go-text';
import { absence, blocksAfter, foundAt, joinLines, noteChecker, refusal, refusing } from './raw-notes';

const name = "Calico's release tool";

export const calicoRelease = noteChecker(name, {
  consequences: {
    refused: "Calico's release-note check will fail",
    missing: `${name} will use the title in place of a note`,
    skipped: `${name} will skip this note`,
    takes: (text) => `${name} will publish ${text} as a note`,
  },
  usesTitle: true,
  read(body, { marker }, { labels, isDraft }) {
    const blocks = blocksAfter(body, FENCE + marker).map((block) => foundAt(body, block));
    const found = blocks.filter(({ text }) => text !== '').map((note) => ({ ...note, text: joinLines(note.text) }));
    if (isDraft || !labels.includes('release-note-required')) return { found, refusals: [] };
    const [first] = blocks;
    if (first?.text.toUpperCase() === 'TBD')
      return { found, refusals: [refusal(first, 'the note is `TBD`', 'Write the note.')] };
    if (found.length === 0) return refusing(absence('note, which the label `release-note-required` asks for'));
    return { found, refusals: first?.text === '' ? [refusal(first, 'the first block is empty', 'Remove it.')] : [] };
  },
});
