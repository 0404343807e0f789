import { textOf, type Span } from '../../text/span';
import { FENCE } from '../go-text';
import { foundAt, noteChecker, rawLines } from './raw-notes';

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
    takes: (text) => `${name} will publish ${text} as the note`,
  },
  blocksMerge: false,
  usesTitle: true,
  read(body, { marker }, { title }) {
    const block = blockIn(body, FENCE + marker);
    const note = block && foundAt(body, block);
    if (!note || note.text === '' || note.text.includes('<!--'))
      return { found: [], refusals: [], written: note?.text, entry: title };
    const entry = note.text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean)
      .join(' ');
    return { found: [{ ...note, text: entry }], refusals: [], written: note.text, entry };
  },
});
