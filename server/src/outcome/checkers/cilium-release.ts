import { textOf, type Span } from '../../text/span';
import { FENCE } from '../go-text';
import { foundAt, joinLines, noteChecker, rawLines, refusal, refusing } from './raw-notes';

const name = "Cilium's release tool";

/** The first line from an offset on that holds only `content`. */
function findLine(body: string, content: string, from: number): Span | undefined {
  const lines = rawLines(body, { start: from, end: body.length });
  return lines.find((line) => textOf(body, line).trim() === content);
}

/** What lies between two lines that are only fences. An unclosed block runs to the end. */
function findBlock(body: string, opening: string): Span | undefined {
  const openingLine = findLine(body, opening, 0);
  if (!openingLine) {
    return undefined;
  }
  const closingLine = findLine(body, FENCE, openingLine.end);
  return { start: openingLine.end, end: closingLine?.start ?? body.length };
}

export const ciliumRelease = noteChecker(name, {
  consequences: {
    missing: `${name} will use the title in place of a note`,
    refused: `${name} will crash at release time`,
    takes: (text) => `${name} will publish ${text} as the note`,
  },
  blocksMerge: false,
  usesTitle: true,
  read(body, { marker }, { title }) {
    const isBackport = findBlock(body, `${FENCE}upstream-prs`) !== undefined;
    if (isBackport) {
      const instead = 'The notes of the upstream pull requests are used.';
      return { found: [], refusals: [], isExcused: true, instead };
    }

    const block = findBlock(body, FENCE + marker);
    const secondOpening = block && findLine(body, FENCE + marker, block.end);
    if (secondOpening) {
      return refusing(refusal(secondOpening, 'there is a second block', 'Keep one.'));
    }

    const note = block && foundAt(body, block);
    if (!note || note.text === '' || note.text.includes('<!--')) {
      return { found: [], refusals: [], written: note?.text, entry: title };
    }
    const entry = joinLines(note.text);
    return { found: [{ ...note, text: entry }], refusals: [], written: note.text, entry };
  },
});
