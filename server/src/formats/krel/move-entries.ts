/** Takes entries out of a release's Markdown and puts them into its sections. */
import { bySectionOrder, byUtf8, URGENT_SECTION, type Layout } from '../../notes/sections';
import { applyEdits, inLineEndsOf, insert, remove, type Edit } from '../../text/edits';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { shift, textOf, trimmed } from '../../text/span';
import { readMarkdownDraft, type MarkdownDraft, type MarkdownEntry, type Section } from './markdown';
import { CHANGES_HEADING, URGENT_HEADING } from './write-markdown';

const isTitled = (section: Section | undefined, title: string): boolean =>
  section?.isTeams === false && section.title.toLowerCase() === title.toLowerCase();

export const isIn = ({ section }: MarkdownEntry, title: string): boolean => isTitled(section, title);

/** A kind's heading goes with its last entry. */
export function removeEntries({ text, lines }: MarkdownDraft, entries: readonly MarkdownEntry[]): Edit[] {
  return [...groupBy(entries, (entry) => entry.section)].flatMap(([section, leaving]) => {
    const edits = leaving.map(({ whole }) =>
      remove({ start: lineAt(lines, whole.start).start, end: lineAt(lines, whole.end).next }),
    );
    if (!section || section.title === URGENT_SECTION) return edits;
    const { heading, end } = section;
    const within = edits.map((edit) => remove(shift(edit, -heading.next)));
    return applyEdits(text.slice(heading.next, end), within).trim() === ''
      ? remove({ start: heading.start, end })
      : edits;
  });
}

const contentEnd = (text: string, { heading, end }: Section): number =>
  trimmed(text, { start: heading.start, end }).end;

/** After the last entry of a section, or under a new heading. */
function appended(draft: MarkdownDraft, entry: string, title: string, layout: Layout): Edit {
  const { text } = draft;
  const sections = draft.sections.filter(({ isTeams }) => !isTeams);
  const hasEntries = draft.entries.some((it) => isIn(it, title));
  const section = sections.findLast((it) => isTitled(it, title));
  if (section) return insert(contentEnd(text, section), `${hasEntries ? '\n' : '\n\n'}${entry}`);
  if (title === URGENT_SECTION) return insert(sections[0]?.heading.start ?? 0, `${URGENT_HEADING}\n\n${entry}\n\n`);

  const kinds = sections.filter((it) => it.title !== URGENT_SECTION);
  const added = `### ${title}\n\n${entry}`;
  const later = kinds.find(
    (it) => text.startsWith('###', it.heading.start) && bySectionOrder(layout)(it.title, title) > 0,
  );
  if (later) return insert(later.heading.start, `${added}\n\n`);
  const last = kinds.at(-1);
  if (last) return insert(contentEnd(text, last), `\n\n${added}`);
  return insert(text.trimEnd().length, `${text.trim() === '' ? '' : '\n\n'}${CHANGES_HEADING}\n\n${added}`);
}

/** Puts entries into one section, each where krel would sort it. */
export function insertEntries(draft: MarkdownDraft, entries: readonly string[], title: string, layout: Layout): Edit[] {
  const { text, lines } = draft;
  const neighbours = draft.entries.filter((it) => isIn(it, title));
  const edits: Edit[] = [];
  const last: string[] = [];
  let index = 0;
  for (const entry of entries.toSorted(byUtf8)) {
    let next;
    while ((next = neighbours[index]) && byUtf8(textOf(text, next.span), entry) <= 0) index++;
    if (next) edits.push(insert(lineAt(lines, next.span.start).start, `${entry}\n`));
    else last.push(entry);
  }
  if (last.length > 0) edits.push(appended(draft, last.join('\n'), title, layout));
  return inLineEndsOf(text, edits);
}

/** An entry, and the title of the section that it goes to. */
export interface Arrival {
  title: string;
  entry: string;
}

export function withArrivals(markdown: string, arrivals: readonly Arrival[], layout: Layout): string {
  let text = markdown;
  for (const [title, group] of groupBy(arrivals, (it) => it.title)) {
    const entries = group.map(({ entry }) => entry);
    text = applyEdits(text, insertEntries(readMarkdownDraft('', text), entries, title, layout));
  }
  return text;
}
