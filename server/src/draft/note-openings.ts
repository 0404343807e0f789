/** Finds the fences that open a note's block, however badly they are written. */
import type { NoteForm } from '../dialects/dialect';
import { tagsOf } from '../profile/note-form';
import { lineAt, type Line } from '../text/lines';
import { findCovering, matchesOf, matchSpan, spanAt, textOf, type Span } from '../text/span';
import { nearest } from '../text/words';
import { looksLikeHeader, readHeader, type FenceHeader } from './fence-header';
import type { CategoryMarks } from './marks';
import type { NoteSource } from './note-source';

/** The fence, tag and categories that start a note. */
export interface NoteOpening extends Span {
  fence: string;
  /** The tag as written, with any blanks before it. It is empty for an untagged block. */
  tag: string;
  marks: CategoryMarks;
  /** This is false if only its place under the heading makes the block the note. */
  isTagged: boolean;
  /**
   * `body` is in plain view, and `sample` is inside another code block. `mention` is the tag named
   * in a sentence, which a bot still takes for a block.
   */
  place: 'body' | 'comment' | 'sample' | 'mention';
}

/** Some keyboards make a backtick hard to find, so three quotes count as a fence too. */
const ANY_FENCE = /`{2,}|~{3,}|^['´‘’]{3}/gm;

const BLANK = String.raw`[^\S\r\n]`;
/** In "Release notes are now sorted", the first two words are the note's own, and no tag. */
const NO_SENTENCE = String.raw`(?! (?:are|is|for|now|can|were|will|of|to)\b)`;
const NOTES = String.raw`(?:[^\w\s]?_?notes?|${BLANK}notes?\b${NO_SENTENCE})`;
const TAG_NAME = `(?:(?:dev-)?releases?${NOTES}|rel-?notes?)`;
const TAG_SUFFIX = '(?:-[a-z-]{1,24})?';
/** The tag in any spelling: `release-note`, ` Release Notes`, `{release_note}` or `relnote`. */
const TAG = new RegExp(String.raw`^${BLANK}{0,8}[{[(]?${TAG_NAME}${TAG_SUFFIX}[}\])]?`, 'i');
const EXACT_OPENING = /^`{3,}(?:dev-)?release-note/i;

const GAP = '[ \\t]{0,8}';
/** A bare fence, and below it `release-note` alone, or before a colon or `NONE`. */
const TAG_ON_NEXT_LINE = new RegExp(
  String.raw`^${GAP}\r?\n${GAP}release-notes?(?::|(?=${GAP}(?:[\r\n]|none\b)))`,
  'i',
);
/** The language of a code block, such as `yaml` or `c++`. */
export const LANGUAGE_NAME = /^[a-z][\w+-]*$/;
/** Whatever its language, a block that says `NONE` is the note. */
const LANGUAGE_BEFORE_NONE = /^[a-z]{1,12}(?=\r?\n\s{0,8}none\s{0,8}```)/i;
const PROSE_LANGUAGES = 'text|txt|plain(?:text)?|md|markdown|notes?|release|changelog';
const PROSE_LANGUAGE = new RegExp(String.raw`^${GAP}(?:${PROSE_LANGUAGES})(?=${GAP}[\r\n])`, 'i');

/** Only indentation, quote marks and a bullet may stand before a fence that opens a block. */
export const BLOCK_MARGIN = /^[\s>]*(?:[-*+]\s+)?$/;
/** A label such as `Note:`, a question, bold type or a comment may end just before a block. */
const LABEL_END = /(?:[:?]|\*\*|-->)\s*$/;
const LONGEST_LABEL_END = 8;

/** This much of what follows a fence is enough to hold any tag. */
const TAG_WINDOW = 48;
const LONGEST_ONE_LINER = 1000;
const LONGEST_HEADER = 200;
const SHORTEST_MISSPELT_TAG = 7;

/** The project's own tag, such as `changelog`, if the text after a fence starts with it. */
function ownTag(following: string, form: NoteForm): string | undefined {
  const gap = /^[ \t]*/.exec(following)?.[0] ?? '';
  const spacedTags = tagsOf(form)
    .filter((tag) => tag !== '')
    .map((tag) => gap + tag);
  return spacedTags.find(
    (tag) => following.startsWith(tag) && !/[\w-]/.test(following.charAt(tag.length)),
  );
}

/** A misspelt tag, such as `relase-note`, if the text after a fence starts with one. */
function misspeltTag(following: string, form: NoteForm): string | undefined {
  const written = /^[ \t]*[\w-]{3,40}/.exec(following)?.[0] ?? '';
  const word = written.trim().toLowerCase();
  if (word.length < SHORTEST_MISSPELT_TAG) {
    return undefined;
  }
  return nearest(word, ['release-note', form.marker]) ? written : undefined;
}

/** The tag that the text after a fence starts with. It is empty if categories take its place. */
function tagAfter(following: string, startsLine: boolean, form: NoteForm): string | undefined {
  const usual = TAG.exec(following)?.[0];
  if (usual !== undefined) {
    // Where tags have categories, the `-bug` of `release-note-bug` is the category.
    const mayHaveCategory = form.categoriesIn === 'tag' && usual !== form.marker;
    return mayHaveCategory ? usual.replace(/(?<=notes?)-[a-z-]+$/i, '') : usual;
  }
  if (!startsLine) {
    return undefined;
  }

  const other = ownTag(following, form) ?? misspeltTag(following, form);
  if (other !== undefined) {
    return other;
  }

  const [restOfLine = ''] = following.split(/[\r\n`]/, 1);
  if (form.categoriesIn === 'header' && looksLikeHeader(restOfLine, form)) {
    return '';
  }
  return TAG_ON_NEXT_LINE.exec(following)?.[0];
}

function headerAfter(source: NoteSource, tag: Span, form: NoteForm): FenceHeader {
  const end = Math.min(lineAt(source.lines, tag.end).end, tag.end + LONGEST_HEADER);
  const hasTag = tag.end > tag.start;
  return readHeader(source.text, { start: tag.end, end }, form, hasTag);
}

/** Whether a fence that stands after other text on its line is still meant to open a block. */
function opensBlockMidLine(text: string, opening: Span, line: Line): boolean {
  const endsLine = /^[ \t]*(?:[\r\n]|$)/.test(text.slice(opening.end, opening.end + TAG_WINDOW));
  if (endsLine) {
    return true;
  }

  const before = text.slice(Math.max(line.start, opening.start - LONGEST_LABEL_END), opening.start);
  if (LABEL_END.test(before)) {
    return true;
  }

  // The note and its closing fence may fill the rest of the line.
  const isShort = line.end - opening.end < LONGEST_ONE_LINER;
  return isShort && /^[^`]+```\s*$/.test(text.slice(opening.end, line.end));
}

function placeOf(
  source: NoteSource,
  opening: Span,
  startsLine: boolean,
  hasCategories: boolean,
): NoteOpening['place'] {
  const { text } = source;
  const line = lineAt(source.lines, opening.start);
  const endsCodeSpan = text[opening.end] === '`' && !(hasCategories && startsLine);
  if (endsCodeSpan) {
    return 'mention';
  }
  if (!startsLine && !opensBlockMidLine(text, opening, line)) {
    return 'mention';
  }
  if (findCovering(source.comments, opening.start)?.closed) {
    return 'comment';
  }

  const outer = findCovering(source.codeBlocks, opening.start);
  const isSample = outer?.fenced && outer.start < line.start && !TAG.test(outer.info);
  return isSample ? 'sample' : 'body';
}

function taggedOpeningAt(source: NoteSource, fence: Span, form: NoteForm): NoteOpening | undefined {
  const { text } = source;
  const line = lineAt(source.lines, fence.start);
  const startsLine =
    fence.start - line.start < TAG_WINDOW && BLOCK_MARGIN.test(text.slice(line.start, fence.start));
  const tag = tagAfter(text.slice(fence.end, fence.end + TAG_WINDOW), startsLine, form);
  if (tag === undefined) {
    return undefined;
  }

  // The words `release-note` on the line below a closing fence do not make it open a block.
  const opensCode = findCovering(source.codeBlocks, fence.start)?.start === line.start;
  if (/[\r\n]/.test(tag) && !opensCode) {
    return undefined;
  }

  const { marks, end } = headerAfter(source, spanAt(fence.end, tag.length), form);
  const span = { start: fence.start, end };
  const place = placeOf(source, span, startsLine, marks.list.length > 0);
  // The exact tag counts wherever it stands, and a near miss only in plain view.
  if (place !== 'body' && !EXACT_OPENING.test(textOf(text, span))) {
    return undefined;
  }

  return { fence: textOf(text, fence), tag, marks, isTagged: true, place, ...span };
}

/** Every fence whose tag is, or is evidently meant to be, the release note's. */
export function taggedOpenings(source: NoteSource, form: NoteForm): NoteOpening[] {
  return matchesOf(ANY_FENCE, source.text)
    .map((match) => taggedOpeningAt(source, matchSpan(match), form))
    .filter((opening) => opening !== undefined);
}

/** The first fence under the release-note heading that is in no comment and in no bot's text. */
function firstFenceUnderHeading(source: NoteSource): Span | undefined {
  const { text, sections, comments, botText } = source;
  const body = sections.find((section) => section.role === 'release-note')?.body;
  if (!body) {
    return undefined;
  }

  return matchesOf(/`{3,}|~{3,}/g, textOf(text, body))
    .map((match) => matchSpan(match, body.start))
    .find((fence) => !findCovering(comments, fence.start) && !findCovering(botText, fence.start));
}

/** The first code block under the release-note heading, which is the note if no block is tagged. */
export function untaggedOpening(source: NoteSource, form: NoteForm): NoteOpening | undefined {
  const { text } = source;
  const fence = firstFenceUnderHeading(source);
  if (!fence) {
    return undefined;
  }

  const following = text.slice(fence.end, fence.end + TAG_WINDOW);
  const language = PROSE_LANGUAGE.exec(following) ?? LANGUAGE_BEFORE_NONE.exec(following);
  const info = findCovering(source.codeBlocks, fence.start)?.info ?? '';
  const isCodeSample =
    !language && LANGUAGE_NAME.test(info) && !['none', 'no', 'na'].includes(info);
  if (isCodeSample) {
    return undefined;
  }

  const tag = language?.[0] ?? '';
  const { marks, end } = headerAfter(source, spanAt(fence.end, tag.length), form);
  return {
    start: fence.start,
    end,
    fence: textOf(text, fence),
    tag,
    marks,
    isTagged: false,
    place: 'body',
  };
}
