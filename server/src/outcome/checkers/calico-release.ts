import { FENCE } from '../go-text';
import { absence, blocksAfter, foundAt, noteChecker } from './raw-notes';

const name = "Calico's release tool";

export const calicoRelease = noteChecker(name, {
  consequences: {
    refused: "Calico's release-note check will fail",
    missing: `${name} will use the title in place of a note`,
    skipped: `${name} will skip this note`,
    takes: (text) => `${name} will publish ${text} as a note`,
  },
  usesTitle: true,
  read(body, { marker }, { labels }) {
    const found = blocksAfter(body, FENCE + marker)
      .map((block) => foundAt(body, block))
      .filter(({ text }) => text !== '');
    const isMissing = found.length === 0 && labels.includes('release-note-required');
    return { found, refusals: isMissing ? [absence('note, which the label `release-note-required` asks for')] : [] };
  },
});
