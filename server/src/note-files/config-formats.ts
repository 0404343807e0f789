/**
 * Parses the formats that tools keep their configs in. A file that is not there is an empty table.
 */
import { parse as parseLeniently, type ParseError } from 'jsonc-parser';
import picomatch from 'picomatch';
import { parse as parseToml, TomlError } from 'smol-toml';
import { parseDocument } from 'yaml';
import { quote } from '../text/words';
import {
  ConfigError,
  isTable,
  lineAtOffset,
  mistakeAt,
  readConfigText,
  type Table,
} from './config';
import type { Tree } from './tree';

const MOST_ALIASES = 100;

function asTable(file: string, value: unknown): Table {
  if (!isTable(value)) {
    throw new ConfigError(file, 1, 'it is not a mapping of names to values');
  }
  return value;
}

/** `JSON.parse` does not say where it stopped in every version of Node. */
function offsetOfJsonError(text: string): number {
  const errors: ParseError[] = [];
  try {
    parseLeniently(text, errors, { disallowComments: true });
  } catch {
    // It is nested too deeply to say.
  }
  return errors[0]?.offset ?? 0;
}

export function readJson(tree: Tree, file: string): Table {
  const text = readConfigText(tree, file);
  if (text === '' && !tree.isFile(file)) {
    return {};
  }
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new ConfigError(
      file,
      lineAtOffset(text, offsetOfJsonError(text)),
      'it is not valid JSON',
    );
  }
  return asTable(file, value);
}

export function readYaml(tree: Tree, file: string): Table {
  const text = readConfigText(tree, file).replace(/\r\n?/g, '\n');
  let value: unknown;
  try {
    const document = parseDocument(text, { prettyErrors: false, logLevel: 'silent', merge: true });
    const [error] = document.errors;
    if (error) {
      throw new ConfigError(
        file,
        lineAtOffset(text, error.pos[0]),
        `it is not valid YAML: ${error.message}`,
      );
    }
    value = document.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (error) {
    if (error instanceof ConfigError) {
      throw error;
    }
    throw new ConfigError(file, 1, 'it is nested too deeply, or its aliases cannot be followed');
  }
  return asTable(file, value ?? {});
}

export function readToml(tree: Tree, file: string): Table {
  const text = readConfigText(tree, file);
  try {
    return parseToml(text.replace(/\r\n?/g, '\n'));
  } catch (error) {
    throw new ConfigError(
      file,
      error instanceof TomlError ? error.line : 1,
      'it is not valid TOML',
    );
  }
}

/** Each further wildcard multiplies the time that a name which does not match can take. */
const MOST_WILDCARDS = 4;
const LONGEST_GLOB = 300;

function isTooIntricate(glob: string): boolean {
  const wildcards = glob.match(/\*+|[{(]/g)?.length ?? 0;
  const repeatsGroup = /[*+]\(|\)[*+]/.test(glob);
  return wildcards > MOST_WILDCARDS || repeatsGroup || glob.length > LONGEST_GLOB;
}

/**
 * Makes a test of paths from a config's globs. The last glob that matches decides, so one that
 * starts with `!` takes back what earlier ones matched.
 */
export function globTest(
  tree: Tree,
  file: string,
  globs: readonly string[],
): (path: string) => boolean {
  const tests: { isNegated: boolean; matches: (path: string) => boolean }[] = [];
  for (const glob of globs) {
    if (glob === '' || glob === '!') {
      continue;
    }
    if (isTooIntricate(glob)) {
      throw mistakeAt(
        tree,
        file,
        glob,
        `the pattern ${quote(glob)} is too intricate to be matched quickly`,
      );
    }

    const isNegated = glob.startsWith('!') && !glob.startsWith('!(');
    tests.push({ isNegated, matches: picomatch(isNegated ? glob.slice(1) : glob) });
  }

  // A list of nothing but exclusions takes every other path.
  const matchesByDefault = tests.length > 0 && tests.every(({ isNegated }) => isNegated);
  return (path) => {
    const deciding = tests.findLast(({ matches }) => matches(path));
    return deciding ? !deciding.isNegated : matchesByDefault;
  };
}
