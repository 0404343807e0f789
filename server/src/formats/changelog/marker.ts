/** The comment by which a later run knows where the last one stopped. */
import { MARKER_START } from '../../../../common/changelog-files';

export interface Marker {
  /** The last commit that was gathered. */
  commit: string;
  /**
   * The changes up to there that are looked at again, each as `#12` or as the start of a commit's
   * hash.
   */
  waiting: readonly string[];
}

const HASH = String.raw`[\da-f]{7,64}`;
/** Matches `, waiting for #12 abc1234`. */
const WAITING = String.raw`, waiting for(?<waiting>(?: (?:#\d{1,9}|${HASH}))+)`;
const MARKER = new RegExp(String.raw`^${MARKER_START}(?<commit>${HASH})(?:${WAITING})? -->\s*$`);

export function readMarker(line: string): Marker | undefined {
  const { commit, waiting = '' } = MARKER.exec(line)?.groups ?? {};
  if (commit === undefined) {
    return undefined;
  }
  return { commit, waiting: waiting.split(' ').slice(1) };
}

export function markerLine({ commit, waiting }: Marker): string {
  const rest = waiting.length > 0 ? `, waiting for ${waiting.join(' ')}` : '';
  return `${MARKER_START}${commit.slice(0, 12)}${rest} -->`;
}
