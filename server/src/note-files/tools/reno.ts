/** reno: YAML files that map sections to notes in reStructuredText. */
import type { Category } from '../../dialects/dialect';
import { groupBy } from '../../text/group';
import { once } from '../../text/lazy';
import type { Span } from '../../text/span';
import { oneLine, quote } from '../../text/words';
import { configuredPath, itemsOf, stringOf, stringsOf } from '../config';
import { readYaml } from '../config-formats';
import { asMarkdown, bulleted, meaningOf } from '../entries';
import {
  emptyNote,
  firstLine,
  likelyCategories,
  misplaced,
  rename,
  wrongName,
  wrongValue,
} from '../faults';
import { categoryFor, type NoteRequest } from '../request';
import type {
  NoteFault,
  FileNote,
  NewNote,
  NoteFileText,
  NoteStore,
  NoteTool,
  Reading,
} from '../store';
import { folderOf, nameOf, pathBelow, pathIn, type Tree } from '../tree';
import { completeYaml } from '../yaml/complete';
import { cutAtHash, loadFault, notText, repeatedKeys, secondDocument } from '../yaml/faults';
import { readYamlNote, type YamlField, type YamlValue } from '../yaml/read';
import { block, scalarText } from '../yaml/write';

const TOOL = 'reno';
const DEFAULT_SECTIONS: Category[] = [
  { name: 'features', title: 'New Features' },
  { name: 'issues', title: 'Known Issues' },
  { name: 'upgrade', title: 'Upgrade Notes' },
  { name: 'deprecations', title: 'Deprecation Notes' },
  { name: 'critical', title: 'Critical Issues' },
  { name: 'security', title: 'Security Issues' },
  { name: 'fixes', title: 'Bug Fixes' },
  { name: 'other', title: 'Other Notes' },
];
const ID_LENGTH = 16;
const NAME_WITH_ID = /-[\da-f]{16}\.ya?ml$/;
/** Matches the start of an instruction for a section in the template of `reno new`. */
const SECTION_INSTRUCTION = /^(?:Add|List) [\w -]{1,40} here, or remove this section/;

function isInstruction({ template }: RenoSetup, text: string): boolean {
  const words = oneLine(text);
  return (
    words.startsWith('Replace this text with') ||
    SECTION_INSTRUCTION.test(words) ||
    template.includes(words)
  );
}

interface RenoSetup {
  folder: string;
  sections: readonly Category[];
  prelude: string;
  /** The project's own template for a new note, on one line. */
  template: string;
  ignored: readonly string[];
  namesById: () => ReadonlyMap<string, readonly string[]>;
}

/** The id in a file's name. reno tells notes apart by this alone, so that a file can be renamed. */
function idOf(name: string): string {
  const stem = name.replace(/\.\w+$/, '');
  const last = stem.slice(-ID_LENGTH);
  return last.includes('-') ? stem.slice(0, ID_LENGTH) : last;
}

/**
 * An id that follows from a text, by the FNV-1a hash. It need only differ from those of other
 * notes.
 */
function idFrom(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const character of text.slice(0, 1000)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(ID_LENGTH, '0');
}

function nameFaults({ namesById }: RenoSetup, { path, text }: NoteFileText): NoteFault[] {
  const name = nameOf(path);
  if (!name.endsWith('.yaml')) {
    return misplaced(TOOL, folderOf(path), '.yaml', path, text);
  }
  const twin = namesById()
    .get(idOf(name))
    ?.find((other) => other !== name && other.endsWith('.yaml'));
  if (twin === undefined) {
    return [];
  }
  const slug = name.replace(NAME_WITH_ID, '').replace(/\.yaml$/, '');
  const message = `${TOOL} will lose this note or ${quote(twin)}, because both names give the id ${quote(idOf(name))}. Rename the newer one.`;
  return [wrongName(text, message, rename(`${slug}-${idFrom(name + text)}.yaml`))];
}

/** What is wrong with one note of a section. `key` is where the section's name stands. */
function itemFault(
  setup: RenoSetup,
  text: string,
  item: YamlValue,
  key: Span,
): NoteFault | undefined {
  const crash = `${TOOL}'s report will fail`;
  if (item.shape === 'list' || item.shape === 'mapping') {
    return notText(crash, text, item);
  }
  const cut = cutAtHash(text, item);
  if (cut) {
    return cut;
  }

  if (item.shape === 'empty') {
    return emptyNote(key, crash);
  }
  if (item.text.trim() === '') {
    return emptyNote(key, 'The changelog will get an empty entry');
  }
  if (!item.isString) {
    const message = `${crash} because YAML does not read this as text. Quote it.`;
    return { kind: 'syntax', span: item.span, message };
  }
  if (isInstruction(setup, item.text)) {
    const message = `${TOOL} will publish these instructions from its template. Write the note, or remove the section.`;
    return { kind: 'empty', span: item.span, message };
  }
  return undefined;
}

function readSection(setup: RenoSetup, text: string, { name, key, value }: YamlField): Reading {
  const isPrelude = name === setup.prelude;
  const known = [...setup.sections, { name: setup.prelude, title: 'Prelude' }];
  const section = known.find((candidate) => candidate.name === name);
  if (!section) {
    const cause = `${TOOL} will drop this note because ${quote(name)} is not a section here`;
    const names = setup.sections.map((category) => category.name);
    return {
      notes: [],
      faults: [wrongValue({ span: key, cause, likely: likelyCategories(name, known), names })],
    };
  }
  const items = value.shape === 'list' && !isPrelude ? value.items : [value];
  const faults = items
    .map((item) => itemFault(setup, text, item, key))
    .filter((fault) => fault !== undefined);
  const notes = items
    .filter((item) => item.isString && item.text.trim() !== '')
    .map((item): FileNote => {
      const content = scalarText(text, item);
      const shown = asMarkdown(content.text, 'rst');
      const entry = { section: section.title ?? name, entry: isPrelude ? shown : bulleted(shown) };
      return { ...content, categories: [name], scopes: [], entries: [entry] };
    });
  return { notes, faults, terms: [{ ...key, name, meaning: meaningOf(section) }] };
}

function read(setup: RenoSetup, source: NoteFileText): Reading {
  const { text } = source;
  const faults = nameFaults(setup, source);
  const file = readYamlNote(text);
  const failure = loadFault(TOOL, text, file, 'fixes:');
  if (failure) {
    return { notes: [], faults: [...faults, failure] };
  }
  if (file.root.fields.length === 0) {
    faults.push(emptyNote(firstLine(text), `${TOOL} has nothing to publish`));
  }
  const sections = file.root.fields.map((field) => readSection(setup, text, field));
  faults.push(
    ...repeatedKeys(`${TOOL} will drop the earlier notes`, text, file.root),
    ...secondDocument(`${TOOL} will fail`, text, file),
    ...sections.flatMap((section) => section.faults),
  );
  return {
    notes: sections.flatMap(({ notes }) => notes),
    faults,
    terms: sections.flatMap(({ terms = [] }) => terms),
  };
}

function make({ folder, sections }: RenoSetup, request: NoteRequest): NewNote {
  const section = categoryFor(request, 'section', sections);
  const path = pathIn(folder, `${request.branch.slug}-${request.randomId}.yaml`);
  return { path, text: `---\n${section}:\n  - ${block(request.text, '    ', '|')}\n` };
}

function roleOf({ folder, ignored }: RenoSetup, path: string): ReturnType<NoteStore['roleOf']> {
  if (pathBelow(folder, path) === undefined) {
    return undefined;
  }
  const name = nameOf(path);
  const isIgnored = ignored.some((note) => idOf(nameOf(note)) === idOf(name));
  return isIgnored || name.startsWith('.') || /^readme\b/i.test(name) ? 'support' : 'note';
}

function readSetup(tree: Tree, base: string, configFile: string): RenoSetup {
  const config = readYaml(
    tree,
    configFile.endsWith('.yaml') ? configFile : pathIn(base, 'reno.yaml'),
  );
  const folder = configuredPath(
    tree,
    configFile,
    pathIn(base, 'releasenotes'),
    stringOf(config.notesdir) ?? 'notes',
  );
  const sections = itemsOf(config.sections).flatMap((row) => {
    const [name, title] = stringsOf(row);
    return name === undefined ? [] : [{ name, title }];
  });
  return {
    folder,
    sections: sections.length > 0 ? sections : DEFAULT_SECTIONS,
    prelude: stringOf(config.prelude_section_name) ?? 'prelude',
    template: oneLine(stringOf(config.template) ?? ''),
    ignored: stringsOf(config.ignore_notes),
    namesById: once(() => groupBy(tree.namesIn(folder), idOf)),
  };
}

export const reno: NoteTool = {
  name: TOOL,
  releaseCommand: 'reno report',
  recognise(tree, folder) {
    const configs = ['releasenotes/config.yaml', 'reno.yaml'].map((path) => pathIn(folder, path));
    const config = configs.find((path) => tree.isFile(path));
    if (config !== undefined) {
      return config;
    }
    // Its config is optional, and other tools use the same folder, but only reno ends its names
    // with an id.
    const notes = pathIn(folder, 'releasenotes/notes');
    const names = tree.namesIn(notes).filter((name) => /\.ya?ml$/.test(name));
    return names.filter((name) => NAME_WITH_ID.test(name)).length > names.length / 4
      ? notes
      : undefined;
  },
  open(tree, base, configFile) {
    const setup = readSetup(tree, base, configFile);
    const keys = setup.sections.map(({ name, title }) => ({
      name,
      detail: title,
      opening: '\n  - |\n    ',
    }));
    return {
      tool: TOOL,
      what: `note in ${quote(setup.folder)}`,
      folders: [setup.folder],
      categoryName: 'section',
      categories: setup.sections,
      markup: 'rst',
      keepsReleased: true,
      roleOf: (path) => roleOf(setup, path),
      read: (source) => read(setup, source),
      complete: (text, offset) =>
        completeYaml(text, offset, [...keys, { name: setup.prelude, opening: ' >\n  ' }]),
      make: (request) => make(setup, request),
    };
  },
};
