/** Decides which of the gathered changes a project's own changelog lists, and counts the others. */
import { entryFor, omissionOf, type NewEntry } from '../formats/changelog/entries';
import { namesOfChange } from '../formats/changelog/entry-parts';
import { isExcluded, categoryIn, type ReleaseConfig } from '../formats/changelog/release-config';
import type { Look } from '../formats/changelog/look';
import { isReleaseTitle, isRevertTitle, LOCAL_MERGE, type Merge } from '../notes/merges';
import type { Note } from '../notes/note';
import { countOf, listOf } from '../text/words';
import { nameOf, stillListed, type Notice, type Reading } from './gather';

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
  /** Whether GitHub was asked. If not, no labels are known. */
  isOnline: boolean;
  /** The names of what the open sections list. */
  listed: ReadonlySet<string>;
  /** The same for the last releases. Only numbers count there, since a title may well come again. */
  released: ReadonlySet<string>;
}

const namesOf = ({ merge, change, notes: [note] }: Reading): string[] =>
  namesOfChange(merge.pull, merge.commit.id, (note && !note.isTitle ? note.text : change.title) ?? '');

export function select(newestFirst: readonly Reading[], criteria: Criteria): Selection {
  const { look, releaseConfig, isOnline, listed, released } = criteria;
  const selection: Selection = { entries: [], notices: [], missing: [] };
  const leftOut = new Map<string, number>();
  const guessed: string[] = [];
  const leaveOut = (reason: string): unknown => leftOut.set(reason, (leftOut.get(reason) ?? 0) + 1);
  const isReleased = ({ pull }: Merge): boolean => released.has(`#${pull ?? ''}`);
  const undone = new Set(
    newestFirst.flatMap(({ merge, revertedBy }) =>
      revertedBy && isRevertTitle(revertedBy.title) && !isReleased(merge) ? [merge, revertedBy] : [],
    ),
  );
  function reasonAgainst({ merge, change, notes }: Reading): string | undefined {
    if (isReleased(merge)) return 'already released';
    if (undone.has(merge)) return 'cancelled out by a revert';
    if (notes.every((note) => note.isTitle) && isReleaseTitle(change.title ?? '')) return 'made for the release itself';
    return releaseConfig && isExcluded(releaseConfig, change) ? 'excluded by release.yml' : undefined;
  }
  function add(note: Note, merge: Merge): void {
    const entry = entryFor(note, look, releaseConfig && isOnline ? categoryIn(releaseConfig, note.change) : undefined);
    const kind = omissionOf(entry, look);
    if (kind === undefined) selection.entries.push(entry);
    else leaveOut(kind === 'bots' ? 'made by a bot' : `of the kind "${kind}"`);
    if (kind !== undefined && kind === entry.guess) guessed.push(nameOf(merge));
  }

  for (const reading of newestFirst.toReversed()) {
    const { merge, notice, revertedBy } = reading;
    if (LOCAL_MERGE.test(merge.subject) || (listed.size > 0 && namesOf(reading).some((name) => listed.has(name))))
      continue;
    const reason = reasonAgainst(reading);
    const notes = reading.notes.filter(({ isWithheld }) => !isWithheld);
    if (reason !== undefined) {
      leaveOut(reason);
      continue;
    }
    if (notice) selection.notices.push(notice);
    const before = selection.entries.length;
    if (notes.length > 0) for (const note of notes) add(note, merge);
    else if (!notice) leaveOut('with no note');
    else if (merge.pull !== undefined) selection.missing.push(reading);
    if (revertedBy && selection.entries.length > before) selection.notices.push(stillListed(merge, revertedBy));
  }
  const counts = [...leftOut].map(([reason, count]) => `${countOf(count, 'change')} ${reason}`);
  if (counts.length > 0) selection.notices.push({ kind: 'left out', message: `${listOf(counts)}.` });
  if (guessed.length > 0)
    selection.notices.push({ kind: 'left out', message: `${listOf(guessed)}, by a guess from the title's words.` });
  return selection;
}
