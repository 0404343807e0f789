/** Changes a map's text. Each way of writing it is tried on the map, and taken only if krel would read it back. */
import { applyEdits, inLineEndsOf, insert, replace, type Edit } from '../../../text/edits';
import { shift, textOf, trimmed, type Span } from '../../../text/span';
import { unicodeEscape } from '../write-json';
import { SECTION_KEY, type NoteChanges } from './fields';
import { changedFields } from './apply';
import { readMapFile, type Entry, type MapFile, type NoteMap } from './read';
import { commentOf, escaped, locator } from './scalar';

export const columnOf = (source: string, offset: number): number => offset - source.lastIndexOf('\n', offset - 1) - 1;

/** `|-` and the lines below it, for a key in this column. */
export function blockScalar(value: string, column: number, comment = ''): string {
  const lines = value.split('\n').map((line) => (line === '' ? '' : ' '.repeat(column + 2) + line));
  return [`|${/^\s/.test(value) ? '2' : ''}-${comment}`, ...lines].join('\n');
}

/** JSON's escapes are YAML's too. Go also ends a line at the three characters that are added here. */
const doubleQuoted = (value: string): string =>
  JSON.stringify(value).replace(/[\x7f-\x9f\u2028\u2029]/g, unicodeEscape);

function firstThatReads({ text }: MapFile, map: NoteMap, value: string, ways: readonly Edit[][]): Edit[] | undefined {
  const source = textOf(text, map.span);
  return ways
    .map((edits) => inLineEndsOf(text, edits))
    .find((edits) => {
      const moved = edits.map((edit) => replace(shift(edit, -map.span.start), edit.text));
      const { maps, faults } = readMapFile('', applyEdits(source, moved));
      const [read] = maps;
      if (!read || faults.length > 0 || read.pull !== map.pull || read.changes.text !== value) return false;
      return changedFields(read.changes, map.changes).length === 0;
    });
}

/** The ways to put a whole new scalar in the place of an entry's value. `taken` is a comment that became text. */
function rewritings(source: string, entry: Entry, value: string, taken?: Span): Edit[][] {
  const comment = taken ? undefined : commentOf(source, entry);
  const kept = comment ? ` ${textOf(source, comment).trimStart()}` : '';
  const start = source.indexOf(':', entry.key.end) + 1;
  const written = { start, end: Math.max(start, entry.value.end, (comment ?? taken)?.end ?? 0) };
  // A block scalar takes in the line ends after it, which must stay.
  const span = { start, end: start + textOf(source, written).trimEnd().length };
  const between = source.slice(start, entry.value.start);
  // An anchor or a comment between the key and its value stays too.
  const lead = /\S/.test(between) && !taken ? between : ' ';
  return [
    [replace(span, lead + blockScalar(value, columnOf(source, entry.key.start), kept))],
    [replace(span, lead + doubleQuoted(value) + kept)],
  ];
}

function additions(source: string, { entries }: NoteMap, value: string): Edit[][] {
  const section = entries.get(SECTION_KEY);
  const anchor = section ?? entries.get('pr');
  if (!anchor) return [];
  const column = columnOf(source, anchor.key.start);
  const hasKeys = section && section.style === undefined;
  const inner = hasKeys ? columnOf(source, section.value.start) : column + 2;
  const endOfLine = anchor.key.end + source.slice(anchor.key.end).search(/\r?\n|$/);
  const opening = section ? '' : `\n${' '.repeat(column)}${SECTION_KEY}:`;
  const quoted = `text: ${doubleQuoted(value)}`;
  const below = (entry: string): Edit[] => [insert(endOfLine, `${opening}\n${' '.repeat(inner)}${entry}`)];
  return [
    below(`text: ${blockScalar(value, inner)}`),
    below(quoted),
    section
      ? [hasKeys ? insert(section.value.start + 1, `${quoted}, `) : replace(section.value, `{ ${quoted} }`)]
      : [insert(anchor.value.end, `, ${SECTION_KEY}: { ${quoted} }`)],
  ];
}

/** Gives a map another text, as a block where it can. Undefined if no way of writing it reads back. */
export function setText(file: MapFile, map: NoteMap, value: string, takenComment?: Span): Edit[] | undefined {
  const entry = map.entries.get('text');
  const ways = entry ? rewritings(file.text, entry, value, takenComment) : additions(file.text, map, value);
  return firstThatReads(file, map, value, ways);
}

/** Makes edits of a map's text in place, so that its style and line breaks stay, or else writes it anew. */
export function editText(file: MapFile, map: NoteMap, edits: readonly Edit[]): Edit[] {
  const entry = map.entries.get('text');
  const { text = '' } = map.changes;
  const value = applyEdits(text, edits);
  const locate = entry && locator(file.text, entry, text);
  const inPlace = locate ? [edits.map((edit) => replace(locate(edit), escaped(edit.text, entry.style)))] : [];
  return firstThatReads(file, map, value, inPlace) ?? setText(file, map, value) ?? [];
}

/** A whole map, in the form that krel writes. */
export function newMap(pull: number, value: string): string {
  const withScalar = (scalar: string): string => `pr: ${pull}\n${SECTION_KEY}:\n  text: ${scalar}\n`;
  const block = withScalar(blockScalar(value, 2));
  const { maps, faults } = readMapFile('', block);
  const readsBack = faults.length === 0 && maps[0]?.changes.text === value && !/[\x85\u2028\u2029]/.test(value);
  return readsBack ? block : withScalar(doubleQuoted(value));
}

/** The file's text with other values for fields besides the text. Undefined if it would not read back. */
export function setFields(file: MapFile, map: NoteMap, fields: NoteChanges): string | undefined {
  const { text } = file;
  const section = map.entries.get(SECTION_KEY);
  if (!section) return undefined;
  const edits = Object.entries(fields).map(([name, value]) => {
    const written = `${name}: ${JSON.stringify(value).replace(/"([a-z][\w-]*)"/g, '$1')}`;
    const entry = map.entries.get(name);
    if (entry) return replace(trimmed(text, { start: entry.key.start, end: entry.value.end }), written);
    const { start } = section.value;
    return insert(start, `${written}\n${' '.repeat(columnOf(text, start))}`);
  });
  const after = applyEdits(text, inLineEndsOf(text, edits));
  const { maps, faults } = readMapFile('', after);
  const read = maps[file.maps.indexOf(map)]?.changes;
  const isRight =
    read && read.text === map.changes.text && changedFields(read, { ...map.changes, ...fields }).length === 0;
  return faults.length === 0 && isRight ? after : undefined;
}
