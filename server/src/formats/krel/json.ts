/** Reads krel's draft JSON, and keeps where each note stands. */
import { parseTree, printParseErrorCode, visit, type Node } from 'jsonc-parser';
import { spanAt, textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import type { Fault } from './map/read';
import { RECORD_FIELDS, TYPE_NAMES, type FieldType, type KrelRecord } from './record';

export interface JsonEntry {
  pull: number;
  record: KrelRecord;
  key: Span;
  /** The note's object. */
  span: Span;
}

export interface JsonDraft {
  kind: 'json';
  name: string;
  text: string;
  entries: JsonEntry[];
  faults: Fault[];
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isText = (value: unknown): boolean => typeof value === 'string';

const HAS_TYPE: Readonly<Record<FieldType, (value: unknown) => boolean>> = {
  integer: Number.isSafeInteger,
  text: isText,
  flag: (value) => typeof value === 'boolean',
  names: (value) => Array.isArray(value) && value.every(isText),
  links: (value) => Array.isArray(value) && value.every(isRecord),
  mapping: isRecord,
};

const FIELDS = Object.entries(RECORD_FIELDS);
const BLANK = { commit: '', text: '', markdown: '', author: '', author_url: '', pr_url: '' };

/** The properties of one note's object. Their offsets count from its start. */
export const propertiesOf = (object: string): { name: unknown; property: Node; value: Node }[] =>
  (parseTree(object)?.children ?? []).flatMap((property) => {
    const [key, value] = property.children ?? [];
    return key && value ? { name: key.value as unknown, property, value } : [];
  });

/** Where a field's value stands, or else the note's key. */
export function fieldSpan(text: string, entry: Pick<JsonEntry, 'key' | 'span'>, field: string): Span {
  const value = propertiesOf(textOf(text, entry.span)).findLast(({ name }) => name === field)?.value;
  return value ? spanAt(entry.span.start + value.offset, value.length) : entry.key;
}

function readEntry(draft: JsonDraft, name: string, key: Span, span: Span): void {
  const pull = /^\d{1,9}$/.test(name) ? Number(name) : undefined;
  if (pull === undefined || span.end === span.start) {
    draft.faults.push({ span: key, cause: "Each key must be a pull request's number, and its value a note", pull });
    return;
  }
  const fields = JSON.parse(textOf(draft.text, span)) as Record<string, unknown>;
  const record: Record<string, unknown> = { pr_number: pull, ...BLANK };
  for (const [field, type] of FIELDS) {
    const value = fields[field] ?? undefined;
    if (value === undefined) continue;
    if (HAS_TYPE[type](value)) record[field] = value;
    else {
      const cause = `${quote(field)} must be ${TYPE_NAMES[type]}`;
      draft.faults.push({ span: fieldSpan(draft.text, { key, span }, field), cause, pull });
    }
  }
  draft.entries.push({ pull: record.pr_number as number, record: record as unknown as KrelRecord, key, span });
}

/** Never throws. */
export function readJsonDraft(name: string, text: string): JsonDraft {
  const draft: JsonDraft = { kind: 'json', name, text, entries: [], faults: [] };
  const refusal = (span: Span, cause: string): JsonDraft => ({ ...draft, faults: [{ span, cause }] });
  if (!text.trimStart().startsWith('{')) return refusal(spanAt(0), 'It must be one object, keyed by pull request');

  const places: { name: string; key: Span; span: Span }[] = [];
  let error: JsonDraft | undefined;
  let depth = 0;
  const visitor: Parameters<typeof visit>[1] = {
    onObjectProperty(key, offset, length) {
      if (depth === 1) places.push({ name: key, key: spanAt(offset, length), span: spanAt(offset) });
    },
    onObjectBegin(offset) {
      const place = places.at(-1);
      if (++depth === 2 && place) place.span = spanAt(offset);
    },
    onObjectEnd(offset) {
      const place = places.at(-1);
      if (depth-- === 2 && place) place.span.end = offset + 1;
    },
    onArrayBegin() {
      depth++;
    },
    onArrayEnd() {
      depth--;
    },
    onError(code, offset, length) {
      const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
      error ??= refusal(spanAt(offset, length), `It is not valid JSON: ${cause.toLowerCase()}`);
    },
  };
  try {
    visit(text, visitor, { disallowComments: true });
    if (error) return error;
    for (const place of places) readEntry(draft, place.name, place.key, place.span);
  } catch {
    return error ?? refusal(spanAt(0), 'It is nested too deeply, or is not valid JSON');
  }
  return draft;
}
