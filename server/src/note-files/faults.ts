/** The faults that the files of every tool can have. */
import type { Category } from '../dialects/dialect';
import { kindOfName } from '../notes/kinds';
import { replace } from '../text/edits';
import { offer, type Fix } from '../text/fix';
import { spanAt, trimmed, type Span } from '../text/span';
import { listOf, nearest, quote } from '../text/words';
import type { NoteFault } from './store';
import { folderOf, nameOf, pathBelow } from './tree';

const MOST_NAMED = 8;
const MOST_OFFERED = 20;

/** Where a fault of the whole file is shown. */
export function firstLine(text: string): Span {
  const start = Math.max(text.search(/\S/), 0);
  const length = text.slice(start).search(/[\r\n]|$/);
  return trimmed(text, spanAt(start, length));
}

/**
 * The names that may be meant, likeliest first: by case, by a slip, by a missing prefix, and by
 * meaning.
 */
export function likelyMeant(written: string, names: readonly string[]): string[] {
  const lower = written.toLowerCase();
  const byLower = new Map(names.map((name) => [name.toLowerCase(), name]));
  const lastPart = (name: string): string => name.slice(name.lastIndexOf('/') + 1).toLowerCase();
  const found = [
    byLower.get(lower),
    byLower.get(nearest(lower, byLower.keys()) ?? ''),
    ...names.filter((name) => lastPart(name) === lastPart(written)),
  ];
  return [...new Set(found.filter((name) => name !== undefined))];
}

/** Like `likelyMeant`, and `fix` may also mean `bugfix`. */
export function likelyCategories(written: string, categories: readonly Category[]): string[] {
  const names = categories.map(({ name }) => name);
  const kind = kindOfName(written);
  const byTitle = categories.filter(({ title }) => title?.toLowerCase() === written.toLowerCase());
  const byMeaning = names.filter((name) => kind !== undefined && kindOfName(name) === kind);
  return [
    ...new Set([...likelyMeant(written, names), ...byTitle.map(({ name }) => name), ...byMeaning]),
  ];
}

/** What to write in place of a wrong name, as a sentence. */
export function adviceOn(likely: readonly string[], names: readonly string[]): string {
  const [first] = likely;
  if (first !== undefined) {
    return `Did you mean ${quote(first)}?`;
  }
  if (names.length === 0) {
    return '';
  }
  if (names.length <= MOST_NAMED) {
    return `Use ${listOf(names.map(quote), 'or')}.`;
  }
  return `Use one of the ${names.length} that there are, such as ${listOf(names.slice(0, 3).map(quote), 'or')}.`;
}

/**
 * The likely names as fixes, and some of the others as further choices. None is automatic, since
 * each is a guess.
 */
export function offersOf(
  likely: readonly string[],
  names: readonly string[],
  fixFor: (name: string) => Fix,
): Pick<NoteFault, 'fixes' | 'choices'> {
  const others = (): string[] =>
    names.filter((name) => !likely.includes(name)).slice(0, MOST_OFFERED);
  return { fixes: likely.slice(0, MOST_OFFERED).map(fixFor), choices: () => others().map(fixFor) };
}

interface WrongValue {
  span: Span;
  /** What will happen and why, as a sentence without its period. */
  cause: string;
  likely: readonly string[];
  names: readonly string[];
  /** How a name is written there, if not as it is. */
  write?: (name: string) => string;
}

export function wrongValue({
  span,
  cause,
  likely,
  names,
  write = (name) => name,
}: WrongValue): NoteFault {
  const fixFor = (name: string): Fix => offer(`Change to "${name}"`, replace(span, write(name)));
  const message = `${cause}. ${adviceOn(likely, names)}`.trim();
  return { kind: 'value', span, message, ...offersOf(likely, names, fixFor) };
}

export const rename = (to: string): Fix => ({
  title: `Rename the file to ${to}`,
  edits: [],
  renameTo: to,
});

/** A fix that moves a file from a subfolder up into `folder`, and may rename it too. */
export function moveUp(folder: string, path: string, name = nameOf(path)): Fix {
  const depth = (pathBelow(folder, path) ?? '').split('/').length - 1;
  return { title: `Move the file to ${folder}`, edits: [], renameTo: '../'.repeat(depth) + name };
}

export function wrongName(text: string, message: string, ...fixes: Fix[]): NoteFault {
  return { kind: 'name', span: firstLine(text), message, fixes };
}

/** The fault of a file in a subfolder or with another extension, which its tool passes over. */
export function misplaced(
  tool: string,
  folder: string,
  extension: string,
  path: string,
  text: string,
): NoteFault[] {
  const name = nameOf(path);
  const stem = name.replace(/\.[a-z]{1,8}$/i, '');
  const rightName = name.endsWith(extension) ? name : stem + extension;
  if (folderOf(path) !== folder) {
    const message = `${tool} will skip this file because it reads no subfolder. Move it to ${quote(folder)}.`;
    return [wrongName(text, message, moveUp(folder, path, rightName))];
  }
  if (name === rightName) {
    return [];
  }
  const message = `${tool} will skip this file because its name does not end in ${quote(extension)}. Rename it.`;
  return [wrongName(text, message, rename(rightName))];
}

export const emptyNote = (span: Span, consequence: string): NoteFault => ({
  kind: 'empty',
  span,
  message: `${consequence} because the note has no text. Say what changes for users.`,
});
