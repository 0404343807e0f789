/** A place that Tab leads to, and the room that an answer needs there. */
import type { Draft } from '../../draft/draft';
import { appendParagraph } from '../../rules/placement';
import type { Question } from '../../template/model';
import { insert, type Edit } from '../../text/edits';
import { lineAt, splitLines } from '../../text/lines';
import { spanAt, textOf, type Span } from '../../text/span';

/**
 * A question of the form, which Tab leads to. It spans the text that typing replaces or adds to.
 * Offsets count from the description's start, so the title's are negative.
 */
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
  /**
   * What must be written before an answer can be typed: blank lines, a bare command or an empty
   * note.
   */
  room?: Edit;
}

/** The part of a stop that says where it is. */
export type StopPlace = Pick<Stop, 'start' | 'end' | 'reach' | 'room'>;

export function isLeftToAnswer(stop: Stop): boolean {
  return stop.state !== 'answered' && !stop.isOptional;
}

/** Whether completion offers answers at a stop. */
export function hasChoices(stop: Stop): boolean {
  return ['label', 'issue', 'category', 'note'].includes(stop.asks);
}

/** Whether a stop is for a label whose command, such as `/kind`, has still to be written. */
export function lacksCommand(stop: Stop): boolean {
  return stop.asks === 'label' && stop.room?.text.includes('/') === true;
}

/**
 * The place of text that is there already. It reaches to the end of its line, but not back over a
 * label before it, so that Tab leads from that label to the text.
 */
export function placeOfText(draft: Draft, { start, end }: Span): StopPlace {
  const lineEnd = lineAt(draft.lines, end).end;
  return { start, end, reach: { start, end: lineEnd } };
}

/** An empty place inside a line, one blank after `offset`. */
export function placeInLine(draft: Draft, offset: number): StopPlace {
  const place = placeOfText(draft, spanAt(offset));
  if (draft.text[offset] === ' ') {
    return { ...place, ...spanAt(offset + 1) };
  }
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

export const NO_MARGIN: Margin = { above: 0, below: 0 };

/**
 * An empty line of its own in the white space at `offset`. If that has too few line breaks for the
 * margin, the place's `room` adds them.
 */
export function placeOnOwnLine(
  { text }: Draft,
  offset: number,
  margin: Margin = { above: 1, below: 1 },
): StopPlace {
  const gap = whiteSpaceAround(text, offset);
  const isAtTop = gap.start === 0;
  const isAtBottom = gap.end === text.length;
  const breaksAbove = isAtTop ? 0 : 1 + margin.above;
  const breaksBelow = isAtBottom ? 1 : 1 + margin.below;

  // The gap's last line is the start of the text below, so the answer can be no lower than the one
  // before that.
  const lines = splitLines(textOf(text, gap));
  const breaks = lines.length - 1;
  const lowestLine = Math.max(0, breaks - 1);
  const endOfLine = (index: number): number => gap.start + (lines[index]?.end ?? 0);
  const start = endOfLine(Math.min(breaksAbove, lowestLine));

  // At the very end of the line above, the cursor is still on that line's heading or comment.
  const reach = {
    start: isAtTop ? 0 : Math.min(start, gap.start + 1),
    end: isAtBottom ? gap.end : endOfLine(lowestLine),
  };
  const missingBreaks = breaksAbove + breaksBelow - breaks;
  const room = missingBreaks > 0 ? insert(start, '\n'.repeat(missingBreaks)) : undefined;
  return { start, end: start, reach, room };
}

/**
 * Adds a paragraph after a span. Where the template leaves two empty lines for an answer, it takes
 * one of them.
 */
export function appendAnswer(draft: Draft, after: Span, answer: string): Edit {
  const edit = appendParagraph(draft, after, answer);
  const hasSpareLine = edit.start > 0 && draft.text.startsWith('\n\n\n', edit.end);
  return hasSpareLine ? { ...edit, end: edit.end + 1 } : edit;
}
