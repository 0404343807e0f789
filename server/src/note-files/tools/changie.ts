/** changie: YAML files with a kind, a body, and fields of the project's own. */
import type { Question } from '../../../../common/note-files';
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
import type { Fault, NewNote, NoteSource, NoteStore, NoteTool, Reading } from '../store';
import { nameOf, pathBelow, pathIn, type Tree } from '../tree';
import { completeYaml, type Key } from '../yaml/complete';
import { notText, repeatedKeys } from '../yaml/faults';
import { NoteFields } from '../yaml/fields';
import { fieldOf, spanOfField } from '../yaml/read';
import { inline, scalar } from '../yaml/write';

const TOOL = 'changie';
const KEYS = ['kind', 'body', 'component', 'project', 'time', 'custom', 'kindKey', 'kindLabel'];
const DEFAULT_FORMAT = '* {{.Body}}';
const DATE = String.raw`\d{4}-\d\d?-\d\d?`;
const CLOCK = String.raw`\d\d?:\d\d?:\d\d?(?:[.,]\d+)?`;
/** What Go's YAML library takes for a time: after a `T` it needs a zone, and after a blank it allows none. */
const TIME = new RegExp(String.raw`^${DATE}(?:[Tt]${CLOCK}(?:Z|[-+]\d\d:\d\d)| +${CLOCK})?$`);
const TIME_WITHOUT_ZONE = new RegExp(`^${DATE}[Tt]${CLOCK}$`);
const NAMES_ISSUE = /issue/i;
const NAMES_PULL = /^prs?$|\bpull/i;

/** A field of the project's own. */
interface Custom {
  key: string;
  label: string;
  isOptional: boolean;
  /** What the config allows. */
  limits: Table;
}

interface Kind extends Category {
  skipsBody: boolean;
  format?: string;
  customs: Custom[];
}

interface Setup {
  folder: string;
  kinds: Kind[];
  components: string[];
  projects: string[];
  /** For a note without a kind. */
  customs: Custom[];
  body: Table;
  format: string;
  nameFormat?: string;
}

function customsOf(list: unknown): Custom[] {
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

function readSetup(tree: Tree, base: string, file: string): Setup {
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

const FIELD = /\{\{ ?\.([\w.]+) ?\}\}/g;

/** Whether a Go template does nothing but name fields, so that it can be filled in without being run. */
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

function checkCustoms(fields: NoteFields, text: string, customs: readonly Custom[]): void {
  const written = fields.get('custom')?.value;
  if (written?.shape === 'scalar' || written?.shape === 'list') {
    const message = `${TOOL} will fail because \`custom\` is not a mapping. Give each field a line of its own.`;
    fields.faults.push({ kind: 'syntax', span: written.span, message });
    return;
  }
  const nested = (written?.fields ?? []).filter(
    ({ value }) => value.shape === 'list' || value.shape === 'mapping',
  );
  fields.faults.push(
    ...(written ? repeatedKeys(`${TOOL} will fail`, text, written) : []),
    ...nested.map(({ value }) => notText(`${TOOL} will fail`, text, value)),
  );
  for (const { key, isOptional, limits } of customs) {
    const field = written && fieldOf(written, key);
    if (field && nested.includes(field)) {
      continue;
    }
    if (!field || field.value.text === '') {
      const message = `The entry will have a gap because ${quote(key)} is missing. Add it under \`custom\`.`;
      if (!isOptional) {
        fields.lacks('custom', { kind: 'value', severity: 'warning', message });
      }
      continue;
    }
    const wanted = unmetLimit(field.value.text, limits);
    const message = `The project wants ${quote(key)} to be ${wanted ?? ''}.`;
    if (wanted !== undefined) {
      fields.faults.push({ kind: 'value', severity: 'warning', span: spanOfField(field), message });
    }
  }
}

function read(setup: Setup, { path, text }: NoteSource): Reading {
  const misplacement = misplaced(TOOL, setup.folder, '.yaml', path, text);
  const fields = new NoteFields(TOOL, text, KEYS);
  if (!fields.loads) {
    return { notes: [], faults: [...misplacement, ...fields.faults] };
  }

  const choose = (
    key: string,
    choices: readonly Category[],
    consequence: string,
    severity?: Fault['severity'],
  ): string =>
    choices.length > 0
      ? fields.choice(key, choices, consequence, severity)
      : (fields.get(key)?.value.text ?? '');
  const kindName = choose('kind', setup.kinds, `${TOOL} will fail`);
  const project = choose('project', asChoices(setup.projects), 'This note will never be released');
  const component = choose(
    'component',
    asChoices(setup.components),
    'The entry will be listed wrongly',
    'warning',
  );
  const kind = setup.kinds.find(({ name }) => name === kindName);
  const body = fields.text(
    'body',
    kind?.skipsBody ? undefined : 'The changelog will get an empty entry',
  );
  const wanted = body && unmetLimit(body.text, setup.body);
  if (body && wanted !== undefined) {
    fields.faults.push({
      kind: 'value',
      severity: 'warning',
      span: body.place.span,
      message: `The project wants a body to be ${wanted}.`,
    });
  }
  checkTime(fields);
  // Which fields a note needs depends on its kind.
  checkCustoms(fields, text, setup.kinds.length === 0 ? setup.customs : (kind?.customs ?? []));

  const customs = fields.get('custom')?.value.fields ?? [];
  const issues = customs
    .filter(
      ({ name, value }) =>
        (NAMES_ISSUE.test(name) || NAMES_PULL.test(name)) && /^\d{1,9}$/.test(value.text),
    )
    .map(({ value }) => ({ ...value.span, number: Number(value.text) }));
  const reading = { faults: [...misplacement, ...fields.faults], terms: fields.terms, issues };
  if (!body) {
    return { ...reading, notes: [] };
  }
  const values = new Map([
    ...Object.entries({ Body: body.text, Kind: kindName, Component: component, Project: project }),
    ...customs.map(({ name, value }) => [`Custom.${name}`, value.text] as const),
  ]);
  const format = kind?.format ?? setup.format;
  const entry = {
    section: kind?.title ?? kindName,
    entry: filled(isPlain(format) ? format : DEFAULT_FORMAT, values),
  };
  const categories = [kindName].filter(Boolean);
  const scopes = [component || project].filter(Boolean);
  return { ...reading, notes: [{ ...body, categories, scopes, entries: [entry] }] };
}

/** `--issue` answers a field that is named for an issue or a pull request. The branch knows either only by its own name. */
function customValue(
  { key, label, isOptional, limits }: Custom,
  request: NoteRequest,
): string | undefined {
  const takesIssue = NAMES_ISSUE.test(`${key} ${label}`);
  const takesPull = NAMES_PULL.test(key) || NAMES_PULL.test(label);
  const given = takesIssue || takesPull ? request.issue && withoutHash(request.issue) : undefined;
  const known = [takesIssue && request.branch.issue, takesPull && request.branch.pull].find(
    Boolean,
  );
  const value = request.fields[key] ?? given ?? known?.toString();
  if (value === undefined && isOptional) {
    return undefined;
  }
  const choices = stringsOf(limits.enumOptions).map((name) => ({ name }));
  const question: Question = { option: 'field', field: key, title: label, choices };
  const asked: Question =
    takesIssue || takesPull ? { ...question, option: 'issue', field: undefined } : question;
  if (value === undefined) {
    throw new Unanswered(`the branch does not tell ${quote(key)}`, asked);
  }
  const wanted = unmetLimit(value, limits);
  if (wanted !== undefined) {
    throw new Unanswered(
      `${quote(key)} must be ${wanted}`,
      key in request.fields ? question : asked,
    );
  }
  return value;
}

/** As `changie new` names it. */
function stemOf({ nameFormat }: Setup, values: ReadonlyMap<string, string>, time: string): string {
  const stamp = time.slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const usual = [
    ...['Project', 'Component', 'Kind'].flatMap((name) => values.get(name) ?? []),
    stamp,
  ].join('-');
  const own =
    nameFormat !== undefined && isPlain(nameFormat) ? filled(nameFormat, values) : undefined;
  const stem = own === undefined || own.includes('<no value>') ? usual : own;
  return stem.replace(/[\\/:*?"<>|\p{Cc}]/gu, '-').replace(/^\.+/, '');
}

function make(tree: Tree, setup: Setup, request: NoteRequest): NewNote {
  const values = new Map<string, string>();
  const isProject = (scope: string): boolean =>
    setup.components.length === 0 || setup.projects.includes(scope);
  const choose = (noun: string, known: readonly string[], scopes: readonly string[]): string => {
    const guesses = known.length === 1 ? known : componentsOf(request.branch, known);
    return scopesFor({ ...request, scopes }, { noun, known, guesses })[0] ?? '';
  };
  if (setup.projects.length > 0) {
    values.set('Project', choose('project', setup.projects, request.scopes.filter(isProject)));
  }
  const components = request.scopes.filter((scope) => !isProject(scope));
  if (setup.components.length > 0) {
    values.set('Component', choose('component', setup.components, components));
  }
  if (setup.kinds.length > 0) {
    values.set('Kind', categoryFor(request, 'kind', setup.kinds));
  }
  const lines = [...values].map(([name, value]) => `${name.toLowerCase()}: ${inline(value)}`);
  lines.push(`body: ${scalar(request.text, request.isTypedLater)}`, `time: ${request.time}`);

  const customLines: string[] = [];
  for (const custom of setup.kinds.find(({ name }) => name === values.get('Kind'))?.customs ??
    setup.customs) {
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
  const path = freePath(tree, setup.folder, numbered(stemOf(setup, values, request.time), '.yaml'));
  return { path, text: `${lines.join('\n')}\n` };
}

function keysOf({ kinds, components, projects, customs }: Setup): Key[] {
  const allCustoms = new Map(
    [...customs, ...kinds.flatMap((kind) => kind.customs)].map((it) => [it.key, it]),
  );
  const customKeys = [...allCustoms.values()].map(({ key, label, limits }) => ({
    name: key,
    detail: label,
    values: asChoices(stringsOf(limits.enumOptions)),
  }));
  const lists: Key[] = [
    { name: 'kind', values: kinds },
    { name: 'component', values: asChoices(components) },
    { name: 'project', values: asChoices(projects) },
  ];
  return [
    ...lists.filter(({ values = [] }) => values.length > 0),
    { name: 'body', detail: 'The note.' },
    { name: 'time', detail: 'As in 2026-03-04T10:00:00Z. It orders the entries.' },
    ...(customKeys.length > 0 ? [{ name: 'custom', opening: '\n  ', keys: customKeys }] : []),
  ];
}

function roleOf({ folder }: Setup, path: string): ReturnType<NoteStore['roleOf']> {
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
  recognise: (tree, folder) =>
    ['.changie.yaml', '.changie.yml']
      .map((name) => pathIn(folder, name))
      .find((path) => tree.isFile(path)),
  open(tree, base, configFile) {
    const setup = readSetup(tree, base, configFile);
    const { folder, kinds, components, projects, customs } = setup;
    const customNames = [
      ...new Set(
        [...customs, ...kinds.flatMap((kind) => kind.customs)].map(({ key }) => quote(key)),
      ),
    ];
    return {
      tool: TOOL,
      what: `change file in ${quote(folder)}`,
      folders: [folder],
      categoryName: 'kind',
      categories: kinds,
      options: {
        ...(components.length + projects.length > 0 && {
          '--scope': 'names the component or the project.',
        }),
        ...(customNames.length > 0 && {
          '--issue': 'is the number of the issue or the pull request.',
          '--field': `gives ${listOf(customNames, 'or')}, as \`NAME=VALUE\`.`,
        }),
      },
      isApproximate: ![setup.format, ...kinds.map(({ format = '' }) => format)].every(isPlain),
      roleOf: (path) => roleOf(setup, path),
      read: (source) => read(setup, source),
      complete: (text, offset) => completeYaml(text, offset, keysOf(setup)),
      make: (request) => make(tree, setup, request),
    };
  },
};
