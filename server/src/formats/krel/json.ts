/** Reads krel's draft JSON, and keeps where each note stands. */
import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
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

const spanOf = ({ offset, length }: Pick<Node, 'offset' | 'length'>): Span => spanAt(offset, length);

/** The properties of an object. Their offsets count from its start. */
export const propertiesOf = (
  object: string,
  errors?: ParseError[],
): { name: unknown; property: Node; key: Node; value: Node }[] =>
  (parseTree(object, errors, { disallowComments: true })?.children ?? []).flatMap((property) => {
    const [key, value] = property.children ?? [];
    return key && value ? { name: key.value as unknown, property, key, value } : [];
  });

/** Where a field's value stands, or else the note's key. */
export function fieldSpan(text: string, entry: Pick<JsonEntry, 'key' | 'span'>, field: string): Span {
  const value = propertiesOf(textOf(text, entry.span)).findLast(({ name }) => name === field)?.value;
  return value ? spanAt(entry.span.start + value.offset, value.length) : entry.key;
}

function readEntry(draft: JsonDraft, keyNode: Node, object: Node): void {
  const name = String(keyNode.value);
  const key = spanOf(keyNode);
  const span = spanOf(object);
  const pull = /^\d{1,9}$/.test(name) ? Number(name) : undefined;
  if (pull === undefined || object.type !== 'object') {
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
  const refusal = (span: Span, cause: string): JsonDraft => ({ ...draft, entries: [], faults: [{ span, cause }] });
  if (!text.trimStart().startsWith('{')) return refusal(spanAt(0), 'It must be one object, keyed by pull request');
  const errors: ParseError[] = [];
  try {
    const properties = propertiesOf(text, errors);
    for (const { key, value } of errors.length > 0 ? [] : properties) readEntry(draft, key, value);
  } catch {
    if (errors.length === 0) return refusal(spanAt(0), 'It is nested too deeply, or is not valid JSON');
  }
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
    return refusal(spanOf(first), `It is not valid JSON: ${cause.toLowerCase()}`);
  }
  return draft;
}
