/** Renders a changelog as krel does, byte for byte. */
import { byUtf8, intoSections, URGENT_SECTION, type SectionLayout } from '../../notes/sections';
import { withoutBullet } from './entry-line';
import { notesOf, type KrelRecord } from './record';

export const URGENT_HEADING = `## ${URGENT_SECTION} \n\n### (No, really, you MUST read this before you upgrade)`;
export const CHANGES_HEADING = '## Changes by Kind';

/** A note's line as a list item. */
export const entryFor = (line: string): string => `- ${withoutBullet(line)}`;

/** The draft Markdown of some records, without a final line end. */
export function renderMarkdown(records: readonly KrelRecord[], layout: SectionLayout): string {
  const notes = records.flatMap((record) => {
    const line = record.markdown;
    return notesOf(record).map((note) => ({ ...note, line }));
  });

  // The odd blanks in the urgent section are krel's.
  const parts: string[] = [];
  const changes: string[] = [];
  for (const section of intoSections(notes, layout)) {
    const entries = section.notes.map(({ line }) => entryFor(line)).sort(byUtf8);
    if (section.title === URGENT_SECTION) {
      parts.push(`${URGENT_HEADING}\n\n${entries.join('\n ')}\n `);
    } else {
      changes.push(`### ${section.title}\n\n${entries.join('\n')}`);
    }
  }

  if (changes.length > 0) {
    parts.push([CHANGES_HEADING, ...changes].join('\n\n'));
  }
  return parts.join('\n').trimEnd();
}
