/** Finds the notes that follow a prefix or a heading, however nearly right that is written. */
import type { MarkedForm } from '../dialects/dialect';
import { findCategory, isFencedSection, isNoneWord } from '../profile/note-form';
import { oncePer } from '../text/lazy';
import type { Line } from '../text/lines';
import { findCovering, indexBefore, spanAt, textOf, trimmed, type Span } from '../text/span';
import { inlineMarks, noMarks, type Marks } from './marks';
import { noteAt, type DraftNote, type Holder } from './note';
import type { NoteSource } from './note-openings';

interface Opening extends Span {
  line: Line;
}

const BULLET = /^[ \t]{0,3}(?:[-*+](?:[ \t]+|$)|\d{1,2}[.)][ \t]+)/;
const LIST_ITEM = /^[-*+](?:[ \t]+|$)(?:\[([ xX])\] +)?/;
/** Text copied from a web page has no-break spaces. */
const SPACE = '[ \u00a0]';
/** A rule, or the start of a footer. */
const BREAK = /^ {0,3}(?:(?:-{3,}|\*{3,}|_{3,})\s*$|<(?:hr|h[1-6])\b)/i;
/** Straight below a note, only a line of capitalised words is a plain subheading. Any other goes on with the note. */
const TITLE = /^[A-Z][\w-]*(?: [A-Z][\w-]*){0,5}(?: changes)?:?$/;
const HEADING = /^ {0,3}(#{1,6})[ \t]/;

const escaped = (text: string): string => text.replace(/[^\w ]/g, '\\$&');
const coreOf = (marker: string): string => marker.replace(/^[#*_\s]+|[*_:\s]+$/g, '');
const levelOf = (line: string): number | undefined => HEADING.exec(line)?.[1]?.length;

/**
 * Some words at a line's start, with any markup around them, a remark after them, and then a colon or nothing.
 * Emphasis after the colon is theirs only if it closes their own: otherwise it opens the note.
 */
const openingPattern = (words: string, ending = ':'): RegExp =>
  new RegExp(
    String.raw`^(?=[ \t]*\S)[ \t>]{0,8}(?:(?:[-*+]|#{1,6})${SPACE}{1,3})?([*_]{0,2})(?:${words.replaceAll(' ', SPACE)})(?:${SPACE}?\(.{0,200}\))?(?:[*_]{1,2}(?:${ending})|(?:${ending})\1?|[*_]{0,2}(?:(?<=[=：])|(?=[ \t]*$)))`,
    'i',
  );
/** A colon or, outside a heading, a dash. */
const LOOSE_ENDING = String.raw` ?:|(?<!#.{0,240}) [-–—](?= )`;

/** `similar` allows a plural, a dash, and "release" before the words or not. */
const patternsOf = oncePer((form: MarkedForm) => {
  const core = escaped(coreOf(form.marker));
  const noneBlock = isFencedSection(form) ? (form.none ?? []).map(escaped) : [];
  return {
    exact: openingPattern([core, ...noneBlock].join('|')),
    similar: openingPattern(
      `(?:release |release-)?${core.replace(/^release /i, '').replace(/s?$/i, 's?')}`,
      LOOSE_ENDING,
    ),
    category: form.categoryHeading === undefined ? undefined : openingPattern(escaped(coreOf(form.categoryHeading))),
  };
});

function openingsOf({ text, prose, lines, comments }: NoteSource, pattern: RegExp, isFenced = false): Opening[] {
  const searched = isFenced ? text : prose;
  return lines.flatMap((line) => {
    const length = pattern.exec(textOf(searched, line))?.[0].length;
    return length && !findCovering(comments, line.start) ? { start: line.start, end: line.start + length, line } : [];
  });
}

/** The author's lines from one on, up to a heading or a limit. A subheading is kept if `level` says how deep it is. */
function* linesBelow(source: NoteSource, from: Line, limit: number, level?: number): Generator<Span> {
  const { lines, prose, authored, text } = source;
  for (let index = indexBefore(lines, from.start) + 1; ; index++) {
    const line = lines[index];
    if (!line || line.start >= limit) return;
    const isCode = findCovering(source.codeBlocks, line.start) !== undefined;
    const depth = levelOf(textOf(isCode ? text : prose, line));
    if (depth !== undefined && depth <= (level ?? depth)) return;
    if (BREAK.test(textOf(authored, line))) return;
    if (/^\s*(?:```|~~~)/.test(textOf(text, line))) return;
    // A closing fence on the last note's line ends the notes, although Markdown reads on.
    const hasFence = isCode && textOf(text, line).endsWith('```');
    yield trimmed(isCode || depth !== undefined ? text : authored, { ...line, end: line.end - (hasFence ? 3 : 0) });
    if (hasFence) return;
  }
}

/** The first paragraph among some lines. */
function paragraphOf(lines: Iterable<Span>): Span[] {
  const paragraph: Span[] = [];
  for (const line of lines) {
    if (line.end > line.start) paragraph.push(line);
    else if (paragraph.length > 0) break;
  }
  return paragraph;
}

/** The categories that are left under their own heading. A template lists them all, so they are not read as guidance. */
function listedMarks(source: NoteSource, pattern: RegExp, fallback: number): Marks {
  const { text, prose } = source;
  const [heading] = openingsOf(source, pattern);
  if (!heading) return noMarks(fallback);
  const items = paragraphOf(linesBelow({ ...source, authored: prose }, heading.line, text.length));
  const list = items.flatMap((item) => {
    const [lead = '', box] = LIST_ITEM.exec(textOf(text, item)) ?? [];
    const start = item.start + lead.length;
    return box === ' ' ? [] : { start, end: item.end, name: text.slice(start, item.end) };
  });
  return { start: items[0]?.start ?? heading.line.end, end: items.at(-1)?.end ?? heading.line.end, list };
}

/** A note's stretch of a holder, after any bullet. `marks` are those of the subheading above it. */
interface Entry extends Span {
  bullet: string;
  marks?: Marks;
}

function startsWithCategory(text: string, line: Span, form: MarkedForm): boolean {
  if (form.categoriesIn === 'brackets') return text[line.start] === '[';
  const [mark] = form.categoriesIn === 'prefix' ? inlineMarks(text, line, form).list : [];
  return mark !== undefined && findCategory(form.categories, mark.name) !== undefined;
}

/** A bullet or a category starts a note, and any other line goes on with the one above. */
function entriesOf({ text }: NoteSource, lines: readonly Span[], form: MarkedForm): Entry[] {
  const entries: Entry[] = [];
  let subheading: Marks | undefined;
  let open: Entry | undefined;
  let isAside = false;
  for (const [index, line] of lines.entries()) {
    const content = textOf(text, line);
    const bullet = BULLET.exec(content)?.[0] ?? '';
    const isIndented = /[ \t]/.test(text.charAt(line.start - 1));
    // Straight below a plain subheading, a line is a note that lacks its bullet.
    const lacksBullet = isFencedSection(form) && subheading !== undefined && subheading.end === lines[index - 1]?.end;
    const isSubheading = isFencedSection(form)
      ? bullet === '' && !isIndented && !lacksBullet && (!open || TITLE.test(content))
      : HEADING.test(content);
    if (content === '') open = undefined;
    else if (form.categoriesIn === 'subheading' && isSubheading) {
      const name = trimmed(text, { start: line.start + (HEADING.exec(content)?.[0].length ?? 0), end: line.end });
      subheading = { start: line.start, end: line.end, list: [{ ...name, name: textOf(text, name) }] };
      [open, isAside] = [undefined, false];
    } else if (open && bullet === '' && !startsWithCategory(text, line, form)) open.end = line.end;
    // In a long section, a paragraph after the bullets is about something else, and so is any list below it.
    else if (bullet === '' && !lacksBullet && form.categoriesIn === 'subheading' && entries.length > 0)
      isAside ||= !isIndented && entries.at(-1)?.marks === subheading;
    else if (!isAside) {
      const marks = subheading ?? noMarks(line.start);
      entries.push((open = { start: line.start + bullet.length, end: line.end, bullet: bullet.trim(), marks }));
    }
  }
  return entries;
}

/** A section with no shape of its own may open with a subheading or a code block, and then its note follows that line. */
function lineAboveNote(source: NoteSource, heading: Line, limit: number): Line {
  const { text, prose, authored, lines, codeBlocks } = source;
  const level = levelOf(textOf(text, heading)) ?? Infinity;
  for (let index = indexBefore(lines, heading.start) + 1; ; index++) {
    const line = lines[index];
    if (!line || line.start >= limit) return heading;
    const depth = levelOf(textOf(prose, line));
    if (depth !== undefined) return depth > level ? line : heading;
    if (findCovering(codeBlocks, line.start)?.fenced) return line;
    if (textOf(authored, line).trim() !== '') return heading;
  }
}

/** The lines that hold the notes: the rest of the opening's own line if it has words, or else those below. */
function bodyLines(source: NoteSource, opening: Opening, limit: number, form: MarkedForm): Span[] {
  const { text, prose } = source;
  const rest = trimmed(prose, { start: opening.end, end: opening.line.end });
  if (!isFencedSection(form) && rest.end > rest.start) return [rest];
  if (form.categoriesIn === 'subheading') {
    // In a fenced form the subheadings are plain lines, so every heading starts something else.
    const level = isFencedSection(form) ? undefined : (levelOf(textOf(text, opening)) ?? levelOf(form.marker) ?? 2);
    return [...linesBelow(source, opening.line, limit, level)];
  }
  const isFree = form.syntax === 'section' && !isFencedSection(form) && !form.bullet && !form.categoriesIn;
  const paragraph = paragraphOf(
    linesBelow(source, isFree ? lineAboveNote(source, opening.line, limit) : opening.line, limit),
  );
  const [first] = paragraph;
  // Below a bare prefix, only a list or the very next line is meant as its note.
  const isApart =
    first && form.syntax === 'line' && first.start > opening.line.next + 3 && !BULLET.test(textOf(text, first));
  return isApart ? [] : paragraph;
}

function isInForm({ text }: NoteSource, opening: Opening, entries: readonly Entry[], form: MarkedForm): boolean {
  const [written, marker] = [textOf(text, opening).toLowerCase(), form.marker.toLowerCase()];
  const isOnOwnLine = entries.every(({ start }) => start > opening.line.end);
  const hasBullets = entries.every(({ bullet }) =>
    form.bullet === undefined ? form.syntax === 'section' : /^[-*+]$/.test(bullet),
  );
  if (form.syntax === 'line')
    return written === marker && (isOnOwnLine ? hasBullets : text[opening.end] === ' ' || /[=：]$/.test(marker));
  // The level of a heading is a matter of taste.
  const plain = (heading: string): string => heading.replace(/^#+/, '#').replace(/:$/, '');
  return plain(written).startsWith(plain(marker)) && hasBullets && (isOnOwnLine || form.bullet === undefined);
}

function notesAfter(source: NoteSource, opening: Opening, limit: number, form: MarkedForm): DraftNote[] {
  const { text, comments } = source;
  const block = isFencedSection(form) ? findCovering(source.codeBlocks, opening.start) : undefined;
  if (isFencedSection(form) && isNoneWord(form, textOf(text, opening).trim())) {
    const { start, end } = block ?? opening;
    return [noteAt(text, opening, { start, end, opening, isInForm: true }, form)];
  }
  const entries = entriesOf(source, bodyLines(source, opening, limit, form), form);
  // A note goes below the comment that asks for it.
  const hint = comments[indexBefore(comments, opening.line.end) + 1];
  const hasHint = form.syntax === 'section' && hint && text.slice(opening.line.end, hint.start).trim() === '';
  const end = entries.at(-1)?.end ?? (hasHint ? hint.end : opening.end);
  const holder: Holder = {
    start: block?.start ?? opening.start,
    end: block?.end ?? end,
    opening,
    isInForm: isInForm(source, opening, entries, form),
  };
  const { category } = patternsOf(form);
  const listed = category && listedMarks(source, category, opening.start);
  if (entries.length === 0) return [noteAt(text, spanAt(end), holder, form, listed)];
  return entries.map((entry) => noteAt(text, entry, holder, form, listed ?? entry.marks));
}

/** Beside a note on its prefix's line, a list with another bullet below the same word is a remark to reviewers. */
function withoutRemarks({ text }: NoteSource, notes: DraftNote[], { syntax, bullet = '' }: MarkedForm): DraftNote[] {
  const leadOf = ({ holder, start }: DraftNote): string => text.slice(holder.opening.end, start);
  const isOnPrefixLine = (note: DraftNote): boolean => !leadOf(note).includes('\n');
  if (syntax !== 'line' || !notes.some((note) => note.text !== '' && isOnPrefixLine(note))) return notes;
  return notes.filter((note) => isOnPrefixLine(note) || leadOf(note).trimEnd().endsWith(bullet));
}

/** More holders than this are a pasted log, and reading each to its end would take quadratic time. */
const MOST_HOLDERS = 50;

export function findMarkedNotes(source: NoteSource, form: MarkedForm): DraftNote[] {
  const { exact, similar, category } = patternsOf(form);
  const read = (openings: Opening[]): DraftNote[] =>
    openings
      .slice(0, MOST_HOLDERS)
      .flatMap((opening, index) => notesAfter(source, opening, openings[index + 1]?.start ?? Infinity, form));
  const notes = read(openingsOf(source, exact, isFencedSection(form)));
  const inForm = notes.filter(({ holder }) => holder.isInForm);
  // Beside the real one, a look-alike is some other heading or remark.
  if (inForm.some((note) => note.text !== ''))
    return form.several
      ? notes.filter((it) => it.holder.isInForm || it.text !== '')
      : withoutRemarks(source, inForm, form);
  const alike = openingsOf(source, similar, isFencedSection(form));
  // A look-alike below a heading is not the heading's note, but starts one.
  if (notes.length > 0 && !notes.some(({ start, text }) => text !== '' && findCovering(alike, start))) return notes;
  const lookAlikes = read(alike).filter((note) => note.text !== '');
  if (lookAlikes.length > 0 || !category) return lookAlikes;
  // A category that needs no entry needs no heading for one either.
  const marks = listedMarks(source, category, 0);
  const note = noteAt(source.text, spanAt(marks.end), { ...marks, opening: marks, isInForm: true }, form, marks);
  return note.saysNone ? [note] : [];
}
