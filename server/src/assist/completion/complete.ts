/**
 * Decides from the place of the cursor what to suggest, and suggests headings, fences and snippets.
 */
import type { Description } from '../../analysis/analysis';
import { fenced, type NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { FENCE, hasTypedFence, writeCategories } from '../../profile/note-form';
import { publishesDocsBlock } from '../../outcome/changelog';
import { labellerOf } from '../../profile/profile';
import { ROLES } from '../../profile/roles';
import { lineAt } from '../../text/lines';
import { findCovering, touches, type Span } from '../../text/span';
import { plainWords } from '../../text/words';
import { commandSuggestions, completeArgument, wholeLabelCommands } from './commands';
import { issueAnswers } from './issues';
import { completeNote } from './note-words';
import { tabStop, toSnippet } from '../snippets/syntax';
import { snippetsFor } from '../snippets/snippets';
import type { Completion, Suggestion } from './suggestion';
import { completeTitle } from './title';

/** Nothing is suggested further into a line than this, since that is running prose. */
const LONGEST_TYPED = 200;

// Each of these matches a line up to the cursor while one kind of thing is being typed.
const TYPING_FENCE = /^```[\w-]*$/;
const TYPING_HEADING = /^(?:#{1,6}(?: .*)?|\*\*.*)$/;
const TYPING_COMMAND = /^\/[\w-]*$/;
const TYPING_FIRST_WORD = /^[\w/-]*$/;

/** A line that opens a code block with a tag, or a heading. */
const START_OF_OTHER_BLOCK = /^(?:```\w|#{1,6} )/m;

/** The headings of the project's sections that the draft lacks, and that have the typed words. */
function headingSuggestions(
  { draft, profile }: Description,
  line: Span,
  typed: string,
): Suggestion[] {
  const onOtherLines = draft.sections.filter((section) => !touches(line, section.heading.start));
  const present = new Set(onOtherLines.map((section) => section.id));
  const hasTypedWords = (title: string): boolean =>
    ` ${plainWords(title)}`.includes(` ${plainWords(typed)}`);

  return profile.sections
    .filter((section) => !present.has(section.id) && hasTypedWords(section.title))
    .map(({ heading, role }) => ({
      label: heading,
      kind: 'heading',
      detail: role && ROLES[role].purpose,
    }));
}

/** What may follow the backticks that open a block, such as `release-note`. */
interface FenceTag {
  /** It has a tab stop where a second category is to be chosen. */
  tag: string;
  purpose: string;
}

/** The tags that open a note: the form's one marker, or one for each category. */
function noteTags(form: NoteForm): FenceTag[] {
  if (!hasTypedFence(form)) {
    return [{ tag: form.marker, purpose: 'The release note' }];
  }
  const subcategory = form.subcategories ? [tabStop()] : [];
  return (form.categories ?? []).map((category) => ({
    tag: form.marker + writeCategories(form, [category.name, ...subcategory]),
    purpose: category.use ?? '',
  }));
}

/** The tags of the blocks that the project reads, and that the draft still has room for. */
function wantedTags({ draft, profile }: Description, line: Span): FenceTag[] {
  const form = profile.note;
  const hasNote = draft.noteBlocks.some(
    ({ opening }) => opening.place === 'body' && !touches(line, opening.start),
  );

  const tags: FenceTag[] = [];
  if (form?.syntax === 'fence' && (form.several || !hasNote)) {
    tags.push(...noteTags(form));
  }
  if (publishesDocsBlock(profile) && !draft.text.includes('```docs')) {
    tags.push({ tag: 'docs', purpose: 'Links to documentation' });
  }
  return tags;
}

/** A fence just typed pairs with any later bare one. That is its own if no block starts between. */
function hasOwnClosingFence(draft: Draft, block: Span, openingLine: Span): boolean {
  const body = draft.text.slice(openingLine.end, block.end);
  return body.trimEnd().endsWith('```') && !START_OF_OTHER_BLOCK.test(body);
}

/** The tags for a fence that opens a block. Each brings a closing fence if the block has none. */
function fenceSuggestions(description: Description, line: Span): Suggestion[] {
  const block = findCovering(description.draft.codeBlocks, line.start);
  if (block?.start !== line.start) {
    return [];
  }

  const isClosed = hasOwnClosingFence(description.draft, block, line);
  return wantedTags(description, line).map(({ tag, purpose }) => ({
    label: FENCE + tag.replace(` ${tabStop()}`, ''),
    kind: 'tag',
    detail: purpose,
    text: toSnippet(isClosed ? FENCE + tag : fenced(tag, tabStop())),
  }));
}

/** Snippets are named in lower case, so the capital that starts a sentence brings none up. */
function snippetSuggestions(description: Description, typed: string): Suggestion[] {
  // A note's snippet that is typed here would be a second note beside the draft's empty one.
  const hasNote = description.draft.notes.length > 0;
  return snippetsFor(description)
    .filter((snippet) => snippet.name.startsWith(typed) && !(snippet.edit && hasNote))
    .map((snippet) => ({
      label: snippet.name,
      kind: 'snippet',
      detail: snippet.description,
      text: snippet.body,
    }));
}

/**
 * For a line's only word: the answers to the question that is asked there, or else the snippets.
 */
function firstWordSuggestions(description: Description, word: Span, typed: string): Suggestion[] {
  const answers = issueAnswers(description, word);
  if (typed === '') {
    answers.push(...wholeLabelCommands(description, word.end));
  }
  return answers.length > 0 ? answers : snippetSuggestions(description, typed);
}

/** What can be written at an offset, from the draft and the profile alone. In prose, nothing. */
export function complete(description: Description, offset: number): Completion {
  const inTitle = completeTitle(description, offset);
  if (inTitle) {
    return inTitle;
  }

  const { draft, profile } = description;
  const line = lineAt(draft.lines, offset);
  const span = { start: line.start, end: offset };
  const typed = draft.text.slice(line.start, offset);
  const nothing = { span, suggestions: [] };
  if (typed.length > LONGEST_TYPED || findCovering(draft.comments, line.start)) {
    return nothing;
  }

  const inNote = completeNote(description, offset);
  if (inNote) {
    return inNote;
  }
  if (TYPING_FENCE.test(typed)) {
    return { span, suggestions: fenceSuggestions(description, line) };
  }
  if (findCovering(draft.codeBlocks, line.start)) {
    return nothing;
  }
  if (TYPING_HEADING.test(typed)) {
    return { span, suggestions: headingSuggestions(description, line, typed) };
  }
  if (TYPING_COMMAND.test(typed) && labellerOf(profile) !== undefined) {
    return { span, suggestions: commandSuggestions(description) };
  }
  if (TYPING_FIRST_WORD.test(typed) && offset >= line.end) {
    return { span, suggestions: firstWordSuggestions(description, span, typed) };
  }
  return completeArgument(description, typed, offset) ?? nothing;
}
