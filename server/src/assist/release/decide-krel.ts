/** Decides what becomes of each change in krel's formats, which list even a reverted one's note. */
import { usesKrel } from '../../outcome/changelog';
import type { Decision } from '../../notes/ledger';
import { shortId, type Merge } from '../../notes/merges';
import type { Note } from '../../notes/note';
import { revertsIn } from '../../notes/reverts';
import { gather, withoutBlame, type NoteSources } from './gather';
import { stillListed, type ReleaseNotice } from './notices';

export interface KrelDecision extends Decision {
  notes: Note[];
  notice?: ReleaseNotice;
}

function decide(merge: Merge, sources: NoteSources): KrelDecision {
  const gathered = gather(merge, sources);
  // krel's own projects expect a note of everyone, including bots.
  const { notes, notice } = usesKrel(sources.context.profile) ? gathered : withoutBlame(gathered);

  if (notes.some((note) => !note.isWithheld)) {
    return { merge, notes, notice, state: 'listed', reason: 'by its note' };
  }
  if (!notice || notice.kind === 'no pull request') {
    return { merge, notes, notice, state: 'left out', reason: 'with no note' };
  }
  return { merge, notes, notice, state: 'waiting', reason: `its note is ${notice.kind}` };
}

/** A decision for each change. krel has one record for a number, from the newest commit with it. */
export function decideForKrel(oldestFirst: readonly Merge[], sources: NoteSources): KrelDecision[] {
  const newestByNumber = new Map(oldestFirst.map((merge) => [merge.pull, merge]));
  return oldestFirst.map((merge) => {
    const newest = newestByNumber.get(merge.pull) ?? merge;
    if (merge.pull === undefined || newest === merge) {
      return decide(merge, sources);
    }
    const reason = `with the same number as ${shortId(newest.commit)}`;
    return { merge, notes: [], state: 'left out', reason };
  });
}

/** The notices on the changes, newest first, including one for each note that was reverted. */
export function krelNotices(oldestFirst: readonly KrelDecision[]): ReleaseNotice[] {
  const revertOf = new Map<Merge, Merge>();
  for (const { revert, targets } of revertsIn(oldestFirst.map(({ merge }) => merge))) {
    for (const target of targets) {
      revertOf.set(target, revert);
    }
  }

  const notices: ReleaseNotice[] = [];
  for (const { merge, notes, notice } of oldestFirst.toReversed()) {
    if (notice) {
      notices.push(notice);
    }
    const revert = revertOf.get(merge);
    if (revert && notes.length > 0) {
      notices.push(stillListed(merge, revert));
    }
  }
  return notices;
}
