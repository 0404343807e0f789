import type { FoundNote, Refusal } from '../../profile/program';
import { FENCE } from '../go-text';
import { absence, blocksAfter, foundAt, joinLines, noteChecker, refusal } from './raw-notes';

const name = "Calico's release tool";

/** Checks the blocks of a pull request that has the label `release-note-required`. */
function checkBlocks(blocks: readonly FoundNote[]): Refusal[] {
  const [first] = blocks;
  if (!first || blocks.every(({ text }) => text === '')) {
    return [absence('note, which the label `release-note-required` asks for')];
  }
  if (first.text === '') {
    return [refusal(first, 'the first block is empty', 'Remove it.')];
  }
  if (first.text.toUpperCase() === 'TBD') {
    return [refusal(first, 'the note is `TBD`', 'Write the note.')];
  }
  return [];
}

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
    const found = blocks
      .filter(({ text }) => text !== '')
      .map((note) => ({ ...note, text: joinLines(note.text) }));
    const isChecked = !isDraft && labels.includes('release-note-required');
    return { found, refusals: isChecked ? checkBlocks(blocks) : [] };
  },
});
