/** OpenTelemetry's chloggen: YAML files with a change type, a component, a note and its issues. */
import type { Category } from '../../dialects/dialect';
import { replace } from '../../text/edits';
import { offer } from '../../text/fix';
import { quote } from '../../text/words';
import { configuredPath, readConfigText, stringOf, stringsOf, tableOf } from '../config';
import { readYaml } from '../config-formats';
import { asChoices, bulleted, titleOf } from '../entries';
import { likelyMeant, misplaced, wrongValue } from '../faults';
import {
  categoryFor,
  componentsOf,
  freePath,
  numbered,
  numberFor,
  scopesFor,
  type NoteRequest,
} from '../request';
import type { NoteFault, NewNote, NoteFileText, NoteStore, NoteTool, Reading } from '../store';
import { nameOf, pathBelow, pathIn, type Tree } from '../tree';
import { completeYaml, type Key } from '../yaml/complete';
import { NoteFields } from '../yaml/fields';
import { fieldOf, readYamlNote, type YamlValue } from '../yaml/read';
import { inline, scalar } from '../yaml/write';

const TOOL = 'chloggen';
const FAILS = `${TOOL} will fail`;
const KEYS = ['change_type', 'component', 'note', 'issues', 'subtext', 'change_logs'];
const CHANGE_TYPES: Category[] = [
  { name: 'breaking', title: '🛑 Breaking changes 🛑' },
  { name: 'deprecation', title: '🚩 Deprecations 🚩' },
  { name: 'new_component', title: '🚀 New components 🚀' },
  { name: 'enhancement', title: '💡 Enhancements 💡' },
  { name: 'bug_fix', title: '🧰 Bug fixes 🧰' },
];
/** It passes validation, and the default template has no section for it. */
const TELEMETRY = 'telemetry';

interface ChloggenSetup {
  folder: string;
  /** The config and the templates. */
  ownFiles: readonly string[];
  template: string;
  types: readonly Category[];
  components: readonly string[];
  changeLogs: readonly string[];
  hasDefaultLog: boolean;
  hasOwnSummary: boolean;
}

function readSetup(tree: Tree, base: string): ChloggenSetup {
  const file = pathIn(base, '.chloggen/config.yaml');
  const config = readYaml(tree, file);
  const pathOf = (value: unknown, usual: string): string =>
    configuredPath(tree, file, base, stringOf(value) ?? usual);
  const folder = pathOf(config.entries_dir, '.chloggen');
  const templateFile = pathOf(config.template_yaml, '.chloggen/TEMPLATE.yaml');
  const summaryFile = pathOf(config.summary_template, '.chloggen/summary.tmpl');
  const hasOwnSummary = config.summary_template !== undefined;
  const showsTelemetry = hasOwnSummary && /telemetry/i.test(readConfigText(tree, summaryFile));
  const changeLogs = Object.keys(tableOf(config.change_logs));
  return {
    folder,
    ownFiles: [file, templateFile, summaryFile],
    template: readConfigText(tree, templateFile),
    types: showsTelemetry
      ? [...CHANGE_TYPES, { name: TELEMETRY, title: 'Telemetry' }]
      : CHANGE_TYPES,
    components: stringsOf(config.components),
    changeLogs: changeLogs.length > 0 ? changeLogs : ['default'],
    hasDefaultLog: changeLogs.length === 0 || stringsOf(config.default_change_logs).length > 0,
    hasOwnSummary,
  };
}

const isNumber = ({ isString, text }: YamlValue): boolean => !isString && /^\d+$/.test(text);

function readIssues(fields: NoteFields, source: string): NonNullable<Reading['issues']> {
  const value = fields.get('issues')?.value;
  if (!value || value.shape === 'empty' || (value.shape === 'list' && value.items.length === 0)) {
    const message = `${FAILS} because no issue is named. Give the issue's or the pull request's number, as in \`issues: [310]\`.`;
    fields.lacks('issues', { kind: 'value', message });
    return [];
  }
  if (value.shape !== 'list' || !value.items.every(isNumber)) {
    const numbers = source.slice(value.span.start, value.span.end).match(/\d+/g);
    const list = `[${numbers?.join(', ') ?? ''}]`;
    const fixes = numbers ? [offer(`Change to ${list}`, replace(value.span, list))] : [];
    const message = `${FAILS} because \`issues\` must be a list of bare numbers, as in \`[310]\`.`;
    fields.faults.push({ kind: 'value', span: value.span, message, fixes });
  }
  return value.items.filter(isNumber).map(({ span, text }) => ({ ...span, number: Number(text) }));
}

function checkChangeLogs(
  { changeLogs: names, hasDefaultLog }: ChloggenSetup,
  fields: NoteFields,
): void {
  const value = fields.get('change_logs')?.value;
  if (value?.shape === 'scalar' || value?.shape === 'mapping') {
    const fixes = [offer('Put it in brackets', replace(value.span, `[${inline(value.text)}]`))];
    const message = `${FAILS} because \`change_logs\` must be a list.`;
    fields.faults.push({
      kind: 'syntax',
      span: value.span,
      message,
      fixes: value.shape === 'scalar' ? fixes : [],
    });
    return;
  }
  const items = value?.items ?? [];
  if (items.length === 0 && !hasDefaultLog) {
    const message =
      'This note will never be published, because it names no changelog and the config has no default. Add `change_logs`.';
    fields.lacks('change_logs', { kind: 'lost', message });
  }
  for (const { text, span } of items.filter((item) => !names.includes(item.text))) {
    const cause = `${FAILS} because ${quote(text)} is not a changelog here`;
    fields.faults.push(
      wrongValue({ span, cause, likely: likelyMeant(text, names), names, write: inline }),
    );
  }
}

function nameFaults({ folder }: ChloggenSetup, { path, text }: NoteFileText): NoteFault[] {
  const faults = misplaced(TOOL, folder, '.yaml', path, text);
  if (!path.endsWith('.yml')) {
    return faults;
  }

  const inSubfolder = misplaced(TOOL, folder, '.yml', path, text);
  if (inSubfolder.length > 0) {
    return inSubfolder;
  }
  const message =
    'Older versions of chloggen, and the usual workflow, skip a file whose name ends in `.yml`. Rename it.';
  return faults.map((fault) => ({ ...fault, message, severity: 'warning' }));
}

function read(setup: ChloggenSetup, source: NoteFileText): Reading {
  const misplacement = nameFaults(setup, source);
  const fields = new NoteFields(TOOL, source.text, KEYS);
  if (!fields.loads) {
    return { notes: [], faults: [...misplacement, ...fields.faults] };
  }

  const isTelemetry = fields.get('change_type')?.value.text === TELEMETRY;
  const ifTypeIsUnknown = isTelemetry ? `${TOOL} will drop this note` : FAILS;
  const type = fields.choice('change_type', setup.types, ifTypeIsUnknown);
  const component = fields.choice('component', asChoices(setup.components), FAILS);
  const note = fields.text('note', FAILS);
  const subtext = fields.text('subtext');
  const issues = readIssues(fields, source.text);
  checkChangeLogs(setup, fields);
  const reading = { faults: [...misplacement, ...fields.faults], terms: fields.terms, issues };
  if (!note) {
    return { ...reading, notes: [] };
  }

  const citations = issues.map(({ number }) => `#${number}`).join(', ');
  let published = `\`${component}\`: ${note.text} (${citations})`;
  if (subtext) {
    published += `\n${subtext.text}`;
  }
  const entry = { section: titleOf(setup.types, type), entry: bulleted(published) };
  const notes = [{ ...note, categories: [type], scopes: [component], entries: [entry] }];
  return { ...reading, notes };
}

/**
 * The template with its comments, as `chloggen new` copies it, and with each value in its key's
 * line.
 */
function filledTemplate(template: string, values: Readonly<Record<string, string>>): string {
  const { root } = readYamlNote(template);
  let text = root.shape === 'mapping' ? `${template.replace(/\r\n?/g, '\n').trimEnd()}\n` : '';
  for (const [key, value] of Object.entries(values)) {
    const field = fieldOf(readYamlNote(text).root, key);
    const line = `${key}: ${value}`;
    if (!field) {
      text += `${line}\n`;
      continue;
    }
    const lineEnd = text.indexOf(
      '\n',
      field.value.shape === 'empty' ? field.key.end : field.value.span.end,
    );
    text = text.slice(0, field.key.start) + line + text.slice(lineEnd);
  }
  return text;
}

/** A new note file: the project's template, filled in from the request and the branch. */
function make(tree: Tree, setup: ChloggenSetup, request: NoteRequest): NewNote {
  const { branch } = request;
  const { components: known, changeLogs } = setup;
  // `categoryFor` guesses from the words in a type's name, and would take `new_component` for any
  // feature. Most features are enhancements.
  const isPlainFeature = branch.kind === 'feat' && !branch.isBreaking;
  const category = request.category ?? (isPlainFeature ? 'enhancement' : undefined);
  const type = categoryFor({ ...request, category }, 'change type', setup.types);
  const [component = ''] = scopesFor(request, {
    noun: 'component',
    known,
    guesses: componentsOf(branch, known),
  });
  const issue = numberFor(request, 'issue or pull request', branch.issue ?? branch.pull);
  const values = {
    change_type: type,
    component: inline(component),
    note: scalar(request.text, request.opensInEditor),
    issues: `[${issue}]`,
    // Without a default, chloggen needs the changelogs named. The author deletes those that do not apply.
    ...(!setup.hasDefaultLog && { change_logs: `[${changeLogs.map(inline).join(', ')}]` }),
  };
  return {
    path: freePath(tree, setup.folder, numbered(branch.slug, '.yaml')),
    text: filledTemplate(setup.template, values),
  };
}

const keysOf = ({ types, components, changeLogs }: ChloggenSetup): Key[] => [
  { name: 'change_type', values: types },
  { name: 'component', values: asChoices(components) },
  { name: 'note', detail: 'One line on what changes.' },
  { name: 'issues', detail: 'A list of numbers.' },
  { name: 'subtext', detail: 'Further lines under the note.', opening: ' |\n  ' },
  { name: 'change_logs', values: asChoices(changeLogs) },
];

function roleOf(
  { folder, ownFiles }: ChloggenSetup,
  path: string,
): ReturnType<NoteStore['roleOf']> {
  if (ownFiles.includes(path)) {
    return 'support';
  }
  if (folder === '' || pathBelow(folder, path) === undefined) {
    return undefined;
  }
  return /^\.|^readme\b|\.(?:tmpl|md|go|sh)$/i.test(nameOf(path)) ? 'support' : 'note';
}

export const chloggen: NoteTool = {
  name: TOOL,
  releaseCommand: 'chloggen update',
  recognise: (tree, folder) =>
    [pathIn(folder, '.chloggen/TEMPLATE.yaml')].find((path) => tree.isFile(path)),
  open(tree, base) {
    const setup = readSetup(tree, base);
    return {
      tool: TOOL,
      what: `change file in ${quote(setup.folder)}`,
      folders: [setup.folder],
      categoryName: 'change type',
      categories: setup.types,
      options: {
        '--scope': 'names the component. By default, the one that the branch changes.',
        '--issue':
          'is the number of the issue or the pull request. By default, the issue that the branch closes.',
      },
      isApproximate: setup.hasOwnSummary,
      roleOf: (path) => roleOf(setup, path),
      read: (source) => read(setup, source),
      complete: (text, offset) => completeYaml(text, offset, keysOf(setup)),
      make: (request) => make(tree, setup, request),
    };
  },
};
