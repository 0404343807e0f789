/** Writes notes as Go's JSON encoder does. */
import { applyEdits, insert, remove, replace, type Edit } from '../../text/edits';
import { spanAt, textOf } from '../../text/span';
import { propertiesOf, type JsonDraft, type JsonEntry } from './json';
import { RECORD_FIELDS, type KrelRecord } from './record';

const ORDER = Object.keys(RECORD_FIELDS) as (keyof KrelRecord)[];
const ALWAYS: readonly string[] = ['commit', 'text', 'markdown', 'author', 'author_url', 'pr_url', 'pr_number'];

function written(note: KrelRecord, field: keyof KrelRecord): unknown {
  const value = note[field];
  const isEmpty = Array.isArray(value) ? value.length === 0 : !value;
  if (isEmpty && !ALWAYS.includes(field)) return undefined;
  if (field !== 'documentation') return value;
  return note.documentation?.map(({ description = '', url = '', type = '' }) => ({
    ...(description && { description }),
    url,
    type,
  }));
}

export const unicodeEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** `lineStart` is the line end and the indentation before the value's key. */
const encode = (value: unknown, lineStart: string): string =>
  JSON.stringify(value, undefined, 2)
    .replace(/[<>&\u2028\u2029]/g, unicodeEscape)
    .replaceAll('\n', lineStart);

export function renderJson(notes: readonly KrelRecord[]): string {
  const entries = notes
    .toSorted((a, b) => (String(a.pr_number) < String(b.pr_number) ? -1 : 1))
    .map((note) => {
      const fields = Object.fromEntries(ORDER.map((field) => [field, written(note, field)]));
      return `\n  "${note.pr_number}": ${encode(fields, '\n  ')}`;
    });
  return entries.length > 0 ? `{${entries.join()}\n}` : '{}';
}

function fieldEdit(object: string, field: keyof KrelRecord, value: unknown): Edit {
  const properties = propertiesOf(object);
  const endOf = (index: number): number => {
    const { offset = 1, length = 0 } = properties[index]?.property ?? {};
    return offset + length;
  };
  const lineStart = /^\{(?:[ \t]*(\r?\n[ \t]*))?/.exec(object)?.[1] ?? '';
  const index = properties.findLastIndex(({ name }) => name === field);
  const present = properties[index];
  if (present && value === undefined) {
    if (index > 0) return remove({ start: endOf(index - 1), end: endOf(index) });
    return remove({ start: 1, end: properties[1]?.property.offset ?? endOf(0) });
  }
  if (present) return replace(spanAt(present.value.offset, present.value.length), encode(value, lineStart));
  const earlier: unknown[] = ORDER.slice(0, ORDER.indexOf(field));
  const previous = properties.findLastIndex(({ name }) => earlier.includes(name));
  const property = `${lineStart}"${field}": ${encode(value, lineStart)}`;
  return previous < 0
    ? insert(1, property + (properties.length > 0 ? ',' : ''))
    : insert(endOf(previous), `,${property}`);
}

/** Rewrites the fields that differ, and no other byte. */
export function updateEntry(text: string, { record: note, span }: JsonEntry, after: KrelRecord): Edit {
  let object = textOf(text, span);
  for (const field of ORDER) {
    const value = written(after, field);
    if (note[field] === after[field] || JSON.stringify(value) === JSON.stringify(written(note, field))) continue;
    object = applyEdits(object, [fieldEdit(object, field, value)]);
  }
  return replace(span, object);
}

/** Each goes where krel would sort its key. */
export function insertRecords(json: JsonDraft, added: JsonDraft): Edit[] {
  const last = json.entries.at(-1);
  if (!last) return [replace({ start: 0, end: json.text.trimEnd().length }, added.text)];
  let index = 0;
  return added.entries.map(({ pull, key, span }) => {
    const property = added.text.slice(key.start, span.end);
    let next;
    while ((next = json.entries[index]) && String(next.pull) < String(pull)) index++;
    return next ? insert(next.key.start, `${property},\n  `) : insert(last.span.end, `,\n  ${property}`);
  });
}
