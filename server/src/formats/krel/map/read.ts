/** Reads a map file as krel does, and keeps where everything stands. */
import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type ParsedNode,
  type Scalar,
  type YAMLError,
} from 'yaml';
import { spanAt, textOf, type Span } from '../../../text/span';
import { quote } from '../../../text/words';
import { TYPE_NAMES, type FieldType } from '../record';
import {
  CHANGE_FIELDS,
  LINK_FIELDS,
  MAP_FIELDS,
  SECTION_KEY,
  type MapField,
  type NoteChanges,
} from './fields';
import { parseStream, spanOf, type YamlDocument } from './parse';

/** A key with its value. */
export interface MapEntry {
  name: string;
  key: Span;
  /** Where the value stands. The span is empty if none is written. */
  value: Span;
  style?: Scalar.Type;
  /** Whether the key stands between braces, as in `{ text: … }`. */
  isInFlow: boolean;
}

/** Where a key stands: at the top of a map, under `releasenote`, or in a link to documentation. */
export type KeyLevel = 'top' | 'section' | 'link';

/** One document of a map file. */
export interface NoteMap {
  span: Span;
  pull?: number;
  changes: NoteChanges;
  /** The keys that krel reads, whose names are unique across the top level and the section. */
  entries: Map<string, MapEntry>;
  /** The keys that krel does not know at their level, and drops. */
  ignored: { entry: MapEntry; level: KeyLevel }[];
}

/** Why a file does not load. */
export interface LoadFault {
  span: Span;
  cause: string;
  /** What to write in the place of the span, where that is beyond doubt. */
  correction?: string;
  pull?: number;
}

export interface MapFile {
  kind: 'map';
  name: string;
  text: string;
  maps: NoteMap[];
  faults: LoadFault[];
}

/** The keys that krel knows at each level of a map. */
export const FIELDS_AT: Readonly<Record<KeyLevel, Readonly<Record<string, MapField>>>> = {
  top: MAP_FIELDS,
  section: CHANGE_FIELDS,
  link: LINK_FIELDS,
};

type YamlValue = ParsedNode | null | undefined;

/** Go's YAML library takes words such as `yes` and `off` for a flag, as YAML 1.1 did. */
const OLD_TRUE = /^(?:[yY]|[yY]es|YES|[oO]n|ON)$/;
const OLD_FALSE = /^(?:[nN]|[nN]o|NO|[oO]ff|OFF)$/;
// eslint-disable-next-line no-control-regex -- these are the characters that YAML forbids
const FORBIDDEN = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f]/;

const isNull = (node: YamlValue): boolean => !node || (isScalar(node) && node.value === null);

/** A scalar as text. Go takes any scalar for text, even a number, as it is written. */
function textIn(node: YamlValue): string | undefined {
  if (!isScalar(node)) {
    return undefined;
  }
  return typeof node.value === 'string' ? node.value : node.source;
}

function integerIn(node: YamlValue): unknown {
  if (isScalar(node) && Number.isSafeInteger(node.value)) {
    return node.value;
  }
  return undefined;
}

function flagIn(node: YamlValue): boolean | undefined {
  if (!isScalar(node)) {
    return undefined;
  }
  const { value } = node;
  if (typeof value === 'boolean') {
    return value;
  }
  if (typeof value !== 'string') {
    return undefined;
  }
  if (OLD_TRUE.test(value)) {
    return true;
  }
  return OLD_FALSE.test(value) ? false : undefined;
}

function entryOf(key: ParsedNode, value: YamlValue, isInFlow: boolean): MapEntry {
  const keySpan = spanOf(key);
  return {
    name: textIn(key) ?? '',
    key: keySpan,
    value: value ? spanOf(value) : spanAt(keySpan.end),
    style: isScalar(value) ? value.type : undefined,
    isInFlow,
  };
}

function typeOfKey(name: string, level: KeyLevel): FieldType | undefined {
  const fields = FIELDS_AT[level];
  return Object.hasOwn(fields, name) ? fields[name]?.type : undefined;
}

/** YAML's key for taking in the keys of another mapping, as in `<<: *defaults`. */
const MERGE_KEY = '<<';

/** Reads the values of one YAML document, and collects its keys and faults on the way. */
class MapReader {
  readonly entries: NoteMap['entries'] = new Map();
  readonly ignored: NoteMap['ignored'] = [];
  readonly faults: LoadFault[] = [];

  constructor(private readonly document: YamlDocument) {}

  /** The values of a mapping's known keys. `isMerged` is for a mapping that `<<` refers to. */
  readFields(node: YamlValue, level: KeyLevel, isMerged = false): Record<string, unknown> {
    if (!isMap(node)) {
      return {};
    }

    const seen = new Set<string>();
    const ownFields: Record<string, unknown> = {};
    let mergedFields = {};
    for (const { key, value } of node.items) {
      const entry = entryOf(key, value, node.flow === true);
      const { name } = entry;
      if (seen.has(name)) {
        this.faults.push({ span: entry.key, cause: `The key ${quote(name)} is there twice` });
      }
      seen.add(name);

      const type = typeOfKey(name, level);
      if (name === MERGE_KEY && !isMerged) {
        mergedFields = this.readFields(this.resolve(value), level, true);
      } else if (type === undefined) {
        this.ignored.push({ entry, level });
      } else {
        if (level !== 'link' && !isMerged) {
          this.entries.set(name, entry);
        }
        const fieldValue = this.readField(entry, value, type);
        if (fieldValue !== undefined) {
          ownFields[name] = fieldValue;
        }
      }
    }
    return { ...mergedFields, ...ownFields };
  }

  /** A key's value. It is undefined if it is null, or of the wrong type, which is a fault. */
  private readField(entry: MapEntry, written: YamlValue, type: FieldType): unknown {
    const node = this.resolve(written);
    if (isNull(node)) {
      return undefined;
    }

    const value = this.readAs(type, node, entry.name);
    if (value === undefined) {
      this.faults.push(wrongTypeFault(entry, node, type));
    }
    return value;
  }

  /** A node's value, or undefined if the node is not of that type. */
  private readAs(type: FieldType, node: YamlValue, keyName: string): unknown {
    switch (type) {
      case 'integer':
        return integerIn(node);
      case 'text':
        return textIn(node);
      case 'flag':
        return flagIn(node);
      case 'names':
        return this.readList(node, textIn);
      case 'links':
        return this.readList(node, (item) =>
          isMap(item) ? this.readFields(item, 'link') : undefined,
        );
      case 'mapping':
        if (!isMap(node)) {
          return undefined;
        }
        // The other mapping, `datafields`, may hold anything.
        return keyName === SECTION_KEY ? this.readFields(node, 'section') : {};
    }
  }

  /** A list without its null items, or undefined if any other item cannot be read. */
  private readList(node: YamlValue, readItem: (item: YamlValue) => unknown): unknown[] | undefined {
    if (!isSeq(node)) {
      return undefined;
    }
    const items = node.items.map((item) => this.resolve(item)).filter((item) => !isNull(item));
    const values = items.map(readItem);
    return values.includes(undefined) ? undefined : values;
  }

  /** The node that an alias such as `*name` stands for. Any other node stands for itself. */
  private resolve(node: YamlValue): YamlValue {
    if (!isAlias(node)) {
      return node;
    }
    const target = node.resolve(this.document) as YamlValue;
    if (!target) {
      const cause = 'YAML reads a leading `*` as a reference to an anchor';
      this.faults.push({ span: spanOf(node), cause });
    }
    return target;
  }
}

/** Reads one document of a file. */
function readMap(document: YamlDocument, span: Span): { map: NoteMap; faults: LoadFault[] } {
  const { contents } = document;
  const reader = new MapReader(document);
  const fields = reader.readFields(contents, 'top');
  const { entries, ignored, faults } = reader;
  const map: NoteMap = { span, changes: fields[SECTION_KEY] ?? {}, entries, ignored };

  const start = spanAt(contents?.range[0] ?? 0, 1);
  if (!isMap(contents)) {
    faults.push({
      span: start,
      cause: 'It must be a mapping with the keys `pr` and `releasenote`',
    });
  } else if (typeof fields.pr === 'number') {
    map.pull = fields.pr;
  } else if (faults.length === 0) {
    faults.push({ span: start, cause: 'It has no `pr`, so it names no note' });
  }
  return { map, faults };
}

/** Matches `bug` and `api-machinery, node`. */
const NAMES_WITHOUT_BRACKETS = /^\w[\w/-]*(?:, ?\w[\w/-]*)*$/;

/** What was meant by a text such as `"#7"`, `"True"` or `bug, feature`, where no text belongs. */
function correctionOf(written: string, type: FieldType): string | undefined {
  if (type === 'integer' && /^#?\d{1,9}$/.test(written)) {
    return written.replace('#', '');
  }
  if (type === 'flag' && /^(?:true|false)$/i.test(written)) {
    return written.toLowerCase();
  }
  if (type === 'names' && NAMES_WITHOUT_BRACKETS.test(written)) {
    return `[${written}]`;
  }
  return undefined;
}

function wrongTypeFault(entry: MapEntry, node: YamlValue, type: FieldType): LoadFault {
  const cause = `${quote(entry.name)} must be ${TYPE_NAMES[type]}`;
  const correction = correctionOf(textIn(node) ?? '', type);
  if (correction === undefined || isBlockScalar(entry)) {
    return { span: entry.key, cause };
  }
  return { span: entry.value, cause, correction };
}

/** Whether a value is written below a `|` or a `>`. */
export function isBlockScalar({ style }: MapEntry): boolean {
  return style === 'BLOCK_LITERAL' || style === 'BLOCK_FOLDED';
}

/**
 * Matches a line such as `pr: 7`, which tells the pull request even of a map that does not parse.
 */
const PULL_LINE = /^pr: *(?<number>\d{1,9})\b/m;

function syntaxFault(text: string, documentSpan: Span, error: YAMLError): LoadFault {
  // An error at the very end is shown on the last character that can be seen.
  const start = Math.min(error.pos[0], text.trimEnd().length - 1);
  const number = PULL_LINE.exec(textOf(text, documentSpan))?.groups?.number;
  return {
    span: spanAt(start, 1),
    cause: `It is not valid YAML: ${error.message}`,
    pull: number === undefined ? undefined : Number(number),
  };
}

/**
 * Reads a file of maps, and never throws. A file with a fault has no effect in krel, though its
 * sound maps are still listed here.
 */
export function readMapFile(name: string, text: string): MapFile {
  const file: MapFile = { kind: 'map', name, text, maps: [], faults: [] };
  const forbidden = FORBIDDEN.exec(text);
  if (forbidden) {
    const cause = 'YAML forbids this control character';
    return { ...file, faults: [{ span: spanAt(forbidden.index, 1), cause }] };
  }

  const documents = parseStream(text);
  for (const [index, document] of documents.entries()) {
    const start = index === 0 ? 0 : document.range[0];
    const end = documents[index + 1]?.range[0] ?? text.length;
    const [error] = document.errors;
    if (error) {
      file.faults.push(syntaxFault(text, { start, end }, error));
    } else if (!isNull(document.contents)) {
      const { map, faults } = readMap(document, { start, end });
      for (const fault of faults) {
        file.faults.push({ ...fault, pull: map.pull });
      }
      if (faults.length === 0) {
        file.maps.push(map);
      }
    }
  }
  return file;
}
