import type { NoteMap } from '../../formats/krel/map/read';
import { changesOf, copiesOf, type Copies } from '../../formats/krel/release';
import type { Span } from '../../text/span';
import { releaseRule, SOURCES } from '../rule';
import { MAP, mapWith, TEXT } from './samples';

/** If a note is marked `do_not_publish`, the map to report: the one that marks it, or the first. */
function mapToReport(copies: Copies): NoteMap | undefined {
  const isWithheld = changesOf(copies).do_not_publish ?? copies.gathered?.record.do_not_publish;
  if (!isWithheld) {
    return undefined;
  }
  const marking = copies.maps.findLast(({ map }) => map.changes.do_not_publish);
  return (marking ?? copies.maps[0])?.map;
}

/** The map's `do_not_publish` key if it sets that flag, or else its pull request's number. */
function spanToReport(map: NoteMap): Span | undefined {
  if (map.changes.do_not_publish) {
    return map.entries.get('do_not_publish')?.key;
  }
  return map.entries.get('pr')?.value;
}

export const mapPublishes = releaseRule({
  id: 'map-publishes',
  severity: 'warning',
  summary: 'A note that is marked `do_not_publish` is printed, because it has a map.',
  why: 'krel prints every note that has a map, whatever the flag says.',
  source: SOURCES.generator,
  examples: [
    { file: MAP, wrong: `${mapWith(TEXT)}  do_not_publish: true\n`, right: mapWith(TEXT) },
  ],
  *check({ file, release }) {
    if (file.kind !== 'map') {
      return;
    }
    for (const map of file.maps) {
      const { pull = 0 } = map;
      if (mapToReport(copiesOf(release, pull)) !== map) {
        continue;
      }
      yield {
        span: spanToReport(map) ?? map.span,
        pull,
        message: `#${pull} will be published despite \`do_not_publish\`, because it has a map. To leave it out, delete the map and label the pull request \`release-note-none\`; to keep it, set \`do_not_publish: false\`.`,
      };
    }
  },
});
