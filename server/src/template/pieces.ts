/** Cuts a template or a description into lines and comments, by which the two are compared. */
import { isGiven } from '../draft/command-lines';
import type { Draft } from '../draft/draft';
import { isLabelGroup } from '../profile/commands';
import { mask } from '../text/inline';
import {
  findCovering,
  findOverlapping,
  indexBefore,
  textOf,
  trimmed,
  type Span,
} from '../text/span';
import { oneLine } from '../text/words';

/** A comment, or the visible text of one line. */
export interface Piece extends Span {
  type: 'comment' | 'text' | 'code' | 'label' | 'note';
  /** A comment's whole text, or a line's text without the comments in it. */
  text: string;
  /** The text as `lineKey` gives it. */
  key: string;
}

const BULLET_OR_NUMBER = String.raw`(?:[-*+]|\d{1,9}[.)])`;

/** A check box at the start of a list item: `- [ ]`, `1. [x]`, or a mistyped one like `- [x ]`. */
export const BOX = new RegExp(
  String.raw`^(?<bullet>${BULLET_OR_NUMBER}[ \t]{1,4})\[(?<mark>[ xX]{0,3})\](?=\s|$)`,
);

/**
 * A line without what an author may change in passing: its white space, and the tick in its box.
 */
export function lineKey(line: string): string {
  return oneLine(line).replace(BOX, '- [ ]');
}

function pieceAt(span: Span, type: Piece['type'], source: string): Piece {
  const text = textOf(source, span);
  return { start: span.start, end: span.end, type, text, key: lineKey(text) };
}

/** Each note's block, line or section, and any categories that stand above it, in text order. */
function noteSpans(draft: Draft): Span[] {
  const spans = new Set<Span>();
  for (const { holder, marks } of draft.notes) {
    if (marks.end <= holder.start) {
      spans.add(marks);
    }
    spans.add(holder);
  }
  return [...spans].sort((a, b) => a.start - b.start);
}

/** The comments and the lines that are not blank, in text order. What bots wrote is left out. */
export function piecesOf(draft: Draft): Piece[] {
  const { text, lines, comments, codeBlocks, botText } = draft;
  const visible = mask(mask(text, comments, ' '), botText, ' ');
  const notes = noteSpans(draft);
  const labels = draft.commands.filter((command) => isGiven(command) && isLabelGroup(command.name));

  function typeOf(span: Span): Piece['type'] {
    if (findOverlapping(notes, span)) {
      return 'note';
    }
    if (findCovering(labels, span.start)) {
      return 'label';
    }
    return findCovering(codeBlocks, span.start) ? 'code' : 'text';
  }

  const shown = lines
    .map((line) => trimmed(visible, line))
    .filter(({ start, end }) => start < end)
    .map((span) => pieceAt(span, typeOf(span), visible));
  const hidden = comments
    .filter(({ start }) => !findCovering(shown, start))
    .map((comment) => pieceAt(comment, 'comment', text));
  return [...shown, ...hidden].sort((a, b) => a.start - b.start);
}

/** What is left of a piece from `offset` on. */
function restOf(piece: Piece, offset: number): Piece {
  const text = piece.text.slice(offset - piece.start).trimStart();
  const start = piece.end - text.length;
  return { start, end: piece.end, type: piece.type, text, key: lineKey(text) };
}

/** The pieces in a section's body, including any words that follow the heading on its line. */
export function piecesWithin(pieces: readonly Piece[], body: Span): Piece[] {
  const first = Math.max(0, indexBefore(pieces, body.start));
  const last = indexBefore(pieces, body.end - 1);

  const within: Piece[] = [];
  for (const piece of pieces.slice(first, last + 1)) {
    const inBody = piece.start >= body.start ? piece : restOf(piece, body.start);
    if (inBody.text !== '') {
      within.push(inBody);
    }
  }
  return within;
}
