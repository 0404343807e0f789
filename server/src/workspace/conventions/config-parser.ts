/**
 * Reads `.relnote.yaml`, and says on which lines its mistakes are.
 * This file is loaded only when a repository has a config, since the YAML parser is slow to start.
 */
import {
  isMap,
  isNode,
  isPair,
  isScalar,
  LineCounter,
  parseDocument,
  visit,
  type Document,
} from 'yaml';
import { nearest } from '../../text/words';
import { CONFIG, type Config } from './config-schema';
import { contradictionsIn } from './declared-note';

export interface ParsedConfig {
  config: Config;
  /** Lines count from 1. */
  mistakes: { line: number; message: string }[];
}

interface FaultySetting {
  /** The keys that lead to the setting, such as `['note', 'marker']`. */
  path: PropertyKey[];
  /** What is wrong, in words that can follow the setting's name: "must be a list". */
  cause: string;
}

/** A value that was meant as a heading, and that YAML reads as a comment. */
interface LostValue {
  offset: number;
  value: string;
}

const MOST_ALIASES = 20;
const MOST_MISTAKES = 20;
const LONGEST_QUOTE = 80;
/** No setting lies deeper than this. */
const DEEPEST_SETTING = 3;

const { note, style, vocabulary, changelog } = CONFIG.shape;
const INNER_KEYS = [note, style, vocabulary, changelog].flatMap((group) =>
  Object.keys(group.def.innerType.shape),
);
/** The keys that are suggested for a misspelt one. */
const KEYS = [...Object.keys(CONFIG.shape), ...INNER_KEYS];

/** The keys whose value is often a Markdown heading. */
const TAKES_HEADING = /marker$|heading$/i;
const LEADING_COMMENT = /^[ \t]*(?<comment>#.*)/;

function isRecord(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === 'object' && value !== null;
}

function describeUnknown(what: string, name: string, known: readonly string[]): string {
  const suggestion = nearest(name, known);
  if (suggestion === undefined || suggestion === name) {
    return `is not a known ${what}`;
  }
  return `is not a known ${what} (did you mean "${suggestion}"?)`;
}

function schemaFaults(data: unknown): FaultySetting[] {
  const faults: FaultySetting[] = [];
  for (const issue of CONFIG.safeParse(data).error?.issues ?? []) {
    if (issue.code !== 'unrecognized_keys') {
      faults.push({ path: issue.path, cause: issue.message });
      continue;
    }
    for (const key of issue.keys) {
      faults.push({ path: [...issue.path, key], cause: describeUnknown('setting', key, KEYS) });
    }
  }
  return faults;
}

function unknownRules(data: unknown, ruleIds: readonly string[]): FaultySetting[] {
  if (!isRecord(data) || !isRecord(data.rules) || Array.isArray(data.rules)) {
    return [];
  }
  const unknownIds = Object.keys(data.rules).filter((id) => !ruleIds.includes(id));
  return unknownIds.map((id) => ({
    path: ['rules', id],
    cause: describeUnknown('rule', id, ruleIds),
  }));
}

/** The data without the faulty settings, and without keys that have no value. */
function withoutFaults(data: unknown, faults: readonly FaultySetting[]): unknown {
  const faultyPaths = new Set(faults.map(({ path }) => JSON.stringify(path.map(String))));

  function prune(value: unknown, path: string[]): unknown {
    if (!isRecord(value) || path.length > DEEPEST_SETTING) {
      return value;
    }
    const kept = new Map<string, unknown>();
    for (const [key, child] of Object.entries(value)) {
      const childPath = [...path, key];
      if (child !== null && !faultyPaths.has(JSON.stringify(childPath))) {
        kept.set(key, prune(child, childPath));
      }
    }
    return Array.isArray(value) ? [...kept.values()] : Object.fromEntries(kept);
  }

  return prune(data, []);
}

/** Where a setting is written. For one that is missing, this is where its parent is. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) {
    return 0;
  }

  const parentPath = path.slice(0, -1);
  const parent = document.getIn(parentPath, true);
  const name = String(path.at(-1));
  const pairs = isMap(parent) ? parent.items : [];
  const pair = pairs.find(({ key }) => isScalar(key) && String(key.value) === name);

  const node = pair?.key ?? document.getIn(path, true);
  if (isNode(node) && node.range) {
    return node.range[0];
  }
  return offsetOf(document, parentPath);
}

/** In `marker: ## Changes` the value is a comment, so the key has none. */
function valuesLostToComments(document: Document, source: string): LostValue[] {
  const lost: LostValue[] = [];
  visit(document, {
    Scalar(keyInParent, scalar, ancestors) {
      if (scalar.value !== null) {
        return;
      }
      const offset = scalar.range?.[0] ?? 0;
      const comment = LEADING_COMMENT.exec(source.slice(offset))?.groups?.comment;
      if (comment === undefined) {
        return;
      }

      const parent = ancestors.at(-1);
      const isHeadingKey =
        isPair(parent) && isScalar(parent.key) && TAKES_HEADING.test(String(parent.key.value));
      const isListedHeading = typeof keyInParent === 'number' && comment.startsWith('##');
      if (isHeadingKey || isListedHeading) {
        lost.push({ offset, value: comment.trim().slice(0, LONGEST_QUOTE) });
      }
    },
  });
  return lost;
}

function ignoredFile(line: number, cause: string): ParsedConfig {
  return { config: {}, mistakes: [{ line, message: `${cause}. The file is ignored.` }] };
}

/** The settings that can apply, and the faults of the others. Nothing if the data is no mapping. */
function validate(
  document: Document,
  ruleIds: readonly string[],
): { config: Config; faults: FaultySetting[] } | undefined {
  const data = withoutFaults(document.toJS({ maxAliasCount: MOST_ALIASES }) ?? {}, []);
  const faults = [...schemaFaults(data), ...unknownRules(data, ruleIds)];
  const wellFormed = CONFIG.safeParse(withoutFaults(data, faults)).data;
  if (!wellFormed) {
    return undefined;
  }

  const contradictions = contradictionsIn(wellFormed).map(([key, cause]) => ({
    path: ['note', key],
    cause,
  }));
  const config = CONFIG.parse(withoutFaults(wellFormed, contradictions));
  return { config, faults: [...faults, ...contradictions] };
}

/** The YAML library throws for too many aliases, and runs out of stack on deep nesting. */
function parseOrThrow(source: string, ruleIds: readonly string[]): ParsedConfig {
  const lineCounter = new LineCounter();
  const lineOf = (offset: number): number => lineCounter.linePos(offset).line;
  const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: 'silent' });
  const [error] = document.errors;
  if (error) {
    return ignoredFile(lineOf(error.pos[0]), `This is not valid YAML: ${error.message}`);
  }

  const valid = validate(document, ruleIds);
  if (!valid) {
    return ignoredFile(1, 'The file must be a mapping of settings, such as "dialect: prow"');
  }

  const lost = valuesLostToComments(document, source).map(({ offset, value }) => ({
    line: lineOf(offset),
    message: `YAML takes ${value} for a comment, so it is ignored. Put it in quotes: "${value}".`,
  }));
  const ignored = valid.faults.slice(0, MOST_MISTAKES).map(({ path, cause }) => ({
    line: lineOf(offsetOf(document, path)),
    message: `"${path.join('.').slice(0, LONGEST_QUOTE)}" ${cause}. It is ignored.`,
  }));
  return { config: valid.config, mistakes: [...lost, ...ignored].slice(0, MOST_MISTAKES) };
}

/** Never throws. A setting with a mistake is left out and the rest applies; unreadable YAML gives the defaults. */
export function parseConfig(text: string, ruleIds: readonly string[]): ParsedConfig {
  try {
    return parseOrThrow(text.replace(/\r\n?/g, '\n'), ruleIds);
  } catch (error) {
    if (error instanceof ReferenceError) {
      return ignoredFile(1, 'It has too many aliases, or one without an anchor');
    }
    return ignoredFile(1, 'It is nested too deeply');
  }
}
