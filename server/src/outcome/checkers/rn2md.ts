import type { ParseResult } from '../../profile/program';
import { remove } from '../../text/edits';
import { offer } from '../../text/fix';
import { textOf } from '../../text/span';
import { endOfLine } from '../go-text';
import { findProwNote } from '../prow-note';
import { foundAt, noteChecker, rawLines, refusal } from './raw-notes';

const name = 'rn2md';

export const rn2md = noteChecker(name, {
  consequences: { refused: `${name} will abort the changelog at release time` },
  blocksMerge: false,
  read(body) {
    const block = findProwNote(body);
    const result: ParseResult = { found: [], refusals: [] };
    if (!block || block.start === block.end) return result;
    if (/^none$/i.test(textOf(body, block))) return { found: [foundAt(body, block, [], true)], refusals: [] };
    for (const line of rawLines(body, block)) {
      const content = textOf(body, line);
      const colon = content.indexOf(':');
      const type = content.slice(0, content.search(/[(!:]/)).trim();
      if (colon >= 0) result.found.push(foundAt(body, { start: line.start + colon + 1, end: line.end }, [type]));
      else if (content.trim() !== '')
        result.refusals.push(refusal(line, 'this line has no type', 'Start it as in `fix(scope):`.'));
      else {
        const fix = offer('Remove the blank line', remove({ ...line, end: endOfLine(body, line.start) + 1 }));
        result.refusals.push(refusal(line, 'the note has a blank line', 'Remove it.', fix));
      }
    }
    return result;
  },
});
