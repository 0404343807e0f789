import type { NoteForm } from '../dialects/dialect';
import { tagsOf } from '../profile/note-form';
import { lineAt, type Line } from '../text/lines';
import { findCovering, matchesOf, matchSpan, spanAt, textOf, type Span } from '../text/span';
import { nearest } from '../text/words';
import type { Outline } from './outline';
import { isHeader, readHeader, type Header, type Marks } from './marks';
import type { Heading, Section } from './sections';

/** The fence, tag and categories that start a note, however badly written. */
export interface NoteOpening extends Span {
  fence: string;
  /** As written, with any blanks before it. Empty for an untagged block. */
  tag: string;
  marks: Marks;
  /** False if only its place under the heading makes it the note. */
  isTagged: boolean;
  /** `mention` is the tag named in a sentence, which a bot still takes for a block. */
  place: 'body' | 'comment' | 'sample' | 'mention';
}

export interface NoteSource extends Outline {
  text: string;
  lines: readonly Line[];
  authored: string;
  botText: readonly Span[];
  headings: readonly Heading[];
  sections: readonly Section[];
  form: NoteForm;
}

/** Some keyboards make a backtick hard to find. */
const FENCE = /`{2,}|~{3,}|^['´‘’]{3}/gm;
/** With a blank inside and a sentence going on after it, "Release notes" is the note's own first words. */
const TAG =
  /^[^\S\r\n]{0,8}[{[(]?(?:(?:dev-)?releases?(?:[^\w\s]?_?notes?|[^\S\r\n]notes?\b(?! (?:are|is|for|now|can|were|will|of|to)\b))|rel-?notes?)(?:-[a-z-]{1,24})?[}\])]?/i;
const TAG_ON_NEXT_LINE = /^[ \t]{0,8}\r?\n[ \t]{0,8}release-notes?(?::|(?=[ \t]{0,8}(?:[\r\n]|none\b)))/i;
/** Whatever the language, a block that says `NONE` is the note. */
const BEFORE_NONE = /^[a-z]{1,12}(?=\r?\n\s{0,8}none\s{0,8}```)/i;
const LANGUAGE = /^[ \t]{0,8}(?:text|txt|plain(?:text)?|md|markdown|notes?|release|changelog)(?=[ \t]{0,8}[\r\n])/i;
/** Enough of what follows a fence to hold any tag. */
const TAG_WINDOW = 48;
const LONGEST_ONE_LINER = 1000;
/** What may stand before a fence that is meant to open a block. */
const BLOCK_LEAD = /^[\s>]*(?:[-*+]\s+)?$/;

const LONGEST_HEADER = 200;

function tagAfter(following: string, startsLine: boolean, form: NoteForm): string | undefined {
  const tag = TAG.exec(following)?.[0];
  // In `release-note-bug` the suffix is the type.
  if (tag !== undefined && form.categoriesIn === 'tag' && tag !== form.marker)
    return tag.replace(/(?<=notes?)-[a-z-]+$/i, '');
  if (tag !== undefined || !startsLine) return tag;
  const [word = '', name = ''] = /^[ \t]*([\w-]{3,40})/.exec(following) ?? [];
  const gap = /^[ \t]*/.exec(following)?.[0] ?? '';
  const own = tagsOf(form).find(
    (it) => it !== '' && following.startsWith(gap + it) && !/[\w-]/.test(following.charAt(gap.length + it.length)),
  );
  if (own !== undefined) return gap + own;
  if (name.length > 6 && nearest(name.toLowerCase(), ['release-note', form.marker])) return word;
  const [rest = ''] = following.split(/[\r\n`]/, 1);
  return form.categoriesIn === 'header' && isHeader(rest, form) ? '' : TAG_ON_NEXT_LINE.exec(following)?.[0];
}

function headerAfter({ text, lines, form }: NoteSource, tag: Span): Header {
  const end = Math.min(lineAt(lines, tag.end).end, tag.end + LONGEST_HEADER);
  return readHeader(text, { start: tag.end, end }, form, tag.end > tag.start);
}

function placeOf(
  source: NoteSource,
  span: Span,
  line: Line,
  startsLine: boolean,
  isTyped: boolean,
): NoteOpening['place'] {
  const { text } = source;
  const endsLine = /^[ \t]*(?:[\r\n]|$)/.test(text.slice(span.end, span.end + TAG_WINDOW));
  const followsLabel = /(?:[:?]|\*\*|-->)\s*$/.test(text.slice(Math.max(line.start, span.start - 8), span.start));
  const closesLine = line.end - span.end < LONGEST_ONE_LINER && /^[^`]+```\s*$/.test(text.slice(span.end, line.end));
  const endsCodeSpan = text[span.end] === '`' && !(isTyped && startsLine);
  if (endsCodeSpan || !(startsLine || endsLine || followsLabel || closesLine)) return 'mention';
  if (findCovering(source.comments, span.start)?.closed) return 'comment';
  const outer = findCovering(source.codeBlocks, span.start);
  const isSample = outer?.fenced && outer.start < line.start && !TAG.test(outer.info);
  return isSample ? 'sample' : 'body';
}

/** Every fence whose tag is, or is evidently meant to be, the release note's. */
export function taggedOpenings(source: NoteSource): NoteOpening[] {
  const { text, lines } = source;
  const openings: NoteOpening[] = [];
  for (const match of matchesOf(FENCE, text)) {
    const fence = matchSpan(match);
    const line = lineAt(lines, fence.start);
    const startsLine = fence.start - line.start < TAG_WINDOW && BLOCK_LEAD.test(text.slice(line.start, fence.start));
    const tag = tagAfter(text.slice(fence.end, fence.end + TAG_WINDOW), startsLine, source.form);
    if (tag === undefined) continue;
    const { marks, end } = headerAfter(source, spanAt(fence.end, tag.length));
    const span = { start: fence.start, end };
    const place = placeOf(source, span, line, startsLine, marks.list.length > 0);
    // The exact tag counts wherever it stands, and a near miss only in plain view.
    const isExact = /^`{3,}(?:dev-)?release-note/i.test(textOf(text, span));
    // A closing fence may have the word on the line after it.
    const closesBlock = /[\r\n]/.test(tag) && findCovering(source.codeBlocks, fence.start)?.start !== line.start;
    if (!closesBlock && (isExact || place === 'body'))
      openings.push({ fence: match[0], tag, marks, isTagged: true, place, ...span });
  }
  return openings;
}

/** The first code block under the release-note heading, which is the note if no block is tagged. */
export function untaggedOpening(source: NoteSource): NoteOpening | undefined {
  const { text, sections, codeBlocks, comments, botText } = source;
  const section = sections.find(({ role }) => role === 'release-note');
  if (!section) return undefined;
  for (const match of matchesOf(/`{3,}|~{3,}/g, textOf(text, section.body))) {
    const fence = matchSpan(match, section.body.start);
    if (findCovering(comments, fence.start) ?? findCovering(botText, fence.start)) continue;
    const following = text.slice(fence.end, fence.end + TAG_WINDOW);
    const tag = (LANGUAGE.exec(following) ?? BEFORE_NONE.exec(following))?.[0] ?? '';
    const info = findCovering(codeBlocks, fence.start)?.info ?? '';
    const isOtherCode = tag === '' && /^[a-z][\w+-]*$/.test(info) && !/^(?:none|no|na)$/.test(info);
    if (isOtherCode) return undefined;
    const { marks, end } = headerAfter(source, spanAt(fence.end, tag.length));
    return { start: fence.start, end, fence: match[0], tag, marks, isTagged: false, place: 'body' };
  }
  return undefined;
}
