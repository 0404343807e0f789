/** A place that Tab leads to, and the room that an answer needs there. */
import type { Draft } from '../../draft/draft';
import { appendParagraph } from '../../rules/placement';
import type { Question } from '../../template/model';
import { insert, replace, type Edit } from '../../text/edits';
import { lineAt, splitLines } from '../../text/lines';
import { spanAt, textOf, type Span } from '../../text/span';

/** It spans what typing replaces or adds to. Offsets count from the description's start, so the title's are negative. */
export interface Stop extends Span {
  asks: 'title' | 'label' | 'text' | 'issue' | 'category' | 'note' | 'note-file' | 'box';
  /** `sample` covers all that only stands for an answer, such as `TODO` or an instruction. */
  state: 'empty' | 'sample' | 'answered';
  isOptional: boolean;
  /** The cursor is at the stop anywhere in here. */
  reach: Span;
  /** The template's question, where it is one that is answered in words. */
  question?: Question;
  /** For a label: `kind`, `sig` and so on. */
  group?: string;
  /** For an issue: the answer with its keyword. */
  whole?: Span;
  /** What must be written before an answer can be typed: blank lines, a bare command or an empty note. */
  room?: Edit;
}

export type Place = Pick<Stop, 'start' | 'end' | 'reach' | 'room'>;

export const isLeftToAnswer = ({ state, isOptional }: Stop): boolean => state !== 'answered' && !isOptional;

/** Whether completion offers answers there. */
export const hasChoices = ({ asks }: Stop): boolean => ['label', 'issue', 'category', 'note'].includes(asks);

/** Text that is there. The cursor is at it up to the end of its line. From a label before it, Tab leads to it. */
export function placeOfText({ lines }: Draft, { start, end }: Span): Place {
  return { start, end, reach: { start, end: lineAt(lines, end).end } };
}

/** An empty place inside a line, one blank after `offset`. */
export function placeInLine(draft: Draft, offset: number): Place {
  const place = placeOfText(draft, spanAt(offset));
  if (draft.text[offset] === ' ') return { ...place, ...spanAt(offset + 1) };
  return { ...place, room: insert(offset, ' ') };
}

function whiteSpaceAround(text: string, offset: number): Span {
  const start = text.slice(0, offset).trimEnd().length;
  const end = text.length - text.slice(offset).trimStart().length;
  return { start, end };
}

/** How many blank lines an answer has around it. */
interface Margin {
  above: number;
  below: number;
}

export const TIGHT: Margin = { above: 0, below: 0 };

/** An empty line of its own in the white space at `offset`. */
export function placeOnOwnLine({ text }: Draft, offset: number, margin: Margin = { above: 1, below: 1 }): Place {
  const gap = whiteSpaceAround(text, offset);
  const lines = splitLines(textOf(text, gap));
  const isAtTop = gap.start === 0;
  const isAtBottom = gap.end === text.length;
  const breaksAbove = isAtTop ? 0 : 1 + margin.above;
  const breaksBelow = isAtBottom ? 1 : 1 + margin.below;
  const missing = breaksAbove + breaksBelow - (lines.length - 1);

  const lastBlank = lines[Math.max(0, lines.length - 2)];
  const line = missing > 0 && breaksAbove >= lines.length - 1 ? lastBlank : lines[breaksAbove];
  const start = gap.start + (line?.end ?? 0);
  // At the very end of the line above, the cursor is still on that line's heading or comment.
  const reach = {
    start: Math.min(start, isAtTop ? 0 : gap.start + 1),
    end: isAtBottom ? gap.end : gap.start + (lastBlank?.end ?? 0),
  };
  return { start, end: start, reach, room: missing > 0 ? replace(spanAt(start), '\n'.repeat(missing)) : undefined };
}

/** Adds a paragraph after a span. Where the template leaves two empty lines for an answer, it takes one of them. */
export function appendAnswer(draft: Draft, after: Span, answer: string): Edit {
  const edit = appendParagraph(draft, after, answer);
  const hasSpareLine = edit.start > 0 && draft.text.startsWith('\n\n\n', edit.end);
  return hasSpareLine ? { ...edit, end: edit.end + 1 } : edit;
}
