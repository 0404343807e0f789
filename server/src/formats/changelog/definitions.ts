/** The link definitions that new text needs, in a changelog whose links are of the reference style. */
import { insert, type Edit } from '../../text/edits';
import { groupBy } from '../../text/group';
import { textOf, type Span } from '../../text/span';
import { referencesIn } from './citations';
import { DEFINITION, type ChangelogFile, type Section } from './document';
import { withPlaceholders } from './learn-form';
import { fill } from './look';
import { splitTag, type ReleaseName } from './versions';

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

type Family = 'release' | 'pull' | 'author' | 'commit';

function familyOf(label: string): Family | undefined {
  if (label.startsWith('@')) return 'author';
  if (/^`?[\da-f]{7,40}`?$/.test(label)) return 'commit';
  return /^(?:(?:PR|GH|pull)[ -]?)?#?\d+$/i.test(label) ? 'pull' : splitTag(label) && 'release';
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
  const definitions = definitionsIn(file);
  const defined = new Set(definitions.map(({ label }) => label.toLowerCase()));
  const families = groupBy(definitions, ({ label }) => familyOf(label));
  function urlOf(label: string): string | undefined {
    const family = familyOf(label);
    const models = family && families.get(family);
    const value = label.replace(family === 'pull' ? /\D/g : /[@`]/g, '');
    if (family === 'release') {
      const model = models?.find(({ url }) => url.includes('/compare/')) ?? models?.[0];
      const template = model && withPlaceholders(model.url, splitTag(model.label)?.version ?? '');
      return template && release && (release.previousTag ?? !template.includes('{previousTag}'))
        ? fill(template, { ...release })
        : undefined;
    }
    // Brackets that the file never defines are only brackets.
    if (!family || (!models && !added.some((text) => text.includes(`[${label}][`)))) return undefined;
    const model = models?.findLast(({ url }) => family !== 'pull' || url.includes('/pull/')) ?? models?.[0];
    const path = family === 'author' ? site?.replace(/[^/]+\/[^/]+$/, '') : site && `${site}/${family}/`;
    const base = model ? model.url.replace(/[^/]*$/, '') : path;
    return base && base + value;
  }
  return [...labels].flatMap((label) => {
    const url = defined.has(label.toLowerCase()) ? undefined : urlOf(label);
    return url ? { label, line: `[${label}]: ${url}` } : [];
  });
}

/** Each goes beside the file's others of its kind, or below the section where each release has its own. */
export function definitionEdits(file: ChangelogFile, section: Section, needed: readonly Needed[]): Edit[] {
  if (needed.length === 0) return [];
  const families = groupBy(definitionsIn(file), ({ label }) => familyOf(label));
  const next = file.sections[file.sections.indexOf(section) + 1]?.heading.start ?? Infinity;
  const lastHeading = file.sections.at(-1)?.heading.start ?? 0;
  const compare = (a: { label: string }, b: { label: string }): number =>
    a.label.localeCompare(b.label, 'en', { numeric: true });
  const below: string[] = [];
  const edits = [...groupBy(needed, ({ label }) => familyOf(label))].flatMap(([family, list]) => {
    const all = families.get(family) ?? [];
    const own = all.filter(({ start }) => start > section.heading.start && start < next);
    const others = own.length > 0 ? own : all.every(({ start }) => start > lastHeading) ? all : [];
    const [first, last] = [others[0], others.at(-1)];
    const lines = list.toSorted(compare).map(({ line }) => line);
    if (!first || !last) {
      below.push(lines.join('\n'));
      return [];
    }
    const isFalling = first === last ? family === 'release' : compare(first, last) > 0;
    return isFalling
      ? insert(first.start, `${lines.reverse().join('\n')}\n`)
      : insert(last.end, `\n${lines.join('\n')}`);
  });
  return below.length > 0 ? [...edits, insert(section.end, `\n\n${below.join('\n')}`)] : edits;
}
