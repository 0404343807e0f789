/** Completes the keys of a note's YAML, and the values that are one of a list. It reads lines, since a half-typed file does not parse. */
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

export function lineAround(text: string, offset: number): { start: number; before: string; after: string } {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  const after = /^[^\r\n]*/.exec(text.slice(offset))?.[0] ?? '';
  return { start, before: text.slice(start, offset), after };
}

/** The keys that may stand on a line with this indentation. */
function keysAt(text: string, lineStart: number, indent: string, keys: readonly Key[]): readonly Key[] {
  if (indent === '') return keys;
  const parent = text
    .slice(0, lineStart)
    .match(/^[\w-]+(?=:)/gm)
    ?.at(-1);
  return keys.find(({ name }) => name === parent)?.keys ?? [];
}

export function completeYaml(text: string, offset: number, topKeys: readonly Key[]): Choices | undefined {
  const { start, before, after } = lineAround(text, offset);
  const [, indent, name = '', colon, typed = ''] = /^( *)([\w-]*)(?:(: +\[?)([^#]*))?$/.exec(before) ?? [];
  if (indent === undefined) return undefined;
  const keys = keysAt(text, start, indent, topKeys);
  if (colon !== undefined) {
    const values = keys.find((key) => key.name === name)?.values ?? [];
    const rest = /^[^#\]]*/.exec(after)?.[0].trimEnd() ?? '';
    const choices = values.map((it) => ({ label: it.name, text: inline(it.name), detail: it.use ?? it.title }));
    return { span: { start: offset - typed.length, end: offset + rest.length }, choices };
  }
  const written = new Set(text.match(/^ *[\w-]+(?=:)/gm));
  const rest = /^[\w-]*(?=:)/.exec(after)?.[0];
  const choices = keys
    .filter((key) => !written.has(indent + key.name))
    .map(({ name: label, detail, values = [], opening = ' ' }) => ({
      label,
      detail,
      text: rest === undefined ? `${label}:${opening}` : label,
      isFollowedByMore: rest === undefined && values.length > 0,
    }));
  return { span: { start: offset - name.length, end: offset + (rest?.length ?? 0) }, choices };
}
