import type { SectionSpec } from '../profile/profile';
import { normaliseTitle, roleByAlias, roleByWording, type Role } from '../profile/roles';
import type { Line } from '../text/lines';
import { textOf, trimmed, type Span } from '../text/span';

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
const HASHED = /^[ \t]*(#{1,6})(?:\s+|(?=[A-Z][a-z]+ ))(\S.*?(?:[:?]+(?:\*\*:?)?(?=\s|$)|$))/;
const BOLD = /^[ \t]*(\*\*|__)(\S.*?)\1(?: ?:)?/;
const PLAIN = /^[A-Za-z][^:?]{9,200}(?:[:?]+|$)/;
/** The hint that older templates put after a heading. */
const REMARK = /^\s*[*_]?\(optional\b.*?\)[*_]?(?::|\s*$)/;

function headingOn(content: string): Heading | undefined {
  const hashed = HASHED.exec(content);
  const marked = hashed ?? BOLD.exec(content);
  const match = marked ?? PLAIN.exec(content);
  if (!match) return undefined;
  const title = (match[2] ?? match[0]).replace(/\*\*|__/g, '').trim();
  if (!marked && !isPlainHeading(title)) return undefined;
  const length = match[0].length + (REMARK.exec(content.slice(match[0].length))?.[0].length ?? 0);
  return { ...trimmed(content, { start: 0, end: length }), title, level: hashed?.[1]?.length ?? PARAGRAPH_LEVEL };
}

/** Copying a rendered template loses its marks. A sentence that starts like a heading has no `:` or `?`. */
const isPlainHeading = (title: string): boolean => /[:?]$/.test(title) && !!roleByWording(normaliseTitle(title));

/** The heading on a line, if it is one. */
export function readHeading(text: string, line: Span): Heading | undefined {
  const content = text.slice(line.start, Math.min(line.end, line.start + LONGEST_HEADING));
  const heading = headingOn(content);
  return heading && { ...heading, start: line.start + heading.start, end: line.start + heading.end };
}

export function findHeadings(text: string, prose: string, lines: readonly Line[]): Heading[] {
  return lines.flatMap((line) => {
    const heading = readHeading(prose, line);
    if (!heading) return [];
    // A code span in the title is masked in the prose.
    const title = heading.title.includes('`') ? textOf(text, heading).replace(/^[#*_\s]+/, '') : heading.title;
    return [{ ...heading, title }];
  });
}

type Identity = Pick<Section, 'id' | 'role' | 'exact'>;

function identify(heading: Heading, specs: ReadonlyMap<string, SectionSpec>): Identity | undefined {
  const title = normaliseTitle(heading.title);
  const spec = specs.get(title);
  if (spec) return { id: spec.id, role: spec.role, exact: true };
  const worded = roleByWording(title);
  const role = worded ?? roleByAlias(title);
  return role && { id: role, role, exact: worded !== undefined };
}

export function findSections(text: string, headings: readonly Heading[], specs: readonly SectionSpec[]): Section[] {
  const byTitle = new Map(specs.map((spec) => [normaliseTitle(spec.title), spec]));
  const known = headings.flatMap((heading) => {
    const identity = identify(heading, byTitle);
    return identity ? [{ ...identity, heading }] : [];
  });
  const taken = new Set(known.filter(({ exact }) => exact).map(({ id }) => id));
  const starts = known.filter(({ id, exact }) => exact || (!taken.has(id) && taken.add(id)));
  return starts.map((section, index) => {
    const end = starts[index + 1]?.heading.start ?? text.length;
    return { ...section, start: section.heading.start, end, body: { start: section.heading.end, end } };
  });
}
