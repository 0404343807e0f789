/** The comment by which a later run knows where the last one stopped. */
import { MARKER_START } from '../../../../common/changelog-files';

export interface Marker {
  /** The last commit that was gathered. */
  commit: string;
  /** The changes up to there that are looked at again, each as `#12` or as the start of a commit's hash. */
  waiting: readonly string[];
}

const HASH = String.raw`[\da-f]{7,64}`;
const WAITING = String.raw`, waiting for((?: (?:#\d{1,9}|${HASH}))+)`;
const MARKER = new RegExp(String.raw`^${MARKER_START}(${HASH})(?:${WAITING})? -->\s*$`);

export function readMarker(line: string): Marker | undefined {
  const [, commit, waiting = ''] = MARKER.exec(line) ?? [];
  return commit === undefined ? undefined : { commit, waiting: waiting.split(' ').slice(1) };
}

export function markerLine({ commit, waiting }: Marker): string {
  const rest = waiting.length > 0 ? `, waiting for ${waiting.join(' ')}` : '';
  return `${MARKER_START}${commit.slice(0, 12)}${rest} -->`;
}
