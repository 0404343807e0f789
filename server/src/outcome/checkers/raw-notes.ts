/** What the models of projects' own programs share. */
import {
  consequencesOf,
  type Checker,
  type Consequences,
  type FoundNote,
  type NoteReader,
  type ProgramReading,
  type Refusal,
} from '../../profile/program';
import type { Fix } from '../../text/fix';
import { spanAt, textOf, type Span } from '../../text/span';
import { endOfLine, FENCE, trimSpan } from '../go-text';

/** A `NoteReader` in which all but `read` may be left to the defaults. */
type ReaderModel = Pick<NoteReader, 'read'> &
  Partial<Omit<NoteReader, 'consequences'>> & { consequences?: Partial<Consequences> };

/** Declares a program that reads notes. By default it is a check whose failure blocks the merge. */
export function noteChecker(name: string, model: ReaderModel): Checker {
  const consequences = { ...consequencesOf(name), ...model.consequences };
  return { name, notes: { blocksMerge: true, ...model, consequences } };
}

/** The lines of a span as Unix tools see them: only LF ends one. A CR before it is left out. */
export function rawLines(body: string, within: Span = spanAt(0, body.length)): Span[] {
  const lines: Span[] = [];
  let start = within.start;
  while (start <= within.end) {
    const end = Math.min(endOfLine(body, start), within.end);
    const endsInReturn = end > start && body[end - 1] === '\r';
    lines.push({ start, end: endsInReturn ? end - 1 : end });
    start = end + 1;
  }
  return lines;
}

/** The note that a program finds in a span, without the white space at its ends. */
export function foundAt(
  body: string,
  span: Span,
  categories: string[] = [],
  isNone = false,
): FoundNote {
  const { start, end } = trimSpan(body, span);
  return { start, end, text: textOf(body, { start, end }), categories, isNone };
}

export function refusal(span: Span, cause: string, advice: string, fix?: Fix): Refusal {
  return { span, cause, advice, fix };
}

/** The result of a program that finds no note, and fails for one reason. */
export const refusing = (reason: Refusal): ProgramReading => ({ found: [], refusals: [reason] });

/** The reason to fail that something, such as a "release note", is missing. */
export const absence = (what: string): Refusal => ({
  cause: `it finds no ${what}`,
  advice: 'Add one.',
});

/** What lies between each opening and the next fence. */
export function blocksAfter(body: string, opening: string): Span[] {
  const blocks: Span[] = [];
  let openingStart = body.indexOf(opening);
  while (openingStart >= 0) {
    const start = openingStart + opening.length;
    const end = body.indexOf(FENCE, start);
    if (end < 0) {
      break;
    }
    blocks.push({ start, end });
    openingStart = body.indexOf(opening, end + FENCE.length);
  }
  return blocks;
}

/** A note's lines, each trimmed, with one space between them. */
export function joinLines(text: string): string {
  const lines = text.split('\n').map((line) => line.trim());
  return lines.filter((line) => line !== '').join(' ');
}
