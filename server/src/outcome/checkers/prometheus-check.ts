import type { FoundNote, Refusal } from '../../profile/program';
import { replace } from '../../text/edits';
import { offer } from '../../text/fix';
import { textOf, type Span } from '../../text/span';
import { FENCE } from '../go-text';
import { absence, foundAt, noteChecker, rawLines, refusal } from './raw-notes';

/** Any character that the shell script does not take for white space. */
const NOT_BLANK = /[^ \t\r\f\v]/;

/** The lines with text, untrimmed, from each opening fence to the next fence or to the end. */
function noteLines(body: string, opening: string): Span[] {
  const lines: Span[] = [];
  let isInBlock = false;
  for (const line of rawLines(body)) {
    const content = textOf(body, line);
    if (content.includes(FENCE)) {
      isInBlock = !isInBlock && content.includes(opening);
    } else if (isInBlock && NOT_BLANK.test(content)) {
      lines.push(line);
    }
  }
  return lines;
}

/** Why the script refuses a line that has no category, in a block that is not exactly `NONE`. */
function lineRefusal(line: Span, text: string, hasOtherLines: boolean): Refusal {
  if (text !== 'NONE') {
    return refusal(line, 'this line does not start with a category', 'Start it with one.');
  }
  if (hasOtherLines) {
    return refusal(line, '`NONE` stands beside other lines', 'Keep one or the other.');
  }
  const fix = offer('Remove the spaces', replace(line, 'NONE'));
  return refusal(line, 'there are spaces around `NONE`', 'Remove them.', fix);
}

export const prometheusCheck = noteChecker("Prometheus' release-notes check", {
  read(body, { marker, categories = [] }) {
    const lines = noteLines(body, FENCE + marker);
    const written = lines.map((line) => textOf(body, line).replaceAll('\r', '')).join('\n');
    const isNone = written === 'NONE';

    const found: FoundNote[] = [];
    const refusals: Refusal[] = [];
    if (lines.length === 0) {
      refusals.push(absence(`\`${marker}\` block with text`));
    }
    for (const line of lines) {
      const category = categories.find(({ name }) => body.startsWith(`[${name}]`, line.start));
      if (category) {
        const start = line.start + `[${category.name}]`.length;
        found.push(foundAt(body, { start, end: line.end }, [category.name]));
        continue;
      }
      const note = foundAt(body, line, [], isNone);
      found.push(note);
      if (!isNone) {
        refusals.push(lineRefusal(line, note.text, lines.length > 1));
      }
    }
    return { found, refusals, written: written.trim() };
  },
});
