/** The notes that a branch keeps in files, as the description's preview shows them. */
import { escapeMarkdown } from '../../../../common/markdown-text';
import type { Report } from '../../../../common/report';
import type { KeptNotes, ShownEntry } from '../../profile/kept-notes';
import { groupBy } from '../../text/group';

export const APPROXIMATE =
  'This is approximate: the project has a template of its own, which is not run.';

/** Joins entries into one text. If they are in several sections, each has its heading in bold. */
export function shownTogether(entries: readonly ShownEntry[]): { section?: string; entry: string } {
  const bySection = groupBy(entries, (shown) => shown.section);
  const sections = [...bySection].map(([section, inSection]) => ({
    section: section === '' ? undefined : section,
    entry: inSection.map((shown) => shown.entry).join('\n'),
  }));

  const [first] = sections;
  if (first && sections.length === 1) {
    return first;
  }
  const parts = sections.map(({ section, entry }) =>
    section ? `**${escapeMarkdown(section)}**\n\n${entry}` : entry,
  );
  return { entry: parts.join('\n\n') };
}

/** The changelog's entry for the notes in a branch's files, or the reason why there is none. */
export function keptChangelog({ what, files }: KeptNotes): NonNullable<Report['changelog']> {
  if (!files) {
    return { absent: "Not known until the branch's files have been read." };
  }
  if (files.length === 0) {
    return { absent: `No entry: the branch adds no ${what.replaceAll('`', '')}.` };
  }

  // What a tool would publish of a note that it refuses is not known.
  const accepted = files.filter((file) =>
    file.problems.every((problem) => problem.severity !== 'error'),
  );
  const entries = accepted.flatMap((file) => file.entries);
  if (entries.length === 0 && accepted.length < files.length) {
    return { absent: 'Not known until the note is mended.' };
  }
  if (entries.length === 0) {
    return { absent: 'No entry: the branch has no note to publish.' };
  }

  const uncommitted = files.filter((file) => file.isUncommitted);
  const remarks = uncommitted.map(({ file }) => `${file} is not committed yet.`);
  if (files.some((file) => file.isApproximate)) {
    remarks.push(APPROXIMATE);
  }
  return { ...shownTogether(entries), docs: remarks };
}
