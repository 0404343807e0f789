import type { Role } from '../dialects/dialect';
import type { SectionSpec } from '../profile/profile';
import { namesNoteWithAside, roleByAlias, roleByWording, WORDING_STARTS } from '../profile/roles';
import { oncePer } from '../text/lazy';
import type { Line } from '../text/lines';
import { spanAt, textOf, trimmed, type Span } from '../text/span';
import { plainWords } from '../text/words';
import type { Block, Outline } from './outline';

/** A heading, without any answer that follows it on its line. */
export interface Heading extends Span {
  title: string;
  /** 1 to 6, or 7 for a bold or plain line. */
  level: number;
}

/** From a heading that the profile knows to the next such heading. */
export interface Section extends Span {
  id: string;
  role?: Role;
  heading: Heading;
  body: Span;
  /** Whether it is worded as in a template, and not just a heading that serves the same role. */
  exact: boolean;
}

export const PARAGRAPH_LEVEL = 7;
/** No heading is longer, and the limit keeps the patterns cheap. */
const LONGEST_HEADING = 240;
/** A colon or a question mark ends a title, and an answer may follow. The colon of `:memo:` does not. */
const TITLE_END = String.raw`(?<!\s:[\w+-]{1,40})[:?]+(?:\*\*:?)?(?=\s|$)`;
/** The blank after the `#` may have been forgotten. */
const HASHED = new RegExp(String.raw`^[ \t]*(#{1,6})(?:\s+|(?=[A-Z][a-z]+ ))(\S.*?(?:${TITLE_END}|$))`);
/** Bold words that run on into a sentence are no heading. */
const BOLD = /^[ \t]*(\*\*|__)(\S(?:(?!\1).)*)\1(?: ?:|(?<=[:?]..)|(?=\s*(?:$|[*_]?\()))/;
/** Copying a rendered template loses its marks. A sentence that starts like a heading has no `:` or `?`. */
const PLAIN = new RegExp(String.raw`^(?:${WORDING_STARTS})[^:?]{2,200}[:?]+`, 'i');
/** The hint that older templates put after a heading. */
const REMARK = /^\s*[*_]?\(optional\b.*?\)[*_]?(?::|\s*$)/;

/** The heading on a line, if it is one. */
export function readHeading(text: string, line: Span): Heading | undefined {
  const content = text.slice(line.start, Math.min(line.end, line.start + LONGEST_HEADING));
  const hashed = HASHED.exec(content);
  const marked = hashed ?? BOLD.exec(content);
  const match = marked ?? PLAIN.exec(content);
  if (!match) return undefined;
  const title = (match[2] ?? match[0]).replace(/\*\*|__| #+ *$/g, '').trim();
  if (!marked && !roleByWording(plainWords(title))) return undefined;
  const length = match[0].length + (REMARK.exec(content.slice(match[0].length))?.[0].length ?? 0);
  const { start, end } = trimmed(text, spanAt(line.start, length));
  return { start, end, title, level: hashed?.[1]?.length ?? PARAGRAPH_LEVEL };
}

/** A sentence or a list above a rule is seldom meant as a heading, although Markdown makes it one. */
const TITLE = /^\p{L}.{1,80}(?<![.!,;])$/u;
const SHORTEST_UNDERLINE = 3;

/** A heading that is one line with `===` or `---` below. It ends with that underline. */
function underlinedHeading(prose: string, block: Block): Heading | undefined {
  if (block.type !== 'heading' || block.mark.startsWith('#')) return undefined;
  const [words = '', underline = '', more] = textOf(prose, block).split(/\r\n?|\n/);
  const title = words.trimEnd();
  if (more !== undefined || underline.trim().length < SHORTEST_UNDERLINE || !TITLE.test(title)) return undefined;
  return { start: block.start, end: trimmed(prose, block).end, title, level: block.level };
}

/** The outline's headings, and the labels that people write in their place, such as a line in bold. */
export function findHeadings(text: string, { blocks, prose }: Outline, lines: readonly Line[]): Heading[] {
  const underlined = new Map(blocks.map((block) => [block.start, underlinedHeading(prose, block)]));
  const headings: Heading[] = [];
  for (const line of lines) {
    if (line.start === line.end) continue;
    const heading = underlined.get(line.start) ?? readHeading(prose, line);
    if (!heading) continue;
    // A code span in a title is masked in the prose.
    if (heading.title.includes('`'))
      heading.title = text.slice(heading.start, Math.min(heading.end, line.end)).replace(/^[#*_\s]+/, '');
    headings.push(heading);
  }
  return headings;
}

/** The template's sections by the plain words of their titles. */
type Specs = ReadonlyMap<string, SectionSpec>;

const specsOf = oncePer(
  (template: readonly SectionSpec[]): Specs => new Map(template.map((spec) => [plainWords(spec.title), spec])),
);

/** The section that a heading starts, as yet without an end. */
function sectionAt(heading: Heading, specs: Specs): Section | undefined {
  const title = plainWords(heading.title);
  const spec = specs.get(title);
  const worded = spec ? spec.role : roleByWording(title);
  const role = spec ? spec.role : (worded ?? (namesNoteWithAside(heading.title) ? 'release-note' : roleByAlias(title)));
  const id = spec?.id ?? role;
  const { start, end } = heading;
  const exact = spec !== undefined || worded !== undefined;
  return id === undefined ? undefined : { start, end, id, role, heading, body: spanAt(end), exact };
}

/** Of the headings with one role, the template's own starts the section, and only its twins start it again. */
function withoutLookAlikes(candidates: Section[], text: string, specs: Specs): Section[] {
  const isMarked = ({ start, heading }: Section): boolean =>
    heading.level < PARAGRAPH_LEVEL || '*_'.includes(text.charAt(start));
  // A draft whose template headings have their marks did not lose them on others.
  const known = candidates.some((it) => it.exact && isMarked(it)) ? candidates.filter(isMarked) : candidates;
  const rank = ({ heading, exact }: Section): number =>
    specs.has(plainWords(heading.title)) ? 0 : exact ? heading.level : PARAGRAPH_LEVEL + 1;
  const best = new Map<string, Section>();
  for (const section of known) {
    const rival = best.get(section.id);
    if (!rival || rank(section) < rank(rival)) best.set(section.id, section);
  }
  return known.filter((section) => {
    const first = best.get(section.id) ?? section;
    const isTwin = (): boolean =>
      plainWords(section.heading.title) === plainWords(first.heading.title) ||
      (section.heading.level === first.heading.level && first.heading.level < PARAGRAPH_LEVEL);
    return section === first || (section.exact && isTwin());
  });
}

export function findSections(text: string, headings: readonly Heading[], template: readonly SectionSpec[]): Section[] {
  const specs = specsOf(template);
  const candidates = headings.map((heading) => sectionAt(heading, specs)).filter((it) => it !== undefined);
  const sections = withoutLookAlikes(candidates, text, specs);
  sections.forEach((section, index) => {
    section.end = section.body.end = sections[index + 1]?.start ?? text.length;
  });
  return sections;
}
