/** Finds the answers to the questions of one section among that section's lines. */
import type { Draft } from '../draft/draft';
import { groupBy } from '../text/group';
import { lineAt } from '../text/lines';
import { covers, extentOf, spanAt, type Span } from '../text/span';
import {
  isInWords,
  isQuestion,
  slotOf,
  type Answer,
  type TemplatePart,
  type Question,
} from './model';
import { BOX, lineKey, type Piece } from './pieces';
import { answerInSlot, completesSlot } from './slot-answer';
import { answersIssue } from './slots';

/** A list item with nothing in it: `-`, `1.`. */
const BARE_BULLET = /^(?:[-*+]|\d{1,2}\.)$/;
/** Two letters in a row, or dots that stand for words. */
const HAS_WORDS = /\p{L}{2}|\.{3}|…/u;
/** Markup that an answer may use too: `<details>`, `</summary>`, `[guide]: https://…`. */
const REUSABLE_MARKUP = /^<\/?(?:details|summary)|^\[[^\]]+\]:/;

/** Whether one line of a sample is recognisable as such without the sample's other lines. */
function isRecognisableAlone({ type, key }: Piece): boolean {
  return type === 'text' && HAS_WORDS.test(key) && !REUSABLE_MARKUP.test(key);
}

/** Whether a part is a question that is answered with paragraphs of text. */
function asksForProse(part: TemplatePart | undefined): boolean {
  if (!part || !isQuestion(part)) {
    return false;
  }
  return part.kind === 'text' && part.place === 'paragraphs';
}

/** The lines of a sample among `pieces`: all of them in a row, or else the recognisable ones. */
function findSample(sample: string, pieces: readonly Piece[]): Piece[] {
  const keys = sample.split('\n').map(lineKey);
  const startsAt = (index: number): boolean =>
    keys.every((key, line) => pieces[index + line]?.key === key);

  const first = pieces.findIndex((_, index) => startsAt(index));
  if (first >= 0) {
    return pieces.slice(first, first + keys.length);
  }
  return pieces.filter((piece) => keys.includes(piece.key) && isRecognisableAlone(piece));
}

/** One span for each run of `chosen` pieces that no other piece interrupts. */
function spansOfRuns(all: readonly Piece[], chosen: readonly Piece[]): Span[] {
  const wanted = new Set(chosen);
  const runs: Span[] = [];
  let run: Span | undefined;
  for (const piece of all) {
    if (!wanted.has(piece)) {
      run = undefined;
    } else if (run) {
      run.end = piece.end;
    } else {
      run = extentOf([piece]);
      runs.push(run);
    }
  }
  return runs;
}

/**
 * Shares out the pieces of a description's section among the parts of the template's section.
 * The surest matches come first: the landmarks, the samples, the slots, and then the paragraphs.
 */
export class SectionMatch {
  /** The pieces that each part has taken, in text order. */
  private readonly taken = new Map<TemplatePart, Piece[]>();
  /** The pieces that are left of each question's sample. */
  private readonly samples = new Map<Question, Piece[]>();
  /** The visible pieces that may still turn out to be an answer. */
  private readonly free: Set<Piece>;
  private readonly questions: Question[];

  constructor(
    private readonly draft: Draft,
    private readonly parts: readonly TemplatePart[],
    private readonly pieces: readonly Piece[],
    private readonly body: Span,
  ) {
    const questions = parts.filter(isQuestion);
    this.questions = questions.filter(isInWords);

    // Where the template has boxes, a line with a box is one of them, even if it was reworded.
    const hasBoxes = questions.some((question) => question.kind === 'boxes');
    const visible = pieces.filter((piece) => piece.type === 'text' || piece.type === 'code');
    this.free = new Set(visible.filter((piece) => !hasBoxes || !BOX.test(piece.text)));
  }

  answers(): Answer[] {
    const inLines = this.questions.filter((question) => this.isAnsweredInOneLine(question));
    const inParagraphs = this.questions.filter((question) => !inLines.includes(question));

    this.takeLandmarks();
    for (const question of this.questions) {
      this.takeSample(question);
    }
    for (const question of inLines) {
      this.takeLine(question);
    }
    for (const question of inLines) {
      this.takeFurtherIssues(question);
    }
    for (const question of inParagraphs) {
      this.take(question, this.freeAround(question));
    }
    for (const question of inLines) {
      this.takeContinuation(question);
    }
    this.takeStrays(inParagraphs);

    const answers = this.questions.map((question) => this.answerTo(question));
    return answers.filter((answer) => answer !== undefined);
  }

  private take(part: TemplatePart, pieces: readonly Piece[]): void {
    if (pieces.length === 0) {
      return;
    }
    const all = [...this.takenBy(part), ...pieces];
    all.sort((a, b) => a.start - b.start);
    this.taken.set(part, all);
    for (const piece of pieces) {
      this.free.delete(piece);
    }
  }

  private takenBy(part: TemplatePart): Piece[] {
    return this.taken.get(part) ?? [];
  }

  /** Finds the template's fixed lines and comments, each below the one before it. */
  private takeLandmarks(): void {
    const piecesByKey = groupBy(this.pieces, (piece) => piece.key);
    let reached = -1;
    for (const part of this.parts) {
      if (isQuestion(part)) {
        continue;
      }
      const alike = piecesByKey.get(part.key);
      const next = alike?.find((piece) => piece.start > reached);
      if (next) {
        this.take(part, [next]);
        reached = next.start;
      } else if (alike) {
        // A landmark that the author has moved up marks no place, but it is no answer either.
        this.free.delete(alike[0]);
      }
    }
  }

  /**
   * A slot takes one line. So does an issue that is asked for next to prose, to tell them apart.
   */
  private isAnsweredInOneLine(question: Question): boolean {
    if (slotOf(question)) {
      return true;
    }
    const index = this.parts.indexOf(question);
    const neighbours = [this.parts[index - 1], this.parts[index + 1]];
    return question.kind === 'issue' && neighbours.some(asksForProse);
  }

  private takeSample(question: Question): void {
    if (question.sample === '' || slotOf(question)) {
      return;
    }
    const found = findSample(question.sample, [...this.free]);
    this.samples.set(question, found);
    for (const piece of found) {
      this.free.delete(piece);
    }
  }

  /** The pieces that show where a part is: those that it has taken, or else those of its sample. */
  private piecesAt(part: TemplatePart): Piece[] {
    const sample = isQuestion(part) ? this.samples.get(part) : undefined;
    return this.taken.get(part) ?? sample ?? [];
  }

  /** The stretch in which a part must lie, between the nearest parts that have been found. */
  private gapAround(part: TemplatePart): Span {
    const index = this.parts.indexOf(part);
    const isFound = (other: TemplatePart): boolean => this.piecesAt(other).length > 0;
    const above = this.parts.slice(0, index).findLast(isFound);
    const below = this.parts.slice(index + 1).find(isFound);
    return {
      start: above ? extentOf(this.piecesAt(above)).end : this.body.start,
      end: below ? extentOf(this.piecesAt(below)).start : this.body.end,
    };
  }

  private freeAround(part: TemplatePart): Piece[] {
    const gap = this.gapAround(part);
    return [...this.free].filter((piece) => covers(gap, piece.start));
  }

  /** Finds the line that completes a slot or names the issue. A slot's line may have been moved. */
  private takeLine(question: Question): void {
    const gap = this.gapAround(question);
    const candidates = this.pieces.filter(
      (piece) => completesSlot(question, piece) && this.isUnused(piece),
    );
    const inPlace = candidates.filter((piece) => covers(gap, piece.start));

    // Prose above the slot may name issues too, so the last such line is then the slot's.
    const partAbove = this.parts[this.parts.indexOf(question) - 1];
    const line = asksForProse(partAbove) ? inPlace.at(-1) : inPlace[0];
    if (line) {
      this.take(question, [line]);
    } else if (slotOf(question)) {
      this.take(question, candidates.slice(0, 1));
    }
  }

  /** A line with a box is never free, but it may still be a slot's, as `- [x] Closes #1` is. */
  private isUnused(piece: Piece): boolean {
    if (this.free.has(piece)) {
      return true;
    }
    if (!BOX.test(piece.text)) {
      return false;
    }
    return ![...this.taken.values()].some((pieces) => pieces.includes(piece));
  }

  /** Takes the lines that name further issues, directly above or below the first one. */
  private takeFurtherIssues(question: Question): void {
    const [line] = this.takenBy(question);
    if (!line || question.kind !== 'issue') {
      return;
    }
    const index = this.pieces.indexOf(line);
    const upwards = this.pieces.slice(0, index).reverse();
    const downwards = this.pieces.slice(index + 1);
    this.take(question, this.issueLinesNextTo(line, upwards));
    this.take(question, this.issueLinesNextTo(line, downwards));
  }

  /** The unbroken run of lines that name issues. `pieces` are in order of distance from `line`. */
  private issueLinesNextTo(line: Piece, pieces: readonly Piece[]): Piece[] {
    const run: Piece[] = [];
    for (const piece of pieces) {
      const namesIssue = this.free.has(piece) && answersIssue(piece.text);
      if (!namesIssue || !this.areAdjacent(run.at(-1) ?? line, piece)) {
        break;
      }
      run.push(piece);
    }
    return run;
  }

  private areAdjacent(one: Piece, other: Piece): boolean {
    const upper = lineAt(this.draft.lines, Math.min(one.start, other.start));
    const lower = lineAt(this.draft.lines, Math.max(one.start, other.start));
    return upper.next === lower.start;
  }

  /** After a label such as `Description:`, the answer may go on in the lines below. */
  private takeContinuation(question: Question): void {
    const [line] = this.takenBy(question);
    if (!line || question.kind !== 'text' || slotOf(question)?.tail !== '') {
      return;
    }
    const below = this.freeAround(question).filter((piece) => piece.start > line.start);
    this.take(question, below);
  }

  /** Words elsewhere in the section, such as above its comment, answer its first open question. */
  private takeStrays(inParagraphs: readonly Question[]): void {
    const askedByHeading = this.questions.filter((question) => this.isAskedByHeading(question));
    const open = [...inParagraphs, ...askedByHeading].find(
      (question) => this.piecesAt(question).length === 0 && question.place !== 'code-block',
    );
    if (open) {
      this.take(open, [...this.free]);
    }
  }

  /** The heading of a section on issues asks for them even when its slot has been deleted. */
  private isAskedByHeading(question: Question): boolean {
    const hasHeading = this.body.start > 0;
    return hasHeading && question.kind === 'issue' && this.questions.length === 1;
  }

  /** A missing answer goes after the part above, and after any comments and labels below that. */
  private placeForAnswer(question: Question): Span {
    const gap = this.gapAround(question);
    const inGap = this.pieces.filter((piece) => covers(gap, piece.start));
    let offset = gap.start;
    for (const piece of inGap) {
      if (piece.type !== 'comment' && piece.type !== 'label') {
        break;
      }
      offset = piece.end;
    }
    return spanAt(offset);
  }

  /** The stretches of a sample that should be removed. Bare bullets and the like may stay. */
  private leftoversOf(sample: readonly Piece[]): Span[] {
    const hasWords = sample.some((piece) => HAS_WORDS.test(piece.key));
    return hasWords ? spansOfRuns(this.pieces, sample) : [];
  }

  private answerTo(question: Question): Answer | undefined {
    const written = this.takenBy(question);
    const [first, ...further] = written;
    if (first && slotOf(question) && completesSlot(question, first)) {
      return answerInSlot(question, first, further);
    }

    const sample = this.samples.get(question) ?? [];
    if (written.some((piece) => !BARE_BULLET.test(piece.key))) {
      // Some authors keep a sample's questions, and answer below each.
      const leftovers = this.leftoversOf(sample.filter((piece) => !piece.key.endsWith('?')));
      return { question, state: 'answered', span: extentOf(written), isInLine: false, leftovers };
    }
    if (sample.length > 0) {
      const leftovers = this.leftoversOf(sample);
      return { question, state: 'sample', span: extentOf(sample), isInLine: false, leftovers };
    }
    return this.emptyAnswer(question, first);
  }

  /** The place of a missing answer: after its bare bullet, or else on a line of its own. */
  private emptyAnswer(question: Question, bareBullet: Piece | undefined): Answer | undefined {
    if (bareBullet) {
      const span = spanAt(bareBullet.end);
      return { question, state: 'empty', span, isInLine: true, leftovers: [] };
    }
    const isDeletedSlot = slotOf(question) !== undefined && !this.isAskedByHeading(question);
    if (isDeletedSlot) {
      return undefined;
    }

    const span = this.placeForAnswer(question);
    return { question, state: 'empty', span, isInLine: false, leftovers: [] };
  }
}
