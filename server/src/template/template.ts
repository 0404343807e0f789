/**
 * Reads a template into its sections and questions, once. The form, `new`, `guide` and the rules
 * all use the result.
 */
import { LRUCache } from 'lru-cache';
import type { NoteForm } from '../dialects/dialect';
import { parseDraft, type Draft } from '../draft/draft';
import { PARAGRAPH_LEVEL, type Heading } from '../draft/sections';
import { KUBERNETES } from '../profile/built-in';
import { labellerOf, type Profile } from '../profile/profile';
import { lineAt } from '../text/lines';
import { findCovering, findOverlapping, indexBefore, textOf, type Span } from '../text/span';
import { plainWords } from '../text/words';
import type { TemplatePart } from './model';
import {
  isQuestion,
  newQuestion,
  type Question,
  type Template,
  type TemplateSection,
} from './model';
import type { TemplatePassage } from './passages';
import { passagesOf } from './passages';
import { piecesOf, piecesWithin, type Piece } from './pieces';
import { partsOf, wordsOfComment } from './questions';
import { assignRoles } from './roles';
import {
  asksForWords,
  isPlaceMark,
  removalAskedBy,
  soundsOptional,
  titleAsksForDescription,
  titleOnlyTells,
} from './wording';

/** Reads a template, or a description that stands in for one, with the parser of drafts. */
export function parseTemplate(text: string, form?: NoteForm): Draft {
  const profile = { ...KUBERNETES, sections: [], template: text, note: form };
  const normalised = text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  return parseDraft(normalised, profile, '');
}

/** The role of the section that a heading starts, if the parser knows its title. */
function roleOf(draft: Draft, heading: Heading): TemplateSection['role'] {
  const section = findCovering(draft.sections, heading.start);
  return section?.heading === heading ? section.role : undefined;
}

/**
 * Words in bold start a section if they label an answer, but not if they greet or open a sentence.
 */
function startsSection(draft: Draft, heading: Heading): boolean {
  if (heading.level < PARAGRAPH_LEVEL || roleOf(draft, heading)) {
    return true;
  }
  const isSentence = /[.!]$/.test(heading.title);
  if (isSentence || removalAskedBy(heading.title)) {
    return false;
  }

  const line = lineAt(draft.lines, heading.end);
  const restOfLine = draft.prose.slice(heading.end, line.end).trim();
  if (restOfLine === '' || isPlaceMark(restOfLine)) {
    return true;
  }
  return asksForWords(restOfLine) && !titleOnlyTells(heading.title);
}

/**
 * A comment that touches the heading below it, and has a blank line above, explains that heading.
 */
function commentAbove({ text, comments }: Draft, heading: Heading): Span | undefined {
  const comment = comments[indexBefore(comments, heading.start)];
  if (!comment || text.slice(comment.end, heading.start) !== '\n') {
    return undefined;
  }
  const isAfterBlankLine = comment.start === 0 || text.endsWith('\n\n', comment.start);
  return isAfterBlankLine ? comment : undefined;
}

/** "Optional: …", "_If applicable, …_". */
const OPENS_AS_OPTIONAL = /^\W*(?:optional|if (?:it applies|applicable|any|relevant))\b/i;
/** "Screenshots (optional)", "Issue (if any)". */
const OPTIONAL_ASIDE = /\((?:optional|if (?:applicable|any))\b/i;

function saysOptional(text: string): boolean {
  return OPENS_AS_OPTIONAL.test(text) || OPTIONAL_ASIDE.test(text);
}

/** A line that offers a label to choose: `/kind bug`, `> /area network`. */
const OFFERED_COMMAND = /^[> ]{0,4}\/(?:kind|area|sig) [a-z]/m;

/** What opens a section. The one above the first heading has neither of these. */
interface SectionOpening {
  heading?: Heading;
  /** The comment above the heading, if there is one. */
  comment?: Span;
}

function startOf({ heading, comment }: SectionOpening): number {
  return comment?.start ?? heading?.start ?? 0;
}

/** What the project's conventions say about the template's questions. */
interface TemplateConventions {
  form?: NoteForm;
  /** Whether commands such as `/kind` set labels. */
  hasLabels: boolean;
}

interface ParsedTemplate extends TemplateConventions {
  draft: Draft;
  pieces: Piece[];
}

/** Whether the project's release note is written under a heading. */
function isNoteHeading({ draft, form }: ParsedTemplate, heading: Heading): boolean {
  const holders = draft.notes.map((note) => note.holder);
  if (findOverlapping(holders, heading)) {
    return true;
  }
  return form !== undefined && roleOf(draft, heading) === 'release-note';
}

/** Whether a label's command is written under a heading, going by its title or what it offers. */
function isLabelHeading(
  { draft, hasLabels }: ParsedTemplate,
  heading: Heading,
  body: Span,
): boolean {
  if (!hasLabels) {
    return false;
  }
  const role = roleOf(draft, heading);
  if (role !== undefined) {
    return role === 'kind';
  }
  return !titleAsksForDescription(heading.title) && OFFERED_COMMAND.test(textOf(draft.text, body));
}

/** Beside a note or a label, instructions stay. They explain it, and ask for no further answer. */
function keepInstructions(passages: readonly TemplatePassage[]): void {
  for (const passage of passages) {
    if (passage.purpose === 'sample' || passage.purpose === 'prompt') {
      passage.purpose = 'statement';
    }
  }
}

/** The questions and landmarks between a section's opening and the next one. */
function readParts(
  template: ParsedTemplate,
  opening: SectionOpening,
  body: Span,
  next?: SectionOpening,
): TemplatePart[] {
  const { draft, pieces } = template;
  const { heading, comment } = opening;
  const isForNote = heading !== undefined && isNoteHeading(template, heading);
  const isForLabel = heading !== undefined && isLabelHeading(template, heading, body);

  const passages = passagesOf(draft, piecesWithin(pieces, body), heading);
  if (isForNote || isForLabel) {
    keepInstructions(passages);
  }

  return partsOf({
    title: heading?.title ?? '',
    role: heading && roleOf(draft, heading),
    passages,
    commentAbove: comment ? textOf(draft.text, comment) : '',
    hasSubsections: heading !== undefined && (next?.heading?.level ?? 0) > heading.level,
    isForNote,
    isForLabel,
  });
}

function readSection(
  template: ParsedTemplate,
  opening: SectionOpening,
  next?: SectionOpening,
): TemplateSection {
  const { draft, pieces } = template;
  const { heading } = opening;
  const end = next ? startOf(next) : draft.text.length;
  const body = { start: heading?.end ?? 0, end };

  const parts = readParts(template, opening, body, next);
  // In a description, the comment above the next heading ends this section's last answer.
  if (next?.comment) {
    parts.push({ key: findCovering(pieces, next.comment.start)?.key ?? '' });
  }

  const role = heading && roleOf(draft, heading);
  const id = role ?? plainWords(heading?.title ?? '');
  const isOptional =
    heading !== undefined && [heading, body].some((span) => saysOptional(textOf(draft.text, span)));
  return { start: startOf(opening), end, id, role, heading, isOptional, parts };
}

/** A template has no place for the title, but its comments may say how to write one. */
function titleQuestion({ text, comments }: Draft): Question {
  const commentTexts = comments.map((comment) => wordsOfComment(textOf(text, comment)));
  const lines = commentTexts.flatMap((words) => words.split('\n'));
  const advice = lines.filter((line) => /\btitle\b/i.test(line)).map((line) => line.trim());
  return { ...newQuestion('title', 'own-syntax'), guidance: advice.join('\n') };
}

/** Makes the subsections of an optional section optional, like "Before" under "Screenshots". */
function markOptionalSubsections(sections: readonly TemplateSection[]): void {
  // The level of the optional heading that the loop is under, if it is under one.
  let optionalLevel = Infinity;
  for (const { heading, parts } of sections) {
    const level = heading?.level ?? 0;
    if (level <= optionalLevel) {
      optionalLevel = soundsOptional(heading?.title ?? '', '') ? level : Infinity;
      continue;
    }
    for (const question of parts.filter(isQuestion)) {
      question.isOptional = true;
    }
  }
}

/**
 * A long template has some 50 lines and comments. Each question is looked for in every draft, so
 * their number is limited.
 */
const MOST_PIECES = 200;

function readTemplate(text: string, conventions: TemplateConventions): Template {
  const draft = parseTemplate(text, conventions.form);
  const parsed = { ...conventions, draft, pieces: piecesOf(draft).slice(0, MOST_PIECES) };
  const openings = draft.headings
    .slice(0, MOST_PIECES)
    .filter((heading) => startsSection(draft, heading))
    .map((heading) => ({ heading, comment: commentAbove(draft, heading) }));

  const top = readSection(parsed, {}, openings[0]);
  const headed = openings.map((opening, index) =>
    readSection(parsed, opening, openings[index + 1]),
  );
  markOptionalSubsections(headed);
  assignRoles(top, headed);

  const sections = [top, ...headed];
  const questions = sections.flatMap((section) => section.parts.filter(isQuestion));
  return { draft, sections, questions: [titleQuestion(draft), ...questions] };
}

/** Profiles are copied as git and GitHub add to them, so a template is cached by its text. */
const cache = new LRUCache<string, { form?: NoteForm; template: Template }>({ max: 16 });

/** The sections and questions of a project's pull request template. */
export function templateOf(profile: Profile): Template {
  const form = profile.note;
  const hasLabels = labellerOf(profile) !== undefined;
  const keyOf = (text: string): string => `${hasLabels} ${text}`;
  const cached = cache.get(keyOf(profile.template));
  if (cached && cached.form === form) {
    return cached.template;
  }

  const template = readTemplate(profile.template, { form, hasLabels });
  cache.set(keyOf(profile.template), { form, template });
  // A profile that is derived from this template holds its text with the line ends normalised.
  cache.set(keyOf(template.draft.text), { form, template });
  return template;
}
