/** towncrier: files of free text, whose names give the issue and the type. */
import { RE2JS } from 're2js';
import type { NoteQuestion } from '../../../../common/note-files';
import type { Category } from '../../dialects/dialect';
import { groupBy } from '../../text/group';
import { once } from '../../text/lazy';
import { spanAt } from '../../text/span';
import { capitalise, quote } from '../../text/words';
import { TOWNCRIER_CHECK } from '../check-commands';
import {
  configuredPath,
  hasLine,
  isTable,
  itemsOf,
  stringOf,
  stringsOf,
  tableOf,
  type Table,
} from '../config';
import { globTest, readToml } from '../config-formats';
import { asMarkdown, bulleted, plainText } from '../entries';
import {
  adviceOn,
  emptyNote,
  firstLine,
  likelyCategories,
  moveUp,
  offersOf,
  rename,
  wrongName,
} from '../faults';
import { categoryFor, scopesFor, Unanswered, withoutHash, type NoteRequest } from '../request';
import type {
  NoteFault,
  Markup,
  NewNote,
  NoteFileText,
  NoteStore,
  NoteTool,
  Reading,
} from '../store';
import { folderOf, nameOf, pathBelow, pathIn, type Tree } from '../tree';

const TOOL = 'towncrier';
/** `[tool.towncrier]`, or a table under it. */
const TABLE = /^[ \t]*\[+ ?tool\.towncrier ?[\].]/m;
const DEFAULT_TYPES: Category[] = [
  { name: 'feature', title: 'Features' },
  { name: 'bugfix', title: 'Bugfixes' },
  { name: 'doc', title: 'Improved Documentation' },
  { name: 'removal', title: 'Deprecations and Removals' },
  { name: 'misc', title: 'Misc', none: true },
];
const ALWAYS_IGNORED = ['.gitignore', '.gitkeep', '.keep', 'readme', 'readme.md', 'readme.rst'];
const EXTENSION = /\.(?:md|rst|txt)$/i;
const LONGEST_PATTERN = 500;
const NO_ISSUE = 'none';

interface TowncrierSetup {
  tree: Tree;
  /** Each section's name by its folder. */
  sections: ReadonlyMap<string, string>;
  /** A type whose text is hidden has `none`. */
  types: readonly Category[];
  markup: Markup;
  orphanPrefix: string;
  issueFormat?: string;
  issuePattern?: { source: string; matches: (issue: string) => boolean };
  hasBullets: boolean;
  isIgnored: (name: string) => boolean;
  /** A folder's files by what their names say, of which there may be only one for each. */
  namesByIdentity: (folder: string) => ReadonlyMap<string, readonly string[]>;
}

/** What the name of a news fragment says. */
interface FragmentName {
  /** Empty for an orphan. */
  issue: string;
  type: Category;
  counter: number;
}

/**
 * Reads a name such as `310.bugfix.2.rst`. The type is the last part that names one, the issue is
 * all before it, and a counter may follow.
 */
function parseName(
  name: string,
  types: readonly Category[],
  orphanPrefix: string,
): FragmentName | undefined {
  const parts = name.split('.');
  const typeIndex = parts.findLastIndex((part) => types.some((type) => type.name === part));
  const type = types.find((known) => known.name === parts[typeIndex]);
  if (!type || typeIndex === 0) {
    return undefined;
  }

  let issue = parts.slice(0, typeIndex).join('.').trim();
  const isOrphan = orphanPrefix !== '' && issue.startsWith(orphanPrefix);
  if (isOrphan) {
    issue = '';
  } else if (isNumber(issue)) {
    issue = issue.replace(/^0+(?=\d)/, '');
  }

  const afterType = parts[typeIndex + 1] ?? '';
  const counter = isNumber(afterType) ? Number(afterType) : 0;
  return { issue, type, counter };
}

function isNumber(text: string): boolean {
  return /^\d+$/.test(text);
}

const identityOf = ({ issue, type, counter }: FragmentName): string =>
  `${issue}.${type.name}.${counter}`;

function typeOf(name: string, fields: Table): Category {
  return {
    name,
    title: stringOf(fields.name) ?? capitalise(name),
    none: fields.showcontent === false,
  };
}

/**
 * The types in `[tool.towncrier.fragment.NAME]`, or in `[[tool.towncrier.type]]`, or the defaults.
 */
function typesOf(config: Table): Category[] {
  const tables = tableOf(config.fragment);
  const names = Object.keys(tables).sort();
  if (names.length > 0) {
    return names.map((name) => typeOf(name, tableOf(tables[name])));
  }

  const list = itemsOf(config.type).filter(isTable);
  if (list.length === 0) {
    return DEFAULT_TYPES;
  }
  return list.map((fields) => {
    const name = stringOf(fields.directory) ?? stringOf(fields.name)?.toLowerCase();
    return typeOf(name ?? '', fields);
  });
}

/**
 * The name of each section, by the folder of its fragments. Without sections there is one, unnamed.
 */
function sectionsOf(
  tree: Tree,
  base: string,
  file: string,
  config: Table,
  projectName = '',
): Map<string, string> {
  const directory = stringOf(config.directory);
  const packageDir = stringOf(config.package_dir) ?? '.';
  // From version 25.8 the package is by default named after the project.
  const packages = tree.namesIn(configuredPath(tree, file, base, packageDir));
  const defaultPackage = packages.includes(projectName) ? projectName : '';
  const packageName = stringOf(config.package) ?? defaultPackage;

  const sections = itemsOf(config.section).filter(isTable);
  if (sections.length === 0) {
    sections.push({});
  }

  const namesByFolder = new Map<string, string>();
  for (const section of sections) {
    const path = stringOf(section.path) ?? '';
    const folder =
      directory === undefined
        ? pathIn(packageDir, packageName, path, 'newsfragments')
        : pathIn(directory, path);
    namesByFolder.set(configuredPath(tree, file, base, folder), stringOf(section.name) ?? '');
  }
  return namesByFolder;
}

/** Compiles the config's `issue_pattern`. One that cannot be run in linear time is not used. */
function issuePatternOf(source = ''): TowncrierSetup['issuePattern'] {
  if (source === '' || source.length > LONGEST_PATTERN) {
    return undefined;
  }
  try {
    const pattern = RE2JS.compile(source);
    return { source, matches: (issue) => pattern.matches(issue) };
  } catch {
    return undefined;
  }
}

function readSetup(
  tree: Tree,
  base: string,
  file: string,
  config: Table,
  projectName?: string,
): TowncrierSetup {
  const types = typesOf(config);
  const orphanPrefix = stringOf(config.orphan_prefix) ?? '+';
  const sections = sectionsOf(tree, base, file, config, projectName);
  const template = nameOf(stringOf(config.template) ?? '');
  const globs = stringsOf(config.ignore).map((glob) => glob.toLowerCase());
  const matchesIgnore = globTest(tree, file, globs);
  const isIgnored = (name: string): boolean =>
    name === template ||
    ALWAYS_IGNORED.includes(name.toLowerCase()) ||
    matchesIgnore(name.toLowerCase());
  const identityOfFile = (name: string): string => {
    const parsed = isIgnored(name) ? undefined : parseName(name, types, orphanPrefix);
    return parsed ? identityOf(parsed) : '';
  };
  const indexes = new Map(
    [...sections.keys()].map((folder) => [
      folder,
      once(() => groupBy(tree.namesIn(folder), identityOfFile)),
    ]),
  );
  return {
    tree,
    sections,
    types,
    markup: stringOf(config.filename)?.endsWith('.md') ? 'markdown' : 'rst',
    orphanPrefix,
    issueFormat: stringOf(config.issue_format),
    issuePattern: issuePatternOf(stringOf(config.issue_pattern)),
    hasBullets: config.all_bullets !== false,
    isIgnored,
    namesByIdentity: (folder) => indexes.get(folder)?.() ?? new Map<string, string[]>(),
  };
}

/** The name for an issue and a type, with the first counter that is free. */
function freeName(
  setup: TowncrierSetup,
  folder: string,
  issue: string,
  type: string,
  extension: string,
): string {
  const taken = setup.namesByIdentity(folder);
  for (let counter = 0; ; counter++) {
    const name =
      counter === 0 ? `${issue}.${type}${extension}` : `${issue}.${type}.${counter}${extension}`;
    if (!taken.has(`${issue}.${type}.${counter}`) && !setup.tree.isFile(pathIn(folder, name))) {
      return name;
    }
  }
}

/** The fault of a name with no known type, such as `310.fix.rst`, `310-bugfix.rst` or `310.rst`. */
function typelessName(setup: TowncrierSetup, { path, text }: NoteFileText): NoteFault {
  const name = nameOf(path);
  const extension = EXTENSION.exec(name)?.[0] ?? '';
  const stem = name.slice(0, name.length - extension.length);
  const words = stem.split(/[._ -]/);

  let issue = words.find(isNumber) ?? stem;
  let cause = 'its name has no type after the issue';
  const wrongType = stem
    .split('.')
    .slice(1)
    .findLast((part) => !isNumber(part));
  if (wrongType !== undefined) {
    issue = stem.slice(0, stem.lastIndexOf(`.${wrongType}`));
    cause = `${quote(wrongType)} is not a type here`;
    words.unshift(wrongType);
  }

  const likely = [...new Set(words.flatMap((word) => likelyCategories(word, setup.types)))];
  const names = setup.types.map((type) => type.name);
  const nameWith = (type: string): string =>
    freeName(setup, folderOf(path), issue, type, extension);
  const [meant] = likely;
  const advice =
    meant === undefined ? adviceOn([], names) : `Did you mean ${quote(nameWith(meant))}?`;
  return {
    ...wrongName(text, `${TOOL} will drop this note because ${cause}. ${advice}`),
    ...offersOf(likely, names, (type) => rename(nameWith(type))),
  };
}

/** The fault of a fragment whose issue, type and counter another one in its folder has too. */
function twinFault(
  setup: TowncrierSetup,
  { path, text }: NoteFileText,
  parsed: FragmentName,
): NoteFault | undefined {
  const folder = folderOf(path);
  const name = nameOf(path);
  const alike = setup.namesByIdentity(folder).get(identityOf(parsed));
  const twin = alike?.find((other) => other !== name);
  if (twin === undefined) {
    return undefined;
  }

  const extension = EXTENSION.exec(name)?.[0] ?? '';
  const withCounter = freeName(setup, folder, parsed.issue, parsed.type.name, extension);
  const message = `${TOOL} will fail because ${quote(twin)} has the same issue and type. Add a counter to the name.`;
  return wrongName(text, message, rename(withCounter));
}

/** What is wrong with the issue in a fragment's name. */
function nameFaults(
  setup: TowncrierSetup,
  source: NoteFileText,
  parsed: FragmentName,
): NoteFault[] {
  const { path, text } = source;
  const { issue } = parsed;
  const { issuePattern, orphanPrefix, issueFormat = '' } = setup;
  if (issue === '') {
    return [];
  }

  const asOrphan = orphanPrefix === '' ? [] : [rename(orphanPrefix + nameOf(path))];
  if (issuePattern && !issuePattern.matches(issue)) {
    const cause = `${quote(issue)} does not match the pattern for issues, ${quote(issuePattern.source)}`;
    return [wrongName(text, `${TOOL} will fail because ${cause}. Rename the file.`, ...asOrphan)];
  }

  const ofTwin = twinFault(setup, source, parsed);
  if (ofTwin) {
    return [ofTwin];
  }

  // A name such as `typo.doc.rst` is probably meant to have no issue.
  if (/\d/.test(issue) || issuePattern || orphanPrefix === '') {
    return [];
  }
  const message = `${TOOL} will cite ${quote(issue)} as an issue. If there is none, start the name with ${quote(orphanPrefix)}.`;
  const wouldBeDeadLink = issueFormat.includes('://');
  return [
    { ...wrongName(text, message, ...asOrphan), severity: wouldBeDeadLink ? 'warning' : 'info' },
  ];
}

function citationOf({ issueFormat }: TowncrierSetup, issue: string): string {
  if (issueFormat !== undefined) {
    return issueFormat.replaceAll('{issue}', () => issue);
  }
  return /^\d+$/.test(issue) ? `#${issue}` : issue;
}

function inSubfolder(setup: TowncrierSetup, { path, text }: NoteFileText): NoteFault {
  const home =
    [...setup.sections.keys()].find((folder) => pathBelow(folder, path) !== undefined) ?? '';
  const message = `${TOOL} will drop this note because it reads no subfolder. Move it to ${quote(home)}.`;
  return wrongName(text, message, moveUp(home, path));
}

/**
 * Whether the changelog lists only a fragment's issue. Without an issue, its text is always shown.
 */
function hidesText({ issue, type }: FragmentName): boolean {
  return type.none === true && issue !== '';
}

/** A fragment's entry in the changelog, as Markdown. */
function entryOf(setup: TowncrierSetup, parsed: FragmentName, text: string): string {
  const citation = citationOf(setup, parsed.issue);
  let published = text;
  if (hidesText(parsed)) {
    published = citation;
  } else if (parsed.issue !== '') {
    published = `${text} (${citation})`;
  }

  const markdown = asMarkdown(published, setup.markup);
  return setup.hasBullets ? bulleted(markdown) : markdown;
}

function read(setup: TowncrierSetup, source: NoteFileText): Reading {
  const { path, text } = source;
  const section = setup.sections.get(folderOf(path));
  if (section === undefined) {
    return { notes: [], faults: [inSubfolder(setup, source)] };
  }
  const parsed = parseName(nameOf(path), setup.types, setup.orphanPrefix);
  if (!parsed) {
    return { notes: [], faults: [typelessName(setup, source)] };
  }

  const { issue, type } = parsed;
  const faults = nameFaults(setup, source, parsed);
  const content = plainText(text, spanAt(0, text.length));
  if (content.text === '') {
    const outcome = issue === '' ? 'get an empty entry' : 'list only the issue';
    if (!type.none) {
      faults.push(emptyNote(spanAt(0), `The changelog will ${outcome}`));
    }
    return { notes: [], faults };
  }
  if (hidesText(parsed)) {
    const message = `The changelog will list only the issue, because the type ${quote(type.name)} hides its text.`;
    faults.push({ kind: 'lost', span: firstLine(text), severity: 'info', message });
  }

  const entry = {
    section: [section, type.title].filter(Boolean).join(': '),
    entry: entryOf(setup, parsed, content.text),
  };
  const scopes = section === '' ? [] : [section];
  return { notes: [{ ...content, categories: [type.name], scopes, entries: [entry] }], faults };
}

/** The issue's part of a new name. */
function issueFor(
  { issuePattern, orphanPrefix }: TowncrierSetup,
  { issue, branch }: NoteRequest,
): string {
  const mayHaveNone = orphanPrefix !== '';
  const choices = mayHaveNone ? [{ name: NO_ISSUE, detail: 'There is no issue.' }] : [];
  const question: NoteQuestion = {
    option: 'issue',
    title: 'Which issue? Give its number.',
    choices,
    takesAny: true,
  };
  const given =
    issue === undefined ? (branch.issue ?? branch.pull)?.toString() : withoutHash(issue);
  if (given === undefined) {
    throw new Unanswered('the branch does not tell the issue', question);
  }
  if (given === NO_ISSUE && mayHaveNone) {
    return orphanPrefix.replace(/[\\/]/g, '') + branch.slug;
  }
  const isIssue =
    /^\w[\w-]{0,60}$/.test(given) && (issuePattern?.matches(given) ?? /\d/.test(given));
  if (!isIssue) {
    throw new Unanswered(`${quote(given)} does not name an issue here`, question);
  }
  return given.replace(/^0+(?=\d+$)/, '');
}

/** The extension that most fragments in the folder have, since a project's bot may demand it. */
function extensionFor(setup: TowncrierSetup, folder: string): string {
  const names = setup.tree
    .namesIn(folder)
    .filter((name) => parseName(name, setup.types, setup.orphanPrefix));
  const byExtension = [...groupBy(names, (name) => EXTENSION.exec(name)?.[0] ?? '')];
  const [usual] = byExtension.sort(([, a], [, b]) => b.length - a.length);
  return usual?.[0] ?? (setup.markup === 'markdown' ? '.md' : '.rst');
}

/**
 * The folder for a new fragment: that of the section in the request, or else of the only or the
 * unnamed one.
 */
function folderFor({ sections }: TowncrierSetup, request: NoteRequest): string {
  const folderByName = new Map([...sections].map(([folder, name]) => [name, folder]));
  const [onlyName] = folderByName.size === 1 ? folderByName.keys() : [];
  const usual = folderByName.get(onlyName ?? '');
  if (request.scopes.length === 0 && usual !== undefined) {
    return usual;
  }
  const known = [...folderByName.keys()].filter((name) => name !== '');
  const [name = ''] = scopesFor(request, { noun: 'section', known, guesses: [] });
  return folderByName.get(name) ?? usual ?? '';
}

function make(setup: TowncrierSetup, request: NoteRequest): NewNote {
  const hidden = setup.types.find(({ none }) => none)?.name;
  const shown = setup.types.filter(({ none }) => !none);
  // A type that hides its text is never guessed for a note that has one.
  const offered = request.category === undefined && shown.length > 0 ? shown : setup.types;
  const type =
    request.isNone && hidden !== undefined ? hidden : categoryFor(request, 'type', offered);
  const folder = folderFor(setup, request);
  const name = freeName(setup, folder, issueFor(setup, request), type, extensionFor(setup, folder));
  return { path: pathIn(folder, name), text: request.isNone ? '' : `${request.text}\n` };
}

function roleOf(setup: TowncrierSetup, path: string): ReturnType<NoteStore['roleOf']> {
  const name = nameOf(path);
  const folder = folderOf(path);
  const isNamedAsNote = parseName(name, setup.types, setup.orphanPrefix) !== undefined;
  if (setup.sections.has(folder)) {
    // At the root, most files are something else.
    if (folder === '' && !isNamedAsNote) {
      return undefined;
    }
    return setup.isIgnored(name) || name.startsWith('.') ? 'support' : 'note';
  }

  // A fragment in a subfolder is meant as a note, though towncrier will not read it.
  const sectionFolders = [...setup.sections.keys()];
  const isInSubfolder = sectionFolders.some(
    (above) => above !== '' && pathBelow(above, path) !== undefined,
  );
  if (isInSubfolder && isNamedAsNote && !setup.isIgnored(nameOf(folder))) {
    return 'note';
  }
  return undefined;
}

export const towncrier: NoteTool = {
  name: TOOL,
  releaseCommand: 'towncrier build',
  recognise(tree, folder) {
    const own = pathIn(folder, 'towncrier.toml');
    const shared = pathIn(folder, 'pyproject.toml');
    if (tree.isFile(own)) {
      return own;
    }
    return hasLine(tree, shared, TABLE) ? shared : undefined;
  },
  open(tree, base, configFile) {
    const toml = readToml(tree, configFile);
    const config = tableOf(tableOf(toml.tool).towncrier);
    const setup = readSetup(tree, base, configFile, config, stringOf(tableOf(toml.project).name));
    const folders = [...setup.sections.keys()];
    const hidden = setup.types.find(({ none }) => none);
    const news = configuredPath(tree, configFile, base, stringOf(config.filename) ?? 'NEWS.rst');
    return {
      tool: TOOL,
      what: `news fragment in ${quote(folders[0] ?? '')}`,
      folders,
      categoryName: 'type',
      categories: setup.types,
      options: {
        '--issue': `is the issue's number, or \`${NO_ISSUE}\`. By default, the one that the branch closes.`,
        ...(folders.length > 1 && { '--scope': 'names the section.' }),
      },
      markup: setup.markup,
      emptyNote: hidden && `an empty ${quote(hidden.name)} fragment`,
      isApproximate: !(stringOf(config.template) ?? 'towncrier:').startsWith('towncrier:'),
      check: { name: 'towncrier check', command: TOWNCRIER_CHECK, passesWith: news },
      roleOf: (path) => roleOf(setup, path),
      read: (source) => read(setup, source),
      make: (request) => make(setup, request),
    };
  },
};
