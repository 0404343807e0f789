import { changesOf, copiesOf } from '../../formats/krel/release';
import { releaseRule, SOURCES } from '../rule';
import { MAP, mapWith, TEXT } from './samples';

export const mapPublishes = releaseRule({
  id: 'map-publishes',
  severity: 'warning',
  summary: 'A note that is marked `do_not_publish` is printed, because it has a map.',
  why: 'krel prints every note that has a map, whatever the flag says.',
  source: SOURCES.generator,
  examples: [{ file: MAP, wrong: `${mapWith(TEXT)}  do_not_publish: true\n`, right: mapWith(TEXT) }],
  *check({ file, release }) {
    if (file.kind !== 'map') return;
    for (const map of file.maps) {
      const { pull = 0, entries } = map;
      const copies = copiesOf(release, pull);
      const isWithheld = changesOf(copies).do_not_publish ?? copies.gathered?.record.do_not_publish;
      const cause = copies.maps.findLast((it) => it.map.changes.do_not_publish) ?? copies.maps[0];
      if (!isWithheld || cause?.map !== map) continue;
      const place = map.changes.do_not_publish ? entries.get('do_not_publish')?.key : entries.get('pr')?.value;
      yield {
        span: place ?? map.span,
        pull,
        message: `#${pull} will be published despite \`do_not_publish\`, because it has a map. To leave it out, delete the map and label the pull request \`release-note-none\`; to keep it, set \`do_not_publish: false\`.`,
      };
    }
  },
});
