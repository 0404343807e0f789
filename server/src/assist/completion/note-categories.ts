/** Suggests a note's categories: on its fence, in a list, as a subheading, or before its words. */
import type { Category, NoteForm } from '../../dialects/dialect';
import type { DraftNote } from '../../draft/note';
import {
  bulletOf,
  categoryLists,
  hasTypedFence,
  isFencedSection,
  subheadingMark,
  tagsOf,
  writeCategories,
} from '../../profile/note-form';
import { lineAt } from '../../text/lines';
import { covers, findCovering, overlaps } from '../../text/span';
import { BULLET, hasOtherNotes, matching, noneSuggestions, type NoteCursor } from './note-cursor';
import type { Completion, Suggestion } from './suggestion';

/** A fence whose category follows its tag, up to the cursor: "```release-note:bu". */
const TAG_AND_CATEGORY = /^```(?<tag>[\w-]+): ?(?<word>[\w-]*)$/;
/** A fence that has one or two categories for its tag, up to the cursor: "```bugfix us". */
const CATEGORIES_AS_TAG = /^```(?:(?<first>\w+) )?(?<word>\w*)$/;
/** A heading of level one or two, which ends the section of the notes. */
const TOP_HEADING = /^##? /m;
/** What may be the start of a category's name, or of a marker such as `== NO NOTE ==`. */
const PLAIN_WORDS = /^[\w =]*$/;

function suggest(category: Category): Suggestion {
  return { label: category.name, kind: 'word', detail: category.use };
}

/** Completes `word` from one of the form's lists of categories. The index -1 is the last list. */
function fromList(cursor: NoteCursor, word: string, index: number): Completion {
  const categories = categoryLists(cursor.form).at(index) ?? [];
  const suggestions = categories.map((category): Suggestion => ({
    ...suggest(category),
    next: 'stop',
  }));
  return matching(cursor, word, suggestions);
}

/** Completes a category on the line that opens a note's block. */
export function completeOnFence(cursor: NoteCursor): Completion | undefined {
  const { description, form, line, offset, before } = cursor;
  const { text, codeBlocks } = description.draft;
  const opensBlock = findCovering(codeBlocks, line.start)?.start === line.start;
  if (!opensBlock || !hasTypedFence(form)) {
    return undefined;
  }

  if (form.categoriesIn === 'tag') {
    const { tag, word = '' } = TAG_AND_CATEGORY.exec(before)?.groups ?? {};
    if (tag === undefined || !tagsOf(form).includes(tag)) {
      return undefined;
    }
    return fromList(cursor, word, 0);
  }

  const { first, word } = CATEGORIES_AS_TAG.exec(before)?.groups ?? {};
  if (word === undefined) {
    return undefined;
  }
  if (first !== undefined) {
    return fromList(cursor, word, -1);
  }
  // A first word with nothing after it is completed elsewhere, since it brings the whole block.
  const hasSecondWord = /^ \S/.test(text.slice(offset, line.end));
  return hasSecondWord ? fromList(cursor, word, 0) : undefined;
}

/** Completes an item of the list of categories, in that list or on the line below it. */
export function completeInList(cursor: NoteCursor, { marks }: DraftNote): Completion | undefined {
  const { description, form, line, before } = cursor;
  const isJustBelow = lineAt(description.draft.lines, marks.end).next === line.start;
  const isHeading = before.startsWith('#') || before.startsWith('**');
  if (isHeading || !(overlaps(marks, line) || isJustBelow)) {
    return undefined;
  }

  const bullet = BULLET.test(before) ? '' : '- ';
  const suggestions = (form.categories ?? []).map((category): Suggestion => ({
    ...suggest(category),
    text: bullet + category.name,
    next: 'stop',
  }));
  return matching(cursor, before.replace(BULLET, ''), suggestions);
}

/** Whether the cursor is below the opening of a note's section, and has not left that section. */
function isInSection(
  { description, form, line, offset }: NoteCursor,
  { holder }: DraftNote,
): boolean {
  if (line.start <= holder.opening.end) {
    return false;
  }
  if (isFencedSection(form)) {
    return covers(holder, offset);
  }
  return !TOP_HEADING.test(description.draft.prose.slice(holder.opening.end, line.start));
}

/** A category as a subheading. It brings a bullet for the note, unless one follows already. */
function suggestSubheading(
  { description, form, line, before }: NoteCursor,
  category: Category,
): Suggestion {
  const { text, lines } = description.draft;
  const subheading = subheadingMark(form) + category.name;
  const suggestion = suggest(category);
  if (before.startsWith('#')) {
    suggestion.label = subheading;
  }

  const below = text.slice(line.end, lineAt(lines, line.next + 1).end);
  if (BULLET.test(below.trimStart())) {
    return { ...suggestion, text: subheading };
  }
  const withBullet = `${writeCategories(form, [category.name])}${bulletOf(form) ?? '-'} `;
  return { ...suggestion, text: withBullet, next: 'suggest' };
}

/** Where the word for "no note" stands between marks, typing `no` finds it without them too. */
function noneByItsWords(cursor: NoteCursor, note: DraftNote): Suggestion[] {
  const suggestions = noneSuggestions(cursor, note);
  if (!/^no/i.test(cursor.before)) {
    return suggestions;
  }
  return suggestions.map((none) => ({ ...none, label: none.label.replace(/^\W+|\W+$/g, '') }));
}

/** Completes a subheading after a `#`, or after plain words where those can only start one. */
export function completeSubheading(cursor: NoteCursor, note: DraftNote): Completion | undefined {
  const { form, line, before } = cursor;
  if (!isInSection(cursor, note)) {
    return undefined;
  }

  const isEmpty =
    !hasOtherNotes(cursor, note) && note.marks.list.every((mark) => overlaps(mark, line));
  const takesPlainWords = isEmpty || subheadingMark(form) === '';
  const isBegun = before.startsWith('#') || (takesPlainWords && PLAIN_WORDS.test(before));
  if (!isBegun) {
    return undefined;
  }

  const none = isEmpty ? noneByItsWords(cursor, note) : [];
  const subheadings = (form.categories ?? []).map((category) =>
    suggestSubheading(cursor, category),
  );
  return matching(cursor, before, [...none, ...subheadings]);
}

/** `Fixed: `. */
const CATEGORY_PREFIX = /^[^:]{1,60}: /;
/** `[IOS] `, `[IOS] [FIXED] - `. */
const CATEGORIES_IN_BRACKETS = /^(?:\[\w+\] (?:- )?){1,2}/;

/** How many categories a note's typed text starts with, and the text after them. */
export function splitOffCategories(form: NoteForm, typed: string): { count: number; rest: string } {
  const isPrefix = form.categoriesIn === 'prefix';
  const pattern = isPrefix ? CATEGORY_PREFIX : CATEGORIES_IN_BRACKETS;
  const written = pattern.exec(typed)?.[0];
  if (written === undefined) {
    return { count: 0, rest: typed };
  }

  const count = isPrefix ? 1 : written.split(']').length - 1;
  return { count, rest: typed.slice(written.length) };
}

function suggestInline(form: NoteForm, category: Category, isLast: boolean): Suggestion {
  const label = form.categoriesIn === 'prefix' ? `${category.name}:` : `[${category.name}]`;
  if (category.none) {
    return { ...suggest(category), label, next: 'stop' };
  }
  const text = isLast ? writeCategories(form, [category.name]) : `${label} `;
  return { ...suggest(category), label, text, next: 'suggest' };
}

/** Lets `[FIXED]` be found by typing `fi`. */
function withoutBrackets(suggestion: Suggestion): Suggestion {
  const { label, text = label } = suggestion;
  if (!label.startsWith('[')) {
    return suggestion;
  }
  return { ...suggestion, label: label.slice(1, -1), text };
}

/** The choices for the category at `index` before a note's words. `typed` is the start of one. */
export function inlineCategories(form: NoteForm, index: number, typed: string): Suggestion[] {
  const lists = categoryLists(form);
  const isLast = index === lists.length - 1;
  const suggestions = (lists[index] ?? []).map((category) => suggestInline(form, category, isLast));
  return /^\w/.test(typed) ? suggestions.map(withoutBrackets) : suggestions;
}
