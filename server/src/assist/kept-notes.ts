/** The notes that a branch keeps in files, as the description's preview shows them. */
import { escapeMarkdown } from '../../../common/markdown-text';
import type { Report } from '../../../common/report';
import type { KeptNotes, ShownEntry } from '../profile/kept-notes';
import { groupBy } from '../text/group';

export const APPROXIMATE =
  'This is approximate: the project has a template of its own, which is not run.';

/** Entries of several sections are shown as one text, with each heading in bold. */
export function shownTogether(entries: readonly ShownEntry[]): { section?: string; entry: string } {
  const sections = [...groupBy(entries, ({ section }) => section)].map(([section, own]) => ({
    section: section === '' ? undefined : section,
    entry: own.map(({ entry }) => entry).join('\n'),
  }));
  const [first, second] = sections;
  if (first && !second) {
    return first;
  }
  const parts = sections.map(({ section, entry }) =>
    section ? `**${escapeMarkdown(section)}**\n\n${entry}` : entry,
  );
  return { entry: parts.join('\n\n') };
}

export function keptChangelog({ what, files }: KeptNotes): NonNullable<Report['changelog']> {
  if (!files) {
    return { absent: "Not known until the branch's files have been read." };
  }
  if (files.length === 0) {
    return { absent: `No entry: the branch adds no ${what.replaceAll('`', '')}.` };
  }
  // What a tool would publish of a note that it refuses is not known.
  const sound = files.filter(({ problems }) =>
    problems.every(({ severity }) => severity !== 'error'),
  );
  const entries = sound.flatMap((file) => file.entries);
  if (entries.length > 0) {
    const isApproximate = files.some((file) => file.isApproximate);
    const reminders = files
      .filter(({ isUncommitted }) => isUncommitted)
      .map(({ file }) => `${file} is not committed yet.`);
    return {
      ...shownTogether(entries),
      docs: isApproximate ? [...reminders, APPROXIMATE] : reminders,
    };
  }
  const hasError = sound.length < files.length;
  return {
    absent: hasError
      ? 'Not known until the note is mended.'
      : 'No entry: the branch has no note to publish.',
  };
}
