/** Cuts a template or a description into lines and comments, by which the two are compared. */
import { isGiven } from '../draft/command-lines';
import type { Draft } from '../draft/draft';
import { isLabelGroup } from '../profile/commands';
import { mask } from '../text/inline';
import { findCovering, findOverlapping, indexBefore, textOf, trimmed, type Span } from '../text/span';
import { oneLine } from '../text/words';

/** A comment, or the visible text of one line. */
export interface Piece extends Span {
  type: 'comment' | 'text' | 'code' | 'label' | 'note';
  /** Without comments, unless it is one. */
  text: string;
  key: string;
}

/** A check box at the start of a list item, also one that a slip has damaged, such as `[x ]`. */
export const BOX = /^(?<bullet>(?:[-*+]|\d{1,9}[.)])[ \t]{1,4})\[(?<mark>[ xX]{0,3})\](?=\s|$)/;

/** A line stays the template's when it is wrapped in other blanks, or when its box is ticked. */
export const lineKey = (line: string): string => oneLine(line).replace(BOX, '- [ ]');

function pieceAt(span: Span, type: Piece['type'], source: string): Piece {
  const text = textOf(source, span);
  return { start: span.start, end: span.end, type, text, key: lineKey(text) };
}

/** The note's block, line or section, and any categories that stand apart from it. In text order. */
function noteSpans({ notes }: Draft): Span[] {
  const spans = new Set<Span>(
    notes.flatMap(({ holder, marks }) => (marks.end <= holder.start ? [marks, holder] : [holder])),
  );
  return [...spans].sort((a, b) => a.start - b.start);
}

/** In text order. What bots wrote is left out. */
export function piecesOf(draft: Draft): Piece[] {
  const { text, lines, comments, codeBlocks, botText } = draft;
  const visible = mask(mask(text, comments, ' '), botText, ' ');
  const notes = noteSpans(draft);
  const labels = draft.commands.filter((command) => isGiven(command) && isLabelGroup(command.name));

  function typeOf(span: Span): Piece['type'] {
    if (findOverlapping(notes, span)) return 'note';
    if (findCovering(labels, span.start)) return 'label';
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

/** The pieces in a section's body. Of the heading's own line, that is what follows the heading. */
export function piecesWithin(pieces: readonly Piece[], body: Span): Piece[] {
  const first = Math.max(0, indexBefore(pieces, body.start));
  const last = indexBefore(pieces, body.end - 1);
  return pieces.slice(first, last + 1).flatMap((piece) => {
    if (piece.start >= body.start) return piece;
    const rest = piece.text.slice(body.start - piece.start).trimStart();
    if (rest === '') return [];
    return { start: piece.end - rest.length, end: piece.end, type: piece.type, text: rest, key: lineKey(rest) };
  });
}
