/** Finds the lines that hold the notes of one prefix or heading. */
import type { MarkedForm } from '../dialects/dialect';
import { FENCE, isFencedSection } from '../profile/note-form';
import type { Line } from '../text/lines';
import { findCovering, indexBefore, textOf, trimmed, type Span } from '../text/span';
import type { NoteMarker } from './markers';
import { saysYes } from './meaning';
import type { NoteSource } from './note-source';
import { CLOSING_KEYWORD } from './references';
import { PARAGRAPH_LEVEL } from './sections';

/** The start of an item of a list: `- ` or `1. `. */
export const BULLET = /^[ \t]{0,3}(?:[-*+](?:[ \t]+|$)|\d{1,2}[.)][ \t]+)/;
/** A box to tick: `- [ ] ` or `- [x] `. */
export const BOX = /^[-*+] +\[ ?(?<tick>[xX]?) ?\] */;
export const HEADING = /^ {0,3}(?<hashes>#{1,6})[ \t]/;
const FENCE_LINE = /^\s*(?:```|~~~)/;
/** A note that starts with two categories in brackets: `[IOS] [FIXED]`. */
const TWO_BRACKETS = /^\[\w+\] ?\[/;

const RULE = String.raw`(?:-{3,}|\*{3,}|_{3,})\s*$`;
const HTML_RULE_OR_HEADING = String.raw`<(?:hr|h[1-6])\b`;
const TRAILER = String.raw`[\w-]{1,30}-by: |Differential Revision: `;
/** A line that ends the notes although it is no Markdown heading. */
const BREAK = new RegExp(`^ {0,3}(?:${RULE}|${HTML_RULE_OR_HEADING}|${TRAILER})`, 'i');

/** The label of another field, such as `Test plan:`. */
const FIELD_LABEL = '[A-Z][a-z]+(?: [A-Za-z]+){0,3}:(?: |$)';
const CLOSES_ISSUE = String.raw`(?:${CLOSING_KEYWORD}|Fixes|Closes|Resolves):? \S*[#/]\d`;
const FIELD = new RegExp(`^(?:${FIELD_LABEL}|${CLOSES_ISSUE})`);

const FOOTERS = [
  String.raw`\(cherry picked from `,
  // The definition of a link.
  String.raw`\[[^\]]{1,80}\]: \S+$`,
  '</details>',
  '/?cc:? @',
  // `Fixes #1`, alone on its line.
  String.raw`${CLOSING_KEYWORD}:? \S{0,200}[#/]\d+\.?$`,
];
/** A line that ends many descriptions, whatever their last heading is. */
export const FOOTER = new RegExp(`^(?:${FOOTERS.join('|')})`, 'i');

/** The number of `#` with which a line starts, if it is such a heading. */
function levelOf(line: string): number | undefined {
  return HEADING.exec(line)?.groups?.hashes?.length;
}

/** The level of the heading, with `#` or underlined, that starts at an offset. */
function levelAt(source: NoteSource, offset: number): number | undefined {
  const level = findCovering(source.headings, offset)?.level;
  return level === PARAGRAPH_LEVEL ? undefined : level;
}

/** The lines after one, up to the offset `limit` or to a bot's text. */
function* linesAfter(source: NoteSource, from: Line, limit: number): Generator<Line> {
  const { lines, botText } = source;
  for (let index = indexBefore(lines, from.start) + 1; ; index++) {
    const line = lines[index];
    if (!line || line.start >= limit || findCovering(botText, line.start)) {
      return;
    }
    yield line;
  }
}

/** Whether a line starts one of the template's sections, other than the note's. */
function startsOtherSection({ sections }: NoteSource, line: Line): boolean {
  const section = sections[indexBefore(sections, line.start)];
  return section?.start === line.start && section.exact && section.role !== 'release-note';
}

/**
 * The author's lines below one, trimmed, up to a heading, a break, a fence or the offset `limit`.
 * Headings that are deeper than `ownLevel` are subheadings, and are kept.
 */
export function* linesBelow(
  source: NoteSource,
  from: Line,
  limit: number,
  ownLevel = Infinity,
): Generator<Span> {
  const { text, prose, authored } = source;
  for (const line of linesAfter(source, from, limit)) {
    const isCode = findCovering(source.codeBlocks, line.start) !== undefined;
    const level = levelOf(textOf(isCode ? text : prose, line)) ?? levelAt(source, line.start);
    const isHeading = level !== undefined;
    const endsSection = isHeading ? level <= ownLevel : startsOtherSection(source, line);
    if (endsSection || BREAK.test(textOf(authored, line)) || FENCE_LINE.test(textOf(text, line))) {
      return;
    }

    // A closing fence on the last note's line ends the notes, although Markdown reads on.
    if (isCode && textOf(text, line).endsWith(FENCE)) {
      yield trimmed(text, { start: line.start, end: line.end - FENCE.length });
      return;
    }
    yield trimmed(isCode || isHeading ? text : authored, line);
  }
}

/**
 * The first paragraph among some lines. It goes on past a blank line if `goesOn` accepts its first
 * line and the line after the blank.
 */
export function paragraphOf(
  lines: Iterable<Span>,
  goesOn?: (first: Span, next: Span) => boolean,
): Span[] {
  const paragraph: Span[] = [];
  let followsBlank = false;
  for (const line of lines) {
    const isBlank = line.end === line.start;
    if (!isBlank) {
      const [first] = paragraph;
      if (first && followsBlank && !goesOn?.(first, line)) {
        break;
      }
      paragraph.push(line);
    }
    followsBlank = isBlank;
  }
  return paragraph;
}

/** Whether the form says nothing of what stands under its heading. */
function isFreeForm(form: MarkedForm): boolean {
  if (form.loose !== undefined) {
    return form.loose;
  }
  return form.syntax === 'section' && !form.fenced && !form.bullet && !form.categoriesIn;
}

/** A free section may open with subheadings or a fence. Its note then follows the last of them. */
function lineAboveNote(source: NoteSource, marker: NoteMarker, limit: number): Line {
  const ownLevel = levelAt(source, marker.start) ?? Infinity;
  let above = marker.line;
  for (const line of linesAfter(source, marker.line, limit)) {
    const level = levelOf(textOf(source.prose, line));
    if (level !== undefined) {
      if (level <= ownLevel) {
        break;
      }
      above = line;
      continue;
    }

    if (findCovering(source.codeBlocks, line.start)?.fenced) {
      return line;
    }
    if (textOf(source.authored, line).trim() !== '') {
      break;
    }
  }
  return above;
}

/**
 * The source with the template's own lines left in. Boxes, listed categories and the subheadings
 * of a block come from the template, and must be read all the same.
 */
export function withGuidance(source: NoteSource): NoteSource {
  return { ...source, authored: source.prose };
}

/** The lines after a "yes" to the template's question, and before any footer. */
function withoutYesAndFooter(text: string, lines: readonly Span[]): Span[] {
  const first = lines.find((line) => line.end > line.start);
  const start = first && saysYes(textOf(text, first)) ? lines.indexOf(first) + 1 : 0;
  const footer = lines.findIndex((line) => FOOTER.test(textOf(text, line)));
  return lines.slice(start, footer < 0 ? lines.length : footer);
}

/** A paragraph without brackets, above a note that starts with `[IOS] [FIXED]`, is a remark. */
function withoutLeadingRemark(text: string, lines: Span[]): Span[] {
  const firstNote = lines.findIndex((line) => TWO_BRACKETS.test(textOf(text, line)));
  const opensWithBrackets = paragraphOf(lines).some((line) => textOf(text, line).includes('['));
  return firstNote < 0 || opensWithBrackets ? lines : lines.slice(firstNote);
}

function isListItem(text: string, line: Span): boolean {
  const content = textOf(text, line);
  return BULLET.test(content) && !BOX.test(content);
}

const MOST_INDENTATION = 3;

/** Whether the first text below a bare prefix is something other than its note. */
function isUnrelated(
  source: NoteSource,
  marker: NoteMarker,
  first: Span,
  form: MarkedForm,
): boolean {
  const content = textOf(source.text, first);
  if (BULLET.test(content)) {
    return false;
  }

  // An empty `Changelog:` may be followed by the next field, such as `Test plan:`.
  if (form.loose) {
    return levelAt(source, marker.start) === undefined && FIELD.test(content);
  }

  // Otherwise only a list, or the very next line, is meant as the prefix's note.
  return form.syntax === 'line' && first.start > marker.line.next + MOST_INDENTATION;
}

/** The first paragraph or list below a marker, if that is meant as its note. */
function paragraphBelow(
  source: NoteSource,
  marker: NoteMarker,
  limit: number,
  form: MarkedForm,
): Span[] {
  const { text } = source;
  const above = isFreeForm(form) ? lineAboveNote(source, marker, limit) : marker.line;
  let lines = [...linesBelow(source, above, limit)];
  if (form.loose) {
    lines = withoutYesAndFooter(text, lines);
  }
  if (form.categoriesIn === 'brackets') {
    lines = withoutLeadingRemark(text, lines);
  }

  // A list under a heading may have blank lines between its items.
  const paragraph = paragraphOf(
    lines,
    (first, next) => form.syntax === 'section' && isListItem(text, first) && isListItem(text, next),
  );
  const [first] = paragraph;
  if (first && above === marker.line && isUnrelated(source, marker, first, form)) {
    return [];
  }
  return paragraph;
}

/** Git and editors wrap at about 72 columns, so a much shorter line was ended on purpose. */
const SHORTEST_WRAPPED = 55;

/** Whether a line plainly goes on with the sentence on the line above it. */
function isWrappedFrom(above: string, line: string): boolean {
  const isUnfinished = above.length >= SHORTEST_WRAPPED && !/[.!?]$/.test(above);
  const hasLabel = FIELD.test(line) || /^[\w-]+: /.test(line);
  return isUnfinished && /^[a-z`]/.test(line) && !hasLabel;
}

/** The lines onto which a note that starts on its marker's line is wrapped. */
function wrappedLines(source: NoteSource, marker: NoteMarker, limit: number): Span[] {
  const { text } = source;
  const lines: Span[] = [];
  for (const line of linesBelow(source, marker.line, limit)) {
    const above = lines.at(-1) ?? marker.line;
    if (!isWrappedFrom(textOf(text, above).trimEnd(), textOf(text, line))) {
      break;
    }
    lines.push(line);
  }
  return lines;
}

/** The lines from the first box below a marker on, or none if there is no box. */
function linesFromFirstBox(source: NoteSource, marker: NoteMarker, limit: number): Span[] {
  const lines = [...linesBelow(withGuidance(source), marker.line, limit)];
  const firstBox = lines.findIndex((line) => BOX.test(textOf(source.text, line)));
  return firstBox < 0 ? [] : lines.slice(firstBox);
}

const USUAL_HEADING_LEVEL = 2;

/** The rest of the marker's own line if it has words, or else the lines below it. */
export function bodyLines(
  source: NoteSource,
  marker: NoteMarker,
  limit: number,
  form: MarkedForm,
): Span[] {
  if (isFencedSection(form)) {
    // In a code block the subheadings are plain lines, so every heading starts something else.
    const lines = linesBelow(withGuidance(source), marker.line, limit);
    return form.categoriesIn === 'subheading' ? [...lines] : paragraphOf(lines);
  }

  const rest = trimmed(source.prose, { start: marker.end, end: marker.line.end });
  if (rest.end > rest.start) {
    return form.loose ? [rest, ...wrappedLines(source, marker, limit)] : [rest];
  }

  if (form.categoriesIn === 'subheading') {
    const ownLevel = levelAt(source, marker.start) ?? levelOf(form.marker) ?? USUAL_HEADING_LEVEL;
    return [...linesBelow(source, marker.line, limit, ownLevel)];
  }
  if (form.categoriesIn === 'boxes') {
    const boxes = linesFromFirstBox(source, marker, limit);
    if (boxes.length > 0) {
      return boxes;
    }
  }
  return paragraphBelow(source, marker, limit, form);
}
