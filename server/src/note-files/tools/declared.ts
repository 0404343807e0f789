/**
 * A project's own arrangement, from `.relnote.yaml`: files of free text in one folder, with names
 * of one pattern.
 */
import type { Category } from '../../dialects/dialect';
import { spanAt } from '../../text/span';
import { quote } from '../../text/words';
import { asMarkdown, bulleted, plainText, titleOf } from '../entries';
import { adviceOn, emptyNote, likelyCategories, offersOf, rename, wrongName } from '../faults';
import { categoryFor, freePath, numberFor, Unanswered, type NoteRequest } from '../request';
import type { NoteFault, Markup, NewNote, NoteFileText, NoteStore, Reading } from '../store';
import { folderOf, nameOf, type Tree } from '../tree';

export interface Arrangement {
  folder: string;
  /** With `{issue}`, `{category}` and `{slug}`, each at most once. */
  name: string;
  categories: readonly Category[];
}

const PLACEHOLDER = /\{(issue|category|slug)\}/g;

const escaped = (text: string): string => text.replace(/[^\w{}]/g, '\\$&').replace(/[{}]/g, '\\$&');

/**
 * The pattern that a note's file name must match. `category` is the pattern for a category's name.
 */
function patternOf({ name }: Arrangement, category: string): RegExp {
  const parts: Record<string, string> = { issue: String.raw`\d+`, category, slug: '.+' };
  // Splitting at a pattern with one group gives the placeholders' names at the odd places.
  const pieces = name
    .split(PLACEHOLDER)
    .map((piece, index) =>
      index % 2 === 1 ? `(?<${piece}>${parts[piece] ?? ''})` : escaped(piece),
    );
  return new RegExp(`^${pieces.join('')}$`);
}

const filled = (name: string, values: Readonly<Partial<Record<string, string>>>): string =>
  name.replace(PLACEHOLDER, (_, key: string) => values[key] ?? '');

const markupOf = ({ name }: Arrangement): Markup => (name.endsWith('.rst') ? 'rst' : 'markdown');

function misnamed(arrangement: Arrangement, { path, text }: NoteFileText): NoteFault {
  const { name: pattern, categories } = arrangement;
  const parts = patternOf(arrangement, String.raw`[\w-]+`).exec(nameOf(path))?.groups;
  const lost = 'This note will not be found, because';
  if (parts?.category === undefined) {
    return wrongName(text, `${lost} its name is not of the form ${quote(pattern)}. Rename it.`);
  }
  const names = categories.map(({ name }) => name);
  const likely = likelyCategories(parts.category, categories);
  return {
    ...wrongName(
      text,
      `${lost} ${quote(parts.category)} in its name is not a category here. ${adviceOn(likely, names)}`,
    ),
    ...offersOf(likely, names, (category) => rename(filled(pattern, { ...parts, category }))),
  };
}

function read(arrangement: Arrangement, pattern: RegExp, source: NoteFileText): Reading {
  const { path, text } = source;
  const match = pattern.exec(nameOf(path));
  if (!match) {
    return { notes: [], faults: [misnamed(arrangement, source)] };
  }
  const { category, issue } = { ...match.groups } as Partial<Record<string, string>>;
  const isNone = arrangement.categories.some(({ name, none }) => none && name === category);
  const content = plainText(text, spanAt(0, text.length));
  if (isNone) {
    return { notes: [], faults: [] };
  }
  if (content.text === '') {
    return { notes: [], faults: [emptyNote(spanAt(0), 'The changelog will get an empty entry')] };
  }
  const markup = markupOf(arrangement);
  const cited = issue === undefined ? content.text : `${content.text} (#${issue})`;
  const entry = {
    section: titleOf(arrangement.categories, category ?? ''),
    entry: bulleted(asMarkdown(cited, markup)),
  };
  const categories = category === undefined ? [] : [category];
  return { notes: [{ ...content, categories, scopes: [], entries: [entry] }], faults: [] };
}

function categoryOf({ categories }: Arrangement, request: NoteRequest): string {
  const none = categories.find((category) => category.none)?.name;
  if (request.isNone && none !== undefined) {
    return none;
  }
  if (categories.length > 0) {
    return categoryFor(request, 'category', categories);
  }
  if (/^[\w-]+$/.test(request.category ?? '')) {
    return request.category ?? '';
  }
  throw new Unanswered('the category must be given as one word', {
    option: 'category',
    title: 'Which category?',
    choices: [],
  });
}

function make(tree: Tree, arrangement: Arrangement, request: NoteRequest): NewNote {
  const { folder, name } = arrangement;
  const { slug, issue, pull } = request.branch;
  const values = {
    category: name.includes('{category}') ? categoryOf(arrangement, request) : '',
    issue: name.includes('{issue}')
      ? numberFor(request, 'issue or pull request', issue ?? pull)
      : '',
  };
  const nameFor = (attempt: number): string => {
    if (attempt > 0 && !name.includes('{slug}')) {
      throw new Error(`${filled(name, values)} exists already. Edit that file`);
    }
    return filled(name, { ...values, slug: attempt === 0 ? slug : `${slug}-${attempt + 1}` });
  };
  return { path: freePath(tree, folder, nameFor), text: request.isNone ? '' : `${request.text}\n` };
}

export function declaredStore(tree: Tree, arrangement: Arrangement): NoteStore {
  const { folder, name, categories } = arrangement;
  const names = categories.map((category) => escaped(category.name));
  const pattern = patternOf(arrangement, names.length > 0 ? names.join('|') : String.raw`[\w-]+`);
  const none = categories.find((category) => category.none);
  return {
    tool: 'The project',
    what: `file named ${quote(name)} in ${quote(folder)}`,
    folders: [folder],
    categoryName: 'category',
    categories,
    options: name.includes('{issue}')
      ? { '--issue': 'is the number. By default, the issue that the branch closes.' }
      : {},
    markup: markupOf(arrangement),
    emptyNote: none && `an empty ${quote(none.name)} file`,
    isApproximate: true,
    roleOf(path) {
      if (folderOf(path) !== folder) {
        return undefined;
      }
      return /^[._]|^(?:readme|template)\b/i.test(nameOf(path)) ? 'support' : 'note';
    },
    read: (source) => read(arrangement, pattern, source),
    make: (request) => make(tree, arrangement, request),
  };
}
