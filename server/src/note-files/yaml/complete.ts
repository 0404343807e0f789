/**
 * Completes the keys of a note's YAML, and the values that are one of a list. It reads lines, since
 * a half-typed file does not parse.
 */
import type { Category } from '../../dialects/dialect';
import type { Choices } from '../store';
import { inline } from './write';

export interface Key {
  name: string;
  detail?: string;
  values?: readonly Category[];
  /** What follows the colon, if not one blank. */
  opening?: string;
  /** The keys of a mapping under it. */
  keys?: readonly Key[];
}

export function lineAround(
  text: string,
  offset: number,
): { start: number; before: string; after: string } {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  const after = /^[^\r\n]*/.exec(text.slice(offset))?.[0] ?? '';
  return { start, before: text.slice(start, offset), after };
}

/** The keys that may stand on a line with this indentation. */
function keysAt(
  text: string,
  lineStart: number,
  indent: string,
  keys: readonly Key[],
): readonly Key[] {
  if (indent === '') {
    return keys;
  }
  const parent = text
    .slice(0, lineStart)
    .match(/^[\w-]+(?=:)/gm)
    ?.at(-1);
  return keys.find(({ name }) => name === parent)?.keys ?? [];
}

/** Matches a line up to the cursor: the start of a key, or a key and the start of its value. */
const TYPED_LINE = /^(?<indent> *)(?<name>[\w-]*)(?:: +\[?(?<value>[^#]*))?$/;
const WRITTEN_KEY = /^ *[\w-]+(?=:)/gm;

function valueChoices(key: Key | undefined): Choices['choices'] {
  const values = key?.values ?? [];
  return values.map(({ name, use, title }) => ({
    label: name,
    text: inline(name),
    detail: use ?? title,
  }));
}

/** A key as a choice. It brings its colon, unless the line has one. */
function keyChoice(key: Key, hasColon: boolean): Choices['choices'][number] {
  const { name, detail, values = [], opening = ' ' } = key;
  const text = hasColon ? name : `${name}:${opening}`;
  return { label: name, detail, text, isFollowedByMore: !hasColon && values.length > 0 };
}

export function completeYaml(
  text: string,
  offset: number,
  topKeys: readonly Key[],
): Choices | undefined {
  const { start, before, after } = lineAround(text, offset);
  const { indent, name = '', value } = TYPED_LINE.exec(before)?.groups ?? {};
  if (indent === undefined) {
    return undefined;
  }
  const keys = keysAt(text, start, indent, topKeys);

  if (value !== undefined) {
    const restOfValue = /^[^#\]]*/.exec(after)?.[0].trimEnd() ?? '';
    const span = { start: offset - value.length, end: offset + restOfValue.length };
    return { span, choices: valueChoices(keys.find((key) => key.name === name)) };
  }

  const written = new Set(text.match(WRITTEN_KEY));
  const missing = keys.filter((key) => !written.has(indent + key.name));
  const restOfKey = /^[\w-]*(?=:)/.exec(after)?.[0];
  const span = { start: offset - name.length, end: offset + (restOfKey?.length ?? 0) };
  return { span, choices: missing.map((key) => keyChoice(key, restOfKey !== undefined)) };
}
