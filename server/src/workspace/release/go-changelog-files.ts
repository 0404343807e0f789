/** Finds go-changelog's files for the changes of a range. */
import { basename, join } from 'node:path';
import { notesInFragment } from '../../note-files/tools/go-changelog';
import type { Merge } from '../../notes/merges';
import type { NoteFile } from '../../notes/note';
import type { History } from '../git/history';
import type { CommitRange } from '../git/range';
import type { Files } from '../system';

const FOLDER = '.changelog';

/** A name such as `42.txt`, or `_42.txt`, which says that the notes have no pull request to link to. */
const NOTE_FILE_NAME = /^_?\d+\.txt$/;
const NAMED_FOR_PULL = /^(?<number>\d{1,9})\.txt$/;

function pullOfFile(path: string): number | undefined {
  const number = NAMED_FOR_PULL.exec(basename(path))?.groups?.number;
  return number === undefined ? undefined : Number(number);
}

export function hasGoChangelogFiles(files: Files, root: string): boolean {
  return files.namesIn(join(root, FOLDER)).some((name) => NOTE_FILE_NAME.test(name));
}

/** For each file that the changes added, the last that did so. A merge of other changes counts only if none of them did. */
async function addersOf(history: History, merges: readonly Merge[]): Promise<Map<string, Merge>> {
  const commits = merges.map((merge) => merge.commit);
  const added = await history.addedFiles(commits, FOLDER);
  const adders = new Map<string, Merge>();
  for (const merge of merges) {
    for (const path of added.get(merge.commit.id) ?? []) {
      if (!merge.isOpened || !adders.has(path)) {
        adders.set(path, merge);
      }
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
  range: CommitRange,
  merges: readonly Merge[],
  isWanted: (merge: Merge) => boolean,
): Promise<Map<string, NoteFile[]>> {
  const committed = merges.filter(({ commit }) => commit.id !== '');
  const [listing, adders] = await Promise.all([
    history.filesIn(range.to, [FOLDER]),
    addersOf(history, committed),
  ]);
  const byNumber = new Map(merges.filter(isWanted).map((merge) => [merge.pull, merge]));

  const owned: { path: string; id: string; pull?: number; owner: Merge }[] = [];
  for (const { path, id, isLink } of listing) {
    if (isLink || !path.endsWith('.txt')) {
      continue;
    }
    const pull = pullOfFile(path);
    const withSameNumber = pull === undefined ? undefined : byNumber.get(pull);
    const owner = withSameNumber ?? adders.get(path);
    if (owner && isWanted(owner)) {
      owned.push({ path, id, pull, owner });
    }
  }

  const texts = await history.texts(owned.map(({ id }) => id));
  const byCommit = new Map<string, NoteFile[]>();
  for (const { path, id, pull, owner } of owned) {
    const filesOfOwner = byCommit.get(owner.commit.id) ?? [];
    filesOfOwner.push({ path, pull, notes: notesInFragment(texts.get(id) ?? '') });
    byCommit.set(owner.commit.id, filesOfOwner);
  }
  return byCommit;
}
