/** Writes notes as Go's JSON encoder does. */
import { applyEdits, insert, remove, replace, type Edit } from '../../text/edits';
import { spanAt, textOf, type Span } from '../../text/span';
import { propertiesOf, type JsonDraft, type JsonEntry, type JsonProperty } from './json';
import { RECORD_FIELDS, type KrelRecord } from './record';

const ORDER = Object.keys(RECORD_FIELDS) as (keyof KrelRecord)[];
/** krel writes these fields even when they are empty. */
const ALWAYS_WRITTEN: readonly string[] = [
  'commit',
  'text',
  'markdown',
  'author',
  'author_url',
  'pr_url',
  'pr_number',
];

/** Matches the brace that opens an object, and the line end and indentation after it. */
const OBJECT_START = /^\{[ \t]*(?<lineStart>\r?\n[ \t]*)/;

/** The value that krel writes for a field, or undefined if it leaves the field out. */
function writtenValue(note: KrelRecord, field: keyof KrelRecord): unknown {
  const value = note[field];
  const isEmpty = Array.isArray(value) ? value.length === 0 : !value;
  if (isEmpty && !ALWAYS_WRITTEN.includes(field)) {
    return undefined;
  }
  if (field !== 'documentation') {
    return value;
  }

  return note.documentation?.map(({ description = '', url = '', type = '' }) => {
    if (!description) {
      return { url, type };
    }
    return { description, url, type };
  });
}

/** Writes a character as an escape such as `\u003c`. */
export function unicodeEscape(character: string): string {
  const hex = character.charCodeAt(0).toString(16);
  return `\\u${hex.padStart(4, '0')}`;
}

/**
 * A value as JSON with Go's escapes. `lineStart` is the line end and indentation before its key.
 */
function encode(value: unknown, lineStart: string): string {
  const json = JSON.stringify(value, undefined, 2);
  return json.replace(/[<>&\u2028\u2029]/g, unicodeEscape).replaceAll('\n', lineStart);
}

/** Go sorts an object's keys as text, so 100 comes before 99. */
function sortsBefore(pull: number, otherPull: number): boolean {
  return String(pull) < String(otherPull);
}

export function renderJson(notes: readonly KrelRecord[]): string {
  if (notes.length === 0) {
    return '{}';
  }

  const sorted = notes.toSorted((a, b) => (sortsBefore(a.pr_number, b.pr_number) ? -1 : 1));
  const properties = sorted.map((note) => {
    const fields = Object.fromEntries(ORDER.map((field) => [field, writtenValue(note, field)]));
    return `\n  "${note.pr_number}": ${encode(fields, '\n  ')}`;
  });
  return `{${properties.join(',')}\n}`;
}

const AFTER_OPENING_BRACE = 1;

function endOf({ property }: JsonProperty): number {
  return property.offset + property.length;
}

/** Where a property stands, with the comma that parts it from a neighbour. */
function spanWithComma(properties: readonly JsonProperty[], own: JsonProperty): Span {
  const index = properties.indexOf(own);
  const previous = properties[index - 1];
  if (previous) {
    return { start: endOf(previous), end: endOf(own) };
  }

  const next = properties[index + 1];
  return { start: AFTER_OPENING_BRACE, end: next?.property.offset ?? endOf(own) };
}

/** Sets a field in the text of a note's object, or removes it if the value is undefined. */
function fieldEdit(object: string, field: keyof KrelRecord, value: unknown): Edit {
  const properties = propertiesOf(object);
  const lineStart = OBJECT_START.exec(object)?.groups?.lineStart ?? '';

  const present = properties.findLast(({ name }) => name === field);
  if (present) {
    if (value === undefined) {
      return remove(spanWithComma(properties, present));
    }
    return replace(spanAt(present.value.offset, present.value.length), encode(value, lineStart));
  }

  // A new field goes after the last of those that krel writes before it.
  const added = `${lineStart}"${field}": ${encode(value, lineStart)}`;
  const earlierFields: unknown[] = ORDER.slice(0, ORDER.indexOf(field));
  const previous = properties.findLast(({ name }) => earlierFields.includes(name));
  if (previous) {
    return insert(endOf(previous), `,${added}`);
  }
  const comma = properties.length > 0 ? ',' : '';
  return insert(AFTER_OPENING_BRACE, added + comma);
}

/**
 * Rewrites the fields in which a note of the draft JSON differs from `after`, and no other byte.
 */
export function updateEntry(text: string, entry: JsonEntry, after: KrelRecord): Edit {
  const before = entry.record;
  let object = textOf(text, entry.span);
  for (const field of ORDER) {
    if (before[field] === after[field]) {
      continue;
    }
    const value = writtenValue(after, field);
    if (JSON.stringify(value) !== JSON.stringify(writtenValue(before, field))) {
      object = applyEdits(object, [fieldEdit(object, field, value)]);
    }
  }
  return replace(entry.span, object);
}

/** Copies the notes of `added` into a draft JSON, each where krel would sort its key. */
export function insertRecords(json: JsonDraft, added: JsonDraft): Edit[] {
  const last = json.entries.at(-1);
  if (!last) {
    return [replace({ start: 0, end: json.text.trimEnd().length }, added.text)];
  }

  // Both files are sorted, so one pass finds the note that each new one goes above.
  const present = json.entries.values();
  let following = present.next().value;
  const edits: Edit[] = [];
  for (const { pull, key, span } of added.entries) {
    while (following && sortsBefore(following.pull, pull)) {
      following = present.next().value;
    }
    const property = added.text.slice(key.start, span.end);
    if (following) {
      edits.push(insert(following.key.start, `${property},\n  `));
    } else {
      edits.push(insert(last.span.end, `,\n  ${property}`));
    }
  }
  return edits;
}
