/** Reads the values of a tool's config, which may have any shape. */
import { quote } from '../text/words';
import { resolvePath, type Tree } from './tree';

/** A tool's config does not load. The message is a clause, and lines count from 1. */
export class ConfigError extends Error {
  constructor(
    readonly file: string,
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

export type Table = Readonly<Partial<Record<string, unknown>>>;

export const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const tableOf = (value: unknown): Table => (isTable(value) ? value : {});

export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const stringOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

export const stringsOf = (value: unknown): string[] =>
  itemsOf(value).filter((item) => typeof item === 'string');

export const lineAtOffset = (text: string, offset: number): number =>
  text.slice(0, offset).split('\n').length;

/** The text of a config file, which is empty if there is no such file. */
export function readConfigText(tree: Tree, file: string): string {
  try {
    return tree.read(file) ?? '';
  } catch (error) {
    throw new ConfigError(file, 1, error instanceof Error ? error.message : String(error));
  }
}

/** A mistake in a config, on the first line that has `written`. */
export function mistakeAt(tree: Tree, file: string, written: string, cause: string): ConfigError {
  const text = readConfigText(tree, file);
  return new ConfigError(file, lineAtOffset(text, Math.max(text.indexOf(written), 0)), cause);
}

/** The path that a config gives, which must stay inside the checkout. */
export function configuredPath(tree: Tree, file: string, folder: string, path: string): string {
  const resolved = resolvePath(folder, path);
  if (resolved === undefined) {
    throw mistakeAt(tree, file, path, `${quote(path)} is outside the repository's files`);
  }
  return resolved;
}

/** Whether a file has a line that matches. One that cannot be read shows nothing. */
export function hasLine(tree: Tree, file: string, pattern: RegExp): boolean {
  try {
    return pattern.test(tree.read(file) ?? '');
  } catch {
    return false;
  }
}
