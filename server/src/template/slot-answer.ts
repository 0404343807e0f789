/** Reads a line of a description that completes a slot, such as `Tested on: Linux`. */
import { extentOf, spanAt } from '../text/span';
import { slotOf, type Answer, type Question } from './model';
import { BOX, lineKey, type Piece } from './pieces';
import { answersIssue } from './slots';

const LETTER = /\p{L}/u;
/** The `-` of `- Fixes #1`, or the `1.` of `1. Fixes #1`. */
const BULLET = /^(?:[-*+]|\d{1,2}\.)(?= )/;

/**
 * Whether a line is the one for a question's slot. It is known by the slot's label. Where the slot
 * has none, the line must name an issue and do no more.
 */
export function completesSlot(question: Question, piece: Piece): boolean {
  if (piece.type !== 'text') {
    return false;
  }
  const lead = lineKey(slotOf(question)?.lead ?? '');
  if (LETTER.test(lead)) {
    return piece.key.startsWith(lead);
  }
  if (BOX.test(lead) !== BOX.test(piece.text)) {
    return false;
  }
  return answersIssue(piece.text.replace(BOX, '').trimStart());
}

/** How much of a line the slot's lead takes. The author may have ticked its box or respaced it. */
function lengthOfLead(line: string, lead: string): number {
  if (!LETTER.test(lead)) {
    const mark = BOX.exec(line) ?? BULLET.exec(line);
    return mark?.[0].length ?? 0;
  }

  const wanted = lineKey(lead);
  // The line's lead may be a little shorter than its key, as when a box is written `[]`.
  const shortest = Math.min(wanted.length, line.length) - 2;
  for (let length = shortest; length < line.length; length++) {
    const opening = line.slice(0, Math.max(0, length));
    if (lineKey(opening) === wanted) {
      return length;
    }
  }
  return line.length;
}

/** The answer that is on the slot's own line, between its lead and its tail. */
function answerOnLine(question: Question, line: Piece, leadLength: number): Answer {
  const tail = slotOf(question)?.tail ?? '';
  let rest = line.text.slice(leadLength);
  if (tail !== '' && rest.endsWith(tail)) {
    rest = rest.slice(0, -tail.length);
  }

  const leadEnd = line.start + leadLength;
  const words = rest.trim();
  if (words === '') {
    return { question, state: 'empty', span: spanAt(leadEnd), isInLine: true, leftovers: [] };
  }

  const span = spanAt(leadEnd + rest.indexOf(words), words.length);
  const isInLine = leadLength > 0;
  if (lineKey(words) === lineKey(question.sample)) {
    return { question, state: 'sample', span, isInLine, leftovers: [span] };
  }
  return { question, state: 'answered', span, isInLine, leftovers: [] };
}

/** The answer in a slot's line, and in any `further` lines that go on with it. */
export function answerInSlot(question: Question, line: Piece, further: readonly Piece[]): Answer {
  const leadLength = lengthOfLead(line.text, slotOf(question)?.lead ?? '');
  const [second] = further;
  if (!second) {
    return answerOnLine(question, line, leadLength);
  }

  const words = line.text.slice(leadLength).trimStart();
  const start = words === '' ? second.start : line.end - words.length;
  const span = { start, end: extentOf([line, ...further]).end };
  return { question, state: 'answered', span, isInLine: leadLength > 0, leftovers: [] };
}
