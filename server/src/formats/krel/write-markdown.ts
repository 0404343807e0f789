/** Renders a changelog as krel does, byte for byte. */
import { byUtf8, intoSections, URGENT_SECTION, type Layout } from '../../notes/sections';
import { withoutBullet } from './entry-line';
import { notesOf, type KrelRecord } from './record';

export const URGENT_HEADING = `## ${URGENT_SECTION} \n\n### (No, really, you MUST read this before you upgrade)`;
export const CHANGES_HEADING = '## Changes by Kind';

export const entryFor = (line: string): string => `- ${withoutBullet(line)}`;

/** Without a final line end. */
export function renderMarkdown(records: readonly KrelRecord[], layout: Layout): string {
  const notes = records.flatMap((record) => notesOf(record).map((note) => ({ ...note, line: record.markdown })));
  const parts: string[] = [];
  const changes: string[] = [];
  for (const section of intoSections(notes, layout)) {
    const entries = section.notes.map(({ line }) => entryFor(line)).sort(byUtf8);
    if (section.title === URGENT_SECTION) parts.push(`${URGENT_HEADING}\n\n${entries.join('\n ')}\n `);
    else changes.push(`### ${section.title}\n\n${entries.join('\n')}`);
  }
  if (changes.length > 0) parts.push([CHANGES_HEADING, ...changes].join('\n\n'));
  return parts.join('\n').trimEnd();
}
