/** Reads a note's categories from the start of its line or from its fence, however nearly right they are written. */
import type { NoteForm } from '../dialects/dialect';
import { categoryLists, findCategory, nearCategory } from '../profile/note-form';
import { matchesOf, matchSpan, spanAt, textOf, type Span } from '../text/span';
import { nearest, plainWords } from '../text/words';

/** A category as the author wrote it. */
interface Mark extends Span {
  name: string;
}

/** A note's categories, and the stretch that holds them or would. */
export interface Marks extends Span {
  list: Mark[];
}

export const noMarks = (offset: number): Marks => ({ start: offset, end: offset, list: [] });

const LONGEST_LEAD = 160;
const MARGIN = /^\s*(?:[-*]\s+)?/;
const BRACKETS = /^(?:\[[^[\]]{1,40}\](?!\()\s*){0,2}/;
const PREFIX = /^([^\s:()!`][^:()!`]{0,39})(?:\([^()]{0,80}\))?!?: */;

/** What a line's first words say of its categories. Offsets count from those words. */
interface Lead {
  names: { name: string; index: number }[];
  length: number;
}

/** `type(scope):`. Several words before a colon are usually the note's own. */
function prefixIn(words: string, { categories, anyCategory }: NoteForm): Lead {
  const [written = '', name = ''] = PREFIX.exec(words) ?? [];
  const isCategory = (anyCategory ? /^[\w-]+(?: \w+)?$/ : /^[\w-]+$/).test(name) || findCategory(categories, name);
  return isCategory ? { names: [{ name, index: 0 }], length: written.length } : { names: [], length: 0 };
}

/** `[TYPE] [SUBTYPE] - `. */
function bracketsIn(words: string, form: NoteForm): Lead {
  const pairs = matchesOf(/\[( *)([^\]]*?) *\]/g, BRACKETS.exec(words)?.[0] ?? '').slice(0, categoryLists(form).length);
  const last = pairs.at(-1);
  if (!last) return { names: [], length: 0 };
  const end = last.index + last[0].length;
  const { separator = '' } = form;
  const usual = /^\s*(?:[:-](?:\s+|$))?/.exec(words.slice(end))?.[0].length ?? 0;
  return {
    names: pairs.map(({ 1: gap = '', 2: name = '', index }) => ({ name, index: index + 1 + gap.length })),
    length: end + Math.max(usual, words.startsWith(separator, end) ? separator.length : 0),
  };
}

/** The categories at the start of a note's line, with any indentation or bullet before them. */
export function inlineMarks(text: string, line: Span, form: NoteForm): Marks {
  const start = text.slice(line.start, Math.min(line.end, line.start + LONGEST_LEAD));
  const margin = MARGIN.exec(start)?.[0].length ?? 0;
  // Bold type or backticks around the brackets are read as blanks, so that they count as part of the categories.
  const words = start
    .slice(margin)
    .replace(/^(\*\*|`)(\[[^*`]*\])\1/, (all, mark: string, inner: string) =>
      inner.padStart(inner.length + mark.length).padEnd(all.length),
    );
  const indent = words.length - words.trimStart().length;
  const { names, length } = (form.categoriesIn === 'prefix' ? prefixIn : bracketsIn)(words.trimStart(), form);
  const list = names.map(({ name, index }) => ({ ...spanAt(line.start + margin + indent + index, name.length), name }));
  return { ...spanAt(line.start, margin + (length && indent + length)), list };
}

/** `end` is where the header ends. Anything further on the line belongs to the note. */
export interface Header {
  marks: Marks;
  end: number;
}

/** One word or two that end the line, or else one word with the note after it. */
const TYPE_ALONE = /^([ \t]*[^a-zA-Z\d\s`<]?[ \t]*)([^\s`()[\]{}]+(?: [\w-]+)?)[)\]}]?[ \t]*(?=$|```)/;
const TYPE_AND_NOTE = /^([ \t]*[^a-zA-Z\d\s`<]?[ \t]*)([\w-]+)[)\]}]?(?=:? +\S)/;
const TWO_WORDS_AND_NOTE = /^([ \t]*[^a-zA-Z\d\s`<]?[ \t]*)(\w+ \w+)(?=:? +\S)/;
/** A note of this form starts with its service, or with a name in code. */
const NOTE_START = /^ +(?:[\w-]+: |`)/;

/** `tag:type`. `rest` is what follows the tag, and `hasNoteBelow` whether the block has other lines with text. */
function typeIn(rest: string, { categories = [] }: NoteForm, hasNoteBelow: boolean): RegExpExecArray | undefined {
  const names = categories.map(({ name }) => plainWords(name));
  const isKnown = (name = ''): boolean =>
    names.includes(name.length > 6 ? (nearest(plainWords(name), names) ?? '') : plainWords(name));
  const alone = TYPE_ALONE.exec(rest);
  if (alone && (hasNoteBelow || isKnown(alone[2]) || /^:[ \t]*\S+[ \t]*$/.test(alone[0]))) return alone;
  const pair = TWO_WORDS_AND_NOTE.exec(rest);
  const match = pair && names.includes(plainWords(pair[2] ?? '')) ? pair : TYPE_AND_NOTE.exec(rest);
  if (!match) return undefined;
  const isJoined = match[1]?.trim() !== '';
  const signs = [isJoined, isKnown(match[2]), NOTE_START.test(rest.slice(match[0].length))];
  return signs.filter(Boolean).length > 1 ? match : undefined;
}

/** A component, a reference and an author may follow the categories. */
const MOST_EXTRAS = 3;
const WORD = /<[^<>]*>|[^\s:/,|]+/g;
const wordsIn = (rest: string): string[] => rest.match(WORD) ?? [];

/** Whether a fence with no tag is followed by `category audience`, and not by the language of a code sample. */
export function isHeader(rest: string, form: NoteForm): boolean {
  const [first = '', second] = rest.trim().split(/\s+/);
  const known = categoryLists(form).flat();
  const isNear = (word: string): boolean => nearCategory(known, word) !== undefined;
  if (findCategory(known, first) ?? /^(?:<.*>|TODO)$/.test(first)) return true;
  const joined = first.split(/[:/,|_-]/).filter((word) => word !== '');
  if (joined.length > 1) return joined.length < 4 && joined.every(isNear);
  // The check fails on any two words that it does not know, so one that is close shows an attempt.
  return second !== undefined && (isNear(first) || isNear(second));
}

/** `category audience`, of which the first may be written as two words: `bug fix operator`. */
function wordsOf(rest: string, offset: number, form: NoteForm): Span[] {
  const isOneWord = wordsIn(rest).length === 1 && form.subcategories !== undefined;
  const matches = matchesOf(isOneWord && !rest.includes('<') ? /[^\s:/,|_-]+/g : WORD, rest);
  const words = matches.map((match) => matchSpan(match, offset));
  const isSecond = (at: number): boolean => !!nearCategory(form.subcategories ?? [], matches[at]?.[0] ?? '');
  const [first, second, third] = words;
  if (first && second && third && isSecond(2) && !isSecond(1)) return [{ start: first.start, end: second.end }, third];
  return words.slice(0, categoryLists(form).length);
}

/** The header in `line`, which runs from the end of a tag to the end of its line. */
export function readHeader(text: string, line: Span, form: NoteForm, hasTag: boolean): Header {
  const rest = textOf(text, line);
  const hasNoteBelow = !rest.includes('```') && /^\s*(?!```|~~~)\S/.test(text.slice(line.end, line.end + 8));
  const withMarks = (spans: Span[], end: number): Header => {
    const list = spans.map((span) => ({ ...span, name: textOf(text, span) }));
    return { marks: { start: line.start, end: list.at(-1)?.end ?? end, list }, end };
  };
  if (form.categoriesIn === 'tag' && hasTag) {
    if (/^:[ \t]*$/.test(rest)) return withMarks([], line.end);
    const [whole, lead = '', name = ''] = typeIn(rest, form, hasNoteBelow) ?? [];
    if (whole !== undefined)
      return withMarks([spanAt(line.start + lead.length, name.length)], line.start + whole.length);
  }
  const [plain = ''] = rest.split('`', 1);
  if (form.categoriesIn === 'header' && (isHeader(wordsIn(plain).join(' '), form) || (!hasTag && hasNoteBelow))) {
    const words = wordsOf(plain, line.start, form);
    const end = words.at(-1)?.end ?? line.start;
    const extras = text.slice(end, line.end).split(/\s+/).filter(Boolean);
    const isExtra = (word: string): boolean => !word.includes('`') && (hasNoteBelow || /[/#@$]/.test(word));
    return withMarks(words, extras.length <= MOST_EXTRAS && extras.every(isExtra) ? line.end : end);
  }
  return { marks: noMarks(line.start), end: line.start };
}
