import { indexBefore, spanAt, type Span } from '../text/span';

const OPENER = '<!--';
const CLOSER = '-->';

/** A piece of the text that is left once the comments are removed. */
interface KeptPiece extends Span {
  startInBody: number;
}

export interface Uncommented {
  text: string;
  /** Where a span of `text` lies in the body. */
  inBody: (span: Span) => Span;
}

function findClosedComment(body: string, from: number): Span | undefined {
  const start = body.indexOf(OPENER, from);
  if (start < 0) {
    return undefined;
  }
  const closer = body.indexOf(CLOSER, start + OPENER.length);
  if (closer < 0) {
    return undefined;
  }
  return { start, end: closer + CLOSER.length };
}

function offsetInBody(pieces: readonly KeptPiece[], offset: number): number {
  const piece = pieces[indexBefore(pieces, offset)];
  if (!piece) {
    return offset;
  }
  return piece.startInBody + offset - piece.start;
}

function spanInBody(pieces: readonly KeptPiece[], span: Span): Span {
  const start = offsetInBody(pieces, span.start);
  if (span.end <= span.start) {
    return spanAt(start);
  }
  // Going by the last character keeps a comment that follows the span out of it.
  return { start, end: offsetInBody(pieces, span.end - 1) + 1 };
}

/** The body as it is seen by the programs that first delete every closed HTML comment. */
export function withoutComments(body: string): Uncommented {
  const pieces: KeptPiece[] = [];
  let text = '';
  let from = 0;
  for (;;) {
    const comment = findClosedComment(body, from);
    const piece = body.slice(from, comment?.start);
    pieces.push({ start: text.length, end: text.length + piece.length, startInBody: from });
    text += piece;

    if (!comment) {
      return { text, inBody: (span) => spanInBody(pieces, span) };
    }
    from = comment.end;
  }
}
