/** changie: YAML files with a kind, a body, and fields of the project's own. */
import type { NoteQuestion } from '../../../../common/note-files';
import type { Category } from '../../dialects/dialect';
import { insert } from '../../text/edits';
import { offer } from '../../text/fix';
import { listOf, quote } from '../../text/words';
import {
  configuredPath,
  isTable,
  itemsOf,
  stringOf,
  stringsOf,
  tableOf,
  type Table,
} from '../config';
import { readYaml } from '../config-formats';
import { asChoices } from '../entries';
import { misplaced } from '../faults';
import {
  categoryFor,
  componentsOf,
  freePath,
  numbered,
  scopesFor,
  Unanswered,
  withoutHash,
} from '../request';
import type { NoteRequest } from '../request';
import type { NoteFault, NewNote, NoteFileText, NoteStore, NoteTool, Reading } from '../store';
import { nameOf, pathBelow, pathIn, type Tree } from '../tree';
import { completeYaml, type Key } from '../yaml/complete';
import { notText, repeatedKeys } from '../yaml/faults';
import { NoteFields } from '../yaml/fields';
import { fieldOf, spanOfField, type YamlField } from '../yaml/read';
import { inline, scalar } from '../yaml/write';

const TOOL = 'changie';
const KEYS = ['kind', 'body', 'component', 'project', 'time', 'custom', 'kindKey', 'kindLabel'];
const DEFAULT_FORMAT = '* {{.Body}}';
const DATE = String.raw`\d{4}-\d\d?-\d\d?`;
const CLOCK = String.raw`\d\d?:\d\d?:\d\d?(?:[.,]\d+)?`;
/**
 * What Go's YAML library takes for a time: after a `T` it needs a zone, and after a blank it allows
 * none.
 */
const TIME = new RegExp(String.raw`^${DATE}(?:[Tt]${CLOCK}(?:Z|[-+]\d\d:\d\d)| +${CLOCK})?$`);
const TIME_WITHOUT_ZONE = new RegExp(`^${DATE}[Tt]${CLOCK}$`);
const NAMES_ISSUE = /issue/i;
const NAMES_PULL = /^prs?$|\bpull/i;

/** A field of the project's own. */
interface CustomField {
  key: string;
  label: string;
  isOptional: boolean;
  /** What the config allows. */
  limits: Table;
}

interface ChangieKind extends Category {
  skipsBody: boolean;
  format?: string;
  customs: CustomField[];
}

interface ChangieSetup {
  folder: string;
  kinds: ChangieKind[];
  components: string[];
  projects: string[];
  /** For a note without a kind. */
  customs: CustomField[];
  body: Table;
  format: string;
  nameFormat?: string;
}

function customsOf(list: unknown): CustomField[] {
  return itemsOf(list)
    .filter(isTable)
    .map((limits) => {
      const key = stringOf(limits.key) ?? '';
      return {
        key,
        label: stringOf(limits.label) ?? key,
        isOptional: limits.optional === true,
        limits,
      };
    });
}

function readSetup(tree: Tree, base: string, file: string): ChangieSetup {
  const config = readYaml(tree, file);
  const customs = customsOf(config.custom);
  const kinds = itemsOf(config.kinds).filter(isTable);
  const folder = pathIn(stringOf(config.changesDir) ?? '', stringOf(config.unreleasedDir) ?? '');
  return {
    folder: configuredPath(tree, file, base, folder),
    kinds: kinds.map((kind) => ({
      name: stringOf(kind.key) ?? stringOf(kind.label) ?? '',
      title: stringOf(kind.label),
      skipsBody: kind.skipBody === true,
      format: stringOf(kind.changeFormat),
      customs: [
        ...(kind.skipGlobalChoices === true ? [] : customs),
        ...customsOf(kind.additionalChoices),
      ],
    })),
    components: stringsOf(config.components),
    projects: stringsOf(itemsOf(config.projects).map((project) => tableOf(project).key)),
    customs,
    body: tableOf(config.body),
    format: stringOf(config.changeFormat) ?? DEFAULT_FORMAT,
    nameFormat: stringOf(config.fragmentFileFormat),
  };
}

/** Matches a field in a Go template, such as `{{.Body}}` or `{{ .Custom.Issue }}`. */
const FIELD = /\{\{ ?\.([\w.]+) ?\}\}/g;

/**
 * Whether a Go template does nothing but name fields, so that it can be filled in without being
 * run.
 */
const isPlain = (format: string): boolean => !format.replace(FIELD, '').includes('{{');

const filled = (format: string, values: ReadonlyMap<string, string>): string =>
  format.replace(FIELD, (_, name: string) => values.get(name) ?? '<no value>');

/** What `changie new` would demand of a value instead, such as "a whole number". */
function unmetLimit(
  value: string,
  { type, minInt, maxInt, minLength, maxLength, enumOptions }: Table,
): string | undefined {
  const options = stringsOf(enumOptions);
  const bytes = new TextEncoder().encode(value).length;
  if (type === 'int' && !/^[-+]?\d+$/.test(value)) {
    return 'a whole number';
  }
  if (typeof minInt === 'number' && Number(value) < minInt) {
    return `at least ${minInt}`;
  }
  if (typeof maxInt === 'number' && Number(value) > maxInt) {
    return `at most ${maxInt}`;
  }
  if (type === 'enum' && !options.includes(value)) {
    return listOf(options.map(quote), 'or');
  }
  if (typeof minLength === 'number' && bytes < minLength) {
    return `at least ${minLength} bytes long`;
  }
  if (typeof maxLength === 'number' && bytes > maxLength) {
    return `at most ${maxLength} bytes long`;
  }
  return undefined;
}

function checkTime(fields: NoteFields): void {
  const value = fields.get('time')?.value;
  if (!value || value.shape === 'empty' || TIME.test(value.text)) {
    return;
  }
  const lacksZone = TIME_WITHOUT_ZONE.test(value.text) && value.style === 'PLAIN';
  fields.faults.push({
    kind: 'value',
    span: value.span,
    message: `${TOOL} will fail because this time ${lacksZone ? 'has no zone' : 'cannot be read'}. Write it as in \`2026-03-04T10:00:00Z\`.`,
    fixes: lacksZone ? [offer('Say that it is UTC', insert(value.span.end, 'Z'))] : [],
  });
}

const isNested = ({ value }: YamlField): boolean =>
  value.shape === 'list' || value.shape === 'mapping';

/** Checks that one of the project's own fields is there if it must be, and is within its limits. */
function checkCustom(fields: NoteFields, custom: CustomField, field: YamlField | undefined): void {
  const { key, isOptional, limits } = custom;
  if (!field || field.value.text === '') {
    if (isOptional) {
      return;
    }
    const message = `The entry will have a gap because ${quote(key)} is missing. Add it under \`custom\`.`;
    fields.lacks('custom', { kind: 'value', severity: 'warning', message });
    return;
  }

  const wanted = unmetLimit(field.value.text, limits);
  if (wanted === undefined) {
    return;
  }
  const message = `The project wants ${quote(key)} to be ${wanted}.`;
  fields.faults.push({ kind: 'value', severity: 'warning', span: spanOfField(field), message });
}

/** Checks the mapping under `custom`. */
function checkCustoms(fields: NoteFields, text: string, customs: readonly CustomField[]): void {
  const written = fields.get('custom')?.value;
  if (written?.shape === 'scalar' || written?.shape === 'list') {
    const message = `${TOOL} will fail because \`custom\` is not a mapping. Give each field a line of its own.`;
    fields.faults.push({ kind: 'syntax', span: written.span, message });
    return;
  }

  if (written) {
    fields.faults.push(...repeatedKeys(`${TOOL} will fail`, text, written));
    for (const { value } of written.fields.filter(isNested)) {
      fields.faults.push(notText(`${TOOL} will fail`, text, value));
    }
  }
  for (const custom of customs) {
    const field = written && fieldOf(written, custom.key);
    if (!field || !isNested(field)) {
      checkCustom(fields, custom, field);
    }
  }
}

/**
 * Reads a note's kind, project and component. Each is checked only if the config lists its names.
 */
function readChoices(
  setup: ChangieSetup,
  fields: NoteFields,
): { kindName: string; project: string; component: string } {
  function choose(
    key: string,
    choices: readonly Category[],
    consequence: string,
    severity?: NoteFault['severity'],
  ): string {
    if (choices.length === 0) {
      return fields.get(key)?.value.text ?? '';
    }
    return fields.choice(key, choices, consequence, severity);
  }

  return {
    kindName: choose('kind', setup.kinds, `${TOOL} will fail`),
    project: choose('project', asChoices(setup.projects), 'This note will never be released'),
    component: choose(
      'component',
      asChoices(setup.components),
      'The entry will be listed wrongly',
      'warning',
    ),
  };
}

function readBody(
  setup: ChangieSetup,
  fields: NoteFields,
  kind: ChangieKind | undefined,
): ReturnType<NoteFields['text']> {
  const ifEmpty = kind?.skipsBody ? undefined : 'The changelog will get an empty entry';
  const body = fields.text('body', ifEmpty);
  if (!body) {
    return undefined;
  }

  const wanted = unmetLimit(body.text, setup.body);
  if (wanted !== undefined) {
    const message = `The project wants a body to be ${wanted}.`;
    fields.faults.push({ kind: 'value', severity: 'warning', span: body.place.span, message });
  }
  return body;
}

/**
 * The numbers in those of the project's own fields that are named for an issue or a pull request.
 */
function issuesIn(customs: readonly YamlField[]): Reading['issues'] {
  const named = customs.filter(({ name }) => NAMES_ISSUE.test(name) || NAMES_PULL.test(name));
  const numeric = named.filter(({ value }) => /^\d{1,9}$/.test(value.text));
  return numeric.map(({ value }) => ({ ...value.span, number: Number(value.text) }));
}

function read(setup: ChangieSetup, { path, text }: NoteFileText): Reading {
  const misplacement = misplaced(TOOL, setup.folder, '.yaml', path, text);
  const fields = new NoteFields(TOOL, text, KEYS);
  if (!fields.loads) {
    return { notes: [], faults: [...misplacement, ...fields.faults] };
  }

  const { kindName, project, component } = readChoices(setup, fields);
  const kind = setup.kinds.find(({ name }) => name === kindName);
  const body = readBody(setup, fields, kind);
  checkTime(fields);
  // Which fields a note needs depends on its kind.
  checkCustoms(fields, text, setup.kinds.length === 0 ? setup.customs : (kind?.customs ?? []));

  const customs = fields.get('custom')?.value.fields ?? [];
  const faults = [...misplacement, ...fields.faults];
  const reading = { faults, terms: fields.terms, issues: issuesIn(customs) };
  if (!body) {
    return { ...reading, notes: [] };
  }

  const values = new Map(
    Object.entries({ Body: body.text, Kind: kindName, Component: component, Project: project }),
  );
  for (const { name, value } of customs) {
    values.set(`Custom.${name}`, value.text);
  }
  const format = kind?.format ?? setup.format;
  const entry = {
    section: kind?.title ?? kindName,
    entry: filled(isPlain(format) ? format : DEFAULT_FORMAT, values),
  };
  const categories = [kindName].filter(Boolean);
  const scopes = [component || project].filter(Boolean);
  return { ...reading, notes: [{ ...body, categories, scopes, entries: [entry] }] };
}

const takesIssue = ({ key, label }: CustomField): boolean => NAMES_ISSUE.test(`${key} ${label}`);
const takesPull = ({ key, label }: CustomField): boolean =>
  NAMES_PULL.test(key) || NAMES_PULL.test(label);

/**
 * The number for a field that is named for an issue or a pull request: `--issue`, or the branch's
 * own.
 */
function numberForField(custom: CustomField, { issue, branch }: NoteRequest): string | undefined {
  if (!takesIssue(custom) && !takesPull(custom)) {
    return undefined;
  }
  if (issue !== undefined) {
    return withoutHash(issue);
  }
  if (takesIssue(custom) && branch.issue) {
    return String(branch.issue);
  }
  if (takesPull(custom) && branch.pull) {
    return String(branch.pull);
  }
  return undefined;
}

/**
 * The value of one of the project's own fields in a new note. It throws `Unanswered` if that must
 * be asked.
 */
function customValue(custom: CustomField, request: NoteRequest): string | undefined {
  const { key, label, isOptional, limits } = custom;
  const value = request.fields[key] ?? numberForField(custom, request);
  if (value === undefined && isOptional) {
    return undefined;
  }

  const choices = stringsOf(limits.enumOptions).map((name) => ({ name }));
  const question: NoteQuestion = { option: 'field', field: key, title: label, choices };
  if ((takesIssue(custom) || takesPull(custom)) && !(key in request.fields)) {
    question.option = 'issue';
    question.field = undefined;
  }
  if (value === undefined) {
    throw new Unanswered(`the branch does not tell ${quote(key)}`, question);
  }

  const wanted = unmetLimit(value, limits);
  if (wanted !== undefined) {
    throw new Unanswered(`${quote(key)} must be ${wanted}`, question);
  }
  return value;
}

const NOT_IN_FILE_NAMES = /[\\/:*?"<>|\p{Cc}]/gu;

/** A new file's name without its extension, as `changie new` makes it: `Added-20260304-100000`. */
function stemOf(
  { nameFormat }: ChangieSetup,
  values: ReadonlyMap<string, string>,
  time: string,
): string {
  const stamp = time.slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const parts = [values.get('Project'), values.get('Component'), values.get('Kind'), stamp];
  let stem = parts.filter((part) => part !== undefined).join('-');

  if (nameFormat !== undefined && isPlain(nameFormat)) {
    const configured = filled(nameFormat, values);
    if (!configured.includes('<no value>')) {
      stem = configured;
    }
  }
  return stem.replace(NOT_IN_FILE_NAMES, '-').replace(/^\.+/, '');
}

/**
 * A new note's project, component and kind, as far as the config has such, by their names in
 * templates.
 */
function choicesFor(setup: ChangieSetup, request: NoteRequest): Map<string, string> {
  function choose(noun: string, known: readonly string[], scopes: readonly string[]): string {
    const guesses = known.length === 1 ? known : componentsOf(request.branch, known);
    return scopesFor({ ...request, scopes }, { noun, known, guesses })[0] ?? '';
  }

  // `--scope` may name a project or a component.
  const isProject = (scope: string): boolean =>
    setup.components.length === 0 || setup.projects.includes(scope);
  const projects = request.scopes.filter(isProject);
  const components = request.scopes.filter((scope) => !isProject(scope));

  const values = new Map<string, string>();
  if (setup.projects.length > 0) {
    values.set('Project', choose('project', setup.projects, projects));
  }
  if (setup.components.length > 0) {
    values.set('Component', choose('component', setup.components, components));
  }
  if (setup.kinds.length > 0) {
    values.set('Kind', categoryFor(request, 'kind', setup.kinds));
  }
  return values;
}

function make(tree: Tree, setup: ChangieSetup, request: NoteRequest): NewNote {
  const values = choicesFor(setup, request);
  const lines = [...values].map(([name, value]) => `${name.toLowerCase()}: ${inline(value)}`);
  lines.push(`body: ${scalar(request.text, request.opensInEditor)}`, `time: ${request.time}`);

  const kind = setup.kinds.find(({ name }) => name === values.get('Kind'));
  const customLines: string[] = [];
  for (const custom of kind?.customs ?? setup.customs) {
    const value = customValue(custom, request);
    if (value === undefined) {
      continue;
    }
    values.set(`Custom.${custom.key}`, value);
    customLines.push(`  ${inline(custom.key)}: ${inline(value)}`);
  }
  if (customLines.length > 0) {
    lines.push('custom:', ...customLines);
  }

  const stem = stemOf(setup, values, request.time);
  const path = freePath(tree, setup.folder, numbered(stem, '.yaml'));
  return { path, text: `${lines.join('\n')}\n` };
}

/** The project's own fields of all kinds, each key once. */
function allCustoms({ customs, kinds }: ChangieSetup): CustomField[] {
  const all = [...customs, ...kinds.flatMap((kind) => kind.customs)];
  const byKey = new Map(all.map((custom) => [custom.key, custom]));
  return [...byKey.values()];
}

/** The keys that completion offers. */
function keysOf(setup: ChangieSetup): Key[] {
  const lists: Key[] = [
    { name: 'kind', values: setup.kinds },
    { name: 'component', values: asChoices(setup.components) },
    { name: 'project', values: asChoices(setup.projects) },
  ];
  const keys = lists.filter(({ values = [] }) => values.length > 0);
  keys.push(
    { name: 'body', detail: 'The note.' },
    { name: 'time', detail: 'As in 2026-03-04T10:00:00Z. It orders the entries.' },
  );

  const customKeys = allCustoms(setup).map(({ key, label, limits }) => ({
    name: key,
    detail: label,
    values: asChoices(stringsOf(limits.enumOptions)),
  }));
  if (customKeys.length > 0) {
    keys.push({ name: 'custom', opening: '\n  ', keys: customKeys });
  }
  return keys;
}

function optionsOf(setup: ChangieSetup): NoteStore['options'] {
  const options: Record<string, string> = {};
  if (setup.components.length > 0 || setup.projects.length > 0) {
    options['--scope'] = 'names the component or the project.';
  }

  const customNames = new Set(allCustoms(setup).map(({ key }) => quote(key)));
  if (customNames.size > 0) {
    options['--issue'] = 'is the number of the issue or the pull request.';
    options['--field'] = `gives ${listOf([...customNames], 'or')}, as \`NAME=VALUE\`.`;
  }
  return options;
}

function roleOf({ folder }: ChangieSetup, path: string): ReturnType<NoteStore['roleOf']> {
  if (folder === '' || pathBelow(folder, path) === undefined) {
    return undefined;
  }
  const name = nameOf(path);
  // With no `unreleasedDir`, the released versions and the header lie in the same folder.
  return name.startsWith('.') || /\.md$|^readme\b/i.test(name) ? 'support' : 'note';
}

export const changie: NoteTool = {
  name: TOOL,
  releaseCommand: 'changie batch',
  recognise(tree, folder) {
    const configs = ['.changie.yaml', '.changie.yml'].map((name) => pathIn(folder, name));
    return configs.find((path) => tree.isFile(path));
  },
  open(tree, base, configFile) {
    const setup = readSetup(tree, base, configFile);
    const { folder, kinds } = setup;
    const formats = [setup.format, ...kinds.map(({ format = '' }) => format)];
    return {
      tool: TOOL,
      what: `change file in ${quote(folder)}`,
      folders: [folder],
      categoryName: 'kind',
      categories: kinds,
      options: optionsOf(setup),
      isApproximate: !formats.every(isPlain),
      roleOf: (path) => roleOf(setup, path),
      read: (source) => read(setup, source),
      complete: (text, offset) => completeYaml(text, offset, keysOf(setup)),
      make: (request) => make(tree, setup, request),
    };
  },
};
