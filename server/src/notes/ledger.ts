/** The account of a range: what became of each of its commits, and why. */
import { quote } from '../text/words';
import type { Commit } from './commit-log';
import { firstLineOf, shortId, type Merge } from './merges';

/** What became of one change. One that is `waiting` is looked at again by the next run. */
export interface Decision {
  merge: Merge;
  state: 'listed' | 'left out' | 'waiting';
  /** It follows the state, as in "left out: made by a bot". */
  reason: string;
}

export interface LedgerLine {
  commit: Commit;
  state: Decision['state'] | 'part';
  reason: string;
}

/** A change as messages name it. */
export function nameOf({ pull, commit, subject }: Merge): string {
  return pull === undefined ? `${commit.id.slice(0, 10)} ${quote(subject)}`.trim() : `#${pull}`;
}

/** The parts of a change that is not listed share its state and its reason. */
function linesFor({ merge, state, reason }: Decision): LedgerLine[] {
  const whole = merge.pull === undefined ? shortId(merge.commit) : `#${merge.pull}`;
  const parts = merge.parts.map((commit): LedgerLine => {
    if (state === 'listed') return { commit, state: 'part', reason: `of ${whole}` };
    return { commit, state, reason: `part of ${whole}, ${reason}` };
  });
  return [{ commit: merge.commit, state, reason }, ...parts];
}

/** One line for each commit, the newest change first. */
export const ledgerOf = (oldestFirst: readonly Decision[]): LedgerLine[] => oldestFirst.toReversed().flatMap(linesFor);

const STATE_WIDTH = 'left out'.length;

export function ledgerAsText(ledger: readonly LedgerLine[]): string {
  const lines = ledger.map(({ commit, state, reason }) => {
    const id = shortId(commit).padEnd(7, '-');
    return `${id}  ${state.padEnd(STATE_WIDTH)}  ${reason}: ${firstLineOf(commit.message).line}\n`;
  });
  return lines.join('');
}
