/** Reads the categories on a fence's line, as in `release-note:bug` or `bugfix operator`. */
import type { NoteForm } from '../dialects/dialect';
import { categoryLists, FENCE, findCategory, nearCategory } from '../profile/note-form';
import { matchesOf, matchSpan, spanAt, textOf, type Span } from '../text/span';
import { nearest, plainWords } from '../text/words';
import { markAt, type CategoryMarks } from './marks';

export interface FenceHeader {
  marks: CategoryMarks;
  /** Anything on the line after this offset belongs to the note. */
  end: number;
}

/** What parts a category from the tag: `:` as it should, or blanks, or any other one sign. */
const JOINER = '(?<joiner>[ \\t]*[^a-zA-Z\\d\\s`<]?[ \\t]*)';
const CLOSING_BRACKET = String.raw`[)\]}]?`;
const BEFORE_NOTE = String.raw`(?=:? +\S)`;
const ANY_NAME = '[^\\s`()[\\]{}]+';
/** One word or two that end the line: `:bug`, ` (new resource)`. */
const CATEGORY_ALONE = new RegExp(
  String.raw`^${JOINER}(?<name>${ANY_NAME}(?: [\w-]+)?)${CLOSING_BRACKET}[ \t]*(?=$|${FENCE})`,
);
/** One word, and then the note: `:bug compute: fixed a leak`. */
const WORD_BEFORE_NOTE = new RegExp(
  String.raw`^${JOINER}(?<name>[\w-]+)${CLOSING_BRACKET}${BEFORE_NOTE}`,
);
/** Two words, and then the note: `:breaking change compute: removed a field`. */
const TWO_WORDS_BEFORE_NOTE = new RegExp(String.raw`^${JOINER}(?<name>\w+ \w+)${BEFORE_NOTE}`);
const COLON_AND_ONE_WORD = /^:[ \t]*\S+[ \t]*$/;
/** Where tags have categories, a note starts with its service, or with a name in code. */
const NOTE_START = /^ +(?:[\w-]+: |`)/;
const SHORTEST_MISSPELT_NAME = 7;

function nameIn(match: RegExpExecArray): string {
  return match.groups?.name ?? '';
}

/** Whether a word is one of the names or, if it is long enough to tell, a misspelling of one. */
function isKnownName(written: string, names: string[]): boolean {
  const word = plainWords(written);
  if (written.length < SHORTEST_MISSPELT_NAME) {
    return names.includes(word);
  }
  return names.includes(nearest(word, names) ?? '');
}

/** The first word of a note on the fence's line may be a category, if two of three signs agree. */
function categoryBeforeNote(rest: string, names: string[]): RegExpExecArray | undefined {
  const twoWords = TWO_WORDS_BEFORE_NOTE.exec(rest);
  const isTwoWordName = twoWords !== null && names.includes(plainWords(nameIn(twoWords)));
  const match = isTwoWordName ? twoWords : WORD_BEFORE_NOTE.exec(rest);
  if (!match) {
    return undefined;
  }

  const isJoinedToTag = match.groups?.joiner?.trim() !== '';
  const isKnown = isKnownName(nameIn(match), names);
  const isBeforeNoteStart = NOTE_START.test(rest.slice(match[0].length));
  const signs = [isJoinedToTag, isKnown, isBeforeNoteStart].filter(Boolean);
  return signs.length >= 2 ? match : undefined;
}

/** The category that `rest`, the text after a tag, starts with. */
function categoryAfterTag(
  rest: string,
  form: NoteForm,
  hasNoteBelow: boolean,
): RegExpExecArray | undefined {
  const names = (form.categories ?? []).map((category) => plainWords(category.name));
  const alone = CATEGORY_ALONE.exec(rest);
  if (
    alone &&
    (hasNoteBelow || isKnownName(nameIn(alone), names) || COLON_AND_ONE_WORD.test(alone[0]))
  ) {
    return alone;
  }
  return categoryBeforeNote(rest, names);
}

/** A component, a reference and an author may follow the categories. */
const MOST_EXTRAS = 3;
const MOST_JOINED_WORDS = 3;
/** A word of a header, or a template's slot such as `<target group>`. */
const WORD = /<[^<>]*>|[^\s:/,|]+/g;
/** A part of a header that is written as one word, such as `bugfix-operator`. */
const WORD_PART = /[^\s:/,|_-]+/g;
const UNFILLED_SLOT = /^(?:<.*>|TODO)$/;

function wordsIn(rest: string): string[] {
  return rest.match(WORD) ?? [];
}

/** Whether the words on a fence are meant as `category audience`, and not as a code language. */
export function looksLikeHeader(rest: string, form: NoteForm): boolean {
  const [first = '', second] = rest.trim().split(/\s+/);
  const known = categoryLists(form).flat();
  if (findCategory(known, first) || UNFILLED_SLOT.test(first)) {
    return true;
  }

  const isNearCategory = (word: string): boolean => nearCategory(known, word) !== undefined;
  const parts = first.match(WORD_PART) ?? [];
  if (parts.length > 1) {
    return parts.length <= MOST_JOINED_WORDS && parts.every(isNearCategory);
  }

  // The project's check fails on any two words that it does not know, so one that is close to a
  // category shows an attempt at a header.
  return second !== undefined && (isNearCategory(first) || isNearCategory(second));
}

/** The spans of `category audience`. The category may be written as two words: `bug fix user`. */
function categoryWords(rest: string, offset: number, form: NoteForm): Span[] {
  const isJoined =
    wordsIn(rest).length === 1 && form.subcategories !== undefined && !rest.includes('<');
  const matches = matchesOf(isJoined ? WORD_PART : WORD, rest);
  const words = matches.map((match) => matchSpan(match, offset));

  const isSubcategoryAt = (index: number): boolean =>
    nearCategory(form.subcategories ?? [], matches[index]?.[0] ?? '') !== undefined;
  const [first, second, third] = words;
  if (first && second && third && isSubcategoryAt(2) && !isSubcategoryAt(1)) {
    return [{ start: first.start, end: second.end }, third];
  }
  return words.slice(0, categoryLists(form).length);
}

/** Whether the text after the categories is only extras, such as `owner/name #1 @author`. */
function holdsOnlyExtras(afterCategories: string, hasNoteBelow: boolean): boolean {
  const words = afterCategories.match(/\S+/g) ?? [];
  if (words.length > MOST_EXTRAS || afterCategories.includes('`')) {
    return false;
  }
  return hasNoteBelow || words.every((word) => /[/#@$]/.test(word));
}

function headerOf(text: string, line: Span, categories: readonly Span[], end: number): FenceHeader {
  const list = categories.map((span) => markAt(text, span));
  return { marks: { start: line.start, end: list.at(-1)?.end ?? end, list }, end };
}

/** Reads the `:bug` of `release-note:bug`. */
function readTagHeader(text: string, line: Span, form: NoteForm): FenceHeader | undefined {
  const rest = textOf(text, line);
  if (/^:[ \t]*$/.test(rest)) {
    return headerOf(text, line, [], line.end);
  }

  const match = categoryAfterTag(rest, form, hasTextBelow(text, line));
  if (!match) {
    return undefined;
  }

  const joiner = match.groups?.joiner ?? '';
  const category = spanAt(line.start + joiner.length, nameIn(match).length);
  return headerOf(text, line, [category], line.start + match[0].length);
}

/** Reads `bugfix operator`, which stands in place of a tag. */
function readWordsHeader(
  text: string,
  line: Span,
  form: NoteForm,
  hasTag: boolean,
): FenceHeader | undefined {
  const [beforeCode = ''] = textOf(text, line).split('`', 1);
  const hasNoteBelow = hasTextBelow(text, line);
  const isHeader =
    looksLikeHeader(wordsIn(beforeCode).join(' '), form) || (!hasTag && hasNoteBelow);
  if (!isHeader) {
    return undefined;
  }

  const categories = categoryWords(beforeCode, line.start, form);
  const end = categories.at(-1)?.end ?? line.start;
  const fillsLine = holdsOnlyExtras(text.slice(end, line.end), hasNoteBelow);
  return headerOf(text, line, categories, fillsLine ? line.end : end);
}

const LONGEST_GAP = 8;

/** Whether a block goes on below its fence's line, with text before the closing fence. */
function hasTextBelow(text: string, line: Span): boolean {
  if (textOf(text, line).includes(FENCE)) {
    return false;
  }
  return /^\s*(?!```|~~~)\S/.test(text.slice(line.end, line.end + LONGEST_GAP));
}

/** The header in `line`, which runs from the end of a tag to the end of its line. */
export function readHeader(text: string, line: Span, form: NoteForm, hasTag: boolean): FenceHeader {
  let header: FenceHeader | undefined;
  if (form.categoriesIn === 'tag' && hasTag) {
    header = readTagHeader(text, line, form);
  } else if (form.categoriesIn === 'header') {
    header = readWordsHeader(text, line, form, hasTag);
  }
  return header ?? headerOf(text, line, [], line.start);
}
