/** A changelog's link definitions: those that new text needs, and those that a release moves on. */
import { insert, remove, replace, type Edit } from '../../text/edits';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { spanAt, textOf, type Span } from '../../text/span';
import { referencesIn } from './citations';
import { DEFINITION, unreleasedSection, type ChangelogFile, type Section } from './document';
import { REPOSITORY_ADDRESS, withPlaceholders } from './headings';
import { fill } from './look';
import { splitTag, VERSION, type ReleaseName } from './versions';

interface Definition extends Span {
  label: string;
  url: string;
}

export interface Needed {
  label: string;
  line: string;
}

export const definitionsIn = ({ text, lines }: ChangelogFile): Definition[] =>
  lines.flatMap((line) => {
    const [, label, url = ''] = (text[line.start] === '[' ? DEFINITION.exec(textOf(text, line)) : null) ?? [];
    return label === undefined ? [] : { start: line.start, end: line.end, label, url };
  });

const definedLabels = (file: ChangelogFile): Set<string> =>
  new Set(definitionsIn(file).map(({ label }) => label.toLowerCase()));

type Family = 'release' | 'pull' | 'author' | 'commit';

function familyOf(label: string): Family | undefined {
  if (label.startsWith('@')) return 'author';
  if (/^`?[\da-f]{7,40}`?$/.test(label)) return 'commit';
  if (/^(?:(?:PR|GH|pull)[ -]?)?#?\d+$/i.test(label)) return 'pull';
  return splitTag(label) && 'release';
}

const A_VERSION = new RegExp(VERSION);

/** The first, since a label may name those of several modules. */
const versionIn = (label: string): string | undefined => A_VERSION.exec(label)?.[0];

/** A label such as "Go 1.20" has a version too, but is no release of the file. */
function definitionsByFamily(file: ChangelogFile): Map<Family | undefined, Definition[]> {
  const versions = new Set(file.sections.map(({ version }) => version));
  const isForeign = ({ label }: Definition): boolean =>
    familyOf(label) === 'release' && label.includes(' ') && !versions.has(versionIn(label));
  return groupBy(
    definitionsIn(file).filter((it) => !isForeign(it)),
    ({ label }) => familyOf(label),
  );
}

/** The link of a release, made like that of an earlier one. */
function releaseUrl(models: readonly Definition[], release: ReleaseName): string | undefined {
  const model = models.find(({ url }) => url.includes('/compare/')) ?? models[0];
  if (!model) return undefined;
  const template = withPlaceholders(model.url, versionIn(model.label) ?? '');
  const lacksTag = release.previousTag === undefined && template.includes('{previousTag}');
  const isOfOldRelease =
    !/\{(?:version|tag)\}/.test(template) || A_VERSION.test(template.replace(REPOSITORY_ADDRESS, ''));
  return lacksTag || isOfOldRelease ? undefined : fill(template, { ...release });
}

/** The link of a citation, made like the last one of its family, or else from the repository's address. */
function citationUrl(label: string, family: Family, models: readonly Definition[], site?: string): string | undefined {
  const value = label.replace(family === 'pull' ? /\D/g : /[@`]/g, '');
  const model = models.findLast(({ url }) => family !== 'pull' || url.includes('/pull/')) ?? models[0];
  if (model) return model.url.replace(/[^/]*$/, '') + value;
  if (site === undefined) return undefined;
  return family === 'author' ? site.replace(/[^/]+\/[^/]+$/, '') + value : `${site}/${family}/${value}`;
}

/** For the references in the heading and the citations that are new. `site` is the repository's address. */
export function neededDefinitions(
  file: ChangelogFile,
  added: readonly string[],
  site?: string,
  release?: ReleaseName,
): Needed[] {
  const labels = new Set(added.flatMap((text) => (text.includes(']') ? referencesIn(text) : [])));
  if (labels.size === 0) return [];
  const defined = definedLabels(file);
  const families = definitionsByFamily(file);
  const hasEmptyReferences = added.some((text) => text.includes(']['));

  function urlOf(label: string): string | undefined {
    const family = familyOf(label);
    if (family === undefined || defined.has(label.toLowerCase())) return undefined;
    const models = families.get(family) ?? [];
    if (family === 'release') return release && releaseUrl(models, release);
    // Brackets that the file never defines are only brackets.
    return models.length > 0 || hasEmptyReferences ? citationUrl(label, family, models, site) : undefined;
  }
  return [...labels].flatMap((label) => {
    const url = urlOf(label);
    return url ? { label, line: `[${label}]: ${url}` } : [];
  });
}

/** Whether a section's heading refers to a link that the file defines. */
export function hasDefinedLink(file: ChangelogFile, { heading }: Section): boolean {
  const defined = definedLabels(file);
  return referencesIn(textOf(file.text, heading)).some((label) => defined.has(label.toLowerCase()));
}

export const unreleasedDefinition = (file: ChangelogFile): Definition | undefined =>
  definitionsIn(file).find(({ label }) => /^unreleased$/i.test(label));

const COMPARISON_START = /(?<=\/compare\/)[^\s()]{1,200}?(?=\.{2,3}[^\s.])/;

/** Makes the link of "Unreleased" start at a tag, in its heading and in its definition. */
export function unreleasedLinkEdits(file: ChangelogFile, tag: string): Edit[] {
  const places = [unreleasedSection(file)?.heading, unreleasedDefinition(file)];
  return places.flatMap((place) => {
    const match = place && COMPARISON_START.exec(textOf(file.text, place));
    return match ? replace(spanAt(place.start + match.index, match[0].length), tag) : [];
  });
}

/** Takes out the link of a release that is given another name. */
export function definitionRemovals(file: ChangelogFile, version: string): Edit[] {
  const own = definitionsIn(file).filter(({ label }) => splitTag(label)?.version === version);
  return own.map(({ start }) => remove({ start, end: lineAt(file.lines, start).next }));
}

const byLabel = (a: { label: string }, b: { label: string }): number =>
  a.label.localeCompare(b.label, 'en', { numeric: true });

/** Those of a family's definitions that new ones go beside: the section's own, or all of them if they end the file. */
function neighboursIn(file: ChangelogFile, section: Section, family: readonly Definition[]): readonly Definition[] {
  const nextHeading = file.sections[file.sections.indexOf(section) + 1]?.heading.start ?? Infinity;
  const own = family.filter(({ start }) => start > section.heading.start && start < nextHeading);
  if (own.length > 0) return own;
  const lastHeading = file.sections.at(-1)?.heading.start ?? 0;
  return family.every(({ start }) => start > lastHeading) ? family : [];
}

/** Each goes beside the file's others of its kind, or below the section where each release has its own. */
export function definitionEdits(file: ChangelogFile, section: Section, needed: readonly Needed[]): Edit[] {
  if (needed.length === 0) return [];
  const families = definitionsByFamily(file);
  const edits: Edit[] = [];
  const belowSection: string[] = [];
  for (const [family, list] of groupBy(needed, ({ label }) => familyOf(label))) {
    const lines = list.toSorted(byLabel).map(({ line }) => line);
    const neighbours = neighboursIn(file, section, families.get(family) ?? []);
    const first = neighbours[0];
    const last = neighbours.at(-1);
    if (!first || !last) {
      belowSection.push(lines.join('\n'));
      continue;
    }
    const isNewestFirst = first === last ? family === 'release' : byLabel(first, last) > 0;
    if (isNewestFirst) edits.push(insert(first.start, `${lines.reverse().join('\n')}\n`));
    else edits.push(insert(last.end, `\n${lines.join('\n')}`));
  }
  if (belowSection.length > 0) edits.push(insert(section.end, `\n\n${belowSection.join('\n')}`));
  return edits;
}
