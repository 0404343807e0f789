/** changesets, versions 2 and 3: Markdown files whose front matter maps packages to bumps. */
import type { Category } from '../../dialects/dialect';
import { insert, remove, replace } from '../../text/edits';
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
import { categoryFor, freePath, numbered, scopesFor, type BranchClues, type NoteRequest } from '../request';
import type { Choices, Fault, NewNote, NoteSource, NoteStore, NoteTool, Reading } from '../store';
import { folderOf, foldersAbove, nameOf, pathBelow, pathIn, type Tree } from '../tree';
import { lineAround } from '../yaml/complete';
import { loadFault, repeatedKeys } from '../yaml/faults';
import { readYamlNote, spanOfField, type YamlField } from '../yaml/read';

const TOOL = 'changesets';
const FAILS = 'The whole release will fail';
const BUMPS: Category[] = [
  { name: 'patch', title: 'Patch Changes', use: 'A fix, or another change that needs nothing from users.' },
  { name: 'minor', title: 'Minor Changes', use: 'An addition that breaks nothing.' },
  { name: 'major', title: 'Major Changes', use: 'What worked before no longer does.' },
  { name: 'none', use: 'No new version.', none: true },
];
const BUMP_NAMES = BUMPS.map(({ name }) => name);
const AGENT_GUIDES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
const USUAL_CHANGELOGS = ['@changesets/cli/changelog', '@changesets/changelog-git'];

interface Setup {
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

/** The major version that the manifest asks for, itself or through pnpm's catalog. */
function versionOf(tree: Tree, root: string, manifest: Table): number | undefined {
  const { catalog } = readYaml(tree, pathIn(root, 'pnpm-workspace.yaml'));
  const ranges = [manifest.devDependencies, manifest.dependencies, catalog].map((it) => tableOf(it)['@changesets/cli']);
  const [major] = stringsOf(ranges).flatMap((range) => /^[\^~=v]?(\d+)/.exec(range)?.[1] ?? []);
  return major === undefined ? undefined : Number(major);
}

function readSetup(tree: Tree, root: string, configFile: string, config: Table): Setup {
  const manifest = readJson(tree, pathIn(root, 'package.json'));
  const version = versionOf(tree, root, manifest);
  const members = findPackages(tree, root, manifest);
  const byFolder = new Map(members.map((member) => [member.folder, member]));
  const isIgnored = globTest(tree, configFile, stringsOf(config.ignore));
  const counts = globTest(tree, configFile, stringsOf(config.changedFilePatterns ?? ['**']));
  const { privatePackages } = config;
  const configured = typeof privatePackages === 'boolean' ? privatePackages : tableOf(privatePackages).version;
  const versionsPrivate = configured ?? (version ?? 2) < 3;

  const whySkipped: Setup['whySkipped'] = ({ name, isPrivate, hasVersion }) => {
    if (isIgnored(name)) return 'the config ignores it';
    if (isPrivate && versionsPrivate === false) return 'it is private';
    return hasVersion ? undefined : 'it has no version';
  };
  const changedBy = (file: string): string[] => {
    const member = byFolder.get(foldersAbove(file).find((folder) => byFolder.has(folder)) ?? '/');
    const isChanged = member && whySkipped(member) === undefined && counts(pathBelow(member.folder, file) ?? '');
    return isChanged ? [member.name] : [];
  };
  return {
    folder: pathIn(root, '.changeset'),
    version,
    packages: new Map(members.map((member) => [member.name, member])),
    rootName: stringOf(manifest.name),
    whySkipped,
    changedPackages: (files) => [...new Set(files.flatMap(changedBy))].sort(),
  };
}

const releasedNames = ({ packages, whySkipped }: Setup): string[] =>
  [...packages.values()].filter((member) => whySkipped(member) === undefined).map(({ name }) => name);

/** It opens at the first `---` anywhere, and closes at the next line that holds nothing else. */
function frontMatterOf(text: string): { opening: number; inside?: Span; end: number } {
  const opening = text.indexOf('---');
  const closing = splitLines(text).find((line) => line.start > opening && textOf(text, line).trim() === '---');
  if (opening < 0 || !closing) return { opening, end: text.length };
  return { opening, inside: { start: opening + '---'.length, end: closing.start }, end: closing.end };
}

function withoutFrontMatter(text: string, opening: number): Fault {
  const span = firstLine(text);
  if (opening !== span.start) {
    const message = `${FAILS} because this file has no front matter. Start it with the packages and their bumps, between two lines of \`---\`.`;
    return { kind: 'syntax', span, message, fixes: [offer('Add front matter', insert(0, '---\n\n---\n\n'))] };
  }
  const isEntry = (line: Span): boolean => /^\s*(?:$|\S+: *(?:major|minor|patch|none)\s*$)/i.test(textOf(text, line));
  const lines = splitLines(text).filter(({ start }) => start > opening);
  const firstText = lines.find((line) => !isEntry(line))?.start ?? text.length;
  const end = trimmed(text, { start: opening, end: firstText }).end;
  const message = `${FAILS} because the front matter is never closed. End it with a line of \`---\`.`;
  return { kind: 'syntax', span, message, fixes: [offer('Close the front matter', insert(end, '\n---'))] };
}

function packageFault(setup: Setup, text: string, { name, key }: YamlField): Fault[] {
  if (setup.packages.has(name)) return [];
  const names = releasedNames(setup);
  const what =
    name === setup.rootName ? "the workspace's root, which is no package" : 'not a package of this workspace';
  const mark = text[key.start] === "'" ? "'" : '"';
  const cause = `${FAILS} because ${quote(name)} is ${what}`;
  return [wrongValue({ span: key, cause, likely: likelyMeant(name, names), names, write: (it) => mark + it + mark })];
}

function bumpFault(field: YamlField): Fault[] {
  const { text: bump, shape, span } = field.value;
  if (BUMP_NAMES.includes(bump)) return [];
  const common = { likely: likelyMeant(bump, BUMP_NAMES), names: BUMP_NAMES };
  if (shape !== 'empty')
    return [wrongValue({ ...common, span, cause: `${FAILS} because ${quote(bump)} is not a bump` })];
  const afterKey = { start: field.key.end, end: Math.max(span.end, field.key.end + 1) };
  const cause = `${FAILS} because ${quote(field.name)} has no bump`;
  return [{ ...wrongValue({ ...common, span: afterKey, cause, write: (it) => `: ${it}` }), span: spanOfField(field) }];
}

function skippedFault({ packages, whySkipped }: Setup, text: string, releases: readonly YamlField[]): Fault[] {
  const reasonFor = ({ name }: YamlField): string | undefined => {
    const member = packages.get(name);
    return member && whySkipped(member);
  };
  const skipped = releases.filter((release) => reasonFor(release) !== undefined);
  const [first] = skipped;
  if (!first) return [];
  const cause = `${quote(first.name)} gets no release, since ${reasonFor(first) ?? ''}`;
  if (skipped.length === releases.length)
    return [{ kind: 'lost', span: first.key, message: `This note will never be published, because ${cause}.` }];
  const lines = splitLines(text);
  const lineOf = ({ key }: YamlField): Span => {
    const { start, next } = lineAt(lines, key.start);
    return { start, end: next };
  };
  const names = quotedList(skipped.map(({ name }) => name));
  const message = `${FAILS} because ${cause}, and other packages here do. Remove ${names}.`;
  const fix = offer('Remove the packages that get no release', ...skipped.map((it) => remove(lineOf(it))));
  return [{ kind: 'value', span: first.key, message, fixes: [fix] }];
}

function textBefore(text: string, opening: number, end: number): Fault[] {
  const span = trimmed(text, spanAt(0, opening));
  if (span.start === span.end) return [];
  const message = `${TOOL} will drop this text because it stands above the front matter. Move it below.`;
  const fix = offer('Move it below', remove(spanAt(0, opening)), replace(spanAt(end), `\n\n${textOf(text, span)}`));
  // A comment is not meant to be published.
  return /^<!--[^]*-->$/.test(textOf(text, span)) ? [] : [{ kind: 'lost', span, message, fixes: [fix] }];
}

function termsOf({ packages }: Setup, { name, key, value }: YamlField): NonNullable<Reading['terms']> {
  const folder = packages.get(name)?.folder;
  const bump = BUMPS.find((it) => it.name === value.text);
  const place = folder === '' ? 'at the root' : `in ${folder ?? ''}`;
  return [
    ...(folder === undefined ? [] : [{ ...key, name, meaning: `The package ${place}.` }]),
    ...(bump ? [{ ...value.span, name: bump.name, meaning: meaningOf(bump) }] : []),
  ];
}

/** Version 3 keeps the changesets of a pre-release in `pre`. */
const isInPre = ({ folder, version }: Setup, path: string): boolean =>
  version !== 2 && folderOf(path) === pathIn(folder, 'pre');

function read(setup: Setup, { path, text }: NoteSource): Reading {
  const faults = misplaced(TOOL, isInPre(setup, path) ? folderOf(path) : setup.folder, '.md', path, text);
  const { opening, inside, end } = frontMatterOf(text);
  if (!inside) return { notes: [], faults: faults.length > 0 ? faults : [withoutFrontMatter(text, opening)] };
  const yaml = readYamlNote(text, inside);
  const failure = loadFault(TOOL, text, yaml, '"package-name": patch', inside);
  if (failure) return { notes: [], faults: [...faults, failure] };

  const isMetadata = ({ name, value }: YamlField): boolean =>
    setup.version !== 2 && name === '_' && value.shape === 'mapping';
  const releases = yaml.root.fields.filter((field) => !isMetadata(field));
  faults.push(
    ...textBefore(text, opening, end),
    ...repeatedKeys(FAILS, text, yaml.root),
    ...releases.flatMap((release) => [...packageFault(setup, text, release), ...bumpFault(release)]),
    ...skippedFault(setup, text, releases),
  );
  if (releases.length === 0) return { notes: [], faults };

  const summary = plainText(text, { start: end, end: text.length });
  const published = releases.filter(({ value }) => value.text !== 'none');
  const closing = trimmed(text, { start: inside.end, end });
  if (summary.text === '' && published.length > 0)
    faults.push(emptyNote(closing, 'The changelog will get an empty entry'));
  if (summary.text !== '' && published.length === 0) {
    const message = `${TOOL} will drop this text because every bump is \`none\`. Choose a bump, or remove the text.`;
    faults.push({ kind: 'lost', span: summary.place.span, message });
  }
  const entries = published.map(({ name, value }) => ({
    section: `${name}: ${titleOf(BUMPS, value.text)}`,
    entry: bulleted(summary.text),
  }));
  const categories = [...new Set(releases.map(({ value }) => value.text))];
  const scopes = releases.map(({ name }) => name);
  const notes = summary.text === '' ? [] : [{ ...summary, categories, scopes, entries }];
  return { notes, faults, terms: releases.flatMap((release) => termsOf(setup, release)) };
}

function complete(setup: Setup, text: string, offset: number, changedFiles: readonly string[]): Choices | undefined {
  const { opening, inside } = frontMatterOf(text);
  const { start, before, after } = lineAround(text, offset);
  if (opening < 0 || start <= opening || start >= (inside?.end ?? Infinity)) return undefined;
  const typedBump = /: +(\w*)$/.exec(before)?.[1];
  if (typedBump !== undefined) {
    const span = { start: offset - typedBump.length, end: offset + after.search(/\W|$/) };
    return { span, choices: BUMPS.map(({ name, use }) => ({ label: name, detail: use })) };
  }
  if (before.includes(':')) return undefined;
  const changed = setup.changedPackages(changedFiles);
  const listed = new Set(textOf(text, inside ?? spanAt(0)).match(/[^\s"':]+(?=["']?:)/g));
  const hasBump = after.includes(':');
  const mark = before.trimStart().startsWith("'") ? "'" : '"';
  const choices = [...new Set([...changed, ...releasedNames(setup)])]
    .filter((name) => !listed.has(name))
    .map((name) => ({
      label: name,
      text: mark + name + mark + (hasBump ? '' : ': '),
      detail: changed.includes(name) ? 'changed on this branch' : setup.packages.get(name)?.folder,
      isFollowedByMore: !hasBump,
    }));
  return { span: { start: offset - before.trimStart().length, end: offset + after.search(/:|$/) }, choices };
}

function likelyBump({ kind, isBreaking }: BranchClues): string | undefined {
  if (isBreaking) return 'major';
  if (kind === 'feat' || kind === 'deprecation') return 'minor';
  // These may or may not break something.
  const isInDoubt = kind === undefined || kind === 'removal' || kind === 'change';
  return isInDoubt ? undefined : 'patch';
}

function make(tree: Tree, setup: Setup, request: NoteRequest): NewNote {
  const path = freePath(tree, setup.folder, numbered(request.branch.slug, '.md'));
  if (request.isNone) return { path, text: '---\n---\n' };
  const known = releasedNames(setup);
  const guesses = known.length === 1 ? known : setup.changedPackages(request.branch.changedFiles);
  const names = scopesFor(request, { noun: 'package', known, guesses, takesMany: true });
  const bumps = BUMPS.filter(({ none }) => !none);
  const bump = categoryFor({ ...request, category: request.category ?? likelyBump(request.branch) }, 'bump', bumps);
  const releases = names.map((name) => `${JSON.stringify(name)}: ${bump}\n`);
  return { path, text: `---\n${releases.join('')}---\n\n${request.text}\n` };
}

function roleOf({ folder, version }: Setup, path: string): ReturnType<NoteStore['roleOf']> {
  if (pathBelow(folder, path) === undefined) return undefined;
  const name = nameOf(path);
  const isGuide = /^readme\.md$/i.test(name) || (version !== 2 && AGENT_GUIDES.includes(name));
  const isProgram = /\.(?:json|[cm]?[jt]s|sh|ya?ml)$/.test(name);
  return isGuide || isProgram || name.startsWith('.') ? 'support' : 'note';
}

export const changesets: NoteTool = {
  name: TOOL,
  releaseCommand: 'changeset version',
  recognise: (tree, folder) => [pathIn(folder, '.changeset/config.json')].find((path) => tree.isFile(path)),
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
      options: { '--scope': 'names a package, and may be repeated. By default, those that the branch changes.' },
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
