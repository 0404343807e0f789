import { CHANGE_FIELDS, MAP_FIELDS, SECTION_KEY } from '../../formats/krel/map/fields';
import {
  FIELDS_AT,
  readMapFile,
  type Entry,
  type Level,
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

const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

/** Moves a key's lines to the end of the section, with the indentation of its other keys. */
function intoSection(text: string, map: NoteMap, entry: Entry): Edit[] {
  const section = map.entries.get(SECTION_KEY);
  if (!section || section.style !== undefined || entry.isInFlow) return [];
  const lines = splitLines(text);
  const lastLine = ({ key, value }: Entry): Line =>
    lineAt(lines, trimmed(text, { start: key.start, end: value.end }).end);
  const { start } = lineAt(lines, entry.key.start);
  const indent = ' '.repeat(Math.max(0, columnOf(text, section.value.start) - columnOf(text, entry.key.start)));
  const moved = textOf(text, { start, end: lastLine(entry).end }).replace(/^(?=.)/gm, indent);
  const edits = [insert(lastLine(section).end, `\n${moved}`), remove({ start, end: lastLine(entry).next })];
  return inLineEndsOf(text, edits);
}

function remedyFor(file: MapFile, map: NoteMap, entry: Entry, level: Level): { advice: string; edits?: () => Edit[] } {
  const { name, key } = entry;
  if (level === 'top' && Object.hasOwn(CHANGE_FIELDS, name))
    return { advice: `Move it under \`${SECTION_KEY}\``, edits: () => intoSection(file.text, map, entry) };
  if (level !== 'top' && Object.hasOwn(MAP_FIELDS, name)) return { advice: 'Move it to the top level' };
  const known = Object.keys(FIELDS_AT[level]);
  const meant = known.find((it) => letters(it) === letters(name)) ?? nearest(name.toLowerCase(), known);
  if (meant === undefined) return { advice: `The keys here are ${known.join(', ')}` };
  return { advice: `Write ${quote(meant)}`, edits: () => [replace(key, meant)] };
}

/** A fix is offered only if the file still loads, and one key fewer is dropped. */
function ifItHelps(file: MapFile, title: string, edits: Edit[]): Fix[] {
  const known = ({ maps }: MapFile): number => maps.reduce((sum, { entries }) => sum + entries.size, 0);
  const after = readMapFile('', applyEdits(file.text, edits));
  return edits.length > 0 && after.faults.length === 0 && known(after) >= known(file) ? [offer(title, ...edits)] : [];
}

export const mapKeyIgnored = releaseRule({
  id: 'map-key-ignored',
  severity: 'warning',
  summary: 'A key of a map is unknown, misplaced or wrongly capitalised.',
  why: 'krel drops such a key without a word.',
  fix: 'Offers the key that was meant, or to move it under `releasenote`.',
  examples: [
    { file: MAP, wrong: mapWith(TEXT).replace('releasenote', 'release-note'), right: mapWith(TEXT) },
    { file: MAP, wrong: `${mapWith(TEXT)}kinds: [bug]\n`, right: `${mapWith(TEXT)}  kinds: [bug]\n` },
  ],
  *check({ file }) {
    if (file.kind !== 'map') return;
    for (const map of file.maps) {
      for (const { entry, level } of map.ignored) {
        const { name, key } = entry;
        const { advice, edits } = remedyFor(file, map, entry, level);
        const choices = edits && ((): Fix[] => ifItHelps(file, advice, edits()));
        yield { span: key, pull: map.pull, message: `krel will ignore ${quote(name)}. ${advice}.`, choices };
      }
    }
  },
});
