import type { FoundNote, Refusal } from '../../profile/program';
import { remove } from '../../text/edits';
import { offer } from '../../text/fix';
import { textOf, type Span } from '../../text/span';
import { endOfLine } from '../go-text';
import { findProwNote } from '../prow-note';
import { foundAt, noteChecker, rawLines, refusal } from './raw-notes';

const name = 'rn2md';

/** Reads a line such as `fix(engine)!: free idle gadgets`, which must have a colon. */
function noteOn(body: string, line: Span): FoundNote | undefined {
  const content = textOf(body, line);
  const colon = content.indexOf(':');
  if (colon < 0) {
    return undefined;
  }
  const type = content.slice(0, content.search(/[(!:]/)).trim();
  return foundAt(body, { start: line.start + colon + 1, end: line.end }, [type]);
}

function lineRefusal(body: string, line: Span): Refusal {
  if (textOf(body, line).trim() !== '') {
    return refusal(line, 'this line has no type', 'Start it as in `fix(scope):`.');
  }
  const withLineEnd = { start: line.start, end: endOfLine(body, line.start) + 1 };
  const fix = offer('Remove the blank line', remove(withLineEnd));
  return refusal(line, 'the note has a blank line', 'Remove it.', fix);
}

export const rn2md = noteChecker(name, {
  consequences: { refused: `${name} will abort the changelog at release time` },
  blocksMerge: false,
  read(body) {
    const block = findProwNote(body);
    if (!block || block.start === block.end) {
      return { found: [], refusals: [] };
    }
    if (/^none$/i.test(textOf(body, block))) {
      return { found: [foundAt(body, block, [], true)], refusals: [] };
    }

    const found: FoundNote[] = [];
    const refusals: Refusal[] = [];
    for (const line of rawLines(body, block)) {
      const note = noteOn(body, line);
      if (note) {
        found.push(note);
      } else {
        refusals.push(lineRefusal(body, line));
      }
    }
    return { found, refusals };
  },
});
