/** Finds the notes that follow a prefix or a heading, however nearly right that is written. */
import type { MarkedForm } from '../dialects/dialect';
import { findCategory, isFencedSection, isNoneWord } from '../profile/note-form';
import { oncePer } from '../text/lazy';
import { findCovering, indexBefore, spanAt, textOf, trimmed, type Span } from '../text/span';
import { inlineMarks, noMarks, type Marks } from './marks';
import { noteAt, type DraftNote, type Holder } from './note';
import { bodyLines, BOX, BULLET, HEADING, linesBelow, paragraphOf, withGuidance, type Opening } from './note-lines';
import type { NoteSource } from './note-openings';

const LIST_ITEM = /^[-*+](?:[ \t]+|$)(?:\[([ xX])\] +)?/;
const BOX_LABEL = /^([^:[\]]{1,60}?)(?:(:)(?: +|$)| [-–—] |$)/;
/** Text copied from a web page has no-break spaces. */
const SPACE = '[ \u00a0]';
/** Straight below a note, only a line of capitalised words is a plain subheading. Any other goes on with the note. */
const TITLE = /^[A-Z][\w-]*(?: [A-Z][\w-]*){0,5}(?: changes)?:?$/;

/** Keyboards differ in whether they put this after a symbol to show it as an emoji. */
const EMOJI_STYLE = '\ufe0f';
const ENDS_IN_EMOJI = /\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?$/u;

const withoutEmojiStyle = (text: string): string => text.replaceAll(EMOJI_STYLE, '');

const escaped = (text: string): string =>
  withoutEmojiStyle(text)
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\p{Extended_Pictographic}/gu, `$&${EMOJI_STYLE}?`);
const coreOf = (marker: string): string =>
  marker.replace(/(?<=\w) \(.*\)(?=\W*$)/, '').replace(/^[#*_\s]+|[*_:\s]+$/g, '');

/**
 * Some words at a line's start, with any markup around them, a remark after them, and then a colon or nothing.
 * Emphasis after the colon is theirs only if it closes their own: otherwise it opens the note.
 */
const openingPattern = (words: string, ending = ':'): RegExp =>
  new RegExp(
    String.raw`^(?=[ \t]*\S)[ \t>]{0,8}(?:(?:[-*+]|#{1,6})${SPACE}{1,3})?([*_]{0,2})(?:${words.replaceAll(' ', SPACE)})(?:${SPACE}?\(.{0,200}\))?(?:[*_]{1,2}(?:${ending})|(?:${ending})\1?|[*_]{0,2}(?:(?<=[=：])|(?<=\])(?!\()|(?=[ \t]*$)))`,
    'i',
  );
/** A colon or, outside a heading, a dash. */
const LOOSE_ENDING = String.raw` ?:|(?<!#.{0,240}) [-–—](?= )`;

const EMOJI = String.raw`(?:(?:[\u2190-\u2bff\ud800-\udfff\ufe0f]{1,6}|:\w{1,20}:) ?)?`;
/** The words that mark a note in any repository. */
const PLAIN_MARKER = openingPattern(
  String.raw`${EMOJI}(?:(?:release|release-|rel) ?notes?(?:\[\w{1,12}\](?=:))?|change ?log(?: entry| entries)?)|\[change ?log\](?=:)|[\w-]{1,20}(?: [\w-]{1,20}){0,3} \((?:release notes?|changelog)\)`,
);

/** `similar` allows a plural, a dash, and "release" before the words or not. */
const patternsOf = oncePer((form: MarkedForm) => {
  const core = escaped(coreOf(form.marker));
  const noneBlock = isFencedSection(form) ? (form.none ?? []).map(escaped) : [];
  // An emoji sets a prefix apart from the note as well as a colon does.
  const ending = form.syntax === 'line' && ENDS_IN_EMOJI.test(form.marker) ? ':?' : ':';
  return {
    exact: openingPattern([core, ...noneBlock].join('|'), ending),
    similar: openingPattern(
      `(?:release |release-)?${core.replace(/^release /i, '').replace(/s?$/i, 's?')}`,
      LOOSE_ENDING,
    ),
    category: form.categoryHeading === undefined ? undefined : openingPattern(escaped(coreOf(form.categoryHeading))),
  };
});

function openingsOf(source: NoteSource, pattern: RegExp, isFenced = false): Opening[] {
  const { text, prose, lines, comments, headings, botText } = source;
  const searched = isFenced ? text : prose;
  return lines.flatMap((line, index) => {
    const length = pattern.exec(textOf(searched, line))?.[0].length;
    if (!length || (findCovering(comments, line.start) ?? findCovering(botText, line.start))) return [];
    const [{ start }, heading, underline] = [line, findCovering(headings, line.start), lines[index + 1]];
    const isUnderlined =
      heading && underline && heading.end > line.end && start + length >= trimmed(searched, line).end;
    return isUnderlined ? { start, end: heading.end, line: underline } : { start, end: start + length, line };
  });
}

/** The categories that are left under their own heading. A template lists them all, so they are not read as guidance. */
function listedMarks(source: NoteSource, pattern: RegExp, fallback: number): Marks {
  const { text } = source;
  const [heading] = openingsOf(source, pattern);
  if (!heading) return noMarks(fallback);
  const items = paragraphOf(linesBelow(withGuidance(source), heading.line, text.length));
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

/** The note beside a ticked box, after the label that is its category. A box without a label only answers a question. */
function besideBox(text: string, line: Span, { categories }: MarkedForm): Entry | undefined {
  const content = textOf(text, line);
  const [box = '', tick = ''] = BOX.exec(content) ?? [];
  const [label = '', name = '', colon] = BOX_LABEL.exec(content.slice(box.length)) ?? [];
  if (tick === '' || !(colon ?? findCategory(categories, name))) return undefined;
  const start = line.start + box.length + label.length;
  const marks = { start: line.start, end: start, list: [{ ...spanAt(line.start + box.length, name.length), name }] };
  return { start, end: line.end, bullet: '-', marks };
}

/** A bullet or a category starts a note, and any other line goes on with the one above. */
function entriesOf({ text }: NoteSource, lines: readonly Span[], form: MarkedForm): Entry[] {
  const entries: Entry[] = [];
  let subheading: Marks | undefined;
  let open: Entry | undefined;
  let isAside = false;
  for (const [index, line] of lines.entries()) {
    const content = textOf(text, line);
    const quoteMark = form.loose && !open && content.startsWith('> ') ? '> ' : '';
    const bullet = BULLET.exec(content)?.[0] ?? quoteMark;
    const isIndented = /[ \t]/.test(text.charAt(line.start - 1));
    // Straight below a plain subheading, a line is a note that lacks its bullet.
    const lacksBullet = isFencedSection(form) && subheading !== undefined && subheading.end === lines[index - 1]?.end;
    const opensCategory =
      !form.bullet &&
      entries.at(-1)?.marks !== subheading &&
      findCategory(form.categories, subheading?.list[0]?.name ?? '');
    const isSubheading = isFencedSection(form)
      ? bullet === '' && !isIndented && !lacksBullet && (!open || TITLE.test(content))
      : HEADING.test(content);
    if (content === '') open = undefined;
    else if ((form.loose ?? form.categoriesIn === 'boxes') && BOX.test(content)) {
      open = besideBox(text, line, form);
      if (open) entries.push(open);
      // What is not a box's own text belongs to the list of boxes.
      isAside = true;
    } else if (form.categoriesIn === 'boxes' && open && (open.end === open.start || (isIndented && bullet !== ''))) {
      // A box's text may start on the next line, or be a list below it.
      if (open.end === open.start) entries.pop();
      entries.push((open = { start: line.start + bullet.length, end: line.end, bullet: '-', marks: open.marks }));
    } else if (form.categoriesIn === 'subheading' && isSubheading) {
      const name = trimmed(text, { start: line.start + (HEADING.exec(content)?.[0].length ?? 0), end: line.end });
      subheading = { start: line.start, end: line.end, list: [{ ...name, name: textOf(text, name) }] };
      [open, isAside] = [undefined, false];
    } else if (open && bullet === '' && !startsWithCategory(text, line, form)) open.end = line.end;
    // In a long section, a paragraph after the bullets is about something else, and so is any list below it.
    else if (
      bullet === '' &&
      !lacksBullet &&
      !opensCategory &&
      form.categoriesIn === 'subheading' &&
      entries.length > 0
    )
      isAside ||= !isIndented && entries.at(-1)?.marks === subheading;
    else if (!isAside) {
      const marks = subheading ?? noMarks(line.start);
      entries.push((open = { start: line.start + bullet.length, end: line.end, bullet: bullet.trim(), marks }));
    }
  }
  return entries;
}

function isInForm({ text }: NoteSource, opening: Opening, entries: readonly Entry[], form: MarkedForm): boolean {
  const written = withoutEmojiStyle(textOf(text, opening)).toLowerCase();
  const marker = withoutEmojiStyle(form.marker).toLowerCase();
  const isOnOwnLine = entries.every(({ start }) => start > opening.line.end);
  const hasBullets = entries.every(({ bullet }) =>
    form.bullet === undefined ? form.syntax === 'section' : /^[-*+]$/.test(bullet),
  );
  if (form.syntax === 'line')
    return written === marker && (isOnOwnLine ? hasBullets : text[opening.end] === ' ' || /[=：]$/.test(marker));
  // The level of a heading is a matter of taste.
  const plain = (heading: string): string => heading.replace(/^#+/, '#').replace(/:$/, '');
  const heading = written.replace(/^([^\r\n]*)[\r\n][^]*/, '# $1');
  return plain(heading).startsWith(plain(marker)) && hasBullets && (isOnOwnLine || form.bullet === undefined);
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

const notesAt = (source: NoteSource, openings: readonly Opening[], form: MarkedForm): DraftNote[] =>
  openings
    .slice(0, MOST_HOLDERS)
    .flatMap((opening, index) => notesAfter(source, opening, openings[index + 1]?.start ?? Infinity, form));

/** The form's own marker and the usual ones are all as good. Only the form's own can be left empty. */
function looseNotes(source: NoteSource, form: MarkedForm): DraftNote[] {
  const own = openingsOf(source, patternsOf(form).exact);
  const plain = openingsOf(source, PLAIN_MARKER).filter(({ start }) => !findCovering(own, start));
  // Bare words may be the end of a sentence, an item of a list is a remark, and a quoted heading is someone else's.
  const isMarked = (opening: Opening): boolean =>
    /^(?!\s*(?:[-*+] |> ?#))[^]*[#*_:：=\]-]/.test(textOf(source.text, opening));
  const openings = [...own, ...plain].filter(isMarked).sort((a, b) => a.start - b.start);
  const notes = notesAt(source, openings, form);
  const written = notes.filter(({ text, marks }) => text !== '' || marks.list.length > 0);
  const chosen = written.length > 0 ? written : notes.filter(({ holder }) => findCovering(own, holder.start));
  for (const { holder } of chosen) holder.isInForm = true;
  return chosen;
}

export function findMarkedNotes(source: NoteSource, form: MarkedForm): DraftNote[] {
  if (form.loose) return looseNotes(source, form);
  const { exact, similar, category } = patternsOf(form);
  const read = (openings: Opening[]): DraftNote[] => notesAt(source, openings, form);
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
