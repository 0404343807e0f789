/** Decides which of the gathered changes a project's own changelog lists, and counts the others. */
import { entryFor, omissionOf, type NewEntry } from '../formats/changelog/entries';
import { isExcluded, categoryIn, type ReleaseConfig } from '../formats/changelog/release-config';
import type { Look } from '../formats/changelog/look';
import { isReleaseTitle, LOCAL_MERGE, type Merge } from '../notes/merges';
import type { Note } from '../notes/note';
import { countOf } from '../text/words';
import type { Notice, Reading } from './gather';

export interface Selection {
  /** Oldest first. */
  entries: NewEntry[];
  notices: Notice[];
  /** The pull requests that should have an entry and have none. */
  missing: Reading[];
}

export interface Criteria {
  look: Look;
  releaseConfig?: ReleaseConfig;
  /** Whether the file has an entry for it already. */
  isListed?: (reading: Reading) => boolean;
}

export function select(newestFirst: readonly Reading[], { look, releaseConfig, isListed }: Criteria): Selection {
  const selection: Selection = { entries: [], notices: [], missing: [] };
  const leftOut = new Map<string, number>();
  const leaveOut = (reason: string): unknown => leftOut.set(reason, (leftOut.get(reason) ?? 0) + 1);
  const undoing = new Set<Merge | undefined>(newestFirst.map(({ revertedBy }) => revertedBy));
  function reasonAgainst({ merge, change, notes, revertedBy }: Reading): string | undefined {
    if (revertedBy ?? undoing.has(merge)) return 'reverted or reverting';
    if (notes.every((note) => note.isTitle) && isReleaseTitle(change.title ?? '')) return 'of the release itself';
    return releaseConfig && isExcluded(releaseConfig, change) ? 'excluded by release.yml' : undefined;
  }
  function add(note: Note): void {
    const entry = entryFor(note, look, releaseConfig && categoryIn(releaseConfig, note.change));
    const kind = omissionOf(entry, look);
    if (kind === undefined) selection.entries.push(entry);
    else leaveOut(kind === 'bots' ? 'by bots' : kind);
  }

  for (const reading of newestFirst.toReversed()) {
    const { merge, notice } = reading;
    if (LOCAL_MERGE.test(merge.subject) || isListed?.(reading)) continue;
    const reason = reasonAgainst(reading);
    const notes = reading.notes.filter(({ isWithheld }) => !isWithheld);
    if (reason !== undefined) {
      leaveOut(reason);
      continue;
    }
    if (notice) selection.notices.push(notice);
    if (notes.length > 0) notes.forEach(add);
    else if (!notice) leaveOut('with no note');
    else if (merge.pull !== undefined) selection.missing.push(reading);
  }
  const total = [...leftOut.values()].reduce((sum, count) => sum + count, 0);
  const counts = [...leftOut].map(([reason, count]) => `${count} ${reason}`).join(', ');
  if (total > 0) selection.notices.push({ kind: 'left out', message: `${countOf(total, 'change')}: ${counts}.` });
  return selection;
}
