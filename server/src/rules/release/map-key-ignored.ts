import { CHANGE_FIELDS, MAP_FIELDS, SECTION_KEY } from '../../formats/krel/map/fields';
import {
  FIELDS_AT,
  readMapFile,
  type MapEntry,
  type KeyLevel,
  type MapFile,
  type NoteMap,
} from '../../formats/krel/map/read';
import { columnOf } from '../../formats/krel/map/write';
import { applyEdits, inLineEndsOf, insert, remove, replace, type Edit } from '../../text/edits';
import { lineAt, splitLines, type Line } from '../../text/lines';
import { textOf, trimmed } from '../../text/span';
import { nearest, quote } from '../../text/words';
import { offer, releaseRule, type Fix } from '../rule';
import { MAP, mapWith, TEXT } from './samples';

/** A key without case and punctuation, so that `Release-Note` equals `releasenote`. */
const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

/** The last line of a key's value that is not blank. */
function lastLineOf(text: string, lines: readonly Line[], { key, value }: MapEntry): Line {
  const { end } = trimmed(text, { start: key.start, end: value.end });
  return lineAt(lines, end);
}

/** Moves a key's lines to the end of `releasenote`, with the indentation of the keys there. */
function moveIntoSection(text: string, map: NoteMap, entry: MapEntry): Edit[] {
  const section = map.entries.get(SECTION_KEY);
  // A section with a style is an empty scalar, and has no keys whose indentation could be copied.
  if (!section || section.style !== undefined || entry.isInFlow) {
    return [];
  }

  const lines = splitLines(text);
  const { start } = lineAt(lines, entry.key.start);
  const lastLine = lastLineOf(text, lines, entry);
  const missingIndent = columnOf(text, section.value.start) - columnOf(text, entry.key.start);
  const indent = ' '.repeat(Math.max(0, missingIndent));
  const indented = textOf(text, { start, end: lastLine.end }).replace(/^(?=.)/gm, indent);

  const sectionEnd = lastLineOf(text, lines, section).end;
  return inLineEndsOf(text, [
    insert(sectionEnd, `\n${indented}`),
    remove({ start, end: lastLine.next }),
  ]);
}

/** What to do about an ignored key, and the edits that do it, if any can. */
interface KeyRemedy {
  advice: string;
  edits?: () => Edit[];
}

function remedyFor(file: MapFile, map: NoteMap, entry: MapEntry, level: KeyLevel): KeyRemedy {
  const { name, key } = entry;
  if (level === 'top' && Object.hasOwn(CHANGE_FIELDS, name)) {
    return {
      advice: `Move it under \`${SECTION_KEY}\``,
      edits: () => moveIntoSection(file.text, map, entry),
    };
  }
  if (level !== 'top' && Object.hasOwn(MAP_FIELDS, name)) {
    return { advice: 'Move it to the top level' };
  }

  const knownKeys = Object.keys(FIELDS_AT[level]);
  const withSameLetters = knownKeys.find((known) => letters(known) === letters(name));
  const meant = withSameLetters ?? nearest(name.toLowerCase(), knownKeys);
  if (meant === undefined) {
    return { advice: `The keys here are ${knownKeys.join(', ')}` };
  }
  return { advice: `Write ${quote(meant)}`, edits: () => [replace(key, meant)] };
}

function countKnownKeys(file: MapFile): number {
  let count = 0;
  for (const map of file.maps) {
    count += map.entries.size;
  }
  return count;
}

/** Offers some edits as a fix, if the file still loads after them and krel reads no fewer keys. */
function offerIfHarmless(file: MapFile, title: string, edits: Edit[]): Fix[] {
  if (edits.length === 0) {
    return [];
  }
  const after = readMapFile('', applyEdits(file.text, edits));
  if (after.faults.length > 0 || countKnownKeys(after) < countKnownKeys(file)) {
    return [];
  }
  return [offer(title, ...edits)];
}

export const mapKeyIgnored = releaseRule({
  id: 'map-key-ignored',
  severity: 'warning',
  summary: 'A key of a map is unknown, misplaced or wrongly capitalised.',
  why: 'krel drops such a key without a word.',
  fix: 'Offers the key that was meant, or to move it under `releasenote`.',
  examples: [
    {
      file: MAP,
      wrong: mapWith(TEXT).replace('releasenote', 'release-note'),
      right: mapWith(TEXT),
    },
    {
      file: MAP,
      wrong: `${mapWith(TEXT)}kinds: [bug]\n`,
      right: `${mapWith(TEXT)}  kinds: [bug]\n`,
    },
  ],
  *check({ file }) {
    if (file.kind !== 'map') {
      return;
    }
    for (const map of file.maps) {
      for (const { entry, level } of map.ignored) {
        const { name, key } = entry;
        const { advice, edits } = remedyFor(file, map, entry, level);
        const choices = edits && ((): Fix[] => offerIfHarmless(file, advice, edits()));
        yield {
          span: key,
          pull: map.pull,
          message: `krel will ignore ${quote(name)}. ${advice}.`,
          choices,
        };
      }
    }
  },
});
