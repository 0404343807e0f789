import type { Role } from '../dialects/dialect';
import type { SectionSpec } from '../profile/profile';
import { namesNoteWithAside, roleByAlias, roleByWording, WORDING_STARTS } from '../profile/roles';
import { memoizeLatest } from '../text/lazy';
import type { Line } from '../text/lines';
import { spanAt, textOf, trimmed, type Span } from '../text/span';
import { plainWords } from '../text/words';
import type { MarkdownBlock, Outline } from './outline';

/** A heading, without any answer that follows it on its line. */
export interface Heading extends Span {
  title: string;
  /** The level is 1 to 6, or `PARAGRAPH_LEVEL` for a bold or plain line. */
  level: number;
}

/** A section runs from a heading that the profile knows to the next such heading. */
export interface DescriptionSection extends Span {
  id: string;
  role?: Role;
  heading: Heading;
  body: Span;
  /** Whether the heading is worded as in a template, and does not merely serve the same role. */
  exact: boolean;
}

export const PARAGRAPH_LEVEL = 7;
/** No heading is longer, and the limit keeps the patterns cheap. */
const LONGEST_HEADING = 240;
/**
 * A colon or a question mark ends a title, and an answer may follow on its line. The colon of an
 * emoji such as `:memo:` does not.
 */
const TITLE_END = String.raw`(?<!\s:[\w+-]{1,40})[:?]+(?:\*\*:?)?(?=\s|$)`;
/** The blank after the `#` may have been forgotten, as in `##Release note`. */
const HASHES = String.raw`(?<hashes>#{1,6})(?:\s+|(?=[A-Z][a-z]+ ))`;
const HASHED = new RegExp(String.raw`^[ \t]*${HASHES}(?<title>\S.*?(?:${TITLE_END}|$))`);

const BOLD_WORDS = String.raw`(?<bold>\*\*|__)(?<title>\S(?:(?!\k<bold>).)*)\k<bold>`;
/**
 * Bold words are a heading if they end with a colon or a question mark, or if only a remark in
 * parentheses follows them. Otherwise they start a sentence.
 */
const BOLD_END = String.raw`(?: ?:|(?<=[:?]..)|(?=\s*(?:$|[*_]?\()))`;
const BOLD = new RegExp(String.raw`^[ \t]*${BOLD_WORDS}${BOLD_END}`);

/**
 * Copying a rendered template loses the marks of its headings. The `:` or `?` tells such a heading
 * from a sentence that starts with the same words.
 */
const PLAIN = new RegExp(`^(?<title>(?:${WORDING_STARTS})[^:?]{2,200}[:?]+)`, 'i');
/** Older templates put a hint after a heading: `*(optional, in this format)*:`. */
const REMARK = /^\s*[*_]?\(optional\b.*?\)[*_]?(?::|\s*$)/;
const MARKUP_IN_TITLE = /\*\*|__| #+ *$/g;

/** The heading on a line, if the line is one. */
export function readHeading(text: string, line: Span): Heading | undefined {
  const content = text.slice(line.start, Math.min(line.end, line.start + LONGEST_HEADING));
  const marked = HASHED.exec(content) ?? BOLD.exec(content);
  const match = marked ?? PLAIN.exec(content);
  if (!match?.groups) {
    return undefined;
  }

  const { hashes, title: written = '' } = match.groups;
  const title = written.replace(MARKUP_IN_TITLE, '').trim();
  if (!marked && !roleByWording(plainWords(title))) {
    return undefined;
  }

  const remark = REMARK.exec(content.slice(match[0].length))?.[0] ?? '';
  const { start, end } = trimmed(text, spanAt(line.start, match[0].length + remark.length));
  return { start, end, title, level: hashes?.length ?? PARAGRAPH_LEVEL };
}

/** A sentence or a list above a rule is seldom meant as a heading, though Markdown makes it one. */
const UNDERLINED_TITLE = /^\p{L}.{1,80}(?<![.!,;])$/u;
const SHORTEST_UNDERLINE = 3;

/** A heading that is one line with `===` or `---` below. It ends with that underline. */
function underlinedHeading(prose: string, block: MarkdownBlock): Heading | undefined {
  if (block.type !== 'heading' || block.mark.startsWith('#')) {
    return undefined;
  }

  const lines = textOf(prose, block).split(/\r\n?|\n/);
  const [firstLine = '', underline = ''] = lines;
  if (lines.length > 2 || underline.trim().length < SHORTEST_UNDERLINE) {
    return undefined;
  }

  const title = firstLine.trimEnd();
  if (!UNDERLINED_TITLE.test(title)) {
    return undefined;
  }
  return { start: block.start, end: trimmed(prose, block).end, title, level: block.level };
}

/** Markdown's headings, and the labels that people write in their place, such as a bold line. */
export function findHeadings(text: string, outline: Outline, lines: readonly Line[]): Heading[] {
  const { blocks, prose } = outline;
  const underlined = new Map(blocks.map((block) => [block.start, underlinedHeading(prose, block)]));

  const headings: Heading[] = [];
  for (const line of lines) {
    if (line.start === line.end) {
      continue;
    }
    const heading = underlined.get(line.start) ?? readHeading(prose, line);
    if (!heading) {
      continue;
    }

    // The prose masks code spans, so a title that has one is taken from the text itself.
    if (heading.title.includes('`')) {
      const written = text.slice(heading.start, Math.min(heading.end, line.end));
      heading.title = written.replace(/^[#*_\s]+/, '');
    }
    headings.push(heading);
  }
  return headings;
}

/** The template's sections, by the plain words of their titles. */
type SpecsByTitle = ReadonlyMap<string, SectionSpec>;

const specsOf = memoizeLatest((template: readonly SectionSpec[]): SpecsByTitle => {
  return new Map(template.map((spec) => [plainWords(spec.title), spec]));
});

/** What a heading stands for: a section of this template, of a well-known one, or only a role. */
function identify(
  heading: Heading,
  specs: SpecsByTitle,
): Pick<DescriptionSection, 'id' | 'role' | 'exact'> | undefined {
  const title = plainWords(heading.title);
  const spec = specs.get(title);
  if (spec) {
    return { id: spec.id, role: spec.role, exact: true };
  }

  const wordedRole = roleByWording(title);
  if (wordedRole) {
    return { id: wordedRole, role: wordedRole, exact: true };
  }

  const role = namesNoteWithAside(heading.title) ? 'release-note' : roleByAlias(title);
  return role && { id: role, role, exact: false };
}

/** The section that a heading starts, as yet without an end. */
function sectionAt(heading: Heading, specs: SpecsByTitle): DescriptionSection | undefined {
  const identity = identify(heading, specs);
  if (!identity) {
    return undefined;
  }

  const { start, end } = heading;
  return { start, end, heading, body: spanAt(end), ...identity };
}

/** If the template's headings still have their `#` or `**`, a plain line is no heading. */
function withoutPlainLines(sections: DescriptionSection[], text: string): DescriptionSection[] {
  const marked = sections.filter(
    (section) =>
      section.heading.level < PARAGRAPH_LEVEL || '*_'.includes(text.charAt(section.start)),
  );
  return marked.some((section) => section.exact) ? marked : sections;
}

/** Of the headings with one role, that with the lowest rank is the likeliest to be the real one. */
function rankOf(section: DescriptionSection, specs: SpecsByTitle): number {
  if (specs.has(plainWords(section.heading.title))) {
    return 0;
  }
  return section.exact ? section.heading.level : PARAGRAPH_LEVEL + 1;
}

/** Whether two headings have the same words, or the same number of `#`. */
function areTwins(a: Heading, b: Heading): boolean {
  if (plainWords(a.title) === plainWords(b.title)) {
    return true;
  }
  return a.level === b.level && a.level < PARAGRAPH_LEVEL;
}

/** Of the headings with one role, the best starts the section, and only its twins start another. */
function withoutLookAlikes(
  sections: DescriptionSection[],
  specs: SpecsByTitle,
): DescriptionSection[] {
  const bestById = new Map<string, DescriptionSection>();
  for (const section of sections) {
    const rival = bestById.get(section.id);
    if (!rival || rankOf(section, specs) < rankOf(rival, specs)) {
      bestById.set(section.id, section);
    }
  }

  return sections.filter((section) => {
    const best = bestById.get(section.id) ?? section;
    return section === best || (section.exact && areTwins(section.heading, best.heading));
  });
}

export function findSections(
  text: string,
  headings: readonly Heading[],
  template: readonly SectionSpec[],
): DescriptionSection[] {
  const specs = specsOf(template);
  const candidates = headings
    .map((heading) => sectionAt(heading, specs))
    .filter((section) => section !== undefined);
  const sections = withoutLookAlikes(withoutPlainLines(candidates, text), specs);

  for (const [index, section] of sections.entries()) {
    section.end = sections[index + 1]?.start ?? text.length;
    section.body.end = section.end;
  }
  return sections;
}
