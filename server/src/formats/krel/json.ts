/** Reads krel's draft JSON, and keeps where each note stands. */
import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { spanAt, textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import type { LoadFault } from './map/read';
import { RECORD_FIELDS, TYPE_NAMES, type FieldType, type KrelRecord } from './record';

export interface JsonEntry {
  pull: number;
  record: KrelRecord;
  key: Span;
  /** Where the note's object stands, with its braces. */
  span: Span;
}

export interface JsonDraft {
  kind: 'json';
  name: string;
  text: string;
  entries: JsonEntry[];
  faults: LoadFault[];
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
/** The fields that every record has, even if the file leaves them out. */
const BLANK = { commit: '', text: '', markdown: '', author: '', author_url: '', pr_url: '' };

const spanOf = ({ offset, length }: Pick<Node, 'offset' | 'length'>): Span =>
  spanAt(offset, length);

export interface JsonProperty {
  name: unknown;
  /** The key and the value together. */
  property: Node;
  key: Node;
  value: Node;
}

/** Parses the text of an object into its properties. Syntax errors are added to `errors`. */
export function propertiesOf(object: string, errors?: ParseError[]): JsonProperty[] {
  const tree = parseTree(object, errors, { disallowComments: true });
  const properties: JsonProperty[] = [];
  for (const property of tree?.children ?? []) {
    const [key, value] = property.children ?? [];
    if (key && value) {
      properties.push({ name: key.value, property, key, value });
    }
  }
  return properties;
}

/** Where a field's value stands, or else the note's key. */
export function fieldSpan(
  text: string,
  entry: Pick<JsonEntry, 'key' | 'span'>,
  field: string,
): Span {
  const properties = propertiesOf(textOf(text, entry.span));
  const value = properties.findLast(({ name }) => name === field)?.value;
  if (!value) {
    return entry.key;
  }
  return spanAt(entry.span.start + value.offset, value.length);
}

/**
 * Adds the note in one property of the file to the draft's entries, and its faults to the draft's.
 */
function addEntry(draft: JsonDraft, property: JsonProperty): void {
  const name = String(property.name);
  const key = spanOf(property.key);
  const span = spanOf(property.value);
  const pull = /^\d{1,9}$/.test(name) ? Number(name) : undefined;
  if (pull === undefined || property.value.type !== 'object') {
    const cause = "Each key must be a pull request's number, and its value a note";
    draft.faults.push({ span: key, cause, pull });
    return;
  }

  const written = JSON.parse(textOf(draft.text, span)) as Record<string, unknown>;
  const fields: Record<string, unknown> = { pr_number: pull, ...BLANK };
  for (const [field, type] of FIELDS) {
    const value = written[field];
    if (value === undefined || value === null) {
      continue;
    }
    if (HAS_TYPE[type](value)) {
      fields[field] = value;
    } else {
      const cause = `${quote(field)} must be ${TYPE_NAMES[type]}`;
      draft.faults.push({ span: fieldSpan(draft.text, { key, span }, field), cause, pull });
    }
  }

  const record = fields as unknown as KrelRecord;
  draft.entries.push({ pull: record.pr_number, record, key, span });
}

function syntaxFault(error: ParseError): LoadFault {
  // The code `CommaExpected` becomes "comma expected".
  const words = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
  return { span: spanOf(error), cause: `It is not valid JSON: ${words.toLowerCase()}` };
}

/** Reads a draft JSON. It never throws: what is wrong with the file is listed in `faults`. */
export function readJsonDraft(name: string, text: string): JsonDraft {
  const draft: JsonDraft = { kind: 'json', name, text, entries: [], faults: [] };
  const unreadable = (fault: LoadFault): JsonDraft => ({ ...draft, entries: [], faults: [fault] });
  if (!text.trimStart().startsWith('{')) {
    return unreadable({ span: spanAt(0), cause: 'It must be one object, keyed by pull request' });
  }

  const errors: ParseError[] = [];
  try {
    const properties = propertiesOf(text, errors);
    if (errors.length === 0) {
      for (const property of properties) {
        addEntry(draft, property);
      }
    }
  } catch {
    if (errors.length === 0) {
      return unreadable({
        span: spanAt(0),
        cause: 'It is nested too deeply, or is not valid JSON',
      });
    }
  }

  const [firstError] = errors;
  if (firstError) {
    return unreadable(syntaxFault(firstError));
  }
  return draft;
}
