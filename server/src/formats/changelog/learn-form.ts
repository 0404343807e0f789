/** Learns from a changelog's text how its headings and entries are written. */
import { conventionalOf } from '../../notes/conventional';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { textOf, type Span } from '../../text/span';
import { templateOf } from './citations';
import { datePatternOf, findDate } from './dates';
import { isListOfChanges, type ChangelogFile, type Entry, type Group, type Section } from './document';
import { partsOf, type EntryParts } from './entry-parts';
import type { Look } from './look';
import { VERSION } from './versions';

/** An entry of an earlier release. */
export interface Sample extends EntryParts {
  entry: Entry;
  group: Group;
  section: Section;
  text: string;
}

/** The newest entries decide how one is written, so that a project may change its mind. */
const RECENT_ENTRIES = 40;
const MOST_IN_GROUP = 200;
const LONGEST_TEMPLATE = 1000;

export const samplesOf = ({ text }: ChangelogFile, sections: readonly Section[]): Sample[] =>
  sections.flatMap((section) =>
    section.groups.filter(isListOfChanges).flatMap((group) =>
      group.entries.slice(0, MOST_IN_GROUP).map((entry) => {
        const parts = partsOf(text, entry);
        return { ...parts, entry, group, section, text: textOf(text, parts.words) };
      }),
    ),
  );

/** Of several that are as common, the first. */
export function commonest<Value>(values: readonly Value[]): Value | undefined {
  return [...groupBy(values, (value) => value).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

const shareOf = <Item>(items: readonly Item[], test: (item: Item) => unknown): number =>
  items.filter(test).length / Math.max(items.length, 1);

/** True or false where nearly all agree. */
function habit(texts: readonly string[], pattern: RegExp): boolean | undefined {
  const share = shareOf(texts, (text) => pattern.test(text));
  return texts.length < 2 ? undefined : share >= 0.85 ? true : share <= 0.1 ? false : undefined;
}

const outsideLinks = (heading: string): string =>
  heading.replace(/\]\([^()]*\)|<[^<>]*>/g, (it) => ' '.repeat(it.length));

/** The two tags of a comparison, and any other mention of the version, become placeholders. */
export const withPlaceholders = (text: string, version: string): string =>
  text
    .replace(/(?<=\/compare\/)[^\s()]{1,200}?(\.{2,3})[^\s().][^\s()]{0,200}/, '{previousTag}$1{tag}')
    .replace(new RegExp(VERSION, 'g'), (it) => (it === version ? '{version}' : it));

function headingOf(text: string, { heading, version = '' }: Section): { template: string; date?: string } {
  const lines = textOf(text, heading).slice(0, LONGEST_TEMPLATE).split('\n');
  const written = lines.map((line) => line.trimEnd()).join('\n');
  const found = findDate(outsideLinks(written));
  const date = found && textOf(written, found) !== version ? found : undefined;
  const dated = date ? `${written.slice(0, date.start)}{date}${written.slice(date.end)}` : written;
  return { template: withPlaceholders(dated, version), date: date && textOf(written, date) };
}

/** A nickname, "[YANKED]" or a link to a milestone is one release's own, unless another has it too. */
const withoutOwnWords = (template: string, other = ''): string =>
  template
    .replace(/\[([^[\]]*)\]\(([^(){}]*)\)/g, (link, label: string, url: string) => (other.includes(url) ? link : label))
    .replace(/(?<=\}\S*)(?: [^\s{}]+(?!\S))+/g, (words) =>
      other.includes(words) || !/[\p{L}\p{N}\p{So}]/u.test(words) ? words : (/ [-–—/|]$/.exec(words)?.[0] ?? ''),
    );

function headingLook({ text }: ChangelogFile, releases: readonly Section[], version?: string): Partial<Look> {
  const isPatch = (it = ''): boolean => !/^\d+\.\d+(?:\.0\b|$)/.test(it);
  const headings = releases.map((section) => {
    const heading = headingOf(text, section);
    const size = /^#+ (?:<\w+>)?/m.exec(heading.template)?.[0];
    return { ...heading, size, isAlike: isPatch(section.version) === isPatch(version) };
  });
  // Some tools set a patch release smaller than the others.
  const alike = headings.find(({ isAlike }) => isAlike);
  const model = headings.every(({ size, isAlike }) => (size === alike?.size) === isAlike) ? alike : undefined;
  const newest = model ?? headings[0];
  if (!newest) return {};
  return {
    heading: withoutOwnWords(newest.template, headings.find((it) => it !== newest)?.template),
    date: datePatternOf(headings.flatMap(({ date }) => date ?? [])),
  };
}

function spacingOf(file: ChangelogFile, releases: readonly Section[], groups: readonly Group[]): Look['spacing'] {
  const { text, lines } = file;
  function blanksAbove(offset: number): number {
    let count = 0;
    for (let line = lineAt(lines, offset); line.start > 0 && count < 3; count++) {
      line = lineAt(lines, line.start - 1);
      if (textOf(text, line).trim() !== '') break;
    }
    return count;
  }
  const usual = (spans: readonly Span[]): number | undefined =>
    commonest(spans.slice(0, RECENT_ENTRIES).map(({ start }) => blanksAbove(start)));
  const titled = groups.filter(({ title }) => title !== '');
  return {
    heading: usual(releases.slice(1).map(({ heading }) => heading)) ?? 1,
    aboveGroup: usual(titled.map(({ heading }) => heading)) ?? 1,
    belowGroup: usual((titled.length > 0 ? titled : groups).flatMap(({ entries }) => entries[0] ?? [])) ?? 1,
    entries: usual(groups.flatMap(({ entries }) => entries.slice(1))) ?? 0,
  };
}

function orderOf(samples: readonly Sample[]): Look['order'] {
  const pairs = samples.flatMap((next, index) => {
    const previous = samples[index - 1];
    return previous?.group === next.group && previous.tag?.name === next.tag?.name ? [[previous, next] as const] : [];
  });
  const wording = ({ scope, text }: Sample): string => `${scope?.name ?? ''} ${text}`.trim().toLowerCase();
  if (pairs.length >= 4 && shareOf(pairs, ([a, b]) => wording(a) <= wording(b)) > 0.85) return 'alphabetical';
  const pullOf = ({ citations }: Sample): number => Number(citations.findLast(({ kind }) => kind === 'pull')?.value);
  const falling = pairs.filter(([a, b]) => pullOf(a) > pullOf(b)).length;
  return falling > 2 * pairs.filter(([a, b]) => pullOf(a) < pullOf(b)).length ? 'newest' : 'oldest';
}

/** From what each entry has at one of its ends. `least` is the share of them that must have something there. */
function citationOf(samples: readonly Sample[], side: 'opening' | 'tail', least: number): string {
  const ends = samples.map((sample) => sample[side]);
  const templates = ends.flatMap((end) => (end === '' ? [] : (templateOf(end) ?? [])));
  // A direct commit's entry has no number, and is written by leaving that out.
  const withPull = templates.filter((template) => template.includes('{pull}'));
  if (shareOf(ends.slice(0, 3 * RECENT_ENTRIES), (end) => end !== '') < least) return '';
  return commonest((withPull.length > 0 ? withPull : templates).slice(0, RECENT_ENTRIES)) ?? '';
}

function entryLook(text: string, samples: readonly Sample[]): Partial<Look> {
  const recent = samples.slice(0, RECENT_ENTRIES);
  const isTagged = shareOf(recent, ({ tag }) => tag) > 0.6;
  const titled = recent.filter(({ group }) => group.title !== '');
  const subheadings = [...new Set(titled.map(({ group }) => group))].map(({ heading, title }) =>
    textOf(text, heading).replaceAll('\r', '').replace(title, '{title}').trimEnd(),
  );
  const wordings = recent.map((sample) => sample.text);
  const sentences = wordings.filter((it) => /^[A-Za-z]+ /.test(it));
  const opening = citationOf(recent, 'opening', 0.5);
  const citation = citationOf(samples, 'tail', opening === '' ? 0.2 : 0.5);
  return {
    subheading: !isTagged && titled.length >= recent.length / 3 ? commonest(subheadings) : '',
    tag: isTagged ? commonest(recent.flatMap(({ tag }) => tag?.template ?? [])) : '',
    bullet: commonest(recent.map(({ entry }) => entry.bullet)),
    scope: commonest(samples.flatMap(({ scope }) => scope?.template ?? [])) ?? '{scope}: ',
    breaking: commonest(samples.flatMap(({ breaking }) => breaking ?? [])) ?? '',
    keepPrefix: shareOf(wordings, (it) => conventionalOf(it.split('\n', 1).join())) > 0.5,
    capital: habit(sentences, /^[A-Z]/),
    period: citation.endsWith('.') ? false : habit(wordings, /\.$/),
    opening,
    citation,
    order: orderOf(samples),
  };
}

/** `version` is that of the release to come. What the file does not show is absent. */
export function learnForm(
  file: ChangelogFile,
  earlier: readonly Section[],
  samples: readonly Sample[],
  version?: string,
): Partial<Look> {
  const releases = earlier.filter((section) => section.version !== undefined);
  const groups = [...new Set(samples.map(({ group }) => group))];
  return {
    ...headingLook(file, releases, version),
    ...(samples.length > 0 && { ...entryLook(file.text, samples), spacing: spacingOf(file, releases, groups) }),
  };
}
