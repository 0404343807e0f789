/** The comment by which a later run knows where the last one stopped. */
import { MARKER_START } from '../../../../common/changelog-files';

export interface Marker {
  /** The last commit that was gathered. */
  commit: string;
  /** The pull requests up to there whose notes were lost, empty or not read, and which are tried again. */
  waiting: readonly number[];
}

const MARKER = new RegExp(String.raw`^${MARKER_START}([\da-f]{7,64})(?:, waiting for((?: #\d{1,9})+))? -->\s*$`);

export function readMarker(line: string): Marker | undefined {
  const [, commit, waiting = ''] = MARKER.exec(line) ?? [];
  return commit === undefined ? undefined : { commit, waiting: waiting.split(' #').slice(1).map(Number) };
}

export function markerLine({ commit, waiting }: Marker): string {
  const rest = waiting.length > 0 ? `, waiting for ${waiting.map((pull) => `#${pull}`).join(' ')}` : '';
  return `${MARKER_START}${commit.slice(0, 12)}${rest} -->`;
}
