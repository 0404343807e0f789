/** What the models of projects' own programs share. */
import {
  consequencesOf,
  type Checker,
  type Consequences,
  type FoundNote,
  type NoteReader,
  type ParseResult,
  type Refusal,
} from '../../profile/program';
import type { Fix } from '../../text/fix';
import { textOf, type Span } from '../../text/span';
import { endOfLine, FENCE, trimSpan } from '../go-text';

type Model = Pick<NoteReader, 'read'> &
  Partial<Omit<NoteReader, 'consequences'>> & { consequences?: Partial<Consequences> };

/** A program that reads the notes. Unless its model says otherwise, it is a check that blocks the merge if it fails. */
export const noteChecker = (name: string, { consequences, ...model }: Model): Checker => ({
  name,
  notes: { blocksMerge: true, ...model, consequences: { ...consequencesOf(name), ...consequences } },
});

/** The lines of a span as Unix tools see them: they end at LF, and here without the CR before it. */
export function rawLines(body: string, { start, end }: Span = { start: 0, end: body.length }): Span[] {
  const lines: Span[] = [];
  for (let from = start; from <= end;) {
    const to = Math.min(endOfLine(body, from), end);
    lines.push({ start: from, end: to > from && body[to - 1] === '\r' ? to - 1 : to });
    from = to + 1;
  }
  return lines;
}

export function foundAt(body: string, span: Span, categories: string[] = [], isNone = false): FoundNote {
  const { start, end } = trimSpan(body, span);
  return { start, end, text: textOf(body, { start, end }), categories, isNone };
}

export const refusal = (span: Span, cause: string, advice: string, fix?: Fix): Refusal => ({
  span,
  cause,
  advice,
  fix,
});

export const refusing = (reason: Refusal): ParseResult => ({ found: [], refusals: [reason] });

export const absence = (what: string): Refusal => ({ cause: `it finds no ${what}`, advice: 'Add one.' });

/** What lies between each opening and the next fence. */
export function blocksAfter(body: string, opening: string): Span[] {
  const blocks: Span[] = [];
  for (let at = body.indexOf(opening); at >= 0;) {
    const end = body.indexOf(FENCE, at + opening.length);
    if (end < 0) break;
    blocks.push({ start: at + opening.length, end });
    at = body.indexOf(opening, end + FENCE.length);
  }
  return blocks;
}

/** A note's lines, each trimmed, with one blank between them. */
export const joinLines = (text: string): string =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
