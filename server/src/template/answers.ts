/** Finds a template's questions in a description, going only by the text as it is now. */
import type { Draft } from '../draft/draft';
import type { Section } from '../draft/sections';
import { groupBy } from '../text/group';
import { lineAt } from '../text/lines';
import { extentOf, spanAt, type Span } from '../text/span';
import { isInWords, isQuestion, slotOf, type Part, type Question, type Template } from './model';
import { BOX, lineKey, piecesOf, piecesWithin, type Piece } from './pieces';
import { newQuestion } from './questions';
import { answersIssue } from './slots';

/** What stands at a question that is answered in words. */
export interface Answer {
  question: Question;
  state: 'empty' | 'sample' | 'answered';
  /** The author's words, or else the sample. With neither, the place after which the answer goes. */
  span: Span;
  /** Whether the span starts inside a line, after a label or a bullet. */
  isInLine: boolean;
  /** What is still there of the sample, whether or not the question is answered. */
  leftovers: Span[];
}

const BARE_BULLET = /^(?:[-*+]|\d{1,2}\.)$/;
const HAS_WORDS = /\p{L}{2}|\.{3}|…/u;

/** Whether a line of a sample is known for one without the others. An HTML tag or a link's definition may be of use. */
const tellsAlone = ({ type, key }: Piece): boolean =>
  type === 'text' && HAS_WORDS.test(key) && !/^<\/?(?:details|summary)|^\[[^\]]+\]:/.test(key);

const isVisible = ({ type }: Piece): boolean => type === 'text' || type === 'code';

/** Matches the parts of one section with its pieces: first the landmarks, then the samples, the slots and the rest. */
class SectionMatch {
  /** The pieces that each part has taken. */
  private readonly taken = new Map<Part, Piece[]>();
  private readonly samples = new Map<Question, Piece[]>();
  private readonly free: Set<Piece>;
  private readonly questions: Question[];

  constructor(
    private readonly draft: Draft,
    private readonly parts: readonly Part[],
    private readonly pieces: readonly Piece[],
    private readonly body: Span,
  ) {
    this.questions = parts.filter(isQuestion).filter(isInWords);
    const hasBoxes = parts.some((part) => isQuestion(part) && part.kind === 'boxes');
    const isReworded = (piece: Piece): boolean => hasBoxes && BOX.test(piece.text);
    this.free = new Set(pieces.filter((piece) => isVisible(piece) && !isReworded(piece)));
  }

  answers(): Answer[] {
    this.takeLandmarks();
    const inLines = this.questions.filter((question) => this.isOneLine(question));
    const inParagraphs = this.questions.filter((question) => !inLines.includes(question));
    for (const question of this.questions) this.takeSample(question);
    for (const question of inLines) this.takeLine(question);
    for (const question of inLines) this.takeFurtherIssues(question);
    for (const question of inParagraphs) this.take(question, this.freeAround(question));
    for (const question of inLines) this.takeContinuation(question);
    this.takeStrays(inParagraphs);
    return this.questions.flatMap((question) => this.answerTo(question) ?? []);
  }

  private take(part: Part, pieces: readonly Piece[]): void {
    if (pieces.length === 0) return;
    const all = [...(this.taken.get(part) ?? []), ...pieces].sort((a, b) => a.start - b.start);
    this.taken.set(part, all);
    for (const piece of pieces) this.free.delete(piece);
  }

  private takeLandmarks(): void {
    const byKey = groupBy(this.pieces, ({ key }) => key);
    let reached = -1;
    for (const part of this.parts) {
      if (isQuestion(part)) continue;
      const alike = byKey.get(part.key) ?? [];
      const next = alike.find(({ start }) => start > reached);
      // One that the author has moved is still no answer.
      if (!next && alike[0]) this.free.delete(alike[0]);
      if (!next) continue;
      this.take(part, [next]);
      reached = next.start;
    }
  }

  /** An issue that is asked for right beside the description is told from it by its words. */
  private isOneLine(question: Question): boolean {
    if (slotOf(question)) return true;
    const index = this.parts.indexOf(question);
    const neighbours = [this.parts[index - 1], this.parts[index + 1]];
    return question.kind === 'issue' && neighbours.some((part) => this.isProse(part));
  }

  private isProse(part: Part | undefined): boolean {
    return part !== undefined && isQuestion(part) && part.kind === 'text' && part.place === 'paragraphs';
  }

  /** The whole sample if it is there, or else those of its lines that have words. */
  private takeSample(question: Question): void {
    if (question.sample === '' || slotOf(question)) return;
    const keys = question.sample.split('\n').map(lineKey);
    const free = [...this.free];
    const first = free.findIndex((_, index) => keys.every((key, line) => free[index + line]?.key === key));
    const isLeftover = (piece: Piece): boolean => keys.includes(piece.key) && tellsAlone(piece);
    const found = first < 0 ? free.filter(isLeftover) : free.slice(first, first + keys.length);
    this.samples.set(question, found);
    for (const piece of found) this.free.delete(piece);
  }

  private piecesOf(part: Part): Piece[] {
    const sample = isQuestion(part) ? this.samples.get(part) : undefined;
    return this.taken.get(part) ?? sample ?? [];
  }

  /** From the nearest part above that has been found to the nearest below. */
  private gapAround(part: Part): Span {
    const index = this.parts.indexOf(part);
    const isFound = (other: Part): boolean => this.piecesOf(other).length > 0;
    const above = this.parts.slice(0, index).findLast(isFound);
    const below = this.parts.slice(index + 1).find(isFound);
    return {
      start: above ? extentOf(this.piecesOf(above)).end : this.body.start,
      end: below ? extentOf(this.piecesOf(below)).start : this.body.end,
    };
  }

  private freeAround(part: Part): Piece[] {
    const gap = this.gapAround(part);
    return [...this.free].filter(({ start }) => gap.start <= start && start < gap.end);
  }

  private completes(question: Question, piece: Piece): boolean {
    const lead = lineKey(slotOf(question)?.lead ?? '');
    if (piece.type !== 'text') return false;
    if (/\p{L}/u.test(lead)) return piece.key.startsWith(lead);
    if (BOX.test(lead) !== BOX.test(piece.text)) return false;
    return answersIssue(piece.text.replace(BOX, '').trimStart());
  }

  private takeLine(question: Question): void {
    const gap = this.gapAround(question);
    const isUnused = (piece: Piece): boolean => this.free.has(piece) || (BOX.test(piece.text) && !this.isTaken(piece));
    const candidates = this.pieces.filter((piece) => this.completes(question, piece) && isUnused(piece));
    const inPlace = candidates.filter(({ start }) => gap.start <= start && start < gap.end);
    // The description may name issues too, so the line that is furthest from its start is the slot's.
    const followsProse = this.isProse(this.parts[this.parts.indexOf(question) - 1]);
    const line = followsProse ? inPlace.at(-1) : inPlace[0];
    const elsewhere = slotOf(question) ? candidates.slice(0, 1) : [];
    this.take(question, line ? [line] : elsewhere);
  }

  private isTaken(piece: Piece): boolean {
    return [...this.taken.values()].some((pieces) => pieces.includes(piece));
  }

  /** Lines that name further issues, directly above or below the first. */
  private takeFurtherIssues(question: Question): void {
    const [line] = this.taken.get(question) ?? [];
    if (!line || question.kind !== 'issue') return;
    const further: Piece[] = [];
    for (const step of [-1, 1]) {
      let neighbour = line;
      for (let index = this.pieces.indexOf(line) + step; ; index += step) {
        const piece = this.pieces[index];
        if (!piece || !this.free.has(piece) || !answersIssue(piece.text) || !this.areAdjacent(neighbour, piece)) break;
        further.push(piece);
        neighbour = piece;
      }
    }
    this.take(question, further);
  }

  private areAdjacent(one: Piece, other: Piece): boolean {
    const upper = lineAt(this.draft.lines, Math.min(one.start, other.start));
    const lower = lineAt(this.draft.lines, Math.max(one.start, other.start));
    return upper.next === lower.start;
  }

  /** After a label such as `Description:`, the answer may go on below. */
  private takeContinuation(question: Question): void {
    const [line] = this.taken.get(question) ?? [];
    if (!line || question.kind !== 'text' || slotOf(question)?.tail !== '') return;
    const below = this.freeAround(question).filter(({ start }) => start > line.start);
    this.take(question, below);
  }

  /** What the author wrote elsewhere in the section, such as above its comment, answers its first open question. */
  private takeStrays(inParagraphs: readonly Question[]): void {
    const candidates = [...inParagraphs, ...this.questions.filter((question) => this.isAskedByHeading(question))];
    const open = candidates.find((question) => this.piecesOf(question).length === 0 && question.place !== 'code-block');
    if (open) this.take(open, [...this.free]);
  }

  /** A section on issues asks for them even when its slot has been deleted. */
  private isAskedByHeading(question: Question): boolean {
    return question.kind === 'issue' && this.questions.length === 1 && this.body.start > 0;
  }

  /** After the part above, and after any comments and labels that follow that. */
  private placeForAnswer(question: Question): Span {
    const gap = this.gapAround(question);
    let place = gap.start;
    for (const piece of this.pieces.filter(({ start }) => gap.start <= start && start < gap.end)) {
      if (piece.type !== 'comment' && piece.type !== 'label') break;
      place = piece.end;
    }
    return spanAt(place);
  }

  private answerTo(question: Question): Answer | undefined {
    const written = this.taken.get(question) ?? [];
    const sample = this.samples.get(question) ?? [];
    const [first] = written;
    if (first && slotOf(question) && this.completes(question, first)) return answerInSlot(question, written);

    const isAnswered = written.some(({ key }) => !BARE_BULLET.test(key));
    // Some authors keep a sample's questions, and answer below each.
    const unwanted = isAnswered ? sample.filter(({ key }) => !key.endsWith('?')) : sample;
    const leftovers = unwanted.some(({ key }) => HAS_WORDS.test(key)) ? extentsOf(this.pieces, unwanted) : [];
    const isInLine = false;
    if (isAnswered) return { question, state: 'answered', span: extentOf(written), isInLine, leftovers };
    if (first && sample.length === 0)
      return { question, state: 'empty', span: spanAt(first.end), isInLine: true, leftovers };
    if (sample.length > 0) return { question, state: 'sample', span: extentOf(sample), isInLine, leftovers };
    if (slotOf(question) && !this.isAskedByHeading(question)) return undefined;
    return { question, state: 'empty', span: this.placeForAnswer(question), isInLine, leftovers };
  }
}

/** One span for each run of `chosen` pieces that nothing else interrupts. */
function extentsOf(all: readonly Piece[], chosen: readonly Piece[]): Span[] {
  const wanted = new Set(chosen);
  const runs: Span[] = [];
  let run: Span | undefined;
  for (const piece of all) {
    if (!wanted.has(piece)) run = undefined;
    else if (run) run.end = piece.end;
    else runs.push((run = extentOf([piece])));
  }
  return runs;
}

/** How much of a line its lead takes. The author may have ticked the lead's box, or changed its blanks. */
function lengthOfLead(line: string, lead: string): number {
  if (!/\p{L}/u.test(lead)) return (BOX.exec(line) ?? /^(?:[-*+]|\d{1,2}\.)(?= )/.exec(line))?.[0].length ?? 0;
  const wanted = lineKey(lead);
  for (let length = Math.min(wanted.length, line.length) - 2; length < line.length; length++) {
    if (lineKey(line.slice(0, Math.max(0, length))) === wanted) return length;
  }
  return line.length;
}

function answerInSlot(question: Question, lines: readonly Piece[]): Answer {
  const { lead = '', tail = '' } = slotOf(question) ?? {};
  const [first] = lines;
  const { start: lineStart, end: textEnd } = extentOf(lines);
  const line = first?.text ?? '';
  const leadLength = lengthOfLead(line, lead);
  const hasTail = tail !== '' && lines.length === 1 && line.slice(leadLength).endsWith(tail);
  const rest = line.slice(leadLength, hasTail ? -tail.length : undefined);
  const words = rest.trim();

  if (words === '' && lines.length === 1)
    return { question, state: 'empty', span: spanAt(lineStart + leadLength), isInLine: true, leftovers: [] };
  const start = words === '' ? (lines[1]?.start ?? textEnd) : lineStart + leadLength + rest.indexOf(words);
  const span = { start, end: lines.length > 1 ? textEnd : start + words.length };
  const isSample = lines.length === 1 && lineKey(words) === lineKey(question.sample);
  return {
    question,
    state: isSample ? 'sample' : 'answered',
    span,
    isInLine: leadLength > 0,
    leftovers: isSample ? [span] : [],
  };
}

/** A section that the template lacks, but that is known by its wording or required by the config. */
function partsOfOwnSection({ role, heading }: Section): Part[] {
  if (role === 'kind' || role === 'release-note' || role === 'docs') return [];
  const question = newQuestion(role === 'issues' ? 'issue' : 'text', 'paragraphs', heading.title);
  return [{ ...question, role, isOptional: role === 'reviewer-notes' }];
}

/** The sections of a description that have questions, each with the template's parts for it. */
function pairSections(draft: Draft, template: Template): { section: Section; parts: Part[] }[] {
  const unpaired = groupBy(template.sections.slice(1), ({ id }) => id);
  return draft.sections.flatMap((section) => {
    const counterpart = unpaired.get(section.id)?.shift();
    if (counterpart) return { section, parts: counterpart.parts };
    return section.exact ? { section, parts: partsOfOwnSection(section) } : [];
  });
}

const isDescription = (part: Part): boolean => isQuestion(part) && part.role === 'description';

/** Without its heading, the description is whatever stands above the first one. With it, it is only there. */
function partsAtTop(template: Template, headed: readonly Part[]): Part[] {
  const parts = template.sections[0]?.parts ?? [];
  if (headed.some(isDescription)) return parts.filter((part) => !isDescription(part));
  if (parts.some(isDescription)) return parts;
  return [...parts, { ...newQuestion('text', 'paragraphs'), role: 'description' }];
}

/** In text order. A question whose section or slot has been deleted has no place, and is left out. */
export function answersIn(draft: Draft, template: Template): Answer[] {
  const pieces = piecesOf(draft);
  const pairs = pairSections(draft, template);
  const match = (parts: readonly Part[], body: Span): Answer[] =>
    new SectionMatch(draft, parts, piecesWithin(pieces, body), body).answers();
  const startOf = (index: number): number => pairs[index]?.section.start ?? draft.text.length;

  const topParts = partsAtTop(
    template,
    pairs.flatMap(({ parts }) => parts),
  );
  const atTop = match(topParts, { start: 0, end: startOf(0) });
  const below = pairs.flatMap(({ section, parts }, index) =>
    match(parts, { start: section.body.start, end: startOf(index + 1) }),
  );
  return [...atTop, ...below].sort((a, b) => a.span.start - b.span.start);
}
