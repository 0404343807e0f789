/** The outline of a description, and the ranges that the editor can fold. */
import type { Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import { PARAGRAPH_LEVEL } from '../../draft/sections';
import { contains, spanAt, trimmed, type Span } from '../../text/span';

export interface OutlineEntry {
  name: string;
  kind: 'message' | 'section' | 'note';
  span: Span;
  /** The part to reveal. */
  head: Span;
  children: OutlineEntry[];
}

const LONGEST_NAME = 80;

/** The template's sections. Any other heading is a child of the section above it. */
function headingEntries(draft: Draft): OutlineEntry[] {
  const sectionEnds = new Map(draft.sections.map((section) => [section.heading, section.end]));
  // Words in bold count as a heading only where they start a section.
  const headings = draft.headings.filter(
    (heading) => heading.level < PARAGRAPH_LEVEL || sectionEnds.has(heading),
  );

  const entries: OutlineEntry[] = [];
  let section: OutlineEntry | undefined;
  for (const [index, heading] of headings.entries()) {
    const end = sectionEnds.get(heading) ?? headings[index + 1]?.start ?? draft.text.length;
    const span = trimmed(draft.text, { start: heading.start, end });
    const name = heading.title.replace(/:$/, '') || '#';
    const entry: OutlineEntry = { name, kind: 'section', span, head: heading, children: [] };

    if (sectionEnds.has(heading)) {
      section = entry;
      entries.push(entry);
    } else if (section) {
      section.children.push(entry);
    } else {
      entries.push(entry);
    }
  }
  return entries;
}

/** A sole note's entry spans its whole holder. Several notes may share one, so theirs do not. */
function noteEntry(note: DraftNote, isSole: boolean): OutlineEntry {
  const name = note.text.slice(0, LONGEST_NAME).replace(/\s+/g, ' ') || 'Release note';
  if (isSole) {
    return { name, kind: 'note', span: note.holder, head: note.holder.opening, children: [] };
  }
  return { name, kind: 'note', span: note, head: note, children: [] };
}

/** The sections, with the notes inside them. A merge message is one entry around all of those. */
export function outlineOf({ draft, title }: Description): OutlineEntry[] {
  const entries = headingEntries(draft);
  for (const note of draft.notes) {
    const entry = noteEntry(note, draft.notes.length === 1);
    const section = entries.find(
      (other) => other.kind === 'section' && contains(other.span, entry.span),
    );
    const siblings = section?.children ?? entries;
    siblings.push(entry);
  }
  if (!draft.isMergeMessage) {
    return entries;
  }

  const span = trimmed(draft.text, spanAt(0, draft.text.length));
  const head = title?.span ?? spanAt(0);
  return [{ name: title?.text ?? 'Merge', kind: 'message', span, head, children: entries }];
}

export interface Fold extends Span {
  isComment: boolean;
}

/** The spans of the messages and sections in an outline, at any depth. */
function sectionSpans(entries: readonly OutlineEntry[]): Span[] {
  const sections = entries.filter((entry) => entry.kind !== 'note');
  return sections.flatMap((entry) => [entry.span, ...sectionSpans(entry.children)]);
}

export function foldsOf(description: Description): Fold[] {
  const { codeBlocks, comments } = description.draft;
  const blocks = [...sectionSpans(outlineOf(description)), ...codeBlocks];
  return [
    ...blocks.map((span) => ({ ...span, isComment: false })),
    ...comments.map((span) => ({ ...span, isComment: true })),
  ];
}
