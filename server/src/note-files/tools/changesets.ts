/** changesets, versions 2 and 3: Markdown files whose front matter maps packages to bumps. */
import type { Category } from '../../dialects/dialect';
import { insert, remove } from '../../text/edits';
import { offer } from '../../text/fix';
import { lineAt, splitLines } from '../../text/lines';
import { spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote, quotedList } from '../../text/words';
import { CHANGESET_STATUS } from '../check-commands';
import { itemsOf, stringOf, stringsOf, tableOf, type Table } from '../config';
import { globTest, readJson, readYaml } from '../config-formats';
import { bulleted, meaningOf, plainText, titleOf } from '../entries';
import { emptyNote, firstLine, likelyMeant, misplaced, wrongValue } from '../faults';
import { findPackages, type Package } from '../npm-packages';
import {
  categoryFor,
  freePath,
  numbered,
  scopesFor,
  type BranchClues,
  type NoteRequest,
} from '../request';
import type {
  Choices,
  NoteFault,
  NewNote,
  NoteFileText,
  NoteStore,
  NoteTool,
  Reading,
} from '../store';
import { folderOf, foldersAbove, nameOf, pathBelow, pathIn, type Tree } from '../tree';
import { lineAround } from '../yaml/complete';
import { loadFault, repeatedKeys } from '../yaml/faults';
import { readYamlNote, spanOfField, type YamlField } from '../yaml/read';

const TOOL = 'changesets';
const FAILS = 'The whole release will fail';
const BUMPS: Category[] = [
  {
    name: 'patch',
    title: 'Patch Changes',
    use: 'A fix, or another change that needs nothing from users.',
  },
  { name: 'minor', title: 'Minor Changes', use: 'An addition that breaks nothing.' },
  { name: 'major', title: 'Major Changes', use: 'What worked before no longer does.' },
  { name: 'none', use: 'No new version.', none: true },
];
const BUMP_NAMES = BUMPS.map(({ name }) => name);
const AGENT_GUIDES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
const USUAL_CHANGELOGS = ['@changesets/cli/changelog', '@changesets/changelog-git'];

interface ChangesetsSetup {
  folder: string;
  /** Absent if no file says which version the project uses. */
  version?: number;
  packages: ReadonlyMap<string, Package>;
  rootName?: string;
  /** Why a package gets no version, as a clause. */
  whySkipped: (member: Package) => string | undefined;
  /** Those that have a change among the files. */
  changedPackages: (files: readonly string[]) => string[];
}

/** The major version of changesets that the manifest asks for, itself or through pnpm's catalog. */
function versionOf(tree: Tree, root: string, manifest: Table): number | undefined {
  const { catalog } = readYaml(tree, pathIn(root, 'pnpm-workspace.yaml'));
  for (const dependencies of [manifest.devDependencies, manifest.dependencies, catalog]) {
    const range = stringOf(tableOf(dependencies)['@changesets/cli']) ?? '';
    const major = /^[\^~=v]?(\d+)/.exec(range)?.[1];
    if (major !== undefined) {
      return Number(major);
    }
  }
  return undefined;
}

/** Whether private packages get no version, which is the default from changesets 3 on. */
function skipsPrivatePackages({ privatePackages }: Table, version = 2): boolean {
  const configured =
    typeof privatePackages === 'boolean' ? privatePackages : tableOf(privatePackages).version;
  const versionsThem = configured ?? version < 3;
  return versionsThem === false;
}

function readSetup(tree: Tree, root: string, configFile: string, config: Table): ChangesetsSetup {
  const manifest = readJson(tree, pathIn(root, 'package.json'));
  const version = versionOf(tree, root, manifest);
  const members = findPackages(tree, root, manifest);
  const byFolder = new Map(members.map((member) => [member.folder, member]));
  const isIgnored = globTest(tree, configFile, stringsOf(config.ignore));
  const countsAsChange = globTest(
    tree,
    configFile,
    stringsOf(config.changedFilePatterns ?? ['**']),
  );

  function whySkipped({ name, isPrivate, hasVersion }: Package): string | undefined {
    if (isIgnored(name)) {
      return 'the config ignores it';
    }
    if (isPrivate && skipsPrivatePackages(config, version)) {
      return 'it is private';
    }
    return hasVersion ? undefined : 'it has no version';
  }

  function changedPackages(files: readonly string[]): string[] {
    const names = new Set<string>();
    for (const file of files) {
      const member = foldersAbove(file)
        .map((folder) => byFolder.get(folder))
        .find(Boolean);
      if (!member || whySkipped(member) !== undefined) {
        continue;
      }
      if (countsAsChange(pathBelow(member.folder, file) ?? '')) {
        names.add(member.name);
      }
    }
    return [...names].sort();
  }

  const folder = pathIn(root, '.changeset');
  const packages = new Map(members.map((member) => [member.name, member]));
  const rootName = stringOf(manifest.name);
  return { folder, version, packages, rootName, whySkipped, changedPackages };
}

const releasedNames = ({ packages, whySkipped }: ChangesetsSetup): string[] =>
  [...packages.values()]
    .filter((member) => whySkipped(member) === undefined)
    .map(({ name }) => name);

/**
 * Finds the front matter as changesets does: it opens at the first `---` anywhere, and closes at
 * the next line that holds nothing else.
 */
function frontMatterOf(text: string): { opening: number; inside?: Span; end: number } {
  const opening = text.indexOf('---');
  const closing = splitLines(text).find(
    (line) => line.start > opening && textOf(text, line).trim() === '---',
  );
  if (opening < 0 || !closing) {
    return { opening, end: text.length };
  }
  return {
    opening,
    inside: { start: opening + '---'.length, end: closing.start },
    end: closing.end,
  };
}

/** Matches a blank line, or one such as `"gadgets": patch`. */
const FRONT_MATTER_LINE = /^\s*(?:$|\S+: *(?:major|minor|patch|none)\s*$)/i;

/** The fault of a file whose front matter is missing, or is never closed. */
function withoutFrontMatter(text: string, opening: number): NoteFault {
  const span = firstLine(text);
  if (opening !== span.start) {
    const message = `${FAILS} because this file has no front matter. Start it with the packages and their bumps, between two lines of \`---\`.`;
    return {
      kind: 'syntax',
      span,
      message,
      fixes: [offer('Add front matter', insert(0, '---\n\n---\n\n'))],
    };
  }

  const lines = splitLines(text).filter(({ start }) => start > opening);
  const firstLineOfNote = lines.find((line) => !FRONT_MATTER_LINE.test(textOf(text, line)));
  const { end } = trimmed(text, { start: opening, end: firstLineOfNote?.start ?? text.length });
  const message = `${FAILS} because the front matter is never closed. End it with a line of \`---\`.`;
  return {
    kind: 'syntax',
    span,
    message,
    fixes: [offer('Close the front matter', insert(end, '\n---'))],
  };
}

function packageFault(setup: ChangesetsSetup, text: string, { name, key }: YamlField): NoteFault[] {
  if (setup.packages.has(name)) {
    return [];
  }

  let what = 'not a package of this workspace';
  if (name === setup.rootName) {
    what = "the workspace's root, which is no package";
  }
  const cause = `${FAILS} because ${quote(name)} is ${what}`;

  const names = releasedNames(setup);
  const mark = text[key.start] === "'" ? "'" : '"';
  const write = (meant: string): string => mark + meant + mark;
  return [wrongValue({ span: key, cause, likely: likelyMeant(name, names), names, write })];
}

function bumpFault(field: YamlField): NoteFault[] {
  const { text: bump, shape, span } = field.value;
  if (BUMP_NAMES.includes(bump)) {
    return [];
  }

  const likely = likelyMeant(bump, BUMP_NAMES);
  if (shape !== 'empty') {
    const cause = `${FAILS} because ${quote(bump)} is not a bump`;
    return [wrongValue({ span, cause, likely, names: BUMP_NAMES })];
  }

  // The fixes write from the colon on, but the fault is shown on the package's name.
  const afterKey = { start: field.key.end, end: Math.max(span.end, field.key.end + 1) };
  const cause = `${FAILS} because ${quote(field.name)} has no bump`;
  const write = (meant: string): string => `: ${meant}`;
  const fault = wrongValue({ span: afterKey, cause, likely, names: BUMP_NAMES, write });
  return [{ ...fault, span: spanOfField(field) }];
}

/** The fault of a changeset that names packages which get no release. */
function skippedFault(
  { packages, whySkipped }: ChangesetsSetup,
  text: string,
  releases: readonly YamlField[],
): NoteFault[] {
  const reasonFor = ({ name }: YamlField): string | undefined => {
    const member = packages.get(name);
    return member && whySkipped(member);
  };
  const skipped = releases.filter((release) => reasonFor(release) !== undefined);
  const [first] = skipped;
  if (!first) {
    return [];
  }
  const cause = `${quote(first.name)} gets no release, since ${reasonFor(first) ?? ''}`;
  if (skipped.length === releases.length) {
    return [
      {
        kind: 'lost',
        span: first.key,
        message: `This note will never be published, because ${cause}.`,
      },
    ];
  }
  const lines = splitLines(text);
  const lineOf = ({ key }: YamlField): Span => {
    const { start, next } = lineAt(lines, key.start);
    return { start, end: next };
  };
  const names = quotedList(skipped.map(({ name }) => name));
  const message = `${FAILS} because ${cause}, and other packages here do. Remove ${names}.`;
  const fix = offer(
    'Remove the packages that get no release',
    ...skipped.map((release) => remove(lineOf(release))),
  );
  return [{ kind: 'value', span: first.key, message, fixes: [fix] }];
}

/** The fault of a text above the front matter, which starts at `opening` and ends at `end`. */
function textBefore(text: string, opening: number, end: number): NoteFault[] {
  const span = trimmed(text, spanAt(0, opening));
  const stray = textOf(text, span);
  // A comment is not meant to be published.
  if (stray === '' || /^<!--[^]*-->$/.test(stray)) {
    return [];
  }

  const message = `${TOOL} will drop this text because it stands above the front matter. Move it below.`;
  const fix = offer('Move it below', remove(spanAt(0, opening)), insert(end, `\n\n${stray}`));
  return [{ kind: 'lost', span, message, fixes: [fix] }];
}

/** The hovers for the package and the bump on one line of the front matter. */
function termsOf(
  { packages }: ChangesetsSetup,
  { name, key, value }: YamlField,
): NonNullable<Reading['terms']> {
  const terms = [];
  const member = packages.get(name);
  if (member) {
    const place = member.folder === '' ? 'at the root' : `in ${member.folder}`;
    terms.push({ ...key, name, meaning: `The package ${place}.` });
  }

  const bump = BUMPS.find((known) => known.name === value.text);
  if (bump) {
    terms.push({ ...value.span, name: bump.name, meaning: meaningOf(bump) });
  }
  return terms;
}

/** Version 3 keeps the changesets of a pre-release in `pre`. */
const isInPre = ({ folder, version }: ChangesetsSetup, path: string): boolean =>
  version !== 2 && folderOf(path) === pathIn(folder, 'pre');

/** Version 3 allows a mapping under `_` in the front matter, which names no package. */
function isMetadata({ version }: ChangesetsSetup, { name, value }: YamlField): boolean {
  return version !== 2 && name === '_' && value.shape === 'mapping';
}

/** Reads the note, which is all that follows the front matter's closing line. */
function readSummary(text: string, closing: Span, releases: readonly YamlField[]): Reading {
  const summary = plainText(text, { start: closing.end, end: text.length });
  const published = releases.filter(({ value }) => value.text !== 'none');
  const faults: NoteFault[] = [];
  if (summary.text === '') {
    if (published.length > 0) {
      faults.push(emptyNote(trimmed(text, closing), 'The changelog will get an empty entry'));
    }
    return { notes: [], faults };
  }
  if (published.length === 0) {
    const message = `${TOOL} will drop this text because every bump is \`none\`. Choose a bump, or remove the text.`;
    faults.push({ kind: 'lost', span: summary.place.span, message });
  }

  const entries = published.map(({ name, value }) => ({
    section: `${name}: ${titleOf(BUMPS, value.text)}`,
    entry: bulleted(summary.text),
  }));
  const categories = [...new Set(releases.map(({ value }) => value.text))];
  const scopes = releases.map(({ name }) => name);
  return { notes: [{ ...summary, categories, scopes, entries }], faults };
}

function read(setup: ChangesetsSetup, { path, text }: NoteFileText): Reading {
  const folder = isInPre(setup, path) ? folderOf(path) : setup.folder;
  const faults = misplaced(TOOL, folder, '.md', path, text);
  const { opening, inside, end } = frontMatterOf(text);
  if (!inside) {
    if (faults.length === 0) {
      faults.push(withoutFrontMatter(text, opening));
    }
    return { notes: [], faults };
  }

  const yaml = readYamlNote(text, inside);
  const failure = loadFault(TOOL, text, yaml, '"package-name": patch', inside);
  if (failure) {
    return { notes: [], faults: [...faults, failure] };
  }

  const releases = yaml.root.fields.filter((field) => !isMetadata(setup, field));
  faults.push(...textBefore(text, opening, end), ...repeatedKeys(FAILS, text, yaml.root));
  for (const release of releases) {
    faults.push(...packageFault(setup, text, release), ...bumpFault(release));
  }
  faults.push(...skippedFault(setup, text, releases));
  if (releases.length === 0) {
    return { notes: [], faults };
  }

  const summary = readSummary(text, { start: inside.end, end }, releases);
  const terms = releases.flatMap((release) => termsOf(setup, release));
  return { notes: summary.notes, faults: [...faults, ...summary.faults], terms };
}

/** Matches the name in `"gadgets": patch`. */
const LISTED_PACKAGE = /[^\s"':]+(?=["']?:)/g;

/**
 * Completes a bump after a colon in the front matter, and a package that is not yet listed before
 * one.
 */
function complete(
  setup: ChangesetsSetup,
  text: string,
  offset: number,
  changedFiles: readonly string[],
): Choices | undefined {
  const { opening, inside } = frontMatterOf(text);
  const { start, before, after } = lineAround(text, offset);
  const isInFrontMatter = opening >= 0 && start > opening && start < (inside?.end ?? Infinity);
  if (!isInFrontMatter) {
    return undefined;
  }

  const typedBump = /: +(\w*)$/.exec(before)?.[1];
  if (typedBump !== undefined) {
    const span = { start: offset - typedBump.length, end: offset + after.search(/\W|$/) };
    return { span, choices: BUMPS.map(({ name, use }) => ({ label: name, detail: use })) };
  }
  if (before.includes(':')) {
    return undefined;
  }

  const changed = setup.changedPackages(changedFiles);
  const listed = new Set(textOf(text, inside ?? spanAt(0)).match(LISTED_PACKAGE));
  const names = [...new Set([...changed, ...releasedNames(setup)])].filter(
    (name) => !listed.has(name),
  );

  const typedName = before.trimStart();
  const mark = typedName.startsWith("'") ? "'" : '"';
  const hasBump = after.includes(':');
  const choices = names.map((name) => ({
    label: name,
    text: mark + name + mark + (hasBump ? '' : ': '),
    detail: changed.includes(name) ? 'changed on this branch' : setup.packages.get(name)?.folder,
    isFollowedByMore: !hasBump,
  }));
  const span = { start: offset - typedName.length, end: offset + after.search(/:|$/) };
  return { span, choices };
}

function likelyBump({ kind, isBreaking }: BranchClues): string | undefined {
  if (isBreaking) {
    return 'major';
  }
  if (kind === 'feat' || kind === 'deprecation') {
    return 'minor';
  }
  // These may or may not break something.
  const isInDoubt = kind === undefined || kind === 'removal' || kind === 'change';
  return isInDoubt ? undefined : 'patch';
}

function make(tree: Tree, setup: ChangesetsSetup, request: NoteRequest): NewNote {
  const path = freePath(tree, setup.folder, numbered(request.branch.slug, '.md'));
  if (request.isNone) {
    return { path, text: '---\n---\n' };
  }
  const known = releasedNames(setup);
  const guesses = known.length === 1 ? known : setup.changedPackages(request.branch.changedFiles);
  const names = scopesFor(request, { noun: 'package', known, guesses, takesMany: true });
  const bumps = BUMPS.filter(({ none }) => !none);
  const bump = categoryFor(
    { ...request, category: request.category ?? likelyBump(request.branch) },
    'bump',
    bumps,
  );
  const releases = names.map((name) => `${JSON.stringify(name)}: ${bump}\n`);
  return { path, text: `---\n${releases.join('')}---\n\n${request.text}\n` };
}

function roleOf(
  { folder, version }: ChangesetsSetup,
  path: string,
): ReturnType<NoteStore['roleOf']> {
  if (pathBelow(folder, path) === undefined) {
    return undefined;
  }
  const name = nameOf(path);
  const isGuide = /^readme\.md$/i.test(name) || (version !== 2 && AGENT_GUIDES.includes(name));
  const isProgram = /\.(?:json|[cm]?[jt]s|sh|ya?ml)$/.test(name);
  return isGuide || isProgram || name.startsWith('.') ? 'support' : 'note';
}

export const changesets: NoteTool = {
  name: TOOL,
  releaseCommand: 'changeset version',
  recognise: (tree, folder) =>
    [pathIn(folder, '.changeset/config.json')].find((path) => tree.isFile(path)),
  open(tree, root, configFile) {
    const config = readJson(tree, configFile);
    const setup = readSetup(tree, root, configFile, config);
    const generator = stringOf(config.changelog) ?? stringOf(itemsOf(config.changelog)[0]);
    return {
      tool: TOOL,
      what: `changeset in ${quote(setup.folder)}`,
      folders: [setup.folder],
      categoryName: 'bump',
      categories: BUMPS.filter(({ none }) => !none),
      sectionOrder: BUMPS.flatMap(({ title }) => title ?? []).reverse(),
      options: {
        '--scope':
          'names a package, and may be repeated. By default, those that the branch changes.',
      },
      emptyNote: 'an empty changeset',
      isApproximate: generator !== undefined && !USUAL_CHANGELOGS.includes(generator),
      check: { name: 'changeset status', command: CHANGESET_STATUS, strictOption: '--since' },
      roleOf: (path) => roleOf(setup, path),
      read: (source) => read(setup, source),
      needsNote: (changedFiles) => setup.changedPackages(changedFiles).length > 0,
      complete: (text, offset, changedFiles) => complete(setup, text, offset, changedFiles),
      make: (request) => make(tree, setup, request),
    };
  },
};
