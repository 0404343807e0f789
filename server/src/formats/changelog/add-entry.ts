/** Adds one contributor's line under "Unreleased". */
import type { Note } from '../../notes/note';
import { readWholeChangelog, unreleasedSection } from './document';
import { entryFor } from './entries';
import { learnLook, type LookSources } from './learn';
import { updateChangelog } from './update';

export interface UnreleasedEntry extends Pick<LookSources, 'profile' | 'site' | 'configured'> {
  /** Markdown. */
  text: string;
  /** A group's title, or a kind such as `fix`. Without it, the text's first words decide. */
  category?: string;
  pull?: number;
}

/** The changelog's new text, in its own look. It throws if the file cannot take the entry. */
export function withUnreleasedEntry(
  changelog: string,
  { text, category, pull, ...sources }: UnreleasedEntry,
): string {
  const file = readWholeChangelog(changelog);
  const section = unreleasedSection(file);
  const learnt = learnLook({ ...sources, file });
  // A subheading that waits under "Unreleased" is a group, though no release has used it yet.
  const waiting = (section?.groups.slice(1) ?? []).map(({ title }) => ({ title, kinds: [] }));
  const look = { ...learnt, sections: [...learnt.sections, ...waiting] };
  const note: Note = {
    text,
    categories: category === undefined ? [] : [category],
    requiresAction: false,
    isWithheld: false,
    change: { labels: [], pull: pull === undefined ? undefined : { number: pull } },
  };
  const entries = [entryFor(note, look)];
  const updated = updateChangelog(file, {
    sources: section ? [section] : [],
    entries,
    look,
    site: sources.site,
  });
  if (updated.fault !== undefined) {
    throw new Error(`the changelog is left as it is, because ${updated.fault}`);
  }
  return updated.file.text;
}
