import type { Refusal } from '../../profile/program';
import { replace } from '../../text/edits';
import { textOf, type Span } from '../../text/span';
import { FENCE } from '../go-text';
import { absence, foundAt, noteChecker, rawLines } from './raw-notes';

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
      const fix = { title: 'Remove the spaces', edits: [replace(line, 'NONE')] };
      if (note.text !== 'NONE')
        refusals.push({
          span: line,
          cause: 'this line does not start with a category',
          advice: 'Start it with one.',
        });
      else if (lines.length > 1)
        refusals.push({ span: line, cause: '`NONE` stands beside other lines', advice: 'Keep one or the other.' });
      else refusals.push({ span: line, cause: 'there are spaces around `NONE`', advice: 'Remove them.', fix });
      return note;
    });
    return { found, refusals, written: written.trim() };
  },
});
