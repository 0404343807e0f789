/** Turns the passages of one section into its questions, and the landmarks between them. */
import type { Role } from '../dialects/dialect';
import { isInWords, isQuestion, type Part, type Question, type QuestionKind, type QuestionPlace } from './model';
import type { Passage } from './passages';
import { BOX } from './pieces';
import {
  asksForDescription,
  asksForIssue,
  asksForWords,
  soundsOptional,
  titleAsksForDescription,
  titleAsksForIssue,
  titleOnlyTells,
} from './wording';

export interface SectionText {
  /** Empty above the first heading. */
  title: string;
  role?: Role;
  passages: Passage[];
  /** The comment that stands directly above the heading. */
  commentAbove: string;
  /** Whether a deeper heading follows at once. */
  hasSubsections: boolean;
  /** Whether the project's note belongs there. */
  isForNote: boolean;
  /** Whether a `/kind` command does. */
  isForLabel: boolean;
}

export const wordsOfComment = (comment: string): string => comment.replace(/^<!-+|-+>$/g, '').trim();

export function newQuestion(kind: QuestionKind, place: QuestionPlace, title = '', sample = ''): Question {
  return { kind, title, guidance: '', sample, isOptional: false, place };
}

const landmarksOf = ({ pieces }: Passage): Part[] => pieces.map(({ key }) => ({ key }));

function paragraphsFor(title: string, sample = ''): Question {
  const isForIssue = titleAsksForIssue(title) || asksForIssue(sample);
  return newQuestion(isForIssue ? 'issue' : 'text', 'paragraphs', title, sample);
}

/** The parts of a section so far. Each comment is guidance for the question that it stands beside. */
class Parts {
  readonly list: Part[] = [];
  private comments: string[] = [];

  get questions(): Question[] {
    return this.list.filter(isQuestion);
  }

  /** The question that the last passage asked, if it is answered in paragraphs. */
  get openQuestion(): Question | undefined {
    const last = this.list.at(-1);
    return last && isQuestion(last) && last.place === 'paragraphs' ? last : undefined;
  }

  addComment(comment: string): void {
    this.comments.push(wordsOfComment(comment));
  }

  addLandmarks(passage: Passage): void {
    for (const landmark of landmarksOf(passage)) this.list.push(landmark);
  }

  ask(question: Question): void {
    this.list.push(question);
    this.explain(question);
  }

  /** Labels, the note and boxes are each one question, however many lines they take. */
  askOnce(kind: QuestionKind, title: string): void {
    if (this.list.findLast(isQuestion)?.kind !== kind) this.ask(newQuestion(kind, 'own-syntax', title));
  }

  /** Gives a question the comments that have been passed since the last one. */
  explain(question: Question | undefined): void {
    if (question) question.guidance = [question.guidance, ...this.comments].join('\n\n').trim();
    this.comments = [];
  }
}

/** Samples that follow one another are replaced together, unless only one of them is about issues. */
function addSample(parts: Parts, title: string, sample: string): void {
  const question = paragraphsFor(title, sample);
  const open = parts.openQuestion;
  if (open && (open.kind === question.kind || open.sample === '')) open.sample = `${open.sample}\n${sample}`.trim();
  else parts.ask(question);
}

function addPassage(parts: Parts, passage: Passage, { title }: SectionText): void {
  const { purpose, text, slot } = passage;
  if (slot) {
    if (BOX.test(text)) parts.askOnce('boxes', title);
    parts.ask({ ...newQuestion(slot.kind, slot.place), ...slot, title: slot.title || title });
  } else if (purpose === 'sample') addSample(parts, title, text);
  else if (purpose === 'preset') parts.ask(paragraphsFor(title));
  else if (purpose === 'label' || purpose === 'note') parts.askOnce(purpose, title);
  else if (purpose === 'empty-code') {
    const question = { ...newQuestion('text', 'code-block', title), isOptional: true };
    const landmarks = landmarksOf(passage);
    parts.list.push(...landmarks.slice(0, -1));
    parts.ask(question);
    parts.list.push(...landmarks.slice(-1));
  } else {
    if (purpose === 'comment') parts.addComment(text);
    if (purpose === 'boxes') parts.askOnce('boxes', title);
    parts.addLandmarks(passage);
  }
}

/** Whether a passage is where the question above it is answered, so that it needs no place of its own. */
function takesAnswer(question: Question, passage?: Passage): boolean {
  if (passage?.slot) return question.kind === 'issue' && passage.slot.kind === 'issue';
  // What a comment asks for is not answered by the boxes that happen to follow it.
  if (question.title === '') return passage?.purpose === 'sample';
  return passage !== undefined && !['statement', 'prompt', 'comment'].includes(passage.purpose);
}

const isRule = ({ text }: Passage): boolean => /^(?:[-*_] *){3,}$/.test(text);

/** Where a heading's own answer goes: below its comments and what it has to say, and above anything else. */
function indexForAnswer({ passages, role }: SectionText): number {
  const isGuidance = (passage: Passage): boolean => {
    if (passage.purpose === 'comment') return true;
    return passage.purpose === 'statement' && role !== 'description' && !isRule(passage);
  };
  const index = passages.findIndex((passage) => !isGuidance(passage));
  return index < 0 ? passages.length : index;
}

/** Whether the heading asks for words that no sample, slot or prompt below it stands for. */
function headingAsks(section: SectionText): boolean {
  const { title, role, passages, hasSubsections, isForNote } = section;
  const has = (...purposes: Passage['purpose'][]): boolean => passages.some((it) => purposes.includes(it.purpose));
  if (title === '' || has('sample', 'preset', 'prompt')) return false;
  if (role === 'description') return true;
  const isOnlyIssue = passages.every(({ slot }) => !slot || slot.kind === 'issue') && !has('boxes', 'note', 'label');
  if (isOnlyIssue && has('slot') && titleAsksForDescription(title)) return true;
  if (isForNote || has('slot', 'label', 'note', 'empty-code')) return false;
  const comments = passages.slice(0, indexForAnswer(section)).filter(({ purpose }) => purpose === 'comment');
  const isAskedInComment = comments.some(({ text }) => asksForWords(wordsOfComment(text)));
  if (has('boxes') || hasSubsections) return isAskedInComment && !titleOnlyTells(title);
  return section.isForLabel || !titleOnlyTells(title) || (!has('statement') && !/check ?list/i.test(title));
}

function questionOfHeading(section: SectionText): Question {
  const { title, role, passages } = section;
  if (section.isForLabel) return newQuestion('label', 'own-syntax', title);
  const question = paragraphsFor(title);
  if (role === 'issues') question.kind = 'issue';
  if (role === 'description') return { ...question, kind: 'text' };
  // What the section shows already, such as a list to choose from, may be all the answer that it needs.
  const showsSomething = passages.some(({ purpose }) => purpose !== 'comment');
  return { ...question, isOptional: section.hasSubsections || showsSomething };
}

/** Above the first heading, a comment that asks for the description or the issue is a question of its own. */
function questionOfComment(comment: string): Question | undefined {
  const words = wordsOfComment(comment);
  if (asksForIssue(words)) return { ...newQuestion('issue', 'paragraphs'), isOptional: true };
  return asksForDescription(words) ? newQuestion('text', 'paragraphs') : undefined;
}

/** The question that a passage asks, to be answered below it and below any comments that follow. */
function questionRaisedBy(passage: Passage, { title, passages }: SectionText): Question | undefined {
  if (passage.purpose === 'prompt') return paragraphsFor(passage.text);
  if (passage.purpose !== 'comment') return undefined;
  if (title === '') return questionOfComment(passage.text);
  // "If so, describe the impact below" may follow a pair of boxes.
  const endsBoxes = passage === passages.at(-1) && passages.at(-2)?.purpose === 'boxes' && !titleOnlyTells(title);
  const isAsking = endsBoxes && asksForWords(wordsOfComment(passage.text));
  return isAsking ? { ...paragraphsFor(title), isOptional: true } : undefined;
}

export function partsOf(section: SectionText): Part[] {
  const { title, passages, commentAbove, isForNote } = section;
  const parts = new Parts();
  if (commentAbove !== '') parts.addComment(commentAbove);
  const answerIndex = headingAsks(section) ? indexForAnswer(section) : -1;
  let waiting: Question | undefined;

  for (const [index, passage] of [...passages, undefined].entries()) {
    const raised = passage && questionRaisedBy(passage, section);
    const isMoreGuidance = passage?.purpose === 'comment' && (!raised || raised.kind === waiting?.kind);
    if (waiting && !isMoreGuidance) {
      if (!takesAnswer(waiting, passage)) parts.ask(waiting);
      waiting = undefined;
    }
    if (index === answerIndex) parts.ask(questionOfHeading(section));
    if (passage) addPassage(parts, passage, section);
    waiting ??= raised;
  }
  if (isForNote && !parts.questions.some(({ kind }) => kind === 'note')) parts.askOnce('note', title);
  parts.explain(parts.questions.at(-1));

  for (const question of parts.questions.filter(isInWords)) {
    const { guidance, sample } = question;
    question.isOptional ||= soundsOptional(`${title} ${question.title}`, guidance || sample);
  }
  return parts.list;
}
