import { pullInName } from '../../../../common/release-files';
import type { NoteChanges } from '../../formats/krel/map/fields';
import type { MapFile, NoteMap } from '../../formats/krel/map/read';
import { copiesOf, type KrelRelease } from '../../formats/krel/release';
import { replace } from '../../text/edits';
import type { Span } from '../../text/span';
import { quote } from '../../text/words';
import { offer, releaseRule, type Problem } from '../rule';
import { draftWith, MAP, mapWith, TEXT } from './samples';

/** Where a map's pull request number stands. */
function numberSpan(map: NoteMap): Span {
  return map.entries.get('pr')?.value ?? map.span;
}

function misnamedProblem(map: NoteMap, pullInFileName: number): Problem {
  const { pull = 0 } = map;
  const span = numberSpan(map);
  return {
    span,
    pull,
    message: `This map is for #${pull}, not #${pullInFileName} as its file's name says. Correct the number, or rename the file.`,
    fixes: [offer(`Write ${pullInFileName}`, replace(span, String(pullInFileName)))],
  };
}

function notGatheredProblem(map: NoteMap): Problem {
  const { pull = 0 } = map;
  return {
    span: numberSpan(map),
    pull,
    message: `This map has no effect, because #${pull} is not in the draft and a map cannot add a note. Correct the number, gather the notes again, or delete the map.`,
  };
}

/** A problem for each field of a map that a later map sets too. */
function* overriddenFields(file: MapFile, map: NoteMap, release: KrelRelease): Iterable<Problem> {
  const { pull = 0 } = map;
  const { maps } = copiesOf(release, pull);
  for (const field of Object.keys(map.changes) as (keyof NoteChanges)[]) {
    const winner = maps.findLast((other) => other.map.changes[field] !== undefined);
    if (!winner || winner.map === map) {
      continue;
    }

    const where = winner.file === file ? 'a later map in this file' : winner.file.name;
    yield {
      span: map.entries.get(field)?.key ?? numberSpan(map),
      pull,
      message: `${quote(field)} has no effect here, because ${where} sets it too and is read later. Keep one of them.`,
    };
  }
}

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
    if (file.kind !== 'map') {
      return;
    }

    const pullInFileName = pullInName(file.name);
    const isMisnamed =
      pullInFileName !== undefined && file.maps.every(({ pull }) => pull !== pullInFileName);
    for (const map of file.maps) {
      if (isMisnamed) {
        yield misnamedProblem(map, pullInFileName);
      } else if (release.json && !copiesOf(release, map.pull).gathered) {
        yield notGatheredProblem(map);
      }
      yield* overriddenFields(file, map, release);
    }
  },
});
