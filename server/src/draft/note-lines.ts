/** Finds the lines that hold the notes of one prefix or heading. */
import type { MarkedForm } from '../dialects/dialect';
import { isFencedSection } from '../profile/note-form';
import type { Line } from '../text/lines';
import { findCovering, indexBefore, spanAt, textOf, trimmed, type Span } from '../text/span';
import { saysYes } from './meaning';
import type { NoteSource } from './note-openings';
import { CLOSING_KEYWORD } from './references';
import { PARAGRAPH_LEVEL } from './sections';

/** A prefix or a heading. `line` is its last, which may be an underline. */
export interface Opening extends Span {
  line: Line;
}

export const BULLET = /^[ \t]{0,3}(?:[-*+](?:[ \t]+|$)|\d{1,2}[.)][ \t]+)/;
export const BOX = /^[-*+] +\[ ?([xX]?) ?\] */;
export const HEADING = /^ {0,3}(#{1,6})[ \t]/;
/** A rule, or the start of a footer. */
const BREAK = /^ {0,3}(?:(?:-{3,}|\*{3,}|_{3,})\s*$|<(?:hr|h[1-6])\b|[\w-]{1,30}-by: |Differential Revision: )/i;
/** The next field of a form, or a line that closes an issue. */
const FIELD = new RegExp(
  String.raw`^(?:[A-Z][a-z]+(?: [A-Za-z]+){0,3}:(?: |$)|(?:${CLOSING_KEYWORD}|Fixes|Closes|Resolves):? \S*[#/]\d)`,
);

/** A line that ends many descriptions, whatever their last heading is. */
export const FOOTER = new RegExp(
  String.raw`^(?:\(cherry picked from |\[[^\]]{1,80}\]: \S+$|</details>|/?cc:? @|${CLOSING_KEYWORD}:? \S{0,200}[#/]\d+\.?$)`,
  'i',
);

const levelOf = (line: string): number | undefined => HEADING.exec(line)?.[1]?.length;

/** The level of the heading, marked or underlined, that starts at an offset. */
function levelAt({ headings }: NoteSource, offset: number): number | undefined {
  const level = findCovering(headings, offset)?.level;
  return level === PARAGRAPH_LEVEL ? undefined : level;
}

/** The author's lines from one on, up to a heading or a limit. A subheading is kept if `level` says how deep it is. */
export function* linesBelow(source: NoteSource, from: Line, limit: number, level?: number): Generator<Span> {
  const { lines, prose, authored, text, sections, botText } = source;
  for (let index = indexBefore(lines, from.start) + 1; ; index++) {
    const line = lines[index];
    if (!line || line.start >= limit || findCovering(botText, line.start)) return;
    const isCode = findCovering(source.codeBlocks, line.start) !== undefined;
    const depth = levelOf(textOf(isCode ? text : prose, line)) ?? levelAt(source, line.start);
    if (depth !== undefined && depth <= (level ?? depth)) return;
    const section = depth === undefined ? sections[indexBefore(sections, line.start)] : undefined;
    if (section?.start === line.start && section.exact && section.role !== 'release-note') return;
    if (BREAK.test(textOf(authored, line))) return;
    if (/^\s*(?:```|~~~)/.test(textOf(text, line))) return;
    // A closing fence on the last note's line ends the notes, although Markdown reads on.
    const hasFence = isCode && textOf(text, line).endsWith('```');
    yield trimmed(isCode || depth !== undefined ? text : authored, { ...line, end: line.end - (hasFence ? 3 : 0) });
    if (hasFence) return;
  }
}

/** The first paragraph among some lines. One that `goesOn` accepts the first line of is joined to it. */
export function paragraphOf(lines: Iterable<Span>, goesOn?: (first: Span, next: Span) => boolean): Span[] {
  const paragraph: Span[] = [];
  let hasEnded = false;
  for (const line of lines) {
    const [first] = paragraph;
    if (line.end === line.start) hasEnded = first !== undefined;
    else if (first && hasEnded && !goesOn?.(first, line)) break;
    else {
      paragraph.push(line);
      hasEnded = false;
    }
  }
  return paragraph;
}

/** A section with no shape of its own may open with subheadings or a code block, and then its note follows that line. */
function lineAboveNote(source: NoteSource, { start, line: heading }: Opening, limit: number): Line {
  const { prose, authored, lines, codeBlocks } = source;
  const level = levelAt(source, start) ?? Infinity;
  let above = heading;
  for (let index = indexBefore(lines, heading.start) + 1; ; index++) {
    const line = lines[index];
    if (!line || line.start >= limit || findCovering(source.botText, line.start)) return above;
    const depth = levelOf(textOf(prose, line));
    if (depth !== undefined && depth <= level) return above;
    if (depth !== undefined) above = line;
    else if (findCovering(codeBlocks, line.start)?.fenced) return line;
    else if (textOf(authored, line).trim() !== '') return above;
  }
}

/** A template has the boxes' own lines, and may have the subheadings of a block, so those are not taken for guidance. */
export const withGuidance = (source: NoteSource): NoteSource => ({ ...source, authored: source.prose });

/** The lines after a "yes" to the template's question, and before any footer. */
function withoutAsides(text: string, lines: readonly Span[]): Span[] {
  const first = lines.findIndex((line) => line.end > line.start);
  const footer = lines.findIndex((line) => FOOTER.test(textOf(text, line)));
  const isYes = saysYes(textOf(text, lines[first] ?? spanAt(0)));
  return lines.slice(isYes ? first + 1 : 0, footer < 0 ? undefined : footer);
}

function paragraphBelow(source: NoteSource, opening: Opening, limit: number, form: MarkedForm): Span[] {
  const { text } = source;
  const isFree = form.loose ?? (form.syntax === 'section' && !form.fenced && !form.bullet && !form.categoriesIn);
  const from = isFree ? lineAboveNote(source, opening, limit) : opening.line;
  const below = [...linesBelow(source, from, limit)];
  const lines = form.loose ? withoutAsides(text, below) : below;
  // A remark may stand above a note that shows itself by its brackets.
  const marked = form.categoriesIn === 'brackets' ? lines.findIndex((it) => /^\[\w+\] ?\[/.test(textOf(text, it))) : -1;
  const remark = paragraphOf(lines);
  const isAfterRemark = marked > 0 && !remark.some((it) => it === lines[marked] || textOf(text, it).includes('['));
  const isListed = (line: Span): boolean => BULLET.test(textOf(text, line)) && !BOX.test(textOf(text, line));
  const isList = (first: Span, next: Span): boolean => form.syntax === 'section' && isListed(first) && isListed(next);
  const paragraph = paragraphOf(isAfterRemark ? lines.slice(marked) : lines, isList);
  const [first] = paragraph;
  if (!first || from !== opening.line || BULLET.test(textOf(text, first))) return paragraph;
  if (form.loose)
    return levelAt(source, opening.start) === undefined && FIELD.test(textOf(text, first)) ? [] : paragraph;
  // Below a bare prefix, only a list or the very next line is meant as its note.
  return form.syntax === 'line' && first.start > opening.line.next + 3 ? [] : paragraph;
}

/** Git and editors wrap at about 72 columns, so a much shorter line was ended on purpose. */
const SHORTEST_WRAPPED = 55;

/** A note's first line, and those that plainly go on with its sentence. */
function withWrappedLines(source: NoteSource, { line }: Opening, first: Span, limit: number): Span[] {
  const lines = [first];
  let above: Span = line;
  for (const next of linesBelow(source, line, limit)) {
    const [previous, content] = [textOf(source.text, above).trimEnd(), textOf(source.text, next)];
    const isUnfinished = previous.length >= SHORTEST_WRAPPED && !/[.!?]$/.test(previous);
    if (!isUnfinished || !/^[a-z`]/.test(content) || FIELD.test(content) || /^[\w-]+: /.test(content)) break;
    lines.push((above = next));
  }
  return lines;
}

/** The rest of the opening's own line if it has words, or else the lines below. */
export function bodyLines(source: NoteSource, opening: Opening, limit: number, form: MarkedForm): Span[] {
  const { text, prose } = source;
  if (isFencedSection(form)) {
    // There the subheadings are plain lines, so every heading starts something else.
    const lines = linesBelow(withGuidance(source), opening.line, limit);
    return form.categoriesIn === 'subheading' ? [...lines] : paragraphOf(lines);
  }
  const rest = trimmed(prose, { start: opening.end, end: opening.line.end });
  if (rest.end > rest.start) return form.loose ? withWrappedLines(source, opening, rest, limit) : [rest];
  if (form.categoriesIn === 'subheading')
    return [...linesBelow(source, opening.line, limit, levelAt(source, opening.start) ?? levelOf(form.marker) ?? 2)];
  const lines = form.categoriesIn === 'boxes' ? [...linesBelow(withGuidance(source), opening.line, limit)] : [];
  const firstBox = lines.findIndex((line) => BOX.test(textOf(text, line)));
  return firstBox < 0 ? paragraphBelow(source, opening, limit, form) : lines.slice(firstBox);
}
