/** Reads a note's categories from the start of its line, however nearly right they are written. */
import type { NoteForm } from '../dialects/dialect';
import { categoryLists, findCategory } from '../profile/note-form';
import { matchesOf, matchSpan, spanAt, textOf, type Span } from '../text/span';

/** A category as the author wrote it. */
interface Mark extends Span {
  name: string;
}

/** A note's categories, and the stretch that holds them or would. */
export interface CategoryMarks extends Span {
  list: Mark[];
}

export function noMarks(offset: number): CategoryMarks {
  return { start: offset, end: offset, list: [] };
}

/** The category whose name is the text of a span. */
export function markAt(text: string, span: Span): Mark {
  return { start: span.start, end: span.end, name: textOf(text, span) };
}

/** Categories are looked for in only this much of a line. */
const LONGEST_LEAD = 160;
const MARGIN = /^\s*(?:[-*]\s+)?/;
/** One or two names in brackets that are not the text of a link: `[IOS] [FIXED]`. */
const BRACKETS = /^(?:\[[^[\]]{1,40}\](?!\()\s*){0,2}/;
const NAME_IN_BRACKETS = /\[(?<gap> *)(?<name>[^\]]*?) *\]/g;
/** A colon or a dash usually parts the brackets from the note. */
const USUAL_SEPARATOR = /^\s*(?:[:-](?:\s+|$))?/;
/** Brackets in bold type or backticks: `**[FIXED]**`. */
const MARKED_UP_BRACKETS = /^(?<markup>\*\*|`)\[[^*`]*\]\k<markup>/;
/** A type, and perhaps a scope and a `!`, before a colon: `fix(cache)!: `. */
const PREFIX = /^(?<name>[^\s:()!`][^:()!`]{0,39})(?:\([^()]{0,80}\))?!?: */;
const ONE_WORD = /^[\w-]+$/;
const ONE_OR_TWO_WORDS = /^[\w-]+(?: \w+)?$/;

/** The categories that some words start with. Offsets count from the start of those words. */
interface LeadingCategories {
  names: { name: string; index: number }[];
  /** The length of the categories, with whatever parts them from the note. */
  length: number;
}

/** Reads `type(scope):`. Several words before a colon are usually the note's own. */
function prefixIn(words: string, form: NoteForm): LeadingCategories | undefined {
  const match = PREFIX.exec(words);
  const name = match?.groups?.name ?? '';
  const shape = form.anyCategory ? ONE_OR_TWO_WORDS : ONE_WORD;
  if (!match || !(shape.test(name) || findCategory(form.categories, name))) {
    return undefined;
  }
  return { names: [{ name, index: 0 }], length: match[0].length };
}

function separatorLength(afterBrackets: string, form: NoteForm): number {
  const usual = USUAL_SEPARATOR.exec(afterBrackets)?.[0] ?? '';
  const own = form.separator ?? '';
  return afterBrackets.startsWith(own) ? Math.max(usual.length, own.length) : usual.length;
}

/** Reads `[TYPE] [SUBTYPE] - `. */
function bracketsIn(words: string, form: NoteForm): LeadingCategories | undefined {
  const brackets = BRACKETS.exec(words)?.[0] ?? '';
  const matches = matchesOf(NAME_IN_BRACKETS, brackets).slice(0, categoryLists(form).length);
  const last = matches.at(-1);
  if (!last) {
    return undefined;
  }

  const names = matches.map((match) => {
    const { gap = '', name = '' } = match.groups ?? {};
    return { name, index: match.index + '['.length + gap.length };
  });
  const { end } = matchSpan(last);
  return { names, length: end + separatorLength(words.slice(end), form) };
}

/** Turns bold type or backticks around brackets into blanks, which count as part of them. */
function withoutMarkup(words: string): string {
  const match = MARKED_UP_BRACKETS.exec(words);
  const markup = match?.groups?.markup;
  if (!match || !markup) {
    return words;
  }

  const blanks = ' '.repeat(markup.length);
  const brackets = match[0].slice(markup.length, -markup.length);
  return blanks + brackets + blanks + words.slice(match[0].length);
}

/** The categories at the start of a note's line, with any indentation or bullet before them. */
export function inlineMarks(text: string, line: Span, form: NoteForm): CategoryMarks {
  const lead = text.slice(line.start, Math.min(line.end, line.start + LONGEST_LEAD));
  const margin = MARGIN.exec(lead)?.[0] ?? '';
  const words = withoutMarkup(lead.slice(margin.length)).trimStart();
  const found = form.categoriesIn === 'prefix' ? prefixIn(words, form) : bracketsIn(words, form);
  if (!found) {
    return { start: line.start, end: line.start + margin.length, list: [] };
  }

  const wordsStart = line.start + lead.length - words.length;
  const list = found.names.map(({ name, index }) => ({
    ...spanAt(wordsStart + index, name.length),
    name,
  }));
  return { start: line.start, end: wordsStart + found.length, list };
}
