import { pullInName } from '../../../../common/release-files';
import type { NoteChanges } from '../../formats/krel/map/fields';
import { copiesOf } from '../../formats/krel/release';
import { replace } from '../../text/edits';
import { quote } from '../../text/words';
import { offer, releaseRule } from '../rule';
import { draftWith, MAP, mapWith, TEXT } from './samples';

export const mapUnused = releaseRule({
  id: 'map-unused',
  severity: 'warning',
  summary:
    "A map's pull request is not in the draft or is not the one in the file's name, or a later map overrides one of its fields.",
  why: 'A map can only change a gathered note, `pr` is its only link to one, and the last map to set a field wins.',
  fix: "Offers the number in the file's name.",
  examples: [
    {
      file: MAP,
      wrong: mapWith(TEXT, 70),
      right: mapWith(TEXT),
      given: { text: 'a draft with only #7', files: draftWith() },
    },
  ],
  *check({ file, release }) {
    if (file.kind !== 'map') return;
    const named = pullInName(file.name);
    const isMisnamed = named !== undefined && file.maps.every(({ pull }) => pull !== named);
    for (const map of file.maps) {
      const { pull = 0, entries, changes } = map;
      const span = entries.get('pr')?.value ?? map.span;
      const { gathered, maps } = copiesOf(release, pull);
      if (isMisnamed) {
        const message = `This map is for #${pull}, not #${named} as its file's name says. Correct the number, or rename the file.`;
        yield { span, pull, message, fixes: [offer(`Write ${named}`, replace(span, String(named)))] };
      } else if (release.json && !gathered) {
        const message = `This map has no effect, because #${pull} is not in the draft and a map cannot add a note. Correct the number, gather the notes again, or delete the map.`;
        yield { span, pull, message };
      }
      if (maps.at(-1)?.map === map) continue;
      for (const field of Object.keys(changes) as (keyof NoteChanges)[]) {
        const last = maps.findLast((it) => it.map.changes[field] !== undefined);
        if (!last || last.map === map) continue;
        const where = last.file === file ? 'a later map in this file' : last.file.name;
        const message = `${quote(field)} has no effect here, because ${where} sets it too and is read later. Keep one of them.`;
        yield { span: entries.get(field)?.key ?? span, pull, message };
      }
    }
  },
});
