/** Decides what becomes of each change in krel's formats, where every note is listed, even that of a reverted change. */
import { usesKrel } from '../../formats/krel/published';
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
  const { notes, notice } = usesKrel(sources.context.profile) ? gathered : withoutBlame(gathered);
  if (notes.some(({ isWithheld }) => !isWithheld))
    return { merge, notes, notice, state: 'listed', reason: 'by its note' };
  if (!notice || notice.kind === 'no pull request')
    return { merge, notes, notice, state: 'left out', reason: 'with no note' };
  return { merge, notes, notice, state: 'waiting', reason: `its note is ${notice.kind}` };
}

/** krel has one record for each number, which the newest commit with that number gives. */
export function decideForKrel(oldestFirst: readonly Merge[], sources: NoteSources): KrelDecision[] {
  const newest = new Map(oldestFirst.map((merge) => [merge.pull, merge]));
  return oldestFirst.map((merge) => {
    const owner = merge.pull === undefined ? merge : (newest.get(merge.pull) ?? merge);
    if (owner === merge) return decide(merge, sources);
    return { merge, notes: [], state: 'left out', reason: `with the same number as ${shortId(owner.commit)}` };
  });
}

/** Newest first. */
export function krelNotices(oldestFirst: readonly KrelDecision[]): ReleaseNotice[] {
  const reverts = revertsIn(oldestFirst.map(({ merge }) => merge));
  const revertOf = new Map(
    reverts.flatMap(({ revert, targets }) => targets.map((target) => [target, revert] as const)),
  );
  return oldestFirst.toReversed().flatMap(({ merge, notes, notice }) => {
    const revert = notes.length > 0 ? revertOf.get(merge) : undefined;
    return [notice, revert && stillListed(merge, revert)].filter((it) => it !== undefined);
  });
}
