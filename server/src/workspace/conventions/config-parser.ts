/** Loaded only when a repository has a config file, since the YAML parser is slow to start. */
import { isMap, isNode, isPair, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { nearest } from '../../text/words';
import { CONFIG, type Config } from './config-schema';
import { contradictionsIn } from './declared-note';

export interface ParsedConfig {
  config: Config;
  /** Lines count from 1. */
  mistakes: { line: number; message: string }[];
}

interface Mistake {
  path: PropertyKey[];
  cause: string;
}

const MOST_ALIASES = 20;
const MOST_MISTAKES = 20;
const { note, style, vocabulary, changelog } = CONFIG.shape;
const INNER_KEYS = [note, style, vocabulary, changelog].flatMap((it) => Object.keys(it.def.innerType.shape));
const KEYS = [...Object.keys(CONFIG.shape), ...INNER_KEYS];

const unknown = (what: string, name: string, known: readonly string[]): string => {
  const near = nearest(name, known);
  return `is not a known ${what}${near === undefined || near === name ? '' : ` (did you mean "${near}"?)`}`;
};

const isRecord = (value: unknown): value is Record<PropertyKey, unknown> => typeof value === 'object' && value !== null;

function mistakesIn(data: unknown, ruleIds: readonly string[]): Mistake[] {
  const issues = CONFIG.safeParse(data).error?.issues ?? [];
  const rules = isRecord(data) && isRecord(data.rules) && !Array.isArray(data.rules) ? Object.keys(data.rules) : [];
  return [
    ...issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => ({ path: [...issue.path, key], cause: unknown('setting', key, KEYS) }))
        : [{ path: issue.path, cause: issue.message }],
    ),
    ...rules
      .filter((id) => !ruleIds.includes(id))
      .map((id) => ({ path: ['rules', id], cause: unknown('rule', id, ruleIds) })),
  ];
}

const pathsOf = (mistakes: readonly Mistake[]): Set<string> =>
  new Set(mistakes.map(({ path }) => JSON.stringify(path.map(String))));

/** The data without the entries at the given paths, and without keys that have no value. */
function pruned(value: unknown, faulty: ReadonlySet<string>, path: string[] = []): unknown {
  if (!isRecord(value) || path.length > 3) return value;
  const entries = Object.entries(value)
    .filter(([key, child]) => child !== null && !faulty.has(JSON.stringify([...path, key])))
    .map(([key, child]) => [key, pruned(child, faulty, [...path, key])] as const);
  return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const name = String(path.at(-1));
  const pairs = isMap(parent) ? parent.items : [];
  const node = pairs.find(({ key }) => isScalar(key) && String(key.value) === name)?.key ?? document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

/** The keys whose value is often a Markdown heading. */
const TAKES_HEADING = /marker$|heading$/i;

/** In `marker: ## Changes` the value is a comment, so the key has none. */
function valuesLostToComments(document: Document, source: string): { offset: number; value: string }[] {
  const lost: { offset: number; value: string }[] = [];
  visit(document, {
    Scalar(place, { value, range }, path) {
      const offset = range?.[0] ?? 0;
      const comment = value === null ? /^[ \t]*(#.*)/.exec(source.slice(offset))?.[1] : undefined;
      if (comment === undefined) return;
      const parent = path.at(-1);
      const isHeadingKey = isPair(parent) && isScalar(parent.key) && TAKES_HEADING.test(String(parent.key.value));
      const isListedHeading = typeof place === 'number' && comment.startsWith('##');
      if (isHeadingKey || isListedHeading) lost.push({ offset, value: comment.trim().slice(0, 80) });
    },
  });
  return lost;
}

/** Never throws. An entry with a mistake is left out and the rest applies; unreadable YAML gives the defaults. */
export function parseConfig(text: string, ruleIds: readonly string[]): ParsedConfig {
  const lineCounter = new LineCounter();
  const refusal = (line: number, cause: string): ParsedConfig => ({
    config: {},
    mistakes: [{ line, message: `${cause}. The file is ignored.` }],
  });
  try {
    const source = text.replace(/\r\n?/g, '\n');
    const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: 'silent' });
    const lineOf = (offset: number): number => lineCounter.linePos(offset).line;
    const [error] = document.errors;
    if (error) return refusal(lineOf(error.pos[0]), `This is not valid YAML: ${error.message}`);
    const data = pruned(document.toJS({ maxAliasCount: MOST_ALIASES }) ?? {}, new Set());
    const mistakes = mistakesIn(data, ruleIds);
    const { data: valid } = CONFIG.safeParse(pruned(data, pathsOf(mistakes)));
    if (!valid) return refusal(1, 'The file must be a mapping of settings, such as "dialect: prow"');
    const clashes = contradictionsIn(valid).map(([key, cause]) => ({ path: ['note', key], cause }));
    const lost = valuesLostToComments(document, source).map(({ offset, value }) => ({
      line: lineOf(offset),
      message: `YAML takes ${value} for a comment, so it is ignored. Put it in quotes: "${value}".`,
    }));
    const ignored = [...mistakes, ...clashes].slice(0, MOST_MISTAKES).map(({ path, cause }) => ({
      line: lineOf(offsetOf(document, path)),
      message: `"${path.join('.').slice(0, 80)}" ${cause}. It is ignored.`,
    }));
    return {
      config: CONFIG.parse(pruned(valid, pathsOf(clashes))),
      mistakes: [...lost, ...ignored].slice(0, MOST_MISTAKES),
    };
  } catch (error) {
    const isAboutAliases = error instanceof ReferenceError;
    return refusal(1, isAboutAliases ? 'It has too many aliases, or one without an anchor' : 'It is nested too deeply');
  }
}
