/** A changelog's link definitions: those that new text needs, and those that a release moves on. */
import { insert, remove, replace, type Edit } from '../../text/edits';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { spanAt, textOf, type Span } from '../../text/span';
import { referencesIn } from './citations';
import {
  DEFINITION,
  unreleasedSection,
  type ChangelogFile,
  type ChangelogSection,
} from './document';
import { REPOSITORY_ADDRESS, withPlaceholders } from './headings';
import { fill } from './look';
import { splitTag, VERSION, type ReleaseName } from './versions';

interface Definition extends Span {
  label: string;
  url: string;
}

/** A link definition that new text needs, and the file lacks. */
export interface NeededDefinition {
  label: string;
  line: string;
}

/** The lines such as `[1.2.0]: https://…`. */
export function definitionsIn({ text, lines }: ChangelogFile): Definition[] {
  const definitions: Definition[] = [];
  for (const line of lines) {
    if (text[line.start] !== '[') {
      continue;
    }
    const { label, url = '' } = DEFINITION.exec(textOf(text, line))?.groups ?? {};
    if (label !== undefined) {
      definitions.push({ start: line.start, end: line.end, label, url });
    }
  }
  return definitions;
}

const definedLabels = (file: ChangelogFile): Set<string> =>
  new Set(definitionsIn(file).map(({ label }) => label.toLowerCase()));

type LabelKind = 'release' | 'pull' | 'author' | 'commit';

/** What a label such as `@ann`, `abc1234`, `PR 12` or `v1.2.0` refers to. */
function kindOfLabel(label: string): LabelKind | undefined {
  if (label.startsWith('@')) {
    return 'author';
  }
  if (/^`?[\da-f]{7,40}`?$/.test(label)) {
    return 'commit';
  }
  if (/^(?:(?:PR|GH|pull)[ -]?)?#?\d+$/i.test(label)) {
    return 'pull';
  }
  return splitTag(label) && 'release';
}

const A_VERSION = new RegExp(VERSION);

/** The first version in a label, which may name those of several modules. */
const versionIn = (label: string): string | undefined => A_VERSION.exec(label)?.[0];

function definitionsByKind(file: ChangelogFile): Map<LabelKind | undefined, Definition[]> {
  const versions = new Set(file.sections.map(({ version }) => version));
  // A label such as "Go 1.20" has a version too, but is no release of the file.
  const isForeign = (label: string): boolean =>
    kindOfLabel(label) === 'release' && label.includes(' ') && !versions.has(versionIn(label));

  const own = definitionsIn(file).filter(({ label }) => !isForeign(label));
  return groupBy(own, ({ label }) => kindOfLabel(label));
}

/** The link of a release, made like that of an earlier one. */
function releaseUrl(models: readonly Definition[], release: ReleaseName): string | undefined {
  const model = models.find(({ url }) => url.includes('/compare/')) ?? models[0];
  if (!model) {
    return undefined;
  }

  const template = withPlaceholders(model.url, versionIn(model.label) ?? '');
  if (release.previousTag === undefined && template.includes('{previousTag}')) {
    return undefined;
  }

  const namesNewRelease = /\{(?:version|tag)\}/.test(template);
  const namesOldRelease = A_VERSION.test(template.replace(REPOSITORY_ADDRESS, ''));
  if (!namesNewRelease || namesOldRelease) {
    return undefined;
  }
  return fill(template, { ...release });
}

/**
 * The link of a citation, made like the last one of its kind, or else from the repository's
 * address.
 */
function citationUrl(
  label: string,
  kind: LabelKind,
  models: readonly Definition[],
  site?: string,
): string | undefined {
  const value = kind === 'pull' ? label.replace(/\D/g, '') : label.replace(/[@`]/g, '');
  // A label such as `#12` may also link to an issue.
  const model =
    models.findLast(({ url }) => kind !== 'pull' || url.includes('/pull/')) ?? models[0];
  if (model) {
    return model.url.slice(0, model.url.lastIndexOf('/') + 1) + value;
  }

  if (site === undefined) {
    return undefined;
  }
  if (kind !== 'author') {
    return `${site}/${kind}/${value}`;
  }
  const withoutRepository = site.replace(/[^/]+\/[^/]+$/, '');
  return withoutRepository + value;
}

/**
 * The link definitions that `added`, which is a new heading and new citations, needs and the file
 * lacks. `site` is the repository's address.
 */
export function neededDefinitions(
  file: ChangelogFile,
  added: readonly string[],
  site?: string,
  release?: ReleaseName,
): NeededDefinition[] {
  const labels = new Set(added.flatMap(referencesIn));
  if (labels.size === 0) {
    return [];
  }
  const defined = definedLabels(file);
  const byKind = definitionsByKind(file);
  const hasExplicitReferences = added.some((text) => text.includes(']['));

  function urlOf(label: string): string | undefined {
    const kind = kindOfLabel(label);
    if (kind === undefined || defined.has(label.toLowerCase())) {
      return undefined;
    }
    const models = byKind.get(kind) ?? [];
    if (kind === 'release') {
      return release && releaseUrl(models, release);
    }
    // In a file that defines no such label, `[#12]` is only a number in brackets.
    if (models.length === 0 && !hasExplicitReferences) {
      return undefined;
    }
    return citationUrl(label, kind, models, site);
  }

  const needed: NeededDefinition[] = [];
  for (const label of labels) {
    const url = urlOf(label);
    if (url) {
      needed.push({ label, line: `[${label}]: ${url}` });
    }
  }
  return needed;
}

/** Whether a section's heading refers to a link that the file defines. */
export function hasDefinedLink(file: ChangelogFile, { heading }: ChangelogSection): boolean {
  const defined = definedLabels(file);
  return referencesIn(textOf(file.text, heading)).some((label) => defined.has(label.toLowerCase()));
}

export const unreleasedDefinition = (file: ChangelogFile): Definition | undefined =>
  definitionsIn(file).find(({ label }) => /^unreleased$/i.test(label));

/** Matches the `v1.2.0` in `/compare/v1.2.0...HEAD`. */
const COMPARISON_START = /(?<=\/compare\/)[^\s()]{1,200}?(?=\.{2,3}[^\s.])/;

/** Makes the link of "Unreleased" start at a tag, in its heading and in its definition. */
export function unreleasedLinkEdits(file: ChangelogFile, tag: string): Edit[] {
  const edits: Edit[] = [];
  for (const span of [unreleasedSection(file)?.heading, unreleasedDefinition(file)]) {
    if (!span) {
      continue;
    }
    const oldTag = COMPARISON_START.exec(textOf(file.text, span));
    if (oldTag) {
      edits.push(replace(spanAt(span.start + oldTag.index, oldTag[0].length), tag));
    }
  }
  return edits;
}

/** Takes out the link of a release that is given another name. */
export function definitionRemovals(file: ChangelogFile, version: string): Edit[] {
  const own = definitionsIn(file).filter(({ label }) => splitTag(label)?.version === version);
  return own.map(({ start }) => remove({ start, end: lineAt(file.lines, start).next }));
}

const byLabel = (a: { label: string }, b: { label: string }): number =>
  a.label.localeCompare(b.label, 'en', { numeric: true });

/**
 * The definitions of one kind that new ones go beside: the section's own, or all if they end the
 * file.
 */
function neighboursIn(
  file: ChangelogFile,
  section: ChangelogSection,
  ofKind: readonly Definition[],
): readonly Definition[] {
  const nextSection = file.sections[file.sections.indexOf(section) + 1];
  const nextHeading = nextSection?.heading.start ?? Infinity;
  const own = ofKind.filter(({ start }) => start > section.heading.start && start < nextHeading);
  if (own.length > 0) {
    return own;
  }

  const lastHeading = file.sections.at(-1)?.heading.start ?? 0;
  const areAtEndOfFile = ofKind.every(({ start }) => start > lastHeading);
  return areAtEndOfFile ? ofKind : [];
}

/** Adds link definitions, each beside the file's others of its kind, or else below the section. */
export function definitionEdits(
  file: ChangelogFile,
  section: ChangelogSection,
  needed: readonly NeededDefinition[],
): Edit[] {
  if (needed.length === 0) {
    return [];
  }
  const byKind = definitionsByKind(file);
  const edits: Edit[] = [];
  const belowSection: string[] = [];
  for (const [kind, list] of groupBy(needed, ({ label }) => kindOfLabel(label))) {
    const lines = list.toSorted(byLabel).map(({ line }) => line);
    const neighbours = neighboursIn(file, section, byKind.get(kind) ?? []);
    const first = neighbours[0];
    const last = neighbours.at(-1);
    if (!first || !last) {
      belowSection.push(lines.join('\n'));
      continue;
    }
    const isNewestFirst = first === last ? kind === 'release' : byLabel(first, last) > 0;
    if (isNewestFirst) {
      edits.push(insert(first.start, `${lines.reverse().join('\n')}\n`));
    } else {
      edits.push(insert(last.end, `\n${lines.join('\n')}`));
    }
  }
  if (belowSection.length > 0) {
    edits.push(insert(section.end, `\n\n${belowSection.join('\n')}`));
  }
  return edits;
}
