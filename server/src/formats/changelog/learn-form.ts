/** Learns from a changelog's text how its entries are written. */
import { conventionalOf } from '../../notes/conventional';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { textOf, type Span } from '../../text/span';
import { templateOf } from './citations';
import { isListOfChanges, type ChangelogFile, type Group, type ListItem, type Section } from './document';
import { partsOf, type EntryParts } from './entry-parts';
import type { Look } from './look';

/** An entry of an earlier release. */
export interface Sample extends EntryParts {
  entry: ListItem;
  group: Group;
  section: Section;
  text: string;
}

/** The newest entries decide how one is written, so that a project may change its mind. */
const RECENT_ENTRIES = 40;
const MOST_IN_GROUP = 200;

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
  const isMixed = share > 0.1 && share < 0.85;
  return texts.length < 2 || isMixed ? undefined : share >= 0.85;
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

/** What the file does not show is absent. */
export function learnForm(file: ChangelogFile, earlier: readonly Section[], samples: readonly Sample[]): Partial<Look> {
  if (samples.length === 0) return {};
  const releases = earlier.filter(({ isUnreleased }) => !isUnreleased);
  const groups = [...new Set(samples.map(({ group }) => group))];
  return { ...entryLook(file.text, samples), spacing: spacingOf(file, releases, groups) };
}
