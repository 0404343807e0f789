/** Takes entries out of a release's Markdown and puts them into its sections. */
import { bySectionOrder, byUtf8, URGENT_SECTION, type SectionLayout } from '../../notes/sections';
import { applyEdits, inLineEndsOf, insert, remove, type Edit } from '../../text/edits';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { shift, textOf, trimmed } from '../../text/span';
import {
  readMarkdownDraft,
  type MarkdownDraft,
  type MarkdownEntry,
  type MarkdownSection,
} from './markdown';
import { CHANGES_HEADING, URGENT_HEADING } from './write-markdown';

const isTitled = (section: MarkdownSection | undefined, title: string): boolean =>
  section?.isTeams === false && section.title.toLowerCase() === title.toLowerCase();

/** Whether an entry stands in the section of krel's that has this title. */
export const isIn = ({ section }: MarkdownEntry, title: string): boolean =>
  isTitled(section, title);

/** Whether nothing but blank lines would be left under a section's heading. */
function isEmptiedBy(text: string, section: MarkdownSection, removals: readonly Edit[]): boolean {
  const bodyStart = section.heading.next;
  const body = text.slice(bodyStart, section.end);
  const removalsInBody = removals.map((removal) => remove(shift(removal, -bodyStart)));
  return applyEdits(body, removalsInBody).trim() === '';
}

/** Takes entries out. A heading is removed with its last entry, except that of the urgent notes. */
export function removeEntries(
  { text, lines }: MarkdownDraft,
  entries: readonly MarkdownEntry[],
): Edit[] {
  const edits: Edit[] = [];
  for (const [section, leaving] of groupBy(entries, (entry) => entry.section)) {
    const removals = leaving.map(({ whole }) => {
      const firstLine = lineAt(lines, whole.start);
      const lastLine = lineAt(lines, whole.end);
      return remove({ start: firstLine.start, end: lastLine.next });
    });
    if (section && section.title !== URGENT_SECTION && isEmptiedBy(text, section, removals)) {
      edits.push(remove({ start: section.heading.start, end: section.end }));
    } else {
      edits.push(...removals);
    }
  }
  return edits;
}

/** Where a section ends, without the blank lines after it. */
function contentEnd(text: string, { heading, end }: MarkdownSection): number {
  return trimmed(text, { start: heading.start, end }).end;
}

/** Adds a section with its first entries, where krel would put it. */
function newSectionEdit(
  draft: MarkdownDraft,
  list: string,
  title: string,
  layout: SectionLayout,
): Edit {
  const { text } = draft;
  const krelSections = draft.sections.filter(({ isTeams }) => !isTeams);
  if (title === URGENT_SECTION) {
    const top = krelSections[0]?.heading.start ?? 0;
    return insert(top, `${URGENT_HEADING}\n\n${list}\n\n`);
  }

  const added = `### ${title}\n\n${list}`;
  const kindSections = krelSections.filter((section) => section.title !== URGENT_SECTION);
  const compareTitles = bySectionOrder(layout);
  const following = kindSections.find((section) => {
    const isSubheading = text.startsWith('###', section.heading.start);
    return isSubheading && compareTitles(section.title, title) > 0;
  });
  if (following) {
    return insert(following.heading.start, `${added}\n\n`);
  }

  const last = kindSections.at(-1);
  if (last) {
    return insert(contentEnd(text, last), `\n\n${added}`);
  }

  const gap = text.trim() === '' ? '' : '\n\n';
  return insert(text.trimEnd().length, `${gap}${CHANGES_HEADING}\n\n${added}`);
}

/** Adds entries at the end of a section, which is made if the draft lacks it. */
function appendEdit(
  draft: MarkdownDraft,
  list: string,
  title: string,
  layout: SectionLayout,
): Edit {
  const section = draft.sections.findLast((candidate) => isTitled(candidate, title));
  if (!section) {
    return newSectionEdit(draft, list, title, layout);
  }

  const hasEntries = draft.entries.some((entry) => isIn(entry, title));
  const gap = hasEntries ? '\n' : '\n\n';
  return insert(contentEnd(draft.text, section), gap + list);
}

/** Puts entries into one section, each where krel would sort it. */
export function insertEntries(
  draft: MarkdownDraft,
  entries: readonly string[],
  title: string,
  layout: SectionLayout,
): Edit[] {
  const { text, lines } = draft;
  const present = draft.entries.filter((entry) => isIn(entry, title)).values();
  const edits: Edit[] = [];
  const atEnd: string[] = [];

  // Both lists are sorted, so one pass finds the entry that each new one goes above.
  let following = present.next().value;
  for (const entry of entries.toSorted(byUtf8)) {
    while (following && byUtf8(textOf(text, following.span), entry) <= 0) {
      following = present.next().value;
    }
    if (following) {
      edits.push(insert(lineAt(lines, following.span.start).start, `${entry}\n`));
    } else {
      atEnd.push(entry);
    }
  }

  if (atEnd.length > 0) {
    edits.push(appendEdit(draft, atEnd.join('\n'), title, layout));
  }
  return inLineEndsOf(text, edits);
}

/** An entry, and the title of the section that it goes to. */
export interface Insertion {
  title: string;
  entry: string;
}

/** The text of a draft Markdown with entries added to any of its sections. */
export function withInsertions(
  markdown: string,
  insertions: readonly Insertion[],
  layout: SectionLayout,
): string {
  let text = markdown;
  for (const [title, group] of groupBy(insertions, (insertion) => insertion.title)) {
    const draft = readMarkdownDraft('', text);
    const entries = group.map(({ entry }) => entry);
    text = applyEdits(text, insertEntries(draft, entries, title, layout));
  }
  return text;
}
