/**
 * Changes a map's text. Each way of writing it is tried on the map, and taken only if krel would
 * read it back.
 */
import { applyEdits, inLineEndsOf, insert, replace, type Edit } from '../../../text/edits';
import { shift, textOf, trimmed, type Span } from '../../../text/span';
import { unicodeEscape } from '../write-json';
import { SECTION_KEY, type NoteChanges } from './fields';
import { changedFields } from './apply';
import { readMapFile, type MapEntry, type MapFile, type NoteMap } from './read';
import { commentOf, escaped, locator } from './scalar';

export function columnOf(source: string, offset: number): number {
  const lineStart = source.lastIndexOf('\n', offset - 1) + 1;
  return offset - lineStart;
}

/** A line end, and the blanks that lead to a column. */
const newLineAt = (column: number): string => `\n${' '.repeat(column)}`;

/** A value as `|-` and the lines below it, for a key in this column. */
export function blockScalar(value: string, column: number, comment = ''): string {
  // YAML must be told the indentation if the value itself starts with white space.
  const header = /^\s/.test(value) ? '|2-' : '|-';
  const indent = ' '.repeat(column + 2);
  const lines = value.split('\n').map((line) => (line === '' ? '' : indent + line));
  return [header + comment, ...lines].join('\n');
}

/**
 * Matches the characters that JSON leaves as they are, but Go's YAML forbids or takes for line
 * ends.
 */
const NEEDS_ESCAPE = /[\x7f-\x9f\u2028\u2029]/g;
/** Matches the characters besides CR and LF at which Go's YAML ends a line. */
const UNICODE_LINE_END = /[\x85\u2028\u2029]/;

/** A value between double quotes. JSON's escapes are YAML's too. */
function doubleQuoted(value: string): string {
  return JSON.stringify(value).replace(NEEDS_ESCAPE, unicodeEscape);
}

/** Whether krel would read `value` as a map's text after some edits, and all else as before. */
function readsBack(file: MapFile, map: NoteMap, value: string, edits: readonly Edit[]): boolean {
  const editsInMap = edits.map((edit) => replace(shift(edit, -map.span.start), edit.text));
  const { maps, faults } = readMapFile('', applyEdits(textOf(file.text, map.span), editsInMap));
  const [edited] = maps;
  if (!edited || faults.length > 0) {
    return false;
  }

  const keepsOtherFields = changedFields(edited.changes, map.changes).length === 0;
  return edited.pull === map.pull && edited.changes.text === value && keepsOtherFields;
}

/** The ways to replace the value of a map's `text`, the best first. */
function waysToReplace(
  source: string,
  entry: MapEntry,
  value: string,
  takenComment?: Span,
): Edit[] {
  const keptComment = takenComment ? undefined : commentOf(source, entry);
  const comment = keptComment ? ` ${textOf(source, keptComment).trimStart()}` : '';

  const start = source.indexOf(':', entry.key.end) + 1;
  const commentEnd = (keptComment ?? takenComment)?.end ?? 0;
  const oldValue = source.slice(start, Math.max(start, entry.value.end, commentEnd));
  // A block scalar takes in the line ends after it, which must stay.
  const span = { start, end: start + oldValue.trimEnd().length };

  // An anchor or a comment between the key and its value stays too.
  const between = source.slice(start, entry.value.start);
  const lead = /\S/.test(between) && !takenComment ? between : ' ';

  const asBlock = blockScalar(value, columnOf(source, entry.key.start), comment);
  const inQuotes = doubleQuoted(value) + comment;
  return [replace(span, lead + asBlock), replace(span, lead + inQuotes)];
}

/** The ways to write `text` in a column of the line below a key. `lead` comes before that line. */
function waysToAddBelow(
  source: string,
  above: MapEntry,
  value: string,
  column: number,
  lead = '',
): Edit[] {
  const endOfLine = above.key.end + source.slice(above.key.end).search(/\r?\n|$/);
  const key = `${lead}${newLineAt(column)}text: `;
  return [
    insert(endOfLine, key + blockScalar(value, column)),
    insert(endOfLine, key + doubleQuoted(value)),
  ];
}

/**
 * The ways to add `text` to a map that has none, the best first. The last is for a map in braces.
 */
function waysToAdd(source: string, map: NoteMap, value: string): Edit[] {
  const property = `text: ${doubleQuoted(value)}`;
  const section = map.entries.get(SECTION_KEY);
  if (!section) {
    const pull = map.entries.get('pr');
    if (!pull) {
      return [];
    }
    const column = columnOf(source, pull.key.start);
    const sectionLine = `${newLineAt(column)}${SECTION_KEY}:`;
    const inBraces = insert(pull.value.end, `, ${SECTION_KEY}: { ${property} }`);
    return [...waysToAddBelow(source, pull, value, column + 2, sectionLine), inBraces];
  }

  // Only a scalar has a style, and the only scalar that a section can be is null.
  const isEmpty = section.style !== undefined;
  if (isEmpty) {
    const column = columnOf(source, section.key.start) + 2;
    const inBraces = replace(section.value, `{ ${property} }`);
    return [...waysToAddBelow(source, section, value, column), inBraces];
  }

  const column = columnOf(source, section.value.start);
  const inBraces = insert(section.value.start + 1, `${property}, `);
  return [...waysToAddBelow(source, section, value, column), inBraces];
}

/**
 * The edits that give a map another text, as a block where it can, or undefined if no way of
 * writing it reads back. `takenComment` is a YAML comment that has become part of the text, and is
 * removed.
 */
export function setText(
  file: MapFile,
  map: NoteMap,
  value: string,
  takenComment?: Span,
): Edit[] | undefined {
  const entry = map.entries.get('text');
  const ways = entry
    ? waysToReplace(file.text, entry, value, takenComment)
    : waysToAdd(file.text, map, value);
  for (const way of ways) {
    const edits = inLineEndsOf(file.text, [way]);
    if (readsBack(file, map, value, edits)) {
      return edits;
    }
  }
  return undefined;
}

/**
 * Turns edits of a map's text into edits of its file. They are made in place, so that the text's
 * style and line breaks stay. If that does not read back, the whole text is written anew.
 */
export function editText(file: MapFile, map: NoteMap, edits: readonly Edit[]): Edit[] {
  const { text = '' } = map.changes;
  const value = applyEdits(text, edits);

  const entry = map.entries.get('text');
  if (entry) {
    const locate = locator(file.text, entry, text);
    const located = edits.map((edit) => replace(locate(edit), escaped(edit.text, entry.style)));
    const inPlace = inLineEndsOf(file.text, located);
    if (readsBack(file, map, value, inPlace)) {
      return inPlace;
    }
  }
  return setText(file, map, value) ?? [];
}

/** A whole map, in the form that krel writes. */
export function newMap(pull: number, value: string): string {
  const mapWith = (scalar: string): string => `pr: ${pull}\n${SECTION_KEY}:\n  text: ${scalar}\n`;
  const withBlock = mapWith(blockScalar(value, 2));

  const { maps, faults } = readMapFile('', withBlock);
  const isReadBack = faults.length === 0 && maps[0]?.changes.text === value;
  if (isReadBack && !UNICODE_LINE_END.test(value)) {
    return withBlock;
  }
  return mapWith(doubleQuoted(value));
}

/** Matches a name in quotes that it does not need, such as `"api-change"`. */
const QUOTED_NAME = /"(?<name>[a-z][\w-]*)"/g;

/**
 * The file's text with new values for fields of a map other than `text`, or undefined if krel would
 * not read them back.
 */
export function setFields(file: MapFile, map: NoteMap, fields: NoteChanges): string | undefined {
  const { text } = file;
  const section = map.entries.get(SECTION_KEY);
  if (!section) {
    return undefined;
  }

  const edits = Object.entries(fields).map(([name, value]) => {
    const property = `${name}: ${JSON.stringify(value).replace(QUOTED_NAME, '$<name>')}`;
    const entry = map.entries.get(name);
    if (entry) {
      return replace(trimmed(text, { start: entry.key.start, end: entry.value.end }), property);
    }
    const { start } = section.value;
    return insert(start, property + newLineAt(columnOf(text, start)));
  });
  const after = applyEdits(text, inLineEndsOf(text, edits));

  const { maps, faults } = readMapFile('', after);
  const readBack = maps[file.maps.indexOf(map)]?.changes;
  if (faults.length > 0 || !readBack || readBack.text !== map.changes.text) {
    return undefined;
  }
  const wrongFields = changedFields(readBack, { ...map.changes, ...fields });
  return wrongFields.length === 0 ? after : undefined;
}
