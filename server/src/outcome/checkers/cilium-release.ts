import { textOf, type Span } from '../../text/span';
import { FENCE } from '../go-text';
import { foundAt, joinLines, noteChecker, rawLines, refusal, refusing } from './raw-notes';

const name = "Cilium's release tool";

/** Between two lines that are only fences. Unclosed, it runs to the end. */
function blockIn(body: string, opening: string): Span | undefined {
  let start: number | undefined;
  for (const line of rawLines(body)) {
    const content = textOf(body, line).trim();
    if (start === undefined && content === opening) start = line.end;
    else if (start !== undefined && content === FENCE) return { start, end: line.start };
  }
  return start === undefined ? undefined : { start, end: body.length };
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
    if (blockIn(body, `${FENCE}upstream-prs`))
      return { found: [], refusals: [], isExcused: true, instead: 'The notes of the upstream pull requests are used.' };
    const block = blockIn(body, FENCE + marker);
    const second =
      block &&
      rawLines(body, { start: block.end, end: body.length }).find(
        (line) => textOf(body, line).trim() === FENCE + marker,
      );
    if (second) return refusing(refusal(second, 'there is a second block', 'Keep one.'));
    const note = block && foundAt(body, block);
    if (!note || note.text === '' || note.text.includes('<!--'))
      return { found: [], refusals: [], written: note?.text, entry: title };
    const entry = joinLines(note.text);
    return { found: [{ ...note, text: entry }], refusals: [], written: note.text, entry };
  },
});
