/** A pull request template, as the questions that it asks. */
import type { Role } from '../dialects/dialect';
import type { Draft } from '../draft/draft';
import type { Heading } from '../draft/sections';
import type { Span } from '../text/span';

export type QuestionKind = 'title' | 'label' | 'text' | 'issue' | 'note' | 'boxes';

/** An answer that completes a line, as in `Fixes #xxx` or `Tested on:`. */
export interface Slot {
  /**
   * What stands before the answer, such as a label or a bullet. A closing keyword belongs to the
   * answer.
   */
  lead: string;
  /** What stands after it, such as a full stop or a table's border. */
  tail: string;
}

/**
 * Where an answer goes. Labels, notes and boxes have a syntax of their own, by which they are
 * found.
 */
export type QuestionPlace = 'paragraphs' | 'code-block' | 'own-syntax' | Slot;

export interface Question {
  kind: QuestionKind;
  /**
   * Set on the one question that takes the commits' text, and on the one that takes their issues.
   */
  role?: Role;
  /** The heading, label or sentence that asks it. Empty if there is none. */
  title: string;
  /** What the template's comments say about it. */
  guidance: string;
  /** The visible text that the answer replaces. Empty if there is none. */
  sample: string;
  isOptional: boolean;
  place: QuestionPlace;
}

/** A line or a comment of the template that stays as it is. Answers are found between landmarks. */
export interface Landmark {
  /** The text by which it is recognised in a description, as `lineKey` gives it. */
  key: string;
}

/** What a template's section consists of: its questions, and the fixed lines between them. */
export type TemplatePart = Question | Landmark;

/**
 * A heading and what follows it. The span includes a comment that stands directly above the
 * heading.
 */
export interface TemplateSection extends Span {
  /** The role where there is one, else the title's plain words. Empty above the first heading. */
  id: string;
  role?: Role;
  heading?: Heading;
  isOptional: boolean;
  /** In text order. */
  parts: TemplatePart[];
}

export interface Template {
  /** The template, read as if it were a description. */
  draft: Draft;
  /** The first is what stands above the first heading. */
  sections: TemplateSection[];
  /** In text order. */
  questions: Question[];
}

/** What a description has at a question that is answered in words. */
export interface Answer {
  question: Question;
  state: 'empty' | 'sample' | 'answered';
  /**
   * The author's words, or else the sample. With neither, the place after which the answer goes.
   */
  span: Span;
  /** Whether the span starts inside a line, after a label or a bullet. */
  isInLine: boolean;
  /** What is still there of the sample, whether or not the question is answered. */
  leftovers: Span[];
}

export function isQuestion(part: TemplatePart): part is Question {
  return 'kind' in part;
}

/** The line that a question's answer completes, if it is answered that way. */
export function slotOf(question: Question): Slot | undefined {
  return typeof question.place === 'string' ? undefined : question.place;
}

/** Whether the author answers a question in words, and not with a label, a note or a tick. */
export function isInWords(question: Question): boolean {
  return question.kind === 'text' || question.kind === 'issue';
}

export function newQuestion(
  kind: QuestionKind,
  place: QuestionPlace,
  title = '',
  sample = '',
): Question {
  return { kind, title, guidance: '', sample, isOptional: false, place };
}
