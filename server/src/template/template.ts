/** Reads a template into its sections and questions, once. The form, `new`, `guide` and the rules all use the result. */
import { LRUCache } from 'lru-cache';
import type { NoteForm } from '../dialects/dialect';
import { parseDraft, type Draft } from '../draft/draft';
import { PARAGRAPH_LEVEL, type Heading } from '../draft/sections';
import { KUBERNETES } from '../profile/built-in';
import { labellerOf, type Profile } from '../profile/profile';
import { lineAt } from '../text/lines';
import { findCovering, findOverlapping, indexBefore, textOf, type Span } from '../text/span';
import { plainWords } from '../text/words';
import { isQuestion, type Question, type Template, type TemplateSection } from './model';
import { passagesOf } from './passages';
import { piecesOf, piecesWithin, type Piece } from './pieces';
import { newQuestion, partsOf, wordsOfComment } from './questions';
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
  return parseDraft(text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' '), profile, '');
}

const roleOf = ({ sections }: Draft, heading: Heading): TemplateSection['role'] => {
  const known = findCovering(sections, heading.start);
  return known?.heading === heading ? known.role : undefined;
};

/** Words in bold start a section if they label an answer. They may also be a greeting, or open a sentence. */
function startsSection(draft: Draft, heading: Heading): boolean {
  if (heading.level < PARAGRAPH_LEVEL || roleOf(draft, heading)) return true;
  if (/[.!]$/.test(heading.title) || removalAskedBy(heading.title)) return false;
  const rest = draft.prose.slice(heading.end, lineAt(draft.lines, heading.end).end).trim();
  return rest === '' || isPlaceMark(rest) || (asksForWords(rest) && !titleOnlyTells(heading.title));
}

/** A comment that touches the heading below it, and has a blank line above, explains that heading. */
function commentAbove({ text, comments }: Draft, heading: Heading): Span | undefined {
  const comment = comments[indexBefore(comments, heading.start)];
  if (!comment || text.slice(comment.end, heading.start) !== '\n') return undefined;
  const isAfterBlankLine = comment.start === 0 || text.endsWith('\n\n', comment.start);
  return isAfterBlankLine ? comment : undefined;
}

const OPTIONAL_REMARK =
  /^\W*(?:optional|if (?:it applies|applicable|any|relevant))\b|\((?:optional|if (?:applicable|any))\b/i;

const MENU_OF_COMMANDS = /^[> ]{0,4}\/(?:kind|area|sig) [a-z]/m;

interface Division {
  heading?: Heading;
  /** The comment above the heading, if there is one. */
  comment?: Span;
}

const startOf = ({ heading, comment }: Division): number => (comment ?? heading)?.start ?? 0;

/** What the project's conventions say about the template's questions. */
interface Conventions {
  form?: NoteForm;
  /** Whether commands such as `/kind` set labels. */
  hasLabels: boolean;
}

interface Source extends Conventions {
  draft: Draft;
  pieces: Piece[];
}

function readSection({ draft, pieces, form, hasLabels }: Source, division: Division, next?: Division): TemplateSection {
  const { heading, comment } = division;
  const role = heading && roleOf(draft, heading);
  const title = heading?.title ?? '';
  const body = { start: heading?.end ?? 0, end: next ? startOf(next) : draft.text.length };
  const holdsNote =
    heading !== undefined &&
    findOverlapping(
      draft.notes.map(({ holder }) => holder),
      heading,
    ) !== undefined;
  const isForNote = holdsNote || (role === 'release-note' && form !== undefined);
  const passages = passagesOf(draft, piecesWithin(pieces, body), heading);
  const listsCommands =
    !titleAsksForDescription(title) && role === undefined && MENU_OF_COMMANDS.test(textOf(draft.text, body));
  const isForLabel = hasLabels && heading !== undefined && (role === 'kind' || listsCommands);
  // What stands under such a heading is guidance. Notes and labels have samples of their own kind.
  for (const passage of isForNote || isForLabel ? passages : []) {
    if (passage.purpose === 'sample' || passage.purpose === 'prompt') passage.purpose = 'statement';
  }
  const parts = partsOf({
    title,
    role,
    passages,
    commentAbove: comment ? textOf(draft.text, comment) : '',
    hasSubsections: heading !== undefined && (next?.heading?.level ?? 0) > heading.level,
    isForNote,
    isForLabel,
  });
  // In a description, the comment above the next heading ends this section's last answer.
  if (next?.comment) parts.push({ key: findCovering(pieces, next.comment.start)?.key ?? '' });
  const remarks = heading ? [textOf(draft.text, heading), textOf(draft.text, body)] : [];
  const isOptional = remarks.some((remark) => OPTIONAL_REMARK.test(remark));
  return { start: startOf(division), end: body.end, id: role ?? plainWords(title), role, heading, isOptional, parts };
}

/** A template has no place for the title, but its comments may say how to write one. */
function titleQuestion({ text, comments }: Draft): Question {
  const lines = comments.flatMap((comment) => wordsOfComment(textOf(text, comment)).split('\n'));
  const advice = lines.filter((line) => /\btitle\b/i.test(line)).map((line) => line.trim());
  return { ...newQuestion('title', 'own-syntax'), guidance: advice.join('\n') };
}

/** "Before" and "After" need no answer if "Screenshots" above them needs none. */
function passOnOptional(sections: readonly TemplateSection[]): void {
  let optionalLevel = Infinity;
  for (const { heading, parts } of sections) {
    const level = heading?.level ?? 0;
    if (level > optionalLevel) for (const question of parts.filter(isQuestion)) question.isOptional = true;
    else optionalLevel = soundsOptional(heading?.title ?? '', '') ? level : Infinity;
  }
}

/** A long template has some 50 lines and comments. Each question is looked for in every draft, so their number is limited. */
const MOST_PIECES = 200;

function readTemplate(text: string, conventions: Conventions): Template {
  const draft = parseTemplate(text, conventions.form);
  const source = { ...conventions, draft, pieces: piecesOf(draft).slice(0, MOST_PIECES) };
  const headings = draft.headings.slice(0, MOST_PIECES).filter((heading) => startsSection(draft, heading));
  const divisions = headings.map((heading): Division => ({ heading, comment: commentAbove(draft, heading) }));

  const top = readSection(source, {}, divisions[0]);
  const headed = divisions.map((division, index) => readSection(source, division, divisions[index + 1]));
  passOnOptional(headed);
  assignRoles(top, headed);

  const sections = [top, ...headed];
  const questions = [titleQuestion(draft), ...sections.flatMap(({ parts }) => parts.filter(isQuestion))];
  return { draft, sections, questions };
}

/** Profiles are copied as git and GitHub add to them, so a template is remembered by its text. */
const known = new LRUCache<string, { form?: NoteForm; template: Template }>({ max: 16 });

export function templateOf(profile: Profile): Template {
  const { template: text, note: form } = profile;
  const hasLabels = labellerOf(profile) !== undefined;
  const keyOf = (source: string): string => `${hasLabels} ${source}`;
  const remembered = known.get(keyOf(text));
  if (remembered && remembered.form === form) return remembered.template;

  const template = readTemplate(text, { form, hasLabels });
  // A profile holds the text with its line ends evened out.
  for (const source of [text, template.draft.text]) known.set(keyOf(source), { form, template });
  return template;
}
