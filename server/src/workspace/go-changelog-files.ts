/** Finds go-changelog's files for the changes of a range. */
import { basename, join } from 'node:path';
import { notesInFragment } from '../note-files/tools/go-changelog';
import type { Merge } from '../notes/merges';
import type { NoteFile } from '../notes/note';
import type { History } from './history';
import type { Range } from './range';
import type { Files } from './system';

const FOLDER = '.changelog';

/** A name such as `_42.txt` says that the notes have no pull request to link to. */
function pullOfFile(path: string): number | undefined {
  const digits = /^(\d{1,9})\.txt$/.exec(basename(path))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export const hasGoChangelogFiles = (files: Files, root: string): boolean =>
  files.namesIn(join(root, FOLDER)).some((name) => /^_?\d+\.txt$/.test(name));

/** For each file that the changes added, the last that did so. A merge of other changes counts only if none of them did. */
async function addersOf(history: History, merges: readonly Merge[]): Promise<Map<string, Merge>> {
  const added = await history.addedFiles(
    merges.map(({ commit }) => commit),
    FOLDER,
  );
  const adders = new Map<string, Merge>();
  for (const merge of merges) {
    for (const path of added.get(merge.commit.id) ?? []) {
      if (!merge.isOpened || !adders.has(path)) adders.set(path, merge);
    }
  }
  return adders;
}

/**
 * The files of each change that is wanted, by its commit's id, as they are at the end of the range. A file belongs to the
 * change with its number, and else to the one that added it.
 */
export async function readGoChangelogFiles(
  history: History,
  { to }: Range,
  merges: readonly Merge[],
  isWanted: (merge: Merge) => boolean,
): Promise<Map<string, NoteFile[]>> {
  const committed = merges.filter(({ commit }) => commit.id !== '');
  const [listing, adders] = await Promise.all([history.filesIn(to, [FOLDER]), addersOf(history, committed)]);
  const byNumber = new Map(merges.filter(isWanted).map((merge) => [merge.pull, merge]));
  const owned = listing.flatMap(({ path, id, isLink }) => {
    const pull = pullOfFile(path);
    const owner = (pull === undefined ? undefined : byNumber.get(pull)) ?? adders.get(path);
    return owner && isWanted(owner) && !isLink && path.endsWith('.txt') ? [{ path, id, pull, owner }] : [];
  });

  const texts = await history.texts(owned.map(({ id }) => id));
  const byCommit = new Map<string, NoteFile[]>();
  for (const { path, id, pull, owner } of owned) {
    const file = { path, pull, notes: notesInFragment(texts.get(id) ?? '') };
    byCommit.set(owner.commit.id, [...(byCommit.get(owner.commit.id) ?? []), file]);
  }
  return byCommit;
}
