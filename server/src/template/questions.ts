/** Turns the passages of one section into its questions, and the landmarks between them. */
import type { Role } from '../dialects/dialect';
import {
  isInWords,
  isQuestion,
  newQuestion,
  type TemplatePart,
  type Question,
  type QuestionKind,
} from './model';
import type { Purpose, TemplatePassage } from './passages';
import { BOX } from './pieces';
import type { SlotLine } from './slots';
import {
  asksForDescription,
  asksForIssue,
  asksForWords,
  soundsOptional,
  titleAsksForDescription,
  titleAsksForIssue,
  titleOnlyTells,
} from './wording';

/** One section of a template, with all that decides which questions it asks. */
export interface SectionContent {
  /** The heading's title. It is empty above the first heading. */
  title: string;
  role?: Role;
  passages: TemplatePassage[];
  /** The comment that stands directly above the heading. */
  commentAbove: string;
  /** Whether a deeper heading follows at once. */
  hasSubsections: boolean;
  /** Whether the project's release note belongs in the section. */
  isForNote: boolean;
  /** Whether a `/kind` command belongs in the section. */
  isForLabel: boolean;
}

/** An HTML comment's text, without its `<!--` and `-->`. */
export function wordsOfComment(comment: string): string {
  return comment.replace(/^<!-+|-+>$/g, '').trim();
}

function landmarksOf(passage: TemplatePassage): TemplatePart[] {
  return passage.pieces.map((piece) => ({ key: piece.key }));
}

/** A question that is answered in paragraphs. Its wording tells whether it asks for an issue. */
function paragraphQuestion(title: string, sample = ''): Question {
  const isForIssue = titleAsksForIssue(title) || asksForIssue(sample);
  return newQuestion(isForIssue ? 'issue' : 'text', 'paragraphs', title, sample);
}

/** Collects the parts of a section. Comments become the guidance of the next question asked. */
class PartList {
  readonly list: TemplatePart[] = [];
  /** The words of the comments that have been passed since the last question. */
  private comments: string[] = [];

  get questions(): Question[] {
    return this.list.filter(isQuestion);
  }

  /** The question that the last passage asked, if it is answered in paragraphs. */
  get openQuestion(): Question | undefined {
    const last = this.list.at(-1);
    if (!last || !isQuestion(last)) {
      return undefined;
    }
    return last.place === 'paragraphs' ? last : undefined;
  }

  addComment(comment: string): void {
    this.comments.push(wordsOfComment(comment));
  }

  addLandmarks(landmarks: readonly TemplatePart[]): void {
    this.list.push(...landmarks);
  }

  ask(question: Question): void {
    this.list.push(question);
    this.giveCommentsTo(question);
  }

  /** Labels, the note and boxes are each one question, however many lines they take. */
  askOnce(kind: QuestionKind, title: string): void {
    if (this.list.findLast(isQuestion)?.kind !== kind) {
      this.ask(newQuestion(kind, 'own-syntax', title));
    }
  }

  giveCommentsTo(question: Question | undefined): void {
    if (question) {
      question.guidance = [question.guidance, ...this.comments].join('\n\n').trim();
    }
    this.comments = [];
  }
}

/** Samples in a row are replaced together, unless only one of them is about issues. */
function addSample(parts: PartList, title: string, sample: string): void {
  const question = paragraphQuestion(title, sample);
  const open = parts.openQuestion;
  if (open && (open.kind === question.kind || open.sample === '')) {
    open.sample = `${open.sample}\n${sample}`.trim();
  } else {
    parts.ask(question);
  }
}

/** A slot with a box, like `- [ ] Closes #xxx`, is also one of the section's boxes. */
function addSlot(parts: PartList, title: string, line: string, slot: SlotLine): void {
  if (BOX.test(line)) {
    parts.askOnce('boxes', title);
  }
  parts.ask(newQuestion(slot.kind, slot.place, slot.title || title, slot.sample));
}

/** An empty code block is an optional question, whose answer goes above the closing fence. */
function addEmptyCode(parts: PartList, title: string, block: TemplatePassage): void {
  const lines = landmarksOf(block);
  parts.addLandmarks(lines.slice(0, -1));
  parts.ask({ ...newQuestion('text', 'code-block', title), isOptional: true });
  parts.addLandmarks(lines.slice(-1));
}

/** Adds what a passage stands for: a question, landmarks, or both. `title` is its section's. */
function addPassage(parts: PartList, title: string, passage: TemplatePassage): void {
  if (passage.slot) {
    addSlot(parts, title, passage.text, passage.slot);
    return;
  }
  switch (passage.purpose) {
    case 'sample':
      addSample(parts, title, passage.text);
      break;
    case 'preset':
      parts.ask(paragraphQuestion(title));
      break;
    case 'label':
    case 'note':
      parts.askOnce(passage.purpose, title);
      break;
    case 'empty-code':
      addEmptyCode(parts, title, passage);
      break;
    case 'comment':
      parts.addComment(passage.text);
      parts.addLandmarks(landmarksOf(passage));
      break;
    case 'boxes':
      parts.askOnce('boxes', title);
      parts.addLandmarks(landmarksOf(passage));
      break;
    default:
      parts.addLandmarks(landmarksOf(passage));
  }
}

/**
 * Whether a passage is where the question above it is answered, which then needs no other place.
 */
function takesAnswer(question: Question, passage: TemplatePassage): boolean {
  if (passage.slot) {
    return question.kind === 'issue' && passage.slot.kind === 'issue';
  }

  // What a comment asks for is not answered by the boxes that happen to follow it.
  const isAskedByComment = question.title === '';
  if (isAskedByComment) {
    return passage.purpose === 'sample';
  }
  return !['statement', 'prompt', 'comment'].includes(passage.purpose);
}

/** `---`, `* * *`. */
const HORIZONTAL_RULE = /^(?:[-*_] *){3,}$/;

/** Whether a passage is meant to be read before the section's heading is answered. */
function isPreamble(passage: TemplatePassage, section: SectionContent): boolean {
  if (passage.purpose === 'comment') {
    return true;
  }
  if (passage.purpose !== 'statement' || section.role === 'description') {
    return false;
  }
  return !HORIZONTAL_RULE.test(passage.text);
}

/** The passages that stand above the answer to a section's heading. */
function preambleOf(section: SectionContent): TemplatePassage[] {
  const end = section.passages.findIndex((passage) => !isPreamble(passage, section));
  return end < 0 ? section.passages : section.passages.slice(0, end);
}

function hasPassage(section: SectionContent, ...purposes: Purpose[]): boolean {
  return section.passages.some((passage) => purposes.includes(passage.purpose));
}

/** Whether a section has a slot like `Fixes #`, and nothing else to fill in. */
function hasOnlyIssueSlots(section: SectionContent): boolean {
  if (!hasPassage(section, 'slot') || hasPassage(section, 'boxes', 'note', 'label')) {
    return false;
  }
  return section.passages.every(({ slot }) => !slot || slot.kind === 'issue');
}

/** Whether a passage is a comment like `<!-- Describe your change. -->`. */
function isAskingComment(passage: TemplatePassage): boolean {
  return passage.purpose === 'comment' && asksForWords(wordsOfComment(passage.text));
}

/** Whether the heading asks for words that no sample, slot or prompt below it stands for. */
function headingAsks(section: SectionContent): boolean {
  const { title } = section;
  if (title === '' || hasPassage(section, 'sample', 'preset', 'prompt')) {
    return false;
  }
  if (section.role === 'description') {
    return true;
  }
  // "## Summary" wants more than the `Fixes #` below it.
  if (hasOnlyIssueSlots(section) && titleAsksForDescription(title)) {
    return true;
  }
  if (section.isForNote || hasPassage(section, 'slot', 'label', 'note', 'empty-code')) {
    return false;
  }
  // Boxes or subsections answer the heading, unless a comment above them asks for words too.
  if (hasPassage(section, 'boxes') || section.hasSubsections) {
    return preambleOf(section).some(isAskingComment) && !titleOnlyTells(title);
  }
  if (section.isForLabel || !titleOnlyTells(title)) {
    return true;
  }
  // A title such as "Before" is a question after all, if there is nothing to read under it.
  return !hasPassage(section, 'statement') && !/check ?list/i.test(title);
}

function questionOfHeading(section: SectionContent): Question {
  const { title, role, passages } = section;
  if (section.isForLabel) {
    return newQuestion('label', 'own-syntax', title);
  }
  if (role === 'description') {
    return newQuestion('text', 'paragraphs', title);
  }

  const question = paragraphQuestion(title);
  if (role === 'issues') {
    question.kind = 'issue';
  }
  // What the section shows already, such as a list to choose from, may be answer enough.
  const showsSomething = passages.some((passage) => passage.purpose !== 'comment');
  question.isOptional = section.hasSubsections || showsSomething;
  return question;
}

/** The question of a comment above the first heading, if it asks for the issue or description. */
function questionOfTopComment(comment: string): Question | undefined {
  const words = wordsOfComment(comment);
  if (asksForIssue(words)) {
    return { ...newQuestion('issue', 'paragraphs'), isOptional: true };
  }
  if (asksForDescription(words)) {
    return newQuestion('text', 'paragraphs');
  }
  return undefined;
}

/** The question that a passage asks, to be answered below it and below any comments that follow. */
function questionRaisedBy(
  passage: TemplatePassage,
  { title, passages }: SectionContent,
): Question | undefined {
  if (passage.purpose === 'prompt') {
    return paragraphQuestion(passage.text);
  }
  if (passage.purpose !== 'comment') {
    return undefined;
  }
  if (title === '') {
    return questionOfTopComment(passage.text);
  }

  // "If so, describe the impact below" may follow a pair of boxes.
  const isLastAfterBoxes = passage === passages.at(-1) && passages.at(-2)?.purpose === 'boxes';
  if (isLastAfterBoxes && !titleOnlyTells(title) && isAskingComment(passage)) {
    return { ...paragraphQuestion(title), isOptional: true };
  }
  return undefined;
}

/** Adds a section's passages in order, with each question at the place where it is answered. */
function addPassages(parts: PartList, section: SectionContent): void {
  const { title, passages } = section;
  const headingAnswerIndex = headingAsks(section) ? preambleOf(section).length : undefined;
  // A question that has been raised waits here until the comments that explain it have passed.
  let waiting: Question | undefined;

  for (const [index, passage] of passages.entries()) {
    const raised = questionRaisedBy(passage, section);
    const isMoreGuidance =
      passage.purpose === 'comment' && (!raised || raised.kind === waiting?.kind);
    if (waiting && !isMoreGuidance) {
      if (!takesAnswer(waiting, passage)) {
        parts.ask(waiting);
      }
      waiting = undefined;
    }
    if (index === headingAnswerIndex) {
      parts.ask(questionOfHeading(section));
    }
    addPassage(parts, title, passage);
    waiting ??= raised;
  }

  if (waiting) {
    parts.ask(waiting);
  }
  if (headingAnswerIndex === passages.length) {
    parts.ask(questionOfHeading(section));
  }
}

/** A section's questions and landmarks, in text order. */
export function partsOf(section: SectionContent): TemplatePart[] {
  const parts = new PartList();
  if (section.commentAbove !== '') {
    parts.addComment(section.commentAbove);
  }
  addPassages(parts, section);

  const asksForNote = parts.questions.some((question) => question.kind === 'note');
  if (section.isForNote && !asksForNote) {
    parts.askOnce('note', section.title);
  }
  // Comments at the section's end explain its last question.
  parts.giveCommentsTo(parts.questions.at(-1));

  for (const question of parts.questions.filter(isInWords)) {
    const titles = `${section.title} ${question.title}`;
    question.isOptional ||= soundsOptional(titles, question.guidance || question.sample);
  }
  return parts.list;
}
