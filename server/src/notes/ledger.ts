/**
 * The ledger of a range of commits, which says for each commit whether it is in the changelog, and
 * why.
 */
import { quote } from '../text/words';
import type { Commit } from './commit-log';
import { firstLineOf, shortId, type Merge } from './merges';

/** What became of one change. One that is `waiting` is looked at again by the next run. */
export interface Decision {
  merge: Merge;
  state: 'listed' | 'left out' | 'waiting';
  /** The reason is worded to follow the state, as in "left out: made by a bot". */
  reason: string;
}

/** What became of one commit. A `part` came in with a change that is listed. */
export interface LedgerLine {
  commit: Commit;
  state: Decision['state'] | 'part';
  reason: string;
}

/** How messages name a change: by its pull request's number, or else by its hash and subject. */
export function nameOfChange({ pull, commit, subject }: Merge): string {
  if (pull !== undefined) {
    return `#${pull}`;
  }
  return `${commit.id.slice(0, 10)} ${quote(subject)}`.trim();
}

/**
 * The lines for a change's own commit and for its parts. The parts of one that is not listed share
 * its state and reason.
 */
function linesFor({ merge, state, reason }: Decision): LedgerLine[] {
  const change = merge.pull === undefined ? shortId(merge.commit) : `#${merge.pull}`;
  const parts = merge.parts.map((commit): LedgerLine => {
    if (state === 'listed') {
      return { commit, state: 'part', reason: `of ${change}` };
    }
    return { commit, state, reason: `part of ${change}, ${reason}` };
  });
  return [{ commit: merge.commit, state, reason }, ...parts];
}

/** One line for each commit, the newest change first. */
export function ledgerOf(oldestFirst: readonly Decision[]): LedgerLine[] {
  return oldestFirst.toReversed().flatMap(linesFor);
}

const STATE_WIDTH = 'left out'.length;

export function ledgerAsText(ledger: readonly LedgerLine[]): string {
  const lines = ledger.map(({ commit, state, reason }) => {
    const id = shortId(commit).padEnd(7, '-');
    const subject = firstLineOf(commit.message).line;
    return `${id}  ${state.padEnd(STATE_WIDTH)}  ${reason}: ${subject}\n`;
  });
  return lines.join('');
}
