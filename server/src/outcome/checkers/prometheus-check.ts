import type { Refusal } from '../../profile/program';
import { replace } from '../../text/edits';
import { offer } from '../../text/fix';
import { textOf, type Span } from '../../text/span';
import { FENCE } from '../go-text';
import { absence, foundAt, noteChecker, rawLines, refusal } from './raw-notes';

/** The lines with text in every range from the opening fence to the next fence, or to the end. Nothing is trimmed. */
function noteLines(body: string, opening: string): Span[] {
  let isInside = false;
  return rawLines(body).filter((line) => {
    const content = textOf(body, line);
    if (!content.includes(FENCE)) return isInside && /[^ \t\r\f\v]/.test(content);
    isInside = !isInside && content.includes(opening);
    return false;
  });
}

export const prometheusCheck = noteChecker("Prometheus' release-notes check", {
  read(body, { marker, categories = [] }) {
    const lines = noteLines(body, FENCE + marker);
    const written = lines.map((line) => textOf(body, line).replaceAll('\r', '')).join('\n');
    const refusals: Refusal[] = lines.length === 0 ? [absence(`\`${marker}\` block with text`)] : [];
    const found = lines.map((line) => {
      const category = categories.find((it) => body.startsWith(`[${it.name}]`, line.start))?.name;
      if (category !== undefined)
        return foundAt(body, { ...line, start: line.start + category.length + 2 }, [category]);
      const note = foundAt(body, line, [], written === 'NONE');
      if (note.isNone) return note;
      const fix = offer('Remove the spaces', replace(line, 'NONE'));
      if (note.text !== 'NONE')
        refusals.push(refusal(line, 'this line does not start with a category', 'Start it with one.'));
      else if (lines.length > 1)
        refusals.push(refusal(line, '`NONE` stands beside other lines', 'Keep one or the other.'));
      else refusals.push(refusal(line, 'there are spaces around `NONE`', 'Remove them.', fix));
      return note;
    });
    return { found, refusals, written: written.trim() };
  },
});
