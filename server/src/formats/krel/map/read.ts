/** Reads a map file as krel does, and keeps where everything stands. */
import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar } from 'yaml';
import { spanAt, type Span } from '../../../text/span';
import { quote } from '../../../text/words';
import { TYPE_NAMES, type FieldType } from '../record';
import { CHANGE_FIELDS, LINK_FIELDS, MAP_FIELDS, SECTION_KEY, type MapField, type NoteChanges } from './fields';
import { parseStream, spanOf, type YamlDocument } from './parse';

/** A key with its value. */
export interface Entry {
  name: string;
  key: Span;
  /** Empty if nothing is written. */
  value: Span;
  style?: Scalar.Type;
  /** Whether it stands between braces. */
  isInFlow: boolean;
}

export type Level = 'top' | 'section' | 'link';

/** One document of a map file. */
export interface NoteMap {
  span: Span;
  pull?: number;
  changes: NoteChanges;
  /** The keys that krel reads, whose names are unique across the top level and the section. */
  entries: Map<string, Entry>;
  ignored: { entry: Entry; level: Level }[];
}

/** Why a file does not load. */
export interface Fault {
  span: Span;
  cause: string;
  /** The text that would make it right, where that is plain. */
  correction?: string;
  pull?: number;
}

export interface MapFile {
  kind: 'map';
  name: string;
  text: string;
  maps: NoteMap[];
  faults: Fault[];
}

export const FIELDS_AT: Readonly<Record<Level, Readonly<Record<string, MapField>>>> = {
  top: MAP_FIELDS,
  section: CHANGE_FIELDS,
  link: LINK_FIELDS,
};

type Value = ParsedNode | null | undefined;

/** Go's YAML library takes these for a flag, as YAML 1.1 did. */
const OLD_TRUE = /^(?:[yY]|[yY]es|YES|[oO]n|ON)$/;
const OLD_FALSE = /^(?:[nN]|[nN]o|NO|[oO]ff|OFF)$/;
// eslint-disable-next-line no-control-regex -- these are the characters that YAML forbids
const FORBIDDEN = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f]/;

const isNull = (node: Value): boolean => !node || (isScalar(node) && node.value === null);

/** Go takes any scalar for text, as it is written. */
function textIn(node: Value): string | undefined {
  if (!isScalar(node)) return undefined;
  return typeof node.value === 'string' ? node.value : node.source;
}

/** Reads one document of a file. */
function readMap(document: YamlDocument, span: Span): { map: NoteMap; faults: Fault[] } {
  const map: NoteMap = { span, changes: {}, entries: new Map(), ignored: [] };
  const faults: Fault[] = [];

  function resolve(node: Value): Value {
    if (!isAlias(node)) return node;
    const target = node.resolve(document) as Value;
    if (!target) faults.push({ span: spanOf(node), cause: 'YAML reads a leading `*` as a reference to an anchor' });
    return target;
  }

  function fieldsOf(node: Value, level: Level, mayMerge = true): Record<string, unknown> {
    const fields: Record<string, unknown> = {};
    if (!isMap(node)) return fields;
    const seen = new Set<string>();
    let merged = {};
    for (const { key, value } of node.items) {
      const name = textIn(key) ?? '';
      const entry: Entry = {
        name,
        key: spanOf(key),
        value: value ? spanOf(value) : spanAt(spanOf(key).end),
        style: isScalar(value) ? value.type : undefined,
        isInFlow: node.flow === true,
      };
      const field = Object.hasOwn(FIELDS_AT[level], name) ? FIELDS_AT[level][name] : undefined;
      if (seen.has(name)) faults.push({ span: entry.key, cause: `The key ${quote(name)} is there twice` });
      seen.add(name);
      if (name === '<<' && mayMerge) merged = fieldsOf(resolve(value), level, false);
      else if (!field) map.ignored.push({ entry, level });
      else {
        if (level !== 'link' && mayMerge) map.entries.set(name, entry);
        const content = resolve(value);
        const read = isNull(content) ? null : valueOf(content, field.type, name);
        if (read === undefined) faults.push(wrongType(entry, content, field.type));
        else if (read !== null) fields[name] = read;
      }
    }
    return { ...merged, ...fields };
  }

  /** Undefined if the type is wrong. */
  function valueOf(node: Value, type: FieldType, name: string): unknown {
    const value = isScalar(node) ? node.value : undefined;
    const listOf = <Item>(read: (item: Value) => Item | undefined): Item[] | undefined => {
      if (!isSeq(node)) return undefined;
      const items = node.items.map((item) => resolve(item)).filter((item) => !isNull(item));
      const values = items.map(read).filter((item) => item !== undefined);
      return values.length === items.length ? values : undefined;
    };
    switch (type) {
      case 'integer':
        return Number.isSafeInteger(value) ? value : undefined;
      case 'text':
        return textIn(node);
      case 'flag':
        if (typeof value !== 'string') return typeof value === 'boolean' ? value : undefined;
        return OLD_TRUE.test(value) || (OLD_FALSE.test(value) ? false : undefined);
      case 'names':
        return listOf(textIn);
      case 'links':
        return listOf((item) => (isMap(item) ? fieldsOf(item, 'link') : undefined));
      case 'mapping':
        if (!isMap(node)) return undefined;
        return name === SECTION_KEY ? fieldsOf(node, 'section') : {};
    }
  }

  const { contents } = document;
  const start = spanAt(contents?.range[0] ?? 0, 1);
  if (!isMap(contents))
    faults.push({ span: start, cause: 'It must be a mapping with the keys `pr` and `releasenote`' });
  const { pr, [SECTION_KEY]: changes } = fieldsOf(contents, 'top');
  if (typeof pr === 'number') map.pull = pr;
  else if (faults.length === 0) faults.push({ span: start, cause: 'It has no `pr`, so it names no note' });
  map.changes = changes ?? {};
  return { map, faults };
}

function wrongType({ name, key, value, style }: Entry, node: Value, type: FieldType): Fault {
  const written = (style === 'BLOCK_LITERAL' || style === 'BLOCK_FOLDED' ? undefined : textIn(node)) ?? '';
  const corrections: Partial<Record<FieldType, string | false>> = {
    integer: /^#?\d{1,9}$/.test(written) && written.replace('#', ''),
    flag: /^(?:true|false)$/i.test(written) && written.toLowerCase(),
    names: /^\w[\w/-]*(?:, ?\w[\w/-]*)*$/.test(written) && `[${written}]`,
  };
  const correction = corrections[type];
  const cause = `${quote(name)} must be ${TYPE_NAMES[type]}`;
  return correction ? { span: value, cause, correction } : { span: key, cause };
}

/** Never throws. A file with a fault has no effect, though its other maps are still listed. */
export function readMapFile(name: string, text: string): MapFile {
  const file: MapFile = { kind: 'map', name, text, maps: [], faults: [] };
  const forbidden = FORBIDDEN.exec(text);
  if (forbidden)
    return { ...file, faults: [{ span: spanAt(forbidden.index, 1), cause: 'YAML forbids this control character' }] };
  const documents = parseStream(text);
  for (const [index, document] of documents.entries()) {
    const span = { start: index === 0 ? 0 : document.range[0], end: documents[index + 1]?.range[0] ?? text.length };
    const [error] = document.errors;
    if (error) {
      const start = Math.min(error.pos[0], text.trimEnd().length - 1);
      const pull = /^pr: *(\d{1,9})\b/m.exec(text.slice(span.start, span.end))?.[1];
      const cause = `It is not valid YAML: ${error.message}`;
      file.faults.push({ span: spanAt(start, 1), cause, pull: pull === undefined ? undefined : Number(pull) });
    } else if (!isNull(document.contents)) {
      const { map, faults } = readMap(document, span);
      for (const fault of faults) file.faults.push({ ...fault, pull: map.pull });
      if (faults.length === 0) file.maps.push(map);
    }
  }
  return file;
}
