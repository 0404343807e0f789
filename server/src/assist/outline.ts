import type { Description } from '../analysis/analysis';
import { PARAGRAPH_LEVEL } from '../draft/sections';
import { spanAt, trimmed, type Span } from '../text/span';

export interface OutlineEntry {
  name: string;
  kind: 'message' | 'section' | 'note';
  span: Span;
  /** The part to reveal. */
  head: Span;
  children: OutlineEntry[];
}

const LONGEST_NAME = 80;

/** The template's sections, with any other headings and the note inside them. */
export function outlineOf({ draft, title }: Description): OutlineEntry[] {
  const { text, sections, notes } = draft;
  const sectionEnds = new Map(sections.map(({ heading, end }) => [heading, end]));
  const headings = draft.headings.filter((heading) => heading.level < PARAGRAPH_LEVEL || sectionEnds.has(heading));
  const entries: OutlineEntry[] = [];
  let parent: OutlineEntry | undefined;
  for (const [index, heading] of headings.entries()) {
    const end = sectionEnds.get(heading) ?? headings[index + 1]?.start ?? text.length;
    const span = trimmed(text, { start: heading.start, end });
    const name = heading.title.replace(/:$/, '') || '#';
    const entry: OutlineEntry = { name, kind: 'section', span, head: heading, children: [] };
    if (sectionEnds.has(heading)) parent = entry;
    (parent && parent !== entry ? parent.children : entries).push(entry);
  }
  for (const note of notes) {
    const name = note.text.slice(0, LONGEST_NAME).replace(/\s+/g, ' ') || 'Release note';
    const span = notes.length === 1 ? note.holder : note;
    const section = entries.find(
      (it) => it.kind === 'section' && it.span.start <= span.start && span.end <= it.span.end,
    );
    const head = notes.length === 1 ? note.holder.opening : note;
    (section?.children ?? entries).push({ name, kind: 'note', span, head, children: [] });
  }
  if (!draft.isMergeMessage) return entries;
  const span = trimmed(text, spanAt(0, text.length));
  return [{ name: title?.text ?? 'Merge', kind: 'message', span, head: title?.span ?? spanAt(0), children: entries }];
}

export interface Fold extends Span {
  isComment: boolean;
}

export function foldsOf(description: Description): Fold[] {
  const flatten = (entries: OutlineEntry[]): Span[] =>
    entries.flatMap(({ kind, span, children }) => (kind === 'note' ? [] : [span, ...flatten(children)]));
  const { codeBlocks, comments } = description.draft;
  return [
    ...[...flatten(outlineOf(description)), ...codeBlocks].map((span) => ({ ...span, isComment: false })),
    ...comments.map((span) => ({ ...span, isComment: true })),
  ];
}
